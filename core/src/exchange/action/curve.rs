//! Montgomery curves with a projective coefficient, and their points' abscissas.

use super::lanes::Lanes;
use crate::field::dynamic::{Dynamic, Loose, Route, Value};
use crate::field::{Field, Mask, PrimeField};

/// (A + 2C : 4C) for Cy² = Cx³ + Ax² + Cx. Its Edwards form has the coefficients a and d = a − c.
#[derive(Clone)]
pub(super) struct Curve<'a> {
    pub(super) a: Value<'a>,
    pub(super) c: Value<'a>,
}

/// (X : Z). With Z = 0 it is the point at infinity, even if X is 0 too.
#[derive(Clone)]
pub(super) struct Point<'a> {
    pub(super) x: Value<'a>,
    pub(super) z: Value<'a>,
    /// X + Z and X − Z.
    pub(super) plus: Loose<'a>,
    pub(super) minus: Loose<'a>,
}

impl<'a> Curve<'a> {
    pub(super) fn new(f: &Dynamic<'a>, coefficient: &Value<'a>) -> Self {
        let two = f.double(&f.one());
        Self { a: f.add(coefficient, &two), c: f.double(&two) }
    }

    /// A, over the denominator c.
    pub(super) fn numerator(&self, f: &Dynamic<'a>) -> Value<'a> {
        f.double(&f.sub(&f.double(&self.a), &self.c))
    }

    pub(super) fn coefficient(&self, f: &Dynamic<'a>) -> Value<'a> {
        f.mul(&self.numerator(f), &f.invert(&self.c))
    }

    pub(super) fn select(f: &Dynamic<'a>, mask: Mask, chosen: &Self, other: &Self) -> Self {
        Self { a: f.select(mask, &chosen.a, &other.a), c: f.select(mask, &chosen.c, &other.c) }
    }

    /// Twice the point with this X + Z and X − Z: 4M + 2S.
    pub(super) fn double(&self, f: &Dynamic<'a>, plus: &Loose<'a>, minus: &Loose<'a>) -> Point<'a> {
        let (u, v) = (f.square(plus), f.square(minus));
        let (scaled, gap) = (f.mul(&self.c, &v), f.sub_loose(&u, &v));
        let lifted = f.mul(&self.a, &gap);
        let x = f.mul(&scaled, &u);
        Point::new(f, x, f.mul(&gap, &f.add_loose(&scaled, &lifted)))
    }

    /// Packed, `count` multiples of a point: 1, 2, 3, ... or, if `odd`, 1, 3, 5, ...
    ///
    /// Known terms plus a stride give as many more, and the differences are the known ones in reverse.
    /// Once a vector is full, the differences are the vector before. Terms past the order are worthless.
    pub(super) fn multiples(
        &self,
        lanes: &Lanes<'a>,
        point: &Point<'a>,
        count: usize,
        odd: bool,
    ) -> impl Iterator<Item = Point<'a>> {
        let (f, width) = (lanes.f, lanes.width);
        let double = move |point: &Point<'a>| self.double(f, &point.plus, &point.minus);
        let mirrored = move |known: &Point<'a>, length: usize| {
            known.shuffle(
                lanes,
                Route::new(|lane| (2 * length - 1 - usize::from(!odd) - lane % length) % length),
            )
        };
        let mut stride = if odd { double(point) } else { point.clone() };
        let (mut terms, mut length) = (point.clone(), 1);
        while length < width.min(count) {
            // The last of consecutive terms is the stride's own double.
            let doubled = double(&stride);
            let mut next = if odd || length > 1 {
                terms.add(f, &stride, &mirrored(&terms, length))
            } else {
                doubled.clone()
            };
            if !odd {
                next = Point::select(f, lanes.places(|lane| lane % length == length - 1), &doubled, &next);
            }
            terms = Point::select(f, lanes.places(|lane| lane & length != 0), &next, &terms);
            (stride, length) = (doubled, 2 * length);
        }
        let mut earlier = mirrored(&terms, length);
        (0..count.div_ceil(width)).map(move |index| {
            if index > 0 {
                let mut next = terms.add(f, &stride, &earlier);
                if index == 1 && !odd {
                    next = Point::select(
                        f,
                        lanes.places(|lane| lane % width == width - 1),
                        &double(&stride),
                        &next,
                    );
                }
                earlier = std::mem::replace(&mut terms, next);
            }
            terms.clone()
        })
    }
}

impl<'a> Point<'a> {
    pub(super) fn new(f: &Dynamic<'a>, x: Value<'a>, z: Value<'a>) -> Self {
        Self { plus: f.add_loose(&x, &z), minus: f.sub_loose(&x, &z), x, z }
    }

    pub(super) fn select(f: &Dynamic<'a>, mask: Mask, chosen: &Self, other: &Self) -> Self {
        Self::new(f, f.select(mask, &chosen.x, &other.x), f.select(mask, &chosen.z, &other.z))
    }

    fn shuffle(&self, lanes: &Lanes<'a>, route: Route) -> Self {
        let f = lanes.f;
        if lanes.width == 1 {
            self.clone()
        } else {
            Self::new(f, f.shuffle(&self.x, route), f.shuffle(&self.z, route))
        }
    }

    /// One of a list of packed points.
    pub(super) fn unpack(lanes: &Lanes<'a>, packed: &[Self], index: usize) -> Self {
        packed[index / lanes.width].shuffle(lanes, Route::new(|_| index % lanes.width))
    }

    /// 2(X₁X₂ − Z₁Z₂) and 2(X₁Z₂ − Z₁X₂), for two products.
    pub(super) fn cross(&self, f: &Dynamic<'a>, other: &Self) -> [Loose<'a>; 2] {
        let (first, second) = (f.mul(&self.minus, &other.plus), f.mul(&self.plus, &other.minus));
        [f.add_loose(&first, &second), f.sub_loose(&first, &second)]
    }

    /// The sum of two points with this difference: 4M + 2S.
    pub(super) fn add(&self, f: &Dynamic<'a>, other: &Self, difference: &Self) -> Self {
        let [u, v] = self.cross(f, other);
        let (u, v) = (f.square(&u), f.square(&v));
        Self::new(f, f.mul(&difference.z, &u), f.mul(&difference.x, &v))
    }
}
