//! Reading a request's body, up to a limit and whatever its `Content-Type`.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::EXPECT;
use http_body_util::BodyExt;

use super::problem::Problem;

const LINGER: Duration = Duration::from_secs(5);

pub async fn read(request: Request, limit: usize) -> Result<Vec<u8>, Problem> {
    let too_large = || {
        let detail = format!("the body is over the limit of {limit} bytes; split the batch");
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", detail)
    };
    let waits_for_leave = request.headers().contains_key(EXPECT);
    let mut body = request.into_body();
    if body.size_hint().lower() > limit as u64 {
        if !waits_for_leave {
            linger(body);
        }
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|cause| {
            Problem::new(
                StatusCode::BAD_REQUEST,
                "invalid_json",
                format!("the body broke off ({cause}); send it again"),
            )
        })?;
        let data = frame.into_data().unwrap_or_default();
        if bytes.len() + data.len() > limit {
            linger(body);
            return Err(too_large());
        }
        bytes.extend_from_slice(&data);
    }
    Ok(bytes)
}

/// Discards the rest of a body for a while. Many clients read nothing until they have sent
/// everything, and would see a reset connection in place of the refusal.
fn linger(mut body: Body) {
    tokio::spawn(tokio::time::timeout(LINGER, async move { while let Some(Ok(_)) = body.frame().await {} }));
}
