//! The file of a search's distinguished points. It is replaced in one step, so a kill leaves the last one whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use isoscope_core::algebra::DistinguishedPoints;

use crate::cli::new_file::{self, NewFile, Readers};
use crate::cli::output::Failure;

/// The wait between two saves doubles from the first to the second.
const INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];
/// Twice the largest file that a search writes.
const MAX_BYTES: u64 = 128 << 20;

/// An empty file has no points.
pub fn merge_file(path: &Path, points: &DistinguishedPoints) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    if read.map_err(|cause| Failure::System(format!("cannot read {}: {cause}", path.display())))? > 0 {
        points
            .merge(&bytes)
            .map_err(|error| Failure::Refused { error, place: path.display().to_string() })?;
    }
    Ok(())
}

pub struct PointsFile<'a> {
    path: &'a Path,
    points: &'a DistinguishedPoints,
    /// What the file held when it was opened.
    opened: State,
    has_failed: AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    steps: u64,
    /// `None` while there is no file.
    modified: Option<SystemTime>,
}

impl<'a> PointsFile<'a> {
    /// It fails before any work is done if the file holds something else, or cannot be written.
    pub fn open(path: &'a Path, points: &'a DistinguishedPoints) -> Result<Self, Failure> {
        let modified = modified(path);
        if modified.is_some() {
            merge_file(path, points)?;
        }
        NewFile::write(path, &[], Readers::Anyone)?;
        Ok(Self { path, points, opened: State { steps: points.steps(), modified }, has_failed: false.into() })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    /// Saves now and then while the search runs, and at its end.
    pub fn keep_during<T>(
        &self,
        search: impl FnOnce() -> Result<T, Failure>,
    ) -> (Result<T, Failure>, Result<(), Failure>) {
        let (ending, ended) = mpsc::channel::<bool>();
        std::thread::scope(|scope| {
            let saver = scope.spawn(move || {
                let (mut state, mut interval) = (self.opened, INTERVALS[0]);
                loop {
                    match ended.recv_timeout(interval) {
                        Err(RecvTimeoutError::Timeout) => {
                            self.save(&mut state).inspect_err(|_| self.has_failed.store(true, Relaxed))?
                        }
                        Ok(true) => return self.save(&mut state),
                        _ => return Ok(()),
                    }
                    interval = INTERVALS[1].min(2 * interval);
                }
            });
            let outcome = search();
            // A saver that has failed no longer listens.
            let _ = ending.send(outcome.is_ok());
            (outcome, saver.join().expect("saving does not panic"))
        })
    }

    fn save(&self, state: &mut State) -> Result<(), Failure> {
        let steps = self.points.steps();
        if steps == state.steps {
            return Ok(());
        }
        match modified(self.path) {
            None => NewFile::write(self.path, &self.points.to_bytes(), Readers::Anyone)?.publish()?,
            modified => {
                // Another run may be saving to the same file.
                if modified != state.modified {
                    merge_file(self.path, self.points)?;
                }
                new_file::replace(self.path, &self.points.to_bytes())?;
            }
        }
        *state = State { steps, modified: modified(self.path) };
        Ok(())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
