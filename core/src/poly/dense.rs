//! Sums and products of polynomials held as lists of scalars.

use super::residue::Size;
use super::{Poly, Polynomials};
use crate::field::words::Scalar;
use crate::field::{Elem, Field, Mask, Reduced, one_exact_lane};

/// With a factor shorter than this, moving to residues and back costs more than it saves.
const SCHOOLBOOK_BELOW: usize = 48;

pub(crate) fn trimmed(mut a: Vec<Scalar>) -> Poly {
    while a.pop_if(|leading| leading.vanishes()).is_some() {}
    a
}

impl Polynomials<'_> {
    pub(crate) fn monomial(&self, degree: usize) -> Poly {
        let mut a = vec![Scalar::ZERO; degree];
        a.push(self.f.one());
        a
    }

    fn termwise(a: &[Scalar], b: &[Scalar], operation: impl Fn(&Scalar, &Scalar) -> Scalar) -> Poly {
        let terms = 0..a.len().max(b.len());
        let zero = &Scalar::ZERO;
        trimmed(terms.map(|i| operation(a.get(i).unwrap_or(zero), b.get(i).unwrap_or(zero))).collect())
    }

    pub(crate) fn difference(&self, a: &[Scalar], b: &[Scalar]) -> Poly {
        Self::termwise(a, b, |a, b| self.f.sub(a, b))
    }

    pub(crate) fn scaled(&self, factor: &Scalar, a: &[Scalar]) -> Vec<Scalar> {
        a.iter().map(|coefficient| self.f.mul(factor, coefficient)).collect()
    }

    pub(crate) fn derivative(&self, a: &[Scalar]) -> Poly {
        trimmed((1..a.len()).map(|i| self.f.times(i as i64, &a[i])).collect())
    }

    /// One coefficient of a·b.
    pub(crate) fn product_term(&self, a: &[Scalar], b: &[Scalar], degree: usize) -> Scalar {
        let start = (degree + 1).saturating_sub(b.len()).min(a.len());
        self.f.convolve(&a[start..], &b[..b.len().min(degree + 1)])
    }

    pub(crate) fn product(&self, a: &[Scalar], b: &[Scalar]) -> Poly {
        if a.is_empty() || b.is_empty() {
            return Poly::new();
        }
        let length = a.len() + b.len() - 1;
        if a.len().min(b.len()) < SCHOOLBOOK_BELOW {
            return (0..length).map(|degree| self.product_term(a, b, degree)).collect();
        }
        let size = Size::at_least(length);
        let basis = self.tables.basis(size);
        let spectrum = (!std::ptr::eq(a, b)).then(|| basis.spectrum(size, &basis.import(b, b.len()), 1.0));
        let mut product = basis.zeros(size.length() + 1);
        basis.multiply(size, &basis.import(a, a.len()), spectrum.as_ref(), &mut product);
        basis.export(self.f, &product, 1..length + 1, size.levels)
    }
}

impl Field for Polynomials<'_> {
    type Loose = Poly;
    one_exact_lane!();

    fn zero(&self) -> Elem<Self> {
        Reduced::exact(Poly::new())
    }

    fn one(&self) -> Elem<Self> {
        Reduced::exact(self.monomial(0))
    }

    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(Self::termwise(a, b, |a, b| self.f.add(a, b)))
    }

    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced::exact(self.difference(a, b))
    }

    fn mul(&self, a: &Poly, b: &Poly) -> Elem<Self> {
        Reduced::exact(self.product(a, b))
    }

    fn square(&self, a: &Poly) -> Elem<Self> {
        self.mul(a, a)
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        Mask::from_fn(1, |_| a.is_empty())
    }
}
