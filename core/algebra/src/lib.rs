//! Finite fields, polynomials, elliptic curves and isogenies, each written once for any F_q.

#![expect(missing_docs, reason = "the crate is internal")]

pub use isoscope_arith::{backend, integer, random, secret, stretches, wiping, x25519};

// Each module uses only those above it.
pub mod error;

pub mod certainty;
pub mod expression;
pub mod names;
pub mod observer;
pub mod threads;

pub mod field;

pub mod poly;

pub mod curve;

pub mod isogeny;

#[cfg(feature = "testing")]
pub mod testing;
