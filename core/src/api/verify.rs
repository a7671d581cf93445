//! The request that verifies a certificate, and says whether it proves a key valid.

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::observer::Observer;
use isoscope_csidh::keys::encoding::Encoding;
use isoscope_csidh::keys::params::ParameterSet;
use isoscope_csidh::supersingular::Method;
use serde::{Deserialize, Serialize};

use super::certificate::are_equal;
use super::engine::{Sealed, Token};
use super::validate::{refuse_bare_number, strict_by_default};
use super::{Certificate, Engine, Key, Limits, Params, Request, cost, json};
use isoscope_algebra::error::At;

/// Does this certificate prove its claim, and does it prove this key valid?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// The certificate to verify, as an earlier answer gave it.
    #[serde(deserialize_with = "json::object")]
    pub certificate: Certificate,
    /// The parameter set in which the certificate's curve should be a valid key. The answer then has `valid`.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub params: Option<Params>,
    /// The public key, in the set `params`, whose curve the certificate should be about.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub key: Option<Key>,
    /// How the key is written; `montgomery-le` by default.
    #[serde(default)]
    pub encoding: Encoding,
    /// Whether to reject the base curve, whose private key everyone knows; true by default.
    #[serde(default = "strict_by_default")]
    #[cfg_attr(feature = "openapi", schema(default = true))]
    pub strict: bool,
}

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct VerifyAnswer {
    /// Whether the certificate proves its claim, which may be that a curve is ordinary.
    pub verified: bool,
    /// For a verified certificate, true if the curve is proven supersingular, and false if it is proven ordinary.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub supersingular: Option<bool>,
    /// What is proven, or why nothing is, in words.
    pub statement: String,
    /// Whether the certificate proves that its curve is a valid key of the request's `params`, and is the request's
    /// `key` if there is one. It is absent without `params`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub valid: Option<bool>,
    /// Why `valid` is false, in words, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub detail: Option<String>,
}

impl VerifyRequest {
    /// Asks about `certificate` alone. Set `params` and `key` to ask whether it proves a key valid.
    pub fn new(certificate: Certificate) -> Self {
        Self {
            certificate,
            params: None,
            key: None,
            encoding: Encoding::default(),
            strict: strict_by_default(),
        }
    }

    /// The request's `params`, if the other members fit them.
    fn admitted_params(&self) -> Result<Option<&Params>> {
        let refused = |detail: &str, pointer| Err(Error::new(ErrorCode::InvalidRequest, detail).at(pointer));
        match &self.params {
            None if self.key.is_some() => {
                refused("a key can be checked only against a parameter set; name the key's set", "/params")
            }
            Some(params) if params.is_x25519() || params.is_auto() || params.signature_set().is_some() => {
                refused("the keys of this scheme have no certificates; validate the key itself", "/params")
            }
            _ if self.key.is_none() && self.encoding != Encoding::default() => refused(
                "an encoding was given without a key; give the key, or leave the encoding out",
                "/encoding",
            ),
            params => Ok(params.as_ref()),
        }
    }

    /// Why a true certificate about this curve does not prove the request's key valid, if it does not.
    fn objection(&self, curve: &OwnedCurve, set: &ParameterSet) -> Option<String> {
        let coefficient = &curve.codes()[1];
        if curve.p() != set.prime.p() {
            return Some("the certificate is about a different prime from the parameter set's".into());
        }
        if !set.curve(coefficient).is_some_and(|own| are_equal(&own, curve)) {
            return Some(format!("the certificate's equation is not that of a {} key", set.key_model));
        }
        match self.key.as_ref().map(|key| self.encoding.decode(&key.0, set)) {
            Some(Err(rejection)) => {
                Some(format!("the key is refused ({}): {}", rejection.reason, rejection.detail))
            }
            Some(Ok(key)) if key != *coefficient => Some("the certificate is about another key".into()),
            _ => set
                .rejection(coefficient, self.certificate.supersingular, self.strict)
                .map(|rejection| rejection.detail),
        }
    }
}

impl Sealed for VerifyRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        let request: Self = json::parse(json)?;
        if let Some(key) = &request.key {
            refuse_bare_number(key, request.encoding).map_err(|error| error.at("/key"))?;
        }
        Ok(request)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let set = self.admitted_params()?.map(|params| params.modulus(engine.limits())).transpose()?;
        let preparation = set.map_or(0.0, |modulus| modulus.primality_seconds());
        let modulus = match self.certificate.curve().outline(engine.limits()) {
            Ok(curve) => curve.modulus,
            Err(error) if error.code == ErrorCode::NotPrime => return Ok(preparation),
            Err(error) => return Err(error.at("/certificate")),
        };
        let method = if self.certificate.supersingular { Method::ProductTree } else { Method::Ladder };
        let check = cost::scalar_seconds(method.products(&modulus.p, false), &modulus.p);
        Ok(preparation + 2.0 * modulus.primality_seconds() + check)
    }
}

impl Request for VerifyRequest {
    type Answer = VerifyAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<VerifyAnswer> {
        let limits = engine.limits();
        let set = self.admitted_params()?.map(|params| params.resolve(limits)).transpose()?;
        let checked = self.certificate.check(engine, observer).map_err(|error| error.at("/certificate"))?;
        let supersingular = self.certificate.supersingular;
        let objection = set.map(|set| match &checked {
            Ok(curve) => self.objection(curve.equation(), &set),
            Err(_) => Some("the certificate proves nothing".into()),
        });
        Ok(VerifyAnswer {
            verified: checked.is_ok(),
            supersingular: checked.is_ok().then_some(supersingular),
            statement: match &checked {
                Ok(curve) => statement(curve, supersingular),
                Err(flaw) => format!("The certificate proves nothing: {flaw}."),
            },
            valid: objection.as_ref().map(Option::is_none),
            detail: objection.flatten(),
        })
    }
}

fn statement(curve: &crate::algebra::Curve, supersingular: bool) -> String {
    let p = curve.equation().p();
    let verdict = match (supersingular, p.bit(1)) {
        (false, _) => "ordinary",
        (true, false) => "supersingular",
        // Given one point of order 2, a square discriminant means that there are three.
        (true, true) if curve.equation().has_square_discriminant() => "supersingular and lies on the surface",
        (true, true) => "supersingular and lies on the floor",
    };
    format!("The curve {} over F_{p} is {verdict}.", curve.equation_text())
}
