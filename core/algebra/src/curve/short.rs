//! y² = x³ + ax + b, for p > 3, and its x-line.

use super::line::XLine;
use crate::field::{Elem, FiniteField, Ring};

pub struct Short<F: Ring> {
    pub a: Elem<F>,
    pub b: Elem<F>,
}

impl<F: Ring> Clone for Short<F> {
    fn clone(&self) -> Self {
        Self { a: self.a.clone(), b: self.b.clone() }
    }
}

impl<F: FiniteField> Short<F> {
    /// The curve with this j that PARI's `ellfromj` gives: y² = x³ + 3kx + 2k(1728 − j), with k = j(1728 − j).
    pub fn with_j_invariant(f: &F, j: &Elem<F>) -> Self {
        let gap = f.sub(&f.small(1728), j);
        let k = f.mul(j, &gap);
        match [&gap, j].map(|value| f.is_zero_vartime(value)) {
            [true, _] => Self { a: f.one(), b: f.zero() },
            [_, true] => Self { a: f.zero(), b: f.one() },
            _ => Self { a: f.times(3, &k), b: f.double(&f.mul(&k, &gap)) },
        }
    }

    /// The image of (x, y) ↦ (λ²x, λ³y).
    pub fn scaled(&self, f: &F, lambda: &Elem<F>) -> Self {
        let square = f.square(lambda);
        let fourth = f.square(&square);
        Self { a: f.mul(&self.a, &fourth), b: f.mul(&self.b, &f.mul(&fourth, &square)) }
    }

    /// x³ + ax + b, from the constant term up.
    pub fn cubic(&self, f: &F) -> Vec<Elem<F>> {
        vec![self.b.clone(), self.a.clone(), f.zero(), f.one()]
    }

    pub fn cubic_at(&self, f: &F, x: &Elem<F>) -> Elem<F> {
        f.add(&f.mul(&f.add_loose(&f.square(x), &self.a), x), &self.b)
    }

    /// The curve must not be singular.
    pub fn line<'a>(&self, f: &'a F) -> ShortLine<'a, F> {
        ShortLine { f, a: self.a.clone(), four_b: f.double(&f.double(&self.b)) }
    }
}

/// The formulas are those of Brier and Joye (doi:10.1007/3-540-45664-3_24).
pub struct ShortLine<'a, F: Ring> {
    f: &'a F,
    a: Elem<F>,
    four_b: Elem<F>,
}

impl<F: Ring> XLine for ShortLine<'_, F> {
    type Field = F;
    type Point = [Elem<F>; 2];
    type Operand = Self::Point;

    fn field(&self) -> &F {
        self.f
    }

    fn point(&self, x: Elem<F>, z: Elem<F>) -> Self::Point {
        [x, z]
    }

    fn coordinates([x, z]: &Self::Point) -> (&Elem<F>, &Elem<F>) {
        (x, z)
    }

    fn operand(point: &Self::Point) -> &Self::Operand {
        point
    }

    /// x(2P) = ((x² − a)² − 8bx) / 4(x³ + ax + b): 6M + 3S.
    fn double(&self, [x, z]: &Self::Operand) -> Self::Point {
        let f = self.f;
        let xx = f.square(x);
        let zz = f.square(z);
        let two_xz = f.mul(&f.add_loose(x, x), z);
        let a_zz = f.mul(&self.a, &zz);
        let four_b_zz = f.mul(&self.four_b, &zz);
        let numerator = f.sub(&f.square(&f.sub_loose(&xx, &a_zz)), &f.mul(&two_xz, &four_b_zz));
        let cubic = f.mul(&f.add_loose(&two_xz, &two_xz), &f.add_loose(&xx, &a_zz));
        [numerator, f.add(&cubic, &f.mul(&four_b_zz, &zz))]
    }

    /// x(P + Q) + x(P − Q) = (2(x₁ + x₂)(x₁x₂ + a) + 4b) / (x₁ − x₂)². The form with a product
    /// on the left would fail at x = 0.
    fn add(
        &self,
        [[x1, z1], [x2, z2]]: [&Self::Operand; 2],
        x: &Elem<F>,
        z: Option<&Elem<F>>,
    ) -> Self::Point {
        let f = self.f;
        let x1_z2 = f.mul(x1, z2);
        let x2_z1 = f.mul(x2, z1);
        let zz = f.mul(z1, z2);
        let inner = f.add_loose(&f.mul(x1, x2), &f.mul(&self.a, &zz));
        let outer = f.double(&f.mul(&f.add_loose(&x1_z2, &x2_z1), &inner));
        let numerator = f.add(&outer, &f.mul(&self.four_b, &f.square(&zz)));
        let denominator = f.square(&f.sub_loose(&x1_z2, &x2_z1));
        let lowered = f.mul(x, &denominator);
        match z {
            Some(z) => [f.sub(&f.mul(z, &numerator), &lowered), f.mul(z, &denominator)],
            None => [f.sub(&numerator, &lowered), denominator],
        }
    }
}
