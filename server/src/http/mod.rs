//! The HTTP service. It keeps no state between requests.

mod answer;
mod app;
mod body;
mod docs;
mod problem;
mod queue;
mod routes;
mod watch;
mod workers;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use isoscope_core::Engine;

use workers::Workers;

pub struct Service {
    engine: Engine,
    workers: Workers,
    threads: usize,
    max_body_bytes: usize,
    deadline: Duration,
}

impl Service {
    pub fn new(
        engine: Engine,
        threads: usize,
        max_body_bytes: usize,
        deadline: Duration,
    ) -> io::Result<Self> {
        Ok(Self { engine, workers: Workers::new(threads)?, threads, max_body_bytes, deadline })
    }
}

/// Serves until SIGINT or SIGTERM, and then finishes the requests in flight.
pub fn serve(listener: std::net::TcpListener, service: Service, announce: impl FnOnce()) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(service.threads).enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            // Without it the answer only comes later.
            let _ = stream.set_nodelay(true);
        });
        let (router, shutdown) = (routes::router(Arc::new(service)), shutdown_signal()?);
        announce();
        axum::serve(listener, router).with_graceful_shutdown(shutdown).await
    })
}

#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
