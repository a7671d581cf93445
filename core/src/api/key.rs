//! Keys as requests write them.

use serde::{Deserialize, Deserializer};

use super::json::Scalar;
use isoscope_csidh::keys::encoding::Written;

/// A public key that is not yet read: text or bytes, in the request's [`Encoding`](crate::Encoding).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(pub(super) Written);

impl Key {
    /// A binary key.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(Written::Bytes(bytes.into()))
    }

    /// A placeholder for an entry that could not be read. Its verdict is `malformed`, with `cause`.
    pub fn unreadable(cause: impl Into<String>) -> Self {
        Self(Written::Unreadable(cause.into()))
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self(Written::Text(text.into()))
    }
}

impl From<String> for Key {
    fn from(text: String) -> Self {
        Self(Written::Text(text))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Scalar::read(deserializer, "a key in a string")? {
            Scalar::String(text) => Written::Text(text),
            Scalar::Integer(digits) => Written::Number(digits),
        }))
    }
}
