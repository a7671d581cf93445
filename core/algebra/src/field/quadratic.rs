//! F_p² as F_p(u), with u² = −1 when p ≡ 3 (mod 4) and the least non-residue otherwise. p is odd.

use num_bigint::BigUint;

use super::complex::Pair;
use super::{Elem, FiniteField, Mask, Modulus, PrimeField, Reduced, Ring, Spread};
use crate::integer::jacobi_vartime;

/// F_p², with the lanes and the back end of its base field.
pub struct Quadratic<'a, F: PrimeField> {
    pub base: &'a F,
    /// u², or `None` for −1, which costs no product.
    non_residue: Option<Elem<F>>,
    q: BigUint,
}

impl<'a, F: PrimeField> Quadratic<'a, F> {
    pub fn new(base: &'a F) -> Self {
        let non_residue = (!base.modulus().is_3_mod_4()).then(|| {
            let least = (2u32..).map(BigUint::from).find(|n| jacobi_vartime(n, base.p()) < 0);
            base.constant(&least.expect("an odd prime has a non-residue"))
        });
        Self { base, non_residue, q: base.p().pow(2) }
    }

    pub fn u_squared(&self) -> Elem<F> {
        self.non_residue.clone().unwrap_or_else(|| self.base.neg(&self.base.one()))
    }

    /// real + imaginary·u.
    pub fn join(&self, real: Elem<F>, imaginary: Elem<F>) -> Elem<Self> {
        Reduced::exact([real, imaginary])
    }

    pub fn embed(&self, real: Elem<F>) -> Elem<Self> {
        self.join(real, self.base.zero())
    }

    pub fn scale(&self, a: &Elem<Self>, scalar: &Elem<F>) -> Elem<Self> {
        self.join(self.base.mul(&a[0], scalar), self.base.mul(&a[1], scalar))
    }

    pub fn norm(&self, a: &Elem<Self>) -> Elem<F> {
        let f = self.base;
        let [real_squared, imaginary_squared] = a.each_ref().map(|part| f.square(part));
        match &self.non_residue {
            None => f.add(&real_squared, &imaginary_squared),
            Some(non_residue) => f.sub(&real_squared, &f.mul(&imaginary_squared, non_residue)),
        }
    }

    /// Karatsuba's product for any u², in 4M.
    #[inline(never)]
    fn general_mul(&self, u_squared: &Elem<F>, [a, b]: &Pair<F>, [c, d]: &Pair<F>) -> Pair<F> {
        let f = self.base;
        let ac = f.mul(a, c);
        let bd = f.mul(b, d);
        let all = f.mul(&f.add_loose(a, b), &f.add_loose(c, d));
        [f.add(&ac, &f.mul(&bd, u_squared)), f.sub(&all, &f.add(&ac, &bd))]
    }

    /// A square for any u², in 2M + 2S.
    #[inline(never)]
    fn general_square(&self, u_squared: &Elem<F>, [a, b]: &Pair<F>) -> Pair<F> {
        let f = self.base;
        [f.add(&f.square(a), &f.mul(&f.square(b), u_squared)), f.mul(&f.add_loose(a, a), b)]
    }

    /// A root x + yu of a + bu has x² = γ = (a ± ρ)/2, where ρ² is the norm. One power gives σ with
    /// σ² = ±γ, and its inverse (Scott, ePrint 2020/1497). With the root come the lanes where σ² = γ.
    pub fn sqrt_3_mod_4(&self, [a, b]: &Pair<F>, rho: &Elem<F>) -> (Elem<Self>, Mask) {
        let f = self.base;
        let half = f.half();
        let gamma = f.mul(&f.add_loose(a, rho), &half);
        // γ = 0 means that b = 0 and ρ = −a. The other sign then gives a.
        let gamma = f.select(f.is_zero(&gamma), a, &gamma);
        let mu = f.inverse_sqrt_3_mod_4(&gamma);
        let sigma = f.mul(&gamma, &mu);
        let omega = f.mul(&f.mul(b, &half), &mu);
        let is_real = f.equal(&f.square(&sigma), &gamma);
        (self.join(f.select(is_real, &sigma, &omega), f.select(is_real, &omega, &f.neg(&sigma))), is_real)
    }

    /// A root in each lane, and the lanes that have one. An element is a square exactly when its norm is.
    pub fn sqrt_lanes_vartime(&self, a: &Elem<Self>) -> (Elem<Self>, Mask) {
        let (rho, is_square) = self.base.sqrt_lanes_vartime(&self.norm(a));
        let root = match self.non_residue {
            _ if is_square.is_empty() => self.zero(),
            None => self.sqrt_3_mod_4(a, &rho).0,
            Some(_) => self.sqrt_1_mod_4_vartime(a, &rho),
        };
        (root, is_square)
    }

