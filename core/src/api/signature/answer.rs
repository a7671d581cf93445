//! The verdict on a signature.

use isoscope_algebra::names::named_enum;
use serde::Serialize;

named_enum! {
    /// Why a signature is refused.
    pub enum SignatureReason ("reason") {
        /// The public key cannot be read, or is not in its canonical form.
        MalformedKey = "malformed_key",
        /// The public key's curve is not supersingular.
        NotSupersingular = "not_supersingular",
        /// The signature cannot be read, or is not in its canonical form.
        MalformedSignature = "malformed_signature",
        /// In the research variant, the response followed by the challenge's dual backtracks, so it is not cyclic.
        NotCyclic = "not_cyclic",
        /// The response does not answer the challenge of this key and message.
        WrongChallenge = "wrong_challenge",
        /// In version 3.0, a curve and its hint, or the matrix, give points of the wrong order.
        WrongOrder = "wrong_order",
        /// In version 3.0, the response's points generate no kernel of a (2, 2)-isogeny.
        NotIsotropic = "not_isotropic",
        /// In version 3.0, the response's chain does not split into a product of curves at its end, or splits earlier.
        NotSplit = "not_split",
        /// The public key's curve has j = 1728, so anyone can sign for it.
        BaseCurve = "base_curve",
    }
}

/// Whether a signature holds. A malformed key or signature is a "no", and not an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SignatureAnswer {
    /// Whether the signature is valid.
    pub valid: bool,
    /// The security level of the request's `params`, or else of the public key, if it can be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub level: Option<u8>,
    /// The set of SQIsign 3.0 that the key belongs to, if the request named none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub params: Option<String>,
    /// Why the signature is invalid, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub reason: Option<SignatureReason>,
    /// The reason in words, which may change between versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub detail: Option<String>,
}

/// The reason for refusing a signature, and that reason in words.
pub(super) type Refusal = (SignatureReason, String);

impl SignatureAnswer {
    pub(super) fn new(level: Option<u8>, outcome: Result<(), Refusal>) -> Self {
        let (reason, detail) = outcome.err().unzip();
        Self { valid: reason.is_none(), level, params: None, reason, detail }
    }
}

pub(super) fn malformed_key(cause: String) -> Refusal {
    (SignatureReason::MalformedKey, format!("the public key is malformed: {cause}"))
}

pub(super) fn malformed_signature(cause: String) -> Refusal {
    (SignatureReason::MalformedSignature, format!("the signature is malformed: {cause}"))
}

pub(super) fn wrong_challenge() -> Refusal {
    (SignatureReason::WrongChallenge, "the signature does not match this message and this public key".into())
}

pub(super) fn base_curve() -> Refusal {
    (SignatureReason::BaseCurve, "the public key's curve has j = 1728, so anyone can sign for it".into())
}
