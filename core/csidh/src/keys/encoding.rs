//! From the way a key is written to its coefficient. Nothing is guessed, and nothing is reduced.

use num_bigint::BigUint;

use super::params::ParameterSet;
use super::{Reason, Rejection};
use isoscope_algebra::error::{ErrorCode, quoted};
use isoscope_algebra::expression;
use isoscope_algebra::names::named_enum;
use isoscope_formats::key::public_bytes;

named_enum! {
    /// How a key's coefficient A is written. Bytes are given as hex, base64 or a PEM block.
    #[derive(Default)]
    pub enum Encoding ("encoding") {
        /// A·R mod p, little-endian, in n = 8·⌈bits/64⌉ bytes with R = 256ⁿ: what highctidh and CIRCL write.
        #[default]
        MontgomeryLe = "montgomery-le",
        /// A, little-endian, in ⌈bits/8⌉ bytes.
        Le = "le",
        /// A, big-endian, in ⌈bits/8⌉ bytes.
        Be = "be",
        /// A as an integer: decimal, 0x hex or an expression.
        Integer = "integer",
        /// The bytes of `montgomery-le`, reversed.
        MontgomeryBe = "montgomery-be",
    }
}

/// A key as it arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Text(String),
    /// A bare JSON integer.
    Number(String),
    Bytes(Vec<u8>),
    /// Something that should have been a key, and what is wrong with it.
    Unreadable(String),
}

impl Encoding {
    /// The length in bytes of a key over a prime of this size.
    #[doc(hidden)]
    pub fn length(self, bits: u64) -> Option<usize> {
        match self {
            Self::MontgomeryLe | Self::MontgomeryBe => Some(8 * bits.div_ceil(64) as usize),
            Self::Le | Self::Be => Some(bits.div_ceil(8) as usize),
            Self::Integer => None,
        }
    }

    /// The coefficient, below p.
    #[doc(hidden)]
    pub fn decode(self, key: &Written, set: &ParameterSet) -> Result<BigUint, Rejection> {
        let p = set.prime.p();
        let number = match (key, self.length(p.bits())) {
            (Written::Unreadable(cause), _) => return Err(malformed(cause)),
            (Written::Text(text) | Written::Number(text), None) => integer(text, p)?,
            (Written::Text(text), Some(length)) => {
                self.number(&public_bytes(text, length).map_err(malformed)?, length)?
            }
            (Written::Bytes(bytes), Some(length)) => self.number(bytes, length)?,
            (Written::Bytes(_), None) => {
                return Err(malformed(
                    "a binary key cannot be read with the integer encoding; choose another encoding",
                ));
            }
            (Written::Number(_), Some(_)) => {
                return Err(malformed("a bare number needs the integer encoding"));
            }
        };
        if number >= *p {
            return Err(not_below_p());
        }
        let is_montgomery = matches!(self, Self::MontgomeryLe | Self::MontgomeryBe);
        Ok(if is_montgomery { number * &set.inverse_r % p } else { number })
    }

    fn number(self, bytes: &[u8], length: usize) -> Result<BigUint, Rejection> {
        match self {
            _ if bytes.len() != length => {
                Err(malformed(format!("the key has {} bytes, not {length}", bytes.len())))
            }
            Self::Be | Self::MontgomeryBe => Ok(BigUint::from_bytes_be(bytes)),
            _ => Ok(BigUint::from_bytes_le(bytes)),
        }
    }
}

fn malformed(detail: impl Into<String>) -> Rejection {
    Rejection::new(Reason::Malformed, detail)
}

fn not_below_p() -> Rejection {
    Rejection::new(
        Reason::OutOfRange,
        "the number is not below p, and a key must already be reduced modulo p",
    )
}

fn integer(text: &str, p: &BigUint) -> Result<BigUint, Rejection> {
    if text.trim_start().starts_with("-----BEGIN") {
        return Err(malformed(match public_bytes(text, 0) {
            Ok(_) => "a PEM block holds bytes, and cannot be read with the integer encoding; choose another \
                encoding"
                .into(),
            Err(cause) => cause,
        }));
    }
    match expression::evaluate(text, p.bits()) {
        Ok(value) => {
            value.to_biguint().ok_or_else(|| Rejection::new(Reason::OutOfRange, "the number is negative"))
        }
        Err(error) if error.code == ErrorCode::LimitExceeded => {
            Err(Rejection::new(Reason::OutOfRange, error.detail))
        }
        // The text may be a private key.
        Err(error) => Err(malformed(error.detail.replace(&quoted(text), "the key"))),
    }
}
