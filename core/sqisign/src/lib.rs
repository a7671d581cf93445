//! The Deuring correspondence by the algorithm of Onuki and Nakagawa (ePrint 2024/778), and the
//! research variant of SQIsign built on it; and in [`v3`], the scheme's version 3.0.
//!
//! None of it is constant-time. A search that fails gives `None`, and is retried from the top with
//! fresh randomness.

#![expect(missing_docs, reason = "the crate is internal")]

mod curves;
#[cfg(test)]
mod generator;
mod hash;
mod level;
mod logarithm;
mod matrix;
pub mod parameters;
mod position;
mod product;
mod quaternions;
pub mod signature;
mod survivors;
#[cfg(test)]
mod tests;
mod theta;
mod tuples;
pub mod v3;

use num_bigint::{BigInt, BigUint};

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::PrimeField;
use isoscope_algebra::random::Random;
pub use level::Level;
use position::Position;
use quaternions::Lattice;
pub use quaternions::{Algebra, Quaternion};

/// At the real sizes, fewer than one attempt in a thousand fails.
const ATTEMPTS: usize = 32;

fn retried<T>(mut attempt: impl FnMut() -> Option<T>) -> Result<T> {
    (0..ATTEMPTS)
        .find_map(|_| attempt())
        .ok_or_else(|| Error::self_check("every search for an isogeny ended without finding one"))
}

/// The norm of the left ideal O₀·generator + O₀·integer.
pub fn ideal_norm(generator: &Quaternion, integer: &BigInt) -> BigInt {
    Lattice::norm_of(generator, integer)
}

/// The A of the normal form of E₀/E₀[I], and its j-invariant. I must have this generator and norm.
pub fn ideal_to_curve(
    level: &'static Level,
    generator: &Quaternion,
    norm: &BigInt,
    random: &mut Random,
) -> Result<[[BigUint; 2]; 2]> {
    let isogenies = Lattice::order(&generator.algebra).meet(generator, norm).conjugate().reduced();
    let tuples = level.tuples();
    let curve = retried(|| {
        let (mut path, length) = isogenies.prime_part(random)?.path(random)?;
        // The last stretch needs no way on.
        let step = level.parameters.step;
        let walked = length.saturating_sub(2 * step).next_multiple_of(step);
        let position = Position::start(tuples).walk(&mut path, walked, tuples, random)?;
        Some(position.basis.isogeny(&position.kernel(&path, length - walked)?, &mut [])?.codomain)
    })?;
    Ok([curve.a, curve.equation().j_invariant()].map(|value| value.map(|part| level.f.base.value(&part))))
}
