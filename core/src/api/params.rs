//! Parameter sets and primes as requests write them.

use isoscope_algebra::error::At;
use std::sync::Arc;

use num_bigint::BigUint;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::json::{self, NameOr};
use super::recent::Recent;
use super::signature::version_3;
use super::{Curve, Integer, Limits, named};
use isoscope_algebra::error::{Error, ErrorCode, Result, quoted};
use isoscope_algebra::expression::may_be_hex;
use isoscope_algebra::field::Field;
use isoscope_csidh::keys::params::{KeyModel, NAMED_SETS, NamedSet, ParameterSet};
use isoscope_formats::names::{are_same, suggestion};
use isoscope_sqisign::v3;

pub(super) const X25519: &str = "x25519";
const AUTO: &str = "auto";

/// The parameter set that keys belong to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Params {
    /// One of [`named_params`](crate::named_params), or `x25519`, in any spelling. To validate keys it may also be one of
    /// [`named_curves`](crate::named_curves), a set of SQIsign 3.0, or `auto` for keys that name their own curves.
    Named(String),
    /// A prime p ≡ 3 (mod 4), whose keys are curves y² = x³ + Ax² + x on the floor of the 2-isogeny volcano.
    Prime(Integer),
    /// A prime and any key model. The models on the volcano's surface need p ≡ 7 (mod 8).
    Custom {
        /// The prime.
        p: Integer,
        /// The form of the curve that a key stands for.
        key_model: KeyModel,
    },
    /// A curve of one's own, for validating keys that are its points. [`Params::curve`] makes it.
    #[non_exhaustive]
    Curve {
        /// The curve.
        curve: Box<Curve>,
        /// The prime order of the keys' subgroup, unless the curve's text gives it.
        subgroup_order: Option<Integer>,
        /// The cofactor: the number of points divided by `subgroup_order`. It spares a count if the subgroup is small.
        cofactor: Option<Integer>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Custom {
    #[serde(default, deserialize_with = "json::present")]
    p: Option<Integer>,
    #[serde(default, deserialize_with = "json::present")]
    key_model: Option<KeyModel>,
    #[serde(default, deserialize_with = "json::present")]
    curve: Option<Curve>,
    #[serde(default, deserialize_with = "json::present")]
    subgroup_order: Option<Integer>,
    #[serde(default, deserialize_with = "json::present")]
    cofactor: Option<Integer>,
}

/// Testing a custom set's prime costs several keys' time.
static RECENT_SETS: Recent<(BigUint, KeyModel), ParameterSet> = Recent::new();

impl From<&str> for Params {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Custom { p, key_model, curve, subgroup_order, cofactor } =
            match NameOr::deserialize(deserializer)? {
                NameOr::Name(name) => return Ok(Self::Named(name)),
                NameOr::Object(custom) => custom,
            };
        let unexpected = |field, cause| Err(D::Error::custom(format!("unexpected field `{field}`: {cause}")));
        match (curve, p, key_model) {
            (Some(curve), None, None) => Ok(Self::curve(curve, subgroup_order, cofactor)),
            (Some(_), Some(_), _) => unexpected("p", "the curve already determines the prime"),
            (Some(_), _, Some(_)) => {
                unexpected("key_model", "a key model is for CSIDH keys, and the keys of a curve are points")
            }
            _ if subgroup_order.is_some() => {
                unexpected("subgroup_order", "a subgroup order can only be given with a curve")
            }
            _ if cofactor.is_some() => unexpected("cofactor", "a cofactor can only be given with a curve"),
            (None, Some(p), None) => Ok(Self::Prime(p)),
            (None, Some(p), Some(key_model)) => Ok(Self::Custom { p, key_model }),
            (None, None, _) => Err(D::Error::missing_field("p")),
        }
    }
}

impl Params {
    /// Parameters for keys that are points of a prime order on a curve. The order and the cofactor are checked, and may
    /// be left to the curve's text.
    pub fn curve(curve: Curve, subgroup_order: Option<Integer>, cofactor: Option<Integer>) -> Self {
        Self::Curve { curve: curve.into(), subgroup_order, cofactor }
    }

    pub(super) fn is_auto(&self) -> bool {
        matches!(self, Self::Named(name) if are_same(name, AUTO))
    }

    pub(super) fn is_x25519(&self) -> bool {
        matches!(self, Self::Named(name) if are_same(name, X25519))
    }

    pub(super) fn signature_set(&self) -> Option<&'static v3::ParameterSet> {
        match self {
            Self::Named(name) => version_3::named(name),
            Self::Prime(_) | Self::Custom { .. } | Self::Curve { .. } => None,
        }
    }

    pub(super) fn modulus(&self, limits: &Limits) -> Result<Candidate> {
        match self {
            Self::Named(name) => Candidate::named(name, limits, "/params"),
            Self::Prime(p) | Self::Custom { p, .. } => Candidate::read(p, limits, "/params/p"),
            Self::Curve { .. } => {
                let detail = "a curve can be used as the parameters only to validate keys; this operation \
                    needs a CSIDH parameter set, or a prime";
                Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/params"))
            }
        }
    }

    pub(super) fn resolve(&self, limits: &Limits) -> Result<Arc<ParameterSet>> {
        let candidate = self.modulus(limits)?;
        if let (Self::Named(_), Some(named)) = (self, candidate.named) {
            return Ok(Arc::clone(named.set()));
        }
        let key_model = self.key_model();
        RECENT_SETS.get_or_make(&(candidate.p.clone(), key_model), || candidate.parameter_set(key_model))
    }

    pub(super) fn key_model(&self) -> KeyModel {
        match self {
            Self::Named(name) => {
                NamedSet::find(name).map_or(KeyModel::MontgomeryPlus, |named| named.key_model)
            }
            Self::Prime(_) | Self::Curve { .. } => KeyModel::MontgomeryPlus,
            Self::Custom { key_model, .. } => *key_model,
        }
    }
}

