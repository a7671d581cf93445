//! The requests that validate keys, and their answers.

use isoscope_algebra::error::At;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Certificate, Engine, Key, Limits, Params, Request, json, validator};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::names::named_enum;
use isoscope_algebra::observer::Observer;
use isoscope_audit::AuditVerdict;
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_csidh::supersingular::Method;

pub(super) const fn strict_by_default() -> bool {
    true
}

/// Declares a struct with the options of validation. Serde cannot both flatten a shared struct and
/// refuse unknown fields.
macro_rules! with_options {
    ($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            /// The parameter set of the keys, or their curve if they are points.
            pub params: Params,
            $($(#[$doc])* pub $field: $type,)?
            /// How keys are written; `montgomery-le` by default. It is never guessed.
            #[serde(default)]
            pub encoding: Encoding,
            /// The test of supersingularity to use; `auto` by default.
            #[serde(default)]
            pub method: Method,
            /// Whether to reject the base curve, whose private key everyone knows; true by default.
            #[serde(default = "strict_by_default")]
            #[cfg_attr(feature = "openapi", schema(default = true))]
            pub strict: bool,
            /// Whether to add a certificate to the verdict of each key that is an elliptic curve.
            #[serde(default)]
            pub certificate: bool,
            /// Whether to add a hint when an invalid key would be valid in another encoding or named set.
            #[serde(default)]
            pub diagnose: bool,
        }

        impl $name {
            /// Takes the parameter set and any keys, and leaves every other option at its default.
            pub fn new(params: impl Into<Params> $(, $field: impl Into<$type>)?) -> Self {
                Self {
                    params: params.into(),
                    $($field: $field.into(),)?
                    encoding: Encoding::default(),
                    method: Method::default(),
                    strict: strict_by_default(),
                    certificate: false,
                    diagnose: false,
                }
            }
        }

        $(impl $name {
            /// The request's options, without its keys. Requests with equal options can share a
            /// [`Validator`](crate::Validator).
            pub fn options(&self) -> KeyOptions {
                let Self { ref params, $field: _, encoding, method, strict, certificate, diagnose } = *self;
                KeyOptions { params: params.clone(), encoding, method, strict, certificate, diagnose }
            }
        })?
    };
}

with_options!(
    /// How a [`Validator`](crate::Validator) judges keys.
    KeyOptions {}
);
with_options!(
    /// Is this public key valid?
    ValidateRequest {
        /// The public key to validate.
        key: Key
    }
);
with_options!(
    /// Which of these public keys are valid?
    BatchRequest {
        /// The public keys to validate. A bad one does not fail the others.
        keys: Vec<Key>
    }
);

named_enum! {
    /// Something to know about an answer, which does not change it.
    pub enum Warning ("warning") {
        /// The key is the base curve, whose private key everyone knows, and the request has `strict: false`.
        BaseCurve = "base_curve",
        /// A certificate was asked for, but p is tiny or too little of p + 1 could be factored.
        CertificateUnavailable = "certificate_unavailable",
        /// What was given as a public key has the shape of a private one.
        PrivateKey = "private_key",
        /// The curve has a subgroup of order p, where logarithms take polynomial time.
        Anomalous = "anomalous",
        /// The embedding degree is small, so a pairing moves the curve's logarithms into a small extension of its
        /// field.
        SmallEmbeddingDegree = "small_embedding_degree",
        /// No prime factor of the order is large enough for rho to take 2^100 steps.
        SmallSubgroup = "small_subgroup",
        /// The quadratic twist is anomalous, has a small embedding degree, or has no large subgroup of prime order.
        WeakTwist = "weak_twist",
    }
}

/// The answer for one key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the key belongs to the parameter set.
    pub valid: bool,
    /// Why the key is invalid, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub reason: Option<Reason>,
    /// The reason in words, which may change between versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub detail: Option<String>,
    /// Warnings about the key, which do not change the verdict.
    pub warnings: Vec<Warning>,
    /// The test that ran, or that would have run; never `auto`.
    pub method: Method,
    /// Whether the verdict is certain. It is false for a key that was not checked.
    pub proven: bool,
    /// If a valid key is not proven, the chance that it is wrong is at most 2 to this power. Never above −128.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// A proof that the key's curve is supersingular, or that it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub certificate: Option<Certificate>,
    /// How the key would be valid, in words, if the request set `diagnose`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub hint: Option<String>,
    /// The changes to the request that `hint` describes, as data.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub valid_with: Option<ValidWith>,
    /// The listed curve that the key names, or whose explicit parameters it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<&'static str>,
    /// The owner that the key claims: a subject, a comment, a host or a key's ID. The claim is not checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub owner: Option<String>,
    /// The verdict of an audit of the key's curve, if the key has explicit parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub audit: Option<AuditVerdict>,
}

