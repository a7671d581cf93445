//! Isogenies of degree 4 between Montgomery curves. Each moves its points, and gives the codomain.

use super::strategy::Strategy;
use crate::curve::ladder::double_repeatedly;
use crate::curve::montgomery::{MontgomeryLine, XPoint, cross};
use crate::field::{Elem, Ring};

/// The costs in products of F_p: of two doublings, and of an image.
const LOWERING_COST: u32 = 32;
pub const IMAGE_COST: u32 = 22;

/// The multiples of a generator that later steps need, each with the power of 4 that is its order.
pub type Stack<F> = Vec<(XPoint<F>, u32)>;

/// The first `steps` isogenies below a generator of the order 4^height. It gives the last codomain, and what is left
/// of the stack. `step` is given its index, a curve and a kernel; it moves the stack, and gives the codomain.
pub fn chain<'a, F: Ring>(
    mut line: MontgomeryLine<'a, F>,
    (generator, height): (XPoint<F>, u32),
    steps: u32,
    image_cost: u32,
    mut step: impl FnMut(u32, &MontgomeryLine<'a, F>, XPoint<F>, &mut Stack<F>) -> Option<MontgomeryLine<'a, F>>,
) -> Option<(MontgomeryLine<'a, F>, Stack<F>)> {
    let strategy = Strategy::new(height, LOWERING_COST, image_cost);
    let mut stack = vec![(generator, height)];
    for index in 0..steps {
        let kernel = strategy.next(&mut stack, |point, heights| {
            double_repeatedly(&line, point.clone(), (2 * heights).into(), &()).expect("nothing cancels it")
        })?;
        line = step(index, &line, kernel, &mut stack)?;
    }
    Some((line, stack))
}

/// The 4-isogeny with a kernel that does not hold (0, 0), by the formulas of Costello and Hisil (ePrint 2017/504): 4S,
/// and 6M + 2S a point. The dual's kernel holds (0, 0).
pub fn isogeny<'a, 'p, F: Ring<Loose: 'p> + 'p>(
    f: &'a F,
    kernel: &XPoint<F>,
    points: impl Iterator<Item = &'p mut XPoint<F>>,
) -> MontgomeryLine<'a, F> {
    let [xx, zz] = f.square_both([&kernel.x, &kernel.z]);
    let four_zz = f.double(&f.double(&zz));
    for point in points {
        let [sum, difference] = cross(f, &point.pair, &kernel.pair);
        let [u, v] = f.square_both([&sum, &difference]);
        let w = f.mul(&f.mul(&point.pair[0], &point.pair[1]), &four_zz);
        let [x, z] = f.mul_both([&f.add_loose(&u, &w), &u], [&f.sub_loose(&v, &w), &v]);
        *point = XPoint::new(f, x, z);
    }
    let [a24, c24] = f.square_both([&xx, &zz]);
    MontgomeryLine { f, a24, c24: Some(c24) }
}

/// The 4-isogeny with the kernel at x = 1, or else at −1, which negating x and A makes 1. Then A′ = 2(A + 6)/(A − 2).
pub fn isogeny_above_origin<'a, 'p, F: Ring<Loose: 'p> + 'p>(
    f: &'a F,
    a: &Elem<F>,
    is_at_one: bool,
    points: impl Iterator<Item = &'p mut XPoint<F>>,
) -> MontgomeryLine<'a, F> {
    let signed = |value: &Elem<F>| if is_at_one { value.clone() } else { f.neg(value) };
    let a = signed(a);
    let two = f.double(&f.one());
    for point in points {
        let x = signed(&point.x);
        let [u, v] = f.hadamard(&x, &point.z).map(|part| f.square(&part));
        let w = f.mul(&f.mul(&f.sub_loose(&two, &a), &x), &point.z);
        *point = XPoint::new(f, f.mul(&u, &f.sub_loose(&u, &w)), f.mul(&w, &v));
    }
    MontgomeryLine { f, a24: f.add(&a, &two), c24: Some(f.sub(&a, &two)) }
}
