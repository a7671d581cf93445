//! Errors as RFC 9457 problem details.

use axum::Extension;
use axum::http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use isoscope_core::{Advice, ErrorCode};
use serde::Serialize;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Why a request got no answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub struct Problem {
    /// Always `about:blank`; `code` tells problems apart.
    r#type: &'static str,
    /// The status in words.
    title: &'static str,
    status: u16,
    /// Stable. 400: `invalid_json`. 401: `unauthorized`. 404: `not_found`. 405: `method_not_allowed`.
    /// 408: `request_timeout`. 413: `body_too_large`.
    /// 422: `invalid_request`, `unknown_params`, `unknown_curve`, `not_prime`, `reducible_modulus`,
    /// `singular_curve`, `not_on_curve`, `not_a_kernel`, `field_mismatch`,
    /// `method_not_applicable`, `limit_exceeded`. 429: `rate_limited`. 500: `internal`.
    /// 502: `bad_gateway`, from the proxy. 503: `overloaded`, `deadline_exceeded`, `shutting_down`.
    code: String,
    /// The cause and the cure, for people.
    detail: String,
    /// A JSON pointer to the request's field; empty for the request as a whole.
    pointer: Box<str>,
    /// The cause apart from its cure, where the cure is a change to one field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    advice: Option<Box<Advice>>,
    #[serde(skip)]
    retry_after: Option<u32>,
}

/// A response's problem, for the log.
#[derive(Clone)]
pub struct Code(pub String);

#[cfg(test)]
#[derive(utoipa::IntoResponses)]
#[expect(dead_code, reason = "it only describes responses")]
pub enum Refusals {
    /// The request is refused
    #[response(status = "4XX", content_type = "application/problem+json")]
    Client(Problem),
    /// The service is overloaded, ran out of time or failed
    #[response(status = "5XX", content_type = "application/problem+json")]
    Service(Problem),
}

impl Problem {
    pub fn new(status: StatusCode, code: &str, detail: impl Into<String>) -> Self {
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code: code.into(),
            detail: detail.into(),
            pointer: Box::default(),
            advice: None,
            retry_after: None,
        }
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    pub fn overloaded(cause: &str) -> Self {
        let detail = format!("{cause}; try again shortly");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "overloaded", detail).retry_after(1)
    }

    pub fn panicked() -> Self {
        Self::internal("the computation failed; please report it")
    }

    pub fn internal(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", detail)
    }
}

impl From<isoscope_core::Error> for Problem {
    fn from(error: isoscope_core::Error) -> Self {
        let status = match error.code {
            ErrorCode::InvalidJson => StatusCode::BAD_REQUEST,
            ErrorCode::Internal | ErrorCode::Cancelled => return Self::internal(error.detail),
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let code = serde_json::json!(error.code);
        Self {
            pointer: error.pointer.into(),
            advice: error.advice,
            ..Self::new(status, code.as_str().unwrap_or_default(), error.detail)
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry = self.retry_after.map(|seconds| [(RETRY_AFTER, seconds)]);
        let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        let code = Extension(Code(self.code.clone()));
        (status, [(CONTENT_TYPE, MEDIA_TYPE)], retry, challenge, code, axum::Json(self)).into_response()
    }
}

/// Restates the framework's own refusals as problems.
pub fn restate(response: Response) -> Response {
    let status = response.status();
    if status.is_success()
        || response.headers().get(CONTENT_TYPE) == Some(&HeaderValue::from_static(MEDIA_TYPE))
    {
        return response;
    }
    let problem = match status {
        StatusCode::NOT_FOUND => {
            Problem::new(status, "not_found", "there is no such route; /docs lists them")
        }
        StatusCode::METHOD_NOT_ALLOWED => Problem::new(
            status,
            "method_not_allowed",
            "the route does not take this method; see the Allow header",
        ),
        _ if status.is_client_error() => Problem::new(
            StatusCode::UNPROCESSABLE_ENTITY,
            "invalid_request",
            "the request's path cannot be read",
        ),
        _ => Problem::internal("the service failed; please report it"),
    };
    (response.headers().get(ALLOW).map(|methods| [(ALLOW, methods.clone())]), problem).into_response()
}
