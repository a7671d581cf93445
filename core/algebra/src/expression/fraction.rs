//! The exact value of a part of an expression. It is reduced modulo p only at the end, since a part may
//! be an exponent.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

/// A fraction. It is not kept in lowest terms, and its denominator is not 0.
pub(super) struct Fraction {
    pub(super) numerator: BigInt,
    pub(super) denominator: BigInt,
}

impl From<BigInt> for Fraction {
    fn from(numerator: BigInt) -> Self {
        Self { numerator, denominator: BigInt::one() }
    }
}

impl Fraction {
    pub(super) fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    /// log₂ of the larger of the numerator and the denominator.
    pub(super) fn log2(&self) -> f64 {
        let larger: &BigUint = self.numerator.magnitude().max(self.denominator.magnitude());
        let dropped = larger.bits().saturating_sub(53);
        (larger >> dropped).to_f64().map_or(f64::INFINITY, f64::log2) + dropped as f64
    }

    pub(super) fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let numerator = self.numerator * &other.denominator + other.numerator * &self.denominator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self {
            numerator: self.numerator * other.numerator,
            denominator: self.denominator * other.denominator,
        }
    }

    pub(super) fn pow(self, exponent: u32) -> Self {
        Self { numerator: self.numerator.pow(exponent), denominator: self.denominator.pow(exponent) }
    }

    pub(super) fn inverse(self) -> Option<Self> {
        (!self.numerator.is_zero())
            .then_some(Self { numerator: self.denominator, denominator: self.numerator })
    }

    pub(super) fn to_integer(&self) -> Option<BigInt> {
        let (quotient, remainder) = self.numerator.div_rem(&self.denominator);
        remainder.is_zero().then_some(quotient)
    }
}
