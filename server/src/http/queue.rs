//! Bounded queues in front of threads that compute.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::problem::Problem;

/// A rayon thread that waits for part of its job starts another on the same stack.
const STACK_BYTES: usize = 32 << 20;

pub struct Queue {
    places: Arc<Semaphore>,
    threads: Threads,
}

enum Threads {
    Shared(Arc<ThreadPool>),
    /// A job has a pool to itself. In a shared one, a thread that waits for the rest of its job
    /// would start another, and hold back the first one's answer for as long as that takes.
    Exclusive {
        turns: Arc<Semaphore>,
        idle: Arc<Mutex<Vec<Arc<ThreadPool>>>>,
    },
}

/// An exclusive pool, until its job ends.
struct Turn {
    pool: Arc<ThreadPool>,
    idle: Arc<Mutex<Vec<Arc<ThreadPool>>>>,
    _permit: OwnedSemaphorePermit,
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(&self.pool));
    }
}

fn pool(name: &'static str, threads: usize, on_start: fn(usize)) -> io::Result<Arc<ThreadPool>> {
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .thread_name(move |index| format!("{name}-{index}"))
        .start_handler(on_start)
        // The job's dropped sender fails its request; without a handler rayon would abort.
        .panic_handler(|_| {});
    builder.build().map(Arc::new).map_err(io::Error::other)
}

/// Only Linux gives each thread a priority of its own. Where it is refused, the threads share alike.
fn give_way(_: usize) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

impl Queue {
    pub fn shared(name: &'static str, threads: usize, places: usize) -> io::Result<Self> {
        Ok(Self {
            places: Arc::new(Semaphore::new(places)),
            threads: Threads::Shared(pool(name, threads, |_| {})?),
        })
    }

    /// At most `running` jobs run at once, at a low priority.
    pub fn exclusive(name: &'static str, threads: usize, places: usize, running: usize) -> io::Result<Self> {
        let pools = (0..running).map(|_| pool(name, threads, give_way)).collect::<io::Result<_>>()?;
        let threads = Threads::Exclusive {
            turns: Arc::new(Semaphore::new(running)),
            idle: Arc::new(Mutex::new(pools)),
        };
        Ok(Self { places: Arc::new(Semaphore::new(places)), threads })
    }

    /// Takes a place at once, or refuses. Dropping the future gives up the job, unless it has begun.
    pub fn submit<T: Send + 'static, J: FnOnce() -> Result<T, Problem> + Send + 'static>(
        self: &Arc<Self>,
        job: J,
    ) -> Result<impl Future<Output = Result<T, Problem>> + use<T, J>, Problem> {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "overloaded",
                "too much work is waiting; try again shortly",
            )
        })?;
        let queue = Arc::clone(self);
        Ok(async move {
            let ((pool, turn), (sender, receiver)) = (queue.threads.next().await, oneshot::channel());
            pool.spawn_fifo(move || {
                if !sender.is_closed() {
                    let result = job();
                    drop((place, turn));
                    // The client may have left meanwhile.
                    let _ = sender.send(result);
                }
            });
            receiver
                .await
                .unwrap_or_else(|_| Err(Problem::internal("the computation failed; please report it")))
        })
    }
}

impl Threads {
    async fn next(&self) -> (Arc<ThreadPool>, Option<Turn>) {
        match self {
            Self::Shared(pool) => (Arc::clone(pool), None),
            Self::Exclusive { turns, idle } => {
                let _permit = Arc::clone(turns).acquire_owned().await.expect("the semaphore is never closed");
                let pool =
                    idle.lock().unwrap_or_else(PoisonError::into_inner).pop().expect("a turn has a pool");
                (Arc::clone(&pool), Some(Turn { pool, idle: Arc::clone(idle), _permit }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    fn queues(places: usize) -> [Arc<Queue>; 2] {
        [Queue::shared("test", 1, places), Queue::exclusive("test", 1, places, 1)]
            .map(|queue| queue.unwrap().into())
    }

    #[tokio::test]
    async fn a_panic_fails_one_job_and_frees_its_place() {
        for queue in queues(2) {
            for _ in 0..4 {
                let failure =
                    queue.submit::<(), _>(|| panic!("expected by this test")).unwrap().await.unwrap_err();
                assert_eq!(failure.into_response().status(), 500);
            }
            assert_eq!(queue.submit(|| Ok(7)).unwrap().await.unwrap(), 7);
        }
    }

    #[tokio::test]
    async fn a_full_queue_refuses_with_retry_after_until_a_job_is_given_up() {
        for queue in queues(1) {
            let waiting = queue.submit(|| Ok(())).unwrap();
            let response = queue.submit(|| Ok(())).err().unwrap().into_response();
            assert_eq!((response.status().as_u16(), &response.headers()["retry-after"]), (503, &1.into()));
            drop(waiting);
            assert_eq!(queue.submit(|| Ok(7)).unwrap().await.unwrap(), 7);
        }
    }
}
