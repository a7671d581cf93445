//! The Montgomery ladder for secret scalars, on a projective curve and point.
//!
//! Its registers are the point that was last doubled and the last sum. A step adds the two, and doubles
//! the first again unless its bit differs from the one before. Infinity ends with Z = 0.

use std::convert::Infallible;

use num_bigint::BigUint;
use zeroize::Zeroizing;

use super::curve::{Curve, Point};
use super::lanes::Lanes;
use crate::exchange::degrees::DEGREE_BOUND;
use isoscope_algebra::curve::chain::Chain;
use isoscope_algebra::curve::ladder::ladder;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::field::lanes::{Climb, Combination, CrossLane, FpLanes, Route};
use isoscope_algebra::field::{Reduced, Ring};
use isoscope_algebra::secret::nonzero;

/// A product of small secret factors for each key, with a public bound on its length.
pub(super) struct Scalars {
    words: Vec<Zeroizing<Vec<u32>>>,
    bits: usize,
}

impl Scalars {
    /// `factors` gives a key's, whose product is at most `bound`.
    pub(super) fn product<I: Iterator<Item = u32>>(
        keys: usize,
        bound: &BigUint,
        factors: impl Fn(usize) -> I,
    ) -> Self {
        let bits = bound.bits() as usize;
        let product = |key| {
            let mut words = Zeroizing::new(vec![0; bits / 32 + 1]);
            words[0] = 1;
            for factor in factors(key) {
                words.iter_mut().fold(0, |carry: u64, word| {
                    let sum = u64::from(*word).wrapping_mul(factor.into()).wrapping_add(carry);
                    *word = sum as u32;
                    sum >> 32
                });
            }
            words
        };
        Self { words: (0..keys).map(product).collect(), bits }
    }

    /// For a key alone.
    pub(super) fn public(scalar: &BigUint) -> Self {
        let words = Zeroizing::new(scalar.iter_u32_digits().chain([0]).collect());
        Self { words: vec![words], bits: scalar.bits() as usize }
    }

    fn bit(&self, key: usize, index: usize) -> u32 {
        self.words[key][index / 32] >> (index % 32) & 1
    }

    fn swap(&self, key: usize, index: usize) -> u32 {
        self.bit(key, index) ^ self.bit(key, index + 1)
    }
}

const _: () = assert!(DEGREE_BOUND <= Chain::PRIME_BOUND);

/// By public primes: about 9 products a bit, not 12. They must rise, so that no difference has order 2.
///
/// A difference can be infinity only if the prime does not divide the point's order. The result is
/// then (0 : 0), which stays so and counts as infinity: the round fails a little more, whatever the key.
pub(super) fn multiply_by_chains<'a>(
    f: &FpLanes<'a>,
    curve: &Curve<'a>,
    point: &Point<'a>,
    primes: &[u32],
) -> Point<'a> {
    let line = curve.line(f);
    primes.iter().fold(point.clone(), |point, &prime| match prime {
        2 => line.double(&point.pair),
        _ => Chain::shortest(prime).multiply(&line, point),
    })
}

/// By a product of public primes, which must rise.
pub(super) fn multiply_public<'a>(
    lanes: &Lanes<'a>,
    curve: &Curve<'a>,
    points: &[Point<'a>],
    primes: &[u32],
) -> Vec<Point<'a>> {
    if lanes.width == 1 {
        return points.iter().map(|point| multiply_by_chains(lanes.f, curve, point, primes)).collect();
    }
    multiply(lanes, curve, points, &Scalars::public(&primes.iter().product()))
}

pub(super) fn multiply<'a>(
    lanes: &Lanes<'a>,
    curve: &Curve<'a>,
    points: &[Point<'a>],
    scalars: &Scalars,
) -> Vec<Point<'a>> {
    if lanes.width == 1 {
        return points.iter().map(|point| one_lane(lanes, curve, point, scalars)).collect();
    }
    points.chunks(lanes.width / 4).flat_map(|points| four_lanes(lanes, curve, points, scalars)).collect()
}

