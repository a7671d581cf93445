//! The canonical one of a curve's six Montgomery coefficients.

use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::lanes::fp2::Coordinates;
use isoscope_algebra::field::{Elem, FiniteField, Mask, Ring};

use super::{Points, Values};

/// A curve for each input, in canonical form, with three points on it.
pub(super) struct Model<'a> {
    pub(super) coefficients: Vec<Coordinates>,
    pub(super) a: Elem<Values<'a>>,
    pub(super) points: Points<'a>,
}

/// The canonical model, from theta coordinates (x : z): those of the zero, and then of three points.
pub(super) fn model<'a>(f: &Values<'a>, [x, z]: [&Elem<Values<'a>>; 2], count: usize) -> Option<Model<'a>> {
    let zero = |values: &Elem<Values<'a>>| f.pick(values, &[0]);
    let (found, failed) = greatest(f, [&zero(x), &zero(z)], count);
    let (places, coefficients): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let lanes = |test: fn(usize) -> bool| Mask::from_fn(count, |lane| test(places[lane]));
    let turned = f.select(lanes(|place| place / 2 == 2), &f.mul(z, &f.single(f.base.i())), z);
    let is_unchanged = lanes(|place| place / 2 == 0);
    let (u, v) =
        (f.select(is_unchanged, x, &f.add(x, &turned)), f.select(is_unchanged, z, &f.sub(x, &turned)));
    // With the zero (a : b), the point (u : v) has the abscissa (bu + av : bu − av).
    let [bu, av] =
        [(&v, &u), (&u, &v)].map(|(of_zero, values)| f.mul(&zero(of_zero), &f.pick(values, &[1, 2, 3])));
    let sum = f.add(&bu, &av);
    let points = XPoint::new(f, f.select(lanes(|place| place % 2 == 1), &f.neg(&sum), &sum), f.sub(&bu, &av));
    (failed & Mask::first(count)).is_empty().then(|| Model {
        a: f.single(f.base.load(&coefficients)),
        coefficients,
        points,
    })
}

/// For each of `count` inputs, from a theta null point (x : z), which any point of order 4 not above (0, 0) is.
/// With them come the inputs for which it is none.
pub(super) fn coefficients<'a>(
    f: &Values<'a>,
    null: [&Elem<Values<'a>>; 2],
    count: usize,
) -> (Vec<Coordinates>, Mask) {
    let (found, failed) = greatest(f, null, count);
    (found.into_iter().map(|(_, coefficient)| coefficient).collect(), failed)
}

/// The coefficients are ±2(x⁴ + z⁴)/(x⁴ − z⁴), and the same for (x + z : x − z) and (x + iz : x − iz). The greatest
/// is canonical, by its imaginary part first, and comes with its place. The research variant starts from the real part.
fn greatest<'a>(
    f: &Values<'a>,
    [x, z]: [&Elem<Values<'a>>; 2],
    count: usize,
) -> (Vec<(usize, Coordinates)>, Mask) {
    let turned = f.mul(z, &f.of([f.base.one(), f.base.i()]));
    let [sums, differences] = &f.hadamard(x, &turned);
    let nulls = f.gather_loose(&[x, sums, z, differences], &[0, 1, 2, 3, 4, 5]);
    let fourth_powers = f.square(&f.square(&nulls));
    let of_x = f.pick(&fourth_powers, &[0, 1, 2]);
    let of_z = f.pick(&fourth_powers, &[3, 4, 5]);
    let denominators = f.sub(&of_x, &of_z);
    let quotients = f.double(&f.mul(&f.add_loose(&of_x, &of_z), &f.invert(&denominators)));

    let p = f.base.p();
    let values = [0, 1, 2].map(|index| f.base.read(&f.value(&quotients, index), count));
    let greatest = |lane: usize| {
        let signed = values.iter().flat_map(|lanes| {
            let value = &lanes[lane];
            [value.clone(), value.each_ref().map(|part| (p - part) % p)]
        });
        signed.enumerate().max_by(|(_, a), (_, b)| a.iter().rev().cmp(b.iter().rev())).expect("there are six")
    };
    ((0..count).map(greatest).collect(), f.has_zero(&denominators))
}
