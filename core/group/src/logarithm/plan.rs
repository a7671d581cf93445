//! Which method finds which part of a logarithm.

use isoscope_algebra::integer::primes::PrimePower;
use num_bigint::BigUint;
use num_integer::Integer as _;
use num_traits::One;

use super::groups::Searchable;
use super::{LogMethod, cost, short_cuts, smooth};
use crate::{Element, product};

/// A part of a logarithm that baby steps alone do not find.
pub(super) enum Part {
    /// The logarithm's residue modulo this prime power, found a digit at a time.
    Residue(PrimePower),
    /// All that is left of the logarithm, which is below this bound.
    Range(BigUint),
}

pub(super) struct Task {
    pub(super) part: Part,
    pub(super) method: LogMethod,
    /// The expected steps of each chase, and how many chases there are.
    pub(super) steps: f64,
    pub(super) chases: u32,
    pub(super) step_seconds: f64,
}

impl Task {
    /// The task's expected time on one thread.
    pub(super) fn seconds(&self) -> f64 {
        (self.steps * self.step_seconds * f64::from(self.chases)).min(f64::MAX)
    }

    /// The size of the group or the range that is walked in.
    pub(super) fn walk_bits(&self) -> u64 {
        match &self.part {
            _ if self.method == LogMethod::Smart => 0,
            Part::Residue(power) => power.prime.bits(),
            Part::Range(range) => range.bits(),
        }
    }

    fn of_power<M: Searchable>(base: &M, power: &PrimePower) -> Self {
        let (field, prime) = (base.field(), &power.prime);
        let (method, steps, step_seconds) = match M::as_points([base; 2]) {
            Some(_) if prime == field.tables().p() => {
                (LogMethod::Smart, 100.0 * prime.bits() as f64, M::step_seconds(field))
            }
            Some(_) if (field.tables().q() % prime).is_one() => {
                (LogMethod::Transfer, cost::rho_steps(prime, 1), Element::step_seconds(field))
            }
            points => {
                let turn = points.and_then(|[point, _]| short_cuts::turn_order(point.curve(), prime));
                let symmetry = turn.map_or(M::SYMMETRY, |order| order.lcm(&2) as usize);
                (LogMethod::Rho, cost::rho_steps(prime, symmetry), M::step_seconds(field))
            }
        };
        Self { part: Part::Residue(power.clone()), method, steps, chases: power.exponent, step_seconds }
    }

    pub(super) fn of_range<M: Searchable>(base: &M, range: BigUint) -> Self {
        let (steps, step_seconds) =
            (cost::kangaroo_steps(&range, M::SYMMETRY), M::step_seconds(base.field()));
        Self { part: Part::Range(range), method: LogMethod::Kangaroo, steps, chases: 1, step_seconds }
    }
}

/// Whether baby steps are the quickest way with this prime.
pub(super) fn is_small<M: Searchable>(base: &M, prime: &BigUint) -> bool {
    let is_anomalous =
        || M::as_points([base; 2]).is_some() && prime == base.field().tables().p() && prime.bits() > 2;
    prime.bits() <= smooth::MAX_SMALL_BITS && !is_anomalous()
}

/// The quickest tasks, cheapest first, for a logarithm whose residues modulo these are wanted. With a `range` that it lies
/// in, kangaroos take the place of the costly ones. Every back end makes the same choice, so that runs can be merged.
pub(super) fn tasks<M: Searchable>(base: &M, powers: &[PrimePower], range: Option<BigUint>) -> Vec<Task> {
    let work = |task: &Task| task.steps * f64::from(task.chases);
    let mut ranked: Vec<_> =
        powers.iter().map(|power| (Task::of_power(base, power), power.clone())).collect();
    ranked.sort_by(|(first, _), (second, _)| work(first).total_cmp(&work(second)));
    let (mut tasks, powers): (Vec<_>, Vec<_>) = ranked.into_iter().unzip();
    let Some(range) = range else { return tasks };
    let kangaroos = |count: usize| Task::of_range(base, range.div_ceil(&product(&powers[..count])));
    let total = |count: usize| {
        let rest = if count < tasks.len() { work(&kangaroos(count)) } else { 0.0 };
        tasks[..count].iter().map(work).sum::<f64>() + rest
    };
    let count =
        (0..=tasks.len()).min_by(|&a, &b| total(a).total_cmp(&total(b))).expect("the range is not empty");
    if count < tasks.len() {
        tasks.truncate(count);
        tasks.push(kangaroos(count));
    }
    tasks
}
