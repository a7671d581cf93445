//! Accepting connections, and leaving gracefully. `axum::serve` has no limit on them and no timeout.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::Router;
use futures_util::future::OptionFuture;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::Service;
use super::patience::Impatient;

/// So many connections past the limit are taken, to be told 503. More wait in the kernel's backlog.
const SURPLUS: usize = 256;
const SURPLUS_TIMEOUT: Duration = Duration::from_secs(1);
/// The standard library's 128 drops a burst of connections, which then wait a second to try again.
const BACKLOG: i32 = 4096;
/// A connection's buffer, and so the longest head. hyper's default is 400 kB.
const BUFFER_BYTES: usize = 16 << 10;

/// The connection that a request came on.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub is_surplus: bool,
    pub port: Port,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Port {
    Main,
    Metrics,
}

pub struct Listeners {
    pub main: std::net::TcpListener,
    /// For `--metrics-port`.
    pub metrics: Option<std::net::TcpListener>,
}

fn listen(listener: std::net::TcpListener) -> io::Result<TcpListener> {
    socket2::SockRef::from(&listener).listen(BACKLOG)?;
    listener.set_nonblocking(true)?;
    TcpListener::from_std(listener)
}

pub async fn serve(listeners: Listeners, router: Router, service: &Service) -> io::Result<()> {
    let (listener, settings) = (listen(listeners.main)?, &service.settings);
    let for_metrics = listeners.metrics.map(listen).transpose()?;
    let (mut signals, open) = (Signals::new()?, GracefulShutdown::new());
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        backend = service.engine.backend().name(),
        threads = service.threads,
        "Isoscope is listening on http://{}",
        listener.local_addr()?
    );
    if let Some(listener) = &for_metrics {
        tracing::info!("the metrics are at http://{}/metrics", listener.local_addr()?);
    }
    if !super::app::is_built_in() {
        tracing::warn!("this program was built without the web app; `make build` includes it");
    }
    let wanted = u64::from(settings.max_connections) + 2 * SURPLUS as u64;
    if let Some(files) = rlimit::increase_nofile_limit(wanted).ok().filter(|&files| files < wanted) {
        tracing::warn!("only {files} files may be open; lower --max-connections or raise the system's limit");
    }

    let leave = async {
        let is_planned = signals.next().await;
        service.is_leaving.store(true, Ordering::Relaxed);
        tracing::info!("shutting down");
        if is_planned {
            // Load balancers need a moment to notice.
            let _ = timeout(settings.drain, signals.next()).await;
        }
    };
    tokio::select! {
        () = accept(&listener, Port::Main, &router, service, &open) => {}
        Some(()) = OptionFuture::from(
            for_metrics.as_ref().map(|listener| accept(listener, Port::Metrics, &router, service, &open))
        ) => {}
        () = leave => {}
    }
    drop((listener, for_metrics));
    tokio::select! {
        () = open.shutdown() => tracing::info!("all requests have been answered"),
        () = sleep(settings.deadline + settings.client_timeout) => tracing::warn!("slow clients are cut off"),
        _ = signals.next() => tracing::warn!("a second signal arrived, so requests in flight are cut off"),
    }
    Ok(())
}

async fn accept(
    listener: &TcpListener,
    port: Port,
    router: &Router,
    service: &Service,
    open: &GracefulShutdown,
) {
    let (router, settings) = (TowerToHyperService::new(router.clone()), &service.settings);
    let ordinary = Arc::new(Semaphore::new(settings.max_connections as usize));
    let surplus = Arc::new(Semaphore::new(SURPLUS));
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(cause) => {
                // Out of files, most likely, which only time cures.
                tracing::warn!("cannot accept a connection: {cause}");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let (place, is_surplus) = tokio::select! {
            biased;
            place = Arc::clone(&ordinary).acquire_owned() => (place, false),
            place = Arc::clone(&surplus).acquire_owned() => (place, true),
        };
        // Without it the answer only comes later.
        let _ = stream.set_nodelay(true);
        let (peer, router) =
            (Peer { address: address.ip().to_canonical(), is_surplus, port }, router.clone());
        let handler = service_fn(move |mut request| {
            request.extensions_mut().insert(peer);
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            // It also runs while a connection is idle.
            .header_read_timeout(if is_surplus { SURPLUS_TIMEOUT } else { settings.client_timeout })
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(Impatient::new(stream, settings.client_timeout)), handler);
        let (connection, counted) = (open.watch(connection), service.metrics.connections.raise(1));
        tokio::spawn(async move {
            // A broken connection is its client's affair.
            let _ = connection.await;
            drop((place, counted));
        });
    }
}

#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    /// True for SIGTERM, which an orchestrator sends, and false for a person's Ctrl-C.
    async fn next(&mut self) -> bool {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => false,
            _ = terminate.recv() => true,
        }
    }
}

#[cfg(not(unix))]
struct Signals;

#[cfg(not(unix))]
impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self)
    }

    async fn next(&mut self) -> bool {
        let _ = tokio::signal::ctrl_c().await;
        false
    }
}
