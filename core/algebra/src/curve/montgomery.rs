//! The x-line of y² = x³ + Ax² + x, with Montgomery's formulas (doi:10.1090/S0025-5718-1987-0866113-7).

use super::line::XLine;
use crate::field::bundle::Bundles;
use crate::field::{Elem, FiniteField, Mask, Ring, Spread};

/// The curve must not be singular.
pub struct MontgomeryLine<'a, F: Ring> {
    pub f: &'a F,
    /// (A + 2)/4 is a24/c24.
    pub a24: Elem<F>,
    /// The denominator of (A + 2)/4, or `None` for 1, which spares a product.
    pub c24: Option<Elem<F>>,
}

/// (X : Z).
pub struct XPoint<F: Ring> {
    pub x: Elem<F>,
    pub z: Elem<F>,
    /// [X + Z, X − Z], formed once since a point enters two or three formulas.
    pub pair: [F::Loose; 2],
}

impl<F: Ring> Clone for XPoint<F> {
    fn clone(&self) -> Self {
        Self { x: self.x.clone(), z: self.z.clone(), pair: self.pair.clone() }
    }
}

impl<F: Ring> XPoint<F> {
    #[inline]
    pub fn new(f: &F, x: Elem<F>, z: Elem<F>) -> Self {
        Self { pair: f.hadamard(&x, &z), x, z }
    }

    pub fn at(f: &F, x: Elem<F>) -> Self {
        Self::new(f, x, f.one())
    }

    /// `chosen` in the lanes of `mask`, `other` elsewhere.
    pub fn select(f: &F, mask: Mask, chosen: &Self, other: &Self) -> Self {
        Self::new(f, f.select(mask, &chosen.x, &other.x), f.select(mask, &chosen.z, &other.z))
    }

    /// X₁Z₂ − Z₁X₂, which is zero for the same point.
    pub fn determinant(&self, f: &F, other: &Self) -> Elem<F> {
        f.sub(&f.mul(&self.x, &other.z), &f.mul(&self.z, &other.x))
    }
}

/// For public points in the first lane.
impl<F: FiniteField> XPoint<F> {
    pub fn is_infinite(&self, f: &F) -> bool {
        f.is_zero_vartime(&self.z)
    }

    /// Whether both are finite, and equal.
    pub fn coincides(&self, f: &F, other: &Self) -> bool {
        !self.is_infinite(f) && !other.is_infinite(f) && f.is_zero_vartime(&self.determinant(f, other))
    }

    /// The points' affine abscissas, with one inversion. `None` if any is at infinity.
    pub fn abscissas(f: &F, points: &[Self]) -> Option<Vec<Elem<F>>> {
        let inverses =
            f.invert_all_vartime(&points.iter().map(|point| point.z.clone()).collect::<Vec<_>>())?;
        Some(points.iter().zip(inverses).map(|(point, inverse)| f.mul(&point.x, &inverse)).collect())
    }

    /// Plus a point T of order 2.
    pub fn translated(&self, f: &F, t: &Self) -> Self {
        if f.is_zero_vartime(&t.x) {
            return Self::new(f, self.z.clone(), self.x.clone());
        }
        Self::new(f, f.sub(&f.mul(&t.x, &self.x), &f.mul(&t.z, &self.z)), self.determinant(f, t))
    }
}

/// Several points for each input.
impl<'a, F: Spread> XPoint<Bundles<'a, F>> {
    pub fn pick(&self, f: &Bundles<'a, F>, places: &[usize]) -> Self {
        let pair = self.pair.each_ref().map(|part| f.pick_loose(part, places));
        Self { x: f.pick(&self.x, places), z: f.pick(&self.z, places), pair }
    }

    /// End to end. In each, both coordinates must have one width.
    pub fn join(f: &Bundles<'a, F>, points: &[&Self]) -> Self {
        let xs: Vec<_> = points.iter().map(|point| &point.x).collect();
        let zs: Vec<_> = points.iter().map(|point| &point.z).collect();
        Self::new(f, f.join(&xs), f.join(&zs))
    }
}

