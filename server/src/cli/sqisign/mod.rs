//! `sqisign`: its subcommands, and the two that make keys and signatures, as binary files.

mod known_answers;
mod list;
mod tally;
mod verify;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use isoscope_core::{Engine, Message, SigningKey};
use isoscope_formats::signature::written_bytes;
use same_file::Handle;
use serde_json::json;
use zeroize::Zeroizing;

use super::new_file::{self, NewFile, Readers};
use super::output::{Failure, Outcome, Output};
use super::private_file;
use super::source::{Source, decoded};

/// Far more than any key or signature has.
const MAX_BYTES: usize = 1 << 12;
const MAX_BYTES_IN_MEMORY: usize = 16 << 20;
const DEFAULT_PARAMS: &str = "SQIsign_p324_3";
const TIMING: &str = "Making keys and signing are not constant-time. Do neither where someone else can \
    observe timing, cache use or power use, such as on a shared machine, or in a service that signs on \
    request.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a new pair of keys
    #[command(after_help = TIMING)]
    Keygen {
        /// The parameter set: SQIsign_p324_3, SQIsign_p500_27 or SQIsign_p664_17, for NIST's levels 1, 3 and 5
        #[arg(long, value_name = "NAME", default_value = DEFAULT_PARAMS)]
        params: String,
        /// Make keys of the research variant instead, at level 1, 3 or 5; no other program reads them
        #[arg(long, conflicts_with = "params")]
        level: Option<u8>,
        /// The file to write the private key to, with mode 0600
        #[arg(long, value_name = "FILE")]
        private: PathBuf,
        /// The file to write the public key to
        #[arg(long, value_name = "FILE")]
        public: PathBuf,
    },
    /// Sign a file; the private key determines the scheme
    #[command(after_help = TIMING)]
    Sign {
        /// The private key's file: binary, hex or base64
        #[arg(long, value_name = "FILE")]
        private: PathBuf,
        /// The file to write the signature to: a new file, or one that already holds a signature
        #[arg(long, value_name = "FILE")]
        signature: PathBuf,
        /// Let the signature overwrite any existing file, except the key's and the message's
        #[arg(long)]
        force: bool,
        /// The file to sign; - reads standard input
        #[arg(value_name = "MESSAGE_FILE")]
        message: PathBuf,
    },
    /// Verify signatures
    Verify(verify::Arguments),
    /// Print NIST's known-answer test file. Its seeds are public, so use its keys only for testing
    KnownAnswers {
        /// The parameter set: SQIsign_p324_3, SQIsign_p500_27 or SQIsign_p664_17
        #[arg(long, value_name = "NAME", default_value = DEFAULT_PARAMS)]
        params: String,
        /// How many records to print; NIST's file has 100
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=10_000))]
        count: u16,
    },
}

pub fn run(
    command: &Command,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    match command {
        Command::Keygen { params, level, private, public } => {
            let key = match level {
                Some(level) => engine.generate_signing_key(*level)?,
                None => engine.generate_signing_keys(params, 1, &())?.swap_remove(0),
            };
            let private_key = private_file::write(private, key.secret())?;
            let public_key = NewFile::write(public, key.public_key(), Readers::Anyone)?;
            private_key.publish()?;
            // A private key is no use without its public one, and would block the next try.
            public_key.publish().inspect_err(|_| drop(fs::remove_file(private)))?;
            if io::stderr().is_terminal() && !output.json {
                writeln!(io::stderr(), "note: {TIMING}")?;
            }
            written(output, "public_key", key.public_key())
        }
        Command::Sign { private, signature, force, message } => {
            let target = admit_target(signature, [private, message], *force)?;
            if private.as_os_str() == "-" && message.as_os_str() == "-" {
                return Err(Failure::Usage(
                    "only one of the key and the message can be standard input".into(),
                ));
            }
            let bytes = sign(&read_private_key(private, engine)?, message)?;
            match target {
                Target::New => NewFile::write(signature, &bytes, Readers::Anyone)?.publish()?,
                Target::Replaced => new_file::replace(signature, &bytes)?,
                Target::Stream => {
                    fs::write(signature, &bytes).map_err(|cause| new_file::unwritten(signature, &cause))?
                }
            }
            written(output, "signature", &bytes)
        }
        Command::Verify(arguments) => verify::run(arguments, engine, threads, output),
        Command::KnownAnswers { params, count } => known_answers::print(engine, params, *count, output),
    }
}

