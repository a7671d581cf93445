//! The search for a logarithm, one residue after another (Pohlig and Hellman, doi:10.1109/TIT.1978.1055817).

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Muted, Observer, unless_cancelled};
use isoscope_algebra::threads;
use num_bigint::BigUint;
use num_integer::Integer as _;
use num_traits::{One, ToPrimitive};

use super::chase::{Chase, Ground, MAX_WALK_BITS, Setting};
use super::groups::Searchable;
use super::plan::{self, Part, Task};
use super::smooth::{self, BabySteps};
use super::{DistinguishedPoints, LogMethod, LogOptions, LogStop, Logarithm, cost, short_cuts};
use crate::cyclic::{Multiple, order_dividing};
use crate::integers::random;
use crate::{Integer, Timer, product};

/// Without a time limit, work that is expected to take longer than this is not begun.
const DEFAULT_REACH_SECONDS: f64 = 3600.0;
/// With a time limit, work is begun if it is expected to take up to this many times as long. That leaves a chance of
/// 18%.
const MAX_OVERRUN: f64 = 2.0;
/// What takes less than this is done even if the rest is out of reach, and before a long wait for the base's order.
const QUICK_SECONDS: f64 = 1.0;

/// Gives a multiple of the base's order.
pub(super) type FindMultiple<'a> = &'a dyn Fn(&dyn Observer) -> Result<Multiple>;

enum End {
    Found(BigUint),
    NoLogarithm,
    Undecided(LogStop),
}

pub(super) struct Search<'a, M> {
    target: M,
    base: M,
    options: &'a LogOptions,
    timer: &'a Timer<'a>,
    observer: &'a dyn Observer,
    bound: Option<BigUint>,
    /// The logarithm, if there is one, is `residue` modulo `modulus`.
    residue: BigUint,
    modulus: BigUint,
    order: Option<BigUint>,
    method: Option<LogMethod>,
    /// The tasks that are left, the next one last.
    tasks: Vec<Task>,
    /// What is still expected of the task in hand, in seconds of all threads.
    seconds_in_hand: f64,
    steps: u64,
    script: Option<String>,
}

impl<M: Searchable> Search<'_, M> {
    pub(super) fn run(
        target: &M,
        base: &M,
        find_multiple: FindMultiple,
        options: &LogOptions,
        observer: &dyn Observer,
    ) -> Result<Logarithm> {
        let bound = options
            .bound
            .as_ref()
            .map(|bound| bound.positive("the bound").map_err(|error| error.at("/bound")));
        let timer = Timer::start(options.seconds.unwrap_or(f64::INFINITY), observer);
        let [prepared_target, prepared_base] = M::prepared([target, base]);
        let mut search = Search::new([prepared_target, prepared_base], options, &timer, observer);
        search.bound = bound.transpose()?.cloned();
        if let Some(saved) = &options.saved {
            let list =
                |codes: Vec<BigUint>| codes.iter().map(BigUint::to_string).collect::<Vec<_>>().join(" ");
            saved.lock().adopt(
                &[search.base.group_codes(), search.base.codes(), search.target.codes()].map(list).join("\n"),
            )?;
        }
        let end =
            unless_cancelled(search.find(base, find_multiple))?.unwrap_or(End::Undecided(LogStop::Stopped));
        Ok(search.into_logarithm(end))
    }
}

impl<'a, M: Searchable> Search<'a, M> {
    fn new(
        [target, base]: [M; 2],
        options: &'a LogOptions,
        timer: &'a Timer<'a>,
        observer: &'a dyn Observer,
    ) -> Self {
        Self {
            target,
            base,
            options,
            timer,
            observer,
            bound: None,
            residue: BigUint::ZERO,
            modulus: BigUint::one(),
            order: None,
            method: None,
            tasks: Vec::new(),
            seconds_in_hand: 0.0,
            steps: 0,
            script: None,
        }
    }

    fn into_logarithm(self, end: End) -> Logarithm {
        let estimated_seconds = Some(self.seconds_left()).filter(|&seconds| seconds > 0.0);
        let (log, stop) = match end {
            End::Found(log) => (Some(Integer::natural(log)), None),
            End::NoLogarithm => (None, None),
            End::Undecided(stop) => (None, Some(stop)),
        };
        let [residue, known_modulus] =
            if stop.is_some() { [self.residue, self.modulus] } else { [0u32, 1].map(BigUint::from) };
        Logarithm {
            method: self.method.filter(|_| log.is_some() || stop.is_some()),
            log,
            stop,
            modulus: self.order.map(Integer::natural),
            known_modulus: Integer::natural(known_modulus),
            residue: Integer::natural(residue),
            estimated_seconds: stop.and(estimated_seconds),
            steps: self.steps,
            script: self.script,
        }
    }

