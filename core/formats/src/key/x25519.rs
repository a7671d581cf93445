//! X25519 keys in DER (RFC 8410) and as a JWK (RFC 8037).

use base64ct::{Base64UrlUnpadded, Encoding};
use der::asn1::{BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode};
use pkcs8::spki::SubjectPublicKeyInfoRef;
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef};
use serde::Deserialize;
use zeroize::Zeroizing;

use super::private;
use crate::bytes::{self, Bytes};
use crate::{Result, lines};

pub const LENGTH: usize = 32;
pub(super) const ED25519: &str =
    "it is an Ed25519 key, which is for signatures; X25519 needs a key of its own";

const ALGORITHM: AlgorithmIdentifierRef =
    AlgorithmIdentifierRef { oid: ObjectIdentifier::new_unwrap("1.3.101.110"), parameters: None };
/// More than either key takes in DER.
const DER_ROOM: usize = 64;
const FITS: &str = "a key of 32 bytes fits";

pub fn public_from_text(text: &str) -> Result<Bytes> {
    let text = text.trim();
    if is_json(text) {
        let key = Jwk::read(text)?;
        return if key.d.is_some() { Err(private::FOUND.into()) } else { member(key.x, "x") };
    }
    if text.starts_with("ssh-ed25519 ") {
        return Err(ED25519.into());
    }
    let der = || super::likely_bytes(text).filter(|bytes| bytes::is_der(bytes));
    public_from_bytes(&super::public_bytes(text, LENGTH).or_else(|cause| der().ok_or(cause))?)
}

/// The 32 bytes themselves, or DER.
pub fn public_from_bytes(bytes: &[u8]) -> Result<Bytes> {
    let key = match SubjectPublicKeyInfoRef::from_der(bytes) {
        _ if bytes.len() == LENGTH => bytes,
        Ok(info) => {
            admit(&info.algorithm)?;
            info.subject_public_key.as_bytes().ok_or("the key in the DER is not a whole number of bytes")?
        }
        Err(_) if is_pkcs8(bytes) => return Err(private::FOUND.into()),
        Err(_) => bytes,
    };
    exact(key)
}

/// The 32 bytes, or DER, or whatever other bytes the text holds.
pub fn private_from_text(text: &str) -> Result<Bytes> {
    let json = text.trim_start_matches('\u{feff}').trim();
    if is_json(json) {
        let key = Jwk::read(json)?;
        return if key.d.is_none() { Err("it holds a public key".into()) } else { member(key.d, "d") };
    }
    if text.contains("BEGIN OPENSSH") {
        return Err("it is an SSH key, which is for signatures; X25519 needs a key of its own".into());
    }
    super::private_bytes(&lines(text), LENGTH)
}

/// The 32 bytes themselves, or DER.
pub fn private_from_bytes(bytes: &[u8]) -> Result<Bytes> {
    if bytes.len() == LENGTH {
        return exact(bytes);
    }
    match PrivateKeyInfoRef::from_der(bytes) {
        Ok(info) => {
            admit(&info.algorithm)?;
            let inner = <&OctetStringRef>::from_der(info.private_key.as_bytes());
            exact(inner.map_err(|_| "the key in the DER is damaged")?.as_bytes())
        }
        Err(_) if SubjectPublicKeyInfoRef::from_der(bytes).is_ok() => Err("it holds a public key".into()),
        Err(_) => exact(bytes),
    }
}

pub fn public_to_der(key: &[u8]) -> Bytes {
    let subject_public_key = BitStringRef::from_bytes(key).expect(FITS);
    to_der(&SubjectPublicKeyInfoRef { algorithm: ALGORITHM, subject_public_key })
}

pub fn private_to_der(key: &[u8]) -> Bytes {
    let inner = to_der(&OctetStringRef::new(key).expect(FITS));
    to_der(&PrivateKeyInfoRef::new(ALGORITHM, OctetStringRef::new(&inner).expect(FITS)))
}

/// One line. It is written by hand, so that no serializer keeps a copy of the private key.
pub fn to_jwk(public: &[u8], private: Option<&[u8]>) -> Bytes {
    let mut text = Zeroizing::new(Vec::with_capacity(8 * LENGTH));
    text.extend(br#"{"kty":"OKP","crv":"X25519""#);
    for (name, key) in [("x", public)].into_iter().chain(private.map(|key| ("d", key))) {
        let mut digits = Zeroizing::new([0; 2 * LENGTH]);
        text.extend(format!(",\"{name}\":\"").bytes());
        text.extend(Base64UrlUnpadded::encode(key, &mut *digits).expect(FITS).bytes());
        text.push(b'"');
    }
    text.extend(b"}\n");
    text
}

fn to_der(value: &impl Encode) -> Bytes {
    let mut bytes = Zeroizing::new(vec![0; DER_ROOM]);
    let length = value.encode_to_slice(&mut bytes).expect(FITS).len();
    bytes.truncate(length);
    bytes
}

pub(super) fn is_pkcs8(bytes: &[u8]) -> bool {
    PrivateKeyInfoRef::from_der(bytes).is_ok()
}

pub(super) fn is_private_jwk(text: &str) -> bool {
    is_json(text) && serde_json::from_str::<Jwk>(text).is_ok_and(|key| key.d.is_some())
}

fn is_json(text: &str) -> bool {
    text.starts_with('{')
}

fn admit(algorithm: &AlgorithmIdentifierRef) -> Result<()> {
    let other = match &*algorithm.oid.to_string() {
        _ if algorithm.oid == ALGORITHM.oid => return Ok(()),
        "1.3.101.112" => return Err(ED25519.into()),
        "1.3.101.111" => "X448".into(),
        "1.3.101.113" => "Ed448".into(),
        "1.2.840.10045.2.1" => "a Weierstrass curve, such as P-256".into(),
        "1.2.840.113549.1.1.1" => "RSA".into(),
        oid => format!("the algorithm {oid}"),
    };
    Err(format!("it is a key for {other}, not X25519"))
}

fn exact(key: &[u8]) -> Result<Bytes> {
    match key.len() {
        LENGTH => Ok(key.to_vec().into()),
        length => Err(format!("the key has {length} bytes, not {LENGTH}")),
    }
}

/// The keys are borrowed, so that none is copied.
#[derive(Deserialize)]
struct Jwk<'a> {
    kty: String,
    crv: Option<String>,
    x: Option<&'a str>,
    d: Option<&'a str>,
}

impl<'a> Jwk<'a> {
    fn read(text: &'a str) -> Result<Self> {
        if text.len() > super::MAX_BYTES {
            return Err(super::too_long("key"));
        }
        let key: Self = serde_json::from_str(text).map_err(|_| "it is not one JWK, with kty, crv and x")?;
        match (&*key.kty, key.crv.as_deref()) {
            ("OKP", Some("X25519")) => Ok(key),
            (_, Some("Ed25519")) => Err(ED25519.into()),
            _ => Err("the JWK is for another algorithm: its kty must be OKP, and its crv X25519".into()),
        }
    }
}

fn member(digits: Option<&str>, name: &str) -> Result<Bytes> {
    exact(&digits.and_then(bytes::base64).ok_or_else(|| format!("the JWK has no {name} in base64url"))?)
}
