//! Long work: on threads of its own, while the caller's waits without the GIL, reports progress and hears Ctrl-C.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use isoscope_core::{Error, ErrorCode, Observer};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{exception, raise, refuse};
use crate::settings;

/// Up to this size of a field and of a scalar, a power or a multiple takes milliseconds, and needs no watching.
pub const QUICK_BITS: u64 = 1600;
/// Up to this size in bits, a power or a multiple takes about as long as releasing the GIL does.
const INSTANT_BITS: u64 = 128;
const TICK: Duration = Duration::from_millis(50);
/// How long cancelled work has to stop. Work that has not by then is in a step that cannot be cancelled, and is left to
/// end by itself.
const TIME_TO_STOP: Duration = Duration::from_millis(500);
/// How long work runs on the caller's thread. Ctrl-C waits no longer, and work that starts again has lost no more.
const TIME_ON_CALLER: Duration = Duration::from_millis(100);
const MAX_IDLE_POOLS: usize = 2;

/// Called with how much is done, and of how much.
pub type Progress<'py> = Option<Bound<'py, PyAny>>;

/// A call has a pool to itself, so that a search in one thread cannot hold up a short call in another.
struct Pool {
    threads: ThreadPool,
    asked: Option<NonZero<usize>>,
    process: u32,
}

/// It is locked only under the GIL, and so never while Python forks.
static IDLE_POOLS: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    fn take(_: Python) -> PyResult<Self> {
        let asked = settings::threads()?;
        let process = std::process::id();
        while let Some(pool) = lock(&IDLE_POOLS).pop() {
            if pool.process != process {
                // Its threads stayed in the parent of a fork, and dropping it would try to wake them.
                std::mem::forget(pool);
            } else if pool.asked == asked {
                return Ok(pool);
            }
        }
        let count = asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let threads = ThreadPoolBuilder::new().num_threads(count).build();
        let threads =
            threads.map_err(|cause| exception("internal", &format!("cannot start threads: {cause}")))?;
        Ok(Self { threads, asked, process })
    }

    fn give_back(self, _: Python) {
        let mut idle = lock(&IDLE_POOLS);
        if idle.len() < MAX_IDLE_POOLS {
            idle.push(self);
        }
    }
}

#[derive(Default)]
struct Watch {
    is_cancelled: AtomicBool,
    latest: Mutex<Option<(u64, u64)>>,
}

impl Observer for Watch {
    fn progress(&self, done: u64, total: u64) {
        *lock(&self.latest) = Some((done, total));
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl Watch {
    fn report(&self, progress: &Progress) -> PyResult<()> {
        let latest = lock(&self.latest).take();
        if let (Some(callback), Some((done, total))) = (progress, latest) {
            callback.call1((done, (total < u64::MAX).then_some(total)))?;
        }
        Ok(())
    }
}

/// Cancels work after a time, or when the caller's observer does.
pub struct Deadline<'a>(pub Option<Instant>, pub &'a dyn Observer);

impl Observer for Deadline<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.1.progress(done, total);
    }

    fn is_cancelled(&self) -> bool {
        self.1.is_cancelled() || self.0.is_some_and(|end| Instant::now() >= end)
    }
}

/// Runs work that is like a power of this size. Only long work is given a copy of the value, and threads.
#[inline]
pub fn on_value<V: Clone + Send + Sync + 'static, T: Send + 'static>(
    py: Python,
    value: &V,
    bits: u64,
    work: impl FnOnce(&V, &dyn Observer) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    if bits <= INSTANT_BITS {
        return work(value, &()).map_err(refuse);
    }
    let value = value.clone();
    run_value(py, bits <= QUICK_BITS, None, move |observer| work(&value, observer))
}

/// Runs work whose length cannot be foreseen. It starts on the caller's thread, and starts again on threads that hear
/// Ctrl-C if it takes long. What its values have learnt by then is kept.
pub fn patiently<T: Send + 'static>(
    py: Python,
    work: impl Fn(&dyn Observer) -> Result<T, Error> + Send + Sync + 'static,
) -> PyResult<T> {
    let deadline = Deadline(Some(Instant::now() + TIME_ON_CALLER), &());
    match py.detach(|| isoscope_group::alone(|| work(&deadline))) {
        Err(error) if error.code == ErrorCode::Cancelled => run_value(py, false, None, work),
        outcome => outcome.map_err(refuse),
    }
}

/// Runs a value's work. If it is quick, it runs on the caller's thread alone, since handing it over would take longer.
pub fn run_value<T: Send + 'static>(
    py: Python,
    is_quick: bool,
    progress: Progress,
    work: impl FnOnce(&dyn Observer) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    if is_quick && progress.is_none() {
        return py.detach(|| isoscope_group::alone(|| work(&()))).map_err(refuse);
    }
    run(py, as_callback(py, progress)?, move |observer| Ok(work(observer)))?.map_err(refuse)
}

/// A caller may give a progress bar in place of a function.
pub fn as_callback<'py>(py: Python<'py>, progress: Progress<'py>) -> PyResult<Progress<'py>> {
    progress
        .map(|progress| py.import("isoscope._progress")?.call_method1("callback", (progress,)))
        .transpose()
}

pub fn run<T: Send + 'static>(
    py: Python,
    progress: Progress,
    work: impl FnOnce(&dyn Observer) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    run_keeping(py, progress, work, |_, interruption, _| interruption)
}

/// If interrupted work still gives a result, `keep` makes the exception that carries it.
pub fn run_keeping<T: Send + 'static>(
    py: Python,
    progress: Progress,
    work: impl FnOnce(&dyn Observer) -> Result<T, Error> + Send + 'static,
    keep: fn(Python, PyErr, T) -> PyErr,
) -> PyResult<T> {
    let pool = Pool::take(py)?;
    let watch = Arc::new(Watch::default());
    let observer = Arc::clone(&watch);
    let (sender, mut receiver) = mpsc::channel();
    pool.threads.spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&*observer)));
        // Nobody waits for work that was left.
        let _ = sender.send(outcome.unwrap_or_else(|_| Err(Error::self_check("the library panicked"))));
    });
    let interruption = loop {
        let outcome = wait(py, &mut receiver, TICK);
        let heard = watch.report(&progress);
        if let Some(outcome) = outcome {
            pool.give_back(py);
            return heard.and_then(|()| outcome.map_err(raise));
        }
        if let Err(interruption) = heard.and_then(|()| py.check_signals()) {
            break interruption;
        }
    };
    watch.is_cancelled.store(true, Relaxed);
    Err(match wait(py, &mut receiver, TIME_TO_STOP) {
        Some(Ok(result)) => keep(py, interruption, result),
        _ => interruption,
    })
}

fn wait<T: Send>(py: Python, receiver: &mut Receiver<T>, time: Duration) -> Option<T> {
    py.detach(move || receiver.recv_timeout(time).ok())
}
