//! `sqisign verify`, and its one signature of a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use isoscope_core::{Engine, Key, SignatureAnswer};

use super::{MAX_BYTES, list, read_start, text_of, unread};
use crate::cli::output::{Failure, Outcome, Output, printable};
use crate::cli::source::Source;

#[derive(clap::Args)]
#[command(after_help = "\
With --public and --signature, FILE is the message that was signed. The key and the signature may be binary, \
hex or base64.
Without those flags, each FILE is a list of signatures: one of NIST's .rsp files, JSON as the HTTP API takes \
it, or lines with a public key, a signature and the message's hex.

Signatures of SQIsign 3.0 are malleable: anyone can change one into another that is also valid. Do not use \
their bytes as an identifier.")]
pub struct Arguments {
    /// The parameter set: SQIsign_p324_3, SQIsign_p500_27 or SQIsign_p664_17 [default: the set that a list names, or
    /// else each key's own set]
    #[arg(long, value_name = "NAME")]
    params: Option<String>,
    /// The public key's file
    #[arg(long, value_name = "FILE", requires = "signature")]
    public: Option<PathBuf>,
    /// The signature's file
    #[arg(long, value_name = "FILE", requires = "public")]
    signature: Option<PathBuf>,
    /// The message that was signed, or files that list signatures; - reads standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(
    arguments: &Arguments,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let Arguments { params, public, signature, files } = arguments;
    let verifier = engine.signature_verifier(params.as_deref())?;
    let (Some(public), Some(signature)) = (public, signature) else {
        return list::run(&Source::all_in(files), params.as_deref(), engine, threads, output);
    };
    let [message] = &files[..] else {
        return Err(Failure::Usage(
            "a signature covers one file; with --signature, name only the file that was signed".into(),
        ));
    };
    let [public, signature] = [read_key(public)?, read_key(signature)?];
    let source = Source::new(message);
    let answer = source.open().and_then(|message| verifier.check_reader(&public, &signature, message));
    let answer = answer.map_err(|cause| unread(&source.name, &cause))?;
    if output.json {
        output.json_line(&answer)?;
    } else {
        print(&answer, output)?;
    }
    Ok(answer.valid.into())
}

pub fn print(answer: &SignatureAnswer, output: &mut Output) -> io::Result<()> {
    match (&answer.reason, &answer.detail) {
        (Some(reason), Some(detail)) => {
            writeln!(output, "invalid ({reason}): {}", printable(detail))
        }
        _ => writeln!(output, "valid"),
    }
}

fn read_key(path: &Path) -> Result<Key, Failure> {
    let bytes = read_start(path)?;
    if bytes.len() > MAX_BYTES {
        return Ok(Key::unreadable(format!("it has more than {MAX_BYTES} bytes")));
    }
    Ok(text_of(&bytes).map_or_else(|| Key::from_bytes(&bytes[..]), |text| text.as_str().into()))
}
