//! The constant-time action of CTIDH (Banegas, Bernstein, Campos, Chou, Lange, Meyer, Smith and Sotáková).
//!
//! A batch takes as many isogenies as its bound, and the ones that its exponents do not need are dummies.
//! A round tries one for each unfinished batch, of a secret prime and in a secret direction. With batches
//! of one prime, that is the two-point action of Onuki, Aikawa, Yamazaki and Takagi.

use std::ops::Range;

use num_bigint::BigUint;

use super::curve::{Curve, Point};
use super::isogeny::{self, Hidden};
use super::ladder::{Scalars, multiply};
use super::lanes::Lanes;
use super::strategy::Strategy;
use super::{Task, elligator};
use crate::exchange::exponents::Exponents;
use crate::exchange::space::{Batch, KeySpace};
use crate::field::{Field, MAX_LANES, Mask};
use crate::random::Random;
use crate::secret::{choose, less_wide, nonzero, reveal, sign_and_size};

struct Walk<'w, 'a> {
    lanes: &'w Lanes<'a>,
    space: &'w KeySpace,
    random: &'w mut Random,
    curve: Curve<'a>,
    /// What each key has yet to do.
    exponents: Vec<Exponents>,
    /// For each batch and key, the isogenies still to come, real or not. This is public.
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
}

pub(super) fn act<'a>(
    lanes: &Lanes<'a>,
    space: &KeySpace,
    tasks: &[Task],
    curve: Curve<'a>,
    random: &mut Random,
) -> Curve<'a> {
    let exponents = tasks.iter().map(|task| task.exponents.clone()).collect();
    let pending = space.batches.iter().map(|batch| vec![batch.bound; tasks.len()]).collect();
    let mut walk = Walk { lanes, space, random, curve, exponents, pending, carried: Vec::new() };
    let (mut degrees, mut strategy) = (Vec::new(), Strategy::new(lanes, &[]));
    loop {
        let unfinished =
            (0..space.batches.len()).filter(|&batch| walk.pending[batch].iter().any(|&left| left > 0));
        let steps: Vec<_> = unfinished.map(|batch| walk.step(batch)).collect();
        if steps.is_empty() {
            return walk.curve;
        }
        if steps.len() != degrees.len() {
            degrees = steps.iter().map(|step| step.degree.most()).collect();
            strategy = Strategy::new(lanes, &degrees);
        }
        let pair = elligator::pair(lanes, &walk.curve, walk.random);
        let points = walk.multiplied(&pair, &steps, &walk.cofactors(&steps));
        walk.descend(&steps, 0..steps.len(), &strategy, points);
    }
}

