//! From a key as it was written to its curve and the bytes of its point.

use std::borrow::Cow;
use std::sync::Arc;

use isoscope_algebra::error::{Result, quoted};
use isoscope_algebra::observer::Observer;
use isoscope_audit::AuditVerdict;
use isoscope_csidh::keys::encoding::Written;
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_formats::key::carrier::{self, Carried, CurveId, Public};
use isoscope_formats::key::{likely_bytes, private};
use isoscope_group::PointEncoding;

use super::PointKeys;
use super::curve::{Explicit, KeyCurve};
use crate::algebra::Model;
use crate::api::{named, private_shape};

pub(super) struct Read<'a> {
    pub(super) point: Result<EncodedPoint<'a>, Rejection>,
    /// What the key's certificate, SSH key or JWK says of it, or `None` for a bare key.
    pub(super) carrier: Option<Box<Carrier>>,
}

pub(super) struct EncodedPoint<'a> {
    pub(super) curve: Cow<'a, Arc<KeyCurve>>,
    pub(super) encoding: PointEncoding,
    pub(super) bytes: Cow<'a, [u8]>,
}

/// What a certificate, an SSH key or a JWK says beside its point.
#[derive(Default)]
pub(super) struct Carrier {
    pub(super) owner: Option<String>,
    pub(super) curve: Option<&'static str>,
    /// The verdict on its explicit parameters.
    pub(super) audit: Option<AuditVerdict>,
}

fn malformed<T>(cause: impl Into<String>) -> Result<T, Rejection> {
    Err(Rejection::new(Reason::Malformed, cause))
}

/// A public key's digits need not be decoded in constant time.
fn public_hex(text: &str) -> Option<Vec<u8>> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").unwrap_or(text).as_bytes();
    let mut bytes = vec![0; digits.len() / 2];
    base16ct::mixed::decode(digits, &mut bytes).ok()?;
    Some(bytes)
}

impl PointKeys {
    pub(super) fn read<'a>(&'a self, key: &'a Written, observer: &dyn Observer) -> Result<Read<'a>> {
        let refused = |rejection| Ok(Read { point: Err(rejection), carrier: None });
        let bytes = match key {
            Written::Text(text) => public_hex(text).map(Cow::Owned),
            Written::Bytes(bytes) => Some(Cow::Borrowed(&bytes[..])),
            Written::Number(_) => {
                return refused(Rejection::new(
                    Reason::Malformed,
                    "a bare number is not a point; give the point's encoding in a string",
                ));
            }
            Written::Unreadable(cause) if cause == carrier::PROSE => {
                return refused(Rejection::new(Reason::NotChecked, cause));
            }
            Written::Unreadable(cause) => return refused(Rejection::new(Reason::Malformed, cause)),
        };
        // One random key in 65,536 starts as DER does, so a point's own lengths come first.
        let has_length = |bytes: &[u8]| self.lengths.contains(&bytes.len());
        let bytes = match (bytes, key) {
            (Some(bytes), _) if has_length(&bytes) => return Ok(self.bare(Some(bytes))),
            (None, Written::Text(text)) => likely_bytes(text).map(|bytes| Cow::Owned(bytes.to_vec())),
            (bytes, _) => bytes,
        };
        let carried = match key {
            Written::Text(text) if !text.contains("-----") && bytes.as_deref().is_some_and(has_length) => {
                None
            }
            Written::Text(text) => carrier::read(text),
            _ => bytes.as_deref().and_then(carrier::from_bytes),
        };
        let Some(Carried { owner, key }) = carried else { return Ok(self.bare(bytes)) };
        let withheld = |owner: String| match private::is_within(&owner, private_shape::extent) {
            true => private::WITHHELD.into(),
            false => owner,
        };
        let mut carrier = Box::new(Carrier { owner: owner.map(withheld), ..Carrier::default() });
        let point = match key {
            Ok(Public::Point { curve, bytes, is_sec1 }) => {
                self.curve_of(&curve, &mut carrier, observer)?.and_then(|curve| {
                    let encoding = match (curve.subgroup.curve().model(), is_sec1) {
                        (Model::Weierstrass, true) => PointEncoding::Sec1,
                        (_, false) if curve.encoding != PointEncoding::Sec1 => curve.encoding,
                        _ => return malformed("the key's type does not match its curve"),
                    };
                    Ok(EncodedPoint { curve: Cow::Owned(curve), encoding, bytes: bytes.into() })
                })
            }
            Ok(Public::Other(kind)) => Err(self.foreign(kind)),
            Err(cause) if carrier.owner.is_none() => {
                return refused(Rejection::new(Reason::Malformed, cause));
            }
            Err(cause) => malformed(cause),
        };
        Ok(Read { point, carrier: Some(carrier) })
    }

    fn bare<'a>(&'a self, bytes: Option<Cow<'a, [u8]>>) -> Read<'a> {
        let point = match (&self.curve, bytes) {
            (None, _) => malformed(carrier::BARE),
            (Some(_), None) => {
                malformed("it is not a point in hex or base64, a certificate, an SSH key or a JWK")
            }
            (Some(curve), Some(bytes)) => {
                Ok(EncodedPoint { curve: Cow::Borrowed(curve), encoding: curve.encoding, bytes })
            }
        };
        Read { point, carrier: None }
    }

    /// A key of another kind is invalid where one curve was asked for, and otherwise is not checked.
    fn foreign(&self, detail: String) -> Rejection {
        Rejection::new(if self.curve.is_some() { Reason::WrongCurve } else { Reason::NotChecked }, detail)
    }

    fn curve_of(
        &self,
        id: &CurveId,
        carrier: &mut Carrier,
        observer: &dyn Observer,
    ) -> Result<Result<Arc<KeyCurve>, Rejection>> {
        let (curve, objection) = match id {
            CurveId::Name(name) => match named::find(name) {
                Ok(listed) => (Some(KeyCurve::of_listed(listed, listed.is_oid(name))), None),
                Err(_) => {
                    let shown = if name.len() <= 40 { quoted(name) } else { "a long name".into() };
                    return Ok(Err(self.foreign(format!(
                        "its curve, {shown}, is not among the listed curves over prime fields"
                    ))));
                }
            },
            CurveId::Explicit(der) => {
                let explicit = Explicit::of(der, &self.engine, observer)?;
                carrier.audit = Some(explicit.audit);
                (explicit.curve.clone(), explicit.objection.clone())
            }
        };
        carrier.curve = curve.as_ref().and_then(|curve| curve.listed).map(|listed| listed.name);
        Ok(match (curve, &self.curve, objection) {
            (Some(curve), Some(wanted), _) if curve.is_same(wanted) => Ok(curve),
            (Some(curve), None, None) => Ok(curve),
            (_, None, Some(objection)) => Err(objection),
            _ => Err(self.foreign(match carrier.curve {
                Some(name) => format!("the key is on {name}, which is not the curve that was asked for"),
                None => "the key's explicit parameters are not those of the curve that was asked for".into(),
            })),
        })
    }
}
