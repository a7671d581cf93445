//! The HTTP service. It keeps nothing between requests but counts.

mod access;
mod answer;
mod app;
mod body;
mod connections;
mod docs;
mod front;
mod headers;
mod memory;
#[cfg(test)]
mod openapi;
mod patience;
mod problem;
mod report;
mod routes;
mod settings;
mod status;
mod unread;
mod work;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use isoscope_core::Engine;

use access::Access;
pub use access::Tokens;
pub use connections::Listeners;
use memory::Memory;
use report::Metrics;
pub use settings::{Address, Settings};
use work::Workers;

struct Service {
    settings: Settings,
    engine: Engine,
    threads: usize,
    access: Access,
    memory: Memory,
    metrics: Arc<Metrics>,
    workers: Workers,
    is_leaving: AtomicBool,
}

/// Serves until SIGINT or SIGTERM, and then finishes the requests in flight.
pub fn serve(
    listeners: Listeners,
    settings: Settings,
    tokens: Option<Tokens>,
    engine: Engine,
    threads: usize,
) -> io::Result<()> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    crate::heap::keep_small()?;
    let _flushed_on_drop = report::start_log();
    let metrics = Arc::new(Metrics::new(engine.backend()));
    let service = Arc::new(Service {
        access: Access::new(&settings, tokens),
        memory: Memory::new(settings.max_buffered_bytes, metrics.buffered_bytes.clone()),
        workers: Workers::new(&engine, threads, settings.working_bytes(threads), &metrics)?,
        is_leaving: false.into(),
        settings,
        engine,
        threads,
        metrics,
    });
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    runtime.block_on(connections::serve(listeners, routes::router(&service), &service))
}
