//! Modular composition, by the baby steps and giant steps of Brent and Kung (doi:10.1145/322092.322099).

use super::Coefficients;
use super::coefficients::Remainders;
use super::quotient::{Form, QuotientRing, Residue};
use crate::error::Result;
use crate::field::words::Fp;
use crate::field::{Elem, Reduced, Ring};

/// More would cost memory in large rings, and overflow the sums.
pub(super) const MAX_POWERS: usize = 32;

/// Substitutes one element for x.
pub struct Substitution<'a, F: Coefficients = Fp> {
    ring: &'a QuotientRing<'a, F>,
    powers: Vec<Form<F>>,
    /// The power that follows the last of `powers`, prepared.
    stride: Form<F>,
}

impl<'a, F: Coefficients> Substitution<'a, F> {
    /// Sized for about `terms` coefficients, over all the polynomials that it will take.
    pub fn new(ring: &'a QuotientRing<'a, F>, value: &Residue<F>, terms: usize) -> Result<Self> {
        let QuotientRing { polynomials, remainders, .. } = ring;
        let prepared = remainders.prepare(value);
        let factor = prepared.as_ref().unwrap_or(value);
        let mut powers = vec![ring.one().into_loose()];
        let mut next = value.clone().into_loose();
        while powers.len() < terms.isqrt().clamp(1, MAX_POWERS) {
            polynomials.checkpoint()?;
            powers.push(next);
            next = match powers.len() % 2 {
                0 => remainders.product(*polynomials, &powers[powers.len() / 2], None),
                _ => remainders.product(*polynomials, &powers[powers.len() - 1], Some(factor)),
            };
        }
        Ok(Self { ring, powers, stride: remainders.prepare(&next).unwrap_or(next) })
    }

    pub fn apply(&self, a: &Residue<F>) -> Result<Residue<F>> {
        self.horner(a, self.ring.degree())
    }

    /// Substitutes the element into a polynomial of any degree.
    pub fn evaluate(&self, a: &[Elem<F>]) -> Result<Residue<F>> {
        self.horner(&self.ring.remainders.import(self.ring.polynomials.f, a, a.len()), a.len())
    }

    fn horner(&self, coefficients: &Form<F>, length: usize) -> Result<Residue<F>> {
        let QuotientRing { polynomials, remainders, .. } = self.ring;
        let powers: Vec<_> = self.powers.iter().collect();
        let mut value = self.ring.zero().into_loose();
        for (index, start) in (0..length).step_by(self.powers.len()).rev().enumerate() {
            polynomials.checkpoint()?;
            if index > 0 {
                value = remainders.product(*polynomials, &value, Some(&self.stride));
            }
            value = remainders.combine(polynomials.f, coefficients, start, &powers, &value);
        }
        Ok(Reduced::exact(value))
    }
}
