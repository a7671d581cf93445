//! Multiplication by public primes with differential addition chains: about 9 products a bit, not 12.

use std::sync::OnceLock;

use super::curve::{Curve, Point};
use crate::exchange::space::DEGREE_BOUND;
use crate::field::dynamic::Dynamic;

/// The factors must rise, so that no difference has order 2.
///
/// A difference can be infinity only if the factor does not divide the point's order. The result is
/// then (0 : 0), which stays so and counts as infinity: the round fails a little more, whatever the key.
pub(super) fn multiply<'a>(
    f: &Dynamic<'a>,
    curve: &Curve<'a>,
    point: &Point<'a>,
    factors: &[u32],
) -> Point<'a> {
    factors.iter().fold(point.clone(), |point, &factor| {
        let double = curve.double(f, &point.plus, &point.minus);
        if factor == 2 {
            return double;
        }
        let (mut sum, mut small, mut large) = (double.add(f, &point, &point), point, double);
        for &keeps_small in chain(factor) {
            let (kept, difference) = if keeps_small { (small, large) } else { (large, small) };
            (sum, small, large) = (sum.add(f, &kept, &difference), kept, sum);
        }
        sum
    })
}

/// From (1, 2, 3), each step turns (a, b, a + b) into (a, a + b, 2a + b) if true, or else into
/// (b, a + b, a + 2b). This is the shortest way to an odd prime: Euclid's algorithm, run backwards.
fn chain(prime: u32) -> &'static [bool] {
    static CHAINS: [OnceLock<Box<[bool]>>; DEGREE_BOUND as usize / 2] = [const { OnceLock::new() }; _];
    // No prime below the bound needs as many.
    const MOST_STEPS: usize = 20;
    let steps = |mut small: u32| {
        let (mut large, mut steps) = (prime - small, Vec::new());
        while large > 2 && steps.len() < MOST_STEPS {
            let gap = large - small;
            steps.push(small < gap);
            (small, large) = (small.min(gap), small.max(gap));
        }
        steps.into_iter().rev().collect::<Box<[bool]>>()
    };
    let shortest = || (1..=prime / 2).map(steps).min_by_key(|steps| steps.len()).expect("the prime is odd");
    CHAINS[prime as usize / 2].get_or_init(shortest)
}

#[test]
fn every_chain_ends_at_its_prime() {
    for prime in crate::testing::odd_primes(3..DEGREE_BOUND.into()) {
        let step = |(a, b): (u64, u64), &keeps_small: &bool| (if keeps_small { a } else { b }, a + b);
        let (a, b) = chain(prime as u32).iter().fold((1, 2), step);
        assert_eq!(a + b, prime);
    }
}
