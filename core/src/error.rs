//! Why a request got no answer.

use serde::Serialize;

/// The kind of an [`Error`]. Its JSON name is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The text is not JSON.
    InvalidJson,
    /// A field is missing, unknown, repeated or of the wrong form.
    InvalidRequest,
    /// No parameter set has that name.
    UnknownParams,
    /// No curve has that name.
    UnknownCurve,
    /// The modulus is not a prime.
    NotPrime,
    /// The equation is not that of an elliptic curve.
    SingularCurve,
    /// Two curves are not over the same field.
    FieldMismatch,
    /// The method cannot decide this input.
    MethodNotApplicable,
    /// The request is past one of the engine's [`Limits`](crate::Limits).
    LimitExceeded,
    /// [`Engine::ask`](crate::Engine::ask) has no such route.
    NotFound,
    /// A private key cannot be read, or is not one of its parameter set.
    InvalidPrivateKey,
    /// A key exchange refuses the peer's key.
    InvalidPublicKey,
    /// The [`Observer`](crate::Observer) stopped the work.
    Cancelled,
    /// The system's random generator failed, or a self-check did.
    Internal,
}

/// A refusal. Outside a key exchange, an invalid key is not one: it is a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Error {
    /// What kind of refusal this is.
    pub code: ErrorCode,
    /// The cause and the cure, for people.
    pub detail: String,
    /// A JSON pointer to the request's field; empty for the request as a whole.
    pub pointer: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: String::new() }
    }

    /// Something that the mathematics rules out has happened, so no answer can be trusted.
    pub(crate) fn self_check(failure: &str) -> Self {
        Self::new(ErrorCode::Internal, format!("a self-check failed: {failure}; please report it"))
    }

    /// Places the error under `parent`, itself a JSON pointer.
    pub(crate) fn at(mut self, parent: &str) -> Self {
        self.pointer.insert_str(0, parent);
        self
    }
}

/// A user's text, short and with control characters escaped, to quote in a message.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
