//! `verify`.

mod claims;
mod saved;

use std::io::{self, BufReader, Read, Write};

use clap::builder::Resettable;
use isoscope_core::{Encoding, Engine, Key, KeyOptions, Params, VerifyAnswer, VerifyRequest};
use serde_json::json;
use serde_json::value::RawValue;

use super::key_flags::Strictness;
use super::one_of;
use super::output::{Failure, Outcome, Output, printable};
use super::params_flags::ParamsFlags;
use super::source::{Source, decoded};
use claims::{Finding, Wanted};
use saved::{Answer, Batch};

/// Room for the answer to a full batch of 512-bit keys; one certificate takes under 40 KB.
const MAX_VALUE_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(
    mut_arg("params", |params| params.required_unless_present(Resettable::Reset)),
    after_help = "The exit status is 0 if every certificate proves its curve supersingular, and no answer \
        saved with a certificate contradicts it. With --params, each certificate must also prove a key \
        of that set valid. With --key, it must prove that particular key valid."
)]
pub struct Arguments {
    /// JSON files that hold one or more certificates, or saved answers with certificates; with - or no file, standard
    /// input is read
    #[arg(value_name = "FILE")]
    files: Vec<std::path::PathBuf>,
    #[command(flatten)]
    params: Option<ParamsFlags>,
    /// The key that the certificate must prove valid
    #[arg(long, requires = "ParamsFlags", allow_hyphen_values = true)]
    key: Option<String>,
    /// The encoding of --key
    #[arg(long, requires = "key", default_value_t, value_parser = one_of::<Encoding>(Encoding::ALL.iter().map(|encoding| encoding.name())))]
    encoding: Encoding,
    #[command(flatten)]
    strictness: Strictness,
}

struct Run<'a> {
    wanted: Wanted,
    engine: &'a Engine,
    output: &'a mut Output,
}

pub fn run(arguments: Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let Arguments { files, params, key, encoding, strictness } = arguments;
    let params = params.map(Params::from);
    if let Some(params) = &params {
        // A set that does not exist is one error, and not one for each certificate.
        engine.validator(&KeyOptions::new(params.clone()))?;
    }
    let wanted = Wanted { params, key: key.map(Key::from), encoding, strict: strictness.is_strict() };
    let mut run = Run { wanted, engine, output };
    let mut outcome = Outcome::Yes;
    for source in Source::all_in(&files) {
        let verified = run.verify_file(&source);
        outcome = outcome.max(run.settle(verified)?);
    }
    Ok(outcome)
}

impl Run<'_> {
    /// Reports a failure, so that the work goes on after it, unless nothing more can be written.
    fn settle(&mut self, result: Result<Outcome, Failure>) -> Result<Outcome, Failure> {
        match result {
            Err(failure @ Failure::Writing(_)) => Err(failure),
            result => Ok(result.unwrap_or_else(|failure| self.output.report(&failure))),
        }
    }

    fn verify_file(&mut self, source: &Source) -> Result<Outcome, Failure> {
        let failure = |cause: String| Failure::System(format!("{}: {cause}", source.name));
        let mut text = BufReader::new(decoded(source.open().map_err(|cause| failure(cause.to_string()))?));
        let mut outcome = None;
        for entry in 1.. {
            let place = format!("{}: entry {entry}", source.name);
            let Some(value) = next_value(&mut text).map_err(|cause| faulty(&place, &cause))? else { break };
            let verified = self.verify_batch(&value, &place);
            outcome = outcome.max(Some(self.settle(verified)?));
        }
        outcome.ok_or_else(|| failure("no certificate found".into()))
    }

    fn verify_batch(&mut self, value: &RawValue, place: &str) -> Result<Outcome, Failure> {
        let Batch { results, valid_count } = Batch::read(value).map_err(|cause| faulty(place, &cause))?;
        let mut outcome = None;
        let mut called_valid = 0;
        for value in results {
            let verified = Answer::read(value).map_err(|cause| faulty(place, &cause)).and_then(|saved| {
                called_valid += usize::from(saved.valid == Some(true));
                self.verify_answer(&saved, place)
            });
            outcome = outcome.max(Some(self.settle(verified)?));
        }
        if let Some(count) = valid_count.filter(|&count| count != called_valid) {
            let statement =
                format!("The batch counts {count} valid keys, but its results have {called_valid}.");
            outcome = outcome.max(Some(self.print(&Finding::Contradicted(statement))?));
        }
        outcome.ok_or_else(|| faulty(place, "is a batch with no results"))
    }

    fn verify_answer(&mut self, saved: &Answer, place: &str) -> Result<Outcome, Failure> {
        let certificate =
            saved.certificate.ok_or_else(|| faulty(place, "is an answer without a certificate"))?;
        let request =
            self.engine.parse::<VerifyRequest>(format!(r#"{{"certificate":{certificate}}}"#).as_bytes());
        match request.and_then(|request| claims::check(request.certificate, saved, &self.wanted, self.engine))
        {
            Ok(finding) => Ok(self.print(&finding)?),
            Err(mut error) => {
                error.detail = format!("{} ({place})", error.detail);
                Err(error.into())
            }
        }
    }

    fn print(&mut self, finding: &Finding) -> io::Result<Outcome> {
        let (outcome, words) = match finding {
            Finding::Agreed(answer) => conclusion(answer),
            Finding::Contradicted(statement) => (Outcome::No, format!("NOT verified: {statement}")),
        };
        match finding {
            _ if !self.output.json => writeln!(self.output, "{}", printable(&words))?,
            Finding::Agreed(answer) => self.output.json_line(answer)?,
            Finding::Contradicted(statement) => {
                let mut answer = json!({ "verified": false, "statement": statement });
                if self.wanted.params.is_some() {
                    answer["valid"] = false.into();
                }
                self.output.json_line(&answer)?;
            }
        }
        self.output.flush()?;
        Ok(outcome)
    }
}

fn faulty(place: &str, cause: &str) -> Failure {
    Failure::System(format!("{place} {cause}"))
}

/// An error is a clause about the entry.
fn next_value(text: &mut impl Read) -> Result<Option<Box<RawValue>>, String> {
    let mut limited = text.take(MAX_VALUE_BYTES);
    match serde_json::Deserializer::from_reader(&mut limited).into_iter().next() {
        Some(Ok(value)) => Ok(Some(value)),
        _ if limited.limit() == 0 => Err(format!("is over {MAX_VALUE_BYTES} bytes")),
        Some(Err(cause)) if cause.is_io() => Err(format!("cannot be read: {cause}")),
        Some(Err(cause)) => Err(format!(
            "is not JSON ({cause}); save a proof with --certificate --json, or check the key of an X.509 certificate with `isoscope validate`"
        )),
        None => Ok(None),
    }
}

fn conclusion(
    VerifyAnswer { supersingular, statement, valid, detail, .. }: &VerifyAnswer,
) -> (Outcome, String) {
    match (supersingular, valid, detail) {
        (None, ..) => (Outcome::No, format!("NOT verified: {statement}")),
        (_, _, Some(detail)) => (Outcome::No, format!("NOT proven valid: {detail}")),
        (Some(false), ..) => (Outcome::No, format!("NOT supersingular: {statement}")),
        (Some(true), Some(true), _) => (Outcome::Yes, format!("valid: {statement}")),
        (Some(true), ..) => (Outcome::Yes, format!("verified: {statement}")),
    }
}
