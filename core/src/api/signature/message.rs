//! What is signed.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use isoscope_algebra::error::{At, Error, ErrorCode};
use isoscope_sqisign::signature::{self, Digest};
use serde::{Deserialize, Deserializer};

/// A message to sign or verify. In JSON it is the hex of its bytes.
#[derive(Clone)]
pub struct Message(Kept);

#[derive(Clone)]
enum Kept {
    Bytes(Arc<[u8]>),
    /// Only the message's hash, which is all that the research variant needs.
    Digest(Digest),
}

impl Message {
    /// A message of these bytes.
    pub fn new(bytes: &[u8]) -> Self {
        Self(Kept::Bytes(bytes.into()))
    }

    /// A message of any length from a reader, for the research variant. Only a hash is kept, and SQIsign 3.0 hashes in
    /// another way: stream its messages with [`check_reader`](crate::SignatureVerifier::check_reader) and
    /// [`sign_reader`](crate::SigningKey::sign_reader).
    pub fn read(reader: impl Read) -> io::Result<Self> {
        signature::digest(reader).map(Kept::Digest).map(Self)
    }

    pub(in crate::api) fn bytes(&self) -> Result<&[u8], Error> {
        let detail = "Message::read keeps only the research variant's hash; use Message::new, check_reader or sign_reader";
        match &self.0 {
            Kept::Bytes(bytes) => Ok(bytes),
            Kept::Digest(_) => Err(Error::new(ErrorCode::InvalidRequest, detail).at("/message")),
        }
    }

    pub(in crate::api) fn digest(&self) -> Digest {
        match &self.0 {
            Kept::Bytes(bytes) => signature::digest(&bytes[..]).expect("a slice can be read"),
            Kept::Digest(digest) => *digest,
        }
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Eq for Message {}

/// Shows a message by its hash, since it may be long or private.
impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Message").field(&self.digest()).finish()
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = hex::decode(String::deserialize(deserializer)?);
        Ok(Self::new(
            &bytes.map_err(|_| serde::de::Error::custom("expected the hex of the message's bytes"))?,
        ))
    }
}