fn one_lane<'a>(lanes: &Lanes<'a>, curve: &Curve<'a>, point: &Point<'a>, scalars: &Scalars) -> Point<'a> {
    let f = lanes.f;
    let Ok([doubled, sum]) =
        ladder(&curve.line(f), &point.x, Some(&point.z), scalars.bits as u64, |index, [doubled, sum]| {
            let swap = lanes.mask(|key, _| nonzero(scalars.swap(key, index as usize)));
            Ok::<_, Infallible>([0, 1].map(|part| f.select_loose(swap, &sum.pair[part], &doubled.pair[part])))
        });
    Point::select(f, lanes.mask(|key, _| nonzero(scalars.bit(key, 0))), &sum, &doubled)
}

/// Each point has four lanes, (X₂, Z₂, X₃, Z₃), and a step is three products. With p, m = X₂ ± Z₂ and
/// q, n = X₃ ± Z₃, they are:
///
/// ```text
/// p·p          m·m                p·n     m·q      g = p² − m², and u, v = pn ± mq
/// m²·c         g·a                u·u     v·v
/// cm²·p²       (cm² + ag)·g       u²·Z    v²·X
/// ```
fn four_lanes<'a>(
    lanes: &Lanes<'a>,
    curve: &Curve<'a>,
    points: &[Point<'a>],
    scalars: &Scalars,
) -> Vec<Point<'a>> {
    let f = lanes.f;
    static LEFT: Combination<2> = Combination::in_fours([[(0, 1); 4], [(1, 1), (1, -1), (1, 1), (1, -1)]]);
    static RIGHT: Combination<2> =
        Combination::in_fours([[(0, 1), (0, 1), (2, 1), (2, 1)], [(1, 1), (1, -1), (3, -1), (3, 1)]]);
    static SUMS: Combination<2> =
        Combination::in_fours([[(1, 1), (0, 1), (2, 1), (2, 1)], [(1, 0), (1, -1), (3, 1), (3, -1)]]);
    static LIFT: Combination<2> =
        Combination::in_fours([[(0, 1), (0, 1), (2, 1), (3, 1)], [(1, 0), (1, 1), (1, 0), (1, 0)]]);
    let first_lane = lanes.places(|lane| lane % 4 == 0);
    let second_lane = lanes.places(|lane| lane % 4 == 1);
    let doubling = first_lane | second_lane;

    let one = f.one();
    let zero = f.zero();
    let constants = lanes.pack(points.iter().flat_map(|point| [&curve.c, &curve.a, &point.z, &point.x]));
    let start = lanes.pack(points.iter().flat_map(|point| [&one, &zero, &point.x, &point.z]));
    let step = |state, &swap: &u8| {
        let flip = u32::from(swap) << 1;
        let first = f.mul(&f.combine(&LEFT, [&state; 2], flip), &f.combine(&RIGHT, [&state; 2], flip));
        let sums = f.combine(&SUMS, [&first; 2], 0);
        let second = f.mul(&sums, &f.select_loose(doubling, &constants, &sums));
        let factors = f.select_loose(first_lane, &first, &f.select_loose(second_lane, &sums, &constants));
        f.mul(&f.combine(&LIFT, [&second; 2], 0), &factors)
    };
    let swaps =
        Zeroizing::new((0..scalars.bits).rev().map(|index| scalars.swap(0, index) as u8).collect::<Vec<_>>());
    let state = match f.climb(Climb::Projective, &start, &constants, &swaps) {
        // It ends on a product.
        Some(state) => Reduced::exact(state),
        None => swaps.iter().fold(start, step),
    };
    let coordinate = |lane| f.shuffle(&state, Route::new(|_| lane).flipped(scalars.bit(0, 0) << 1));
    (0..points.len()).map(|index| Point::new(f, coordinate(4 * index), coordinate(4 * index + 1))).collect()
}
