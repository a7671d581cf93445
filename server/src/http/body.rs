//! Reading a request's body, up to a limit and whatever its `Content-Type`.

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout};

use super::Service;
use super::memory::Held;
use super::patience::{LEAST_BYTES_A_SECOND, Patience};
use super::problem::Problem;

/// A body is held as bytes, as a parsed request, and again while its answer is made.
const COPIES: usize = 3;

pub async fn read(request: Request, service: &Service) -> Result<(Vec<u8>, Held), Problem> {
    let (memory, limit) = (&service.memory, service.settings.max_body_bytes);
    let within_limit = |length: usize| {
        if length > limit {
            let detail = format!("the body is over the limit of {limit} bytes; split the batch");
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", detail));
        }
        Ok(length.saturating_mul(COPIES))
    };
    // Memory is counted as bytes arrive, or a client could hold it all by promising a body.
    let (mut bytes, mut held) = (Vec::new(), memory.nothing());
    let promised = request.body().size_hint().lower().try_into().unwrap_or(usize::MAX);
    memory.check(&held, within_limit(promised)?)?;
    let (mut body, mut patience) = (request.into_body(), Patience::new(service.settings.client_timeout));
    loop {
        let since = Instant::now();
        let Some(frame) = timeout(patience.left, body.frame()).await.map_err(|_| too_slow())? else {
            return Ok((bytes, held));
        };
        let data = frame.map_err(broken)?.into_data().unwrap_or_default();
        patience.moved(data.len(), since.elapsed());
        memory.grow(&mut held, within_limit(bytes.len() + data.len())?)?;
        bytes.extend_from_slice(&data);
    }
}

fn too_slow() -> Problem {
    let detail = format!("the body came too slowly; send at least {LEAST_BYTES_A_SECOND} bytes a second");
    Problem::new(StatusCode::REQUEST_TIMEOUT, "request_timeout", detail)
}

fn broken(cause: axum::Error) -> Problem {
    let detail = format!("the request's body was cut short ({cause}); send it again");
    Problem::new(StatusCode::BAD_REQUEST, "invalid_json", detail)
}
