//! The routes. Each is registered once, for both the router and the OpenAPI document.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use axum::{Json, Router, middleware};
use isoscope_core::{
    BatchAnswer, BatchRequest, CheckOrderAnswer, CheckOrderRequest, CountAnswer, CountRequest, CurveInfo,
    IsogenousAnswer, IsogenousRequest, LadderAnswer, LadderRequest, NeighborsAnswer, NeighborsRequest,
    ParamsInfo, SupersingularAnswer, SupersingularRequest, ValidateRequest, Verdict, VerifyAnswer,
    VerifyRequest, VolcanoAnswer, VolcanoRequest, WalkAnswer, WalkRequest, named_curves, named_params,
};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::answer::answer;
use super::problem::{self, Problem};
use super::watch::Progress;
use super::workers::Subject;
use super::{Service, app, docs};
use crate::info::Info;

type Shared = State<Arc<Service>>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Isoscope",
        description = "Validates CSIDH and CTIDH public keys, counts points on elliptic curves, and finds isogenies. \
                   An invalid key is an answer, with status 200. A body is read as JSON whatever its Content-Type. \
                   With `Accept: text/event-stream`, a POST route sends `progress` events and then one `result` or `error`.",
    ),
    components(schemas(Progress))
)]
struct Document;

pub fn router(service: Arc<Service>) -> Router {
    let (router, mut document) = OpenApiRouter::with_openapi(Document::openapi())
        .routes(routes!(validate))
        .routes(routes!(validate_batch))
        .routes(routes!(supersingular))
        .routes(routes!(count))
        .routes(routes!(check_order))
        .routes(routes!(isogenous))
        .routes(routes!(neighbors))
        .routes(routes!(volcano))
        .routes(routes!(walk))
        .routes(routes!(ladder))
        .routes(routes!(verify))
        .routes(routes!(params))
        .routes(routes!(curves))
        .routes(routes!(info))
        .routes(routes!(healthz))
        .routes(routes!(readyz))
        .with_state(service)
        .split_for_parts();
    document.info.contact = None;
    router
        .merge(docs::router(&document))
        .merge(app::router())
        .layer(middleware::map_response(problem::restate))
}

/// A POST route that hands its body to the engine.
macro_rules! question {
    ($(#[doc = $doc:expr])* $name:ident, $path:literal, $tag:literal, $subject:ident, $request:ident => $answer:ident, $example:tt) => {
        $(#[doc = $doc])*
        #[utoipa::path(
            post, path = $path, tag = $tag,
            request_body(content = $request, example = json!($example)),
            responses(
                (status = 200, description = "The answer, whether yes or no", content(($answer = "application/json"), (String = "text/event-stream"))),
                (status = "4XX", description = "The request is refused", body = Problem, content_type = "application/problem+json"),
                (status = "5XX", description = "The service is overloaded, ran out of time or failed", body = Problem, content_type = "application/problem+json"),
            ),
        )]
        async fn $name(State(service): Shared, request: Request) -> Result<Response, Problem> {
            answer::<$request>(&service, Subject::$subject, request).await
        }
    };
}

