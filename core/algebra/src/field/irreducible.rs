//! Making an extension field: testing its modulus, or choosing one.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Backend, Field, FiniteField};
use crate::error::Result;
use crate::integer::jacobi_vartime;
use crate::observer::Observer;
use crate::poly::Polynomials;
use crate::poly::compose::Substitution;
use crate::poly::quotient::QuotientRing;

/// A chosen modulus has coefficients below this.
const MAX_HEIGHT: u32 = 16;

impl Field {
    /// F_p[variable]/m, where `lower` is the monic m without its leading 1. `None` if m is reducible.
    pub fn extension(
        &self,
        lower: Vec<BigUint>,
        variable: &str,
        observer: &dyn Observer,
    ) -> Result<Option<Self>> {
        Ok(self.is_irreducible(&lower, observer)?.then(|| self.known_extension(lower, variable)))
    }

    /// The extension of this degree. Its modulus is i² + 1 where that serves, and otherwise the first in w, by its
    /// small coefficients.
    pub fn extension_of_degree(&self, degree: usize, observer: &dyn Observer) -> Result<Self> {
        let radix = u32::try_from(self.p()).map_or(MAX_HEIGHT, |p| p.min(MAX_HEIGHT));
        for index in 1.. {
            let digits = std::iter::successors(Some(index), |rest| Some(rest / radix))
                .map(|rest| BigUint::from(rest % radix));
            let variable = if (degree, index) == (2, 1) { "i" } else { "w" };
            if let Some(field) = self.extension(digits.take(degree).collect(), variable, observer)? {
                return Ok(field);
            }
        }
        unreachable!("about one polynomial in `degree` is irreducible")
    }

    /// Ben-Or's test (doi:10.1109/SFCS.1981.37): m has no factor in common with x^(p^i) − x, up to half its degree.
    /// The discriminant tells for a quadratic.
    fn is_irreducible(&self, lower: &[BigUint], observer: &dyn Observer) -> Result<bool> {
        if lower.len() == 1 || lower[0].is_zero() {
            return Ok(lower.len() == 1);
        }
        if let ([constant, linear], true) = (lower, self.p().bit(0)) {
            return Ok(jacobi_vartime(&(linear.pow(2) + (self.p() - constant) * 4u32), self.p()) < 0);
        }
        let polynomials = Polynomials::general(self, Backend::Portable, observer);
        let f = polynomials.f;
        let terms = lower.iter().chain([&BigUint::one()]).map(|term| f.constant(term)).collect();
        let ring = QuotientRing::new(polynomials, terms)?;
        let frobenius = ring.frobenius()?;
        let step = Substitution::new(&ring, &frobenius, lower.len().pow(2))?;
        let mut power = ring.x()?;
        for _ in 0..lower.len() / 2 {
            power = step.apply(&power)?;
            if ring.rational_part(&power)?.len() > 1 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