impl<'a, F: Spread> MontgomeryLine<'a, Bundles<'a, F>> {
    /// The inputs whose points all have order 2.
    pub fn have_order_2(&self, points: &XPoint<Bundles<'a, F>>) -> Mask {
        self.f.is_zero(&self.double(&points.pair).z) - self.f.has_zero(&points.z)
    }
}

/// (A + 2)/4.
pub fn a24<F: FiniteField>(f: &F, a: &Elem<F>) -> Elem<F> {
    f.mul(&f.add_loose(a, &f.double(&f.one())), &f.square(&f.half()))
}

/// U ± V for U = (X₁ − Z₁)(X₂ + Z₂) and V = (X₁ + Z₁)(X₂ − Z₂), which are 2(X₁X₂ − Z₁Z₂) and
/// 2(X₁Z₂ − Z₁X₂): 2M.
#[inline]
pub fn cross<F: Ring>(
    f: &F,
    [plus_1, minus_1]: &[F::Loose; 2],
    [plus_2, minus_2]: &[F::Loose; 2],
) -> [F::Loose; 2] {
    let [u, v] = f.mul_both([minus_1, plus_2], [plus_1, minus_2]);
    f.hadamard(&u, &v)
}

impl<'a, F: Ring> MontgomeryLine<'a, F> {
    pub fn new(f: &'a F, a24: Elem<F>) -> Self {
        Self { f, a24, c24: None }
    }
}

/// Doliskani's test depends on the exact projective factors of these formulas, and `flow` on the order of
/// their operations.
impl<F: Ring> XLine for MontgomeryLine<'_, F> {
    type Field = F;
    type Point = XPoint<F>;
    type Operand = [F::Loose; 2];

    fn field(&self) -> &F {
        self.f
    }

    fn point(&self, x: Elem<F>, z: Elem<F>) -> XPoint<F> {
        XPoint::new(self.f, x, z)
    }

    fn coordinates(point: &XPoint<F>) -> (&Elem<F>, &Elem<F>) {
        (&point.x, &point.z)
    }

    fn operand(point: &XPoint<F>) -> &Self::Operand {
        &point.pair
    }

    /// (R·c24·S : T(c24·S + a24·T)) with R = (X + Z)², S = (X − Z)² and T = R − S: 4M + 2S, and one M
    /// fewer without c24.
    #[inline]
    fn double(&self, [plus, minus]: &Self::Operand) -> XPoint<F> {
        let f = self.f;
        let [r, s] = f.square_both([plus, minus]);
        let t = f.sub_loose(&r, &s);
        let [a24_t, c24_s] = match &self.c24 {
            Some(c24) => f.mul_both([&self.a24, &t], [c24, &s]),
            None => [f.mul(&self.a24, &t), s],
        };
        let [x, z] = f.mul_both([&r, &c24_s], [&t, &f.add_loose(&c24_s, &a24_t)]);
        XPoint::new(f, x, z)
    }

    /// (z(U + V)² : x(U − V)²), with U and V as in [`cross`]: 4M + 2S, and one M fewer without `z`.
    #[inline]
    fn add(&self, [p, q]: [&Self::Operand; 2], x: &Elem<F>, z: Option<&Elem<F>>) -> XPoint<F> {
        let f = self.f;
        if let Some(([x, z], pair)) = z.and_then(|z| f.differential_add([&p[0], &p[1], &q[0], &q[1], x, z])) {
            return XPoint { x, z, pair };
        }
        let [sum, difference] = cross(f, p, q);
        let [sum_squared, difference_squared] = f.square_both([&sum, &difference]);
        let [new_x, new_z] = match z {
            Some(z) => f.mul_both([z, &sum_squared], [x, &difference_squared]),
            None => [sum_squared, f.mul(x, &difference_squared)],
        };
        XPoint::new(f, new_x, new_z)
    }
}
