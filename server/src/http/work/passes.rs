//! Single keys or signatures that wait together share a vector pass.
//!
//! Each has its own job in a queue, so a lone one waits for nobody. When a job's turn comes, it
//! takes along the waiting ones that have the same options, and their own jobs then find nothing to do.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use isoscope_core::{Engine, Key, KeyOptions, Observer, SignedMessage};
use tokio::sync::oneshot;

use super::queue::Queue;
use super::{Ticket, Work, json, meter};
use crate::http::problem::Problem;
use crate::http::report::Metrics;

/// A pass costs what two or three cost alone.
const LEAST_SHARED: usize = 3;

pub struct Passes {
    engine: Engine,
    metrics: Arc<Metrics>,
    arrivals: AtomicU64,
    waiting: Mutex<BTreeMap<u64, Rider>>,
}

/// What needs only a lane.
pub enum Single {
    Key(KeyOptions, Key),
    /// With the name of its parameter set.
    Signature(String, SignedMessage),
}

impl Single {
    fn can_join(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(options, _), Self::Key(others, _)) => options == others,
            (Self::Signature(params, _), Self::Signature(others, _)) => params == others,
            _ => false,
        }
    }
}

struct Rider {
    single: Single,
    ticket: Ticket,
    /// Its JSON.
    verdict: oneshot::Sender<Result<Vec<u8>, Problem>>,
}

/// Takes a rider off the list when its client leaves.
struct Seat(Arc<Passes>, u64);

impl Drop for Seat {
    fn drop(&mut self) {
        let _dropped_after_the_lock = self.0.waiting().remove(&self.1);
    }
}

/// A pass stops only when all of its clients have left.
struct Everyone<'a>(&'a [Rider]);

impl Observer for Everyone<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.iter().all(|rider| rider.ticket.watch.is_cancelled())
    }
}

impl Passes {
    pub fn new(engine: Engine, metrics: Arc<Metrics>) -> Self {
        Self { engine, metrics, arrivals: 0.into(), waiting: Mutex::default() }
    }

    pub fn submit(
        self: &Arc<Self>,
        queue: &Arc<Queue>,
        places: u32,
        single: Single,
        ticket: Ticket,
    ) -> Result<Work, Problem> {
        let (passes, number) = (Arc::clone(self), self.arrivals.fetch_add(1, Ordering::Relaxed));
        let place = queue.place(places)?;
        let (verdict, receiver) = oneshot::channel();
        self.waiting().insert(number, Rider { single, ticket, verdict });
        let seat = Seat(Arc::clone(self), number);
        queue.spawn(place, move || passes.run(number));
        Ok(Box::pin(async move {
            let _seat = seat;
            receiver.await.map_err(|_| Problem::panicked())?
        }))
    }

    fn waiting(&self) -> MutexGuard<'_, BTreeMap<u64, Rider>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn board(&self, number: u64) -> Option<Vec<Rider>> {
        let mut waiting = self.waiting();
        let first = waiting.remove(&number)?;
        let alike = waiting.iter().filter(|(_, rider)| rider.single.can_join(&first.single));
        let mut others: Vec<_> = alike.map(|(&number, _)| number).take(self.lanes() - 1).collect();
        if others.len() + 1 < LEAST_SHARED {
            others.clear();
        }
        Some([first].into_iter().chain(others.iter().filter_map(|number| waiting.remove(number))).collect())
    }

    fn lanes(&self) -> usize {
        self.engine.backend().lanes()
    }

    /// The riders can all join each other.
    fn check(&self, riders: &[Rider]) -> Result<Vec<Vec<u8>>, Problem> {
        let mut keys = Vec::new();
        let mut signatures = Vec::new();
        for rider in riders {
            match &rider.single {
                Single::Key(_, key) => keys.push(key.clone()),
                Single::Signature(_, item) => signatures.push(item.clone()),
            }
        }
        let verdicts = match &riders[0].single {
            Single::Key(options, _) => {
                let verdicts = self.engine.validator(options)?.check_observed(&keys, &Everyone(riders))?;
                self.metrics.count_verdicts(&verdicts);
                verdicts.iter().map(json).collect()
            }
            Single::Signature(params, _) => {
                let verifier = self.engine.signature_verifier(Some(params))?;
                verifier.check_observed(&signatures, &Everyone(riders))?.iter().map(json).collect()
            }
        };
        self.metrics.count_pass(riders.len(), self.lanes());
        verdicts
    }

    fn run(&self, number: u64) {
        let Some(riders) = self.board(number) else { return };
        let check = |riders: &[Rider]| self.check(riders);
        let (verdicts, spent) = meter::on_this_thread(|| together_or_alone(&riders, check));
        let share = spent / riders.len() as u32;
        for (Rider { mut ticket, verdict: sender, .. }, verdict) in riders.into_iter().zip(verdicts) {
            ticket.bill.spend(share);
            drop(ticket);
            // The client may have left meanwhile.
            let _ = sender.send(verdict);
        }
    }
}

/// One result for each item. If a shared run fails or panics, each is run again alone, so that one
/// client's key cannot fail another's.
fn together_or_alone<T, V>(
    items: &[T],
    run: impl Fn(&[T]) -> Result<Vec<V>, Problem> + Copy,
) -> Vec<Result<V, Problem>> {
    match catch_unwind(AssertUnwindSafe(|| run(items))).unwrap_or_else(|_| Err(Problem::panicked())) {
        Ok(results) => results.into_iter().map(Ok).collect(),
        Err(problem) if items.len() == 1 => vec![Err(problem)],
        Err(_) => items.chunks(1).flat_map(|item| together_or_alone(item, run)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_pass_fails_only_the_key_that_caused_it() {
        let results = together_or_alone(&[1, 2, 0, 4], |items| Ok(items.iter().map(|n| 8 / n).collect()));
        let results: Vec<_> = results.into_iter().map(Result::ok).collect();
        assert_eq!(results, [Some(8), Some(4), None, Some(2)]);
    }
}
