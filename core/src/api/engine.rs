//! The entry point: a back end and limits, which together answer requests.

use std::sync::Arc;
use std::time::Duration;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{Backend, words};
use isoscope_algebra::observer::Observer;
use isoscope_group::{MAX_FIELD_BITS, Settings, Work};

use super::memory::WorkingMemory;
use super::{FieldSize, cost};
use isoscope_algebra::error::At;

/// The limits past which an [`Engine`] refuses a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most keys in one [`BatchRequest`](crate::BatchRequest), and the most signatures in one batch.
    pub max_batch_keys: usize,
    /// The size in bits of the largest field, and of any integer. At most [`Limits::MOST_PRIME_BITS`].
    pub max_prime_bits: u64,
    /// The size in bits of the largest field for counting a general curve, and of the largest p for neighbors,
    /// volcanoes and walks. At most [`Limits::MOST_COUNT_BITS`].
    pub max_count_bits: u64,
    /// The time allowed for a request. One that is expected to take longer is refused before it starts. To stop one
    /// that does take longer, use an [`Observer`].
    pub deadline: Option<Duration>,
}

impl Limits {
    /// The size in bits of the largest prime that the arithmetic is built and tested for.
    pub const MOST_PRIME_BITS: u64 = MAX_FIELD_BITS;
    /// The size in bits of the largest prime that the arithmetic of polynomials is built for.
    pub const MOST_COUNT_BITS: u64 = words::MAX_BITS;

    /// Refuses a batch whose `field` has too many entries.
    pub(super) fn admit_batch(&self, count: usize, field: &str) -> Result<()> {
        if count > self.max_batch_keys {
            let detail =
                format!("the batch has {count} {field}, and the limit is {}; split it", self.max_batch_keys);
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at(&format!("/{field}")));
        }
        Ok(())
    }

    /// What the values are held to, apart from a deadline.
    pub(super) fn settings(&self) -> Settings {
        Settings {
            max_field_bits: self.max_prime_bits,
            max_count_bits: self.max_count_bits,
            ..Settings::default()
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_batch_keys: 10_000,
            max_prime_bits: Self::MOST_PRIME_BITS,
            max_count_bits: Self::MOST_COUNT_BITS,
            deadline: None,
        }
    }
}

/// Answers requests. It can be shared between threads.
#[derive(Clone, Debug)]
pub struct Engine {
    backend: Backend,
    limits: Limits,
}

/// A question for an [`Engine`]. Only this crate's request types implement it.
pub trait Request: Sealed + WorkingMemory {
    /// What the engine returns.
    type Answer: serde::Serialize;

    /// Use [`Engine::run_observed`].
    #[doc(hidden)]
    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<Self::Answer>;
}

/// Keeps [`Request::answer`] to this crate, which checks the limits first.
pub struct Token(());

pub trait Sealed: Sized {
    fn from_json(json: &[u8], limits: &Limits) -> Result<Self>;
    /// The request's estimated time. Estimating is always quick: no primality test and no factoring.
    fn seconds(&self, engine: &Engine) -> Result<f64>;

    /// The time of work that may turn out not to be needed. It is held to the deadline only if it is needed.
    fn further_seconds(&self, _: &Engine) -> Result<f64> {
        Ok(0.0)
    }
}

impl Default for Engine {
    /// An engine with the fastest back end and the default limits.
    fn default() -> Self {
        Self { backend: Backend::fastest(), limits: Limits::default() }
    }
}

impl Engine {
    /// An engine with this back end and these limits. Fails if this processor cannot run `backend`, or if a limit is
    /// higher than the library supports.
    pub fn new(backend: Backend, limits: Limits) -> Result<Self> {
        if !backend.is_available() {
            let detail = format!(
                "this processor cannot run {backend}; its fastest back end is {}",
                Backend::fastest()
            );
            return Err(Error::new(ErrorCode::InvalidRequest, detail));
        }
        if limits.max_prime_bits > Limits::MOST_PRIME_BITS {
            let detail = format!("the limit on p can be at most {} bits", Limits::MOST_PRIME_BITS);
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        if limits.max_count_bits > Limits::MOST_COUNT_BITS {
            let detail =
                format!("the limit on p for counting can be at most {} bits", Limits::MOST_COUNT_BITS);
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        Ok(Self { backend, limits })
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The settings that this engine's fields hand to their values.
    pub(crate) fn settings(&self) -> Settings {
        let engine = self.clone();
        let admit = move |work: Work| {
            engine.admit(match work {
                Work::Count(field, method) => {
                    cost::count_seconds(engine.backend, method, field.q(), field.degree())
                }
                Work::Neighbors(field, degree) => cost::neighbors_seconds(FieldSize::of_field(field), degree),
            })
        };
        let deadline = self.limits.deadline.map(|_| Arc::new(admit) as _);
        Settings { backend: self.backend, deadline, ..self.limits.settings() }
    }

    /// Reads a request from JSON. An error points to the field at fault.
    pub fn parse<R: Request>(&self, json: &[u8]) -> Result<R> {
        R::from_json(json, &self.limits)
    }

    /// A rough and cautious guess at the time that a request takes, or the limit that it breaks.
    pub fn estimate(&self, request: &impl Request) -> Result<Duration> {
        let seconds = request.seconds(self)?;
        self.admit(seconds)?;
        Ok(duration(seconds + request.further_seconds(self)?))
    }

    /// A cautious guess at the bytes that answering a request takes, its answer's JSON included. Work whose size shows
    /// only as it runs asks its observer for more. It is for our service, and is not a stable interface.
    #[doc(hidden)]
    pub fn working_memory(&self, request: &impl Request) -> Result<usize> {
        Ok(request.bytes(self)? as usize)
    }

    /// Admits the costliest step of running work, once its time and memory are known and before it begins.
    pub(super) fn admit_step(&self, seconds: f64, bytes: f64, observer: &dyn Observer) -> Result<()> {
        self.admit(seconds)?;
        if !observer.allows(seconds, bytes as usize) {
            return Err(Error::new(
                ErrorCode::Cancelled,
                "the work was not allowed the time or memory that it needs",
            ));
        }
        Ok(())
    }

    pub(super) fn admit(&self, seconds: f64) -> Result<()> {
        let estimate = duration(seconds);
        match self.limits.deadline {
            Some(deadline) if estimate > deadline => Err(Error::new(
                ErrorCode::LimitExceeded,
                format!(
                    "this would take about {estimate:.1?}, and the deadline is {deadline:?}; \
                     send less at once, or use a smaller prime or a faster method"
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Answers a request.
    pub fn run<R: Request>(&self, request: &R) -> Result<R::Answer> {
        self.run_observed(request, &())
    }

    /// Answers a request, reporting to an observer that can cancel it.
    pub fn run_observed<R: Request>(&self, request: &R, observer: &dyn Observer) -> Result<R::Answer> {
        self.admit(request.seconds(self)?)?;
        request.answer(self, observer, Token(()))
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
