//! The first curve of a family whose order is a given cofactor times a prime.
//!
//! Threads take the members in order, and one that qualifies ends only the work on those after it. So the
//! answer is the same on any number of threads.

mod goal;
mod sieve;
#[cfg(test)]
mod tests;
mod two_part;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{Backend, Field};
use isoscope_algebra::observer::{Observer, checkpoint, unless_cancelled};
use isoscope_algebra::threads;

use crate::local::ShortCurve;
use crate::{Count, CountMethod, Counter, sea};
pub use goal::Goal;
pub(crate) use sieve::Sieve;

pub struct Family<'a> {
    pub field: &'a Field,
    /// The curve at an index, or `None` if it is singular.
    pub member: &'a (dyn Fn(u64) -> Option<OwnedCurve> + Sync),
    pub length: u64,
}

/// How far a search has got.
#[derive(Clone, Default)]
pub struct Outcome {
    /// Every member before this index has been examined.
    pub next: u64,
    /// The count of the last member that was examined, if it qualifies.
    pub found: Option<Count>,
    /// How many of the examined members each small prime ruled out.
    pub rejected: BTreeMap<u32, u64>,
    /// How many were counted in full.
    pub counted: u64,
}

enum Fate {
    Singular,
    RejectedAt(u32),
    Counted,
    Qualified(Count),
}

#[derive(Default)]
struct Scan {
    untaken: u64,
    /// Finished ahead of their turn.
    waiting: BTreeMap<u64, Fate>,
    outcome: Outcome,
}

/// Stops the work on a member once an earlier one has qualified.
struct Overtaking<'a> {
    index: u64,
    /// The members from here on are not needed.
    end: &'a AtomicU64,
    observer: &'a dyn Observer,
}

impl Observer for Overtaking<'_> {
    fn is_cancelled(&self) -> bool {
        self.index >= self.end.load(Relaxed) || self.observer.is_cancelled()
    }
}

impl Family<'_> {
    /// `report` hears of each advance. If the search is cancelled, it still tells how far it got.
    pub fn search(
        &self,
        goal: &Goal,
        backend: Backend,
        observer: &dyn Observer,
        report: &(dyn Fn(&Outcome) + Sync),
    ) -> Result<Outcome> {
        let sieve = Sieve::new(goal, self.field);
        let end = AtomicU64::new(self.length);
        let scan = Mutex::new(Scan::default());
        let lock = || scan.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || lock().take(end.load(Relaxed));
        threads::share(usize::MAX, || {
            while let Some(index) = take() {
                let counter = Counter {
                    backend,
                    observer: &Overtaking { index, end: &end, observer },
                    admit: &|_, _| Ok(()),
                };
                let fate = checkpoint(counter.observer).and_then(|()| match (self.member)(index) {
                    Some(curve) => counter.examine(&curve, goal, sieve.as_ref()),
                    None => Ok(Fate::Singular),
                });
                let Some(fate) = unless_cancelled(fate).inspect_err(|_| end.store(0, Relaxed))? else {
                    break;
                };
                if matches!(fate, Fate::Qualified(_)) {
                    end.fetch_min(index + 1, Relaxed);
                }
                let mut scan = lock();
                scan.record(index, fate);
                report(&scan.outcome);
            }
            Ok(())
        })?;
        Ok(lock().outcome.clone())
    }
}

impl Scan {
    fn take(&mut self, end: u64) -> Option<u64> {
        let index = Some(self.untaken).filter(|&index| index < end)?;
        self.untaken += 1;
        Some(index)
    }

    fn record(&mut self, index: u64, fate: Fate) {
        self.waiting.insert(index, fate);
        let outcome = &mut self.outcome;
        while outcome.found.is_none()
            && let Some(fate) = self.waiting.remove(&outcome.next)
        {
            outcome.next += 1;
            outcome.counted += u64::from(matches!(fate, Fate::Counted | Fate::Qualified(_)));
            match fate {
                Fate::RejectedAt(prime) => *outcome.rejected.entry(prime).or_default() += 1,
                Fate::Qualified(count) => outcome.found = Some(count),
                Fate::Singular | Fate::Counted => {}
            }
        }
    }
}

impl Counter<'_> {
    fn examine(&self, curve: &OwnedCurve, goal: &Goal, sieve: Option<&Sieve>) -> Result<Fate> {
        let count = match sieve.filter(|_| !curve.has_extra_automorphisms()) {
            Some(sieve) => {
                let polynomials = self.polynomials(curve.field.words(), curve);
                let short = ShortCurve::new(polynomials.f, curve);
                if let Some(prime) = sieve.first_rejection(polynomials, curve, &short)? {
                    return Ok(Fate::RejectedAt(prime));
                }
                let knowledge = sea::examine_primes(polynomials, &short, false, Some(sieve))?;
                if let Some(rejected) =
                    knowledge.traces_mod_l().find(|trace_mod_l| sieve.rejects(trace_mod_l))
                {
                    return Ok(Fate::RejectedAt(rejected.prime));
                }
                self.finish(curve, &knowledge, CountMethod::Sea)?
            }
            None => self.count(curve, CountMethod::Auto)?,
        };
        Ok(if goal.is_met(curve.p(), &count.trace) { Fate::Qualified(count) } else { Fate::Counted })
    }
}
