//! The canonical one of a curve's six Montgomery coefficients.

use isoscope_algebra::field::lanes::fp2::Coordinates;
use isoscope_algebra::field::{Elem, FiniteField, Mask, Ring};

use super::Values;

/// For each of `count` inputs, from a theta null point (x : z), which any point of order 4 not above (0, 0) is.
/// With them come the inputs for which it is none.
///
/// The coefficients are ±2(x⁴ + z⁴)/(x⁴ − z⁴), and the same for (x + z : x − z) and (x + iz : x − iz). The greatest
/// is canonical, by its imaginary part first. The research variant starts from the real part.
pub(super) fn coefficients<'a>(
    f: &Values<'a>,
    [x, z]: [&Elem<Values<'a>>; 2],
    count: usize,
) -> (Vec<Coordinates>, Mask) {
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
        signed.max_by(|a, b| a.iter().rev().cmp(b.iter().rev())).expect("there are six")
    };
    ((0..count).map(greatest).collect(), f.has_zero(&denominators))
}