question!(
    /// Validate a public key
    validate, "/v1/keys/validate", "Keys", Keys, ValidateRequest => Verdict,
    { "params": "csidh-512", "key": "6", "encoding": "integer" }
);
question!(
    /// Validate many public keys
    validate_batch, "/v1/keys/validate-batch", "Keys", Keys, BatchRequest => BatchAnswer,
    { "params": "toy-419", "keys": ["158", "1", "2"], "encoding": "integer" }
);
question!(
    /// Test whether a curve is supersingular
    supersingular, "/v1/curves/supersingular", "Curves", Curves, SupersingularRequest => SupersingularAnswer,
    { "curve": { "p": "2^127 - 1", "a": "1", "b": "0" }, "certificate": true }
);
question!(
    /// Count a curve's points
    count, "/v1/curves/count", "Curves", Curves, CountRequest => CountAnswer,
    { "curve": { "p": "2^127 - 1", "a": "-3", "b": "7" } }
);
question!(
    /// Check a claimed number of points, without counting
    check_order, "/v1/curves/check-order", "Curves", Curves, CheckOrderRequest => CheckOrderAnswer,
    { "curve": "Curve25519", "order": "8 * (2^252 + 27742317777372353535851937790883648493)" }
);
question!(
    /// Decide whether two curves are isogenous
    isogenous, "/v1/curves/isogenous", "Curves", Curves, IsogenousRequest => IsogenousAnswer,
    { "curves": ["Curve25519", { "p": "2^255 - 19", "a": "-3", "b": "7" }] }
);
question!(
    /// List a curve's isogenies of one prime degree
    neighbors, "/v1/curves/neighbors", "Curves", Curves, NeighborsRequest => NeighborsAnswer,
    { "curve": { "p": "617", "a": "347", "b": "76" }, "degree": 7 }
);
question!(
    /// Map a curve's 2-isogeny volcano
    volcano, "/v1/volcano", "Pictures", Curves, VolcanoRequest => VolcanoAnswer,
    { "curve": { "p": "10993", "a": "5054", "b": "3283" } }
);
question!(
    /// Follow the walks that test a curve for supersingularity
    walk, "/v1/volcano/walk", "Pictures", Curves, WalkRequest => WalkAnswer,
    { "curve": { "model": "montgomery", "p": "419", "a": "158" } }
);
question!(
    /// Multiply a point with the Montgomery ladder
    ladder, "/v1/ladder", "Pictures", Curves, LadderRequest => LadderAnswer,
    { "curve": { "model": "montgomery", "p": "419", "a": "0" }, "x": "5", "scalar": "420", "trace": true }
);
question!(
    /// Verify a certificate
    verify, "/v1/certificates/verify", "Certificates", Keys, VerifyRequest => VerifyAnswer,
    { "certificate": {
        "version": 1, "curve": { "p": "419", "ainvs": ["0", "158", "0", "1", "0"] },
        "supersingular": true, "x": "13", "order": "105", "primes": ["7", "5", "3"]
    } }
);

#[derive(Serialize, ToSchema)]
struct ParamsList {
    params: Vec<ParamsInfo>,
}

/// List the named parameter sets
#[utoipa::path(get, path = "/v1/params", tag = "Keys", responses((status = 200, description = "The sets", body = ParamsList)))]
async fn params() -> Json<ParamsList> {
    Json(ParamsList { params: named_params() })
}

#[derive(Serialize, ToSchema)]
struct CurveList {
    curves: Vec<CurveInfo>,
}

/// List the named curves
#[utoipa::path(get, path = "/v1/curves", tag = "Curves", responses((status = 200, description = "The curves", body = CurveList)))]
async fn curves() -> Json<CurveList> {
    Json(CurveList { curves: named_curves() })
}

#[derive(Serialize, ToSchema)]
struct ServiceInfo {
    #[serde(flatten)]
    #[schema(inline)]
    info: Info,
    limits: ServiceLimits,
}

#[derive(Serialize, ToSchema)]
struct ServiceLimits {
    max_body_bytes: usize,
    max_batch_keys: usize,
    max_prime_bits: u64,
    max_count_bits: u64,
    deadline_seconds: u64,
}

/// Show the version, the back end and the limits
#[utoipa::path(get, path = "/v1/info", tag = "Service", responses((status = 200, description = "The settings", body = ServiceInfo)))]
async fn info(State(service): Shared) -> Json<ServiceInfo> {
    let limits = ServiceLimits {
        max_body_bytes: service.max_body_bytes,
        max_batch_keys: service.engine.limits().max_batch_keys,
        max_prime_bits: service.engine.limits().max_prime_bits,
        max_count_bits: service.engine.limits().max_count_bits,
        deadline_seconds: service.deadline.as_secs(),
    };
    Json(ServiceInfo { info: Info::new(&service.engine, service.threads), limits })
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Probe whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "Service", responses((status = 200, description = "It is", body = Health)))]
async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Probe whether the service takes requests
#[utoipa::path(get, path = "/readyz", tag = "Service", responses((status = 200, description = "It does", body = Health)))]
async fn readyz() -> Json<Health> {
    Json(Health { status: "ok" })
}
