//! The back end and the threads, from the variables that the command line reads too.

use std::num::NonZero;

use isoscope_core::{Backend, Engine, Limits};
use pyo3::prelude::*;

use crate::error::{exception, raise};

const MAX_THREADS: usize = 1024;

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn engine() -> PyResult<Engine> {
    let Some(name) = variable("ISOSCOPE_BACKEND").filter(|name| name != "auto") else {
        return Ok(Engine::default());
    };
    let backend = Backend::ALL.iter().find(|backend| backend.name() == name).ok_or_else(|| {
        let names: Vec<_> = Backend::ALL
            .iter()
            .filter(|backend| backend.is_available())
            .map(|backend| backend.name())
            .collect();
        exception(
            "invalid_request",
            &format!("ISOSCOPE_BACKEND must be auto, or one of {}", names.join(", ")),
        )
    })?;
    Engine::new(*backend, Limits::default()).map_err(raise)
}

/// The number of threads that `ISOSCOPE_THREADS` asks for, or `None` for one thread a core.
pub fn threads() -> PyResult<Option<NonZero<usize>>> {
    let read = |text: String| {
        let detail = format!("ISOSCOPE_THREADS must be a number from 1 to {MAX_THREADS}");
        let count = text.parse::<NonZero<usize>>().ok().filter(|count| count.get() <= MAX_THREADS);
        count.ok_or_else(|| exception("invalid_request", &detail))
    };
    variable("ISOSCOPE_THREADS").map(read).transpose()
}
