//! What `/metrics` shows. Labels come from fixed lists, so no client can add a series.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use isoscope_core::{Backend, Verdict};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::{Metric, Registry};

use super::Level;

const SECONDS: [f64; 17] =
    [2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0];

type Labels<T, const N: usize> = [(&'static str, T); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<String, 2>, Counter>,
    durations: Family<Labels<String, 1>, Histogram>,
    verdicts: Family<Labels<&'static str, 1>, Counter>,
    pass_keys: Counter,
    pass_lanes: Counter,
    estimated_seconds: Counter<f64, AtomicU64>,
    queue_depths: Family<Labels<&'static str, 1>, Gauge>,
    pub connections: Level,
    pub buffered_bytes: Level,
    pub working_bytes: Level,
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new(backend: Backend) -> Self {
        let mut registry = Registry::with_prefix("isoscope");
        let build = Info::new([("version", env!("CARGO_PKG_VERSION")), ("backend", backend.name())]);
        registry.register("build", "The version and the back end", build);
        let durations = Family::new_with_constructor((|| Histogram::new(SECONDS)) as fn() -> Histogram);
        registry.register("request_duration_seconds", "The time to a successful answer", durations.clone());
        Self {
            requests: add(&mut registry, "requests", "Requests that have ended"),
            verdicts: add(&mut registry, "verdicts", "Keys that were judged"),
            pass_keys: add(&mut registry, "pass_keys", "Single keys that went through vector passes"),
            pass_lanes: add(
                &mut registry,
                "pass_lanes",
                "The lanes of the vector passes for single keys, filled or not",
            ),
            queue_depths: add(&mut registry, "queue_depth", "Jobs that wait or run"),
            connections: Level(add(&mut registry, "connections", "Open connections")),
            buffered_bytes: Level(add(
                &mut registry,
                "buffered_bytes",
                "Bytes held for large requests and answers",
            )),
            working_bytes: Level(add(
                &mut registry,
                "working_bytes",
                "Bytes of working memory reserved for running jobs on batches and curves",
            )),
            estimated_seconds: add(
                &mut registry,
                "estimated_seconds",
                "The time that jobs were expected to take",
            ),
            durations,
            registry,
        }
    }

    pub(super) fn count_request(&self, route: &str, status: u16, time: Duration) {
        self.requests.get_or_create(&[("route", route.into()), ("status", status.to_string())]).inc();
        // Quick refusals would make an overloaded service look fast.
        if status < 400 {
            self.durations.get_or_create(&[("route", route.into())]).observe(time.as_secs_f64());
        }
    }

    pub fn count_verdicts(&self, verdicts: &[Verdict]) {
        for alike in verdicts.chunk_by(|first, second| first.reason == second.reason) {
            let name = alike[0].reason.map_or("valid", |reason| reason.name());
            self.verdicts.get_or_create(&[("verdict", name)]).inc_by(alike.len() as u64);
        }
    }

    pub fn count_estimate(&self, time: Duration) {
        self.estimated_seconds.inc_by(time.as_secs_f64());
    }

    pub fn count_pass(&self, keys: usize, lanes: usize) {
        self.pass_keys.inc_by(keys as u64);
        self.pass_lanes.inc_by(lanes as u64);
    }

    pub fn queue_depth(&self, queue: &'static str) -> Level {
        Level(self.queue_depths.get_or_create(&[("queue", queue)]).clone())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string takes any text");
        text
    }
}
