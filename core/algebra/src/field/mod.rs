//! The fields of `isoscope-arith`, and those built on them.

pub mod bundle;
mod extension;
mod irreducible;
mod owned;
mod printing;
pub mod quadratic;
mod recent;
pub mod recording;
mod scalars;
#[cfg(test)]
mod tests;
pub mod walkers;

pub use isoscope_arith::field::*;

pub use crate::{on_field, on_scalars};
pub use extension::{Extension, MAX_DEGREE, Value};
pub use owned::{Field, ModularRows};
pub use printing::{in_hex, print_polynomial};
pub use scalars::Scalars;
