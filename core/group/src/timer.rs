//! The time limit of work that answers with what it has when it is stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use isoscope_algebra::observer::Observer;

const TICK_SECONDS: f64 = 0.1;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn now() -> f64 {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance, js_name = now)]
        fn milliseconds() -> f64;
    }
    milliseconds() / 1000.0
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn now() -> f64 {
    static ORIGIN: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    ORIGIN.elapsed().as_secs_f64()
}

/// Cancels work when its time is up, or when the caller's observer does.
pub struct Timer<'a> {
    started: f64,
    seconds: f64,
    ticks: AtomicU64,
    observer: &'a dyn Observer,
}

impl<'a> Timer<'a> {
    /// A timer whose time runs from now.
    pub fn start(seconds: f64, observer: &'a dyn Observer) -> Self {
        Self { started: now(), seconds, ticks: AtomicU64::new(0), observer }
    }

    /// The seconds since it started.
    pub fn elapsed(&self) -> f64 {
        now() - self.started
    }

    /// True about ten times a second, for one caller.
    pub fn has_ticked(&self) -> bool {
        let ticks = ((now() - self.started) / TICK_SECONDS) as u64;
        self.ticks.load(Relaxed) < ticks && self.ticks.fetch_max(ticks, Relaxed) < ticks
    }

    /// Progress in milliseconds, for work whose end cannot be foreseen.
    pub fn report(&self) {
        let total = (self.seconds * 1000.0) as u64;
        self.observer.progress((((now() - self.started) * 1000.0) as u64).min(total), total);
    }
}

impl Observer for Timer<'_> {
    /// The seconds that are left, which may be below 0.
    fn seconds_left(&self) -> f64 {
        self.seconds - (now() - self.started)
    }

    fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled() || self.seconds.is_finite() && self.seconds_left() <= 0.0
    }

    fn is_timed(&self) -> bool {
        true
    }
}

/// A timer that also reports the time as it passes.
pub struct Ticking<'a>(pub &'a Timer<'a>);

impl Observer for Ticking<'_> {
    fn seconds_left(&self) -> f64 {
        self.0.seconds_left()
    }

    fn is_cancelled(&self) -> bool {
        if self.0.has_ticked() {
            self.0.report();
        }
        self.0.is_cancelled()
    }

    fn is_timed(&self) -> bool {
        true
    }
}
