//! What this program is running on.

use isoscope_core::{Backend, Engine};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub struct Info {
    pub version: &'static str,
    /// The back end in use.
    pub backend: Backend,
    /// The back ends that this processor can run, fastest first.
    pub backends: Vec<Backend>,
    /// How many threads share a request.
    pub threads: usize,
}

impl Info {
    pub fn new(engine: &Engine, threads: usize) -> Self {
        let backends = Backend::ALL.iter().copied().filter(|backend| backend.is_available()).collect();
        Self { version: env!("CARGO_PKG_VERSION"), backend: engine.backend(), backends, threads }
    }
}
