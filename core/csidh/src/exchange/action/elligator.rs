//! A random point of the curve and one of its twist, for one Legendre symbol.

use super::curve::{Curve, Point};
use super::lanes::Lanes;
use isoscope_algebra::field::lanes::Value;
use isoscope_algebra::field::{FiniteField, Mask, Ring};
use isoscope_algebra::integer::legendre;
use isoscope_algebra::random::Random;

/// Elligator 2 (Bernstein, Hamburg, Krasnova and Lange, ePrint 2013/325): A/(u² − 1) and −u² times that
/// lie on opposite sides, since −1 is not a square. For A = 0, u and −u do. The curve's point comes first.
///
/// A degenerate u gives a point of order 1 or 2, which yields no kernel.
pub(super) fn pair<'a>(lanes: &Lanes<'a>, curve: &Curve<'a>, random: &mut Random) -> [Point<'a>; 2] {
    let f = lanes.f;
    let u = lanes.unpack(&f.random(random), 0);
    let numerator = curve.numerator(f);
    let square = f.square(&u);
    let is_base = f.is_zero(&numerator);
    let z = f.select(is_base, &f.one(), &f.mul(&curve.c, &f.sub_loose(&square, &f.one())));
    let xs = [f.select(is_base, &u, &numerator), f.neg(&f.select(is_base, &u, &f.mul(&numerator, &square)))];
    let is_first = is_on_curve(lanes, curve, &xs[0], &z);
    [[0, 1], [1, 0]]
        .map(|[chosen, other]| Point::new(f, f.select(is_first, &xs[chosen], &xs[other]), z.clone()))
}

/// Whether x³ + Ax² + x is a square, as is cXZ(cX² + cA·XZ + cZ²).
pub(super) fn is_on_curve<'a>(lanes: &Lanes<'a>, curve: &Curve<'a>, x: &Value<'a>, z: &Value<'a>) -> Mask {
    let f = lanes.f;
    let product = f.mul(x, z);
    let squares = f.sum_of_products([(x, x), (z, z)]);
    let quadratic = f.sum_of_products([(&curve.c, &squares), (&curve.numerator(f), &product)]);
    let value = f.mul(&f.mul(&curve.c, &product), &quadratic);
    let values = f.bytes(&value, f.p().bits().div_ceil(8) as usize);
    let are_squares: Vec<_> =
        values[..lanes.keys].iter().map(|bytes| legendre::is_square(bytes, f.p())).collect();
    lanes.mask(|key, _| are_squares[key])
}
