//! `ECParameters` of SEC 1, section C.2, alone or inside keys and certificates.

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef, UintRef};
use der::{Decode, Tag, Tagged};
use pkcs8::PrivateKeyInfoRef;

use super::{BINARY_FIELD, Claims, Definition, Equation, FieldText, Point, Written};
use crate::Result;
use crate::key::carrier::x509::{self, Algorithm, PRIME_FIELD, members};
use crate::key::carrier::{self, Carried, CurveId, Public};
use crate::key::private;
use crate::pem::{self, Block};

const DAMAGED: &str = "the EC PARAMETERS are damaged, or are not those of a curve";
/// Each may cost a test of its prime.
const MAX_BLOCKS: usize = 32;

/// The first block with a curve defines it. Every other key must be on that curve, and becomes a claim.
pub(super) fn from_pem(lines: &[&str]) -> Result<Written> {
    let (blocks, outside) = pem::blocks(lines)?;
    if blocks.len() > MAX_BLOCKS {
        return Err(format!(
            "it has {} PEM blocks, and the limit for one curve is {MAX_BLOCKS}",
            blocks.len()
        ));
    }
    if !blocks.iter().any(is_public) {
        return Err("no PEM block here holds EC PARAMETERS, a public key or a certificate".into());
    }
    let mut curves = Vec::new();
    let mut public_keys = Vec::new();
    let mut unread = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let place = format!("PEM block {}", index + 1);
        let curve = match is_public(block) {
            // A chain may have RSA keys beside the one that matters.
            true if blocks.len() > 1 && is_off_curves(*block) => None,
            true => Some(from_block(*block)?),
            false => block
                .says("PRIVATE KEY")
                .then(|| of_private_key(&block.bytes().ok()?))
                .flatten()
                .transpose()?,
        };
        match curve {
            Some(mut curve) => {
                unread.extend(block.says("PRIVATE").then(|| format!("the private key in {place}")));
                unread.extend(curve.unread.drain(..).map(|part| format!("{part} in {place}")));
                public_keys.append(&mut curve.claims.public_keys);
                curves.push(curve);
            }
            None => {
                // It may hold a key on another curve, or off this one.
                public_keys.extend((block.says("KEY") || block.says("CERTIFICATE")).then_some(Point::Unread));
                unread.push(place);
            }
        }
    }
    unread.extend((!outside.is_empty()).then(|| "the text outside the PEM blocks".into()));
    public_keys.dedup();
    curves.dedup();
    let Written { definition, claims, .. } =
        curves.drain(..curves.len().min(1)).next().ok_or("none of its keys is on a curve")?;
    Ok(Written { definition, claims: Claims { public_keys, ..claims }.admit()?, others: curves, unread })
}

pub(super) fn is_public(block: &Block) -> bool {
    ["PARAMETERS", "PUBLIC KEY", "CERTIFICATE"].iter().any(|word| block.says(word))
}

fn is_off_curves(block: Block) -> bool {
    block.says("CERTIFICATE")
        && matches!(carrier::from_block(block), Some(Carried { key: Ok(Public::Other(_)), .. }))
}

/// A file in DER is given the label of parameters, whatever it holds.
fn from_block(block: Block) -> Result<Written> {
    if !block.says("PARAMETERS") {
        return of_carried(
            carrier::from_block(block)
                .ok_or("the PEM block holds only a key's raw bytes, and does not name a curve")?,
        );
    }
    let bytes = block.bytes()?;
    match x509::read(&bytes) {
        carried
            if carried.key.is_ok()
                || carried.owner.is_some()
                || carried.key == Err(private::FOUND.into()) =>
        {
            of_carried(carried)
        }
        _ => of_parameters(AnyRef::from_der(&bytes).map_err(|_| DAMAGED)?),
    }
}

/// The curve of a key, with the key as a claim.
pub(super) fn of_carried(Carried { owner, key }: Carried) -> Result<Written> {
    match key {
        Ok(Public::Point { curve, bytes, .. }) => {
            let mut written = of_id(curve)?;
            written.claims.public_keys.push(Point::Encoded(bytes));
            written.unread.extend(owner.map(|_| "the names, dates and signatures around the key".into()));
            Ok(written)
        }
        Err(cause) if cause == private::FOUND => {
            Err("it is a private key; give its public key, or its parameters".into())
        }
        Ok(Public::Other(cause)) | Err(cause) => Err(cause),
    }
}

