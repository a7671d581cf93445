//! Division and greatest common divisors, in quadratic time.

use super::{Coefficients, Poly, Polynomials};
use crate::error::Result;
use crate::field::Elem;

impl<F: Coefficients> Polynomials<'_, F> {
    /// Divides a polynomial by its leading coefficient. Zero stays zero.
    pub fn monic(&self, a: Poly<F>) -> Poly<F> {
        match a.last() {
            Some(leading) if !self.f.equal(leading, &self.f.one()).has(0) => {
                self.scaled(&self.f.invert_vartime(leading), &a)
            }
            _ => a,
        }
    }

    /// ⌊a / b⌋, for monic b.
    pub fn quotient(&self, a: &[Elem<F>], b: &[Elem<F>]) -> Result<Poly<F>> {
        let degree = b.len() - 1;
        let mut quotient = vec![self.f.zero(); a.len().saturating_sub(degree)];
        for i in (0..quotient.len()).rev() {
            self.checkpoint()?;
            quotient[i] = self.f.sub(&a[i + degree], &self.f.convolve(&quotient[i + 1..], &b[..degree]));
        }
        Ok(quotient)
    }

    /// a mod b, for monic b.
    pub fn remainder(&self, a: &[Elem<F>], b: &[Elem<F>]) -> Result<Poly<F>> {
        let quotient = self.quotient(a, b)?;
        let term = |i| self.checkpoint().map(|()| self.f.sub(&a[i], &self.product_term(&quotient, b, i)));
        Ok(self.trimmed((0..a.len().min(b.len() - 1)).map(term).collect::<Result<_>>()?))
    }

    /// The monic gcd.
    pub fn gcd(&self, mut a: Poly<F>, mut b: Poly<F>) -> Result<Poly<F>> {
        while b.len() > 1 {
            self.checkpoint()?;
            if a.len() == b.len() + 1 {
                self.pseudo_remainder(&mut a, &b);
                a = self.trimmed(a);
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
    fn pseudo_remainder(&self, a: &mut Poly<F>, b: &[Elem<F>]) {
        let f = self.f;
        let n = b.len() - 1;
        let level = f.sub(&f.mul(&a[n + 1], &b[n - 1]), &f.mul(&a[n], &b[n]));
        let factors = [f.square(&b[n]), level, f.neg(&f.mul(&a[n + 1], &b[n]))];
        a.truncate(n);
        a[0] = f.dot(&factors, &[a[0].clone(), b[0].clone()]);
        f.eliminate(&factors, &mut a[1..], b);
    }
}
