//! Computing off the async threads, with short work apart from long, and keys apart from curves.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use isoscope_core::{Engine, Request};

use super::problem::Problem;
use super::queue::Queue;
use super::watch::{Interest, Watch};

/// A request that is expected to take longer than this goes to a long queue.
const SHORT_WORK: Duration = Duration::from_millis(20);
const SHORT_JOBS: usize = 1024;
const LONG_JOBS: usize = 64;
/// Each has every thread, and up to about 100 MB.
const RUNNING_CURVE_JOBS: usize = 4;

pub struct Workers {
    short: Arc<Queue>,
    keys: Arc<Queue>,
    curves: Arc<Queue>,
}

/// Which long queue a route's requests take.
#[derive(Clone, Copy)]
pub enum Subject {
    Keys,
    Curves,
}

/// An answer's JSON, on its way. Dropping it stops the work.
pub type Pending = Pin<Box<dyn Future<Output = Result<String, Problem>> + Send>>;

enum Step<R> {
    Answered(String),
    TooLong(R),
}

impl Workers {
    pub fn new(threads: usize) -> io::Result<Self> {
        Ok(Self {
            short: Queue::shared("short", threads, SHORT_JOBS)?.into(),
            keys: Queue::shared("keys", threads, LONG_JOBS)?.into(),
            curves: Queue::exclusive("curves", threads, LONG_JOBS, RUNNING_CURVE_JOBS)?.into(),
        })
    }

    /// Answers a short request, and finds a long one its place.
    pub async fn start<R: Request + Send + 'static>(
        &self,
        engine: &Engine,
        body: Vec<u8>,
        subject: Subject,
        interest: Interest,
    ) -> Result<Pending, Problem> {
        let (first_engine, watch) = (engine.clone(), interest.watch());
        let step = self.short.submit(move || {
            let request: R = first_engine.parse(&body)?;
            if first_engine.estimate(&request)? > SHORT_WORK {
                return Ok(Step::TooLong(request));
            }
            compute(&first_engine, &request, &watch).map(Step::Answered)
        })?;
        let request = match step.await? {
            Step::Answered(json) => return Ok(Box::pin(async { Ok(json) })),
            Step::TooLong(request) => request,
        };
        let queue = match subject {
            Subject::Keys => &self.keys,
            Subject::Curves => &self.curves,
        };
        let (engine, watch) = (engine.clone(), interest.watch());
        let answer = queue.submit(move || compute(&engine, &request, &watch))?;
        Ok(Box::pin(async move {
            let _interest = interest;
            answer.await
        }))
    }
}

fn compute(engine: &Engine, request: &impl Request, watch: &Watch) -> Result<String, Problem> {
    let answer = engine.run_observed(request, watch)?;
    serde_json::to_string(&answer).map_err(|cause| Problem::internal(cause.to_string()))
}
