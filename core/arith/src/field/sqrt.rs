//! Square roots in F_p.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::{Elem, FiniteField, Mask, PrimeField, Reduced};
use crate::integer::jacobi_vartime;

/// [`FiniteField::sqrt_vartime`] for a field that has lanes. It takes no power if there is no root.
pub fn of_first_lane<F: PrimeField>(f: &F, a: &Elem<F>) -> Option<Elem<F>> {
    f.is_square_vartime(a).has(0).then(|| f.sqrt_lanes_vartime(a).0)
}

/// What square roots of public values need to know of an F_p. It is made on first use.
pub struct RootTable<Loose>(OnceLock<TwoPart<Loose>>);

/// What Tonelli-Shanks needs of p, with p − 1 = 2^twos·(2·exponent + 1).
struct TwoPart<Loose> {
    twos: u64,
    exponent: BigUint,
    /// A root of unity of order 2^twos.
    unity: Reduced<Loose>,
}

impl<Loose> Default for RootTable<Loose> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<Loose: Clone + PartialEq> RootTable<Loose> {
    /// A square root by Tonelli and Shanks, or by a Lucas sequence where p − 1 has so many twos that it is quicker.
    pub fn sqrt_vartime<F: FiniteField<Loose = Loose>>(&self, f: &F, a: &Elem<F>) -> Option<Elem<F>> {
        let one = f.one();
        if f.is_zero_vartime(a) || *a == one {
            return Some(a.clone());
        }
        let is_square = |value: &Elem<F>| f.is_square_vartime(value).has(0);
        let TwoPart { twos, exponent, unity } = self.0.get_or_init(|| {
            let twos = (f.p() - 1u32).trailing_zeros().expect("p is odd");
            let non_square =
                || (2..).map(|n| f.small(n)).find(|n| !is_square(n)).expect("half are no squares");
            let unity = if twos == 1 { f.neg(&one) } else { f.pow_vartime(&non_square(), &(f.p() >> twos)) };
            TwoPart { twos, exponent: f.p() >> (twos + 1), unity }
        });
        if twos * twos > 8 * f.p().bits() {
            return is_square(a).then(|| lucas_root(f, a, (1..).map(|t| f.small(t))));
        }
        let power = f.pow_vartime(a, exponent);
        let mut root = f.mul(&power, a);
        // root² = a·error, and for a square the error's order is a lower power of 2 than that of `unity`.
        let mut error = f.mul(&power, &root);
        let (mut twos, mut unity) = (*twos, unity.clone());
        while error != one {
            let squares = std::iter::successors(Some(error.clone()), |power| Some(f.square(power)));
            let order = squares.take(twos as usize).position(|power| power == one)? as u64;
            let correction = f.square_repeatedly(unity, twos - order - 1);
            (twos, unity) = (order, f.square(&correction));
            (root, error) = (f.mul(&root, &correction), f.mul(&error, &unity));
        }
        Some(root)
    }
}

/// A root of a square that is not 0, for q ≡ 1 (mod 4) and one lane. About half of all `multipliers` serve.
pub fn lucas_root<F: FiniteField>(
    f: &F,
    a: &Elem<F>,
    mut multipliers: impl Iterator<Item = Elem<F>>,
) -> Elem<F> {
    let scaled = |t: &Elem<F>| f.mul(a, &f.square(t));
    let serves = |t: &Elem<F>| !f.is_square_vartime(&f.sub(&scaled(t), &f.small(4))).has(0);
    let t = multipliers.find(serves).expect("the multipliers do not end");
    f.mul(&quarter_lucas(f, &scaled(&t)), &f.invert_vartime(&t))
}

pub fn is_square_vartime<F: PrimeField>(f: &F, a: &Elem<F>) -> Mask {
    let values = f.read(a);
    Mask::from_fn(f.lanes(), |lane| !f.p().bit(0) || jacobi_vartime(&values[lane], f.p()) >= 0)
}

/// For p ≡ 5 (mod 8), Atkin's formula: with b = (2a)^((p − 5)/8), 2ab² is a root i of −1, and (ab(i − 1))² = a.
pub(super) fn atkin_roots<F: PrimeField>(f: &F, a: &Elem<F>) -> Elem<F> {
    let b = if f.modulus().bits() == 3 { f.one() } else { f.modulus().eighth().power(f, &f.double(a)) };
    let ab = f.mul(a, &b);
    let i = f.mul(&f.add_loose(&ab, &ab), &b);
    f.mul(&ab, &f.sub_loose(&i, &f.one()))
}

/// For p ≡ 1 (mod 4), Müller's Lucas sequence (Designs, Codes and Cryptography 31, 2004): if at² − 4
/// is not a square, then V_((p−1)/4)(at² − 2, 1) = ±t√a. Tonelli-Shanks would be quadratic in the
/// power of 2 in p − 1.
pub(super) fn lucas_roots_vartime<F: PrimeField>(f: &F, a: &Elem<F>) -> Elem<F> {
    let p = f.p();
    let find_t = |value: &BigUint| {
        let serves = |t: &BigUint| value.bits() == 0 || jacobi_vartime(&(value * t * t + p - 4u32), p) < 0;
        (1u32..).map(BigUint::from).find(serves).expect("about half of all t serve")
    };
    let ts: Vec<_> = f.read(a).iter().map(find_t).collect();
    let current = quarter_lucas(f, &f.mul(a, &f.square(&f.load(&ts))));
    f.select(f.is_zero(a), a, &f.mul(&current, &f.invert_vartime(&f.load(&ts))))
}

/// V_((q−1)/4)(s − 2, 1), which is ±√s if s is a square and s − 4 is not.
fn quarter_lucas<F: FiniteField>(f: &F, s: &Elem<F>) -> Elem<F> {
    let two = f.double(&f.one());
    let trace = f.sub(s, &two);
    let index = f.q() >> 2u32;
    let mut current = two.clone();
    let mut next = trace.clone();
    for bit in (0..index.bits()).rev() {
        let middle = f.sub(&f.mul(&current, &next), &trace);
        (current, next) = if index.bit(bit) {
            (middle, f.sub(&f.square(&next), &two))
        } else {
            (f.sub(&f.square(&current), &two), middle)
        };
    }
    current
}