    fn seconds_of_tasks(&self) -> f64 {
        match self.tasks.iter().map(Task::seconds).reduce(|sum, seconds| sum + seconds) {
            Some(seconds) => seconds.min(f64::MAX) / threads::count() as f64,
            None => 0.0,
        }
    }

    fn seconds_left(&self) -> f64 {
        self.seconds_in_hand + self.seconds_of_tasks()
    }

    fn is_within_reach(&self) -> bool {
        let allowed =
            self.options.seconds.map_or(DEFAULT_REACH_SECONDS, |_| MAX_OVERRUN * self.timer.seconds_left());
        self.tasks.iter().all(|task| task.walk_bits() <= MAX_WALK_BITS)
            && (self.options.saved.is_some() || self.seconds_of_tasks() <= allowed)
    }

    /// The values that the logarithm may still have below the bound.
    fn range(&self) -> Option<BigUint> {
        let rest = |bound: &BigUint| {
            (bound.max(&self.residue) - &self.residue).div_ceil(&self.modulus).max(BigUint::one())
        };
        self.bound.as_ref().map(rest)
    }

    /// `own_base` is the base as it was given, whose curve keeps what is learnt.
    fn find(&mut self, own_base: &M, find_multiple: FindMultiple) -> Result<End> {
        let timer = self.timer;
        // With a bound, the order's factors are not worth more time than the kangaroos would take without them.
        let kangaroos = self.range().filter(|range| range.bits() <= MAX_WALK_BITS && !self.options.transfer);
        let patience = kangaroos.map(|range| Task::of_range(&self.base, range).seconds().max(QUICK_SECONDS));
        let brief = |seconds: f64| Timer::start(seconds.min(timer.seconds_left()), timer);
        let mut multiple = match find_multiple(timer) {
            Err(error) if patience.is_none() || error.code != ErrorCode::LimitExceeded => return Err(error),
            outcome => outcome,
        };
        if let Ok(multiple) = &mut multiple {
            if let Some(order) =
                unless_cancelled(multiple.order_of(own_base, &brief(patience.unwrap_or(QUICK_SECONDS))))?
            {
                return self.with_order(&order);
            } else if let Multiple::Group(factorization) | Multiple::Other(factorization) = multiple {
                let (factors, observer) = (factorization.factors(), self.timer);
                let known = order_dividing(
                    &self.base.power(&factors.cofactor, observer)?,
                    &factors.powers,
                    observer,
                )?;
                let known = known.ok_or_else(|| {
                    Error::self_check("an element's order does not divide its group's order")
                })?;
                if self.learn_small(&known, &(product(&known) * factors.cofactor))?.is_none() {
                    return Ok(End::NoLogarithm);
                }
            }
        }
        if let Some(range) = self.range().filter(|_| patience.is_some()) {
            (self.tasks, self.method) = (vec![Task::of_range(&self.base, range)], Some(LogMethod::Kangaroo));
            if self.is_within_reach() {
                return Ok(self.do_tasks()?.unwrap_or(End::Undecided(LogStop::BeyondBound)));
            }
            self.tasks.clear();
        }
        self.with_order(&multiple?.order_of(own_base, timer)?)
    }

    fn with_order(&mut self, order: &[PrimePower]) -> Result<End> {
        let whole = product(order);
        self.order = Some(whole.clone());
        (self.residue, self.modulus) = (BigUint::ZERO, BigUint::one());
        if let Some(points) = M::as_points([&self.target, &self.base]).filter(|_| self.options.transfer) {
            if !self.target.power(&whole, self.timer)?.is_identity()
                || !M::is_power([&self.target, &self.base], order, self.timer)?
            {
                return Ok(End::NoLogarithm);
            }
            let units =
                short_cuts::transfer(points, order, self.timer).map_err(|error| error.at("/transfer"))?;
            return self.in_field(units, order);
        }
        let Some(mut large) = self.learn_small(order, &whole)? else { return Ok(End::NoLogarithm) };
        let mut stop = LogStop::OutOfReach;
        while !large.is_empty() {
            self.tasks = plan::tasks(&self.base, &large, self.range());
            self.tasks.reverse();
            self.method =
                self.tasks.iter().max_by(|a, b| a.seconds().total_cmp(&b.seconds())).map(|task| task.method);
            if !self.is_within_reach() {
                return self.give_up(&large, stop);
            } else if let Some(end) = self.do_tasks()? {
                return Ok(end);
            }
            // Either every residue is known, or the promise of the bound was false.
            large.retain(|power| !self.modulus.is_multiple_of(&power.prime));
            (self.bound, stop) = (None, LogStop::BeyondBound);
        }
        // The residues are those of the target's part in the base's group, and it may have another.
        Ok(self.checked(self.residue.clone())?.unwrap_or(End::NoLogarithm))
    }