/// A modulus within the limits, not yet tested for primality.
pub(super) struct Candidate {
    pub(super) p: BigUint,
    pub(super) named: Option<&'static NamedSet>,
    pub(super) pointer: &'static str,
}

impl Candidate {
    /// An integer, or the name of a parameter set.
    pub(super) fn read(p: &Integer, limits: &Limits, pointer: &'static str) -> Result<Self> {
        if p.0.trim_start().starts_with(|first: char| first.is_ascii_alphabetic()) && !may_be_hex(&p.0) {
            return Self::named(&p.0, limits, pointer);
        }
        let p = p.evaluate(limits, pointer)?.to_biguint().filter(|p| p.bits() > 1);
        Ok(Self { p: p.ok_or_else(|| Error::not_prime(&BigUint::ZERO).at(pointer))?, named: None, pointer })
    }

    fn named(name: &str, limits: &Limits, pointer: &'static str) -> Result<Self> {
        let named = NamedSet::find(name).ok_or_else(|| {
            let known: Vec<_> = NAMED_SETS.iter().map(|set| set.name).collect();
            unknown_params(
                name,
                &known,
                if pointer == "/params" {
                    "x25519, a set of SQIsign 3.0 such as SQIsign_p324_3, or a prime; to validate points, use a listed curve such as P-256, or auto"
                } else {
                    "or a prime"
                },
            )
            .at(pointer)
        })?;
        let p = named.set().prime.p().clone();
        if p.bits() > limits.max_prime_bits {
            let detail =
                format!("{} has {} bits, and the limit is {}", named.name, p.bits(), limits.max_prime_bits);
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at(pointer));
        }
        Ok(Self { p, named: Some(named), pointer })
    }

    fn parameter_set(&self, key_model: KeyModel) -> Result<ParameterSet> {
        self.prove()?;
        if &self.p % 4u32 != 3u32.into() {
            let detail = "p is not 3 mod 4, so no supersingular Montgomery curve exists; \
                          to test a curve over any prime, ask whether it is supersingular";
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/params/p"));
        }
        if key_model != KeyModel::MontgomeryPlus && !self.p.bit(2) {
            let detail = format!(
                "{key_model} keys lie on the surface, and need a p that is 7 mod 8; this one is 3 mod 8"
            );
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/params/key_model"));
        }
        Ok(ParameterSet::new(self.p.clone(), key_model))
    }

    pub(super) fn admit_size(&self, limits: &Limits, subject: &str) -> Result<()> {
        limits.settings().admit_polynomials(&self.p, 1, subject).map_err(|error| error.at(self.pointer))
    }

    /// Refuses a field that is too large for a graph, and the characteristics in which the formulas for 2-isogenies fail.
    pub(super) fn admit_graph(&self, limits: &Limits, subject: &str) -> Result<()> {
        if self.p.bits() <= 2 {
            let detail = format!("{subject} needs p above 3; ask for the neighbors of degree 2 instead");
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at(self.pointer));
        }
        self.admit_size(limits, subject)
    }

    pub(super) fn primality_seconds(&self) -> f64 {
        if self.named.is_some() { 0.0 } else { super::cost::primality_seconds(&self.p) }
    }

    pub(super) fn factoring_seconds(&self) -> f64 {
        if self.named.is_some() { 0.0 } else { super::cost::factoring_seconds(&self.p) }
    }

    /// The field F_p, once p passes its test. A named set's own field is not used, since it would keep every table that
    /// any request had it make.
    pub(super) fn prove(&self) -> Result<Field> {
        match self.named {
            Some(_) => Ok(Field::of_known_prime(self.p.clone())),
            None => Field::new(self.p.clone()).ok_or_else(|| Error::not_prime(&self.p).at(self.pointer)),
        }
    }
}

pub(super) fn unknown_params(name: &str, known: &[&str], others: &str) -> Error {
    let cause = match named::find(name) {
        Ok(curve) => format!("{} is a curve, not a parameter set", curve.name),
        Err(error) if named::is_binary(name) => return Error::new(ErrorCode::UnknownParams, error.detail),
        Err(_) if version_3::named(name).is_some() => {
            format!(
                "{} is a set of SQIsign 3.0, which is for signatures, and not for key exchange",
                quoted(name)
            )
        }
        Err(_) => {
            let signing = v3::PARAMETER_SETS.iter().map(|set| set.name);
            let curves =
                named::NAMED_CURVES.iter().flat_map(named::NamedCurve::names).map(|name| name as &str);
            let nearest =
                suggestion(name, known.iter().copied().chain([X25519]).chain(signing).chain(curves));
            format!("no parameter set is named {}{nearest}", quoted(name))
        }
    };
    Error::new(ErrorCode::UnknownParams, format!("{cause}; use one of {}, {others}", known.join(", ")))
}
