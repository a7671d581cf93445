//! The constant-time action of CTIDH (Banegas, Bernstein, Campos, Chou, Lange, Meyer, Smith and Sotáková,
//! ePrint 2021/633).
//!
//! A batch takes as many isogenies as its bound, and the ones that its exponents do not need are dummies.
//! A round tries one for each unfinished batch, of a secret prime and in a secret direction. With batches
//! of one prime, that is the two-point action of Onuki, Aikawa, Yamazaki and Takagi (ePrint 2019/353), or in
//! the other style the one-point action of Meyer, Campos and Reith (ePrint 2018/1198).
//!
//! Once an odd prime has had its isogenies by Vélu's formulas, one more kernel starts its radical chain.
//! That ends a round, since no point can be carried through it. The chain for 2 comes last of all.

use std::ops::Range;

use num_bigint::BigUint;

use super::chain_steps::{Both, Steps, TwoPoints};
use super::curve::{Curve, Point};
use super::isogeny::{self, Hidden};
use super::ladder::{Scalars, multiply, multiply_by_chains, multiply_public};
use super::lanes::Lanes;
use super::plan::Plan;
use super::radical::Chain;
use super::{ActionInput, elligator, hidden_chain};
use crate::exchange::exponents::Exponents;
use crate::exchange::space::{Batch, KeySpace};
use isoscope_algebra::field::{MAX_LANES, Mask, Ring};
use isoscope_algebra::random::Random;
use isoscope_algebra::secret::{choose, equal, less, less_wide, nonzero, reveal, sign_and_size};

struct Walk<'w, 'a> {
    lanes: &'w Lanes<'a>,
    space: &'w KeySpace,
    random: &'w mut Random,
    curve: Curve<'a>,
    /// What each key has yet to do.
    exponents: Vec<Exponents>,
    /// For each batch and key, the isogenies still to come, real or not. A chain is one. This is public.
    pending: Vec<Vec<u32>>,
    /// Points for the later isogenies of this round.
    carried: Vec<Point<'a>>,
}

/// One batch's isogeny in one round.
struct Step {
    batch: usize,
    degree: Hidden,
    on_twist: Mask,
    real: Mask,
    is_chain: bool,
}

/// What to multiply a run's points by.
#[derive(Clone, Copy)]
enum Factor<'s> {
    Degrees(&'s [Step]),
    /// p + 1 without these degrees.
    AllBut(&'s [Step]),
}

pub(super) fn act<'a>(
    lanes: &Lanes<'a>,
    space: &KeySpace,
    tasks: &[ActionInput],
    curve: Curve<'a>,
    random: &mut Random,
) -> Curve<'a> {
    let exponents = tasks.iter().map(|task| task.exponents.clone()).collect();
    let has_odd_chain = |batch: &Batch| batch.radical > 0 && space.degrees.primes[batch.primes.start] > 2;
    let pending = |batch: &Batch| vec![batch.bound + u32::from(has_odd_chain(batch)); tasks.len()];
    let pending = space.batches.iter().map(pending).collect();
    let mut walk = Walk { lanes, space, random, curve, exponents, pending, carried: Vec::new() };
    let mut planned = Vec::new();
    let mut plan = Plan::default();
    while let steps @ [_, ..] = &walk.steps()[..] {
        let degrees: Vec<_> = steps.iter().map(|step| step.degree.most()).collect();
        if degrees != planned {
            (plan, planned) = (Plan::new(lanes, space, &degrees), degrees);
        }
        for run in &plan.runs {
            let pair = elligator::pair(lanes, &walk.curve, walk.random);
            let ours = &steps[run.clone()];
            let points = walk.multiplied(&pair[..space.style.sides()], ours, Factor::AllBut(ours));
            walk.descend(steps, run.clone(), &plan, points);
        }
    }
    if space.degrees.primes[0] == 2 && space.batches[0].radical > 0 {
        walk.chain(0).even(&walk.curve)
    } else {
        walk.curve
    }
}

