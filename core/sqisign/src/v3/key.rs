//! Checking a public key by itself. Verification asks less of one, as the specification does.

use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::field::{Backend, Ring};
use num_traits::Zero;

use super::basis::Seeded;
use super::hint::{HintedCurve, square};
use super::{Malformed, ParameterSet, Values, passes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFlaw {
    Malformed(Malformed),
    Ordinary,
    /// The curve may be supersingular, but its hint gives no basis that a signature could use.
    WrongHint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValidKey {
    /// Whether the key's j-invariant is 1728, so that everyone knows its endomorphisms and can sign.
    pub is_base_curve: bool,
}

/// A key is valid if its hint gives a basis of the points of order 2^f. That proves it supersingular: 2^2f
/// divides the number of points, and only (p + 1)² is such a number within Hasse's bounds.
pub fn check_keys(set: &ParameterSet, backend: Backend, keys: &[&[u8]]) -> Vec<Result<ValidKey, KeyFlaw>> {
    let curves = keys.iter().map(|key| set.read_key(key).map_err(KeyFlaw::Malformed)).collect();
    passes::run(set, backend, curves, 1, |f, curves| check_curves(f, set, curves))
}

fn check_curves<'a>(
    f: &'a Values<'a>,
    set: &ParameterSet,
    curves: &[HintedCurve],
) -> Vec<Result<ValidKey, KeyFlaw>> {
    let seeded = Seeded::new(f, set, &[curves]);
    let line = &seeded.line;
    let ends = seeded.torsion(set, 1);
    let [p, q] = [0, 1].map(|index| ends.pick(f, &[index]));
    // The basis's second point must be the one above (0, 0), or some challenges have no isogeny.
    let misplaced = f.has_zero(&ends.x) - seeded.is_fixed[0];
    let has_basis = line.have_order_2(&ends) - f.is_zero(&p.determinant(f, &q)) - misplaced;

    // On a supersingular Montgomery curve or its twist, [p + 1]P is 0 or [2]P.
    let multiple = line.double(&p.pair);
    let double = line.double(&seeded.points.pick(f, &[0]).pair);
    let may_be_supersingular = f.is_zero(&multiple.z) | f.is_zero(&multiple.determinant(f, &double));
    let verdict =
        |(lane, curve): (usize, &HintedCurve)| match (has_basis.has(lane), may_be_supersingular.has(lane)) {
            (true, _) => Ok(ValidKey { is_base_curve: has_j_1728(set, curve) }),
            (false, true) => Err(KeyFlaw::WrongHint),
            (false, false) => Err(KeyFlaw::Ordinary),
        };
    curves.iter().enumerate().map(verdict).collect()
}

/// A Montgomery curve has j = 1728 if A² is 0 or 9/2.
pub(super) fn has_j_1728(set: &ParameterSet, curve: &HintedCurve) -> bool {
    let [real, imaginary] = square(set.p(), &curve.a);
    imaginary.is_zero() && (real.is_zero() || real * 2u32 % set.p() == 9u32.into())
}
