//! Affine points, added many at a time so that they share one inversion (Montgomery's trick).

use num_bigint::{BigInt, Sign};

use super::jacobian::{Jacobian, JacobianCurve};
use crate::error::Result;
use crate::field::words::{Fp, Scalar};
use crate::field::{Field, PrimeField};

/// `None` is the point at infinity.
pub(crate) type Point = Option<[Scalar; 2]>;

impl JacobianCurve<'_, Fp> {
    fn normalize(&self, [x, y, z]: &Jacobian<Fp>) -> Point {
        let (f, inverse) = (self.f, self.f.invert(z));
        let square = f.square(&inverse);
        (!z.vanishes()).then(|| [f.mul(x, &square), f.mul(y, &f.mul(&square, &inverse))])
    }

    pub(crate) fn negate(&self, point: &Point) -> Point {
        point.map(|[x, y]| [x, self.f.neg(&y)])
    }

    pub(crate) fn times(&self, k: &BigInt, point: &Point) -> Result<Point> {
        let (Some(point), Sign::Plus | Sign::Minus) = (point, k.sign()) else { return Ok(None) };
        let multiple = self.normalize(&self.multiply_vartime(point, k.magnitude(), &())?);
        Ok(if k.sign() == Sign::Minus { self.negate(&multiple) } else { multiple })
    }

    /// [0]P, [1]P, ..., [last]P.
    pub(crate) fn multiples(&self, point: &Point, last: usize) -> Vec<Point> {
        let mut multiples = vec![None, *point];
        while multiples.len() <= last {
            let known = multiples.len() - 1;
            multiples.extend(self.sums(&multiples[1..=known.min(last - known)], &multiples[known..]));
        }
        multiples.truncate(last + 1);
        multiples
    }

    /// Every sum of one point of each list, with the index into `inner` running fastest.
    pub(crate) fn sums(&self, inner: &[Point], outer: &[Point]) -> Vec<Point> {
        let (f, mut sums) = (self.f, vec![None; inner.len() * outer.len()]);
        self.each_sum(inner, outer, |index, x, chord| {
            sums[index] = match (x, chord) {
                (Some(x), Chord::Slope(slope, [x1, y1])) => {
                    Some([*x, f.sub(&f.mul(slope, &f.sub(x1, x)), y1)])
                }
                (_, Chord::Other(point)) => *point,
                (None, _) => None,
            };
        });
        sums
    }

    /// The abscissas alone of `sums`, in no particular order, each with its index.
    pub(crate) fn each_abscissa(
        &self,
        inner: &[Point],
        outer: &[Point],
        mut visit: impl FnMut(usize, Option<&Scalar>),
    ) {
        self.each_sum(inner, outer, |index, x, _| visit(index, x));
    }

    fn each_sum(
        &self,
        inner: &[Point],
        outer: &[Point],
        mut visit: impl FnMut(usize, Option<&Scalar>, Chord),
    ) {
        let f = self.f;
        // For each pair, the run of its line and the product of the runs before it.
        let (mut runs, mut product) = (Vec::with_capacity(inner.len() * outer.len()), f.one());
        for second in outer {
            for first in inner {
                let run = self.run(first, second);
                runs.push([run, product]);
                if !run.vanishes() {
                    product = f.mul(&product, &run);
                }
            }
        }
        let (mut inverse, mut index) = (f.invert(&product), runs.len());
        for second in outer.iter().rev() {
            for first in inner.iter().rev() {
                index -= 1;
                let [run, before] = &runs[index];
                let (Some(point @ [x1, y1]), Some([x2, y2]), false) = (first, second, run.vanishes()) else {
                    let sum = first.xor(*second);
                    visit(index, sum.as_ref().map(|[x, _]| x), Chord::Other(&sum));
                    continue;
                };
                let rise = if x1 == x2 { f.add(&f.times(3, &f.square(x1)), &self.a) } else { f.sub(y2, y1) };
                let slope = f.mul(&rise, &f.mul(&inverse, before));
                inverse = f.mul(&inverse, run);
                visit(index, Some(&f.sub(&f.sub(&f.square(&slope), x1), x2)), Chord::Slope(&slope, point));
            }
        }
    }

    /// The denominator of the slope; zero if the line is vertical or a point is at infinity.
    #[inline]
    fn run(&self, first: &Point, second: &Point) -> Scalar {
        match (first, second) {
            (Some([x1, y1]), Some([x2, y2])) if x1 == x2 => self.f.add(y1, y2),
            (Some([x1, _]), Some([x2, _])) => self.f.sub(x2, x1),
            _ => Scalar::ZERO,
        }
    }
}

enum Chord<'a> {
    /// The line's slope, and a point on it.
    Slope(&'a Scalar, &'a [Scalar; 2]),
    /// The sum itself.
    Other(&'a Point),
}
