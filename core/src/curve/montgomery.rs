//! The x-line of y² = x³ + Ax² + x, with Montgomery's formulas.

use super::line::XLine;
use crate::field::{Elem, Field, PrimeField};

pub(crate) struct MontgomeryLine<'a, F: Field> {
    f: &'a F,
    /// (A + 2)/4.
    a24: Elem<F>,
}

/// Each point enters two or three formulas, so X + Z and X − Z are formed once.
pub(crate) struct Point<F: Field> {
    x: Elem<F>,
    z: Elem<F>,
    sum: F::Loose,
    difference: F::Loose,
}

impl<F: Field> Clone for Point<F> {
    fn clone(&self) -> Self {
        Self {
            x: self.x.clone(),
            z: self.z.clone(),
            sum: self.sum.clone(),
            difference: self.difference.clone(),
        }
    }
}

/// (A + 2)/4.
pub(crate) fn a24<F: PrimeField>(f: &F, a: &Elem<F>) -> Elem<F> {
    f.mul(&f.add_loose(a, &f.double(&f.one())), &f.square(&f.half()))
}

impl<'a, F: Field> MontgomeryLine<'a, F> {
    /// The curve must not be singular.
    pub(crate) fn new(f: &'a F, a24: Elem<F>) -> Self {
        Self { f, a24 }
    }
}

impl<F: Field> XLine for MontgomeryLine<'_, F> {
    type Field = F;
    type Point = Point<F>;

    fn field(&self) -> &F {
        self.f
    }

    #[inline(always)]
    fn point(&self, x: Elem<F>, z: Elem<F>) -> Point<F> {
        Point { sum: self.f.add_loose(&x, &z), difference: self.f.sub_loose(&x, &z), x, z }
    }

    fn coordinates(point: &Point<F>) -> (&Elem<F>, &Elem<F>) {
        (&point.x, &point.z)
    }

    /// 3M + 2S. Doliskani's test depends on this exact projective factor, and on that of `add`.
    fn double(&self, point: &Point<F>) -> Point<F> {
        let f = self.f;
        let (r, s) = (f.square(&point.sum), f.square(&point.difference));
        let t = f.sub_loose(&r, &s);
        let scaled = f.mul(&self.a24, &t);
        self.point(f.mul(&r, &s), f.mul(&t, &f.add_loose(&s, &scaled)))
    }

    /// 4M + 2S, and one M fewer without `z`.
    fn add(&self, p: &Point<F>, q: &Point<F>, x: &Elem<F>, z: Option<&Elem<F>>) -> Point<F> {
        let f = self.f;
        let (u, v) = (f.mul(&p.difference, &q.sum), f.mul(&p.sum, &q.difference));
        let (plus, minus) = (f.square(&f.add_loose(&u, &v)), f.square(&f.sub_loose(&u, &v)));
        match z {
            Some(z) => self.point(f.mul(z, &plus), f.mul(x, &minus)),
            None => self.point(plus, f.mul(x, &minus)),
        }
    }
}
