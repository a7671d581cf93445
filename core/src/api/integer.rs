//! Integers as requests write them.

use isoscope_algebra::error::At;
use std::fmt;

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Deserializer, Serialize};

use super::Limits;
use super::json::Scalar;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression;
use isoscope_algebra::field::Field;

/// An integer: decimal, `0x` hex, or an expression of those with `+ - * / // % ^ ** << ( )`. As a coefficient or a
/// coordinate it may also be a fraction, and use `p` and the variable of an extension field.
///
/// The text is evaluated, and refused if it is none of these, when a request is run.
/// Integers in answers are decimal, and elements of an extension field are written as in `364*i + 304`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Integer(pub(super) String);

impl Integer {
    pub(super) fn decimal(value: &BigUint) -> Self {
        Self(value.to_string())
    }

    /// The element with this code.
    pub(super) fn printed(field: &Field, code: &BigUint) -> Self {
        Self(field.print(code))
    }

    pub(super) fn all_printed(field: &Field, codes: &[BigUint]) -> Vec<Self> {
        codes.iter().map(|code| Self::printed(field, code)).collect()
    }

    pub(super) fn code_in(&self, field: &Field, limits: &Limits, pointer: &str) -> Result<BigUint> {
        expression::evaluate_in(&self.0, field, limits.max_prime_bits).map_err(|error| error.at(pointer))
    }

    /// Refuses a whole encoded point in the place of its x, which would be reduced modulo p to another point's.
    pub(super) fn abscissa(&self, p: &BigUint, pointer: &str) -> Result<&Self> {
        // In a small field, a plain number could have that shape by chance.
        const MIN_BITS: u64 = 64;
        let bits = 8 * p.bits().div_ceil(8);
        let Some(value) = expression::literal(&self.0, 2 * bits + 8).filter(|_| p.bits() >= MIN_BITS) else {
            return Ok(self);
        };
        let prefix = |coordinates: u64| u8::try_from(&value >> (coordinates * bits)).ok();
        let form = match (prefix(1), prefix(2)) {
            (Some(2 | 3), _) => "a compressed point of SEC 1; leave out its first byte",
            (_, Some(4 | 6 | 7)) => {
                "an uncompressed point of SEC 1; x is the first half of what follows its first byte"
            }
            _ if value.bits() > bits + bits / 2 => {
                "a number as long as x and y together; x is its first half"
            }
            // Zcash's encoding of BLS12-381 has three flags above x, of which the first says "compressed".
            _ if value.bits() == bits && p.bits() + 3 <= bits => {
                "a compressed point with flags; clear its top three bits"
            }
            _ => return Ok(self),
        };
        Err(Error::new(
            ErrorCode::InvalidRequest,
            format!(
                "this is not an x-coordinate, but {form}. The whole encoding is accepted only where a \
                 point is asked for"
            ),
        )
        .at(pointer))
    }

    pub(super) fn evaluate(&self, limits: &Limits, pointer: &str) -> Result<BigInt> {
        expression::evaluate(&self.0, limits.max_prime_bits).map_err(|error| error.at(pointer))
    }

    pub(super) fn element(&self, p: &BigUint, limits: &Limits, pointer: &str) -> Result<BigUint> {
        expression::evaluate_modulo(&self.0, p, limits.max_prime_bits).map_err(|error| error.at(pointer))
    }
}

impl From<&str> for Integer {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Integer {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Self {
        Self(value.to_string())
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Scalar::String(text) | Scalar::Integer(text)) =
            Scalar::read(deserializer, "an integer, bare or in a string")?;
        Ok(Self(text))
    }
}