impl<'a> Walk<'_, 'a> {
    /// A round: each batch that some key still needs Vélu's formulas for, and at most one chain.
    fn steps(&self) -> Vec<Step> {
        let most_pending = |batch: usize| self.pending[batch].iter().copied().max().unwrap_or(0);
        let unfinished = (0..self.space.batches.len()).filter(|&batch| most_pending(batch) > 0);
        let (chains, others): (Vec<_>, Vec<_>) =
            unfinished.partition(|&batch| self.space.batches[batch].radical > 0 && most_pending(batch) == 1);
        let chain = chains.first().map(|&batch| {
            let step = self.step(batch);
            let degree = if step.degree.most() == 3 { Hidden::public(9) } else { step.degree };
            Step { degree, is_chain: true, ..step }
        });
        others.into_iter().map(|batch| self.step(batch)).chain(chain).collect()
    }

    /// The first prime that has an exponent left, or else a dummy of the last.
    fn step(&self, batch: usize) -> Step {
        let Batch { primes: range, .. } = &self.space.batches[batch];
        let primes = &self.space.degrees.primes[range.clone()];
        let least = primes[0];
        let most = primes[primes.len() - 1];
        let mut degree = Hidden { values: [most; MAX_LANES], bounds: least..=most };
        let mut chosen = [0; MAX_LANES];
        for (key, exponents) in self.exponents.iter().enumerate() {
            for (&prime, &exponent) in primes.iter().zip(&exponents[range.clone()]).rev() {
                let is_left = nonzero(exponent as u32);
                degree.values[key] = choose(is_left, prime, degree.values[key]);
                chosen[key] = choose(is_left, exponent as u32, chosen[key]);
            }
        }
        let on_twist = self.lanes.mask(|key, _| sign_and_size(chosen[key] as i16).0);
        Step {
            batch,
            degree,
            on_twist,
            real: self.lanes.mask(|key, _| nonzero(chosen[key])),
            is_chain: false,
        }
    }

    fn chain(&self, batch: usize) -> Chain<'_, 'a> {
        let Batch { primes, radical, .. } = &self.space.batches[batch];
        Chain { lanes: self.lanes, exponents: &self.exponents, index: primes.start, bound: *radical }
    }

    /// For degrees that are no secret.
    fn primes(&self, factor: Factor) -> Vec<u32> {
        let (Factor::Degrees(steps) | Factor::AllBut(steps)) = factor;
        let mut primes: Vec<_> = steps.iter().map(|step| *step.degree.bounds.end()).collect();
        if primes.pop_if(|degree| *degree == 9).is_some() {
            primes.splice(0..0, [3, 3]);
        }
        primes.sort_unstable();
        if matches!(factor, Factor::AllBut(_)) { self.space.degrees.factors_without(primes) } else { primes }
    }

    fn scalars(&self, factor: Factor) -> Scalars {
        let space = self.space;
        let keys = self.lanes.keys;
        let steps = match factor {
            Factor::AllBut(steps) => steps,
            Factor::Degrees(steps) => {
                let most: BigUint = steps.iter().map(|step| step.degree.bounds.end()).product();
                return Scalars::product(keys, &most, |key| {
                    steps.iter().map(move |step| step.degree.values[key])
                });
            }
        };
        let least: BigUint = steps.iter().map(|step| step.degree.bounds.start()).product();
        Scalars::product(keys, &((space.set.prime.p() + 1u32) / least), |key| {
            let factors = space.batches.iter().enumerate().flat_map(move |(index, batch)| {
                let degree =
                    steps.iter().find(|step| step.batch == index).map_or(0, |step| step.degree.values[key]);
                space.degrees.primes[batch.primes.clone()]
                    .iter()
                    .map(move |&prime| choose(equal(prime, degree), 1, prime))
            });
            factors.chain(space.degrees.cofactors.iter().copied())
        })
    }

    /// The multiples of `points` that `steps` need: all, or for a single step the one on its side.
    fn multiplied(&self, points: &[Point<'a>], steps: &[Step], factor: Factor) -> Vec<Point<'a>> {
        let points = match (steps, points) {
            ([step], [own, twisted]) => &[Point::select(self.lanes.f, step.on_twist, twisted, own)],
            _ => points,
        };
        if !self.space.hides_degrees() {
            multiply_public(self.lanes, &self.curve, points, &self.primes(factor))
        } else if self.lanes.width == 1 {
            let line = &self.curve.line(self.lanes.f);
            points
                .iter()
                .map(|point| self.by_hidden_chains(line, point.clone().into(), factor).into())
                .collect()
        } else if self.lanes.width == 2 * points.len() {
            let Self { lanes, curve, .. } = self;
            let line = &TwoPoints::new(lanes.f, curve);
            let packed = line.point([lanes.pack(points.iter().flat_map(|point| [&point.x, &point.z]))]);
            let [packed] = self.by_hidden_chains(line, packed, factor).plain;
            [0, 2]
                .map(|place| {
                    Point::new(lanes.f, lanes.unpack(&packed, place), lanes.unpack(&packed, place + 1))
                })
                .into()
        } else {
            multiply(self.lanes, &self.curve, points, &self.scalars(factor))
        }
    }

    fn by_hidden_chains<const COUNT: usize>(
        &self,
        line: &impl Steps<'a, COUNT>,
        mut point: Both<'a, COUNT>,
        factor: Factor,
    ) -> Both<'a, COUNT> {
        let Self { lanes, space, .. } = self;
        let primes_of = |batch: usize| &space.degrees.primes[space.batches[batch].primes.clone()];
        let by_public = |point: Both<'a, COUNT>, &prime: &u32| match prime {
            2 => line.double(&point.pair),
            _ => hidden_chain::multiply(lanes, line, &point, &[prime], |_| prime),
        };
        let steps = match factor {
            Factor::AllBut(steps) => steps,
            Factor::Degrees(steps) => {
                return steps.iter().fold(point, |point, Step { batch, degree, .. }| {
                    hidden_chain::multiply(lanes, line, &point, primes_of(*batch), |key| degree.values[key])
                });
            }
        };
        // The cofactors begin with the twos.
        point = space.degrees.cofactors.iter().fold(point, by_public);
        for batch in 0..space.batches.len() {
            let Some(Step { degree, .. }) = steps.iter().find(|step| step.batch == batch) else {
                point = primes_of(batch).iter().fold(point, by_public);
                continue;
            };
            // Of each two neighbours, the one farther from the degree: together, all primes but that.
            for pair in primes_of(batch).windows(2) {
                let farther = |key: usize| choose(less(pair[0], degree.values[key]), pair[0], pair[1]);
                point = hidden_chain::multiply(lanes, line, &point, pair, farther);
            }
        }
        point
    }

    /// The orders of `points` divide the product of the run's degrees.
    fn descend(&mut self, steps: &[Step], run: Range<usize>, plan: &Plan, points: Vec<Point<'a>>) {
        if run.len() == 1 {
            let step = &steps[run.start];
            return if step.is_chain {
                self.attempt_chain(step, &points[0])
            } else {
                self.attempt(step, &points[0])
            };
        }
        let [earlier, later] = plan.halves(&run);
        let depth = self.carried.len();
        let first = &steps[earlier.clone()];
        let second = &steps[later.clone()];
        self.carried.extend(self.multiplied(&points, second, Factor::Degrees(first)));
        self.descend(steps, earlier, plan, self.multiplied(&points, first, Factor::Degrees(second)));
        let points = self.carried.split_off(depth);
        self.descend(steps, later, plan, points);
    }

    fn attempt(&mut self, step: &Step, kernel: &Point<'a>) {
        let lanes = self.lanes;
        let f = self.lanes.f;
        let Some(succeeded) = self.successes(step, f.is_zero(&kernel.z)) else { return };
        let baby_steps = lanes.best_isogeny(step.degree.most(), self.carried.len()).0;
        let (image, images) =
            isogeny::images(lanes, &self.curve, kernel, &step.degree, &self.carried, baby_steps);
        let taken = step.real & succeeded;
        self.curve = Curve::select(f, taken, &image, &self.curve);
        for (point, image) in self.carried.iter_mut().zip(&images) {
            *point = Point::select(f, taken, image, point);
        }

        let range = &self.space.batches[step.batch].primes;
        for (key, exponents) in self.exponents.iter_mut().enumerate() {
            let sign = choose(step.on_twist.condition(key), 1u32.wrapping_neg(), 1);
            let direction = choose(taken.condition(key), sign, 0);
            for (&prime, exponent) in
                self.space.degrees.primes[range.clone()].iter().zip(&mut exponents[range.clone()])
            {
                let change = choose(equal(prime, step.degree.values[key]), direction, 0);
                *exponent = exponent.wrapping_sub(change as i16);
            }
        }
    }

    /// A chain takes all that is left of its exponent.
    fn attempt_chain(&mut self, step: &Step, kernel: &Point<'a>) {
        let f = self.lanes.f;
        let degree = *step.degree.bounds.end();
        let of_prime_order =
            if degree == 9 { &multiply_by_chains(f, &self.curve, kernel, &[3]) } else { kernel };
        let Some(succeeded) = self.successes(step, f.is_zero(&of_prime_order.z)) else { return };
        self.curve = Curve::select(
            f,
            succeeded,
            &self.chain(step.batch).odd(&self.curve, kernel, degree),
            &self.curve,
        );
    }

    /// A kernel is trivial once in ℓ times, which would tell ℓ. So a secret coin fails some more, to make
    /// it once in the batch's least prime whatever the key. Only then is the outcome revealed,
    /// and counted. It is `None` if no key succeeds.
    fn successes(&mut self, step: &Step, trivial: Mask) -> Option<Mask> {
        const COIN_BITS: u32 = 38;
        let least = u64::from(*step.degree.bounds.start());
        let for_chain = u32::from(self.space.batches[step.batch].radical > 0 && !step.is_chain);
        let succeeds = |(key, pending): (usize, &mut u32)| {
            let degree = u64::from(step.degree.values[key]);
            let coin = self.random.word() >> (64 - COIN_BITS);
            let odds = [least.wrapping_mul(degree.wrapping_sub(1)), degree.wrapping_mul(least - 1)];
            let is_kept = less_wide(coin.wrapping_mul(odds[0]), odds[1] << COIN_BITS);
            let success = u32::from(*pending > for_chain && reveal(is_kept & !trivial.condition(key)));
            *pending -= success;
            success
        };
        let successes: Vec<_> = self.pending[step.batch].iter_mut().enumerate().map(succeeds).collect();
        successes.contains(&1).then(|| self.lanes.mask(|key, _| nonzero(successes[key])))
    }
}
