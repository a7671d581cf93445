//! The fields of `isoscope-arith`, and those built on them.

pub mod bundle;
mod extension;
mod irreducible;
mod owned;
mod printing;
pub mod quadratic;
pub mod recording;
#[cfg(test)]
mod tests;

pub use isoscope_arith::field::*;

pub use crate::{on_field, on_one_lane};
pub use extension::{Extension, MOST_DEGREE};
pub use owned::{Field, ModularRows};
pub use printing::print_polynomial;