    /// For b ≠ 0 exactly one sign makes γ a square, and y = b/2x. For b = 0 the root is √a or u√(a/u²).
    fn sqrt_1_mod_4_vartime(&self, [a, b]: &Pair<F>, rho: &Elem<F>) -> Elem<Self> {
        let f = self.base;
        let in_base = f.is_zero(b);
        let gamma = f.select(in_base, a, &f.mul(&f.add_loose(a, rho), &f.half()));
        let serves = f.is_square_vartime(&gamma);
        let is_imaginary = in_base - serves;
        let mut square = f.select(serves, &gamma, &f.sub(a, &gamma));
        if !is_imaginary.is_empty() {
            square = f.select(is_imaginary, &f.mul(a, &f.invert_vartime(&self.u_squared())), &square);
        }
        let (root, _) = f.sqrt_lanes_vartime(&square);
        let y = f.mul(b, &f.invert_vartime(&f.double(&root)));
        self.join(f.select(is_imaginary, &y, &root), f.select(is_imaginary, &root, &y))
    }
}

impl<F: PrimeField> Ring for Quadratic<'_, F> {
    /// Karatsuba's inner sums use up the base field's slack, so nothing here stays loose.
    type Loose = Pair<F>;

    fn lanes(&self) -> usize {
        self.base.lanes()
    }

    fn zero(&self) -> Elem<Self> {
        self.embed(self.base.zero())
    }

    fn one(&self) -> Elem<Self> {
        self.embed(self.base.one())
    }

    #[inline]
    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.base.complex_add(a, b))
    }

    #[inline]
    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.base.complex_sub(a, b))
    }

    #[inline]
    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.base.complex_add(a, b)
    }

    #[inline]
    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.base.complex_sub(a, b)
    }

    #[inline]
    fn mul(&self, a: &Self::Loose, b: &Self::Loose) -> Elem<Self> {
        match &self.non_residue {
            None => Reduced::exact(self.base.complex_mul(a, b)),
            Some(non_residue) => Reduced::exact(self.general_mul(non_residue, a, b)),
        }
    }

    #[inline]
    fn square(&self, a: &Self::Loose) -> Elem<Self> {
        match &self.non_residue {
            None => Reduced::exact(self.base.complex_square(a)),
            Some(non_residue) => Reduced::exact(self.general_square(non_residue, a)),
        }
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        self.base.is_zero(&a[0]) & self.base.is_zero(&a[1])
    }

    fn select_loose(&self, mask: Mask, chosen: &Self::Loose, other: &Self::Loose) -> Self::Loose {
        [0, 1].map(|part| self.base.select(mask, &chosen[part], &other[part]))
    }
}

impl<F: PrimeField> Spread for Quadratic<'_, F> {}

impl<F: PrimeField> FiniteField for Quadratic<'_, F> {
    fn modulus(&self) -> &Modulus {
        self.base.modulus()
    }

    fn degree(&self) -> usize {
        2
    }

    fn q(&self) -> &BigUint {
        &self.q
    }

    fn element(&self, coordinates: &[BigUint]) -> Elem<Self> {
        self.join(self.base.element(&coordinates[..1]), self.base.element(&coordinates[1..]))
    }

    fn coordinates(&self, a: &Elem<Self>) -> Vec<BigUint> {
        a.iter().map(|part| self.base.value(part)).collect()
    }

    fn constant(&self, value: &BigUint) -> Elem<Self> {
        self.embed(self.base.constant(value))
    }

    fn small(&self, value: i64) -> Elem<Self> {
        self.embed(self.base.small(value))
    }

    fn half(&self) -> Elem<Self> {
        self.embed(self.base.half())
    }

    fn frobenius(&self, a: &Elem<Self>) -> Elem<Self> {
        self.join(a[0].clone(), self.base.neg(&a[1]))
    }

    fn invert(&self, a: &Elem<Self>) -> Elem<Self> {
        self.scale(&self.frobenius(a), &self.base.invert(&self.norm(a)))
    }

    fn invert_vartime(&self, a: &Elem<Self>) -> Elem<Self> {
        self.scale(&self.frobenius(a), &self.base.invert_vartime(&self.norm(a)))
    }

    fn sqrt_vartime(&self, a: &Elem<Self>) -> Option<Elem<Self>> {
        let (root, is_square) = self.sqrt_lanes_vartime(a);
        is_square.has(0).then_some(root)
    }

    fn is_square_vartime(&self, a: &Elem<Self>) -> Mask {
        self.base.is_square_vartime(&self.norm(a))
    }
}
