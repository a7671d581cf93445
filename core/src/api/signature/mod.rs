//! The requests that verify signatures of SQIsign.

mod answer;
pub(super) mod lengths;
mod message;
mod research;
mod verifier;
pub(super) mod version_3;

use isoscope_algebra::error::Result;
use isoscope_algebra::observer::Observer;
use isoscope_csidh::keys::encoding::Written;
use isoscope_formats::signature::written_bytes;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Engine, Key, Limits, Request, json};
pub use answer::{SignatureAnswer, SignatureReason};
pub use message::Message;
pub use verifier::SignatureVerifier;

/// Is this a signature of the message under the key?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SignatureRequest {
    /// A parameter set of SQIsign 3.0: `SQIsign_p324_3`, `SQIsign_p500_27` or `SQIsign_p664_17`. Without one, the
    /// public key decides: it belongs to one of these sets, or to Onuki and Nakagawa's research variant, which no other
    /// program reads.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub params: Option<String>,
    /// The signer's public key, in hex or base64.
    pub public_key: Key,
    /// The signature, in hex or base64.
    pub signature: Key,
    /// The message that was signed.
    pub message: Message,
}

/// One item of a batch of signatures: a public key, a signature and a message.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SignedMessage {
    /// The signer's public key, in hex or base64.
    pub public_key: Key,
    /// The signature, in hex or base64.
    pub signature: Key,
    /// The message that was signed.
    pub message: Message,
}

/// Which of these signatures hold?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SignatureBatchRequest {
    /// The parameter set of SQIsign 3.0 for all items, such as `SQIsign_p324_3`. Without one, each public key decides
    /// its own scheme.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub params: Option<String>,
    /// The signed messages to verify. Their keys may differ, and a bad item does not fail the others.
    pub items: Vec<SignedMessage>,
}

/// The answer to a batch of signatures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SignatureBatchAnswer {
    /// How many of the signatures hold.
    pub valid_count: usize,
    /// The answer for each signature, in the order of the request's items.
    pub results: Vec<SignatureAnswer>,
}

impl SignatureRequest {
    /// A request to verify a signature under a key, each as bytes, hex or base64. Set `params` to accept only one set.
    pub fn new(public_key: impl Into<Key>, signature: impl Into<Key>, message: Message) -> Self {
        Self { params: None, public_key: public_key.into(), signature: signature.into(), message }
    }
}

impl SignedMessage {
    /// A signed message, from a key and a signature, each as bytes, hex or base64.
    pub fn new(public_key: impl Into<Key>, signature: impl Into<Key>, message: Message) -> Self {
        Self { public_key: public_key.into(), signature: signature.into(), message }
    }
}

impl SignatureBatchRequest {
    /// A request to verify `items` under one parameter set of SQIsign 3.0.
    pub fn new(params: impl Into<String>, items: impl Into<Vec<SignedMessage>>) -> Self {
        Self { params: Some(params.into()), items: items.into() }
    }
}

/// The bytes of a key or signature, given in hex or base64. The base64 of so many bytes is almost never valid hex.
pub(super) fn bytes(written: &Written) -> Result<Vec<u8>, String> {
    match written {
        Written::Bytes(bytes) => Ok(bytes.clone()),
        Written::Text(text) if text.trim().is_empty() => Ok(Vec::new()),
        Written::Text(text) => written_bytes(text).ok_or_else(|| "it is neither hex nor base64".into()),
        Written::Number(_) => Err("it is a number, and not a string".into()),
        Written::Unreadable(cause) => Err(cause.clone()),
    }
}

impl Sealed for SignatureRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        Ok(engine.signature_verifier(self.params.as_deref())?.seconds([&self.public_key].into_iter()))
    }
}

impl Request for SignatureRequest {
    type Answer = SignatureAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<SignatureAnswer> {
        let Self { params, public_key, signature, message } = self.clone();
        let item = SignedMessage { public_key, signature, message };
        Ok(engine.signature_verifier(params.as_deref())?.check_observed(&[item], observer)?.swap_remove(0))
    }
}

impl Sealed for SignatureBatchRequest {
    fn from_json(json: &[u8], limits: &Limits) -> Result<Self> {
        /// Counts the items without storing them.
        #[derive(Deserialize)]
        struct Counted {
            items: Vec<IgnoredAny>,
        }
        if let Ok(counted) = serde_json::from_slice::<Counted>(json::body(json)) {
            limits.admit_batch(counted.items.len(), "items")?;
        }
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        engine.limits().admit_batch(self.items.len(), "items")?;
        let keys = self.items.iter().map(|item| &item.public_key);
        Ok(engine.signature_verifier(self.params.as_deref())?.seconds(keys))
    }
}

impl Request for SignatureBatchRequest {
    type Answer = SignatureBatchAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<SignatureBatchAnswer> {
        let results =
            engine.signature_verifier(self.params.as_deref())?.check_observed(&self.items, observer)?;
        Ok(SignatureBatchAnswer {
            valid_count: results.iter().filter(|answer| answer.valid).count(),
            results,
        })
    }
}
