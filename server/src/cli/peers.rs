//! `derive --peers` and `blind --peers`: a line for each key of a list, in order.

use std::io::{self, Write};

use isoscope_core::{Error, ErrorCode};
use serde_json::json;
use zeroize::Zeroizing;

use super::output::{Failure, Outcome, Output, printable};
use super::pipeline::{Input, Judge, Pipeline};
use super::progress::Progress;
use super::verdicts::Place;

/// A result in hex, or why its key is refused.
type Digits = Result<Zeroizing<Vec<u8>>, Error>;

pub struct List {
    pub input: Input,
    /// What JSON calls a result.
    pub field: &'static str,
    pub keys_a_thread: usize,
}

impl List {
    pub fn print(
        self,
        threads: usize,
        output: &mut Output,
        act: impl Judge<Digits>,
    ) -> Result<Outcome, Failure> {
        let total_bytes = self.input.sources.iter().map(|source| source.size()).sum();
        let mut pipeline = Pipeline::start(self.input, threads, self.keys_a_thread, act)?;
        let progress = Progress::new();
        let (mut outcome, mut count, mut refused, mut bytes_done) = (Outcome::Yes, 0, 0, 0);
        while let Some((chunk, results)) = pipeline.next_chunk()? {
            let mut pieces = Vec::new();
            for (place, result) in chunk.places.iter().zip(results) {
                refused += u64::from(result.is_err());
                pieces.extend(line(place, result, output.json.then_some(self.field))?);
            }
            // Written by hand and at once, so that no serializer or buffer of ours keeps a shared key.
            let lines = Zeroizing::new(pieces.iter().map(|piece| &piece[..]).collect::<Vec<_>>().concat());
            progress.suspend(|| {
                io::stdout().write_all(&lines)?;
                if let Some(trouble) = chunk.trouble {
                    outcome = output.report(&Failure::System(trouble));
                }
                output.flush()?;
                chunk.note.iter().try_for_each(|note| writeln!(io::stderr(), "note: {}", printable(note)))
            })?;
            (count, bytes_done) = (count + chunk.places.len(), bytes_done + chunk.bytes as u64);
            progress.update(bytes_done, total_bytes, format!("{count} keys"));
        }
        drop(progress);
        if refused > 0 && !output.json {
            writeln!(io::stderr(), "note: refused {refused} of {count} keys")?;
        }
        Ok(outcome.max(Outcome::from(refused == 0)))
    }
}

/// In three pieces, with any result in the middle. JSON has a `field`.
fn line(place: &Place, result: Digits, field: Option<&str>) -> Result<[Zeroizing<Vec<u8>>; 3], Error> {
    let (before, digits, after) = match (result, field) {
        (Err(error), _) if error.code != ErrorCode::InvalidPublicKey => return Err(error),
        (Err(error), Some(_)) => {
            (json!(place.with(json!({ "error": error }))).to_string(), None, String::new())
        }
        (Err(error), None) => {
            (format!("refused: {}", printable(&format!("{place}: {}", error.detail))), None, String::new())
        }
        (Ok(digits), Some(field)) => {
            let mut opened = json!(place.with(json!({}))).to_string();
            opened.pop();
            (format!("{opened},\"{field}\":\""), Some(digits), "\"}".into())
        }
        (Ok(digits), None) => {
            let label = place.position.label.as_ref().map(|label| format!("  {}", printable(label)));
            (String::new(), Some(digits), label.unwrap_or_default())
        }
    };
    Ok([before.into_bytes().into(), digits.unwrap_or_default(), (after + "\n").into_bytes().into()])
}
