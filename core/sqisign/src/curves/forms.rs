//! The choices that signer and verifier must make alike: a curve's normal form, and the point at an abscissa.

use isoscope_algebra::curve::jacobian::Affine;
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::{FiniteField, Ring};

use super::Curve;
use crate::level::{Field, Fp2, Level};

impl Level {
    /// The abscissas of the points of order 2 on the curve with this A. It is `None` unless there are three.
    pub(crate) fn roots(&self, a: &Fp2) -> Option<[Fp2; 3]> {
        let f = &self.f;
        let center = f.neg(&f.mul(a, &f.half()));
        let radius =
            self.sqrt(&f.sub(&f.square(&center), &f.one())).filter(|radius| !f.is_zero_vartime(radius))?;
        Some([f.zero(), f.add(&center, &radius), f.sub(&center, &radius)])
    }

    /// A curve's normal form: of its six Montgomery forms, the one whose A is greatest, by its real part first. That A
    /// is never 0. `points` move to it.
    pub(crate) fn normal_form(&self, a: &Fp2, points: &mut [XPoint<Field>]) -> Option<Curve<'_>> {
        let f = &self.f;
        // Moving a root r to 0 and dividing by s = √(r² − 1) gives (3r + A)/s. The other root is 1/r.
        let roots = self.roots(a)?;
        let s = self.sqrt(&f.sub(&f.square(&roots[1]), &f.one()))?;
        let scales = [f.one(), s, f.mul(&f.mul(&s, &roots[2]), &self.small(0, 1))];
        let forms = f.invert_all_vartime(&scales)?.into_iter().enumerate().flat_map(|(index, inverse)| {
            let a = f.mul(&f.add(&f.times(3, &roots[index]), a), &inverse);
            [(a, roots[index], scales[index]), (f.neg(&a), roots[index], f.neg(&scales[index]))]
        });
        let (a, root, scale) = forms.max_by_key(|(a, ..)| f.coordinates(a))?;
        for point in points {
            *point = XPoint::new(f, f.sub(&point.x, &f.mul(&root, &point.z)), f.mul(&scale, &point.z));
        }
        Some(Curve::new(f, a))
    }

    /// One of the two points at x, or `None` if they are on the twist.
    pub(crate) fn lift(&self, curve: &Curve, x: &Fp2) -> Option<Affine<Field>> {
        Some(curve.point(x, &self.sqrt(&curve.equation().cubic_at(x))?))
    }

    /// [`Self::lift`], for a point that is not at infinity.
    pub(crate) fn lift_projective(&self, curve: &Curve, point: XPoint<Field>) -> Option<Affine<Field>> {
        self.lift(curve, &XPoint::abscissas(&self.f, &[point])?[0])
    }
}
