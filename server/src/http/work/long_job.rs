//! A long job while it runs: what it has been charged, and what it does when it finds that it needs more.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use isoscope_core::{Engine, Observer, TraceStep};

use super::budget::Charge;
use super::precedence::{Precedence, Yielding};
use super::question::Job;
use super::{Ticket, meter};
use crate::http::access::Bill;
use crate::http::problem::Problem;
use crate::http::report::Metrics;

struct Account<'a> {
    bill: &'a mut Bill,
    charge: &'a mut Charge,
    /// Why the job was stopped, if it was for want of memory.
    refusal: Option<Problem>,
}

struct LongJob<'a> {
    yielding: Yielding<'a>,
    metrics: &'a Metrics,
    account: Mutex<Account<'a>>,
}

/// Answers a request on the current pool, which it has to itself, and bills the time.
pub fn run(
    engine: &Engine,
    question: &dyn Job,
    precedence: &Precedence,
    metrics: &Metrics,
    ticket: &mut Ticket,
    charge: &mut Charge,
) -> Result<Vec<u8>, Problem> {
    let account = Account { bill: &mut ticket.bill, charge, refusal: None }.into();
    let job = LongJob { yielding: precedence.begin_long_job(&ticket.watch), metrics, account };
    let (answer, spent) = meter::on_this_pool(|| question.answer(engine, &job, metrics));
    let account = job.account.into_inner().unwrap_or_else(PoisonError::into_inner);
    account.bill.spend(spent);
    answer.map_err(|problem| account.refusal.unwrap_or(problem))
}

impl Observer for LongJob<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.yielding.watch.progress(done, total);
    }

    fn trace_step(&self, step: &TraceStep) {
        self.yielding.watch.trace_step(step);
    }

    fn interim_answer(&self, json: &dyn Fn() -> String) {
        self.yielding.watch.interim_answer(json);
    }

    fn allows(&self, seconds: f64, bytes: usize) -> bool {
        let mut account = self.account.lock().unwrap_or_else(PoisonError::into_inner);
        self.metrics.count_estimate(account.bill.raise_to(Duration::from_secs_f64(seconds)));
        account.refusal = account.charge.raise_to(bytes).err();
        account.refusal.is_none()
    }

    fn is_cancelled(&self) -> bool {
        self.yielding.is_cancelled()
    }
}
