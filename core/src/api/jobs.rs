//! Sharing a batch out among threads, in jobs of whole vectors.

use std::sync::atomic::{AtomicU64, Ordering};

use isoscope_algebra::error::Result;
use isoscope_algebra::field::Backend;
use isoscope_algebra::observer::{Muted, Observer};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// The outputs of `job` on each run of at most `most` items, in order. The observer hears how many are done.
pub(super) fn run<Item: Sync, Output: Send>(
    items: &[Item],
    backend: Backend,
    most: usize,
    observer: &dyn Observer,
    job: impl Fn(&[Item], &dyn Observer) -> Result<Vec<Output>> + Sync,
) -> Result<Vec<Output>> {
    if items.len() <= 1 {
        return job(items, observer);
    }
    let done = AtomicU64::new(0);
    let run = |part: &[Item]| {
        let outputs = job(part, &Muted(observer))?;
        let count = part.len() as u64;
        observer.progress(done.fetch_add(count, Ordering::Relaxed) + count, items.len() as u64);
        Ok(outputs)
    };
    let size =
        items.len().div_ceil(isoscope_algebra::threads::count()).next_multiple_of(backend.lanes()).min(most);
    #[cfg(feature = "parallel")]
    let parts = items.par_chunks(size).with_max_len(1);
    #[cfg(not(feature = "parallel"))]
    let parts = items.chunks(size);
    Ok(parts.map(run).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
