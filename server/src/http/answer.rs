//! A question's response: its JSON, or a stream of progress that ends with that.

use std::convert::Infallible;

use axum::extract::Request;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::problem::Problem;
use super::watch::{Interest, Progress};
use super::workers::{Pending, Subject};
use super::{Service, body};

pub async fn answer<R: isoscope_core::Request + Send + 'static>(
    service: &Service,
    subject: Subject,
    request: Request,
) -> Result<Response, Problem> {
    let (allowed, deadline) = (service.deadline, Instant::now() + service.deadline);
    let late = move |_| {
        let detail = format!("no answer came within {allowed:?}; send less at once, or try again later");
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, "deadline_exceeded", detail)
    };
    let (interest, events) = match wants_events(request.headers()).then(Interest::in_progress) {
        Some((interest, events)) => (interest, Some(events)),
        None => (Interest::in_answer(), None),
    };
    let start = async {
        let body = body::read(request, service.max_body_bytes).await?;
        service.workers.start::<R>(&service.engine, body, subject, interest).await
    };
    let pending = timeout_at(deadline, start).await.map_err(late)??;
    let pending: Pending = Box::pin(async move { timeout_at(deadline, pending).await.map_err(late)? });
    Ok(match events {
        Some(events) => stream(events, pending),
        None => ([(CONTENT_TYPE, "application/json")], pending.await?).into_response(),
    })
}

fn wants_events(headers: &HeaderMap) -> bool {
    let mut accepted = headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    accepted.any(|types| types.to_ascii_lowercase().contains("text/event-stream"))
}

fn stream(events: mpsc::Receiver<Progress>, pending: Pending) -> Response {
    let event = |name, data: String| Ok::<_, Infallible>(Event::default().event(name).data(data));
    let stream = futures_util::stream::unfold(Some((events, pending)), move |state| async move {
        let (mut events, mut pending) = state?;
        let progress = tokio::select! {
            biased;
            Some(progress) = events.recv() => progress,
            answer = &mut pending => match (events.try_recv(), answer) {
                // It came just before the answer, which waits its turn.
                (Ok(progress), answer) => {
                    pending = Box::pin(async { answer });
                    progress
                }
                (_, Ok(json)) => return Some((event("result", json), None)),
                (_, Err(problem)) => return Some((event("error", text(&problem)), None)),
            },
        };
        Some((event("progress", text(&progress)), Some((events, pending))))
    });
    // nginx would otherwise hold the events back.
    ([("x-accel-buffering", "no")], Sse::new(stream).keep_alive(KeepAlive::default())).into_response()
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a struct of strings and numbers is JSON")
}
