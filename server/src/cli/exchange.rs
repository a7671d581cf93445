//! `keygen`, `pubkey`, `derive` and `blind`.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use isoscope_core::{
    Engine, Error, ErrorCode, Key, KeyExchange, KeyFormat, KeyOptions, PrivateKey, SharedKey, Strategy,
};
use zeroize::Zeroizing;

use super::key_file::{Entry, Reader};
use super::key_flags::KeyFlags;
use super::output::{Failure, Outcome, Output};
use super::pipeline::Input;
use super::source::Source;
use super::{one_of, peers, private_file};

const WHO_HASHES: &str = "Your peer's library decides whether you need --unhashed. The wrong choice gives another key, and no error.

  highctidh for Python    leave it out
  highctidh for Go or C   --unhashed
  CIRCL                   --unhashed
  OpenSSL, any X25519     --unhashed";

#[derive(clap::Args)]
pub struct Set {
    /// The parameter set, such as ctidh-512 or crads-512, or x25519
    #[arg(long, value_name = "NAME")]
    params: String,
    /// Which degrees use radical isogenies, in a crads or csurf set [default: the private key's strategy, or else the
    /// set's default]
    #[arg(long, value_parser = one_of::<Strategy>(Strategy::ALL.iter().map(|strategy| strategy.name())))]
    strategy: Option<Strategy>,
}

impl Set {
    pub fn open(&self, engine: &Engine) -> Result<KeyExchange, isoscope_core::Error> {
        self.strategy.into_iter().try_fold(engine.exchange(&self.params)?, KeyExchange::with_strategy)
    }
}

#[derive(clap::Args)]
struct Own {
    #[command(flatten)]
    set: Set,
    /// The private key's file
    #[arg(long, value_name = "FILE")]
    private: PathBuf,
}

#[derive(clap::Args)]
struct Written {
    /// The format in which to write keys; formats other than hex are for x25519 only
    #[arg(long, default_value_t, value_parser = one_of::<KeyFormat>(KeyFormat::ALL.iter().map(|format| format.name())))]
    format: KeyFormat,
}

#[derive(clap::Args)]
pub struct KeygenArguments {
    #[command(flatten)]
    own: Own,
    #[command(flatten)]
    written: Written,
}

#[derive(clap::Args)]
pub struct PubkeyArguments {
    #[command(flatten)]
    own: Own,
    /// Read the private key as binary
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    written: Written,
}

#[derive(clap::Args)]
struct Pair {
    #[command(flatten)]
    own: Own,
    /// The file of the peer's public key; - reads standard input
    #[arg(long, value_name = "FILE", required_unless_present = "peers")]
    peer: Option<PathBuf>,
    /// A file or a directory of public keys, as `validate` reads them; one line is printed for each key. May be
    /// repeated
    #[arg(long, value_name = "FILE", conflicts_with = "peer")]
    peers: Vec<PathBuf>,
    /// With --peers, label each key with the value of this CSV column, or of this JSON member beside the key
    #[arg(long, value_name = "NAME", requires = "table", conflicts_with = "peer")]
    label: Option<String>,
    #[command(flatten)]
    flags: KeyFlags,
}

#[derive(clap::Args)]
#[command(after_help = WHO_HASHES)]
pub struct DeriveArguments {
    #[command(flatten)]
    pair: Pair,
    /// Print the shared key itself, and not its SHAKE256 hash
    #[arg(long)]
    unhashed: bool,
}

#[derive(clap::Args)]
pub struct BlindArguments {
    #[command(flatten)]
    pair: Pair,
    #[command(flatten)]
    written: Written,
}

pub fn keygen(arguments: &KeygenArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let KeygenArguments { own, written } = arguments;
    let exchange = own.set.open(engine)?;
    let private = exchange.generate()?;
    let public = exchange.public_key(&private)?;
    private_file::write(&own.private, &exchange.export_private_key(&private, written.format)?)?.publish()?;
    written.print(&public, &exchange, output)
}

pub fn pubkey(arguments: &PubkeyArguments, engine: &Engine, output: &mut Output) -> Result<Outcome, Failure> {
    let exchange = arguments.own.set.open(engine)?;
    let private = private_file::read(&arguments.own.private, &exchange, arguments.raw)?;
    arguments.written.print(&exchange.public_key(&private)?, &exchange, output)
}

