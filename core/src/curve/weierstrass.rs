//! The x-line of y² = x³ + ax + b.

use super::line::XLine;
use crate::field::{Elem, Field};

pub(crate) struct WeierstrassLine<'a, F: Field> {
    f: &'a F,
    a: Elem<F>,
    four_b: Elem<F>,
}

impl<'a, F: Field> WeierstrassLine<'a, F> {
    /// The curve must not be singular.
    pub(crate) fn new(f: &'a F, a: Elem<F>, b: &Elem<F>) -> Self {
        Self { f, a, four_b: f.double(&f.double(b)) }
    }
}

impl<F: Field> XLine for WeierstrassLine<'_, F> {
    type Field = F;
    type Point = (Elem<F>, Elem<F>);

    fn field(&self) -> &F {
        self.f
    }

    fn point(&self, x: Elem<F>, z: Elem<F>) -> Self::Point {
        (x, z)
    }

    fn coordinates((x, z): &Self::Point) -> (&Elem<F>, &Elem<F>) {
        (x, z)
    }

    /// x(2P) = ((x² − a)² − 8bx) / 4(x³ + ax + b).
    fn double_into(&self, out: &mut Self::Point, (x, z): &Self::Point) {
        let f = self.f;
        let (xx, zz, two_xz) = (f.square(x), f.square(z), f.mul(&f.add_loose(x, x), z));
        let (a_zz, four_b_zz) = (f.mul(&self.a, &zz), f.mul(&self.four_b, &zz));
        let numerator = f.sub(&f.square(&f.sub_loose(&xx, &a_zz)), &f.mul(&two_xz, &four_b_zz));
        let cubic = f.mul(&f.add_loose(&two_xz, &two_xz), &f.add_loose(&xx, &a_zz));
        *out = (numerator, f.add(&cubic, &f.mul(&four_b_zz, &zz)));
    }

    /// x(P + Q) + x(P − Q) = (2(x₁ + x₂)(x₁x₂ + a) + 4b) / (x₁ − x₂)². The form with a product
    /// on the left would fail at x = 0.
    fn add_into(
        &self,
        out: &mut Self::Point,
        [(x1, z1), (x2, z2)]: [&Self::Point; 2],
        x: &Elem<F>,
        z: Option<&Elem<F>>,
    ) {
        let f = self.f;
        let (x1_z2, x2_z1, zz) = (f.mul(x1, z2), f.mul(x2, z1), f.mul(z1, z2));
        let inner = f.add_loose(&f.mul(x1, x2), &f.mul(&self.a, &zz));
        let outer = f.double(&f.mul(&f.add_loose(&x1_z2, &x2_z1), &inner));
        let numerator = f.add(&outer, &f.mul(&self.four_b, &f.square(&zz)));
        let denominator = f.square(&f.sub_loose(&x1_z2, &x2_z1));
        let lowered = f.mul(x, &denominator);
        *out = match z {
            Some(z) => (f.sub(&f.mul(z, &numerator), &lowered), f.mul(z, &denominator)),
            None => (f.sub(&numerator, &lowered), denominator),
        };
    }
}
