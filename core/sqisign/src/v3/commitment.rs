//! From a key and a signature to the curve that the signer committed to, one input a lane.

use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::field::lanes::fp2::Coordinates;
use isoscope_algebra::field::{Elem, Mask, Ring};
use num_bigint::BigUint;

use super::basis::{Basis, Seeded};
use super::format::Signature;
use super::hint::{HintedCurve, Seed};
use super::{Malformed, ParameterSet, Refusal, Values, canonical, challenge, matrix};
use crate::survivors::Survivors;
use crate::theta::{self, Flaw};

/// Each input's, in canonical form.
pub(super) fn curves<'a>(
    f: &'a Values<'a>,
    set: &ParameterSet,
    inputs: &[(HintedCurve, Signature)],
    survivors: &mut Survivors<Refusal>,
) -> Option<Vec<Coordinates>> {
    let (keys, signatures): (Vec<_>, Vec<_>) =
        inputs.iter().map(|(key, signature)| (key.clone(), signature)).unzip();
    let challenges: Vec<_> = signatures.iter().map(|signature| &signature.challenge).collect();
    let mut challenged = Vec::new();
    for (lane, a) in challenge::curves(f, set, &keys, &challenges, survivors)?.into_iter().enumerate() {
        let seed = Seed::from_hint(set.p(), &a, signatures[lane].challenge_hint);
        if seed.is_none() {
            survivors.refuse(Mask::from_bits(1 << lane), Refusal::Signature(Malformed::Hint))?;
        }
        challenged.push(HintedCurve { a, seed: seed.unwrap_or(Seed::Multiple(1)) });
    }
    let auxiliary: Vec<_> = signatures.iter().map(|signature| signature.auxiliary.clone()).collect();
    let bases = Seeded::new(f, set, &[&challenged, &auxiliary]).basis(set, set.response_bits());
    let matrices: Vec<_> = signatures.iter().map(|signature| &signature.columns).collect();
    let generators = generators(set, &bases, &matrices, survivors)?;
    let zero = theta::chain(&bases.line, &generators, set.chain_length, &[], survivors)?.zero;
    first_factors(f, &zero, inputs.len(), survivors)
}

/// The abscissas of the kernel's generators: the matrix times the first curve's basis, beside the second one's.
pub(super) fn generators<'a>(
    set: &ParameterSet,
    bases: &Basis<'a>,
    matrices: &[&[[BigUint; 2]; 2]],
    survivors: &mut Survivors<Refusal>,
) -> Option<Elem<Values<'a>>> {
    let f = bases.line.f;
    let line = MontgomeryLine::new(f, f.pick(&bases.line.a24, &[0]));
    let [p, q, difference] =
        [&bases.first, &bases.second, &bases.difference].map(|points| points.pick(f, &[0]));
    let points = XPoint::join(f, &[&p, &q, &line.differential_add(&p, &q, &difference), &difference]);
    let abscissas = f.mul(&points.x, &f.invert(&points.z));
    survivors.refuse(f.has_zero(&abscissas), Flaw::NoBasis)?;

    let columns = matrix::apply(&line, &abscissas, matrices, set.response_bits());
    let couples = XPoint::join(f, &[&columns, &bases.first, &bases.second]).pick(f, &[0, 3, 1, 5]);
    let abscissas = f.mul(&couples.x, &f.invert(&couples.z));
    survivors.refuse(f.has_zero(&abscissas), Flaw::NoBasis)?;
    Some(abscissas)
}

/// An honest chain ends on dual coordinates (α, β, γ, δ) for which (α + γ, β + δ, β − δ, α − γ) is
/// (x₁x₂, x₁z₂, z₁x₂, z₁z₂), with (x₁ : z₁) and (x₂ : z₂) theta coordinates on two curves. Version 3.0 refuses
/// the nine other ways to split, among which the research variant searches.
pub(super) fn product_coordinates<'a>(
    f: &Values<'a>,
    [alpha, beta, gamma, delta]: &[Elem<Values<'a>>; 4],
) -> [Elem<Values<'a>>; 4] {
    [f.add(alpha, gamma), f.add(beta, delta), f.sub(beta, delta), f.sub(alpha, gamma)]
}

fn first_factors<'a>(
    f: &Values<'a>,
    zero: &Elem<Values<'a>>,
    count: usize,
    survivors: &mut Survivors<Refusal>,
) -> Option<Vec<Coordinates>> {
    let [xx, xz, zx, zz] = product_coordinates(f, &[0, 1, 2, 3].map(|index| f.pick(zero, &[index])));
    let product = f.mul(&xx, &zz);
    let second_is_singular =
        f.equal(&f.square_repeatedly(xx.clone(), 2), &f.square_repeatedly(xz.clone(), 2));
    let splits = f.equal(&product, &f.mul(&xz, &zx)) - f.is_zero(&product) - second_is_singular;
    survivors.require(splits, Refusal::NotSplit)?;
    let (coefficients, failed) = canonical::coefficients(f, [&xx, &zx], count);
    survivors.refuse(failed, Refusal::NotSplit)?;
    Some(coefficients)
}
