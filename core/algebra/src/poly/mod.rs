//! Polynomials over a finite field of public values, in its first lane.
//!
//! The algorithms are written once. A field brings only its way to multiply, as [`Coefficients`].

mod coefficients;
pub mod compose;
mod dense;
mod euclid;
mod extension;
mod factor;
mod irreducibles;
mod long_division;
pub mod multipoint;
mod planes;
pub mod quotient;
pub mod series;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::field::words::Fp;
use crate::field::{Backend, Elem, Extension, Field};
use crate::observer::{Observer, checkpoint};

pub use coefficients::Coefficients;
pub(crate) use dense::product_term;

/// Coefficients from the constant term up, with no leading zero.
pub type Poly<F = Fp> = Vec<Elem<F>>;

/// F_q[x]. What takes more than one product's time stops when the observer says so.
pub struct Polynomials<'a, F = Fp> {
    pub f: &'a F,
    /// The field of `f` as a value, which keeps the tables.
    pub field: &'a Field,
    pub backend: Backend,
    pub observer: &'a dyn Observer,
}

impl<F> Clone for Polynomials<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Polynomials<'_, F> {}

impl<'a> Polynomials<'a> {
    /// Over a prime field that fits in words.
    pub fn new(field: &'a Field, backend: Backend, observer: &'a dyn Observer) -> Self {
        Self { f: field.words(), field, backend, observer }
    }
}

impl<'a> Polynomials<'a, Extension> {
    /// The ring of polynomials over any field.
    pub fn general(field: &'a Field, backend: Backend, observer: &'a dyn Observer) -> Self {
        Self { f: field.general(), field, backend, observer }
    }
}

impl<F> Polynomials<'_, F> {
    pub fn checkpoint(&self) -> Result<()> {
        checkpoint(self.observer)
    }
}
