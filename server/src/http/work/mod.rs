//! Computing off the async threads, with short work apart from long, and keys apart from curves.

mod meter;
mod passes;
mod precedence;
mod question;
mod queue;
mod watch;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use isoscope_core::Engine;
use serde::Serialize;

use passes::Passes;
use precedence::Precedence;
pub use question::Question;
use question::Subject;
use queue::{Plan, Queue};
use watch::Watch;
pub use watch::{Interest, Progress};

use super::access::Bill;
use super::memory::Held;
use super::problem::Problem;
use super::report::Metrics;

/// A request that is expected to take longer than this goes to a long queue.
const SHORT_WORK: Duration = Duration::from_millis(20);
/// The longest body that is read on the async threads. Any single key fits.
const SMALL_BODY: usize = 4096;
/// A shorter one has no room for a slow inversion.
const TINY_BODY: usize = 512;

pub struct Workers {
    engine: Engine,
    metrics: Arc<Metrics>,
    passes: Arc<Passes>,
    precedence: Arc<Precedence>,
    short: Arc<Queue>,
    keys: Arc<Queue>,
    batches: Arc<Queue>,
    curves: Arc<Queue>,
}

/// What a request holds until its work has ended, which may be after its client has left.
pub struct Ticket {
    #[expect(dead_code, reason = "it acts when dropped")]
    pub memory: Held,
    pub bill: Bill,
    pub watch: Arc<Watch>,
}

/// An answer's JSON, on its way.
pub type Work = BoxFuture<'static, Result<Vec<u8>, Problem>>;

impl Workers {
    pub fn new(engine: &Engine, threads: usize, metrics: &Arc<Metrics>) -> io::Result<Self> {
        let queue = |name, places, running| {
            let plan = Plan { name, threads, places, running };
            Queue::new(&plan, metrics.queue_depth(name)).map(Arc::new)
        };
        Ok(Self {
            // A place is an estimated millisecond here, so nothing waits for much over a second.
            short: queue("short", 1024 * threads, None)?,
            keys: queue("keys", 128 * threads, None)?,
            batches: queue("batches", 64, Some(2))?,
            // A count takes up to about 50 MB.
            curves: queue("curves", 64, Some(4))?,
            precedence: Precedence::new(threads, ["short", "keys"].map(|name| metrics.queue_depth(name)))
                .into(),
            passes: Passes::new(engine.clone(), Arc::clone(metrics)).into(),
            engine: engine.clone(),
            metrics: Arc::clone(metrics),
        })
    }

    /// Reads a request and finds it a place, or refuses it.
    pub async fn start<Q: Question>(&self, body: Vec<u8>, ticket: Ticket) -> Result<Work, Problem> {
        let (question, estimate, mut ticket) = self.read::<Q>(body, ticket).await?;
        ticket.bill.reserve(estimate)?;
        let (queue, places) = match Q::SUBJECT {
            _ if estimate <= SHORT_WORK && !Q::IS_OPEN_ENDED => {
                (&self.short, estimate.as_millis() as u32 + 1)
            }
            Subject::Key => (&self.keys, 1),
            Subject::Batch => (&self.batches, 1),
            Subject::Curve => (&self.curves, 1),
        };
        // A shared pass has no progress of its own to show.
        if let Some(single) = question.single().filter(|_| !ticket.watch.has_listener()) {
            return self.passes.submit(queue, places, single, ticket);
        }
        let engine = self.engine.clone();
        let metrics = Arc::clone(&self.metrics);
        let precedence = queue.lends_pools().then(|| Arc::clone(&self.precedence));
        Ok(Box::pin(queue.submit(places, move || {
            let mut ticket = ticket;
            let (answer, spent) = match precedence {
                Some(precedence) => meter::on_this_pool(|| {
                    engine.run_observed(&question, &precedence.begin_long_job(&ticket.watch))
                }),
                None => meter::on_this_thread(|| engine.run_observed(&question, &*ticket.watch)),
            };
            ticket.bill.spend(spent);
            let answer = answer?;
            metrics.count_verdicts(Q::verdicts(&answer));
            json(&answer)
        })?))
    }

    async fn read<Q: Question>(
        &self,
        body: Vec<u8>,
        mut ticket: Ticket,
    ) -> Result<(Q, Duration, Ticket), Problem> {
        // Only a power, a shift or a fraction, plain or escaped, makes a short text slow to evaluate.
        let operators: &[u8] = if body.len() < TINY_BODY { b"^*<\\" } else { b"^*<\\/" };
        let is_quick = body.len() <= SMALL_BODY && !body.iter().any(|byte| operators.contains(byte));
        let engine = self.engine.clone();
        let read = move || {
            let estimated = |question| Ok((engine.estimate(&question)?, question));
            let (read, spent) = meter::on_this_thread(|| engine.parse(&body).and_then(estimated));
            ticket.bill.spend(spent);
            let (estimate, question) = read?;
            Ok((question, estimate, ticket))
        };
        if is_quick { read() } else { self.short.submit(1, read)?.await }
    }
}

fn json(answer: &impl Serialize) -> Result<Vec<u8>, Problem> {
    serde_json::to_vec(answer).map_err(|cause| Problem::internal(cause.to_string()))
}
