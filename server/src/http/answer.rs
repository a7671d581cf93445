//! A question's response: its JSON, or a stream of progress that ends with that.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::header::{ACCEPT, CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout_at};

use super::access::Client;
use super::problem::Problem;
use super::work::{Interest, Kind, Progress, Ticket};
use super::{Service, body};

pub const EVENT_STREAM: &str = "text/event-stream";
/// Proxies close a stream that is silent for long, as that of a waiting job is.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// Of the deadline, for work that is stopped in time to answer.
const SHARE_FOR_WORK: f64 = 0.92;

type Pending = futures_util::future::BoxFuture<'static, Result<Bytes, Problem>>;

pub async fn answer(
    service: Arc<Service>,
    kind: Kind,
    client: Client,
    request: Request,
) -> Result<Response, Problem> {
    let allowed = service.settings.deadline;
    let deadline = Instant::now() + allowed;
    let late = move |_| {
        let detail = format!("no answer came within {allowed:?}; send less at once, or try again later");
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, "deadline_exceeded", detail)
    };
    let (interest, events) = wants_events(request.headers()).then(Interest::in_progress).unzip();
    let interest = interest.unwrap_or_else(Interest::in_answer);
    if kind.is_open_ended {
        // The engine's own limit starts only when the job leaves its queue.
        interest.watch().stop_after(allowed.mul_f64(SHARE_FOR_WORK));
    }
    let start = async {
        let (body, memory) = body::read(request, &service).await?;
        let ticket = Ticket { memory, bill: service.access.bill(client), watch: interest.watch() };
        service.workers.start(kind, body, ticket).await
    };
    let (work, memory) = (timeout_at(deadline, start).await.map_err(late)??, service.memory.clone());
    let pending = async move {
        let _interest = interest;
        memory.keep(timeout_at(deadline, work).await.map_err(late)??)
    };
    Ok(match events {
        Some(events) => stream(events, Box::pin(pending)),
        None => ([(CONTENT_TYPE, "application/json")], pending.await?).into_response(),
    })
}

fn wants_events(headers: &HeaderMap) -> bool {
    let mut accepted = headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    accepted.any(|types| types.to_ascii_lowercase().contains(EVENT_STREAM))
}

/// axum's `Sse` would copy the answer out of the memory's budget.
fn stream(events: mpsc::Receiver<Progress>, pending: Pending) -> Response {
    let chunks = stream::unfold(Some((events, pending)), |state| async {
        let (mut events, mut pending) = state?;
        let chunks = tokio::select! {
            biased;
            Some(progress) = events.recv() => event("progress", json(&progress)),
            answer = &mut pending => match (events.try_recv(), answer) {
                // It came just before the answer, which waits its turn.
                (Ok(progress), answer) => {
                    pending = Box::pin(async { answer });
                    event("progress", json(&progress))
                }
                (_, Ok(answer)) => return Some((event("result", answer), None)),
                (_, Err(problem)) => return Some((event("error", json(&problem)), None)),
            },
            () = sleep(HEARTBEAT) => vec![":\n\n".into()],
        };
        Some((chunks, Some((events, pending))))
    });
    // nginx would otherwise hold the events back.
    let unbuffered = (HeaderName::from_static("x-accel-buffering"), "no");
    let headers = [(CONTENT_TYPE, EVENT_STREAM), (CACHE_CONTROL, "no-cache"), unbuffered];
    (headers, Body::from_stream(chunks.flat_map(stream::iter).map(Ok::<_, Infallible>))).into_response()
}

/// Compact JSON has no line break, so it is one `data` line. Only a large one is worth not copying.
fn event(name: &str, json: Bytes) -> Vec<Bytes> {
    let parts = vec![format!("event: {name}\ndata: ").into(), json, "\n\n".into()];
    if parts[1].len() > 4096 { parts } else { vec![parts.concat().into()] }
}

fn json(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("a struct of strings and numbers is JSON").into()
}
