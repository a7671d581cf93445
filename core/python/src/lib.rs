//! `isoscope._native`: the core's values as Python's classes, and handles to its keys. The package around it adds what
//! needs no speed.

// Its classes register themselves at load, and a test program has no Python to link them to.
#![cfg(not(test))]

mod curve;
mod element;
mod embedding;
mod error;
mod field;
mod group;
mod integer;
mod integers;
mod isogeny;
mod keys;
mod logarithm;
mod morphism;
mod point;
mod polynomial;
mod settings;
mod signing;
mod units;
mod work;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

#[global_allocator]
static ALLOCATOR: isoscope_core::WipingAllocator = isoscope_core::WipingAllocator;

type Object<'py> = Bound<'py, PyAny>;

/// Calls a function of `isoscope._foreign`, which converts the values of other libraries.
#[cold]
fn foreign<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("isoscope._foreign").map(Bound::unbind))?;
    module.bind(py).call_method1(name, arguments)
}

/// The JSON answer to a JSON request.
#[pyfunction]
fn ask(py: Python, path: String, request: String, progress: work::Progress) -> PyResult<String> {
    let engine = settings::engine()?;
    work::run_keeping(
        py,
        progress,
        move |observer| engine.ask(&path, request.as_bytes(), observer),
        |py, interruption, answer| {
            interruption.value(py).setattr("_isoscope_answer", answer).err().unwrap_or(interruption)
        },
    )
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::ask;
    #[pymodule_export]
    use super::curve::{Curve, orders};
    #[pymodule_export]
    use super::integers::{class_polynomial, crt, factor, is_prime, kronecker, next_prime, random_prime};
    #[pymodule_export]
    use super::keys::{Exchange, Validator, verify_signatures};
    #[pymodule_export]
    use super::signing::SigningKey;
    #[pymodule_export]
    use super::{
        element::Element, embedding::Embedding, field::Field, isogeny::Isogeny,
        logarithm::DistinguishedPoints, point::Point, polynomial::Polynomial,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
