//! X25519's public keys.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::x25519::{CURVE25519, Multiplication, multiply};
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_formats::key::x25519::{LENGTH, public_from_bytes, public_from_text};
use num_bigint::BigUint;

pub(super) type Abscissa = [u8; LENGTH];

pub(super) fn refuse_encoding(encoding: Encoding) -> Result<()> {
    if encoding != Encoding::default() {
        let detail = "an x25519 key has only one encoding, its 32 bytes, so no other can be chosen";
        return Err(Error::removing(ErrorCode::InvalidRequest, detail, "encoding"));
    }
    Ok(())
}

pub(super) fn decode(key: &Written) -> Result<Abscissa, Rejection> {
    let bytes = match key {
        Written::Text(text) | Written::Number(text) => public_from_text(text),
        Written::Bytes(bytes) => public_from_bytes(bytes),
        Written::Unreadable(cause) => Err(cause.clone()),
    };
    let bytes = bytes.map_err(|cause| Rejection::new(Reason::Malformed, cause))?;
    Ok(bytes[..].try_into().expect("the reader checks the length"))
}

/// A key's x modulo p. RFC 7748 ignores the top bit and reduces the rest, so a point has up to four spellings.
pub(super) fn reduced(abscissa: &Abscissa) -> BigUint {
    let mut value = BigUint::from_bytes_le(abscissa);
    value.set_bit(255, false);
    value % ((BigUint::from(1u32) << 255) - 19u32)
}

/// For each key, why it is invalid. The cofactors are 8 and 4, so 8 kills just the points of small order.
pub(super) fn judge(backend: Backend, keys: &[&Written]) -> Vec<Option<Rejection>> {
    let eight: Abscissa = std::array::from_fn(|index| if index == 0 { 8 } else { 0 });
    let decoded: Vec<_> = keys.iter().map(|key| decode(key)).collect();
    let tasks: Vec<_> =
        decoded.iter().flatten().map(|&x| Multiplication { scalar: eight.into(), x }).collect();
    let mut multiples =
        tasks.chunks(backend.lanes()).flat_map(|tasks| multiply(backend, &CURVE25519, tasks).to_vec());
    let small_order = || {
        Rejection::new(Reason::SmallOrder, "the point has small order, so any shared key would be all zeros")
    };
    let judge = |decoded: Result<_, _>| {
        decoded.err().or_else(|| (multiples.next() == Some([0; LENGTH])).then(small_order))
    };
    decoded.into_iter().map(judge).collect()
}
