//! SSH's public keys and certificates: a line of `authorized_keys`, `known_hosts` or `allowed_signers`, or a block of
//! RFC 4716.

use ssh_key::PublicKey;
use ssh_key::public::KeyData;

use super::{Carried, DSA, Public, RSA};
use crate::{Result, bytes};

const BLOCK_BEGIN: &str = "---- BEGIN SSH2 PUBLIC KEY ----";
const BLOCK_END: &str = "---- END SSH2 PUBLIC KEY ----";
/// A blob starts with the length of its type's name, which is small.
const BLOB_START: &str = "AAAA";
/// A marker, hosts and options may stand before the key's type.
const MAX_WORDS_BEFORE: usize = 3;
const TYPES: [&str; 6] = ["ssh-ed", "ssh-rsa", "ssh-dss", "ecdsa-sha2-", "sk-ssh-", "sk-ecdsa-"];
/// How the options of `authorized_keys` that have no value start, and a hashed host.
const NO_HOSTS: [&str; 5] = ["no-", "restrict", "cert-authority", "verify-required", "|"];

/// The words of a line, of which a quoted part may have spaces.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parts_words = move |letter: char| {
        is_quoted ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\';
        letter.is_whitespace() && !is_quoted
    };
    line.split(parts_words).filter(|word| !word.is_empty())
}

/// The index of the word that names the key's type.
fn type_index(line: &str) -> Option<usize> {
    if !line.contains('-') || line.trim_start().starts_with('#') {
        return None;
    }
    let words: Vec<_> = words(line).take(MAX_WORDS_BEFORE + 2).collect();
    let before_blob =
        words.windows(2).position(|pair| pair[0].contains('-') && pair[1].starts_with(BLOB_START));
    before_blob.or_else(|| words.iter().rposition(|word| TYPES.iter().any(|start| word.starts_with(start))))
}

pub(crate) fn is_line(line: &str) -> bool {
    !line.contains("-----") && type_index(line).is_some()
}

pub(crate) fn is_block(first: &str, last: &str) -> bool {
    first == BLOCK_BEGIN && last == BLOCK_END
}

/// Reads an SSH key. `None` unless the text is a line or a block of SSH.
pub(super) fn read(text: &str) -> Option<Carried> {
    if let Some(inside) = text.strip_prefix(BLOCK_BEGIN).and_then(|rest| rest.strip_suffix(BLOCK_END)) {
        return Some(from_block(inside));
    }
    let mut lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let line = lines.next().filter(|line| is_line(line))?;
    if lines.next().is_some() {
        return Some(Carried::refused("there is more here than one SSH key"));
    }
    let index = type_index(line)?;
    let words: Vec<_> = words(line).collect();
    let is_hosts = |word: &&str| !word.contains('=') && !NO_HOSTS.iter().any(|start| word.starts_with(start));
    let comment = words.get(index + 2..).unwrap_or_default();
    if comment.iter().any(|word| word.contains(BLOB_START) && bytes::may_hold_key(word)) {
        return Some(Carried::refused("the line seems to hold a second key; is a line break missing?"));
    }
    let owner: Vec<_> =
        words[..index].iter().copied().filter(is_hosts).chain(comment.iter().copied()).collect();
    let blob = words.get(index + 1).and_then(|digits| bytes::base64(digits)).unwrap_or_default();
    Some(from_blob(&blob, Some(words[index]), Some(&owner.join(" "))))
}

/// A header has a colon, and goes on to the next line after a backslash.
fn from_block(inside: &str) -> Carried {
    let inside = inside.replace("\r\n", "\n").replace("\\\n", "");
    let (headers, body): (Vec<_>, Vec<_>) =
        inside.lines().map(str::trim).partition(|line| line.contains(':'));
    let comment = headers.iter().find_map(|header| header.strip_prefix("Comment:"));
    let blob = bytes::base64(&body.concat()).unwrap_or_default();
    from_blob(&blob, None, comment.map(|comment| comment.trim_matches([' ', '"'])))
}

pub(super) fn from_blob(blob: &[u8], stated_type: Option<&str>, owner: Option<&str>) -> Carried {
    let key = PublicKey::from_bytes(blob).map_err(|_| "the SSH key is damaged or cut short".into());
    let public = key.and_then(|key| match stated_type {
        Some(stated) if blob.get(4..4 + usize::from(blob[3])) != Some(stated.as_bytes()) => {
            Err("the SSH key is not of the type that its line names".into())
        }
        _ => public(key.key_data()),
    });
    Carried::new(owner, public)
}

fn public(key: &KeyData) -> Result<Public> {
    Ok(match key {
        KeyData::Ecdsa(key) => Public::named(key.curve().as_str(), key.as_sec1_bytes(), true),
        KeyData::SkEcdsaSha2NistP256(key) => Public::named("P-256", key.ec_point().as_bytes(), true),
        KeyData::Ed25519(key) => Public::named("Ed25519", key.as_ref(), false),
        KeyData::SkEd25519(key) => Public::named("Ed25519", key.public_key().as_ref(), false),
        KeyData::Certificate(certificate) => public(certificate.public_key())?,
        KeyData::Rsa(_) => Public::Other(RSA.into()),
        KeyData::Dsa(_) => Public::Other(DSA.into()),
        _ => Public::Other("it is an SSH key of an unsupported type".into()),
    })
}
