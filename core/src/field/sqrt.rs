//! Square roots in F_p and F_p².

use num_bigint::BigUint;

use super::quadratic::Quadratic;
use super::{Elem, Field, Mask, PrimeField};
use crate::integer::jacobi_vartime;

/// For p ≡ 3 (mod 4): a root of a, and the lanes where a is a square. Elsewhere, a root of −a.
pub(crate) fn sqrt_3_mod_4<F: PrimeField>(f: &F, a: &Elem<F>) -> (Elem<F>, Mask) {
    debug_assert!(f.modulus().is_3_mod_4());
    let root = f.pow_vartime(a, &((f.modulus().value() + 1u32) >> 2));
    let is_square = f.equal(&f.square(&root), a);
    (root, is_square)
}

/// For p ≡ 3 (mod 4): a^((p − 3)/4), whose square is 1/a for a square a and −1/a otherwise.
pub(crate) fn inverse_sqrt_3_mod_4<F: PrimeField>(f: &F, a: &Elem<F>) -> Elem<F> {
    debug_assert!(f.modulus().is_3_mod_4());
    f.pow_vartime(a, &(f.modulus().value() >> 2))
}

/// A root of a in a one-lane field of any odd characteristic.
///
/// For p ≡ 1 (mod 4) this is Müller's Lucas sequence: if at² − 4 is not a square, then
/// V_((p−1)/4)(at² − 2, 1) = ±t√a. Tonelli-Shanks would be quadratic in the power of 2 in p − 1.
pub(crate) fn sqrt_vartime<F: PrimeField>(f: &F, a: &Elem<F>) -> Option<Elem<F>> {
    debug_assert_eq!(F::LANES, 1);
    let (p, value) = (f.modulus().value(), f.read(a).swap_remove(0));
    match jacobi_vartime(&value, p) {
        -1 => return None,
        0 => return Some(f.zero()),
        _ if f.modulus().is_3_mod_4() => return Some(sqrt_3_mod_4(f, a).0),
        _ => {}
    }
    let t = (1u32..).map(BigUint::from).find(|t| jacobi_vartime(&(&value * t * t + p - 4u32), p) < 0)?;
    let two = f.double(&f.one());
    let trace = f.sub(&f.constant(&(value * &t * &t)), &two);
    let index = p >> 2u32;
    let (mut current, mut next) = (two.clone(), trace.clone());
    for bit in (0..index.bits()).rev() {
        let middle = f.sub(&f.mul(&current, &next), &trace);
        (current, next) = if index.bit(bit) {
            (middle, f.sub(&f.square(&next), &two))
        } else {
            (f.sub(&f.square(&current), &two), middle)
        };
    }
    Some(f.mul(&current, &f.constant(&t.modinv(p)?)))
}

impl<F: PrimeField> Quadratic<'_, F> {
    /// For p ≡ 3 (mod 4): a root in the lanes that have one, with two exponentiations in F_p
    /// (Algorithm 7 of Banegas, Gilchrist and Smith, after Scott).
    pub(crate) fn sqrt_3_mod_4(&self, a: &Elem<Self>) -> (Elem<Self>, Mask) {
        let (f, half) = (self.base, self.base.half());
        let (rho, is_square) = sqrt_3_mod_4(f, &self.norm(a));
        if is_square.is_empty() {
            return (self.zero(), is_square);
        }
        let gamma = f.mul(&f.add_loose(&a[0], &rho), &half);
        // γ = 0 means a = −ρ lies in F_p; the other choice, (a − ρ)/2, is then a.
        let gamma = f.select(f.is_zero(&gamma), &a[0], &gamma);
        let mu = inverse_sqrt_3_mod_4(f, &gamma);
        let sigma = f.mul(&gamma, &mu);
        let omega = f.mul(&f.mul(&a[1], &half), &mu);
        let direct = f.equal(&f.square(&sigma), &gamma);
        let root = self.element(f.select(direct, &sigma, &omega), f.select(direct, &omega, &f.neg(&sigma)));
        (root, is_square)
    }

    /// A root in a one-lane field of any odd characteristic.
    pub(crate) fn sqrt_vartime(&self, a: &Elem<Self>) -> Option<Elem<Self>> {
        let (f, [real, imaginary]) = (self.base, &**a);
        if f.modulus().is_3_mod_4() {
            let (root, is_square) = self.sqrt_3_mod_4(a);
            return is_square.has(0).then_some(root);
        }
        if f.is_zero(imaginary).has(0) {
            return sqrt_vartime(f, real).map(|root| self.embed(root)).or_else(|| {
                let u_squared = self.add_times_u_squared(&f.zero(), &f.one());
                Some(self.element(f.zero(), sqrt_vartime(f, &f.mul(real, &f.invert(&u_squared)))?))
            });
        }
        // (x + yu)² = a gives x² = (real ± √norm)/2, and exactly one sign gives a square.
        let (rho, half) = (sqrt_vartime(f, &self.norm(a))?, f.half());
        let x = [f.add(real, &rho), f.sub(real, &rho)]
            .iter()
            .find_map(|sum| sqrt_vartime(f, &f.mul(sum, &half)))?;
        let y = f.mul(imaginary, &f.invert(&f.double(&x)));
        Some(self.element(x, y))
    }
}
