//! `isoscope._native`: handles to the core's values. The package around it gives them their Python manners.

mod curve;
mod error;
mod field;
mod integer;
mod keys;
mod settings;
mod work;

use pyo3::prelude::*;

/// The JSON answer to a JSON request.
#[pyfunction]
fn ask(py: Python, path: String, request: String, progress: work::Progress) -> PyResult<String> {
    let engine = settings::engine()?;
    work::run_keeping(
        py,
        progress,
        move |observer| engine.ask(&path, request.as_bytes(), observer),
        |answer| Some(answer.clone()),
    )
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::ask;
    #[pymodule_export]
    use super::curve::{Curve, Isogeny, Point};
    #[pymodule_export]
    use super::field::{Element, Field};
    #[pymodule_export]
    use super::keys::{Exchange, SigningKey, Validator, verify_signatures};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
