//! Verification. It needs no quaternion and no randomness.

use super::format::{Signature, coefficient};
use super::{Digest, challenge};
use crate::deuring::curves::{Basis, Curve, Kernel, Line};
use crate::deuring::parameters::Parameters;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    MalformedKey(String),
    NotSupersingular,
    MalformedSignature(String),
    NotCyclic,
    WrongChallenge,
}

/// The key's header has been read, and names this level.
pub(crate) fn verify<const N: usize>(
    public: &[u8],
    signature: &[u8],
    message: &Digest,
) -> Result<(), Refusal> {
    let a = coefficient::<N>(public).map_err(Refusal::MalformedKey)?;
    let normal = Curve::normal(a, &mut []).ok_or(Refusal::NotSupersingular)?;
    let mut basis = Basis::of(normal).filter(Basis::is_whole).ok_or(Refusal::NotSupersingular)?;
    if normal.a != a {
        return Err(Refusal::MalformedKey("its curve is not in normal form".into()));
    }
    let signature = Signature::read(Parameters::of(N), signature).map_err(Refusal::MalformedSignature)?;

    // From a supersingular curve nothing below can fail, but for the two checks.
    let mut way_back: Option<Line<N>> = None;
    let mut advance = |kernel: &Kernel, points: &mut [Line<N>], basis: &Basis<N>| {
        let isogeny = basis.isogeny(kernel, points).ok_or(Refusal::WrongChallenge)?;
        if way_back.replace(isogeny.ends[1]).is_some_and(|way_back| way_back.is(&isogeny.ends[0])) {
            return Err(Refusal::NotCyclic);
        }
        Basis::of(isogeny.codomain).ok_or(Refusal::WrongChallenge)
    };
    for block in &signature.response {
        basis = advance(block, &mut [], &basis)?;
    }
    let (length, [_, other]) = (signature.dual.length, signature.dual.vectors());
    let mut other = [basis.generator(&basis.combine(&other), length)];
    let commitment = advance(&signature.dual, &mut other, &basis)?;

    // The other point's image generates the kernel of the dual's dual, which must be the challenge's.
    let (curve, [above, _]) = (commitment.curve, challenge(public, &commitment.curve, message).vectors());
    let expected = commitment.generator(&commitment.combine(&above), length);
    let image = Line::abscissas(&other).and_then(|x| curve.lift(x[0]));
    let is_linked =
        image.is_some_and(|image| curve.line(&curve.sum([(&signature.link, &image)])).is(&expected));
    is_linked.then_some(()).ok_or(Refusal::WrongChallenge)
}
