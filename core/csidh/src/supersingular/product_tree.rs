//! Algorithm 3: the multiples of Algorithm 2 share their work down a tree, depth first.
//!
//! The paper halves the list of primes at the root. Here the root's first branch holds just the
//! largest powers that reach 4√p, with one to spare, so the second is rarely entered. Below the root, one
//! chain gives the points of both branches.

use num_bigint::BigUint;
use num_traits::One;

use super::characteristic::Leaf;
use super::point_order::{Multiple, Tally, decide};
use super::{Context, Method, TestResult};
use isoscope_algebra::curve::ladder::multiply_vartime;
use isoscope_algebra::curve::line::{Classes, XLine};
use isoscope_algebra::curve::pair_chain::PairChain;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{PrimeField, Ring};
use isoscope_algebra::observer::checkpoint;

pub(super) fn test<L: XLine<Field: PrimeField>>(
    line: &L,
    count: usize,
    context: &mut Context,
) -> Result<Vec<Option<TestResult>>> {
    let prime = context.prime;
    let factors = prime.all_factors();
    let mut product = BigUint::one();
    // A point's order lacks ℓ once in ℓ times, which counts only for the small primes.
    let spare = factors.leaves.iter().filter(|leaf| leaf.chain.is_some()).map(|leaf| &leaf.power.prime).max();
    let enough = &prime.hasse_width * spare.unwrap_or(&product);
    let needed = factors.leaves.iter().position(|leaf| {
        product *= &leaf.value;
        product > enough
    });
    let split = needed.map_or(factors.leaves.len(), |last| last + 1);
    let (first, second) = factors.leaves.split_at(split);
    decide(line, count, Method::ProductTree, context, |tally, x| {
        let point = line.point(x.clone(), line.field().one());
        let point = multiply_vartime(line, &point, &factors.cofactor, tally.context.observer)?;
        let of_first = clear(line, &point, second, tally)?;
        visit(line, of_first.clone(), first, tally)?;
        if tally.undecided.is_empty() {
            return Ok(Multiple { point: of_first, cofactor: BigUint::one(), leaves: first });
        }
        visit(line, clear(line, &point, first, tally)?, second, tally)?;
        Ok(Multiple { point, cofactor: BigUint::one(), leaves: &factors.leaves })
    })
}

/// `point` has been multiplied by everything in p + 1 but these leaves.
fn visit<L: XLine>(line: &L, point: L::Point, leaves: &[Leaf], tally: &mut Tally) -> Result<()> {
    let (first, second) = match leaves {
        [] => return Ok(()),
        [leaf] => return tally.record(line, point, leaf),
        _ => leaves.split_at(balance(leaves)),
    };
    // An ordinary curve shows at the first leaf, so one that is alone takes the shortest way there.
    let is_in_haste = line.field().lanes() == 1 && tally.killed.is_empty();
    let chain = (tally.use_chains && !is_in_haste).then(|| fork(first, second)).flatten();
    checkpoint(tally.context.observer)?;
    let both = chain.map_or([None, None], |chain| chain.multiply(line, &point).map(Some));
    for (multiple, (visited, cleared)) in both.into_iter().zip([(first, second), (second, first)]) {
        if !tally.undecided.is_empty() {
            // A pair chain often fails on a point that lacks one of two primes.
            let is_right = |multiple: &L::Point| {
                let Classes { finite, infinite } = line.classify(multiple);
                (tally.undecided - finite - infinite).is_empty()
            };
            let multiple =
                multiple.filter(is_right).map_or_else(|| clear(line, &point, cleared, tally), Ok)?;
            visit(line, multiple, visited, tally)?;
        }
    }
    Ok(())
}

/// The chain for both branches, if their leaves are all small odd primes.
fn fork<'a>(first: &[Leaf], second: &'a [Leaf]) -> Option<&'a PairChain> {
    let search = || {
        let is_plain = |leaf: &Leaf| leaf.chain.is_some() && leaf.power.exponent == 1;
        let products = [second, first].map(|leaves| leaves.iter().map(|leaf| &leaf.value).product());
        first.iter().chain(second).all(is_plain).then(|| PairChain::new(products.each_ref()))
    };
    second[0].fork.get_or_init(search).as_ref()
}

/// Where to split two or more leaves so that the halves have about the same number of bits.
fn balance(leaves: &[Leaf]) -> usize {
    let total: u64 = leaves.iter().map(|leaf| leaf.value.bits()).sum();
    let mut sum = 0;
    let within_half = leaves.iter().take_while(|leaf| {
        sum += leaf.value.bits();
        2 * sum <= total + leaf.value.bits()
    });
    within_half.count().clamp(1, leaves.len() - 1)
}

/// Multiplies by the leaves, the smallest first: a chain fails only on a point of small order.
fn clear<L: XLine>(line: &L, point: &L::Point, leaves: &[Leaf], tally: &Tally) -> Result<L::Point> {
    let observer = tally.context.observer;
    let mut point = point.clone();
    for leaf in leaves.iter().rev() {
        match leaf.chain.filter(|_| tally.use_chains) {
            Some(chain) => {
                for _ in 0..leaf.power.exponent {
                    checkpoint(observer)?;
                    point = chain.multiply(line, point);
                }
            }
            None => point = multiply_vartime(line, &point, &leaf.value, observer)?,
        }
    }
    Ok(point)
}
