//! `validate`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use isoscope_core::{Curve, Engine, Integer, KeyOptions, Method, Params};
use isoscope_formats::key::carrier;
use isoscope_formats::key::file::Kind;

use super::curve::read_curve;
use super::key_flags::{KeyFlags, Strictness};
use super::one_of;
use super::output::{Failure, Outcome, Output, printable};
use super::params_flags::ParamsFlags;
use super::pipeline::{Input, Pipeline};
use super::progress::Progress;
use super::repeats::Repeats;
use super::source::Source;
use super::verdicts::Report;

const CHUNK_KEYS_A_THREAD: usize = 64;
/// A point's test is so quick that fewer would spend their time on changing threads.
const CHUNK_POINTS_A_THREAD: usize = 512;

#[derive(clap::Args)]
#[command(
    mut_arg("params", |params| params.required_unless_present(clap::builder::Resettable::Reset)
        .help("A curve such as P-256, or a parameter set such as ctidh-512 [default: auto]")),
    after_help = "Certificates, certificate requests, public keys in PEM or DER, SSH keys and JWKs name \
        their own curves, and need no --params.\n\
        Only their keys are checked: no signature, chain, name or date.\n\
        For bare keys, --params is a name from `isoscope curves` or `isoscope params`, x25519, or a set \
        of SQIsign 3.0 such as SQIsign_p324_3.\n\
        Exit status: 0 if all keys are valid; 1 if one is invalid; 2 on an error; 3 if none is invalid \
        and one was not checked."
)]
pub struct Arguments {
    #[command(flatten)]
    params: Option<ParamsFlags>,
    #[command(flatten)]
    curve: OwnCurve,
    /// Files of keys or certificates, or directories of them; with - or no file, standard input is read
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A key to validate; may be repeated
    #[arg(long = "key", value_name = "KEY", allow_hyphen_values = true)]
    keys: Vec<String>,
    #[command(flatten)]
    written: KeyFlags,
    /// The test that validates each key
    #[arg(long, default_value_t, value_parser = one_of::<Method>(key_methods()))]
    method: Method,
    /// Label each key with the value of this CSV column, or of this JSON member beside the key
    #[arg(long, value_name = "NAME", requires = "table")]
    label: Option<String>,
    /// Call a key invalid if it repeats an earlier one, even if the two are written differently
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    strictness: Strictness,
    /// Print a certificate of each verdict
    #[arg(long)]
    certificate: bool,
    /// Say when an invalid key is valid in another encoding or parameter set
    #[arg(long)]
    diagnose: bool,
}

/// The flags for the points of a curve that is not listed.
#[derive(clap::Args)]
struct OwnCurve {
    /// A curve of your own, as for `isoscope describe`, in place of --params
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        group = "own",
        conflicts_with = "ParamsFlags"
    )]
    curve: Option<String>,
    /// A file with a curve of your own, in place of --params
    #[arg(long, value_name = "FILE", group = "own", conflicts_with = "ParamsFlags")]
    curve_file: Option<PathBuf>,
    /// For a curve of your own, the prime order of the subgroup that keys must lie in [default: the order given with
    /// the curve]
    #[arg(long, value_name = "R", requires = "own")]
    subgroup_order: Option<String>,
    /// For a curve of your own, its number of points divided by --subgroup-order. If the subgroup is small, giving this
    /// avoids counting the points
    #[arg(long, value_name = "H", requires = "own")]
    cofactor: Option<String>,
}

impl OwnCurve {
    fn params(self) -> Result<Option<Params>, Failure> {
        let written = self.curve_file.map(|path| read_curve(&Source::new(&path))).transpose()?;
        let [order, cofactor] = [self.subgroup_order, self.cofactor].map(|number| number.map(Integer::from));
        Ok(self.curve.or(written).map(|text| Params::curve(Curve::from_text(text), order, cofactor)))
    }
}

/// Without a parameter set, each key must name its own curve.
fn auto(files: &[PathBuf], keys: &[String]) -> Result<Params, Failure> {
    if keys.iter().any(|key| carrier::read(key).is_none()) {
        return Err(Failure::Usage(
            "a bare --key needs --params, as in --params P-256 or --params ctidh-512".into(),
        ));
    }
    if files.is_empty() && keys.is_empty() && io::stdin().is_terminal() {
        return Err(Failure::Usage("give files of keys or certificates, or --key with --params".into()));
    }
    Ok("auto".into())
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
    let Arguments {
        params,
        curve,
        files,
        keys,
        written,
        method,
        label,
        unique,
        strictness,
        certificate,
        diagnose,
    } = arguments;
    let params = params.map(Params::from).or(curve.params()?);
    let mut options = KeyOptions::new(params.map_or_else(|| auto(&files, &keys), Ok)?);
    options.encoding = written.encoding;
    options.method = method;
    options.strict = strictness.is_strict();
    options.certificate = certificate;
    options.diagnose = diagnose;
    let validator = engine.validator(&options)?;
    let mut reader = written.reader(&options, &validator)?;
    reader.label = label;
    let sources = if files.is_empty() && !keys.is_empty() { Vec::new() } else { Source::all_in(&files) };
    let total_bytes = sources.iter().map(Source::size).sum();

    let mut repeats = unique.then(|| Repeats::new(validator.clone()));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    crate::heap::keep_for_reuse();
    let are_points = matches!(validator.file_kind(), Kind::Points | Kind::Carried);
    let keys_a_thread = if are_points { CHUNK_POINTS_A_THREAD } else { CHUNK_KEYS_A_THREAD };
    let check = move |keys: &[_]| validator.check(keys);
    let mut pipeline = Pipeline::start(Input { keys, sources, reader }, threads, keys_a_thread, check)?;
    let progress = Progress::new();
    let mut report = Report::default();
    let mut bytes_done = 0;
    while let Some((chunk, verdicts)) = pipeline.next_chunk()? {
        progress.suspend(|| {
            for ((place, key), mut verdict) in chunk.places.iter().zip(chunk.keys.iter()).zip(verdicts) {
                if let Some(repeats) = &mut repeats {
                    repeats.judge(key, place, &mut verdict);
                }
                report.add(place, &verdict, output)?;
            }
            if let Some(trouble) = chunk.trouble {
                report.add_failure(&Failure::System(trouble), output);
            }
            output.flush()?;
            chunk.note.iter().try_for_each(|note| writeln!(io::stderr(), "note: {}", printable(note)))
        })?;
        bytes_done += chunk.bytes as u64;
        progress.update(bytes_done, total_bytes, report.tally());
    }
    drop(progress);
    Ok(report.finish(output)?)
}