    fn checked(&self, log: BigUint) -> Result<Option<End>> {
        Ok((self.base.power(&log, &Muted(self.observer))? == self.target).then_some(End::Found(log)))
    }

    /// Finds the residues modulo the small ones among these, and gives the others. They are those of the base's order, and
    /// `whole` is a multiple of that. `None` if it shows that there is no logarithm.
    fn learn_small(&mut self, powers: &[PrimePower], whole: &BigUint) -> Result<Option<Vec<PrimePower>>> {
        let (small, large): (Vec<_>, Vec<_>) =
            powers.iter().cloned().partition(|power| plan::is_small(&self.base, &power.prime));
        let modulus = product(&small);
        let [target, base] = self.projected(&(whole / &modulus))?;
        let Some(residue) = smooth::log(&target, &base, &small, self.timer)? else { return Ok(None) };
        (self.residue, self.modulus, self.method) = (residue, modulus, Some(LogMethod::PohligHellman));
        if large.is_empty() {
            return Ok(Some(large));
        }
        let [target, base] = self.projected(&(whole / product(&large)))?;
        let is_power = target.power(&product(&large), self.timer)?.is_identity()
            && M::is_power([&target, &base], &large, self.timer)?;
        Ok(is_power.then_some(large))
    }

    fn projected(&self, cofactor: &BigUint) -> Result<[M; 2]> {
        Ok([self.target.power(cofactor, self.timer)?, self.base.power(cofactor, self.timer)?])
    }

    /// Finds the quick residues, and writes the script of a transfer for the others if there is one.
    fn give_up(&mut self, large: &[PrimePower], stop: LogStop) -> Result<End> {
        let is_quick = |task: &Task| {
            matches!(task.part, Part::Residue(_))
                && task.seconds() < QUICK_SECONDS.min(self.timer.seconds_left() / 8.0)
        };
        let costly = self.tasks.iter().take_while(|task| !is_quick(task)).count();
        while self.tasks.len() > costly {
            self.do_task()?;
        }
        if let Some(end) = self.checked(self.residue.clone())? {
            return Ok(end);
        }
        let left: Vec<_> =
            large.iter().filter(|power| !self.modulus.is_multiple_of(&power.prime)).cloned().collect();
        let [target, base] = self.projected(&self.modulus)?;
        if let Some(points) = M::as_points([&target, &base]) {
            match short_cuts::transfer(points, &left, self.timer) {
                Ok(units) => {
                    self.script =
                        Some(short_cuts::script(&units, &product(&left), (&self.residue, &self.modulus)))
                }
                Err(error) if error.code == ErrorCode::Internal => return Err(error),
                Err(_) => {}
            }
        }
        Ok(End::Undecided(stop))
    }

    /// The whole search, after a transfer.
    fn in_field(&mut self, units: [crate::Element; 2], order: &[PrimePower]) -> Result<End> {
        let mut inner = Search::new(units.clone(), self.options, self.timer, self.observer);
        inner.bound = self.bound.clone();
        let end = inner.with_order(order);
        (self.method, self.steps, self.seconds_in_hand) =
            (Some(LogMethod::Transfer), inner.steps, inner.seconds_left());
        (self.residue, self.modulus) = (inner.residue, inner.modulus);
        match end? {
            End::Found(log) => self
                .checked(log)?
                .ok_or_else(|| Error::self_check("a transferred logarithm does not give its point")),
            End::Undecided(stop) => {
                self.script =
                    Some(short_cuts::script(&units, &product(order), (&self.residue, &self.modulus)));
                Ok(End::Undecided(stop))
            }
            End::NoLogarithm => Ok(End::NoLogarithm),
        }
    }

