//! x-only arithmetic, which serves a curve and its quadratic twist alike.
//!
//! Differential addition fails when the difference is the point at infinity, or (0, 0) on a
//! Montgomery curve. It then gives (0 : 0), and so does every formula that takes (0 : 0).
//! So any result is either right or (0 : 0), and [`XLine::classify`] tells which.

use crate::field::{Elem, Field, Mask};

/// The lanes of a point that are right. The rest are (0 : 0).
#[derive(Clone, Copy)]
pub(crate) struct Classes {
    pub(crate) finite: Mask,
    pub(crate) infinite: Mask,
}

pub(crate) trait XLine {
    type Field: Field;
    /// (X : Z) in every lane, with whatever the formulas want ready.
    type Point: Clone;

    fn field(&self) -> &Self::Field;
    fn point(&self, x: Elem<Self::Field>, z: Elem<Self::Field>) -> Self::Point;
    fn coordinates(point: &Self::Point) -> (&Elem<Self::Field>, &Elem<Self::Field>);
    fn double_into(&self, out: &mut Self::Point, point: &Self::Point);
    /// P + Q, given P − Q as (x : z), or as (x : 1) without `z`.
    fn add_into(
        &self,
        out: &mut Self::Point,
        summands: [&Self::Point; 2],
        x: &Elem<Self::Field>,
        z: Option<&Elem<Self::Field>>,
    );

    fn infinity(&self) -> Self::Point {
        self.point(self.field().one(), self.field().zero())
    }

    fn classify(&self, point: &Self::Point) -> Classes {
        let (f, (x, z)) = (self.field(), Self::coordinates(point));
        let vanishing = f.is_zero(z);
        let infinite = if vanishing.is_empty() { vanishing } else { vanishing - f.is_zero(x) };
        Classes { finite: Mask::first(Self::Field::LANES) - vanishing, infinite }
    }
}
