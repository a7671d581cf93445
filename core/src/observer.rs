//! Watching and stopping long work.

use crate::error::{Error, ErrorCode, Result};

/// Hears of progress and can stop the work. `()` does neither.
///
/// Its methods are called often, and from any thread that works on the request.
pub trait Observer: Sync {
    /// `done` of at most `total` keys or steps are finished.
    fn progress(&self, done: u64, total: u64) {
        let _ = (done, total);
    }

    /// Once this is true, the work ends with [`ErrorCode::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// Passes on cancellation alone, for the parts of a job that counts its progress itself.
pub(crate) struct Muted<'a>(pub(crate) &'a dyn Observer);

impl Observer for Muted<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

pub(crate) fn checkpoint(observer: &dyn Observer) -> Result<()> {
    if observer.is_cancelled() {
        return Err(Error::new(ErrorCode::Cancelled, "the work was cancelled"));
    }
    Ok(())
}
