//! Verifying lists of signatures, a chunk at a time.

use std::io::Write;

use isoscope_core::{Engine, Key, Message, SignatureAnswer, SignatureVerifier, SignedMessage};
use isoscope_formats::key::file::Position;
use isoscope_formats::signature::{Entry, read_list};
use serde::Serialize;

use super::tally::Tally;
use super::verify::print;
use crate::cli::output::{Failure, Outcome, Output, printable};
use crate::cli::progress::Progress;
use crate::cli::source::{Source, decoded};
use crate::cli::threads::{Caller, start_pool};
use crate::cli::verdicts::{Origin, Place};

const CHUNK_SIGNATURES_A_THREAD: usize = 64;
const MAX_CHUNK_BYTES: usize = 16 << 20;
const ADVICE: &str = "to verify this file's own signature, give --public and --signature";

#[derive(Serialize)]
struct Placed<'a> {
    file: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<&'a str>,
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
    tally: Tally,
    /// Whether the signatures so far are of SQIsign 3.0, and not of the research variant.
    is_version_3: Option<bool>,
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
    let mut run = Run {
        engine,
        params,
        most_items,
        output,
        progress,
        chunk: Chunk::default(),
        tally: Tally::default(),
        is_version_3: None,
    };
    let mut outcome = Outcome::Yes;
    for source in sources {
        match run.verify_file(source) {
            Err(failure @ Failure::Writing(_)) => return Err(failure),
            Err(failure) => outcome = run.progress.suspend(|| run.output.report(&failure)),
            Ok(()) => {}
        }
    }
    let Run { output, progress, tally, .. } = run;
    drop(progress);
    if !output.json && tally.valid + tally.invalid > 0 {
        writeln!(output, "{tally}")?;
    }
    Ok(outcome.max(Outcome::from(tally.invalid == 0)))
}

impl Run<'_> {
    fn verify_file(&mut self, source: &Source) -> Result<(), Failure> {
        let name = &source.name;
        let trouble = |cause: String| Failure::System(format!("{name}: {cause}"));
        let file = source.open().map_err(|cause| trouble(cause.to_string()))?;
        let mut outcome = Ok(());
        let mut has_signature = false;
        let read = read_list(&mut decoded(file), &mut |entry| {
            // A damaged entry that names its set is an invalid signature, and not a file of another kind.
            has_signature |= entry.signed.is_ok() || entry.params.is_some();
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
        let mut params = self.params.map(String::from).or(params);
        if let Ok(signed) = &signed {
            params = params.or_else(|| {
                SignatureVerifier::params_of(&signed.public_key.as_str().into()).map(String::from)
            });
            self.admit_scheme(params.is_some(), file, line)?;
        } else if params.is_none() {
            // An entry that cannot be read names no set, and counts with those around it.
            params.clone_from(&self.chunk.params);
        }
        let is_full =
            self.chunk.items.len() >= self.most_items || self.chunk.message_bytes >= MAX_CHUNK_BYTES;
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

    /// Refuses a mix, since one total would let a signature of the research variant pass for one of 3.0.
    fn admit_scheme(&mut self, is_version_3: bool, file: &str, line: u64) -> Result<(), Failure> {
        if *self.is_version_3.get_or_insert(is_version_3) == is_version_3 {
            return Ok(());
        }
        let [own, earlier] = [is_version_3, !is_version_3]
            .map(|is_version_3| if is_version_3 { "of SQIsign 3.0" } else { "not of SQIsign 3.0" });
        Err(Failure::Usage(format!(
            "{file}: line {line} is {own}, and earlier signatures are {earlier}; give --params, or verify each scheme on its own"
        )))
    }

    fn flush(&mut self, file: &str) -> Result<(), Failure> {
        let Chunk { params, items, positions, .. } = std::mem::take(&mut self.chunk);
        let verifier = self.engine.signature_verifier(params.as_deref());
        let verifier = verifier.map_err(|error| Failure::Refused { error, place: file.into() })?;
        let answers = verifier.check(&items)?;
        answers.iter().for_each(|answer| self.tally.add(verifier.params(), answer));
        let output = &mut *self.output;
        self.progress.suspend(|| {
            for (position, answer) in positions.into_iter().zip(&answers) {
                if output.json {
                    output.json_line(&Placed {
                        file,
                        line: position.number,
                        pointer: position.pointer.as_deref(),
                        params: verifier.params(),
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
        self.progress.spin(self.tally.to_string());
        Ok(())
    }
}
