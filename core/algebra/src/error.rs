//! Why a request got no answer.

use num_bigint::BigUint;
use serde::Serialize;

use crate::integer::primes::{PrimePower, prime_power};
use crate::random::NoRandomness;

pub const SMALL_CHARACTERISTIC: &str = "binary and ternary extension fields are not supported";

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
    /// The equation is singular, so it is not an elliptic curve.
    SingularCurve,
    /// Two curves are not over the same field.
    FieldMismatch,
    /// The method cannot decide this input.
    MethodNotApplicable,
    /// The request is past one of the engine's `Limits`.
    LimitExceeded,
    /// `Engine::ask` has no such route.
    NotFound,
    /// A private key cannot be read, or does not belong to its parameter set.
    InvalidPrivateKey,
    /// A key exchange refuses the peer's key.
    InvalidPublicKey,
    /// The [`Observer`](crate::observer::Observer) stopped the work.
    Cancelled,
    /// The system's random generator failed, or a self-check did.
    Internal,
    /// A point is not on the curve.
    NotOnCurve,
    /// The modulus of an extension field is reducible.
    ReducibleModulus,
    /// The polynomial is not a kernel polynomial: its roots are not the x-coordinates of a subgroup.
    NotAKernel,
}

/// Why a request was refused. Outside a key exchange, an invalid key is not an error: it gets a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Error {
    /// What kind of refusal this is.
    pub code: ErrorCode,
    /// What went wrong and how to fix it, for people.
    pub detail: String,
    /// A JSON pointer to the request's field at fault; empty for the request as a whole.
    pub pointer: String,
    /// The error's cause and its fix as data, where the fix is a change to one field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Box<Advice>>,
}

/// How to fix a refused request, as data, for a program that names a request's fields in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Advice {
    /// What is wrong, in words that name no field.
    pub cause: String,
    /// What to do to the field.
    pub action: Action,
    /// The field's own name, such as `method`.
    pub field: String,
    /// The value to set the field to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub value: Option<String>,
}

crate::named_enum! {
    /// A change to a field of a request.
    pub enum Action ("action") {
        /// Give the field another value.
        Set = "set",
        /// Add the field, which is missing.
        Add = "add",
        /// Leave the field out.
        Remove = "remove",
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[doc(hidden)]
    pub fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), pointer: String::new(), advice: None }
    }

    /// A refusal that another value of this field may cure.
    #[doc(hidden)]
    pub fn setting(code: ErrorCode, cause: impl Into<String>, field: &str, value: &str) -> Self {
        let cause = cause.into();
        Self::new(code, format!("{cause}; use the {field} {value}")).advising(
            cause,
            Action::Set,
            field,
            Some(value),
        )
    }

    /// A refusal of a method, where `auto` would have served.
    #[doc(hidden)]
    pub fn needs_auto(code: ErrorCode, cause: impl Into<String>) -> Self {
        Self::setting(code, cause, "method", "auto")
    }

    /// A refusal of a field that does not belong in the request.
    #[doc(hidden)]
    pub fn removing(code: ErrorCode, cause: impl Into<String>, field: &str) -> Self {
        let cause = cause.into();
        let error = Self::new(code, format!("{cause}; leave the {field} out")).at(&format!("/{field}"));
        error.advising(cause, Action::Remove, field, None)
    }

    #[doc(hidden)]
    pub fn advising(self, cause: String, action: Action, field: &str, value: Option<&str>) -> Self {
        let advice = Advice { cause, action, field: field.into(), value: value.map(str::to_owned) };
        Self { advice: Some(advice.into()), ..self }
    }

    #[doc(hidden)]
    pub fn not_prime(p: &BigUint) -> Self {
        let detail = match prime_power(p) {
            Some(PrimePower { prime, exponent }) => {
                let cure = match prime.bits() <= 2 {
                    true => SMALL_CHARACTERISTIC.into(),
                    false => format!(
                        "for a curve over the field of that size, write GF({prime}^{exponent}), or give \
                         the prime {prime} with an extension of degree {exponent}"
                    ),
                };
                format!(
                    "p is not a prime, but the prime power {prime}^{exponent}, and the integers modulo that are \
                     not a finite field; {cure}"
                )
            }
            None => {
                "p is not a prime, so the integers modulo p are not a finite field; check its digits".into()
            }
        };
        Self::new(ErrorCode::NotPrime, detail)
    }

    /// Something that the mathematics rules out has happened, so no answer can be trusted.
    #[doc(hidden)]
    pub fn self_check(failure: &str) -> Self {
        Self::new(ErrorCode::Internal, format!("a self-check failed: {failure}; please report it"))
    }
}

/// Says which field of a request an error is about.
pub trait At {
    /// Places the error under `parent`, itself a JSON pointer.
    fn at(self, parent: &str) -> Self;
}

impl At for Error {
    fn at(mut self, parent: &str) -> Self {
        self.pointer.insert_str(0, parent);
        self
    }
}

impl From<NoRandomness> for Error {
    fn from(NoRandomness(cause): NoRandomness) -> Self {
        Self::new(ErrorCode::Internal, format!("the system's random generator failed: {cause}"))
    }
}

/// A user's text, short and with control characters escaped, to quote in a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
