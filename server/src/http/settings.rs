//! The service's flags.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::builder::TypedValueParser;
use clap::value_parser;
use ipnet::IpNet;
use isoscope_core::Limits;

#[derive(clap::Args)]
pub struct Address {
    /// The service's address
    #[arg(long, env = "ISOSCOPE_HOST", default_value = "127.0.0.1")]
    pub host: String,
    /// The service's port; with 0, `serve` picks a free one
    #[arg(long, env = "ISOSCOPE_PORT", default_value_t = 8080)]
    pub port: u16,
}

#[derive(clap::Args)]
pub struct Settings {
    #[command(flatten)]
    pub address: Address,
    /// Which requests are logged
    #[arg(long, env = "ISOSCOPE_LOG_REQUESTS", value_name = "WHICH", default_value = "all")]
    pub log_requests: Logged,
    /// How long to go on serving after SIGTERM, while /readyz fails
    #[arg(long = "drain-seconds", env = "ISOSCOPE_DRAIN_SECONDS", value_name = "SECONDS")]
    #[arg(default_value = "2", value_parser = seconds(0))]
    pub drain: Duration,

    /// The container's CPU quota; the default of --threads stays within it
    #[arg(long, env = "ISOSCOPE_CPUS", value_name = "N", help_heading = "Limits", value_parser = processors)]
    pub cpus: Option<f64>,
    /// The largest request body
    #[arg(long, env = "ISOSCOPE_MAX_BODY_BYTES", value_name = "BYTES", help_heading = "Limits")]
    #[arg(default_value_t = 16 << 20)]
    pub max_body_bytes: usize,
    /// The most keys in one batch
    #[arg(long, env = "ISOSCOPE_MAX_BATCH_KEYS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = Limits::default().max_batch_keys)]
    pub max_batch_keys: usize,
    /// The largest prime that a request may use, in bits
    #[arg(long, env = "ISOSCOPE_MAX_PRIME_BITS", value_name = "BITS", help_heading = "Limits")]
    #[arg(default_value_t = Limits::MOST_PRIME_BITS)]
    pub max_prime_bits: u64,
    /// The largest prime, in bits, for counting the points of a general curve, and for neighbors, volcanoes and walks
    #[arg(long, env = "ISOSCOPE_MAX_COUNT_BITS", value_name = "BITS", help_heading = "Limits")]
    #[arg(default_value_t = Limits::MOST_COUNT_BITS)]
    pub max_count_bits: u64,
    /// The time that one request may take; one that is expected to take longer is refused
    #[arg(long = "deadline-seconds", env = "ISOSCOPE_DEADLINE_SECONDS", value_name = "SECONDS")]
    #[arg(help_heading = "Limits", default_value = "60", value_parser = seconds(1))]
    pub deadline: Duration,
    /// How long a client may stall while it sends its request or reads the answer
    #[arg(long = "client-timeout-seconds", env = "ISOSCOPE_CLIENT_TIMEOUT_SECONDS", value_name = "SECONDS")]
    #[arg(help_heading = "Limits", default_value = "10", value_parser = seconds(1))]
    pub client_timeout: Duration,
    /// The most open connections
    #[arg(long, env = "ISOSCOPE_MAX_CONNECTIONS", value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = 2048, value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub max_connections: u32,
    /// The memory for all large requests and answers together
    #[arg(long, env = "ISOSCOPE_MAX_BUFFERED_BYTES", value_name = "BYTES", help_heading = "Limits")]
    #[arg(default_value_t = 96 << 20)]
    pub max_buffered_bytes: usize,
    /// The memory for all running jobs together; a job that cannot fit is refused [default: 272 MiB, plus 32 MiB for
    /// each thread]
    #[arg(long, env = "ISOSCOPE_MAX_WORKING_BYTES", value_name = "BYTES", help_heading = "Limits")]
    max_working_bytes: Option<usize>,

    /// A file of bearer tokens, one per line; /v1 and /metrics then require one of them. ISOSCOPE_TOKENS may hold more,
    /// separated by commas
    #[arg(long, env = "ISOSCOPE_TOKENS_FILE", value_name = "FILE", help_heading = "Access")]
    pub tokens_file: Option<PathBuf>,
    /// Serve /metrics without a token
    #[arg(long, env = "ISOSCOPE_PUBLIC_METRICS", help_heading = "Access")]
    pub public_metrics: bool,
    /// Serve /metrics on this port alone, and nothing else there, so that a proxy or an ingress cannot expose it
    #[arg(long, env = "ISOSCOPE_METRICS_PORT", value_name = "PORT", help_heading = "Access")]
    pub metrics_port: Option<u16>,
    /// The seconds of computing time that each client may use per minute [default: no limit]
    #[arg(long, env = "ISOSCOPE_RATE_LIMIT", value_name = "SECONDS", help_heading = "Access")]
    #[arg(value_parser = rate)]
    pub rate_limit: Option<f64>,
    /// The addresses or networks of proxies whose X-Forwarded-For header is trusted, separated by commas
    #[arg(long, env = "ISOSCOPE_TRUSTED_PROXIES", value_name = "NETWORKS", help_heading = "Access")]
    #[arg(value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,
    /// The origins whose pages may call the API, separated by commas, or * for any origin
    #[arg(long, env = "ISOSCOPE_CORS_ORIGINS", value_name = "ORIGINS", help_heading = "Access")]
    #[arg(value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<HeaderValue>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Logged {
    All,
    /// Requests with a status of 400 or more
    Refused,
    None,
}

impl Settings {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.max_batch_keys = self.max_batch_keys;
        limits.max_prime_bits = self.max_prime_bits;
        limits.max_count_bits = self.max_count_bits;
        limits.deadline = Some(self.deadline);
        limits
    }

    pub fn working_bytes(&self, threads: usize) -> usize {
        self.max_working_bytes.unwrap_or(threads.saturating_mul(32 << 20).saturating_add(272 << 20))
    }
}

fn seconds(least: u64) -> impl TypedValueParser<Value = Duration> {
    value_parser!(u64).range(least..=86_400).map(Duration::from_secs)
}

fn processors(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&count| count >= 0.0).ok_or("give a number, such as 2 or 0.5")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.01..=1e6).contains(rate)).ok_or("give a number from 0.01 to 1000000")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = |_| text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(single).map_err(|_| "give an address, or a network such as 10.0.0.0/8")
}

/// Written as a browser sends it, since origins are compared as text.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    const CURE: &str = "give a scheme and a host with no path, such as https://example.org, or *";
    if text.trim() == "*" {
        return Ok(HeaderValue::from_static("*"));
    }
    let uri: Uri = text.trim().to_ascii_lowercase().parse().map_err(|_| CURE)?;
    let (Some(scheme), Some(host), "/", None) = (uri.scheme_str(), uri.host(), uri.path(), uri.query())
    else {
        return Err(CURE);
    };
    let port = uri.port_u16().filter(|&port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    format!("{scheme}://{host}{port}").try_into().ok().filter(|_| !host.contains('*')).ok_or(CURE)
}
