//! The core's errors as the exceptions of the package.

use isoscope_core::{Action, Advice, Error};
use pyo3::prelude::*;

pub fn exception(code: &str, detail: &str) -> PyErr {
    placed(code, detail, "")
}

#[cold]
fn placed(code: &str, detail: &str, pointer: &str) -> PyErr {
    Python::attach(|py| {
        let made = py
            .import("isoscope._errors")
            .and_then(|errors| errors.call_method1("_for_code", (code, detail, pointer)));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// The exception for an error of a value, which has no request to point into.
pub fn refuse(mut error: Error) -> PyErr {
    error.pointer.clear();
    raise(error)
}

pub fn raise(error: Error) -> PyErr {
    let code = serde_json::json!(error.code);
    let detail = match error.advice.as_deref() {
        Some(Advice { cause, field, value: Some(value), .. }) => format!("{cause}; use {field}={value:?}"),
        Some(Advice { cause, action: Action::Remove, .. }) => format!("{cause}; leave it out"),
        Some(Advice { cause, .. }) => cause.clone(),
        None => error.detail,
    };
    placed(code.as_str().unwrap_or("internal"), &detail, &error.pointer)
}
