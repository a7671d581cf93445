//! Verifying lists of signatures, a chunk at a time.

use std::io::Write;

use isoscope_core::{Engine, Key, Message, SignatureAnswer, SignedMessage};
use isoscope_formats::key::file::Position;
use isoscope_formats::signature::{Entry, read_list};
use serde::Serialize;

use super::verify::print;
use crate::cli::output::{Failure, Outcome, Output, printable};
use crate::cli::progress::Progress;
use crate::cli::source::{Source, decoded};
use crate::cli::threads::{Caller, start_pool};
use crate::cli::verdicts::{Origin, Place};

const CHUNK_SIGNATURES_A_THREAD: usize = 64;
const MOST_CHUNK_BYTES: usize = 16 << 20;
const ADVICE: &str = "to verify this file's own signature, give --public and --signature";

#[derive(Serialize)]
struct Placed<'a> {
    file: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<&'a str>,
    #[serde(flatten)]
    answer: &'a SignatureAnswer,
}

/// Entries of one file and one scheme.
#[derive(Default)]
struct Chunk {
    params: Option<String>,
    items: Vec<SignedMessage>,
    positions: Vec<Position>,
    message_bytes: usize,
}

struct Run<'a> {
    engine: &'a Engine,
    /// It overrides what a file names.
    params: Option<&'a str>,
    most_items: usize,
    output: &'a mut Output,
    progress: Progress,
    chunk: Chunk,
    valid: u64,
    invalid: u64,
}

pub fn run(
    sources: &[Source],
    params: Option<&str>,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    start_pool(threads, Caller::Computes)?;
    let most_items = CHUNK_SIGNATURES_A_THREAD * threads;
    let progress = Progress::new();
    let mut run =
        Run { engine, params, most_items, output, progress, chunk: Chunk::default(), valid: 0, invalid: 0 };
    let mut outcome = Outcome::Yes;
    for source in sources {
        match run.verify_file(source) {
            Err(failure @ Failure::Writing(_)) => return Err(failure),
            Err(failure) => outcome = run.progress.suspend(|| run.output.report(&failure)),
            Ok(()) => {}
        }
    }
    let tally = run.tally();
    let Run { output, progress, valid, invalid, .. } = run;
    drop(progress);
    if !output.json && valid + invalid > 0 {
        writeln!(output, "{tally}")?;
    }
    Ok(outcome.max(Outcome::from(invalid == 0)))
}

impl Run<'_> {
    fn verify_file(&mut self, source: &Source) -> Result<(), Failure> {
        let name = &source.name;
        let trouble = |cause: String| Failure::System(format!("{name}: {cause}"));
        let file = source.open().map_err(|cause| trouble(cause.to_string()))?;
        let mut outcome = Ok(());
        let mut has_signature = false;
        let read = read_list(&mut decoded(file), &mut |entry| {
            has_signature |= entry.signed.is_ok();
            outcome = self.add(entry, name);
            outcome.is_ok()
        });
        outcome.and(self.flush(name))?;
        match read {
            Err(cause) if !has_signature => Err(trouble(format!("{cause}; {ADVICE}"))),
            Err(cause) => Err(trouble(cause.to_string())),
            Ok(()) if !has_signature => Err(trouble(format!("no signature found; {ADVICE}"))),
            Ok(()) => Ok(()),
        }
    }

    fn add(&mut self, Entry { signed, line, pointer, params }: Entry, file: &str) -> Result<(), Failure> {
        let params = self.params.map(String::from).or(params);
        let is_full =
            self.chunk.items.len() >= self.most_items || self.chunk.message_bytes >= MOST_CHUNK_BYTES;
        if is_full || params != self.chunk.params {
            self.flush(file)?;
        }
        self.chunk.params = params;
        self.chunk.positions.push(Position { number: line, pointer, label: None });
        self.chunk.items.push(match signed {
            Ok(signed) => {
                self.chunk.message_bytes += signed.message.len();
                SignedMessage::new(signed.public_key, signed.signature, Message::new(&signed.message))
            }
            Err(cause) => SignedMessage::new("", Key::unreadable(cause), Message::new(&[])),
        });
        Ok(())
    }

    fn flush(&mut self, file: &str) -> Result<(), Failure> {
        let Chunk { params, items, positions, .. } = std::mem::take(&mut self.chunk);
        let verifier = self.engine.signature_verifier(params.as_deref());
        let verifier = verifier.map_err(|error| Failure::Refused { error, place: file.into() })?;
        let answers = verifier.check(&items)?;
        let valid = answers.iter().filter(|answer| answer.valid).count();
        self.valid += valid as u64;
        self.invalid += (answers.len() - valid) as u64;
        let output = &mut *self.output;
        self.progress.suspend(|| {
            for (position, answer) in positions.into_iter().zip(&answers) {
                if output.json {
                    output.json_line(&Placed {
                        file,
                        line: position.number,
                        pointer: position.pointer.as_deref(),
                        answer,
                    })?;
                } else if !answer.valid {
                    let place = Place { origin: Origin::Lines(file.into()), position };
                    write!(output, "{}: ", printable(&place.to_string()))?;
                    print(answer, output)?;
                }
            }
            output.flush()
        })?;
        self.progress.spin(self.tally());
        Ok(())
    }

    fn tally(&self) -> String {
        let total = self.valid + self.invalid;
        let plural = if total == 1 { "" } else { "s" };
        format!("{total} signature{plural}: {} valid, {} invalid", self.valid, self.invalid)
    }
}