impl<'a> Walk<'_, 'a> {
    /// The first prime that has an exponent left, or else a dummy of the last.
    fn step(&self, batch: usize) -> Step {
        let Batch { primes: range, .. } = &self.space.batches[batch];
        let primes = &self.space.primes[range.clone()];
        let (least, most) = (primes[0], primes[primes.len() - 1]);
        let (mut degree, mut chosen) =
            (Hidden { values: [most; MAX_LANES], bounds: least..=most }, [0; MAX_LANES]);
        for (key, exponents) in self.exponents.iter().enumerate() {
            for (&prime, &exponent) in primes.iter().zip(&exponents[range.clone()]).rev() {
                let is_left = nonzero(exponent as u32);
                degree.values[key] = choose(is_left, prime, degree.values[key]);
                chosen[key] = choose(is_left, exponent as u32, chosen[key]);
            }
        }
        let on_twist = self.lanes.mask(|key, _| sign_and_size(chosen[key] as i8).0);
        Step { batch, degree, on_twist, real: self.lanes.mask(|key, _| nonzero(chosen[key])) }
    }

    /// p + 1 without the round's degrees.
    fn cofactors(&self, steps: &[Step]) -> Scalars {
        let least: BigUint = steps.iter().map(|step| step.degree.bounds.start()).product();
        Scalars::product(self.lanes.keys, &((self.space.set.prime.p() + 1u32) / least), |key| {
            let factors = self.space.batches.iter().enumerate().flat_map(move |(index, batch)| {
                let degree =
                    steps.iter().find(|step| step.batch == index).map_or(0, |step| step.degree.values[key]);
                self.space.primes[batch.primes.clone()]
                    .iter()
                    .map(move |&prime| choose(nonzero(prime ^ degree), prime, 1))
            });
            factors.chain([4])
        })
    }

    fn degrees(&self, steps: &[Step]) -> Scalars {
        let most: BigUint = steps.iter().map(|step| step.degree.bounds.end()).product();
        Scalars::product(self.lanes.keys, &most, |key| steps.iter().map(move |step| step.degree.values[key]))
    }

    /// The multiples of a pair that `steps` need: both, or for a single step the one on its side.
    fn multiplied(&self, pair: &[Point<'a>], steps: &[Step], scalars: &Scalars) -> Vec<Point<'a>> {
        let points = match steps {
            [step] => &[Point::select(self.lanes.f, step.on_twist, &pair[1], &pair[0])],
            _ => pair,
        };
        multiply(self.lanes, &self.curve, points, scalars)
    }

    /// The orders of `points` divide the product of the run's degrees.
    fn descend(&mut self, steps: &[Step], run: Range<usize>, strategy: &Strategy, points: Vec<Point<'a>>) {
        if run.len() == 1 {
            return self.attempt(&steps[run.start], &points[0]);
        }
        let ([earlier, later], depth) = (strategy.halves(&run), self.carried.len());
        let (first, second) = (&steps[earlier.clone()], &steps[later.clone()]);
        self.carried.extend(self.multiplied(&points, second, &self.degrees(first)));
        self.descend(steps, earlier, strategy, self.multiplied(&points, first, &self.degrees(second)));
        let points = self.carried.split_off(depth);
        self.descend(steps, later, strategy, points);
    }

    fn attempt(&mut self, step: &Step, kernel: &Point<'a>) {
        let (lanes, f) = (self.lanes, self.lanes.f);
        let successes = self.successes(step, f.is_zero(&kernel.z));
        if !successes.contains(&true) {
            return;
        }
        let baby_steps = lanes.best_isogeny(step.degree.most(), self.carried.len()).0;
        let (image, images) =
            isogeny::images(lanes, &self.curve, kernel, &step.degree, &self.carried, baby_steps);
        let taken = step.real & lanes.mask(|key, _| nonzero(successes[key].into()));
        self.curve = Curve::select(f, taken, &image, &self.curve);
        for (point, image) in self.carried.iter_mut().zip(&images) {
            *point = Point::select(f, taken, image, point);
        }

        let range = &self.space.batches[step.batch].primes;
        for (key, exponents) in self.exponents.iter_mut().enumerate() {
            self.pending[step.batch][key] -= u32::from(successes[key]);
            let direction = (step.on_twist.condition(key) | 1) & taken.condition(key);
            for (&prime, exponent) in
                self.space.primes[range.clone()].iter().zip(&mut exponents[range.clone()])
            {
                *exponent =
                    exponent.wrapping_sub((direction & !nonzero(prime ^ step.degree.values[key])) as i8);
            }
        }
    }

    /// A kernel is trivial once in ℓ times, which would tell ℓ. So a secret coin fails some more, to make
    /// it once in the batch's least prime whatever the key. Only then is the outcome revealed.
    fn successes(&mut self, step: &Step, trivial: Mask) -> Vec<bool> {
        const COIN_BITS: u32 = 38;
        let least = u64::from(*step.degree.bounds.start());
        let succeeds = |key: usize| {
            let (degree, coin) = (u64::from(step.degree.values[key]), self.random.word() >> (64 - COIN_BITS));
            let odds = [least.wrapping_mul(degree.wrapping_sub(1)), degree.wrapping_mul(least - 1)];
            let is_kept = less_wide(coin.wrapping_mul(odds[0]), odds[1] << COIN_BITS);
            self.pending[step.batch][key] > 0 && reveal(is_kept & !trivial.condition(key))
        };
        (0..self.lanes.keys).map(succeeds).collect()
    }
}
