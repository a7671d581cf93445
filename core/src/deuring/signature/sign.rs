//! Key generation and signing.

use num_bigint::BigInt;
use num_traits::One;
use zeroize::Zeroizing;

use super::format::{Private, Signature, public_bytes};
use super::{Digest, blocks, challenge, verify};
use crate::deuring::curves::{Basis, Kernel, Line};
use crate::deuring::matrix::{Matrix, inverse, low_bits};
use crate::deuring::parameters::Parameters;
use crate::deuring::position::Position;
use crate::deuring::quaternions::{Lattice, PrimeIdeal, Quaternion, below};
use crate::deuring::retried;
use crate::deuring::tuples::Tuple;
use crate::error::Result;
use crate::random::Random;

/// A private key's bytes.
pub(crate) fn generate<const N: usize>(random: &mut Random) -> Result<Zeroizing<Vec<u8>>> {
    let tuples = Tuple::<N>::all();
    retried(|| {
        let norm = PrimeIdeal::random_norm(Private::<N>::NORM_BITS, random)?;
        let ideal = PrimeIdeal::random(Parameters::of(N).p(), norm, random)?;
        let (mut path, length) = ideal.path(random)?;
        let Position { basis, torsion, .. } =
            Position::start(tuples).walk(&mut path, length, tuples, random)?.through(&path)?;
        Some(Private { basis, ideal, torsion }.bytes())
    })
}

/// It is `None` for a damaged key.
pub(crate) fn public_key<const N: usize>(private: &[u8]) -> Option<Vec<u8>> {
    Some(public_bytes(&Private::<N>::read(private)?.basis.curve))
}

/// A signature is verified before it is given out.
pub(crate) fn sign<const N: usize>(private: &[u8], message: &Digest, random: &mut Random) -> Result<Vec<u8>> {
    let private = Private::<N>::read(private);
    retried(|| {
        let private = private.as_ref()?;
        let public = public_bytes(&private.basis.curve);
        let signature = attempt(private, &public, message, random)?.bytes();
        verify::<N>(&public, &signature, message).ok().map(|()| signature)
    })
}

fn attempt<const N: usize>(
    private: &Private<N>,
    public: &[u8],
    message: &Digest,
    random: &mut Random,
) -> Option<Signature> {
    let (parameters, tuples) = (Parameters::of(N), Tuple::<N>::all());
    let length = 2 * parameters.challenge;
    let commitment = Position::start(tuples).walk(
        &mut random_path(parameters.p(), length, random)?,
        length,
        tuples,
        random,
    )?;
    let challenge = challenge(public, &commitment.basis.curve, message);
    let (dual, link) = compress(&commitment.basis, &challenge)?;

    let (mut path, _) =
        private.ideal.path_to(&commitment.ideal_of(&challenge)?, Some(parameters.response), random)?;
    let mut position =
        Position { basis: private.basis, ideal: private.ideal.lattice(), torsion: private.torsion.clone() };
    let mut response: Vec<Kernel> = Vec::new();
    for length in blocks(parameters) {
        if let Some(last) = response.last() {
            position = position.walk(&mut path, last.length, tuples, random)?;
        }
        response.push(position.kernel(&path, length)?);
    }
    Some(Signature { response, dual, link })
}

impl<const N: usize> Position<N> {
    /// The ideal of its isogeny and then this kernel's.
    fn ideal_of(&self, kernel: &Kernel) -> Option<Lattice> {
        let source = self.torsion.inverse()?.apply(&kernel.vectors()[0]);
        Some(
            self.ideal.restrict(&(BigInt::one() << kernel.length), |element| {
                Matrix::<N>::of(element).apply(&source)
            }),
        )
    }
}

/// It generates a uniform cyclic ideal of norm 2^length. With an odd trace, Newton's method lifts an
/// even norm to any power of two.
fn random_path(p: &'static BigInt, length: u32, random: &mut Random) -> Option<Quaternion> {
    let modulus = BigInt::one() << length;
    let mut elements = (0..512).map(|_| Quaternion::new(p, [(); 4].map(|()| below(random, &modulus))));
    let start = elements.find(|element| element.trace().bit(0) && !element.norm().bit(0))?;
    (0..=length.ilog2()).try_fold(start, |element, _| {
        let change = low_bits(&-(element.norm() * inverse(element.trace(), length)?), length);
        Some(&element + &Quaternion::integer(p, change))
    })
}

/// What stands for the commitment: the dual of the challenge, and the link back to its kernel.
pub(super) fn compress<const N: usize>(
    commitment: &Basis<N>,
    challenge: &Kernel,
) -> Option<(Kernel, BigInt)> {
    // The codomain, and there the coordinates of the other point's image, which is above the dual's kernel.
    let across = |basis: &Basis<N>, kernel: &Kernel| {
        let mut other = [basis.curve.line(&basis.combine(&kernel.vectors()[1]))];
        let codomain = Basis::of(basis.isogeny(kernel, &mut other)?.codomain)?;
        let image = codomain.curve.lift(Line::abscissas(&other)?[0])?;
        Some((codomain, codomain.coordinates(&[image])?.pop()?))
    };
    let (length, (end, above_dual)) = (challenge.length, across(commitment, challenge)?);
    let dual = Kernel::below(&above_dual, length)?;
    let link = inverse(&across(&end, &dual)?.1[usize::from(challenge.is_swapped)], length)?;
    Some((dual, low_bits(&-&link, length).min(link)))
}
