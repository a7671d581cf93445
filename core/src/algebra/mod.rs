//! Fields, curves, points and isogenies as values.
//!
//! ```
//! use isoscope_core::algebra::{Curve, Field};
//!
//! let field = Field::prime(9739)?;
//! let curve = Curve::new(&field, 497, 1768)?;
//! let sum = curve.point(493, 5564)? + curve.point(1539, 4742)?;
//! assert_eq!(sum.to_string(), "(3720, 3806)");
//! assert_eq!(curve.order()?, 9735);
//!
//! let isogeny = &curve.isogenies(5)?[0];
//! assert_eq!(isogeny.codomain().order()?, 9735);
//! assert_eq!(isogeny.image(&(&sum * 3))?, isogeny.image(&sum)? * 3);
//!
//! let field = Field::prime(431)?.extension("i^2 + 1")?;
//! let curve = Curve::montgomery(&field, field.generator() * 208 + 161, 1)?;
//! assert_eq!(curve.j_invariant(), field.parse("364*i + 304")?);
//! # Ok::<(), isoscope_core::Error>(())
//! ```
//!
//! Every value is cheap to clone, can be shared between threads, and keeps its field alive. A [`Field`] is
//! tested for primality once, and keeps the tables that its curves need, so make one and use it for them all.
//!
//! Nothing here is constant-time. Do not use it on secrets.
//!
//! A function that is given the wrong thing returns an [`Error`](crate::Error). An operator cannot, so it
//! panics, as those of Rust's integers do: on a division by zero, on elements of two fields, and on points of two
//! curves.

#[cfg(test)]
mod tests;

pub use isoscope_group::{
    Count, Curve, DistinguishedPoints, Element, Embedding, EndomorphismRing, Field, Integer, IntoElement,
    Isogeny, LogOptions, Logarithm, Model, Point, Polynomial, RationalMaps, orders, orders_observed,
};

use crate::{Engine, Error};

impl Engine {
    /// The prime field F_p. Curves over it use this engine's back end and limits.
    pub fn prime_field(&self, p: impl Into<Integer>) -> Result<Field, Error> {
        Field::prime_with(p.into(), self.settings())
    }

    /// Turns a request's curve, such as a named one, into a value with this engine's back end and limits. A Montgomery
    /// or Edwards curve becomes its Weierstrass equation, the one that an answer about neighbors calls `domain`.
    pub fn curve(&self, curve: &crate::Curve) -> Result<Curve, Error> {
        Ok(self.curve_in_own_model(curve)?.weierstrass())
    }

    /// The curve of a request in the model that it was given in, so that its points have that model's coordinates.
    pub fn curve_in_own_model(&self, curve: &crate::Curve) -> Result<Curve, Error> {
        Ok(curve.evaluate(self, &())?.curve)
    }
}

/// Converts an integer value to the form that a request takes.
impl From<Integer> for crate::Integer {
    fn from(value: Integer) -> Self {
        value.to_string().into()
    }
}
