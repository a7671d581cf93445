//! F_p² as F_p(u), with u² = −1 when p ≡ 3 (mod 4) and the least non-residue otherwise.

use num_bigint::BigUint;

use super::{Elem, Field, Mask, PrimeField, Reduced};
use crate::integer::jacobi_vartime;

pub(crate) struct Quadratic<'a, F: PrimeField> {
    pub(crate) base: &'a F,
    /// u², or `None` for −1, which costs no product.
    non_residue: Option<Elem<F>>,
}

impl<'a, F: PrimeField> Quadratic<'a, F> {
    pub(crate) fn new(base: &'a F) -> Self {
        let non_residue = (!base.modulus().is_3_mod_4()).then(|| {
            let mut candidates = (2u32..).map(BigUint::from);
            let least = candidates.find(|n| jacobi_vartime(n, base.modulus().value()) < 0);
            base.constant(&least.expect("an odd prime has a non-residue"))
        });
        Self { base, non_residue }
    }

    pub(crate) fn u_squared(&self) -> BigUint {
        let minus_one = || self.base.modulus().value() - 1u32;
        self.non_residue.as_ref().map_or_else(minus_one, |value| self.base.read(value).swap_remove(0))
    }

    /// real + imaginary·u.
    pub(crate) fn element(&self, real: Elem<F>, imaginary: Elem<F>) -> Elem<Self> {
        Reduced([real, imaginary])
    }

    pub(crate) fn embed(&self, real: Elem<F>) -> Elem<Self> {
        self.element(real, self.base.zero())
    }

    /// a^p.
    pub(crate) fn conjugate(&self, a: &Elem<Self>) -> Elem<Self> {
        self.element(a[0].clone(), self.base.neg(&a[1]))
    }

    pub(crate) fn scale(&self, a: &Elem<Self>, scalar: &Elem<F>) -> Elem<Self> {
        self.element(self.base.mul(&a[0], scalar), self.base.mul(&a[1], scalar))
    }

    pub(crate) fn norm(&self, a: &Elem<Self>) -> Elem<F> {
        let (f, [real, imaginary]) = (self.base, &**a);
        self.add_times_u_squared(&f.square(real), &f.neg(&f.square(imaginary)))
    }

    /// a + b·u².
    pub(super) fn add_times_u_squared(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        match &self.non_residue {
            None => self.base.sub(a, b),
            Some(non_residue) => self.base.add(a, &self.base.mul(b, non_residue)),
        }
    }
}

impl<F: PrimeField> Field for Quadratic<'_, F> {
    /// Karatsuba's inner sums use up the base field's slack, so nothing here stays loose.
    type Loose = [Elem<F>; 2];
    const LANES: usize = F::LANES;

    fn zero(&self) -> Elem<Self> {
        self.embed(self.base.zero())
    }

    fn one(&self) -> Elem<Self> {
        self.embed(self.base.one())
    }

    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced(self.add_loose(a, b))
    }

    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced(self.sub_loose(a, b))
    }

    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        [self.base.add(&a[0], &b[0]), self.base.add(&a[1], &b[1])]
    }

    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        [self.base.sub(&a[0], &b[0]), self.base.sub(&a[1], &b[1])]
    }

    /// 3M for u² = −1.
    fn mul(&self, [a, b]: &Self::Loose, [c, d]: &Self::Loose) -> Elem<Self> {
        let f = self.base;
        let (ac, bd) = (f.mul(a, c), f.mul(b, d));
        let all = f.mul(&f.add_loose(a, b), &f.add_loose(c, d));
        self.element(self.add_times_u_squared(&ac, &bd), f.sub(&all, &f.add(&ac, &bd)))
    }

    /// 2M for u² = −1.
    fn square(&self, [a, b]: &Self::Loose) -> Elem<Self> {
        let f = self.base;
        let real = match self.non_residue {
            None => f.mul(&f.add_loose(a, b), &f.sub_loose(a, b)),
            Some(_) => self.add_times_u_squared(&f.square(a), &f.square(b)),
        };
        self.element(real, f.mul(&f.add_loose(a, a), b))
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        self.base.is_zero(&a[0]) & self.base.is_zero(&a[1])
    }

    fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
        let f = self.base;
        self.element(f.select(mask, &chosen[0], &other[0]), f.select(mask, &chosen[1], &other[1]))
    }
}
