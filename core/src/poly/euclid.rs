//! Division and greatest common divisors, in quadratic time.

use super::{Poly, Polynomials, trimmed};
use crate::error::Result;
use crate::field::words::Scalar;
use crate::field::{Field, PrimeField};

impl Polynomials<'_> {
    /// Zero stays zero.
    pub(crate) fn monic(&self, a: Poly) -> Poly {
        match a.last() {
            Some(leading) if *leading != self.f.one() => self.scaled(&self.f.invert(leading), &a),
            _ => a,
        }
    }

    /// ⌊a / b⌋, for monic b.
    pub(crate) fn quotient(&self, a: &[Scalar], b: &[Scalar]) -> Result<Poly> {
        let degree = b.len() - 1;
        let mut quotient = vec![Scalar::ZERO; a.len().saturating_sub(degree)];
        for i in (0..quotient.len()).rev() {
            self.checkpoint()?;
            quotient[i] = self.f.sub(&a[i + degree], &self.f.convolve(&quotient[i + 1..], &b[..degree]));
        }
        Ok(quotient)
    }

    /// a mod b, for monic b.
    pub(crate) fn remainder(&self, a: &[Scalar], b: &[Scalar]) -> Result<Poly> {
        let quotient = self.quotient(a, b)?;
        let term = |i| self.checkpoint().map(|()| self.f.sub(&a[i], &self.product_term(&quotient, b, i)));
        (0..a.len().min(b.len() - 1)).map(term).collect::<Result<_>>().map(trimmed)
    }

    /// The monic gcd.
    pub(crate) fn gcd(&self, mut a: Poly, mut b: Poly) -> Result<Poly> {
        while b.len() > 1 {
            self.checkpoint()?;
            if a.len() == b.len() + 1 {
                self.pseudo_remainder(&mut a, &b);
                a = trimmed(a);
            } else if a.len() >= b.len() {
                b = self.monic(b);
                a = self.remainder(&a, &b)?;
            }
            std::mem::swap(&mut a, &mut b);
        }
        Ok(if b.is_empty() { self.monic(a) } else { self.monomial(0) })
    }

    /// Euclid's usual step, in which the degrees differ by one. Scaling a by the square of b's
    /// leading coefficient spares an inversion.
    fn pseudo_remainder(&self, a: &mut Poly, b: &[Scalar]) {
        let (f, n) = (self.f, b.len() - 1);
        let level = f.sub(&f.mul(&a[n + 1], &b[n - 1]), &f.mul(&a[n], &b[n]));
        let factors = [f.square(&b[n]), level, f.neg(&f.mul(&a[n + 1], &b[n]))];
        a.truncate(n);
        a[0] = f.dot(&factors, &[a[0], b[0]]);
        f.eliminate(&factors, &mut a[1..], b);
    }
}
