//! Certificates, format version 1.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Curve, Engine, Integer, Params, json};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_csidh::keys::certificate::{check_order, holds};
use isoscope_csidh::keys::params::KeyModel;
use isoscope_csidh::supersingular::Witness;

const VERSION: u32 = 1;
/// The product of this many distinct primes is past the limit on p.
const MAX_PRIMES: usize = 1024;

/// A point that proves a curve supersingular or ordinary, to anyone and without randomness.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// The format's version: 1.
    #[serde(deserialize_with = "known_version")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1))]
    version: u32,
    #[serde(deserialize_with = "json::object")]
    #[cfg_attr(feature = "openapi", schema(inline))]
    curve: CertifiedCurve,
    /// The claim: true if the curve is supersingular, and false if it is ordinary.
    pub(super) supersingular: bool,
    /// The x-coordinate of a point of the curve or its quadratic twist.
    x: Integer,
    /// For a supersingular curve, the point's exact order: a divisor of p + 1 above 4√p. For an ordinary curve it is
    /// absent, and the claim is that p + 1 times the point is not infinity.
    #[serde(default, deserialize_with = "json::present", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    order: Option<Integer>,
    /// The distinct primes that divide the point's order.
    #[serde(default, deserialize_with = "prime_list", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, max_items = 1024))]
    primes: Option<Vec<Integer>>,
}

/// The curve of a certificate: y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆ over F_p.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
struct CertifiedCurve {
    p: Integer,
    /// The coefficients [a₁, a₂, a₃, a₄, a₆].
    #[serde(deserialize_with = "json::ainvs")]
    #[cfg_attr(feature = "openapi", schema(min_items = 5, max_items = 5))]
    ainvs: [Integer; 5],
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the certificate has version {other}, and this program reads version {VERSION}; try a newer Isoscope"
        ))),
    }
}

fn prime_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Integer>>, D::Error> {
    json::list(deserializer, MAX_PRIMES).map(Some)
}

impl Certificate {
    pub(super) fn new(curve: &OwnedCurve, witness: &Witness) -> Self {
        let powers = witness.order.as_deref();
        Self {
            version: VERSION,
            curve: CertifiedCurve {
                p: Integer::decimal(curve.p()),
                ainvs: curve.codes().each_ref().map(Integer::decimal),
            },
            supersingular: powers.is_some(),
            x: Integer::decimal(&witness.x),
            order: powers.map(|powers| Integer::decimal(&powers.iter().map(PrimePower::value).product())),
            primes: powers.map(|powers| powers.iter().map(|power| Integer::decimal(&power.prime)).collect()),
        }
    }

    /// The curve that the certificate is about.
    pub fn curve(&self) -> Curve {
        Curve::general(self.curve.p.clone(), self.curve.ainvs.clone())
    }

    /// Whether the certificate is about this very equation. It is not a stable interface.
    #[doc(hidden)]
    pub fn is_about(&self, curve: &Curve, engine: &Engine) -> Result<bool> {
        let [own, other] = [&self.curve(), curve].map(|curve| curve.evaluate(engine, &()));
        Ok(are_equal(own?.weierstrass(), other?.weierstrass()))
    }

    /// The set whose keys have this curve's field and form, if there is one. It is not a stable interface.
    #[doc(hidden)]
    pub fn own_params(&self, engine: &Engine) -> Option<Params> {
        let curve = self.curve().evaluate(engine, &()).ok()?.weierstrass().clone();
        let key_model = match u8::try_from(curve.p() % 8u32) {
            Ok(7) if &curve.codes()[3] + 1u32 == *curve.p() => KeyModel::MontgomeryMinus,
            Ok(3 | 7) => KeyModel::MontgomeryPlus,
            _ => return None,
        };
        Some(Params::Custom { p: Integer::decimal(curve.p()), key_model })
    }

    /// The curve if the claim holds, or else what is wrong with the certificate.
    pub(super) fn check(
        &self,
        engine: &Engine,
        observer: &dyn Observer,
    ) -> Result<Result<crate::algebra::Curve, &'static str>> {
        let limits = engine.limits();
        let value = match self.curve().evaluate(engine, &()).map(|evaluated| evaluated.curve) {
            Ok(curve) if curve.equation().p().bits() <= 2 => return Ok(Err("p is not above 3")),
            Ok(curve) => curve,
            Err(error) if error.code == ErrorCode::NotPrime => return Ok(Err("p is not a prime")),
            Err(error) if error.code == ErrorCode::SingularCurve => return Ok(Err("the curve is singular")),
            Err(error) => return Err(error),
        };
        let curve = value.equation();
        let natural = |integer: &Integer, pointer: &str| {
            integer.evaluate(limits, pointer).map(|value| value.to_biguint())
        };
        let Some(x) = natural(&self.x, "/x")?.filter(|x| x < curve.p()) else {
            return Ok(Err("x is negative, or not below p"));
        };
        let (order, flaw) = match (self.supersingular, &self.order, &self.primes) {
            (false, None, None) => {
                (None, "the point's order divides p + 1, so it does not show that the curve is ordinary")
            }
            (true, Some(order), Some(primes)) => {
                let order = natural(order, "/order")?.unwrap_or_default();
                let primes = primes.iter().enumerate().map(|(index, prime)| {
                    checkpoint(observer)?;
                    Ok(natural(prime, &format!("/primes/{index}"))?.unwrap_or_default())
                });
                match check_order(curve.p(), &order, &primes.collect::<Result<Vec<_>, Error>>()?, observer)? {
                    Ok(powers) => (Some(powers), "the point does not have the stated order"),
                    Err(flaw) => return Ok(Err(flaw)),
                }
            }
            _ => {
                return Ok(Err(
                    "it must have order and primes if it claims that the curve is supersingular, and neither \
                 otherwise",
                ));
            }
        };
        Ok(if holds(curve, &Witness { x, order }, observer)? { Ok(value) } else { Err(flaw) })
    }
}

pub(super) fn are_equal(first: &OwnedCurve, second: &OwnedCurve) -> bool {
    first.q() == second.q() && first.ainvs == second.ainvs
}
