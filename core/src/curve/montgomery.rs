//! The x-line of y² = x³ + Ax² + x, with Montgomery's formulas.

use std::cell::RefCell;

use super::line::XLine;
use crate::field::{Elem, Field, PrimeField};

pub(crate) struct MontgomeryLine<'a, F: Field> {
    f: &'a F,
    /// (A + 2)/4.
    a24: Elem<F>,
    squares: RefCell<[Elem<F>; 2]>,
}

pub(crate) struct Point<F: Field> {
    x: Elem<F>,
    z: Elem<F>,
    /// [X + Z, X − Z], formed once since a point enters two or three formulas.
    pair: [F::Loose; 2],
}

impl<F: Field> Clone for Point<F> {
    fn clone(&self) -> Self {
        Self { x: self.x.clone(), z: self.z.clone(), pair: self.pair.clone() }
    }
}

/// (A + 2)/4.
pub(crate) fn a24<F: PrimeField>(f: &F, a: &Elem<F>) -> Elem<F> {
    f.mul(&f.add_loose(a, &f.double(&f.one())), &f.square(&f.half()))
}

impl<'a, F: Field> MontgomeryLine<'a, F> {
    /// The curve must not be singular.
    pub(crate) fn new(f: &'a F, a24: Elem<F>) -> Self {
        Self { f, a24, squares: RefCell::new([f.zero(), f.zero()]) }
    }
}

/// Doliskani's test depends on the exact projective factors of these formulas, and `flow` on the order of
/// their operations.
impl<F: Field> XLine for MontgomeryLine<'_, F> {
    type Field = F;
    type Point = Point<F>;

    fn field(&self) -> &F {
        self.f
    }

    fn point(&self, x: Elem<F>, z: Elem<F>) -> Point<F> {
        Point { pair: [self.f.add_loose(&x, &z), self.f.sub_loose(&x, &z)], x, z }
    }

    fn coordinates(point: &Point<F>) -> (&Elem<F>, &Elem<F>) {
        (&point.x, &point.z)
    }

    /// (RS : T(S + a24·T)) with R = (X + Z)², S = (X − Z)² and T = R − S: 3M + 2S.
    fn double_into(&self, out: &mut Point<F>, point: &Point<F>) {
        let (f, [r, s]) = (self.f, &mut *self.squares.borrow_mut());
        f.square_into(r, &point.pair[0]);
        f.square_into(s, &point.pair[1]);
        let t = f.sub_loose(r, s);
        f.mul_into(&mut out.z, &self.a24, &t);
        f.mul_into(&mut out.x, r, s);
        let factor = f.add_loose(s, &out.z);
        f.mul_into(&mut out.z, &t, &factor);
        f.hadamard_into(&mut out.pair, &out.x, &out.z);
    }

    /// (z(U + V)² : x(U − V)²) with U = (X₁ − Z₁)(X₂ + Z₂) and V = (X₁ + Z₁)(X₂ − Z₂): 4M + 2S,
    /// and one M fewer without `z`.
    fn add_into(&self, out: &mut Point<F>, [p, q]: [&Point<F>; 2], x: &Elem<F>, z: Option<&Elem<F>>) {
        let (f, [plus, minus]) = (self.f, &mut *self.squares.borrow_mut());
        let (u, v) = (&mut out.x, &mut out.z);
        f.mul_into(u, &p.pair[1], &q.pair[0]);
        f.mul_into(v, &p.pair[0], &q.pair[1]);
        f.hadamard_into(&mut out.pair, u, v);
        f.square_into(if z.is_some() { plus } else { &mut out.x }, &out.pair[0]);
        f.square_into(minus, &out.pair[1]);
        if let Some(z) = z {
            f.mul_into(&mut out.x, z, plus);
        }
        f.mul_into(&mut out.z, x, minus);
        f.hadamard_into(&mut out.pair, &out.x, &out.z);
    }
}