    /// `None` if the tasks end and the logarithm is not found.
    fn do_tasks(&mut self) -> Result<Option<End>> {
        while !self.tasks.is_empty() {
            if let Some(end) = self.do_task()? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn do_task(&mut self) -> Result<Option<End>> {
        let task = self.tasks.pop().expect("a task is left");
        self.seconds_in_hand = task.seconds() / threads::count() as f64;
        let end = match &task.part {
            Part::Residue(power) => {
                let residue = self.residue_modulo(power, &task)?;
                self.residue = smooth::combine((&self.residue, &self.modulus), (&residue, &power.value()));
                self.modulus *= power.value();
                None
            }
            Part::Range(range) => self.in_range(range, &task)?,
        };
        self.seconds_in_hand = 0.0;
        Ok(end)
    }

    fn in_range(&mut self, range: &BigUint, task: &Task) -> Result<Option<End>> {
        let target = self.target.times(&self.base.power(&self.residue, self.timer)?.inverted());
        let base = self.base.power(&self.modulus, self.timer)?;
        let rest = match range.to_u64().filter(|_| range.bits() <= smooth::MAX_SMALL_BITS) {
            _ if target.is_identity() => Some(BigUint::ZERO),
            Some(range) => BabySteps::new(base, range, 1, self.timer)?.search(&target, self.timer)?,
            None => {
                let ground =
                    Ground::Range(range.clone(), self.order.as_ref().map(|order| order / &self.modulus));
                self.chase(&target, &base, ground, task, 0)?
            }
        };
        let log = rest.map(|rest| &self.residue + rest * &self.modulus);
        log.map_or(Ok(None), |log| {
            self.checked(self.order.as_ref().map_or_else(|| log.clone(), |order| &log % order))
        })
    }

    fn residue_modulo(&mut self, power: &PrimePower, task: &Task) -> Result<BigUint> {
        let (prime, observer) = (&power.prime, self.timer);
        let [mut rest, mut place] =
            self.projected(&(self.order.as_ref().expect("a residue needs the order") / power.value()))?;
        let (unit, mut residue) = (place.power(&prime.pow(power.exponent - 1), observer)?, BigUint::ZERO);
        for higher in (0..power.exponent).rev() {
            let target = rest.power(&prime.pow(higher), observer)?;
            let ground = Ground::Group(prime.clone());
            let digit = match (M::as_points([&target, &unit]), task.method) {
                _ if target.is_identity() => Some(BigUint::ZERO),
                (Some([target, unit]), LogMethod::Smart) => {
                    Some(short_cuts::anomalous_log(target, unit, observer)?)
                }
                (Some(points), LogMethod::Transfer) => {
                    let [target, unit] = short_cuts::transfer(
                        points,
                        &[PrimePower { prime: prime.clone(), exponent: 1 }],
                        observer,
                    )?;
                    self.chase(&target, &unit, ground, task, higher)?
                }
                _ => self.chase(&target, &unit, ground, task, higher)?,
            };
            let digit = digit.expect("rho ends only with a logarithm");
            rest = rest.times(&place.power(&digit, observer)?.inverted());
            residue += digit * prime.pow(power.exponent - 1 - higher);
            if higher > 0 {
                place = place.power(prime, observer)?;
            }
        }
        rest.is_identity()
            .then_some(residue)
            .ok_or_else(|| Error::self_check("a logarithm does not give its point"))
    }

    /// `later` more chases of the task follow this one.
    fn chase<N: Searchable>(
        &mut self,
        target: &N,
        base: &N,
        ground: Ground,
        task: &Task,
        later: u32,
    ) -> Result<Option<BigUint>> {
        let chase = Chase::new(target, base, ground, self.timer)?;
        let own = DistinguishedPoints::default();
        let saved = self.options.saved.as_ref().unwrap_or(&own);
        let (started, earlier) = (self.timer.elapsed(), saved.lock().steps(chase.id));
        let (modelled, other_tasks) = (task.step_seconds / threads::count() as f64, self.seconds_of_tasks());
        let (timer, observer) = (self.timer, self.observer);
        // Once the walks have run for a while, their own rate replaces the model's.
        let seconds_left = |steps: u64| {
            let seconds = timer.elapsed() - started;
            let step_seconds =
                if seconds > 0.05 && steps > earlier { seconds / (steps - earlier) as f64 } else { modelled };
            step_seconds
                * (cost::steps_left(chase.expected_steps, steps) + f64::from(later) * chase.expected_steps)
        };
        let report = |steps| {
            if timer.has_ticked() {
                let elapsed = timer.elapsed();
                observer.progress(
                    (1e3 * elapsed) as u64,
                    (1e3 * (elapsed + seconds_left(steps) + other_tasks)) as u64,
                );
            }
        };
        let seed = random(self.options.seed)?.word();
        let log = chase.run(&Setting {
            saved,
            is_kept: self.options.saved.is_some(),
            seed,
            observer: timer,
            report: &report,
        });
        let steps = saved.lock().steps(chase.id);
        (self.steps, self.seconds_in_hand) = (self.steps.saturating_add(steps), seconds_left(steps));
        log
    }
}
