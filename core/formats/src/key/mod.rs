//! One key's text: hex, base64, a PEM block or OpenSSL's dump; for X25519 also DER and JWK. `carrier` reads the
//! keys that name their own curve.

pub mod carrier;
mod dump;
pub mod file;
pub mod json;
pub mod list;
pub mod private;
pub mod x25519;

use crate::bytes::{self, Bytes};
use crate::{Result, lines, pem};
use dump::Section;

/// The longest line, PEM block or other text of one key. A 9,216-bit key is under 3,000 characters.
pub const MAX_BYTES: usize = 1 << 16;

pub fn too_long(what: &str) -> String {
    format!("the {what} is longer than {MAX_BYTES} bytes")
}

/// A public key's bytes. Those in a PEM block or a dump may have another length than the one asked for.
pub fn public_bytes(text: &str, length: usize) -> Result<Bytes> {
    let text = text.trim();
    match bytes::of_length(text, length) {
        Some(bytes) => Ok(bytes),
        None => wrapped_public_bytes(text).unwrap_or_else(|| Err(bytes::complaint(text, length))),
    }
}

/// Whatever bytes a text most likely stands for, to say what a wrong key is.
pub fn likely_bytes(text: &str) -> Option<Bytes> {
    let text = text.trim();
    wrapped_public_bytes(text).map_or_else(|| bytes::of_any_length(text), Result::ok)
}

/// The bytes of a public key in PEM or a dump, or `None` if the text is neither.
fn wrapped_public_bytes(text: &str) -> Option<Result<Bytes>> {
    if text.len() > MAX_BYTES {
        return Some(Err(too_long("key")));
    }
    let lines = lines(text);
    let is_wrapped = lines.iter().any(|line| pem::has_begin_mark(line) || dump::is_heading(line));
    is_wrapped.then(|| {
        if private::is_marked(text) {
            return Err(private::FOUND.into());
        }
        match pem::blocks(&lines)? {
            (blocks, outside) if blocks.is_empty() => dump::bytes(&outside, Section::Public),
            (blocks, outside) => {
                let bytes = blocks[0].bytes()?;
                let is_alone = blocks.len() == 1 && (outside.is_empty() || dump::repeats(&outside, &bytes));
                is_alone.then_some(bytes).ok_or_else(|| "there is more here than one PEM block".into())
            }
        }
    })
}

/// A private key's bytes, from its [`lines`]. As for a public key, they may have another length.
pub fn private_bytes(lines: &[&str], length: usize) -> Result<Bytes> {
    let (blocks, outside) = pem::blocks(lines)?;
    let private: Vec<_> = blocks.iter().filter(|block| !block.says("PUBLIC")).collect();
    match (&private[..], &outside[..]) {
        ([block], _) if outside.iter().all(|line| dump::may_hold(line)) => block.bytes(),
        ([_, ..], _) => Err("it must hold one whole PEM block, and no other key".into()),
        ([], _) if !blocks.is_empty() => Err("the PEM block holds a public key".into()),
        ([], []) => Err("there is no key in it".into()),
        ([], [first, ..]) if dump::begins(first) => dump::bytes(&outside, Section::Private),
        ([], [line]) => {
            bytes::of_length(line, length).or_else(|| bytes::of_any_length(line)).ok_or_else(|| {
                format!("found {} characters; expected {}", line.chars().count(), bytes::expected(length))
            })
        }
        ([], _) => Err(format!("it has {} lines, and a private key takes one line", lines.len())),
    }
}
