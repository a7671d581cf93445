//! Whether a claimed order is right.

use isoscope_algebra::error::At;
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, Limits, Request, cost, json};
use isoscope_algebra::error::Result;
use isoscope_algebra::expression;
use isoscope_algebra::observer::Observer;
use isoscope_counting::{cofactor, has_trace};

/// How many cofactors to try. Each try is a ladder, so few are made where ladders are slow.
fn most_cofactors(q: &BigUint) -> u32 {
    if q.bits() <= 1024 { 128 } else { 1 }
}

/// Does this curve have this many points? It is decided without a count.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckOrderRequest {
    /// The curve.
    pub curve: Curve,
    /// The claimed number of points of the whole group, the one at infinity included.
    pub order: Integer,
}

/// Whether the claimed order is right, and how sure that is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CheckOrderAnswer {
    /// Whether the claimed order is right. An answer of false is always proven.
    pub correct: bool,
    /// Whether the answer is certain.
    pub proven: bool,
    /// Unless the answer is proven, the chance that it is wrong is at most 2 to this power. Never above −128.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// The true order divided by the claim, if the claim is false but such a multiple of it was found to be the order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cofactor: Option<Integer>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

impl CheckOrderRequest {
    /// The claim that `curve` has `order` points.
    pub fn new(curve: Curve, order: impl Into<Integer>) -> Self {
        Self { curve, order: order.into() }
    }

    /// Evaluates the claimed order, which may be one bit longer than p.
    fn order(&self, limits: &Limits) -> Result<BigInt> {
        expression::evaluate(&self.order.0, limits.max_prime_bits + 1).map_err(|error| error.at("/order"))
    }
}

impl Sealed for CheckOrderRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        self.order(engine.limits())?;
        Ok(curve.setup_seconds() + cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let q = self.curve.outline(engine.limits())?.q;
        let spare_bits = (q.bits() / 2 + 3).saturating_sub(self.order(engine.limits())?.bits());
        Ok(f64::from(most_cofactors(&q).min(1 << spare_bits.min(8))) * cost::check_seconds(&q))
    }
}

impl Request for CheckOrderRequest {
    type Answer = CheckOrderAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<CheckOrderAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let curve = evaluated.weierstrass();
        let claim = self.order(engine.limits())?;
        let (correct, error_log2) = has_trace(curve, &(BigInt::from(curve.q() + 1u32) - &claim), observer)?;
        let cofactor = match claim.to_biguint().filter(|_| !correct) {
            Some(claim) => cofactor(curve, &claim, most_cofactors(curve.q()), observer)?,
            None => None,
        };
        Ok(CheckOrderAnswer {
            correct,
            proven: error_log2.is_none(),
            error_log2,
            cofactor: cofactor.as_ref().map(Integer::decimal),
            curve: evaluated.chosen(),
        })
    }
}
