//! One budget for the large bodies and answers that are held at once.

use axum::body::Bytes;

use super::problem::Problem;
use super::report::{Level, Raised};

/// Any single key and its verdict fit, so that large requests cannot crowd them out. The limit on
/// connections bounds these.
const FREE_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub struct Memory {
    limit: usize,
    used: Level,
}

/// A part of the budget, until it is dropped.
pub struct Held(Raised);

impl Memory {
    pub fn new(limit: usize, used: Level) -> Self {
        Self { limit, used }
    }

    pub fn nothing(&self) -> Held {
        Held(self.used.raise(0))
    }

    /// Whether `held` could grow to `bytes`. Whatever the other limits allow fits when it is alone.
    pub fn check(&self, held: &Held, bytes: usize) -> Result<(), Problem> {
        let others = self.used.get() - held.0.amount();
        if bytes <= FREE_BYTES || others == 0 || others.saturating_add(bytes) <= self.limit {
            return Ok(());
        }
        Err(Problem::overloaded("large requests and answers fill the service's memory"))
    }

    pub fn grow(&self, held: &mut Held, bytes: usize) -> Result<(), Problem> {
        if bytes <= FREE_BYTES {
            return Ok(());
        }
        // Counted first, so that two at once cannot both take the last room.
        held.0.set(bytes);
        self.check(held, bytes)
    }

    /// An answer, which counts until the last of it is written.
    pub fn keep(&self, answer: Vec<u8>) -> Result<Bytes, Problem> {
        struct Kept(Vec<u8>, #[expect(dead_code, reason = "it acts when dropped")] Held);
        impl AsRef<[u8]> for Kept {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        let mut held = self.nothing();
        self.grow(&mut held, answer.len())?;
        Ok(Bytes::from_owner(Kept(answer, held)))
    }
}
