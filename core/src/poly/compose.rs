//! Modular composition, by Brent and Kung's baby steps and giant steps.

use super::residue::Planes;
use super::ring::{Residue, Ring};
use crate::error::Result;
use crate::field::words::Scalar;
use crate::field::{Field, Reduced};

/// More would cost memory in large rings, and overflow the sums.
const MOST_POWERS: usize = 32;

/// Substitutes one element for x.
pub(crate) struct Substitution<'a> {
    ring: &'a Ring<'a>,
    powers: Vec<Planes>,
    /// The next power, prepared.
    stride: Planes,
}

impl<'a> Substitution<'a> {
    /// Sized for about `terms` coefficients, over all the polynomials that it will take.
    pub(crate) fn new(ring: &'a Ring<'a>, value: &Residue, terms: usize) -> Result<Self> {
        let (factor, count) = (ring.prepare(value), terms.isqrt().clamp(1, MOST_POWERS));
        let (mut powers, mut next) = (vec![ring.one().into_loose()], Planes::clone(value));
        while powers.len() < count {
            ring.polynomials.checkpoint()?;
            powers.push(next);
            next = match powers.len() % 2 {
                0 => ring.mul_prepared(&powers[powers.len() / 2], None),
                _ => ring.mul_prepared(&powers[powers.len() - 1], Some(&factor)),
            };
        }
        Ok(Self { ring, powers, stride: ring.prepare(&next).into_owned() })
    }

    pub(crate) fn apply(&self, a: &Residue) -> Result<Residue> {
        self.horner(a, self.ring.degree())
    }

    /// For a polynomial of any degree.
    pub(crate) fn evaluate(&self, a: &[Scalar]) -> Result<Residue> {
        self.horner(&self.ring.basis.import(a, a.len()), a.len())
    }

    fn horner(&self, coefficients: &Planes, length: usize) -> Result<Residue> {
        let (ring, mut value, mut sum) = (self.ring, None, self.ring.zero().into_loose());
        for start in (0..length).step_by(self.powers.len()).rev() {
            ring.polynomials.checkpoint()?;
            let higher = match &value {
                Some(value) => ring.mul_prepared(value, Some(&self.stride)),
                None => ring.zero().into_loose(),
            };
            ring.basis.combine(coefficients, start, &self.powers, (&higher, 0), &mut sum);
            value = Some(ring.converted(&sum));
        }
        Ok(value.map_or_else(|| ring.zero(), Reduced::exact))
    }
}