pub fn derive(
    arguments: &DeriveArguments,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let (exchange, private, reader) = arguments.pair.open(engine)?;
    let Some(peer) = &arguments.pair.peer else {
        let (list, unhashed) = (arguments.pair.list(reader, "shared_key", &exchange), arguments.unhashed);
        return list.print(threads, output, move |keys| {
            let hex = |shared: SharedKey| {
                if unhashed { shared.unhashed().to_hex() } else { shared.hashed().to_hex() }
            };
            let digits = |shared| Zeroizing::new(hex(shared).as_bytes().to_vec());
            Ok(exchange.derive_all(&private, keys.to_vec()).map(|shared| shared.map(digits)).collect())
        });
    };
    match exchange.derive(&private, &only_key(peer, &reader)?) {
        Ok(shared) if arguments.unhashed => {
            print(output, "shared_key", shared.unhashed().to_hex().as_bytes())
        }
        Ok(shared) => print(output, "shared_key", shared.hashed().to_hex().as_bytes()),
        Err(error) => refuse(error, output),
    }
}

pub fn blind(
    arguments: &BlindArguments,
    engine: &Engine,
    threads: usize,
    output: &mut Output,
) -> Result<Outcome, Failure> {
    let (exchange, private, reader) = arguments.pair.open(engine)?;
    let Some(key) = &arguments.pair.peer else {
        if arguments.written.format != KeyFormat::Hex {
            return Err(Failure::Usage(
                "--peers prints a line of hex for each key; leave out --format".into(),
            ));
        }
        return arguments.pair.list(reader, "public_key", &exchange).print(threads, output, move |keys| {
            let digits = |blinded| Zeroizing::new(hex::encode(blinded).into_bytes());
            Ok(exchange.blind_all(&private, keys.to_vec()).map(|blinded| blinded.map(digits)).collect())
        });
    };
    match exchange.blind(&private, &only_key(key, &reader)?) {
        Ok(blinded) => arguments.written.print(&blinded, &exchange, output),
        Err(error) => refuse(error, output),
    }
}

/// An invalid key is a "no", as it is for `validate`.
fn refuse(error: Error, output: &mut Output) -> Result<Outcome, Failure> {
    if error.code != ErrorCode::InvalidPublicKey {
        return Err(error.into());
    }
    output.report(&error.into());
    Ok(Outcome::No)
}

impl Pair {
    fn open(&self, engine: &Engine) -> Result<(KeyExchange, PrivateKey, Reader), Failure> {
        let paths = [&self.own.private].into_iter().chain(&self.peer).chain(&self.peers);
        if paths.filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Failure::Usage("only one of --private and --peer can be standard input".into()));
        }
        let exchange = self.own.set.open(engine)?.with_encoding(self.flags.encoding)?;
        let private = private_file::read(&self.own.private, &exchange, self.flags.raw)?;
        let mut options = KeyOptions::new(self.own.set.params.as_str());
        options.encoding = self.flags.encoding;
        let mut reader = self.flags.reader(&options, &engine.validator(&options)?)?;
        reader.label.clone_from(&self.label);
        Ok((exchange, private, reader))
    }

    fn list(&self, reader: Reader, field: &'static str, exchange: &KeyExchange) -> peers::List {
        let input = Input { keys: Vec::new(), sources: Source::all_in(&self.peers), reader };
        peers::List { input, field, keys_a_thread: exchange.keys_a_thread() }
    }
}

fn only_key(path: &Path, reader: &Reader) -> Result<Key, Failure> {
    let source = Source::new(path);
    let mut keys = Vec::new();
    let mut take = |entry: Entry| {
        keys.push(entry.key);
        keys.len() < 2
    };
    let read = source.open().and_then(|file| reader.read(file, &mut take));
    read.map_err(|cause| Failure::System(format!("cannot read {}: {cause}", source.name)))?;
    let fault = if keys.is_empty() {
        "no key; --peer needs a file with one public key"
    } else {
        "more than one key; for a list, use --peers"
    };
    let [key] = keys.try_into().map_err(|_| Failure::Usage(format!("{} holds {fault}", source.name)))?;
    Ok(key)
}

impl Written {
    fn print(&self, public: &[u8], exchange: &KeyExchange, output: &mut Output) -> Result<Outcome, Failure> {
        // A terminal cannot show DER, and PEM is the same bytes as text.
        let is_unprintable = self.format == KeyFormat::Der && std::io::stdout().is_terminal();
        let file =
            exchange.export_public_key(public, if is_unprintable { KeyFormat::Pem } else { self.format })?;
        if output.json {
            return print(output, "public_key", hex::encode(public).as_bytes());
        }
        output.write_all(&file)?;
        Ok(Outcome::Yes)
    }
}

/// Written by hand and at once, so that no serializer or buffer of ours keeps a shared key.
fn print(output: &mut Output, field: &str, hex: &[u8]) -> Result<Outcome, Failure> {
    let (before, after) =
        if output.json { (format!("{{\"{field}\":\""), "\"}\n") } else { (String::new(), "\n") };
    let line = Zeroizing::new([before.as_bytes(), hex, after.as_bytes()].concat());
    std::io::stdout().write_all(&line)?;
    Ok(Outcome::Yes)
}
