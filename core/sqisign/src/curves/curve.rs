//! A Montgomery curve with both kinds of points: abscissas alone, and whole points.
//!
//! Whole points live on the short Weierstrass model, with coordinates 9x + 3A and 27y, where doubling is cheapest.

use isoscope_algebra::curve::jacobian::{Affine, Jacobian, JacobianCurve};
use isoscope_algebra::curve::ladder::double_repeatedly;
use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint, a24};
use isoscope_algebra::curve::weierstrass::Weierstrass;
use isoscope_algebra::field::{Elem, FiniteField, Ring};
use num_bigint::BigInt;

use crate::level::Field;

const UNWATCHED: &str = "nothing cancels it";

/// y² = x³ + Ax² + x.
pub struct Curve<'a, F: Ring = Field> {
    pub f: &'a F,
    pub a: Elem<F>,
    pub(super) line: MontgomeryLine<'a, F>,
    pub short: JacobianCurve<'a, F>,
}

impl<F: Ring> Clone for Curve<'_, F> {
    fn clone(&self) -> Self {
        let f = self.f;
        let line = MontgomeryLine::new(f, self.line.a24.clone());
        Self { f, a: self.a.clone(), line, short: JacobianCurve { f, a: self.short.a.clone() } }
    }
}

impl<'a, F: FiniteField> Curve<'a, F> {
    pub fn new(f: &'a F, a: Elem<F>) -> Self {
        let short = JacobianCurve { f, a: f.times(27, &f.sub(&f.small(3), &f.square(&a))) };
        Self { f, line: MontgomeryLine::new(f, a24(f, &a)), a, short }
    }

    pub fn equation(&self) -> Weierstrass<'a, F> {
        let f = self.f;
        Weierstrass { f, ainvs: [f.zero(), self.a.clone(), f.zero(), f.one(), f.zero()] }
    }

    /// The point (x, y), on the short model.
    pub fn point(&self, x: &Elem<F>, y: &Elem<F>) -> Affine<F> {
        let f = self.f;
        [f.times(3, &f.add(&f.times(3, x), &self.a)), f.times(27, y)]
    }

    /// A point's abscissa on the Montgomery model.
    pub fn x_point(&self, point: &Jacobian<F>) -> XPoint<F> {
        let f = self.f;
        let triple = |value: &Elem<F>| f.add(&f.double(value), value);
        let three_zz = triple(&f.square(&point.z));
        XPoint::new(f, f.sub(&point.x, &f.mul(&self.a, &three_zz)), triple(&three_zz))
    }

    /// [2^times]P.
    pub fn doubled(&self, point: XPoint<F>, times: u32) -> XPoint<F> {
        double_repeatedly(&self.line, point, times.into(), &()).expect(UNWATCHED)
    }

    /// Σ [k]P, for scalars that are not negative.
    pub fn sum<const TERMS: usize>(&self, terms: [(&BigInt, &Affine<F>); TERMS]) -> Jacobian<F> {
        self.short.sum_vartime(&terms.map(|(k, point)| (k.magnitude(), point)), &()).expect(UNWATCHED)
    }

    /// P − Q.
    pub fn difference(&self, p: &Jacobian<F>, q: &Affine<F>) -> Jacobian<F> {
        self.short.add(p, &self.short.negate(q))
    }
}
