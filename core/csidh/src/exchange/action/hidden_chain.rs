//! Multiplying by a secret prime on its differential addition chain, in the time of the longest that it could have.
//!
//! That is about 9 products a bit where a ladder takes 12. CTIDH does so too (ePrint 2021/633).

use std::array::from_fn;

use super::chain_steps::{Both, Steps};
use super::lanes::Lanes;
use isoscope_algebra::curve::chain::Chain;
use isoscope_algebra::field::lanes::{FpLanes, Value};
use isoscope_algebra::field::{Mask, Ring};
use isoscope_algebra::secret::{Choice, equal};

/// A generator of the same subgroup as [ℓ]P, for each key's ℓ among the odd `candidates`. P's order must be odd.
///
/// A chain gives (0 : 0) only if a multiple of P below ℓ is infinity. Then ℓ is prime to P's order, and P itself
/// serves. So whether a round succeeds does not depend on ℓ.
pub(super) fn multiply<'a, const COUNT: usize>(
    lanes: &Lanes<'a>,
    line: &impl Steps<'a, COUNT>,
    point: &Both<'a, COUNT>,
    candidates: &[u32],
    prime: impl Fn(usize) -> u32,
) -> Both<'a, COUNT> {
    let f = lanes.f;
    let chains: Vec<_> =
        candidates.iter().map(|&candidate| (candidate, Chain::shortest(candidate))).collect();
    // The keys whose chain has a property. Where the candidates agree, that is no secret.
    let having = |holds: &dyn Fn(Chain) -> bool| {
        let holders = || chains.iter().filter(|&&(_, chain)| holds(chain));
        let is_holder =
            |key| holders().fold(Choice::FALSE, |any, &(candidate, _)| any | equal(candidate, prime(key)));
        match holders().count() {
            0 => Keys::None,
            count if count == chains.len() => Keys::All,
            _ => Keys::Some(lanes.mask(|key, _| is_holder(key))),
        }
    };

    let mut smaller = point.clone();
    let mut larger = line.double(&point.pair);
    let mut sum = line.add([&point.pair, &larger.pair], &point.plain);
    let mut multiple = sum.plain.clone();
    for step in 0..chains.iter().map(|(_, chain)| chain.steps()).max().unwrap_or(0) {
        let keeping = having(&|chain| chain.keeps_smaller(step));
        let difference = keeping.select(f, &larger.plain, &smaller.plain);
        smaller = match keeping {
            Keys::None => larger,
            Keys::All => smaller,
            Keys::Some(mask) => Both {
                plain: keeping.select(f, &smaller.plain, &larger.plain),
                pair: from_fn(|index| f.select_loose(mask, &smaller.pair[index], &larger.pair[index])),
            },
        };
        let next = line.add([&smaller.pair, &sum.pair], &difference);
        larger = std::mem::replace(&mut sum, next);
        multiple = having(&|chain| step < chain.steps()).select(f, &sum.plain, &multiple);
    }
    line.point(Keys::Some(line.failed(&multiple)).select(f, &point.plain, &multiple))
}

/// Only the mask is secret.
#[derive(Clone, Copy)]
enum Keys {
    None,
    All,
    Some(Mask),
}

impl Keys {
    fn select<'a, const COUNT: usize>(
        self,
        f: &FpLanes<'a>,
        chosen: &[Value<'a>; COUNT],
        other: &[Value<'a>; COUNT],
    ) -> [Value<'a>; COUNT] {
        from_fn(|index| match self {
            Self::None => other[index].clone(),
            Self::All => chosen[index].clone(),
            Self::Some(mask) => f.select(mask, &chosen[index], &other[index]),
        })
    }
}
