//! Whole points of y² = x³ + ax + b, over a field or a ring of polynomials, in the modified Jacobian
//! coordinates of Cohen, Miyaji and Ono (doi:10.1007/3-540-49649-1_6). All values are public.

use num_bigint::BigUint;

use super::weierstrass::Point;
use crate::error::Result;
use crate::field::{Elem, FiniteField, Ring};
use crate::observer::{Observer, checkpoint};

/// (x, y).
pub type Affine<F> = [Elem<F>; 2];

/// (x/z², y/z³), or the point at infinity if z = 0.
pub struct Jacobian<F: Ring> {
    pub x: Elem<F>,
    pub y: Elem<F>,
    pub z: Elem<F>,
    /// az⁴, once a doubling has needed it.
    t: Option<Elem<F>>,
}

impl<F: Ring> Clone for Jacobian<F> {
    fn clone(&self) -> Self {
        Self { x: self.x.clone(), y: self.y.clone(), z: self.z.clone(), t: self.t.clone() }
    }
}

/// The formulas do not depend on b.
pub struct JacobianCurve<'a, F: Ring> {
    pub f: &'a F,
    pub a: Elem<F>,
}

impl<'a, F: Ring> JacobianCurve<'a, F> {
    /// The twist by c = x³ + ax + b, and its point (cx, c²). That is the point (x, √c) of the curve,
    /// with no square root taken; any (u, v√c) likewise becomes (cu, c²v).
    pub fn twist_with_point(f: &'a F, a: &Elem<F>, x: &Elem<F>, c: &Elem<F>) -> (Self, Affine<F>) {
        let c_squared = f.square(c);
        (Self { f, a: f.mul(a, &c_squared) }, [f.mul(c, x), c_squared])
    }

    pub fn infinity(&self) -> Jacobian<F> {
        Jacobian { x: self.f.one(), y: self.f.one(), z: self.f.zero(), t: None }
    }

    pub fn lift(&self, [x, y]: &Affine<F>) -> Jacobian<F> {
        Jacobian { x: x.clone(), y: y.clone(), z: self.f.one(), t: None }
    }

    pub fn negate(&self, [x, y]: &Affine<F>) -> Affine<F> {
        [x.clone(), self.f.neg(y)]
    }

    /// Doubles a point, in 4M + 4S.
    pub fn double(&self, point: &Jacobian<F>) -> Jacobian<F> {
        self.tangent(point).0
    }

    /// The double, and the tangent's slope times the double's z.
    #[inline(always)]
    pub fn tangent(&self, Jacobian { x, y, z, t }: &Jacobian<F>) -> (Jacobian<F>, Elem<F>) {
        let f = self.f;
        let t = match t {
            Some(t) => t,
            None => &f.mul(&self.a, &f.square(&f.square(z))),
        };
        let xx = f.square(x);
        let two_yy = f.double(&f.square(y));
        let m = f.add(&f.add(&f.double(&xx), &xx), t);
        let s = f.double(&f.mul(x, &two_yy));
        let u = f.double(&f.square(&two_yy));
        let x3 = f.sub(&f.square(&m), &f.double(&s));
        let y3 = f.sub(&f.mul(&m, &f.sub_loose(&s, &x3)), &u);
        (Jacobian { x: x3, y: y3, z: f.double(&f.mul(y, z)), t: Some(f.double(&f.mul(&u, t))) }, m)
    }

    /// [2^times]P.
    pub fn double_repeatedly(&self, point: &Jacobian<F>, times: u32) -> Jacobian<F> {
        (0..times).fold(point.clone(), |point, _| self.double(&point))
    }

    /// How far the affine point's coordinates are from the other's, over z² and z³.
    pub fn offsets(&self, Jacobian { x, y, z, .. }: &Jacobian<F>, [x2, y2]: &Affine<F>) -> [Elem<F>; 2] {
        let f = self.f;
        let zz = f.square(z);
        [f.sub(&f.mul(x2, &zz), x), f.sub(&f.mul(y2, &f.mul(&zz, z)), y)]
    }

    /// 8M + 3S, and one more of each to keep t. In a ring, where the points are equal in some components
    /// only, those become (0 : 0 : 0).
    pub fn add(&self, point: &Jacobian<F>, affine: &Affine<F>) -> Jacobian<F> {
        self.chord(point, affine).0
    }

    /// The sum, and the chord's slope times the sum's z.
    #[inline(always)]
    pub fn chord(&self, point: &Jacobian<F>, affine: &Affine<F>) -> (Jacobian<F>, Elem<F>) {
        let f = self.f;
        if f.is_zero(&point.z).has(0) {
            return (self.lift(affine), f.zero());
        }
        let [h, r] = self.offsets(point, affine);
        if f.is_zero(&h).has(0) && f.is_zero(&r).has(0) {
            return self.tangent(point);
        }
        let hh = f.square(&h);
        let hhh = f.mul(&hh, &h);
        let v = f.mul(&point.x, &hh);
        let x = f.sub(&f.sub(&f.square(&r), &hhh), &f.double(&v));
        let y = f.sub(&f.mul(&r, &f.sub_loose(&v, &x)), &f.mul(&point.y, &hhh));
        (Jacobian { x, y, z: f.mul(&point.z, &h), t: point.t.as_ref().map(|t| f.mul(t, &f.square(&hh))) }, r)
    }

    /// Σ [k]P, with the scalars in non-adjacent form and the doublings shared.
    pub fn sum_vartime(
        &self,
        terms: &[(&BigUint, &Affine<F>)],
        observer: &dyn Observer,
    ) -> Result<Jacobian<F>> {
        // A digit is a bit of 3k less the same bit of k, one place up.
        let triples: Vec<_> = terms.iter().map(|&(k, _)| k * 3u32).collect();
        let length = triples.iter().map(BigUint::bits).max().unwrap_or(0);
        let mut sum = self.infinity();
        for bit in (1..length).rev() {
            checkpoint(observer)?;
            if bit + 1 < length {
                sum = self.double(&sum);
            }
            for (&(k, point), triple) in terms.iter().zip(&triples) {
                match (triple.bit(bit), k.bit(bit)) {
                    (true, false) => sum = self.add(&sum, point),
                    (false, true) => sum = self.add(&sum, &self.negate(point)),
                    _ => {}
                }
            }
        }
        Ok(sum)
    }

    pub fn multiply_vartime(
        &self,
        point: &Affine<F>,
        k: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Jacobian<F>> {
        self.sum_vartime(&[(k, point)], observer)
    }
}

impl<F: FiniteField> JacobianCurve<'_, F> {
    pub fn normalize(&self, point: &Jacobian<F>) -> Point<F> {
        self.normalize_all([point]).map(|[affine]| affine)
    }

    /// Makes all the points affine with one inversion. `None` if any is at infinity.
    pub fn normalize_all<const COUNT: usize>(
        &self,
        points: [&Jacobian<F>; COUNT],
    ) -> Option<[Affine<F>; COUNT]> {
        let f = self.f;
        let inverses = f.invert_all_vartime(&points.map(|point| point.z.clone()))?;
        Some(std::array::from_fn(|index| {
            let square = f.square(&inverses[index]);
            [f.mul(&points[index].x, &square), f.mul(&points[index].y, &f.mul(&square, &inverses[index]))]
        }))
    }
}
