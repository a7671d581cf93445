//! The routes. Each is registered once, for both the router and the OpenAPI document.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use axum::{Extension, Json, Router};
use isoscope_core::{
    BatchAnswer, BatchRequest, CheckOrderAnswer, CheckOrderRequest, CountAnswer, CountRequest, CurveInfo,
    IdealAnswer, IdealRequest, IsogenousAnswer, IsogenousRequest, LadderAnswer, LadderRequest,
    NeighborsAnswer, NeighborsRequest, ParamsInfo, SignatureAnswer, SignatureRequest, SupersingularAnswer,
    SupersingularRequest, ValidateRequest, Verdict, VerifyAnswer, VerifyRequest, VolcanoAnswer,
    VolcanoRequest, WalkAnswer, WalkRequest, named_curves, named_params,
};
use serde::Serialize;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::access::Client;
use super::answer::answer;
use super::problem::{Problem, Refusals};
use super::work::Progress;
use super::{Service, app, docs, front, status};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Isoscope",
        description = "Validates CSIDH and CTIDH public keys, counts points on elliptic curves, and finds isogenies. \
                   An invalid key is an answer, with status 200. A body is read as JSON whatever its Content-Type. \
                   With `Accept: text/event-stream`, a POST route sends `progress` events and then one `result` or `error`.",
    ),
    components(schemas(Progress)),
    security((), ("token" = []))
)]
struct Document;

pub fn router(service: &Arc<Service>) -> Router {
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
        .routes(routes!(ideal_to_curve))
        .routes(routes!(verify_signature))
        .routes(routes!(params))
        .routes(routes!(curves))
        .merge(status::router())
        .with_state(Arc::clone(service))
        .split_for_parts();
    document.info.contact = None;
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    front::wrap(router.merge(docs::router(&document)).merge(app::router()), service)
}

/// A POST route that hands its body to the engine.
macro_rules! question {
    ($(#[doc = $doc:expr])* $name:ident, $path:literal, $tag:literal, $request:ident => $answer:ident, $example:tt) => {
        $(#[doc = $doc])*
        #[utoipa::path(
            post, path = $path, tag = $tag,
            request_body(content = $request, example = json!($example)),
            responses(
                (status = 200, description = "The answer, whether yes or no", content(($answer = "application/json"), (String = "text/event-stream"))),
                Refusals,
            ),
        )]
        async fn $name(
            State(service): State<Arc<Service>>,
            Extension(client): Extension<Client>,
            request: Request,
        ) -> Result<Response, Problem> {
            answer::<$request>(&service, client, request).await
        }
    };
}

question!(
    /// Validate a public key
    validate, "/v1/keys/validate", "Keys", ValidateRequest => Verdict,
    { "params": "csidh-512", "key": "6", "encoding": "integer" }
);
question!(
    /// Validate many public keys
    validate_batch, "/v1/keys/validate-batch", "Keys", BatchRequest => BatchAnswer,
    { "params": "toy-419", "keys": ["158", "1", "2"], "encoding": "integer" }
);
question!(
    /// Test whether a curve is supersingular
    supersingular, "/v1/curves/supersingular", "Curves", SupersingularRequest => SupersingularAnswer,
    { "curve": { "p": "2^127 - 1", "a": "1", "b": "0" }, "certificate": true }
);
question!(
    /// Count a curve's points
    count, "/v1/curves/count", "Curves", CountRequest => CountAnswer,
    { "curve": { "p": "2^127 - 1", "a": "-3", "b": "7" } }
);
question!(
    /// Check a claimed number of points, without counting
    check_order, "/v1/curves/check-order", "Curves", CheckOrderRequest => CheckOrderAnswer,
    { "curve": "Curve25519", "order": "8 * (2^252 + 27742317777372353535851937790883648493)" }
);
question!(
    /// Decide whether two curves are isogenous
    isogenous, "/v1/curves/isogenous", "Curves", IsogenousRequest => IsogenousAnswer,
    { "curves": ["Curve25519", { "p": "2^255 - 19", "a": "-3", "b": "7" }] }
);
question!(
    /// List a curve's isogenies of one prime degree
    neighbors, "/v1/curves/neighbors", "Curves", NeighborsRequest => NeighborsAnswer,
    { "curve": { "p": "617", "a": "347", "b": "76" }, "degree": 7 }
);
question!(
    /// Map a curve's 2-isogeny volcano
    volcano, "/v1/volcano", "Pictures", VolcanoRequest => VolcanoAnswer,
    { "curve": { "p": "10993", "a": "5054", "b": "3283" } }
);
question!(
    /// Follow the walks that test a curve for supersingularity
    walk, "/v1/volcano/walk", "Pictures", WalkRequest => WalkAnswer,
    { "curve": { "model": "montgomery", "p": "419", "a": "158" } }
);
question!(
    /// Multiply a point with the Montgomery ladder
    ladder, "/v1/ladder", "Pictures", LadderRequest => LadderAnswer,
    { "curve": { "model": "montgomery", "p": "419", "a": "0" }, "x": "5", "scalar": "420", "trace": true }
);
question!(
    /// Verify a certificate
    verify, "/v1/certificates/verify", "Certificates", VerifyRequest => VerifyAnswer,
    { "certificate": {
        "version": 1, "curve": { "p": "419", "ainvs": ["0", "158", "0", "1", "0"] },
        "supersingular": true, "x": "13", "order": "105", "primes": ["7", "5", "3"]
    } }
);
question!(
    /// Find the curve of a left ideal
    ideal_to_curve, "/v1/deuring/ideal-to-curve", "Deuring", IdealRequest => IdealAnswer,
    { "level": 1, "norm": "79", "generator": ["1", "0", "1", "0"] }
);
question!(
    /// Verify a signature of a research variant of SQIsign
    verify_signature, "/v1/sqisign/verify", "Deuring", SignatureRequest => SignatureAnswer,
    {
        "public_key": "5351495001018d960e478fbd5b1592424acb3a2f631583d63b83936f9ae852c9e0adfcb498269b9822e558ffcdb9e23d07f55619f339200e5cb27db7a24c87f8b22fde78cb1b",
        "signature": "01acc8d06b475a29254fc3700f0c488056760bbcfa74a7a4f2df6c18c66cce0e816bee171f7ad7ee5c6569729eb830025b6e9cb998b3165b2a63d1049fb4febd90487662ee938c3cd2f8fcad970ed5730a0daf13ae448a7fab8e24a8993bdea6e28096f2fa6250b17ef9cc96081ed313413a7a4dd01a6bfec30000d42f717cc180ccecd789b701facfcc51639d50a30525529a94c55d6501afe5f015f9f98fe6233f83d9520ddf4c",
        "message": "48656c6c6f"
    }
);

#[derive(Serialize, ToSchema)]
struct ParamsList {
    params: Vec<ParamsInfo>,
}

/// List the named parameter sets
#[utoipa::path(get, path = "/v1/params", tag = "Keys", responses((status = 200, description = "The sets", body = ParamsList), Refusals))]
async fn params() -> Json<ParamsList> {
    Json(ParamsList { params: named_params() })
}

#[derive(Serialize, ToSchema)]
struct CurveList {
    curves: Vec<CurveInfo>,
}

/// List the named curves
#[utoipa::path(get, path = "/v1/curves", tag = "Curves", responses((status = 200, description = "The curves", body = CurveList), Refusals))]
async fn curves() -> Json<CurveList> {
    Json(CurveList { curves: named_curves() })
}
