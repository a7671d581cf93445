//! A private key's file. Its bytes pass only through buffers that are wiped.

use std::borrow::Cow;
use std::fs::OpenOptions;
use std::io::{self, Read, Write};
use std::path::Path;

use isoscope_core::{KeyExchange, PrivateKey, Secret};
use zeroize::{Zeroize, Zeroizing};

use super::output::Failure;
use super::source::Source;

const MOST_BYTES: usize = 1 << 16;

/// Creates the file for its owner alone. Creation is exclusive, so it follows no link and replaces nothing.
pub fn write(path: &Path, contents: &Secret) -> Result<(), Failure> {
    if path.as_os_str() == "-" {
        return Err(Failure::Usage("a private key is never printed; name a new file".into()));
    }
    let failed = |cause| unwritten(path, &cause);
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path).map_err(failed)?;
    file.write_all(contents.as_bytes()).and_then(|()| file.sync_all()).map_err(|cause| {
        // Half a key would only block the next try.
        let _ = std::fs::remove_file(path);
        failed(cause)
    })
}

pub fn unwritten(path: &Path, cause: &io::Error) -> Failure {
    Failure::System(match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            format!("{} exists, and is never overwritten; name a new file", path.display())
        }
        _ => format!("cannot write {}: {cause}", path.display()),
    })
}

pub fn bytes(path: &Path) -> Result<Zeroizing<Vec<u8>>, Failure> {
    let source = Source::all(&[path.into()]).swap_remove(0);
    let mut bytes = Zeroizing::new(Vec::with_capacity(2 * MOST_BYTES));
    // The name is not repeated: someone may have put the key itself there.
    let failed = |cause| Failure::System(format!("cannot read the file that --private names: {cause}"));
    source
        .open()
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(failed)?;
    if bytes.len() > MOST_BYTES {
        return Err(failed(io::Error::other(format!("it is longer than {MOST_BYTES} bytes"))));
    }
    Ok(bytes)
}

/// With `raw`, a file of exactly a key's length is binary. Text is always longer.
pub fn read(path: &Path, exchange: &KeyExchange, raw: bool) -> Result<PrivateKey, Failure> {
    let bytes = bytes(path)?;
    if bytes.len() == exchange.private_key_length() {
        let hint = "the private key's file has the length of a binary key; if it is one, add --raw";
        return if raw { Ok(exchange.private_key(&bytes)?) } else { Err(Failure::Usage(hint.into())) };
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let private = exchange.parse_private_key(&text);
    if let Cow::Owned(mut copy) = text {
        copy.zeroize();
    }
    Ok(private?)
}
