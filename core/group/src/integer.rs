//! Integers of any size.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
use std::str::FromStr;

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::expression;
use isoscope_algebra::integer::primes::is_prime;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use crate::MAX_FIELD_BITS;

/// An integer of any size. The right operand of `+ - * / %` may be any of Rust's integers too, and
/// `/` and `%` round toward zero, as theirs do.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(#[doc(hidden)] pub BigInt);

impl Integer {
    pub(crate) fn natural(value: BigUint) -> Self {
        Self(value.into())
    }

    /// The integer with these bytes in two's complement, with the least significant byte first.
    pub fn from_signed_bytes_le(bytes: &[u8]) -> Self {
        Self(BigInt::from_signed_bytes_le(bytes))
    }

    /// The integer's bytes in two's complement, with the least significant byte first.
    pub fn to_signed_bytes_le(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }

    /// The integer as an `i128`, or `None` if it does not fit.
    pub fn to_i128(&self) -> Option<i128> {
        self.0.to_i128()
    }

    /// The length in bits of the integer's absolute value, which is 0 for zero.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The integer to the power `exponent`.
    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent))
    }

    /// Whether the integer is a prime, by the Baillie-PSW test, which no composite is known to pass.
    pub fn is_prime(&self) -> bool {
        self.0.is_positive() && is_prime(self.0.magnitude())
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}

from_primitives!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl From<&Integer> for Integer {
    fn from(value: &Integer) -> Self {
        value.clone()
    }
}

/// Parses decimal, `0x` hex, or an expression of those with `+ - * ^ ( )`, of up to 9,216 bits.
impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        expression::evaluate(text, MAX_FIELD_BITS).map(Self)
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, other: &i64) -> bool {
        self.0.to_i64() == Some(*other)
    }
}

macro_rules! formats {
    ($($format:ident)*) => {$(
        impl fmt::$format for Integer {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&self.0, formatter)
            }
        }
    )*};
}

formats!(Debug Display LowerHex);

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Integer>> $operator<T> for &Integer {
            type Output = Integer;

            fn $method(self, other: T) -> Integer {
                Integer($operator::$method(&self.0, other.into().0))
            }
        }

        impl<T: Into<Integer>> $operator<T> for Integer {
            type Output = Integer;

            fn $method(self, other: T) -> Integer {
                $operator::$method(&self, other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        Integer(-&self.0)
    }
}

impl Neg for Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        -&self
    }
}
