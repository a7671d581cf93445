//! The values that a first run makes public, which both followed runs are then given in place of their own.

use std::sync::Mutex;

struct Tape {
    values: Vec<Vec<u8>>,
    /// `None` while it records.
    position: Option<usize>,
}

static TAPE: Mutex<Tape> = Mutex::new(Tape { values: Vec::new(), position: None });

pub fn rewind() {
    TAPE.lock().expect("there is one thread").position = Some(0);
}

/// Secret bytes stay as each run drew them.
pub fn mark(bytes: &mut [u8], is_secret: bool) {
    if is_secret {
        return;
    }
    let tape = &mut *TAPE.lock().expect("there is one thread");
    let Some(position) = &mut tape.position else { return tape.values.push(bytes.to_vec()) };
    // A run that has left the tape has already shown a difference.
    if let Some(value) = tape.values.get(*position).filter(|value| value.len() == bytes.len()) {
        bytes.copy_from_slice(value);
    }
    *position += 1;
}
