//! `serve`: the service's settings.

use std::io::Write;
use std::time::Duration;

use clap::value_parser;
use isoscope_core::{Backend, Engine, Limits};

use super::output::{Failure, Outcome};
use crate::http::{self, Service};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on
    #[arg(long, env = "ISOSCOPE_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "ISOSCOPE_PORT", default_value_t = 8080)]
    port: u16,
    /// The largest request body
    #[arg(long, env = "ISOSCOPE_MAX_BODY_BYTES", value_name = "BYTES", default_value_t = 16 << 20)]
    max_body_bytes: usize,
    /// The most keys in one batch
    #[arg(long, env = "ISOSCOPE_MAX_BATCH_KEYS", value_name = "N", default_value_t = Limits::default().max_batch_keys)]
    max_batch_keys: usize,
    /// The size of the largest prime
    #[arg(long, env = "ISOSCOPE_MAX_PRIME_BITS", value_name = "BITS", default_value_t = Limits::MOST_PRIME_BITS)]
    max_prime_bits: u64,
    /// The size of the largest prime for counting a general curve, and for neighbors, volcanoes and walks
    #[arg(long, env = "ISOSCOPE_MAX_COUNT_BITS", value_name = "BITS", default_value_t = Limits::MOST_COUNT_BITS)]
    max_count_bits: u64,
    /// The time that one request may take; one that is expected to take longer is refused
    #[arg(long, env = "ISOSCOPE_DEADLINE_SECONDS", value_name = "SECONDS", default_value_t = 60)]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    deadline_seconds: u64,
}

pub fn run(arguments: &Arguments, backend: Backend, threads: usize) -> Result<Outcome, Failure> {
    let Arguments { host, port, .. } = arguments;
    let deadline = Duration::from_secs(arguments.deadline_seconds);
    let mut limits = Limits::default();
    limits.max_batch_keys = arguments.max_batch_keys;
    limits.max_prime_bits = arguments.max_prime_bits;
    limits.max_count_bits = arguments.max_count_bits;
    limits.deadline = Some(deadline);
    let engine = Engine::new(backend, limits)?;

    let listener = std::net::TcpListener::bind((host.as_str(), *port)).map_err(|cause| {
        Failure::System(format!(
            "cannot listen on {host} port {port}: {cause}; choose another --host or --port"
        ))
    })?;
    let failed = |cause| Failure::System(format!("the service failed: {cause}"));
    let service = Service::new(engine, threads, arguments.max_body_bytes, deadline).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let announce = || {
        let line = format!("Isoscope is listening on http://{address} ({backend}, {threads} threads)");
        // A closed log must not stop the service.
        let _ = writeln!(std::io::stderr(), "{line}");
    };
    http::serve(listener, service, announce).map_err(failed)?;
    Ok(Outcome::Yes)
}
