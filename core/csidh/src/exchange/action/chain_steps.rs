//! The steps of a differential addition chain: on one point, or on two that share four lanes.

use super::curve::{Curve, Point};
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::MontgomeryLine;
use isoscope_algebra::field::lanes::{Combination, CrossLane, FpLanes, Loose, Route, Value};
use isoscope_algebra::field::{Mask, Ring};

/// The formulas read a point in two forms.
#[derive(Clone)]
pub(super) struct Both<'a, const COUNT: usize> {
    /// X and Z.
    pub(super) plain: [Value<'a>; COUNT],
    /// X + Z and X − Z.
    pub(super) pair: [Loose<'a>; COUNT],
}

/// Each form of a point takes `COUNT` registers.
pub(super) trait Steps<'a, const COUNT: usize> {
    fn point(&self, plain: [Value<'a>; COUNT]) -> Both<'a, COUNT>;
    fn double(&self, pair: &[Loose<'a>; COUNT]) -> Both<'a, COUNT>;
    fn add(&self, pairs: [&[Loose<'a>; COUNT]; 2], difference: &[Value<'a>; COUNT]) -> Both<'a, COUNT>;
    /// The lanes of the points that are (0 : 0).
    fn failed(&self, plain: &[Value<'a>; COUNT]) -> Mask;
}

impl<'a> From<Point<'a>> for Both<'a, 2> {
    fn from(Point { x, z, pair }: Point<'a>) -> Self {
        Self { plain: [x, z], pair }
    }
}

impl<'a> From<Both<'a, 2>> for Point<'a> {
    fn from(Both { plain: [x, z], pair }: Both<'a, 2>) -> Self {
        Self { x, z, pair }
    }
}

impl<'a> Steps<'a, 2> for MontgomeryLine<'_, FpLanes<'a>> {
    fn point(&self, [x, z]: [Value<'a>; 2]) -> Both<'a, 2> {
        Point::new(self.f, x, z).into()
    }

    fn double(&self, pair: &[Loose<'a>; 2]) -> Both<'a, 2> {
        XLine::double(self, pair).into()
    }

    fn add(&self, pairs: [&[Loose<'a>; 2]; 2], [x, z]: &[Value<'a>; 2]) -> Both<'a, 2> {
        XLine::add(self, pairs, x, Some(z)).into()
    }

    fn failed(&self, [x, z]: &[Value<'a>; 2]) -> Mask {
        self.f.is_zero(x) & self.f.is_zero(z)
    }
}

/// The lanes are (X₁, Z₁, X₂, Z₂). An addition is two products and a square, so a bit takes 4.5 where two ladders take 6.
pub(super) struct TwoPoints<'f, 'a> {
    f: &'f FpLanes<'a>,
    /// (c, a, c, a).
    constants: Value<'a>,
}

const EVEN_LANES: u8 = 0b0101_0101;
const EXCHANGED: Route = Route::in_fours([1, 0, 3, 2]);
/// (u + v, u − v) from (u, v).
static HADAMARD: Combination<2> =
    Combination::in_fours([[(0, 1), (0, 1), (2, 1), (2, 1)], [(1, 1), (1, -1), (3, 1), (3, -1)]]);
/// (v, u − v).
static LOWERED: Combination<2> =
    Combination::in_fours([[(0, 0), (0, 1), (2, 0), (2, 1)], [(1, 1), (1, -1), (3, 1), (3, -1)]]);
/// (u, u + v).
static LIFTED: Combination<2> =
    Combination::in_fours([[(0, 1), (0, 1), (2, 1), (2, 1)], [(1, 0), (1, 1), (3, 0), (3, 1)]]);

impl<'f, 'a> TwoPoints<'f, 'a> {
    pub(super) fn new(f: &'f FpLanes<'a>, curve: &Curve<'a>) -> Self {
        Self { f, constants: f.select(Mask::from_bits(EVEN_LANES), &curve.c, &curve.a) }
    }
}

impl<'a> Steps<'a, 1> for TwoPoints<'_, 'a> {
    fn point(&self, plain: [Value<'a>; 1]) -> Both<'a, 1> {
        Both { pair: [self.f.combine(&HADAMARD, [&plain[0]; 2], 0)], plain }
    }

    /// With R and S the squares of the pair, and T = R − S, it is (R·cS : T(cS + aT)).
    fn double(&self, [pair]: &[Loose<'a>; 1]) -> Both<'a, 1> {
        let f = self.f;
        let squares = f.square(pair);
        let lowered = f.combine(&LOWERED, [&squares; 2], 0);
        let scaled = f.mul(&lowered, &self.constants);
        self.point([f.mul(
            &f.combine(&LIFTED, [&scaled; 2], 0),
            &f.select_loose(Mask::from_bits(EVEN_LANES), &squares, &lowered),
        )])
    }

    fn add(&self, [[p], [q]]: [&[Loose<'a>; 1]; 2], [difference]: &[Value<'a>; 1]) -> Both<'a, 1> {
        let f = self.f;
        let crossed = f.mul(p, &f.shuffle_loose(q, EXCHANGED));
        let squares = f.square(&f.combine(&HADAMARD, [&crossed; 2], 0));
        self.point([f.mul(&squares, &f.shuffle_loose(difference, EXCHANGED))])
    }

    fn failed(&self, [plain]: &[Value<'a>; 1]) -> Mask {
        self.f.is_zero(plain) & self.f.is_zero(&self.f.shuffle(plain, EXCHANGED))
    }
}
