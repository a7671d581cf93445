//! The tie between a client and its job: progress goes one way, and the client's leaving the other.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use isoscope_core::{Observer, TraceStep};
use serde::Serialize;
use serde_json::value::RawValue;
use tokio::sync::mpsc;

/// Progress with no step to show is sent no more often than this.
const INTERVAL: Duration = Duration::from_millis(100);
/// More than a count has steps. A client that lets more pile up loses the later ones.
const WAITING_EVENTS: usize = 256;

/// The data of a `progress` event.
#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub struct Progress {
    /// How much of `total` is finished. It never falls.
    pub done: u64,
    /// Keys, steps, thousandths, curves or milliseconds; 0 until it is known.
    pub total: u64,
    /// For a count, what the latest small prime showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    pub step: Option<TraceStep>,
    /// For an audit or a search, the answer so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, value_type = Option<Object>))]
    pub answer: Option<Box<RawValue>>,
}

pub struct Watch {
    abandoned: AtomicBool,
    stop_at: OnceLock<Instant>,
    listener: Option<Mutex<Listener>>,
}

struct Listener {
    events: mpsc::Sender<Progress>,
    step: Option<TraceStep>,
    answer: Option<Box<RawValue>>,
    done: u64,
    sent: Instant,
}

impl Watch {
    pub fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    pub fn stop_after(&self, time: Duration) {
        self.stop_at.get_or_init(|| Instant::now() + time);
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
            if listener.step.is_some() || listener.answer.is_some() || listener.sent.elapsed() >= INTERVAL {
                listener.sent = Instant::now();
                let _ = listener.events.try_send(Progress {
                    done: listener.done,
                    total,
                    step: listener.step.take(),
                    answer: listener.answer.take(),
                });
            }
        });
    }

    fn trace_step(&self, step: &TraceStep) {
        self.tell(|listener| listener.step = Some(step.clone()));
    }

    fn interim_answer(&self, json: &dyn Fn() -> String) {
        self.tell(|listener| listener.answer = RawValue::from_string(json()).ok());
    }

    fn is_cancelled(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed) || self.stop_at.get().is_some_and(|&end| Instant::now() >= end)
    }
}

/// Lives as long as someone waits for the answer.
pub struct Interest(Arc<Watch>);

impl Interest {
    pub fn in_answer() -> Self {
        Self(Arc::new(Watch { abandoned: false.into(), stop_at: OnceLock::new(), listener: None }))
    }

    /// The first event is there already, so that a client hears at once that its job is taken.
    pub fn in_progress() -> (Self, mpsc::Receiver<Progress>) {
        let (events, receiver) = mpsc::channel(WAITING_EVENTS);
        let _ = events.try_send(Progress { done: 0, total: 0, step: None, answer: None });
        let listener = Listener { events, step: None, answer: None, done: 0, sent: Instant::now() };
        (
            Self(Arc::new(Watch {
                abandoned: false.into(),
                stop_at: OnceLock::new(),
                listener: Some(listener.into()),
            })),
            receiver,
        )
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
