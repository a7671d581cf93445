//! A logarithm that keeps its distinguished points, so that it can be resumed or shared among workers.

use isoscope_core::algebra::DistinguishedPoints;
use isoscope_core::{Engine, Error, LogRequest};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{Listener, Uint8Array};
use crate::{listening, refusal};

/// The JSON of `{answer, count, steps}`, and the bytes of the points. Without a request it only merges `saved`.
#[wasm_bindgen]
pub fn search_log(
    request: Option<String>,
    saved: Vec<Uint8Array>,
    listener: Option<Listener>,
) -> Result<Vec<JsValue>, String> {
    let points = DistinguishedPoints::default();
    saved.iter().try_for_each(|bytes| points.merge(&bytes.to_vec())).map_err(refusal)?;
    let answer = request.map(|request| search(&request, &points, listener)).transpose().map_err(refusal)?;
    let summary = json!({ "answer": answer, "count": points.count(), "steps": points.steps() });
    Ok(vec![summary.to_string().into(), Uint8Array::new(&points.to_bytes()).into()])
}

fn search(request: &str, points: &DistinguishedPoints, listener: Option<Listener>) -> Result<Value, Error> {
    let engine = Engine::default();
    let mut request: LogRequest = engine.parse(request.as_bytes())?;
    request.saved = Some(points.clone());
    Ok(json!(listening(listener, |observer| engine.run_observed(&request, observer))?))
}
