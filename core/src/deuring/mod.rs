//! The Deuring correspondence by the algorithm of Onuki and Nakagawa, and the signature built on it.
//!
//! None of it is constant-time. A search that fails gives `None`, and is retried from the top with
//! fresh randomness.

mod curves;
#[cfg(test)]
mod generator;
mod matrix;
pub(crate) mod parameters;
mod position;
mod quaternions;
pub(crate) mod signature;
#[cfg(test)]
mod tests;
mod theta;
mod tuples;

use num_bigint::{BigInt, BigUint};

use crate::error::{Error, Result};
use crate::random::Random;
use parameters::Parameters;
use position::Position;
use quaternions::Lattice;
pub(crate) use quaternions::Quaternion;
use tuples::Tuple;

/// At the real sizes, fewer than one attempt in a thousand fails.
const ATTEMPTS: usize = 32;

fn retried<T>(mut attempt: impl FnMut() -> Option<T>) -> Result<T> {
    (0..ATTEMPTS)
        .find_map(|_| attempt())
        .ok_or_else(|| Error::self_check("every search for an isogeny ended without one"))
}

/// The norm of the left ideal O₀·generator + O₀·integer.
pub(crate) fn ideal_norm(generator: &Quaternion, integer: &BigInt) -> BigInt {
    Lattice::norm_of(generator, integer)
}

/// The A of the normal form of E₀/E₀[I], and its j-invariant. I must have this generator and norm.
pub(crate) fn ideal_to_curve<const N: usize>(
    generator: &Quaternion,
    norm: &BigInt,
    random: &mut Random,
) -> Result<[[BigUint; 2]; 2]> {
    let (isogenies, tuples) =
        (Lattice::order(generator.p).meet(generator, norm).conjugate().reduced(), Tuple::<N>::all());
    let curve = retried(|| {
        let (mut path, length) = isogenies.prime_part(random)?.path(random)?;
        // The last stretch needs no way on.
        let step = Parameters::of(N).step;
        let walked = length.saturating_sub(2 * step).next_multiple_of(step);
        let position = Position::start(tuples).walk(&mut path, walked, tuples, random)?;
        Some(position.basis.isogeny(&position.kernel(&path, length - walked)?, &mut [])?.codomain)
    })?;
    Ok([curve.a.parts(), curve.j_invariant().parts()])
}
