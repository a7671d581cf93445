//! One JSON entry point to the engine. The npm package's typed interface is in `js/`.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use isoscope_core::{
    BatchRequest, CheckOrderRequest, CountRequest, Engine, IsogenousRequest, LadderRequest, NeighborsRequest,
    Observer, Request, SupersingularRequest, TraceStep, ValidateRequest, VerifyRequest, VolcanoRequest,
    WalkRequest, named_curves, named_params,
};
use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;

thread_local! {
    /// An observer must be `Sync`, and a JavaScript function is not. A listener may ask a question
    /// of its own, so they stack.
    static LISTENERS: RefCell<Vec<Option<Function>>> = const { RefCell::new(Vec::new()) };
}

/// The answer's JSON, or else the error's. `listener` gets each progress event's JSON, and cancels
/// the work by returning true.
#[wasm_bindgen]
pub fn ask(path: &str, request: &str, listener: Option<Function>) -> Result<String, String> {
    let answer = match path {
        "/v1/keys/validate" => answer::<ValidateRequest>,
        "/v1/keys/validate-batch" => answer::<BatchRequest>,
        "/v1/curves/supersingular" => answer::<SupersingularRequest>,
        "/v1/curves/count" => answer::<CountRequest>,
        "/v1/curves/check-order" => answer::<CheckOrderRequest>,
        "/v1/curves/isogenous" => answer::<IsogenousRequest>,
        "/v1/curves/neighbors" => answer::<NeighborsRequest>,
        "/v1/certificates/verify" => answer::<VerifyRequest>,
        "/v1/volcano" => answer::<VolcanoRequest>,
        "/v1/volcano/walk" => answer::<WalkRequest>,
        "/v1/ladder" => answer::<LadderRequest>,
        "/v1/params" => return Ok(json!({ "params": named_params() }).to_string()),
        "/v1/curves" => return Ok(json!({ "curves": named_curves() }).to_string()),
        _ => {
            return Err(
                json!({ "code": "not_found", "detail": "there is no such route", "pointer": "" }).to_string()
            );
        }
    };
    LISTENERS.with_borrow_mut(|listeners| listeners.push(listener));
    let result = answer(request);
    LISTENERS.with_borrow_mut(Vec::pop);
    result.map_err(|error| json!(error).to_string())
}

/// The back end that this module was built for.
#[wasm_bindgen]
pub fn backend() -> String {
    Engine::default().backend().name().into()
}

fn answer<R: Request>(request: &str) -> Result<String, isoscope_core::Error> {
    let engine = Engine::default();
    let answer = engine.run_observed(&engine.parse::<R>(request.as_bytes())?, &Relay::default())?;
    Ok(serde_json::to_string(&answer).expect("an answer is JSON"))
}

#[derive(Default)]
struct Relay {
    step: Mutex<Option<TraceStep>>,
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
        let stop = listener.call1(&JsValue::UNDEFINED, &event.to_string().into());
        self.cancelled.fetch_or(stop.ok().is_none_or(|stop| stop.is_truthy()), Ordering::Relaxed);
    }

    fn trace_step(&self, step: &TraceStep) {
        if let Ok(mut latest) = self.step.lock() {
            *latest = Some(step.clone());
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
