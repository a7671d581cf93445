//! The back end and the limits that a field hands to all of its values.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use isoscope_algebra::error::{At, Error, ErrorCode, Result, SMALL_CHARACTERISTIC};
use isoscope_algebra::field::{self, Backend, MAX_DEGREE, words};
use isoscope_algebra::isogeny::modular::{LARGEST_COMPUTED_LEVEL, LARGEST_LEVEL};
use isoscope_counting::CountMethod;
use num_bigint::{BigInt, BigUint};
use num_traits::One;

/// The size of the largest field that the arithmetic is built and tested for.
pub const MAX_FIELD_BITS: u64 = 9216;
/// Where p is too small for Φ, the division polynomial must fit in the longest transform.
const LARGEST_DEGREE_BY_TORSION: u32 = 401;

/// Long work that is about to start.
pub enum Work<'a> {
    /// A count by a general method.
    Count(&'a field::Field, CountMethod),
    /// Finding the isogenies of a prime degree.
    Neighbors(&'a field::Field, u32),
}

/// Refuses work that is expected to take too long.
type Deadline = Arc<dyn Fn(Work) -> Result<()> + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
#[expect(missing_docs, reason = "`isoscope_core::Limits` describes the limits")]
pub struct Settings {
    pub backend: Backend,
    pub max_field_bits: u64,
    pub max_count_bits: u64,
    pub deadline: Option<Deadline>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            backend: Backend::fastest(),
            max_field_bits: MAX_FIELD_BITS,
            max_count_bits: words::MAX_BITS,
            deadline: None,
        }
    }
}

/// Whether p may be too small for the modular polynomial of this level.
pub fn is_tiny_beside(p: &BigUint, degree: u32) -> bool {
    *p <= (3 * degree + 3).into()
}

fn too_large(detail: String) -> Error {
    Error::new(ErrorCode::LimitExceeded, detail)
}

impl Settings {
    pub(crate) fn admit(&self, work: Work) -> Result<()> {
        self.deadline.as_ref().map_or(Ok(()), |admit| admit(work))
    }

    /// The degree of an extension of F_p, if it is within the limits.
    pub fn extension_degree(&self, p: &BigUint, degree: &BigInt) -> Result<usize> {
        if degree.bits() == 0 || degree.to_biguint().is_none() {
            return Err(Error::new(ErrorCode::InvalidRequest, "a field's degree must be 1 or more"));
        }
        if !degree.is_one() && p.bits() <= 2 {
            return Err(Error::new(ErrorCode::MethodNotApplicable, SMALL_CHARACTERISTIC));
        }
        let degree = usize::try_from(degree).ok().filter(|&degree| degree <= MAX_DEGREE);
        let degree =
            degree.ok_or_else(|| too_large(format!("the limit on a field's degree is {MAX_DEGREE}")))?;
        match (p.pow(degree as u32).bits(), self.max_field_bits) {
            (bits, max) if bits > max => {
                Err(too_large(format!("the field has {bits} bits, and the limit is {max}")))
            }
            _ => Ok(degree),
        }
    }

    /// The terms of a monic modulus without its leading 1, if it is within the limits.
    pub fn lower_terms(&self, mut terms: Vec<BigUint>, p: &BigUint) -> Result<Vec<BigUint>> {
        let leading = terms.pop().unwrap_or_default();
        self.extension_degree(p, &terms.len().into())?;
        if !leading.is_one() {
            let detail =
                format!("the modulus is not monic: its leading coefficient is {leading}; divide it by that");
            return Err(Error::new(ErrorCode::InvalidRequest, detail));
        }
        Ok(terms)
    }

    /// Refuses a field that is too large for the work on polynomials that `subject` names. An extension may be twice as
    /// large as p, so that each F_p² is within the limit.
    pub fn admit_polynomials(&self, p: &BigUint, degree: usize, subject: &str) -> Result<()> {
        let max = self.max_count_bits;
        if p.bits() > max {
            return Err(too_large(format!("p has {} bits, and the limit for {subject} is {max}", p.bits())));
        }
        match p.pow(degree as u32).bits() {
            bits if bits > 2 * max => Err(too_large(format!(
                "the field has {bits} bits, and the limit for {subject} is {}",
                2 * max
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses a field that is too large for a general method of counting.
    pub fn admit_count_size(&self, q: &BigUint) -> Result<()> {
        let max = self.max_count_bits;
        if q.bits() > max {
            let detail = format!(
                "the field has {} bits, and the limit for counting is {max}; beyond that limit a curve \
                 is counted only if it is supersingular, has a small CM discriminant or comes from a \
                 subfield, and only by the method auto",
                q.bits()
            );
            return Err(too_large(detail).at("/curve/p"));
        }
        Ok(())
    }

    /// Refuses the isogenies of a degree that is past the limits for a curve with nothing special about it.
    pub fn admit_neighbors(&self, p: &BigUint, field_degree: usize, degree: u32) -> Result<()> {
        let refusal = |limit: String| {
            too_large(format!(
                "{limit}; beyond that limit, the curve's trace must be 0 and the degree must divide q + 1"
            ))
        };
        self.admit_polynomials(p, field_degree, "finding neighbors")
            .map_err(|error| refusal(error.detail).at("/curve/p"))?;
        let largest = match (field_degree, is_tiny_beside(p, degree)) {
            (1, false) => LARGEST_COMPUTED_LEVEL,
            (1, true) => LARGEST_DEGREE_BY_TORSION,
            (_, false) => LARGEST_LEVEL,
            (_, true) => LARGEST_DEGREE_BY_TORSION / 4,
        };
        if degree > largest {
            return Err(refusal(format!("the limit on the degree is {largest}")).at("/degree"));
        }
        Ok(())
    }
}
