//! Computing off the async threads, on bounded queues, with short work apart from long work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use isoscope_core::{Engine, Observer, Request};
use tokio::sync::{Semaphore, oneshot};

use super::problem::Problem;

/// A request that is expected to take longer than this goes to the long queue.
const SHORT_WORK: Duration = Duration::from_millis(20);
const SHORT_JOBS: usize = 1024;
const LONG_JOBS: usize = 64;
/// A rayon thread that waits for part of its job starts another on the same stack.
const STACK_BYTES: usize = 32 << 20;

pub struct Workers {
    short: Queue,
    long: Queue,
}

struct Queue {
    pool: rayon::ThreadPool,
    places: Arc<Semaphore>,
}

enum Step<R> {
    Answered(Vec<u8>),
    TooLong(R),
}

impl Workers {
    pub fn new(threads: usize) -> io::Result<Self> {
        Ok(Self {
            short: Queue::new("short", threads, SHORT_JOBS)?,
            long: Queue::new("long", threads, LONG_JOBS)?,
        })
    }

    /// The answer's JSON. Dropping the future stops the work.
    pub async fn answer<R: Request + Send + 'static>(
        &self,
        engine: &Engine,
        body: Vec<u8>,
    ) -> Result<Vec<u8>, Problem> {
        let interest = Interest::default();
        let (first_engine, abandoned) = (engine.clone(), interest.0.clone());
        let step = self.short.run(move || {
            let request: R = first_engine.parse(&body)?;
            if first_engine.estimate(&request)? > SHORT_WORK {
                return Ok(Step::TooLong(request));
            }
            compute(&first_engine, &request, &abandoned).map(Step::Answered)
        });
        match step.await? {
            Step::Answered(json) => Ok(json),
            Step::TooLong(request) => {
                let (engine, abandoned) = (engine.clone(), interest.0.clone());
                self.long.run(move || compute(&engine, &request, &abandoned)).await
            }
        }
    }
}

fn compute(engine: &Engine, request: &impl Request, abandoned: &Abandoned) -> Result<Vec<u8>, Problem> {
    let answer = engine.run_observed(request, abandoned)?;
    serde_json::to_vec(&answer).map_err(|cause| Problem::internal(cause.to_string()))
}

impl Queue {
    fn new(name: &'static str, threads: usize, places: usize) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            .thread_name(move |index| format!("{name}-{index}"))
            // The job's dropped sender fails its request; without a handler rayon would abort.
            .panic_handler(|_| {})
            .build();
        Ok(Self { pool: pool.map_err(io::Error::other)?, places: Arc::new(Semaphore::new(places)) })
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "overloaded",
                "too much work is waiting; try again shortly",
            )
        })?;
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn_fifo(move || {
            if !sender.is_closed() {
                let result = job();
                drop(place);
                // The client may have left meanwhile.
                let _ = sender.send(result);
            }
        });
        receiver.await.unwrap_or_else(|_| Err(Problem::internal("the computation failed; please report it")))
    }
}

#[derive(Default)]
struct Abandoned(AtomicBool);

impl Observer for Abandoned {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Lives as long as someone waits for the answer.
#[derive(Default)]
struct Interest(Arc<Abandoned>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_job_and_frees_its_place() {
        let queue = Queue::new("test", 1, 2).unwrap();
        for _ in 0..4 {
            let failure = queue.run::<()>(|| panic!("expected by this test")).await.unwrap_err();
            assert_eq!(failure.into_response().status(), 500);
        }
        assert_eq!(queue.run(|| Ok(7)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_with_retry_after() {
        let queue = Queue::new("test", 1, 1).unwrap();
        let (release, released) = std::sync::mpsc::channel();
        let (held, refused) = tokio::join!(biased; queue.run(move || Ok(released.recv().is_ok())), async {
            let refused = queue.run(|| Ok(())).await;
            release.send(()).unwrap();
            refused
        });
        assert!(held.unwrap());
        let response = refused.unwrap_err().into_response();
        assert_eq!((response.status().as_u16(), &response.headers()["retry-after"]), (503, &1.into()));
    }
}
