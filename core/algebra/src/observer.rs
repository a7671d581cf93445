//! Watching and stopping long work.

use serde::Serialize;

use crate::error::{Error, ErrorCode, Result};
use crate::names::named_enum;

/// Receives reports of progress, and can cancel the work. `()` does neither.
///
/// Its methods are called often, and from any thread that works on the request.
pub trait Observer: Sync {
    /// Reports that `done` of at most `total` keys or steps are finished.
    fn progress(&self, done: u64, total: u64) {
        let _ = (done, total);
    }

    /// Reports what a count has learnt about the trace modulo one more prime. It comes before that step's `progress`.
    fn trace_step(&self, step: &TraceStep) {
        let _ = step;
    }

    /// Reports that an audit or a search has got further. `json` writes the answer that it would give if it were
    /// stopped now. It comes before a `progress`.
    fn interim_answer(&self, json: &dyn Fn() -> String) {
        let _ = json;
    }

    /// The work has found that its costliest step is still to come, with about this time and this much memory.
    /// If this gives false, the work ends with [`ErrorCode::Cancelled`]. It is for our service, and is not a stable interface.
    #[doc(hidden)]
    fn allows(&self, seconds: f64, bytes: usize) -> bool {
        let _ = (seconds, bytes);
        true
    }

    /// Whether the work is stopped when its own time is up, and so need not be refused for its estimate. It is not a
    /// stable interface.
    #[doc(hidden)]
    fn is_timed(&self) -> bool {
        false
    }

    /// The time until the work is stopped. It is not a stable interface.
    #[doc(hidden)]
    fn seconds_left(&self) -> f64 {
        f64::INFINITY
    }

    /// Whether to cancel. Once this is true, the work ends with [`ErrorCode::Cancelled`], but an audit or a search
    /// gives what it has.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// What one small prime showed about the trace of Frobenius.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TraceStep {
    /// The prime ℓ.
    pub prime: u32,
    /// The modulus of `residues`: the prime ℓ, or the power of it that the step reached.
    pub modulus: u32,
    /// How the prime was examined: as an Elkies prime, as an Atkin prime, or by Schoof's method.
    pub kind: StepKind,
    /// The values that the trace can have modulo `modulus`, in rising order.
    pub residues: Vec<u32>,
    /// About how many traces are left to try, as a power of 2.
    pub candidates_log2: f64,
}

impl TraceStep {
    #[doc(hidden)]
    pub fn new(prime: u32, modulus: u32, kind: StepKind, residues: Vec<u32>, candidates_log2: f64) -> Self {
        Self { prime, modulus, kind, residues, candidates_log2 }
    }
}

named_enum! {
    /// How a count examined a small prime ℓ.
    pub enum StepKind ("kind of step") {
        /// An Elkies prime: there is a rational ℓ-isogeny, and Frobenius has an eigenvalue on its kernel.
        Elkies = "elkies",
        /// An Atkin prime: there is no rational ℓ-isogeny, which leaves several residues for the trace.
        Atkin = "atkin",
        /// Schoof's method: Frobenius was computed on the whole ℓ-torsion.
        Schoof = "schoof",
    }
}

/// Passes on cancellation alone, for the parts of a job that counts its progress itself.
pub struct Muted<'a>(pub &'a dyn Observer);

impl Observer for Muted<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

pub fn checkpoint(observer: &dyn Observer) -> Result<()> {
    if observer.is_cancelled() {
        return Err(Error::new(ErrorCode::Cancelled, "the work was cancelled"));
    }
    Ok(())
}

/// The work's result, or `None` if it was cancelled.
pub fn unless_cancelled<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.code == ErrorCode::Cancelled => Ok(None),
        outcome => outcome.map(Some),
    }
}
