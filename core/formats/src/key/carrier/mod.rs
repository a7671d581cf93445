//! Public keys that name their own curve: X.509 certificates, requests and public keys, SSH keys and JWKs.
//!
//! Only the key and its owner are read. No signature, chain or date is looked at.

mod jwk;
pub(crate) mod ssh;
pub(crate) mod x509;

use super::json::shortened;
use super::{MAX_BYTES, private, too_long};
use crate::{Result, bytes, lines, pem};
pub use x509::bundle;

/// The cause that stands in place of a line of the explanatory text around PEM blocks, which RFC 7468 allows.
pub const PROSE: &str = "this line is text beside a PEM block, and was not read";
/// The cause for digits that would be a key only of a curve or a parameter set that the user names.
pub const BARE: &str = "it is not a certificate, SSH key, JWK or other key that names its own curve";
const RSA: &str = "it is an RSA key, which is not on a curve";
const DSA: &str = "it is a DSA key, which is not on a curve";

/// How a key names its curve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CurveId {
    /// A name or an OID.
    Name(String),
    /// The DER of `SpecifiedECDomain`.
    Explicit(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Public {
    /// `is_sec1` is false where the format has the bytes of RFC 7748 or RFC 8032.
    Point { curve: CurveId, bytes: Vec<u8>, is_sec1: bool },
    /// What it is instead, as a clause.
    Other(String),
}

/// What one carrier holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carried {
    /// A subject, a comment, a host or a key's ID. It is the file's own text.
    pub owner: Option<String>,
    pub key: Result<Public>,
}

impl Public {
    fn named(curve: &str, bytes: &[u8], is_sec1: bool) -> Self {
        Self::Point { curve: CurveId::Name(curve.into()), bytes: bytes.into(), is_sec1 }
    }
}

impl Carried {
    fn new(owner: Option<&str>, key: Result<Public>) -> Self {
        Self { owner: owner.map(str::trim).filter(|owner| !owner.is_empty()).map(shortened), key }
    }

    fn refused(cause: impl Into<String>) -> Self {
        Self::new(None, Err(cause.into()))
    }
}

/// The one key of a text. It is `None` for a text in none of these forms, such as a point's own hex.
pub fn read(text: &str) -> Option<Carried> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.len() > MAX_BYTES {
        return Some(Carried::refused(too_long("key")));
    }
    if private::is_marked(text) {
        return Some(Carried::refused(private::FOUND));
    }
    if text.starts_with('{') {
        return Some(jwk::read(text));
    }
    if let Some(key) = ssh::read(text) {
        return Some(key);
    }
    let text = pem::unfold(text);
    let lines = lines(&text);
    if lines.iter().any(|line| pem::has_begin_mark(line)) {
        return match pem::blocks(&lines) {
            Ok((blocks, outside)) if blocks.len() == 1 && outside.is_empty() => from_block(blocks[0]),
            Ok(_) => Some(Carried::refused("there is more here than one PEM block")),
            Err(cause) => Some(Carried::refused(cause)),
        };
    }
    from_bytes(&bytes::of_any_length(&lines.concat())?)
}

/// The key in DER, in SSH's wire format, or in the bytes of a text.
pub fn from_bytes(bytes: &[u8]) -> Option<Carried> {
    match bytes {
        _ if bytes.len() > MAX_BYTES => Some(Carried::refused(too_long("key"))),
        _ if x509::starts(bytes) => Some(x509::read(bytes)),
        [0, 0, 0, _, b'e' | b's', b'c' | b'k' | b's', ..] => Some(ssh::from_blob(bytes, None, None)),
        _ => str::from_utf8(bytes).ok().filter(|text| !bytes::are_digits(text.trim())).and_then(read),
    }
}

/// The key that a PEM block carries. `None` for a public key's block that has a key's own bytes, as those of CTIDH do.
pub(crate) fn from_block(block: pem::Block) -> Option<Carried> {
    let other = |kind: &str| Some(Carried::new(None, Ok(Public::Other(kind.into()))));
    let label = block.label();
    let is_standard = label == "PUBLIC KEY" || block.says("CERTIFICATE");
    match (label, block.bytes()) {
        ("RSA PUBLIC KEY", _) => other(RSA),
        ("PGP PUBLIC KEY BLOCK", _) => other("it is an OpenPGP key, which is not supported"),
        ("PKCS7" | "CMS", _) => Some(Carried::refused(x509::BUNDLE)),
        _ if !is_standard && !block.says("KEY") => {
            other(&format!("it is a PEM block of {label:.40}, and not a public key"))
        }
        (_, Err(cause)) => Some(Carried::refused(cause)),
        // OpenSSL's settings of trust follow the certificate.
        ("TRUSTED CERTIFICATE", Ok(bytes)) => Some(x509::read(x509::first_value(&bytes).unwrap_or(&bytes))),
        (_, Ok(bytes)) => (is_standard || x509::starts(&bytes)).then(|| x509::read(&bytes)),
    }
}

/// Whether a line beside a PEM block is explanatory text, such as OpenSSL's or a bundle's titles, and no damaged key.
pub(crate) fn is_prose(text: &str) -> bool {
    let may_be_carried = |word: &str| {
        word.len() >= 40 && (word.starts_with('M') || word.starts_with("AAAA")) && bytes::may_hold_key(word)
    };
    let is_number = text.trim_start_matches("0x").bytes().all(|digit| digit.is_ascii_hexdigit());
    !(is_number
        || bytes::are_digits(text) && bytes::may_hold_key(text)
        || text.starts_with('{')
        || text.split(|letter| !bytes::is_base64_character(letter) || letter == '=').any(may_be_carried)
        || pem::has_begin_mark(text)
        || ssh::is_line(text))
}
