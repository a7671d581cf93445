//! What a search for a logarithm needs of points, and of a field's units.

use isoscope_algebra::error::Result;
use isoscope_algebra::field::FiniteField;
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;
use num_bigint::BigUint;

use super::herd::Herd;
use super::walks::{self, AfterRound, Turn};
use super::{cost, short_cuts};
use crate::cyclic::Member;
use crate::{Curve, Element, Field, Point};

/// A step among units is one product, where one on a curve is six.
const SHARE_OF_UNITS: f64 = 0.3;

pub(crate) trait Searchable: Member + Send + Sync {
    /// How many members a walk takes as one, without a `turn`.
    const SYMMETRY: usize;

    /// The pair as points, if it is of points.
    fn as_points(pair: [&Self; 2]) -> Option<[&Point; 2]>;
    /// The pair, converted to the form that walks and shared inversions need.
    fn prepared(pair: [&Self; 2]) -> [Self; 2];
    /// The member's coordinates, as integers.
    fn codes(&self) -> Vec<BigUint>;
    /// The integers that define its group.
    fn group_codes(&self) -> Vec<BigUint>;
    fn step_seconds(field: &Field) -> f64;
    /// The cost of a round of steps beside the steps themselves, in steps.
    fn inversion_steps(field: &Field) -> f64;
    /// The jumps as `Herd` numbers them.
    fn images(jumps: &[Self], turn: Option<&Turn>) -> Vec<Self>;
    fn walk(
        starts_and_jumps: [&[Self]; 2],
        turn: Option<&Turn>,
        herd: &mut Herd,
        after_round: AfterRound,
    ) -> Result<()>;

    /// An automorphism that keeps this member's subgroup, and its eigenvalue, from `short_cuts::turn`. Units have none.
    fn turn(&self, prime: &BigUint, observer: &dyn Observer) -> Result<Option<(Turn, BigUint)>> {
        Self::as_points([self; 2]).map_or(Ok(None), |[point, _]| short_cuts::turn(point, prime, observer))
    }

    /// Whether the target is a power of the base, by `short_cuts::is_multiple`. Units always are: their group is
    /// cyclic.
    fn is_power(pair: [&Self; 2], order: &[PrimePower], observer: &dyn Observer) -> Result<bool> {
        Self::as_points(pair).map_or(Ok(true), |points| short_cuts::is_multiple(points, order, observer))
    }
}

fn field_codes(field: &Field) -> Vec<BigUint> {
    [field.tables().p()].into_iter().chain(field.tables().polynomial()).cloned().collect()
}

impl Searchable for Point {
    const SYMMETRY: usize = 2;

    fn as_points(pair: [&Self; 2]) -> Option<[&Point; 2]> {
        Some(pair)
    }

    fn prepared(pair @ [first, _]: [&Self; 2]) -> [Self; 2] {
        let (curve, f) = (first.curve(), first.curve().field().f());
        if curve.is_short() || f.p().bits() <= 2 {
            return pair.map(Self::clone);
        }
        let ([a, b], equation) = (curve.short_coefficients(), curve.equation().equation(f));
        let short = Curve::new(curve.field(), a, b).expect("it is isomorphic to a curve");
        pair.map(|point| short.known_point(point.inner.as_ref().map(|point| equation.short_point(point))))
    }

    fn codes(&self) -> Vec<BigUint> {
        self.inner.iter().flatten().map(|value| self.curve().field().f().encode(value)).collect()
    }

    fn group_codes(&self) -> Vec<BigUint> {
        [field_codes(self.curve().field()), self.curve().equation().codes().into()].concat()
    }

    fn step_seconds(field: &Field) -> f64 {
        cost::step_seconds(field.tables(), field.settings().backend)
    }

    fn inversion_steps(field: &Field) -> f64 {
        walks::inversion_steps(field)
    }

    fn images(jumps: &[Self], turn: Option<&Turn>) -> Vec<Self> {
        let turned_back = |point: &Self| match turn? {
            turn @ Turn::Third(_) => Some(turn.apply(&turn.apply(point))),
            turn @ Turn::Quarter(_) => Some(-turn.apply(point)),
        };
        let turns = |jump: &Self| {
            std::iter::successors(Some(jump.clone()), turned_back).take(turn.map_or(1, Turn::count))
        };
        jumps.iter().flat_map(turns).flat_map(|image| [image.clone(), -image]).collect()
    }

    fn walk(
        points: [&[Self]; 2],
        turn: Option<&Turn>,
        herd: &mut Herd,
        after_round: AfterRound,
    ) -> Result<()> {
        walks::walk_points(points, turn, herd, after_round)
    }
}

impl Searchable for Element {
    const SYMMETRY: usize = 1;

    fn as_points(_: [&Self; 2]) -> Option<[&Point; 2]> {
        None
    }

    fn prepared(pair: [&Self; 2]) -> [Self; 2] {
        pair.map(Self::clone)
    }

    fn codes(&self) -> Vec<BigUint> {
        vec![self.code()]
    }

    fn group_codes(&self) -> Vec<BigUint> {
        field_codes(self.field())
    }

    fn step_seconds(field: &Field) -> f64 {
        SHARE_OF_UNITS * Point::step_seconds(field)
    }

    fn inversion_steps(_: &Field) -> f64 {
        16.0
    }

    fn images(jumps: &[Self], _: Option<&Turn>) -> Vec<Self> {
        let (field, values): (_, Vec<_>) =
            (jumps[0].field(), jumps.iter().map(|jump| jump.value().clone()).collect());
        let inverses = field.f().invert_all_vartime(&values).expect("a unit is not 0");
        jumps
            .iter()
            .zip(inverses)
            .flat_map(|(jump, inverse)| [jump.clone(), Self::new(field, inverse)])
            .collect()
    }

    fn walk(units: [&[Self]; 2], _: Option<&Turn>, herd: &mut Herd, after_round: AfterRound) -> Result<()> {
        walks::walk_units(units, herd, after_round)
    }
}
