//! The key of a certificate (RFC 5280), of a request (RFC 2986) or of a `SubjectPublicKeyInfo`, and bundles of them.

use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use der::referenced::OwnedToRef;
use der::{Decode, Encode, Reader, SliceReader, Tag, Tagged};
use pkcs8::spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::request::CertReq;

use super::{Carried, CurveId, DSA, Public, RSA};
use crate::Result;
use crate::curve::BINARY_FIELD;
use crate::key::private;

pub(super) const BUNDLE: &str = "it is a PKCS #7 bundle, and not one certificate";
pub(crate) const PRIME_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.1");
const SIGNED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.2");

/// What a key's algorithm says of its bytes.
pub(crate) enum Algorithm {
    /// RFC 5480, and SM2.
    Sec1(CurveId),
    /// RFC 8410, whose algorithms stand for their curves.
    Raw(CurveId),
    /// RFC 4491 and RFC 9215: x and y, little-endian, in an octet string.
    Gost(CurveId),
    Other(String),
}

pub(crate) fn members(sequence: AnyRef) -> Option<Vec<AnyRef>> {
    sequence.decode_as().ok()
}

/// Whether bytes start as a key, a certificate or a private key does in DER: a sequence that holds one or a version.
pub(crate) fn starts(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0x30, ..=0x7f, 0x30, _, 6, ..]
            | [0x30, ..=0x7f, 2, 1, ..]
            | [0x30, 0x81, _, 0x30 | 2 | 6, ..]
            | [0x30, 0x82, _, _, 0x30 | 2 | 6, ..]
            | [0x30, 0x83, _, _, _, 0x30 | 6, ..]
    )
}

pub(crate) fn first_value(bytes: &[u8]) -> Option<&[u8]> {
    SliceReader::new(bytes).ok()?.tlv_bytes().ok()
}

/// The values that stand back to back, with the certificates of PKCS #7 in its place. Damaged bytes stay, as the last.
pub fn bundle(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut values = Vec::new();
    while !bytes.is_empty() {
        let (value, rest) = bytes.split_at(first_value(bytes).map_or(bytes.len(), <[u8]>::len));
        match signed_certificates(value) {
            Some(mut certificates) => {
                while !certificates.is_empty() {
                    let length = first_value(certificates).map_or(certificates.len(), <[u8]>::len);
                    values.extend(certificates.split_off(..length));
                }
            }
            None => values.push(value),
        }
        bytes = rest;
    }
    values
}

/// Whether the bytes are wholly a public key, a certificate, a request or a bundle, and so are no private key.
pub(crate) fn is_public(bytes: &[u8]) -> bool {
    read(bytes).key.is_ok() || signed_certificates(bytes).is_some()
}

fn signed_certificates(bytes: &[u8]) -> Option<&[u8]> {
    let [kind, content] = members(AnyRef::from_der(bytes).ok()?)?[..] else { return None };
    let signed = AnyRef::from_der(content.value()).ok().filter(|_| kind.decode_as() == Ok(SIGNED_DATA))?;
    let is_wanted = |member: &AnyRef| member.tag().is_context_specific() && member.tag().number().0 == 0;
    members(signed)?
        .into_iter()
        .find(is_wanted)
        .map(AnyRef::value)
        .filter(|certificates| !certificates.is_empty())
}

