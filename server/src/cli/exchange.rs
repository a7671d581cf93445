//! `keygen`, `pubkey` and `derive`.

use std::io::Write;
use std::path::PathBuf;

use isoscope_core::{Encoding, Engine, ErrorCode, Key, KeyExchange, Strategy};

use super::key_file::{self, Format};
use super::output::{Failure, Outcome, Output};
use super::source::Source;
use super::{one_of, private_file};

#[derive(clap::Args)]
pub struct Set {
    /// A named set, such as ctidh-512 or crads-512, or x25519
    #[arg(long, value_name = "NAME")]
    params: String,
    /// For a crads or csurf set [default: that of the private key, or else the set's fastest]
    #[arg(long, value_parser = one_of::<Strategy>(Strategy::ALL.iter().map(|strategy| strategy.name())))]
    strategy: Option<Strategy>,
}

impl Set {
    pub fn open(&self, engine: &Engine) -> Result<KeyExchange, isoscope_core::Error> {
        self.strategy.into_iter().try_fold(engine.exchange(&self.params)?, KeyExchange::with_strategy)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    set: Set,
    /// The private key's file
    #[arg(long, value_name = "FILE")]
    private: PathBuf,
}

#[derive(clap::Args)]
pub struct PubkeyArguments {
    #[command(flatten)]
    own: Arguments,
    /// Read binary keys
    #[arg(long)]
    raw: bool,
}

#[derive(clap::Args)]
pub struct DeriveArguments {
    #[command(flatten)]
    keys: PubkeyArguments,
    /// The file of the peer's public key; - reads standard input
    #[arg(long, value_name = "FILE")]
    peer: PathBuf,
    /// Print the shared key itself, as CIRCL and RFC 7748 do, and not its SHAKE256, as highctidh does
    #[arg(long)]
    unhashed: bool,
    /// How the peer's key is written
    #[arg(long, default_value_t, value_parser = one_of::<Encoding>(Encoding::ALL.iter().map(|encoding| encoding.name())))]
    encoding: Encoding,
    /// Read the peer's key from this column of a CSV file
    #[arg(long, value_name = "NAME", conflicts_with = "raw", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    column: Option<String>,
}

pub fn keygen(arguments: &Arguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let exchange = arguments.set.open(engine)?;
    let private = exchange.generate()?;
    let public = exchange.public_key(&private)?;
    private_file::write(&arguments.private, &private.to_text())?;
    print(output, "public_key", hex::encode(public).as_bytes())
}

pub fn pubkey(arguments: &PubkeyArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let exchange = arguments.own.set.open(engine)?;
    let private = private_file::read(&arguments.own.private, &exchange, arguments.raw)?;
    print(output, "public_key", hex::encode(exchange.public_key(&private)?).as_bytes())
}

pub fn derive(arguments: &DeriveArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let PubkeyArguments { own, raw } = &arguments.keys;
    if own.private.as_os_str() == "-" && arguments.peer.as_os_str() == "-" {
        return Err(Failure::Usage("only one of --private and --peer can be standard input".into()));
    }
    let exchange = own.set.open(engine)?.with_encoding(arguments.encoding)?;
    let private = private_file::read(&own.private, &exchange, *raw)?;
    match exchange.derive(&private, &peer(arguments, engine, &exchange)?) {
        Ok(shared) if arguments.unhashed => {
            print(output, "shared_key", shared.unhashed().to_hex().as_bytes())
        }
        Ok(shared) => print(output, "shared_key", shared.hashed().to_hex().as_bytes()),
        Err(refusal) if refusal.code == ErrorCode::InvalidPublicKey => {
            output.report(&refusal.into());
            Ok(Outcome::No)
        }
        Err(failure) => Err(failure.into()),
    }
}

fn peer(arguments: &DeriveArguments, engine: &Engine, exchange: &KeyExchange) -> Result<Key, Failure> {
    let format = match (arguments.keys.raw, &arguments.column) {
        (true, _) if arguments.encoding == Encoding::default() => {
            Format::Raw { length: exchange.public_key_length() }
        }
        (true, _) => {
            let mut options = isoscope_core::KeyOptions::new(arguments.keys.own.set.params.as_str());
            options.encoding = arguments.encoding;
            let length = engine.validator(&options)?.key_length();
            Format::Raw { length: length.ok_or_else(|| Failure::Usage(key_file::RAW_NEEDS_BYTES.into()))? }
        }
        (false, Some(column)) => Format::Csv { column: column.clone() },
        (false, None) => Format::Text,
    };
    let (source, mut keys) = (Source::all(std::slice::from_ref(&arguments.peer)).swap_remove(0), Vec::new());
    let mut take = |entry: key_file::Entry| {
        keys.push(entry.key);
        keys.len() < 2
    };
    let read = source.open().and_then(|file| key_file::read(file, &format, &mut take));
    read.map_err(|cause| Failure::System(format!("cannot read {}: {cause}", source.name)))?;
    let count = if keys.is_empty() { "no key" } else { "more than one key" };
    let [key] = keys
        .try_into()
        .map_err(|_| Failure::Usage(format!("{} holds {count}; a peer has one", source.name)))?;
    Ok(key)
}

/// Written by hand and at once, so that no serializer or buffer of ours keeps a shared key.
fn print(output: &mut Output, field: &str, hex: &[u8]) -> Result<Outcome, Failure> {
    let (before, after) =
        if output.json { (format!("{{\"{field}\":\""), "\"}\n") } else { (String::new(), "\n") };
    let line = zeroize::Zeroizing::new([before.as_bytes(), hex, after.as_bytes()].concat());
    std::io::stdout().write_all(&line)?;
    Ok(Outcome::Yes)
}
