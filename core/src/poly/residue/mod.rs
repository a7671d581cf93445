//! Polynomials over F_p as their residues modulo many 24-bit primes, one prime a lane.
//!
//! Doubles hold the residues, and sums of 64 of their products, exactly. So every step is a
//! multiply-add that each back end has at full width, and none needs a shuffle or a carry.

mod basis;
mod convert;
mod kernels;
mod lanes;
mod planes;
mod schoolbook;
mod transform;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use basis::Basis;
pub(crate) use planes::Planes;
pub(super) use schoolbook::Terms;
pub(super) use transform::Size;
