//! The routes that tell about the service itself.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde::Serialize;

use super::Service;
use super::problem::Problem;
#[cfg(test)]
use super::problem::Refusals;
use crate::info::Info;

type Shared = State<Arc<Service>>;

pub fn router() -> Router<Arc<Service>> {
    Router::new()
        .route("/v1/info", get(info))
        .route("/healthz", get(healthz))
        .route("/readyz", get(readyz))
        .route("/metrics", get(metrics))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
struct ServiceInfo {
    #[serde(flatten)]
    #[cfg_attr(test, schema(inline))]
    info: Info,
    limits: ServiceLimits,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
struct ServiceLimits {
    max_body_bytes: usize,
    max_batch_keys: usize,
    max_prime_bits: u64,
    max_count_bits: u64,
    deadline_seconds: u64,
    /// The seconds of computing that one client may have in a minute, if that is limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    rate_limit: Option<f64>,
}

/// Show the version, the back end and the limits
#[cfg_attr(test, utoipa::path(get, path = "/v1/info", tag = "Service", responses((status = 200, description = "The settings", body = ServiceInfo), Refusals)))]
async fn info(State(service): Shared) -> Json<ServiceInfo> {
    let settings = &service.settings;
    let limits = ServiceLimits {
        max_body_bytes: settings.max_body_bytes,
        max_batch_keys: settings.max_batch_keys,
        max_prime_bits: settings.max_prime_bits,
        max_count_bits: settings.max_count_bits,
        deadline_seconds: settings.deadline.as_secs(),
        rate_limit: settings.rate_limit,
    };
    Json(ServiceInfo { info: Info::new(&service.engine, service.threads), limits })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Probe whether the process is alive
#[cfg_attr(test, utoipa::path(get, path = "/healthz", tag = "Service", security(()), responses((status = 200, description = "The process is alive", body = Health))))]
async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Probe whether the service takes requests
#[cfg_attr(test, utoipa::path(get, path = "/readyz", tag = "Service", security(()), responses(
    (status = 200, description = "The service takes requests", body = Health),
    (status = 503, description = "The service is shutting down", body = Problem, content_type = "application/problem+json"),
)))]
async fn readyz(State(service): Shared) -> Result<Json<Health>, Problem> {
    if service.is_leaving.load(Ordering::Relaxed) {
        let detail = "this replica is shutting down; use another";
        return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "shutting_down", detail));
    }
    Ok(healthz().await)
}

/// Read the metrics, for Prometheus
#[cfg_attr(test, utoipa::path(get, path = "/metrics", tag = "Service", responses(
    (status = 200, description = "The metrics", body = String, content_type = "application/openmetrics-text"),
    Refusals,
)))]
async fn metrics(State(service): Shared) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], service.metrics.text())
}
