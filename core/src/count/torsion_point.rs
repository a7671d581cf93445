//! The point (x, y) of a ring whose modulus divides a division polynomial, and its Frobenius images.

use super::local::Subject;
use crate::curve::jacobian::JacobianCurve;
use crate::error::Result;
use crate::field::Field;
use crate::poly::ring::{Residue, Ring};

pub(super) struct TorsionPoint<'a> {
    /// The twist on which y is a polynomial in x.
    pub(super) curve: JacobianCurve<'a, Ring<'a>>,
    pub(super) point: [Residue; 2],
    cubic: Residue,
}

impl<'a> TorsionPoint<'a> {
    pub(super) fn new(ring: &'a Ring<'a>, subject: &Subject) -> Result<Self> {
        let polynomials = ring.polynomials;
        let (x, cubic) =
            (ring.load(&polynomials.monomial(1))?, ring.load(&subject.short.cubic(polynomials.f))?);
        let (curve, point) = JacobianCurve::through(ring, &ring.load(&[subject.short.a])?, &x, &cubic);
        Ok(Self { curve, point, cubic })
    }

    /// y^p / y.
    pub(super) fn ordinate_ratio(&self) -> Result<Residue> {
        self.curve.f.power(&self.cubic, &(self.curve.f.polynomials.f.p() >> 1))
    }

    /// The point (abscissa, ratio·y), on the twist.
    pub(super) fn other(&self, abscissa: &Residue, ratio: &Residue) -> [Residue; 2] {
        [self.curve.f.mul(&self.cubic, abscissa), self.curve.f.mul(&self.point[1], ratio)]
    }
}
