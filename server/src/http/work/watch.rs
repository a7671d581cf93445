//! The tie between a client and its job: progress goes one way, and the client's leaving the other.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use isoscope_core::{Observer, TraceStep};
use serde::Serialize;
use tokio::sync::mpsc;
use utoipa::ToSchema;

/// Progress with no step to show is sent no more often than this.
const INTERVAL: Duration = Duration::from_millis(100);
/// More than a count has steps. A client that lets more pile up loses the later ones.
const WAITING_EVENTS: usize = 256;

/// The data of a `progress` event.
#[derive(Serialize, ToSchema)]
pub struct Progress {
    /// How much of `total` is finished. It never falls.
    pub done: u64,
    /// Keys, steps or thousandths; 0 until it is known.
    pub total: u64,
    /// For a count, what the latest small prime showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub step: Option<TraceStep>,
}

pub struct Watch {
    abandoned: AtomicBool,
    listener: Option<Mutex<Listener>>,
}

struct Listener {
    events: mpsc::Sender<Progress>,
    step: Option<TraceStep>,
    done: u64,
    sent: Instant,
}

impl Watch {
    pub fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    fn tell(&self, action: impl FnOnce(&mut Listener)) {
        if let Some(listener) = &self.listener {
            action(&mut listener.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}

impl Observer for Watch {
    fn progress(&self, done: u64, total: u64) {
        self.tell(|listener| {
            listener.done = listener.done.max(done);
            if listener.step.is_some() || listener.sent.elapsed() >= INTERVAL {
                listener.sent = Instant::now();
                let _ = listener.events.try_send(Progress {
                    done: listener.done,
                    total,
                    step: listener.step.take(),
                });
            }
        });
    }

    fn trace_step(&self, step: &TraceStep) {
        self.tell(|listener| listener.step = Some(step.clone()));
    }

    fn is_cancelled(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }
}

/// Lives as long as someone waits for the answer.
pub struct Interest(Arc<Watch>);

impl Interest {
    pub fn in_answer() -> Self {
        Self(Arc::new(Watch { abandoned: false.into(), listener: None }))
    }

    /// The first event is there already, so that a client hears at once that its job is taken.
    pub fn in_progress() -> (Self, mpsc::Receiver<Progress>) {
        let (events, receiver) = mpsc::channel(WAITING_EVENTS);
        let _ = events.try_send(Progress { done: 0, total: 0, step: None });
        let listener = Listener { events, step: None, done: 0, sent: Instant::now() };
        (Self(Arc::new(Watch { abandoned: false.into(), listener: Some(listener.into()) })), receiver)
    }

    pub fn watch(&self) -> Arc<Watch> {
        Arc::clone(&self.0)
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Ordering::Relaxed);
    }
}
