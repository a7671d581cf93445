//! Which checks decide an audit's exit status.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use isoscope_core::{AuditAnswer, AuditVerdict, CheckResult, Observer};

use crate::cli::output::Outcome;

/// The time that the precautions still get, when only the verdict is wanted.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Policy {
    /// Every check counts, including the precautions of SafeCurves
    Safecurves,
    /// Only the checks of claims and attacks count, as they do for the verdict
    Attacks,
}

impl Policy {
    pub fn outcome(self, answer: &AuditAnswer) -> Outcome {
        match (self, answer.result, answer.verdict) {
            (Self::Safecurves, CheckResult::Pass, _) | (Self::Attacks, _, AuditVerdict::Sound) => {
                Outcome::Yes
            }
            (Self::Safecurves, CheckResult::Fail, _) | (Self::Attacks, _, AuditVerdict::Weak) => Outcome::No,
            _ => Outcome::Undecided,
        }
    }
}

/// Stops an audit soon after its verdict is known.
pub struct UntilDecided<'a> {
    watcher: &'a dyn Observer,
    started: Instant,
    is_decided: AtomicBool,
}

impl<'a> UntilDecided<'a> {
    pub fn new(watcher: &'a dyn Observer) -> Self {
        Self { watcher, started: Instant::now(), is_decided: AtomicBool::new(false) }
    }
}

impl Observer for UntilDecided<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.watcher.progress(done, total);
    }

    fn interim_answer(&self, json: &dyn Fn() -> String) {
        #[derive(serde::Deserialize)]
        struct Interim {
            verdict: AuditVerdict,
        }
        let interim = serde_json::from_str::<Interim>(&json());
        self.is_decided
            .store(interim.is_ok_and(|interim| interim.verdict != AuditVerdict::Undecided), Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.watcher.is_cancelled() || self.is_decided.load(Relaxed) && self.started.elapsed() > GRACE
    }
}