impl Verdict {
    pub(super) fn proven(method: Method) -> Self {
        Self {
            valid: true,
            reason: None,
            detail: None,
            warnings: Vec::new(),
            method,
            proven: true,
            error_log2: None,
            certificate: None,
            hint: None,
            valid_with: None,
            curve: None,
            owner: None,
            audit: None,
        }
    }

    pub(super) fn reject(&mut self, Rejection { reason, detail }: Rejection) {
        self.valid = false;
        self.proven = reason != Reason::NotChecked;
        (self.reason, self.detail) = (Some(reason), Some(detail));
    }
}

/// The changes to a request that would make its key valid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ValidWith {
    /// The named sets in which the key is valid. The list is empty if the request's set was right.
    pub params: Vec<&'static str>,
    /// The encoding in which the key is valid, if the request's was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub encoding: Option<Encoding>,
}

impl ValidWith {
    pub(super) fn hint(&self) -> String {
        let params = (!self.params.is_empty()).then(|| format!("params {}", self.params.join(" or ")));
        let changes: Vec<_> =
            params.into_iter().chain(self.encoding.map(|name| format!("encoding {name}"))).collect();
        format!("the key is valid with {}", changes.join(" and "))
    }
}

/// The answer to a batch of public keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BatchAnswer {
    /// How many of the keys are valid.
    pub valid_count: usize,
    /// The verdict on each key, in the order of the request's keys.
    pub results: Vec<Verdict>,
}

impl Sealed for ValidateRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        let request: Self = json::parse(json)?;
        refuse_bare_number(&request.key, request.encoding).map_err(|error| error.at("/key"))?;
        Ok(request)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        validator::seconds(engine, &self.options(), 1)
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        validator::further_seconds(engine, &self.options(), std::slice::from_ref(&self.key))
    }
}

impl Request for ValidateRequest {
    type Answer = Verdict;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<Verdict> {
        let validator = engine.validator(&self.options())?;
        Ok(validator.check_observed(std::slice::from_ref(&self.key), observer)?.swap_remove(0))
    }
}

impl Sealed for BatchRequest {
    fn from_json(json: &[u8], limits: &Limits) -> Result<Self> {
        /// Counts the keys without storing them: millions of empty strings fit in one body.
        #[derive(Deserialize)]
        struct Counted {
            keys: Vec<IgnoredAny>,
        }
        if let Ok(counted) = serde_json::from_slice::<Counted>(json::body(json)) {
            limits.admit_batch(counted.keys.len(), "keys")?;
        }
        let request: Self = json::parse(json)?;
        for (index, key) in request.keys.iter().enumerate() {
            refuse_bare_number(key, request.encoding).map_err(|error| error.at(&format!("/keys/{index}")))?;
        }
        Ok(request)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        engine.limits().admit_batch(self.keys.len(), "keys")?;
        validator::seconds(engine, &self.options(), self.keys.len())
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        validator::further_seconds(engine, &self.options(), &self.keys)
    }
}

impl Request for BatchRequest {
    type Answer = BatchAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<BatchAnswer> {
        let results = engine.validator(&self.options())?.check_observed(&self.keys, observer)?;
        Ok(BatchAnswer { valid_count: results.iter().filter(|verdict| verdict.valid).count(), results })
    }
}

/// Refuses a bare JSON number outside the `integer` encoding. Its digits could be read as hex, but that is a guess.
pub(super) fn refuse_bare_number(key: &Key, encoding: Encoding) -> Result<()> {
    if matches!(key.0, Written::Number(_)) && encoding != Encoding::Integer {
        let detail = "a key must be a string; a bare number needs the integer encoding";
        return Err(Error::new(ErrorCode::InvalidRequest, detail));
    }
    Ok(())
}
