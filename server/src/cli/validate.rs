//! `validate`.

use std::io::Write;
use std::path::PathBuf;

use isoscope_core::{Encoding, Engine, KeyOptions, Method, Params};

use super::key_file::{Format, RAW_NEEDS_BYTES};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::pipeline::{Input, Pipeline};
use super::progress::Progress;
use super::source::Source;
use super::verdicts::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The parameter set, such as csidh-512; `isoscope params` lists them
    #[arg(long, value_name = "NAME", required_unless_present = "p", conflicts_with = "p")]
    params: Option<String>,
    /// A custom prime that is 3 mod 4, in place of --params
    #[arg(long, allow_hyphen_values = true)]
    p: Option<String>,
    /// Files with one key a line or PEM blocks; - or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A key to validate; may be repeated
    #[arg(long = "key", value_name = "KEY", allow_hyphen_values = true)]
    keys: Vec<String>,
    /// How keys are written; the default is what highctidh and CIRCL write
    #[arg(long, default_value_t, value_parser = one_of::<Encoding>(Encoding::ALL.iter().map(|encoding| encoding.name())))]
    encoding: Encoding,
    /// The test to run
    #[arg(long, default_value_t, value_parser = one_of::<Method>(key_methods()))]
    method: Method,
    /// Read binary keys, back to back
    #[arg(long, conflicts_with = "column")]
    raw: bool,
    /// Read this column of CSV files
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    column: Option<String>,
    /// Call the base curve, key 0, invalid
    #[arg(long)]
    strict: bool,
    /// Print a certificate of each verdict
    #[arg(long)]
    certificate: bool,
    /// Say when an invalid key is valid in another encoding or parameter set
    #[arg(long)]
    diagnose: bool,
}

fn key_methods() -> impl Iterator<Item = &'static str> {
    Method::ALL.iter().filter(|&&method| method != Method::SutherlandGeneral).map(|method| method.name())
}

pub fn run(
    arguments: Arguments,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let Arguments { params, p, files, keys, encoding, method, raw, column, strict, certificate, diagnose } =
        arguments;
    let mut options =
        KeyOptions::new(params.map_or_else(|| Params::Prime(p.unwrap_or_default().into()), Params::Named));
    (options.encoding, options.method) = (encoding, method);
    (options.strict, options.certificate, options.diagnose) = (strict, certificate, diagnose);
    let validator = engine.validator(&options)?;
    let format = match (raw, validator.key_length(), column) {
        (true, Some(length), _) => Format::Raw { length },
        (true, None, _) => return Err(Failure::Usage(RAW_NEEDS_BYTES.into())),
        (false, _, Some(column)) => Format::Csv { column },
        (false, _, None) => Format::Text,
    };
    let sources = if files.is_empty() && !keys.is_empty() { Vec::new() } else { Source::all(&files) };
    let total_bytes = sources.iter().map(Source::size).sum();

    let mut pipeline = Pipeline::start(Input { keys, sources, format }, validator, threads)?;
    let (progress, mut report, mut bytes_done) = (Progress::new(), Report::default(), 0);
    while let Some((chunk, verdicts)) = pipeline.next_chunk()? {
        progress.suspend(|| {
            for ((place, number), verdict) in chunk.places.iter().zip(&verdicts) {
                report.add(place, *number, verdict, output)?;
            }
            if let Some(trouble) = chunk.trouble {
                report.add_failure(&Failure::System(trouble), output);
            }
            output.flush()
        })?;
        bytes_done += chunk.bytes as u64;
        progress.update(bytes_done, total_bytes, report.tally());
    }
    drop(progress);
    Ok(report.finish(output)?)
}
