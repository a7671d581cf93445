//! Key generation and signing.

use num_bigint::BigInt;
use num_traits::One;
use zeroize::Zeroizing;

use super::format::{Private, Signature, public_bytes};
use super::{Digest, blocks, challenge, verify};
use crate::curves::{Basis, Kernel};
use crate::level::Level;
use crate::matrix::{Matrix, inverse, low_bits};
use crate::position::Position;
use crate::quaternions::{Algebra, Lattice, PrimeIdeal, Quaternion, below};
use crate::retried;
use isoscope_algebra::error::Result;
use isoscope_algebra::random::Random;

/// A private key's bytes.
pub fn generate(level: &'static Level, random: &mut Random) -> Result<Zeroizing<Vec<u8>>> {
    let tuples = level.tuples();
    retried(|| {
        let norm = PrimeIdeal::random_norm(Private::norm_bits(level.parameters), random)?;
        let ideal = PrimeIdeal::random(&level.parameters.algebra(), norm, random)?;
        let (mut path, length) = ideal.path(random)?;
        let Position { basis, torsion, .. } =
            Position::start(tuples).walk(&mut path, length, tuples, random)?.reached_by(&path)?;
        Some(Private { basis, ideal, torsion }.bytes())
    })
}

/// The public key of a private one, or `None` for a damaged key.
pub fn public_key(level: &'static Level, private: &[u8]) -> Option<Vec<u8>> {
    Some(public_bytes(&Private::read(level, private)?.basis))
}

/// A signature is verified before it is given out.
pub fn sign(level: &'static Level, private: &[u8], message: &Digest, random: &mut Random) -> Result<Vec<u8>> {
    let private = Private::read(level, private);
    retried(|| {
        let private = private.as_ref()?;
        let public = public_bytes(&private.basis);
        let signature = attempt(private, &public, message, random)?.bytes();
        verify(level, &public, &signature, message).ok().map(|()| signature)
    })
}

fn attempt(private: &Private, public: &[u8], message: &Digest, random: &mut Random) -> Option<Signature> {
    let parameters = private.basis.level.parameters;
    let tuples = private.basis.level.tuples();
    let length = 2 * parameters.challenge;
    let commitment = Position::start(tuples).walk(
        &mut random_path(&parameters.algebra(), length, random)?,
        length,
        tuples,
        random,
    )?;
    let challenge = challenge(public, &commitment.basis, message);
    let (dual, link) = compress(&commitment.basis, &challenge)?;

    let (mut path, _) =
        private.ideal.path_to(&commitment.ideal_of(&challenge)?, Some(parameters.response), random)?;
    let mut position = Position {
        basis: private.basis.clone(),
        ideal: private.ideal.lattice(),
        torsion: private.torsion.clone(),
    };
    let mut response: Vec<Kernel> = Vec::new();
    for length in blocks(parameters) {
        if let Some(last) = response.last() {
            position = position.walk(&mut path, last.length, tuples, random)?;
        }
        response.push(position.kernel(&path, length)?);
    }
    Some(Signature { response, dual, link })
}

impl Position {
    /// The ideal of its isogeny and then this kernel's.
    fn ideal_of(&self, kernel: &Kernel) -> Option<Lattice> {
        let source = self.torsion.inverse()?.apply(&kernel.vectors()[0]);
        Some(
            self.ideal
                .restrict(&(BigInt::one() << kernel.length), |element| Matrix::of(element).apply(&source)),
        )
    }
}

/// An element that generates a uniform cyclic ideal of norm 2^length. With an odd trace, Newton's method lifts an even
/// norm to any power of two.
fn random_path(algebra: &Algebra, length: u32, random: &mut Random) -> Option<Quaternion> {
    let modulus = BigInt::one() << length;
    let mut elements = (0..512).map(|_| Quaternion::new(algebra, [(); 4].map(|()| below(random, &modulus))));
    let start = elements.find(|element| element.trace().bit(0) && !element.norm().bit(0))?;
    (0..=length.ilog2()).try_fold(start, |element, _| {
        let change = low_bits(&-(element.norm() * inverse(element.trace(), length)?), length);
        Some(&element + &Quaternion::integer(algebra, change))
    })
}

/// What stands for the commitment: the dual of the challenge, and the link back to its kernel.
pub(super) fn compress(commitment: &Basis, challenge: &Kernel) -> Option<(Kernel, BigInt)> {
    // The codomain, and there the coordinates of the other point's image, which is above the dual's kernel.
    let across = |basis: &Basis, kernel: &Kernel| {
        let mut other = [basis.curve.x_point(&basis.combine(&kernel.vectors()[1]))];
        let codomain = Basis::of(basis.level, basis.isogeny(kernel, &mut other)?.codomain)?;
        let [other] = other;
        let image = basis.level.lift_projective(&codomain.curve, other)?;
        let coordinates = codomain.coordinates(&[image])?.pop()?;
        Some((codomain, coordinates))
    };
    let length = challenge.length;
    let (end, above_dual) = across(commitment, challenge)?;
    let dual = Kernel::below(&above_dual, length)?;
    let link = inverse(&across(&end, &dual)?.1[usize::from(challenge.is_swapped)], length)?;
    Some((dual, low_bits(&-&link, length).min(link)))
}
