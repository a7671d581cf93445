//! The Schoof-Elkies-Atkin loop: every thread examines small primes until the planner has enough.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::knowledge::Knowledge;
use super::local::{Finding, Subject, Task};
use super::plan::Planner;
use crate::error::Result;
use crate::observer::{Observer, TraceStep, checkpoint};
use crate::poly::Tables;
use crate::threads;

/// Progress is reported in thousandths, of which the search takes the last ones.
pub(super) const PROGRESS_TOTAL: u64 = 1000;
pub(super) const PROGRESS_BEFORE_SEARCH: u64 = 880;
/// More threads than this would mostly examine primes that turn out not to be needed.
const BITS_A_THREAD: u64 = 8;

struct State {
    planner: Planner,
    knowledge: Knowledge,
    reported: u64,
}

/// Stops the primes under way, once they are no longer needed or one has failed.
struct Interruption<'a> {
    finished: AtomicBool,
    observer: &'a dyn Observer,
}

impl Observer for Interruption<'_> {
    fn is_cancelled(&self) -> bool {
        self.finished.load(Ordering::Relaxed) || self.observer.is_cancelled()
    }
}

/// Goes on until the primes decide the trace, or leave little enough to search.
pub(super) fn examine_primes(
    tables: &Tables,
    subject: &Subject,
    schoof_alone: bool,
    observer: &dyn Observer,
) -> Result<Knowledge> {
    let (planner, knowledge) = (Planner::new(tables, schoof_alone), Knowledge::new(tables.f.p()));
    let interruption = Interruption { finished: false.into(), observer };
    let state = Mutex::new(State { planner, knowledge, reported: 0 });
    let lock = || state.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let finished = &interruption.finished;
    threads::share((tables.f.p().bits() / BITS_A_THREAD) as usize, || {
        while !finished.load(Ordering::Relaxed) {
            let Some(task) = lock().take_task() else { break };
            let outcome = task.run(tables.polynomials(&interruption), subject);
            let mut state = lock();
            if finished.load(Ordering::Relaxed) {
                break;
            }
            let enough = outcome.map(|finding| state.record(task, finding, observer));
            finished.store(enough != Ok(false), Ordering::Relaxed);
            enough?;
        }
        Ok(())
    })?;
    checkpoint(observer)?;
    Ok(lock().knowledge.clone())
}

impl State {
    fn take_task(&mut self) -> Option<Task> {
        let task = self.planner.next(&self.knowledge)?;
        self.planner.set_busy(task, true);
        Some(task)
    }

    /// Whether that is enough.
    fn record(&mut self, task: Task, finding: Finding, observer: &dyn Observer) -> bool {
        self.planner.set_busy(task, false);
        self.knowledge.learn(finding.clone());
        let (Finding { prime, modulus, kind, residues }, width) = (finding, self.knowledge.width_log2());
        let candidates_log2 = match self.knowledge.trace() {
            Some(_) => 0.0,
            None => self.knowledge.select().candidates_log2.min(width),
        };
        observer.trace_step(&TraceStep {
            prime,
            modulus,
            kind,
            residues,
            candidates_log2: (candidates_log2 * 10.0).round() / 10.0,
        });
        // The time grows with about the square of the bits learnt.
        let learnt = (width - candidates_log2) / (width - self.planner.final_candidates_log2()).max(1.0);
        self.reported = self.reported.max((learnt.min(1.0).powi(2) * PROGRESS_BEFORE_SEARCH as f64) as u64);
        observer.progress(self.reported, PROGRESS_TOTAL);
        self.planner.has_enough(&self.knowledge)
    }
}