fn of_id(curve: CurveId) -> Result<Written> {
    match curve {
        CurveId::Name(name) => Ok(Definition::Name(name).into()),
        CurveId::Explicit(der) => of_parameters(AnyRef::from_der(&der).map_err(|_| DAMAGED)?),
    }
}

fn with_key(mut curve: Written, key: Option<BitStringRef>) -> Result<Written> {
    if let Some(key) = key {
        let bytes = key.as_bytes().ok_or("the public key is not a whole number of bytes")?;
        curve.claims.public_keys.push(Point::Encoded(bytes.into()));
    }
    Ok(curve)
}

/// The curve and the public key in PKCS #8, or in the `ECPrivateKey` of RFC 5915. The secret is passed over.
fn of_private_key(bytes: &[u8]) -> Option<Result<Written>> {
    let tagged = |key: &'_ [u8], number: u32| -> Option<Vec<u8>> {
        let is_wanted =
            |member: &AnyRef| member.tag().is_context_specific() && member.tag().number().0 == number;
        Some(members(AnyRef::from_der(key).ok()?)?.into_iter().find(is_wanted)?.value().into())
    };
    let (curve, public_key) = match PrivateKeyInfoRef::from_der(bytes) {
        Ok(key) => {
            let curve = x509::algorithm(key.algorithm).and_then(|algorithm| match algorithm {
                Algorithm::Sec1(curve) | Algorithm::Raw(curve) | Algorithm::Gost(curve) => of_id(curve),
                Algorithm::Other(cause) => Err(cause),
            });
            (curve, tagged(key.private_key.as_bytes(), 1))
        }
        Err(_) => (of_parameters(AnyRef::from_der(&tagged(bytes, 0)?).ok()?), tagged(bytes, 1)),
    };
    let public_key = public_key.as_deref().map(BitStringRef::from_der).transpose().ok()?;
    Some(curve.and_then(|curve| with_key(curve, public_key)))
}

fn of_parameters(parameters: AnyRef) -> Result<Written> {
    if parameters.tag() == Tag::ObjectIdentifier {
        let oid = parameters.decode_as::<ObjectIdentifier>().map_err(|_| DAMAGED)?;
        return Ok(Definition::Name(oid.to_string()).into());
    }
    specified(parameters).unwrap_or_else(|| Err(DAMAGED.into()))
}

fn specified(parameters: AnyRef) -> Option<Result<Written>> {
    let [version, field, curve, base, order, ref rest @ ..] = members(parameters)?[..] else { return None };
    let [field_type, p] = members(field)?[..] else { return None };
    if field_type.decode_as::<ObjectIdentifier>().ok()? != PRIME_FIELD {
        return Some(Err(BINARY_FIELD.into()));
    }
    let [a, b, ref seed @ ..] = members(curve)?[..] else { return None };
    let (cofactor, hash) =
        rest.split_at(usize::from(rest.first().is_some_and(|next| next.tag() == Tag::Integer)));
    let is_optional =
        |found: &[AnyRef], tag| found.len() <= 1 && found.iter().all(|member| member.tag() == tag);
    if !(1..=3).contains(&version.decode_as::<u8>().ok()?)
        || !is_optional(seed, Tag::BitString)
        || !is_optional(hash, Tag::Sequence)
    {
        return None;
    }
    let claims = Claims {
        generator: Some(Point::Encoded(octets(base)?.into())),
        subgroup_order: Some(integer(order)?),
        cofactor: match cofactor {
            [cofactor] => Some(integer(*cofactor)?),
            _ => None,
        },
        ..Claims::default()
    };
    let equation = Equation::Short { a: hex(octets(a)?), b: hex(octets(b)?) };
    let unread = [(seed, "the seed"), (hash, "the seed's hash function")].into_iter();
    let unread = unread.filter(|(found, _)| !found.is_empty()).map(|(_, part)| part.into()).collect();
    let definition = Definition::Coefficients(FieldText::modulo(&integer(p)?), equation);
    Some(Ok(Written { claims, unread, ..definition.into() }))
}

fn octets(value: AnyRef<'_>) -> Option<&[u8]> {
    value.decode_as::<&OctetStringRef>().ok().map(OctetStringRef::as_bytes)
}

fn integer(value: AnyRef) -> Option<String> {
    value.decode_as::<UintRef>().ok().map(|integer| hex(integer.as_bytes()))
}

fn hex(bytes: &[u8]) -> String {
    format!("0x0{}", hex_digits(bytes))
}

pub(super) fn hex_digits(bytes: &[u8]) -> String {
    format!("{:x}", base16ct::HexDisplay(bytes))
}
