//! Requests whose answers PARI/GP computed.

use std::collections::BTreeMap;

use isoscope_algebra::testing::sampled;
use serde_json::value::RawValue;

use super::*;

fn cases() -> Vec<Value> {
    lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lines() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/vectors");
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}.jsonl")).unwrap();
    [
        "keys",
        "public-keys",
        "supersingular",
        "count",
        "isogeny",
        "pictures",
        "search",
        "extension",
        "maps",
        "group",
        "logs",
    ]
    .map(read)
    .concat()
    .lines()
    .map(String::from)
    .collect()
}

pub(super) fn holds(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Object(fields), _) => fields.iter().all(|(name, value)| holds(value, &actual[name])),
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(expected, actual)| holds(expected, actual))
        }
        _ => expected == actual,
    }
}

/// The model is a hundred times slower than the instructions; `field` covers its wide shapes.
fn is_too_slow(backend: Backend, request: &Value) -> bool {
    let wide =
        ["1792", "2048", "3072", "4096"].iter().any(|bits| request["params"].to_string().contains(bits));
    backend == Backend::IfmaModel && (wide || request["vary"].is_string())
}

#[test]
fn every_vector_passes_on_every_back_end() {
    let cases = cases();
    let lines = lines();
    assert_eq!(cases.len(), 1405);
    for backend in Backend::testable() {
        let feasible = cases.iter().zip(&lines).filter(|(case, _)| !is_too_slow(backend, &case["request"]));
        for (case, line) in sampled(if backend == Backend::IfmaModel { 5 } else { 1 }, feasible) {
            // As written, so that a long bare integer stays exact.
            let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(line).unwrap();
            let answer =
                engine(backend).ask(case["path"].as_str().unwrap(), fields["request"].get().as_bytes(), &());
            let answer =
                answer.map_or_else(|error| json!(error), |answer| serde_json::from_str(&answer).unwrap());
            assert!(holds(&case["expect"], &answer), "{backend}: {case} gave {answer}");
        }
    }
}

/// Alone, a key takes the 4-way ladder or the scalar code; this puts the same keys in lanes.
#[test]
fn every_key_vector_passes_in_a_batch_on_every_vector_back_end() {
    let mut batches = BTreeMap::<String, (Vec<Value>, Vec<Value>)>::new();
    for mut case in
        cases().into_iter().filter(|case| case["path"] == "/v1/keys/validate" && case["status"] == 200)
    {
        let key = case["request"].as_object_mut().unwrap().remove("key").unwrap();
        let (keys, expected) = batches.entry(case["request"].to_string()).or_default();
        keys.push(key);
        expected.push(case["expect"].take());
    }
    for (options, (keys, expected)) in batches.iter().filter(|(_, (keys, _))| keys.len() > 2) {
        let mut request: Value = serde_json::from_str(options).unwrap();
        request["keys"] = json!(keys);
        for backend in
            Backend::testable().filter(|&backend| backend.lanes() > 1 && !is_too_slow(backend, &request))
        {
            let answer = ask_text::<BatchRequest>(&engine(backend), &request.to_string());
            assert!(holds(&json!(expected), &answer["results"]), "{backend}: {request} gave {answer}");
        }
    }
}
