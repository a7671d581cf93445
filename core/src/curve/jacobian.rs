//! Whole points of y² = x³ + ax + b in Jacobian coordinates, over a field or a ring of polynomials.

use num_bigint::BigUint;

use crate::error::Result;
use crate::field::{Elem, Field};
use crate::observer::{Observer, checkpoint};

/// (X/Z², Y/Z³), or the point at infinity if Z = 0.
pub(crate) type Jacobian<F> = [Elem<F>; 3];

/// The formulas do not depend on b.
pub(crate) struct JacobianCurve<'a, F: Field> {
    pub(crate) f: &'a F,
    pub(crate) a: Elem<F>,
}

impl<'a, F: Field> JacobianCurve<'a, F> {
    /// The twist by c = x³ + ax + b, and its point (cx, c²). That is the point (x, √c) of the curve,
    /// with no square root taken; any (u, v√c) likewise becomes (cu, c²v).
    pub(crate) fn through(f: &'a F, a: &Elem<F>, x: &Elem<F>, c: &Elem<F>) -> (Self, [Elem<F>; 2]) {
        let c_squared = f.square(c);
        (Self { f, a: f.mul(a, &c_squared) }, [f.mul(c, x), c_squared])
    }

    pub(crate) fn lift(&self, [x, y]: &[Elem<F>; 2]) -> Jacobian<F> {
        [x.clone(), y.clone(), self.f.one()]
    }

    pub(crate) fn double(&self, [x, y, z]: &Jacobian<F>) -> Jacobian<F> {
        let f = self.f;
        let (xx, two_yy) = (f.square(x), f.double(&f.square(y)));
        let slope = f.add(&f.add(&f.double(&xx), &xx), &f.mul(&self.a, &f.square(&f.square(z))));
        let scaled_x = f.double(&f.mul(x, &two_yy));
        let new_x = f.sub(&f.square(&slope), &f.double(&scaled_x));
        let new_y = f.sub(&f.mul(&slope, &f.sub(&scaled_x, &new_x)), &f.double(&f.square(&two_yy)));
        [new_x, new_y, f.double(&f.mul(y, z))]
    }

    /// How far the affine point's coordinates are from the other's, over Z² and Z³.
    pub(crate) fn offsets(&self, [x1, y1, z1]: &Jacobian<F>, [x2, y2]: &[Elem<F>; 2]) -> [Elem<F>; 2] {
        let (f, zz) = (self.f, self.f.square(z1));
        [f.sub(&f.mul(x2, &zz), x1), f.sub(&f.mul(y2, &f.mul(&zz, z1)), y1)]
    }

    /// In a ring, where the points are equal in some components only, those become (0 : 0 : 0).
    pub(crate) fn add(&self, point: &Jacobian<F>, affine: &[Elem<F>; 2]) -> Jacobian<F> {
        let (f, [x1, y1, z1]) = (self.f, point);
        if f.is_zero(z1).has(0) {
            return self.lift(affine);
        }
        let [run, rise] = self.offsets(point, affine);
        if (f.is_zero(&run) & f.is_zero(&rise)).has(0) {
            return self.double(point);
        }
        let run_squared = f.square(&run);
        let (run_cubed, scaled_x) = (f.mul(&run_squared, &run), f.mul(x1, &run_squared));
        let x = f.sub(&f.sub(&f.square(&rise), &run_cubed), &f.double(&scaled_x));
        let y = f.sub(&f.mul(&rise, &f.sub(&scaled_x, &x)), &f.mul(y1, &run_cubed));
        [x, y, f.mul(z1, &run)]
    }

    /// For k > 0.
    pub(crate) fn multiply_vartime(
        &self,
        point: &[Elem<F>; 2],
        k: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Jacobian<F>> {
        let mut multiple = self.lift(point);
        for bit in (0..k.bits() - 1).rev() {
            checkpoint(observer)?;
            multiple = self.double(&multiple);
            if k.bit(bit) {
                multiple = self.add(&multiple, point);
            }
        }
        Ok(multiple)
    }
}
