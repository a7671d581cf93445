//! Whether two curves are isogenous.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::curve::Evaluated;
use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, Limits, Request, cost, json, pair};
use isoscope_algebra::error::Result;
use isoscope_algebra::observer::Observer;
use isoscope_counting::isogenous::Outcome;

/// Are these curves isogenous over their field?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct IsogenousRequest {
    /// Two curves over the same field.
    #[serde(deserialize_with = "pair::two")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Curve>, min_items = 2, max_items = 2))]
    pub curves: [Curve; 2],
}

/// Whether the curves are isogenous, why, and how sure that is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct IsogenousAnswer {
    /// Whether an isogeny over their field joins the curves, which is whether they have the same order.
    pub isogenous: bool,
    /// The evidence that decided the answer.
    pub evidence: Evidence,
    /// The small primes that were tried first, and did not tell the curves apart.
    pub passed: Vec<PassedPrime>,
    /// Whether the answer is certain.
    pub proven: bool,
    /// Unless the answer is proven, the chance that it is wrong is at most 2 to this power. Never above −128.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// Both curves' equations, if the request gave a j-invariant, or only a degree for a field. Another twist could
    /// have another answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, value_type = Option<Vec<Curve>>))]
    pub curves: Option<[Curve; 2]>,
}

/// A small prime modulo which the two curves' traces may be equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PassedPrime {
    /// The prime.
    pub prime: u32,
    /// For each curve, the values that its trace can have modulo the prime.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub residues: [Vec<u32>; 2],
}

/// What shows that two curves are isogenous, or are not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evidence {
    /// Both curves have this order.
    #[non_exhaustive]
    CommonOrder {
        /// The number of points.
        order: Integer,
    },
    /// The curves' traces differ modulo a small prime.
    #[non_exhaustive]
    TracesDiffer {
        /// The prime.
        prime: u32,
        /// For each curve, the values that its trace can have modulo the prime. None is in both lists.
        #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
        residues: [Vec<u32>; 2],
    },
    /// One curve has this order, and a point shows that the other does not. This evidence is given where p is too large
    /// to compare the traces modulo small primes.
    #[non_exhaustive]
    OrderRefuted {
        /// Which curve has the order: 0 or 1.
        curve: usize,
        /// The number of points of the curve that `curve` selects.
        order: Integer,
    },
}

impl IsogenousRequest {
    /// A request to compare two curves over the same field.
    pub fn new(first: Curve, second: Curve) -> Self {
        Self { curves: [first, second] }
    }
}

impl Sealed for IsogenousRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        Ok(curve.setup_seconds() + 2.0 * cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        Ok(engine.count_seconds(&curve))
    }
}

impl Request for IsogenousRequest {
    type Answer = IsogenousAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<IsogenousAnswer> {
        let given = pair::evaluate(&self.curves, engine, observer)?;
        let is_chosen = given.iter().any(|curve| curve.chosen().is_some());
        let curves = is_chosen.then(|| given.each_ref().map(Evaluated::plain));
        let [first, second] = given.each_ref().map(Evaluated::weierstrass);
        let mut passed = Vec::new();
        let pass = &mut |prime, residues| passed.push(PassedPrime { prime, residues });
        let (outcome, error_log2) = given[0]
            .curve
            .with_counter(observer, |counter| counter.compare([first, second], pass))
            .map_err(pair::in_list(0))?;
        let order = |trace: BigInt| Integer((BigInt::from(first.q() + 1u32) - trace).to_string());
        let evidence = match outcome {
            Outcome::Common { trace } => Evidence::CommonOrder { order: order(trace) },
            Outcome::Differ { prime, residues } => Evidence::TracesDiffer { prime, residues },
            Outcome::Refuted { index, trace } => Evidence::OrderRefuted { curve: index, order: order(trace) },
        };
        let isogenous = matches!(evidence, Evidence::CommonOrder { .. });
        Ok(IsogenousAnswer { isogenous, evidence, passed, proven: error_log2.is_none(), error_log2, curves })
    }
}
