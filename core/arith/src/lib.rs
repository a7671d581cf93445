//! Integers, and the kernels of F_p and of its polynomials on every back end.
//!
//! All of Isoscope's `unsafe` but that of the bindings is here. No entry point is generic over the
//! back end, so the crates above compile their algorithms once and never compile a kernel.

#![expect(missing_docs, reason = "the crate is internal")]
// Only x86-64 has the back ends with four lanes or a split multiplier.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

// Each module uses only those above it.
pub mod integer;
pub mod secret;
mod unroll;
pub mod wiping;

pub mod random;

mod isa;

pub mod backend;

pub mod field;

pub mod residue;
pub mod stretches;
pub mod x25519;

#[cfg(feature = "testing")]
pub mod testing;
