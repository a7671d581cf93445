//! Logarithms in a group whose order has only small primes, and in a short range.

use isoscope_algebra::error::Result;
use isoscope_algebra::integer::inverse_vartime;
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Observer, checkpoint};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::cyclic::Member;
use crate::product;

/// Past this size of a prime or a range, random walks are quicker than baby steps.
pub(super) const MAX_SMALL_BITS: u64 = 22;
/// The digits of a small prime are looked up together, in a group of up to this order.
const MAX_DIGIT: u64 = 32;
/// The most baby steps. They take half a megabyte, and serve a high power of the largest small prime.
const MAX_BABY_STEPS: u64 = 1 << 15;
/// The steps that share an inversion.
const MAX_BATCH: u64 = 128;

/// The least k with base^k = target, for a base of exactly this order, whose primes are small, by Pohlig and Hellman
/// (doi:10.1109/TIT.1978.1055817). `None` is a proof that there is none.
pub(super) fn log<M: Member>(
    target: &M,
    base: &M,
    order: &[PrimePower],
    observer: &dyn Observer,
) -> Result<Option<BigUint>> {
    match order {
        _ if target.is_identity() => Ok(Some(BigUint::ZERO)),
        [] => Ok(None),
        [power] => Digits::new(base, power, observer)?.log(target, power.exponent),
        _ => {
            let (low, high) = order.split_at(order.len() / 2);
            let [low_order, high_order] = [low, high].map(product);
            let part = |powers, cofactor| {
                log(&target.power(cofactor, observer)?, &base.power(cofactor, observer)?, powers, observer)
            };
            // Both parts hold only for a power of the base, since the two cofactors are coprime.
            let Some(first) = part(low, &high_order)? else { return Ok(None) };
            let Some(second) = part(high, &low_order)? else { return Ok(None) };
            Ok(Some(combine((&first, &low_order), (&second, &high_order))))
        }
    }
}

/// The least integer with both residues, each of which comes with its modulus. The moduli are coprime.
pub(super) fn combine((first, low): (&BigUint, &BigUint), (second, high): (&BigUint, &BigUint)) -> BigUint {
    let inverse = inverse_vartime(low, high).expect("they are coprime");
    (second + high - first % high) * inverse % high * low + first
}

/// Logarithms in a cyclic group of a prime power's order. The digits are found by halves, and the last few by a search.
struct Digits<'a, M> {
    prime: &'a BigUint,
    /// The inverses of the generators of the subgroups that halving comes to, each with its number of digits.
    inverses: Vec<(u32, M)>,
    /// How many digits a search finds.
    window: u32,
    baby_steps: BabySteps<M>,
    observer: &'a dyn Observer,
}

impl<'a, M: Member> Digits<'a, M> {
    fn new(
        base: &M,
        PrimePower { prime, exponent }: &'a PrimePower,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let small = prime.to_u64().expect("the prime is small");
        let window = MAX_DIGIT.ilog(small).clamp(1, *exponent);
        let mut lengths = vec![*exponent, window];
        let mut halves = [*exponent; 2];
        while halves[1] > window {
            halves = [halves[0] / 2, halves[1].div_ceil(2)];
            lengths.extend(halves.into_iter().filter(|&length| length > window));
        }
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        let mut inverses = vec![(*exponent, base.inverted())];
        for pair in lengths.windows(2) {
            let last = &inverses[inverses.len() - 1].1;
            inverses.push((pair[1], last.power(&prime.pow(pair[0] - pair[1]), observer)?));
        }

        let unit = inverses[inverses.len() - 1].1.inverted();
        let baby_steps = BabySteps::new(unit, small.pow(window), exponent.div_ceil(window), observer)?;
        Ok(Self { prime, inverses, window, baby_steps, observer })
    }

    /// The logarithm of `target` to the generator of the subgroup with `length` digits.
    fn log(&self, target: &M, length: u32) -> Result<Option<BigUint>> {
        if target.is_identity() {
            return Ok(Some(BigUint::ZERO));
        }
        if length <= self.window {
            let stride = self.prime.pow(self.window - length);
            let log = self.baby_steps.search(target, self.observer)?;
            return Ok(log.filter(|log| (log % &stride).is_zero()).map(|log| log / stride));
        }
        let (low, high) = (length / 2, length.div_ceil(2));
        let Some(first) = self.log(&target.power(&self.prime.pow(high), self.observer)?, low)? else {
            return Ok(None);
        };
        let (_, inverse) = self.inverses.iter().find(|(own, _)| *own == length).expect("halving comes to it");
        let second = self.log(&target.times(&inverse.power(&first, self.observer)?), high)?;
        Ok(second.map(|second| first + second * self.prime.pow(low)))
    }
}

/// Shanks's baby steps and giant steps, for logarithms below a small size.
pub(super) struct BabySteps<M> {
    base: M,
    size: u64,
    /// The fingerprint of each of the base's first powers, sorted, and that one's exponent.
    table: Vec<(u64, u32)>,
    giant_step: M,
}

impl<M: Member> BabySteps<M> {
    pub(super) fn new(base: M, size: u64, searches: u32, observer: &dyn Observer) -> Result<Self> {
        let count = (size * u64::from(searches) / 2).isqrt().clamp(1, size.min(MAX_BABY_STEPS)) as usize;
        let (mut table, mut giant_step) = (Vec::with_capacity(count), base.identity());
        visit_progression(&base.identity(), &base, count as u64 + 1, observer, |index, power| {
            match table.len() < count {
                true => table.push((power.fingerprint(), index as u32)),
                false => giant_step = power.inverted(),
            }
            Ok(None::<()>)
        })?;
        table.sort_unstable();
        Ok(Self { base, size, table, giant_step })
    }

    /// The least logarithm, if one is below the size. One that is a little larger may be found too.
    pub(super) fn search(&self, target: &M, observer: &dyn Observer) -> Result<Option<BigUint>> {
        let count = self.table.len() as u64;
        visit_progression(target, &self.giant_step, self.size.div_ceil(count), observer, |giant, rest| {
            let fingerprint = rest.fingerprint();
            let start = self.table.partition_point(|&(own, _)| own < fingerprint);
            for &(_, baby) in self.table[start..].iter().take_while(|&&(own, _)| own == fingerprint) {
                if self.base.power(&baby.into(), observer)? == *rest {
                    return Ok(Some((giant * count + u64::from(baby)).into()));
                }
            }
            Ok(None)
        })
    }
}

/// Shows start·stepⁱ to `visit` for each i below `count`, until that gives a value.
fn visit_progression<M: Member, T>(
    start: &M,
    step: &M,
    count: u64,
    observer: &dyn Observer,
    mut visit: impl FnMut(u64, &M) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let batch = (2 * count).isqrt().min(MAX_BATCH);
    if batch < 8 {
        let mut member = start.clone();
        for index in 0..count {
            if index > 0 {
                member = member.times(step);
            }
            if let found @ Some(_) = visit(index, &member)? {
                return Ok(found);
            }
        }
        return Ok(None);
    }
    let (mut members, stride) =
        (start.progression(step, batch as usize), step.power(&batch.into(), observer)?);
    for first in (0..count).step_by(batch as usize) {
        checkpoint(observer)?;
        if first > 0 {
            members = stride.times_each(&members);
        }
        for (index, member) in (first..count).zip(&members) {
            if let found @ Some(_) = visit(index, member)? {
                return Ok(found);
            }
        }
    }
    Ok(None)
}