pub(crate) fn read(bytes: &[u8]) -> Carried {
    if let Ok(key) = SubjectPublicKeyInfoRef::from_der(bytes) {
        return Carried::new(None, public(key));
    }
    // The raw profile takes the serial numbers that real authorities have issued against RFC 5280.
    if let Ok(certificate) = CertificateInner::<Raw>::from_der(bytes) {
        let signed = certificate.tbs_certificate();
        let key = public(signed.subject_public_key_info().owned_to_ref());
        return Carried::new(Some(&signed.subject().to_string()), key);
    }
    if let Ok(CertReq { info, .. }) = CertReq::from_der(bytes) {
        return Carried::new(Some(&info.subject.to_string()), public(info.public_key.owned_to_ref()));
    }
    let tags = |members: Vec<AnyRef>| members.iter().take(3).map(Tagged::tag).collect::<Vec<_>>();
    Carried::refused(match AnyRef::from_der(bytes).ok().and_then(members).map(tags).as_deref() {
        // PKCS #8, SEC 1 and PKCS #1 start with a version, and encrypted PKCS #8 with its cipher.
        Some(
            [Tag::Integer, Tag::Sequence, Tag::OctetString]
            | [Tag::Integer, Tag::OctetString, ..]
            | [Tag::Integer, Tag::Integer, Tag::Integer]
            | [Tag::Sequence, Tag::OctetString],
        ) => private::FOUND,
        Some([Tag::Integer, Tag::Sequence, ..]) => {
            "it is PKCS #12 or a curve's parameters, and not a public key; export the certificate or the \
             key"
        }
        _ if signed_certificates(bytes).is_some() => BUNDLE,
        Some(_) => "the DER is damaged, or is not a certificate, a certificate request or a public key",
        None => "the DER is damaged or cut short",
    })
}

fn public(key: SubjectPublicKeyInfoRef) -> Result<Public> {
    let bytes = || key.subject_public_key.as_bytes().ok_or("the public key is not a whole number of bytes");
    Ok(match algorithm(key.algorithm)? {
        Algorithm::Sec1(curve) => Public::Point { curve, bytes: bytes()?.into(), is_sec1: true },
        Algorithm::Raw(curve) => Public::Point { curve, bytes: bytes()?.into(), is_sec1: false },
        Algorithm::Gost(curve) => {
            let both =
                <&OctetStringRef>::from_der(bytes()?).map_err(|_| "the GOST key is damaged")?.as_bytes();
            let (x, y) = both.split_at(both.len() / 2);
            let bytes = [4].iter().chain(x.iter().rev()).chain(y.iter().rev()).copied().collect();
            Public::Point { curve, bytes, is_sec1: true }
        }
        Algorithm::Other(kind) => Public::Other(kind),
    })
}

/// An OID in dotted form. `None` for an arc with leading zeros, which the decoder lets through.
fn dotted(oid: ObjectIdentifier) -> Option<String> {
    Some(oid.to_string()).filter(|text| ObjectIdentifier::new(text) == Ok(oid))
}

pub(crate) fn algorithm(
    AlgorithmIdentifierRef { oid, parameters }: AlgorithmIdentifierRef,
) -> Result<Algorithm> {
    let oid = dotted(oid).ok_or("the key's algorithm is not written as DER requires")?;
    let name = |value: AnyRef| dotted(value.decode_as().ok()?).map(CurveId::Name);
    let unnamed = "the key does not say which curve it is on";
    Ok(match &*oid {
        "1.2.840.10045.2.1" | "1.3.132.1.12" | "1.3.132.1.13" | "1.2.156.10197.1.301" => {
            let parameters = parameters.ok_or(unnamed)?;
            let field_type =
                || members(*members(parameters)?.get(1)?)?.first()?.decode_as::<ObjectIdentifier>().ok();
            match (name(parameters), field_type()) {
                (Some(name), _) => Algorithm::Sec1(name),
                (_, Some(PRIME_FIELD)) => {
                    Algorithm::Sec1(CurveId::Explicit(parameters.to_der().map_err(|_| unnamed)?))
                }
                (_, Some(_)) => Algorithm::Other(BINARY_FIELD.into()),
                _ => return Err(unnamed.into()),
            }
        }
        "1.3.101.110" | "1.3.101.111" | "1.3.101.112" | "1.3.101.113" => match parameters {
            None => Algorithm::Raw(CurveId::Name(oid)),
            Some(_) => return Err("the key has parameters, which RFC 8410 forbids for its algorithm".into()),
        },
        "1.2.643.2.2.19" | "1.2.643.7.1.1.1.1" | "1.2.643.7.1.1.1.2" => Algorithm::Gost(
            parameters.and_then(members).and_then(|sets| name(*sets.first()?)).ok_or(unnamed)?,
        ),
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.7" | "1.2.840.113549.1.1.10" => {
            Algorithm::Other(RSA.into())
        }
        "1.2.840.10040.4.1" => Algorithm::Other(DSA.into()),
        _ => Algorithm::Other(format!("its algorithm, {oid}, is not one that is known to use a curve")),
    })
}
