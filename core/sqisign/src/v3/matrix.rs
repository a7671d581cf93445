//! A signature's change of basis: aP + bQ for both columns, with one pattern of operations for all scalars.
//!
//! This is Bernstein's binary chain (*Differential addition chains*, 2006). With a and b shifted right by i bits,
//! it holds three corners of the square from (a, b) to (a + 1, b + 1): the one whose coordinates are both odd, the
//! one where both are even, and a mixed one. Going down a bit takes one doubling and two additions, whose
//! differences are among P, Q, P + Q and P − Q.

use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::{Elem, Mask, Ring};
use num_bigint::BigUint;

use super::{Line, Points, Values};

/// The inputs that make each choice, for each column, on the way from bit i + 1 down to bit i.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The odd and even corners differ by P + Q, and not by P − Q.
    lies_on_diagonal: [Mask; 2],
    /// The new mixed corner is (odd, even), and not (even, odd).
    is_odd_first: [Mask; 2],
    /// The new mixed corner is the old one plus the odd corner, and not plus the even one.
    adds_odd: [Mask; 2],
    /// The new even corner is twice the mixed one, and not twice what that is added to.
    doubles_mixed: [Mask; 2],
}

/// From the lowest bit, and then the `is_odd_first` of the top square.
fn recode(matrices: &[&[[BigUint; 2]; 2]], bits: u32) -> (Vec<Step>, [Mask; 2]) {
    let of_bit = |row: usize, bit: u32| {
        [0, 1].map(|column| Mask::from_fn(matrices.len(), |lane| matrices[lane][column][row].bit(bit.into())))
    };
    let differ =
        |a: [Mask; 2], b: [Mask; 2]| [0, 1].map(|column| (a[column] - b[column]) | (b[column] - a[column]));
    let everywhere = [Mask::first(matrices.len()); 2];
    let mut is_odd_first = of_bit(0, 0);
    let step = |bit: u32| {
        // Whether half of the even coordinate is odd.
        let halves = [0, 1].map(|row| differ(of_bit(row, bit), of_bit(row, bit + 1)));
        let step = Step {
            lies_on_diagonal: differ(everywhere, differ(of_bit(0, bit + 1), of_bit(1, bit + 1))),
            is_odd_first,
            adds_odd: [0, 1].map(|column| {
                (halves[1][column] & is_odd_first[column]) | (halves[0][column] - is_odd_first[column])
            }),
            doubles_mixed: differ(halves[0], halves[1]),
        };
        is_odd_first = differ(is_odd_first, step.adds_odd);
        step
    };
    let steps = (0..bits).map(step).collect();
    (steps, is_odd_first)
}

/// Two points for each input. `abscissas` are those of P, Q, P + Q and P − Q, and none may be 0.
pub(super) fn apply<'a>(
    line: &Line<'a>,
    abscissas: &Elem<Values<'a>>,
    matrices: &[&[[BigUint; 2]; 2]],
    bits: u32,
) -> Points<'a> {
    let f = line.f;
    let (steps, is_odd_first) = recode(matrices, bits);
    let sum_or_p = f.pick(abscissas, &[2, 2, 0, 0]);
    let difference_or_q = f.pick(abscissas, &[3, 3, 1, 1]);
    let choose = |diagonal: [Mask; 2], odd_first: [Mask; 2]| {
        f.select_each([diagonal, odd_first].as_flattened(), &sum_or_p, &difference_or_q)
    };
    // Both columns' odd corners, and then their mixed ones.
    let mut others = XPoint::at(f, choose([f.all_lanes(); 2], is_odd_first));
    let mut evens = line.infinity();
    for step in steps.iter().rev() {
        let partners = [0, 1].map(|part| {
            let odds = f.pick_loose(&others.pair[part], &[0, 1]);
            f.select_each_loose([[Mask::NONE; 2], step.adds_odd].as_flattened(), &odds, &evens.pair[part])
        });
        let halves = [0, 1].map(|part| {
            let [mixed, partners] =
                [&others.pair[part], &partners[part]].map(|all| f.pick_loose(all, &[2, 3]));
            f.select_each_loose(&step.doubles_mixed, &mixed, &partners)
        });
        evens = line.double(&halves);
        others = line.add([&others.pair, &partners], &choose(step.lies_on_diagonal, step.is_odd_first), None);
    }
    let lanes_where = |test: fn(bool, bool) -> bool| {
        let holds = |[a, b]: &[BigUint; 2]| test(a.bit(0), b.bit(0));
        [0, 1].map(|column| Mask::from_fn(matrices.len(), |lane| holds(&matrices[lane][column])))
    };
    let corner = |of_others: &Elem<Values<'a>>, of_evens: &Elem<Values<'a>>| {
        let unmixed = f.select_each(&lanes_where(|a, b| a && b), &f.pick(of_others, &[0, 1]), of_evens);
        f.select_each(&lanes_where(|a, b| a != b), &f.pick(of_others, &[2, 3]), &unmixed)
    };
    XPoint::new(f, corner(&others.x, &evens.x), corner(&others.z, &evens.z))
}
