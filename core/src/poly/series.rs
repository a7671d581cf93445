//! Short power series in ε, as lists of their first coefficients.

use super::Polynomials;
use crate::field::words::Scalar;
use crate::field::{Field, PrimeField};

pub(crate) type Series = Vec<Scalar>;

impl Polynomials<'_> {
    /// To the precision of the shorter.
    pub(crate) fn series_product(&self, a: &[Scalar], b: &[Scalar]) -> Series {
        (0..a.len().min(b.len())).map(|order| self.product_term(a, b, order)).collect()
    }

    /// To the precision of the shorter, for b with a constant term.
    pub(crate) fn series_quotient(&self, a: &[Scalar], b: &[Scalar]) -> Series {
        let (f, inverse, mut quotient) = (self.f, self.f.invert(&b[0]), Series::new());
        for term in a.iter().take(b.len()) {
            quotient.push(f.mul(&f.sub(term, &f.convolve(&b[1..], &quotient)), &inverse));
        }
        quotient
    }

    pub(crate) fn series_derivative(&self, a: &[Scalar]) -> Series {
        (1..a.len()).map(|order| self.f.times(order as i64, &a[order])).collect()
    }
}
