//! A curve with a basis of its points of order 2^f.

use isoscope_algebra::curve::jacobian::{Affine, Jacobian};
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::{FiniteField, Ring};
use num_bigint::BigInt;

use super::Curve;
use crate::level::{Field, Fp2, Level};

/// One try in four succeeds, so on a supersingular curve all fail once in 2^170 times.
const TRIES: i64 = 410;

#[derive(Clone)]
pub struct Basis {
    pub level: &'static Level,
    pub curve: Curve<'static>,
    pub points: [Affine<Field>; 2],
}

impl Basis {
    /// The basis that signer and verifier both find. A must not be 0.
    ///
    /// Two abscissas that sum to −A and are not squares lie on the same side, outside 2E, and above
    /// different points of order 2 (Zanon and others, ePrint 2017/1143). They are x = −A/(1 + ck) and ckx,
    /// for the least k that serves. Here c = 3 + 4i is a square; with c² in F_p, some curves would have no k.
    pub fn of(level: &'static Level, curve: Curve<'static>) -> Option<Self> {
        let f = &level.f;
        let minus_a = f.neg(&curve.a);
        let is_square = f.is_square_vartime(&curve.a);
        let divisors = (1..=TRIES).map(|k| level.small(1 + 3 * k, 4 * k));
        let points =
            divisors.filter(|divisor| f.is_square_vartime(divisor) != is_square).find_map(|divisor| {
                let x = f.mul(&minus_a, &f.invert_vartime(&divisor));
                Some([level.lift(&curve, &x)?, level.lift(&curve, &f.sub(&minus_a, &x))?])
            })?;
        let cofactor = &level.parameters.cofactor.into();
        let points =
            curve.short.normalize_all(points.map(|point| curve.sum([(cofactor, &point)])).each_ref())?;
        Some(Self { level, curve, points })
    }

    /// From the abscissas of P, Q and P − Q, which give it up to one sign.
    pub fn lift(level: &'static Level, curve: &Curve<'static>, abscissas: &[Fp2]) -> Option<Self> {
        let f = &level.f;
        let p = level.lift(curve, &abscissas[0])?;
        let q = level.lift(curve, &abscissas[1])?;
        let expected = XPoint::at(f, abscissas[2]);
        let fits = |q: &_| curve.x_point(&curve.difference(&curve.short.lift(&p), q)).coincides(f, &expected);
        let q = [q, curve.short.negate(&q)].into_iter().find(fits)?;
        Some(Self { level, curve: curve.clone(), points: [p, q] })
    }

    /// P, Q and P − Q.
    pub fn with_difference(&self) -> [Jacobian<Field>; 3] {
        let [p, q] = self.points.map(|point| self.curve.short.lift(&point));
        let difference = self.curve.difference(&p, &self.points[1]);
        [p, q, difference]
    }

    /// Whether the two points generate the whole 2^f-torsion. That proves the curve supersingular: 2^2f divides its
    /// order, and only (p + 1)² is such a number within Hasse's bounds.
    pub fn is_whole(&self) -> bool {
        let Self { curve, level: Level { f, .. }, .. } = self;
        let ends = self.points.map(|point| self.generator(&curve.short.lift(&point), 1));
        let has_order_2 = |end: XPoint<Field>| !end.is_infinite(f) && curve.doubled(end, 1).is_infinite(f);
        !f.is_zero_vartime(&ends[0].determinant(f, &ends[1])) && ends.into_iter().all(has_order_2)
    }

    /// aP + bQ.
    pub fn combine(&self, [a, b]: &[BigInt; 2]) -> Jacobian<Field> {
        self.curve.sum([(a, &self.points[0]), (b, &self.points[1])])
    }

    /// The multiple of order 2^length, of a point of order 2^f.
    pub fn generator(&self, above: &Jacobian<Field>, length: u32) -> XPoint<Field> {
        self.curve.doubled(self.curve.x_point(above), self.level.parameters.twos() - length)
    }
}
