//! Computing off the async threads, with short work apart from long, and keys apart from curves.

mod budget;
mod long_job;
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

use budget::{Budget, Charge};
use passes::Passes;
use precedence::Precedence;
pub use question::Kind;
use question::{Job, Subject};
use queue::{Plan, Queue};
use watch::Watch;
pub use watch::{Interest, Progress};

use super::access::Bill;
use super::memory::Held;
use super::problem::Problem;
use super::report::Metrics;

/// A request that is expected to take longer than this goes to a long queue.
const SHORT_WORK: Duration = Duration::from_millis(20);
/// A job on the shared threads of `short` and `keys` may take this much memory, so those threads bound the total.
const SMALL_JOB_BYTES: usize = 4 << 20;
/// Batches have one part in this many of the working memory, so that curves cannot crowd them out.
const PARTS_OF_MEMORY: usize = 4;
/// For reading a body, and hashing it if it is a message.
const BYTE_TIME: Duration = Duration::from_nanos(30);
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
    batches: (Arc<Queue>, Budget),
    curves: (Arc<Queue>, Budget),
}

struct Estimate {
    time: Duration,
    bytes: usize,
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
    pub fn new(
        engine: &Engine,
        threads: usize,
        working_bytes: usize,
        metrics: &Arc<Metrics>,
    ) -> io::Result<Self> {
        let budget = |bytes| Budget::new(bytes, metrics.working_bytes.clone());
        let for_batches = working_bytes / PARTS_OF_MEMORY;
        let queue = |name, places, running| {
            let plan = Plan { name, threads, places, running };
            Queue::new(&plan, metrics.queue_depth(name)).map(Arc::new)
        };
        Ok(Self {
            // A place is an estimated millisecond here, so nothing waits for much over a second.
            short: queue("short", 1024 * threads, None)?,
            keys: queue("keys", 128 * threads, None)?,
            batches: (queue("batches", 64, Some(2))?, budget(for_batches)),
            curves: (queue("curves", 64, Some(4))?, budget(working_bytes - for_batches)),
            precedence: Precedence::new(threads, ["short", "keys"].map(|name| metrics.queue_depth(name)))
                .into(),
            passes: Passes::new(engine.clone(), Arc::clone(metrics)).into(),
            engine: engine.clone(),
            metrics: Arc::clone(metrics),
        })
    }

    /// Reads a request and finds it a place, or refuses it.
    pub async fn start(&self, kind: Kind, body: Vec<u8>, ticket: Ticket) -> Result<Work, Problem> {
        let (question, Estimate { time, bytes }, mut ticket) = self.read(kind, body, ticket).await?;
        ticket.bill.reserve(time)?;
        self.metrics.count_estimate(time);
        let (queue, places) = match kind.subject {
            _ if bytes <= SMALL_JOB_BYTES && time <= SHORT_WORK && !kind.is_open_ended => {
                (&self.short, time.as_millis() as u32 + 1)
            }
            Subject::Key if bytes <= SMALL_JOB_BYTES => (&self.keys, 1),
            Subject::Key | Subject::Batch => return self.start_long(&self.batches, question, bytes, ticket),
            Subject::Curve => return self.start_long(&self.curves, question, bytes, ticket),
        };
        // A shared pass has no progress of its own to show.
        if let Some(single) = question.single().filter(|_| !ticket.watch.has_listener()) {
            return self.passes.submit(queue, places, single, ticket);
        }
        let engine = self.engine.clone();
        let metrics = Arc::clone(&self.metrics);
        Ok(Box::pin(queue.submit(places, move || {
            let mut ticket = ticket;
            let (answer, spent) =
                meter::on_this_thread(|| question.answer(&engine, &*ticket.watch, &metrics));
            ticket.bill.spend(spent);
            answer
        })?))
    }

    fn start_long(
        &self,
        (queue, budget): &(Arc<Queue>, Budget),
        question: Box<dyn Job>,
        bytes: usize,
        ticket: Ticket,
    ) -> Result<Work, Problem> {
        let engine = self.engine.clone();
        let metrics = Arc::clone(&self.metrics);
        let precedence = Arc::clone(&self.precedence);
        let job = move |mut charge: Charge| {
            let mut ticket = ticket;
            let answer = long_job::run(&engine, &*question, &precedence, &metrics, &mut ticket, &mut charge);
            charge.release();
            answer
        };
        Ok(Box::pin(queue.submit_with(1, budget.charge(bytes)?, job)?))
    }

    async fn read(
        &self,
        kind: Kind,
        body: Vec<u8>,
        mut ticket: Ticket,
    ) -> Result<(Box<dyn Job>, Estimate, Ticket), Problem> {
        // Only a power, a shift or a fraction, plain or escaped, makes a short text slow to evaluate.
        let operators: &[u8] = if body.len() < TINY_BODY { b"^*<\\" } else { b"^*<\\/" };
        let is_quick = body.len() <= SMALL_BODY && !body.iter().any(|byte| operators.contains(byte));
        let engine = self.engine.clone();
        let read = move || {
            let estimated = |question: Box<dyn Job>| {
                let Estimate { time, bytes } = question.estimate(&engine)?;
                let time = time.saturating_add(BYTE_TIME.mul_f64(body.len() as f64));
                // Work that may not be needed can be estimated past the deadline, which would stop it.
                let time = time.min(engine.limits().deadline.unwrap_or(time));
                Ok((Estimate { time, bytes }, question))
            };
            let (read, spent) = meter::on_this_thread(|| (kind.parse)(&engine, &body).and_then(estimated));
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
