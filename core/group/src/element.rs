//! Elements of finite fields.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, Ring, Scalars, Value};
use num_bigint::BigUint;
use num_traits::Signed;

use crate::{Field, Integer};

/// An element of a [`Field`]. The right operand of `+ - * /` may be an integer too.
#[derive(Clone, PartialEq, Eq)]
pub struct Element {
    field: Field,
    value: Value,
}

/// What can stand for an element: an integer, or an [`Element`] of the same field.
pub trait IntoElement: Sealed {}

pub trait Sealed: Sized {
    fn with_value<T>(self, field: &Field, work: impl FnOnce(&Value) -> T) -> Result<T>;

    fn into_value(self, field: &Field) -> Result<Value> {
        self.with_value(field, Value::clone)
    }
}

impl<T: Sealed> IntoElement for T {}

impl<I: Into<Integer>> Sealed for I {
    fn with_value<T>(self, field: &Field, work: impl FnOnce(&Value) -> T) -> Result<T> {
        Ok(work(&field.f().signed(&self.into().0)))
    }
}

impl Sealed for &Element {
    #[inline]
    fn with_value<T>(self, field: &Field, work: impl FnOnce(&Value) -> T) -> Result<T> {
        if self.field == *field { Ok(work(&self.value)) } else { Err(self.mismatch(field)) }
    }
}

impl Sealed for Element {
    #[inline]
    fn with_value<T>(self, field: &Field, work: impl FnOnce(&Value) -> T) -> Result<T> {
        (&self).with_value(field, work)
    }
}

impl Element {
    #[doc(hidden)]
    #[inline]
    pub fn new(field: &Field, value: Value) -> Self {
        Self { field: field.clone(), value }
    }

    #[doc(hidden)]
    #[inline]
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The inverse of [`Field::element_of_code`].
    #[doc(hidden)]
    pub fn code(&self) -> BigUint {
        self.field.f().encode(&self.value)
    }

    /// [`Self::to_integer`] modulo a Mersenne number 2^bits − 1, of up to 63 bits. Python hashes an integer so.
    #[doc(hidden)]
    #[inline]
    pub fn mersenne_residue<const BITS: u32>(&self) -> Option<u64> {
        let (f, modulus) = (self.field.f(), (1 << BITS) - 1);
        let fold = |value: u128| (value & u128::from(modulus)) + (value >> BITS);
        f.is_constant(&self.value).then(|| {
            let words = &f.kernels().to_integers(&self.value)[..f.kernels().width()];
            let shifted = |sum: u64, &word| (u128::from(sum) << (64 % BITS)) + u128::from(word);
            words.iter().rev().fold(0, |sum, word| fold(shifted(sum, word)) as u64) % modulus
        })
    }

    #[cold]
    pub(crate) fn mismatch(&self, field: &Field) -> Error {
        Error::new(
            ErrorCode::FieldMismatch,
            format!("an element of {} is not an element of {field}", self.field),
        )
    }

    /// The field that the element belongs to.
    #[inline]
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The element as an integer from 0 to p − 1, if it lies in F_p.
    pub fn to_integer(&self) -> Option<Integer> {
        self.field.f().is_constant(&self.value).then(|| Integer::natural(self.code()))
    }

    /// The element's coefficients as a polynomial in the field's generator, from the constant term up. There are as
    /// many as the field's degree.
    pub fn coefficients(&self) -> Vec<Integer> {
        self.field.f().coordinates(&self.value).into_iter().map(Integer::natural).collect()
    }

    /// Whether the element is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.value.is_zero()
    }

    /// The multiplicative inverse, or `None` for 0.
    pub fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Self::new(&self.field, self.field.f().invert_vartime(&self.value)))
    }

    /// The element to the power `exponent`, or `None` for a negative power of 0.
    pub fn pow(&self, exponent: impl Into<Integer>) -> Option<Self> {
        let Integer(exponent) = exponent.into();
        let power = Self::new(&self.field, self.field.f().pow_vartime(&self.value, exponent.magnitude()));
        if exponent.is_negative() { power.inverse() } else { Some(power) }
    }

    /// A square root, or `None` if the element is not a square. Of the two roots, it is the one whose highest
    /// coefficient is the smaller.
    pub fn sqrt(&self) -> Option<Self> {
        let f = self.field.f();
        Some(Self::new(&self.field, f.smaller_of_pair(f.sqrt_vartime(&self.value)?)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$f:ident, $a:ident, $b:ident| $value:expr;)*) => {$(
        impl<T: IntoElement> $operator<T> for &Element {
            type Output = Element;

            #[inline]
            #[track_caller]
            fn $method(self, other: T) -> Element {
                let ($f, $a) = (self.field.f(), &self.value);
                match other.with_value(&self.field, |$b| Element::new(&self.field, $value)) {
                    Ok(element) => element,
                    Err(error) => panic!("{error}"),
                }
            }
        }

        impl<T: IntoElement> $operator<T> for Element {
            type Output = Element;

            #[track_caller]
            fn $method(self, other: T) -> Element {
                $operator::$method(&self, other)
            }
        }
    )*};
}

operators! {
    Add add |f, a, b| f.add(a, b);
    Sub sub |f, a, b| f.sub(a, b);
    Mul mul |f, a, b| f.mul(a, b);
    Div div |f, a, b| {
        assert!(!b.is_zero(), "attempt to divide by zero");
        f.mul(a, &f.invert_vartime(b))
    };
}

impl Neg for &Element {
    type Output = Element;

    #[inline]
    fn neg(self) -> Element {
        Element::new(&self.field, self.field.f().neg(&self.value))
    }
}

impl Neg for Element {
    type Output = Element;

    fn neg(self) -> Element {
        -&self
    }
}

impl Hash for Element {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.field.f().fingerprint(&self.value).hash(state);
    }
}

impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.field.tables().print_value(&self.value))
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} in {}", self.field)
    }
}