enum Target {
    New,
    Replaced,
    /// A pipe, a terminal, or the file that standard output goes to.
    Stream,
}

/// Refuses a place for a signature where something else would be lost.
fn admit_target(path: &Path, inputs: [&Path; 2], force: bool) -> Result<Target, Failure> {
    let Ok(metadata) = path.metadata() else { return Ok(Target::New) };
    if !metadata.is_file() {
        return Ok(Target::Stream);
    }
    let handle = Handle::from_path(path).map_err(|cause| unread(path.display(), &cause))?;
    let is_it = |other: io::Result<Handle>| other.is_ok_and(|other| other == handle);
    // To open a pipe here would take its data from the read that follows.
    let is_input = |input: &Path| match input.to_str() {
        Some("-") => is_it(Handle::stdin()),
        _ => input.is_file() && is_it(Handle::from_path(input)),
    };
    if inputs.into_iter().any(is_input) {
        return Err(Failure::Usage("--signature names the key or the message; name another file".into()));
    }
    let old = read_start(path)?;
    if !(force || old.is_empty() || SigningKey::is_signature(&old)) {
        let detail =
            format!("{} exists, and holds no signature; name a new file, or add --force", path.display());
        return Err(Failure::Usage(detail));
    }
    Ok(if is_it(Handle::stdout()) { Target::Stream } else { Target::Replaced })
}

/// The file is the result. JSON repeats it as the HTTP API takes it.
fn written(output: &mut Output, field: &str, bytes: &[u8]) -> Result<Outcome, Failure> {
    if output.json {
        output.json_line(&json!({ field: hex::encode(bytes) }))?;
    }
    Ok(Outcome::Yes)
}

fn unread(name: impl std::fmt::Display, cause: &io::Error) -> Failure {
    Failure::System(format!("cannot read {name}: {cause}"))
}

fn read_private_key(path: &Path, engine: &Engine) -> Result<SigningKey, Failure> {
    let bytes = private_file::bytes(path)?;
    let written = text_of(&bytes).and_then(|text| written_bytes(&text)).map(Zeroizing::new);
    Ok(engine.signing_key(&written.unwrap_or(bytes))?)
}

/// The bytes of a real key or signature are never all text.
fn text_of(bytes: &[u8]) -> Option<Zeroizing<String>> {
    let mut text = Zeroizing::new(String::with_capacity(4 * bytes.len()));
    decoded(bytes).read_to_string(&mut text).ok()?;
    text.chars().all(|letter| letter.is_ascii_graphic() || letter.is_ascii_whitespace()).then_some(text)
}

fn sign(key: &SigningKey, message: &Path) -> Result<Vec<u8>, Failure> {
    let source = Source::new(message);
    let signed = || match source.size() {
        Some(1..) => key.sign_reader(File::open(message)?),
        _ if key.params().is_none() => key.sign(&Message::read(source.open()?)?).map_err(io::Error::other),
        // A pipe cannot be read twice.
        _ => {
            let mut copy = tempfile::spooled_tempfile(MAX_BYTES_IN_MEMORY);
            io::copy(&mut source.open()?, &mut copy)?;
            copy.rewind()?;
            key.sign_reader(copy)
        }
    };
    signed().map_err(|cause| Failure::System(format!("cannot sign {}: {cause}", source.name)))
}

/// The file may be a private key, given by mistake.
fn read_start(path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(2 * MAX_BYTES));
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| unread(path.display(), &cause))?;
    Ok(bytes)
}
