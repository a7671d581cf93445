//! One JSON entry point to the engine, the values, and key exchange. The npm package's typed interface is in `js/`.

pub mod exchange;
mod host;
pub mod keys;
pub mod logarithm;
pub mod signatures;
pub mod signing;
pub mod values;

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use isoscope_core::{Engine, Error, Observer, TraceStep};
use serde_json::json;
use wasm_bindgen::prelude::*;

use host::Listener;

#[global_allocator]
static ALLOCATOR: isoscope_core::WipingAllocator = isoscope_core::WipingAllocator;

thread_local! {
    /// An observer must be `Sync`, and a JavaScript function is not. A listener may ask a question
    /// of its own, so they stack.
    static LISTENERS: RefCell<Vec<Option<Listener>>> = const { RefCell::new(Vec::new()) };
}

/// The answer's JSON, or else the error's. `listener` gets each progress event's JSON, and cancels
/// the work by returning true.
#[wasm_bindgen]
pub fn ask(path: &str, request: &str, listener: Option<Listener>) -> Result<String, String> {
    listening(listener, |observer| Engine::default().ask(path, request.as_bytes(), observer)).map_err(refusal)
}

fn listening<T>(listener: Option<Listener>, work: impl FnOnce(&dyn Observer) -> T) -> T {
    LISTENERS.with_borrow_mut(|listeners| listeners.push(listener));
    let result = work(&Relay::default());
    LISTENERS.with_borrow_mut(Vec::pop);
    result
}

/// The back end that this module was built for.
#[wasm_bindgen]
pub fn backend() -> String {
    Engine::default().backend().name().into()
}

fn refusal(error: Error) -> String {
    json!(error).to_string()
}

#[derive(Default)]
struct Relay {
    step: Mutex<Option<TraceStep>>,
    answer: Mutex<Option<String>>,
    cancelled: AtomicBool,
}

impl Observer for Relay {
    fn progress(&self, done: u64, total: u64) {
        let Some(listener) = LISTENERS.with_borrow(|listeners| listeners.last().cloned().flatten()) else {
            return;
        };
        let mut event = json!({ "done": done, "total": total });
        if let Some(step) = self.step.lock().ok().and_then(|mut step| step.take()) {
            event["step"] = json!(step);
        }
        if let Some(answer) = self.answer.lock().ok().and_then(|mut answer| answer.take()) {
            event["answer"] = serde_json::from_str(&answer).unwrap_or_default();
        }
        let stop = listener.notify(&event.to_string());
        self.cancelled.fetch_or(stop, Ordering::Relaxed);
    }

    fn trace_step(&self, step: &TraceStep) {
        if let Ok(mut latest) = self.step.lock() {
            *latest = Some(step.clone());
        }
    }

    fn interim_answer(&self, json: &dyn Fn() -> String) {
        if let Ok(mut latest) = self.answer.lock() {
            *latest = Some(json());
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
