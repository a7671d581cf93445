//! `validate`: one thread reads keys, and the others judge them a chunk at a time.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use isoscope_core::{Encoding, Engine, Key, KeyOptions, Method, Params, Validator};

use super::key_file::{self, Entry, Format};
use super::one_of;
use super::output::{Failure, Outcome, Output};
use super::progress::Progress;
use super::source::Source;
use super::verdicts::{Place, Report};

/// A chunk grows until it takes this long: long enough that threads seldom idle at its end, and
/// short enough that results flow.
const CHUNK_TIME: Duration = Duration::from_millis(250);
const MOST_CHUNK_KEYS: usize = 16_384;
const MOST_CHUNK_BYTES: usize = 4 << 20;
/// Keys that trickle in through a pipe are judged after a pause this long.
const PAUSE: Duration = Duration::from_millis(20);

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

enum Message {
    Key(Place, Entry),
    /// A file could not be read to its end, or held no key.
    Trouble(String),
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
        (true, None, _) => {
            return Err(Failure::System("--raw needs --encoding montgomery-le, le or be".into()));
        }
        (false, _, Some(column)) => Format::Csv { column },
        (false, _, None) => Format::Text,
    };
    let sources = if files.is_empty() && !keys.is_empty() { Vec::new() } else { Source::all(&files) };
    let total_bytes = sources.iter().map(Source::size).sum();

    let no_threads =
        |cause: &dyn std::fmt::Display| Failure::System(format!("cannot start {threads} threads: {cause}"));
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|cause| no_threads(&cause))?;
    let (sender, receiver) = sync_channel(256);
    let reader = std::thread::Builder::new().spawn(move || read(keys, &sources, &format, &sender));
    let reader = reader.map_err(|cause| no_threads(&cause))?;
    let outcome = judge(&receiver, &validator, threads, total_bytes, output)?;
    // A reader that died closed the channel early, and its unread keys must not pass.
    reader.join().map_err(|_| Failure::System("reading the keys failed".into()))?;
    Ok(outcome)
}

fn read(keys: Vec<String>, sources: &[Source], format: &Format, sender: &SyncSender<Message>) {
    let alone = keys.len() == 1 && sources.is_empty();
    for (key, number) in keys.into_iter().zip(1..) {
        let place = if alone { Place::OnlyArgument } else { Place::Argument };
        let _ = sender.send(Message::Key(place, Entry { key: key.into(), number, bytes: 0 }));
    }
    for source in sources {
        let (name, mut found) = (Arc::<str>::from(&*source.name), false);
        let place = if matches!(format, Format::Raw { .. }) { Place::Index(name) } else { Place::Line(name) };
        let mut sink = |entry| {
            found = true;
            sender.send(Message::Key(place.clone(), entry)).is_ok()
        };
        let trouble = match source.open().and_then(|file| key_file::read(file, format, &mut sink)) {
            Err(cause) => cause.to_string(),
            Ok(()) if !found => "no key found".into(),
            Ok(()) => continue,
        };
        let _ = sender.send(Message::Trouble(format!("{}: {trouble}", source.name)));
    }
}

fn judge(
    receiver: &Receiver<Message>,
    validator: &Validator,
    threads: usize,
    total_bytes: Option<u64>,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let (progress, mut report) = (Progress::new(), Report::default());
    let (mut chunk_keys, mut bytes_done) = (8 * threads, 0);
    while let Ok(first) = receiver.recv() {
        let (mut keys, mut places, mut bytes, mut trouble) = (Vec::<Key>::new(), Vec::new(), 0, None);
        for message in std::iter::once(first).chain(std::iter::from_fn(|| receiver.recv_timeout(PAUSE).ok()))
        {
            match message {
                Message::Trouble(detail) => trouble = Some(Failure::System(detail)),
                Message::Key(place, entry) => {
                    keys.push(entry.key);
                    places.push((place, entry.number));
                    bytes = entry.bytes.saturating_add(bytes);
                }
            }
            if trouble.is_some() || keys.len() >= chunk_keys || bytes >= MOST_CHUNK_BYTES {
                break;
            }
        }

        let started = Instant::now();
        let verdicts = validator.check(&keys)?;
        if started.elapsed() < CHUNK_TIME && keys.len() == chunk_keys && 2 * chunk_keys <= MOST_CHUNK_KEYS {
            chunk_keys *= 2;
        }
        progress.suspend(|| {
            for ((place, number), verdict) in places.iter().zip(&verdicts) {
                report.add(place, *number, verdict, output)?;
            }
            if let Some(failure) = &trouble {
                report.add_failure(failure, output);
            }
            output.flush()
        })?;
        bytes_done += bytes as u64;
        progress.update(bytes_done, total_bytes, report.tally());
    }
    drop(progress);
    Ok(report.finish(output)?)
}
