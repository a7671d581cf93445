//! How many points a curve has.

use crate::api::pointer::{at_method, at_method_if_inapplicable};
use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::curve::Outline;
use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, Limits, Request, Warning, cost, json};
use crate::algebra::Count;
use isoscope_algebra::error::Result;
use isoscope_algebra::integer::primes::{Factors, PrimePower};
use isoscope_algebra::observer::Observer;
use isoscope_audit::weakness::{Weaknesses, weaknesses};
use isoscope_counting::CountMethod;
use isoscope_factoring::TRIAL_BOUND;

/// Past this size a primality test is not cheap.
const MAX_TESTED_BITS: u64 = 1100;

/// How many points does this curve have?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CountRequest {
    /// The curve.
    pub curve: Curve,
    /// The method of counting; `auto` by default.
    #[serde(default)]
    pub method: CountMethod,
}

/// A curve's order, which has been checked on random points of the curve and its twist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CountAnswer {
    /// The curve's number of points over its field, the one at infinity included.
    pub order: Integer,
    /// The trace of Frobenius: q + 1 − order, for a field of q elements.
    pub trace: Integer,
    /// The order of the quadratic twist.
    pub twist_order: Integer,
    /// The j-invariant.
    pub j_invariant: Integer,
    /// Whether the curve is supersingular, that is, whether p divides the trace.
    pub supersingular: bool,
    /// The method that counted; never `auto`.
    pub method: CountMethod,
    /// The prime factors of the order that are cheap to find, in rising order.
    pub factors: Vec<Factor>,
    /// The unfactored part of the order; 1 if it is fully factored.
    pub unfactored: Integer,
    /// The prime factors of the twist's order that are cheap to find, in rising order.
    pub twist_factors: Vec<Factor>,
    /// The unfactored part of the twist's order; 1 if it is fully factored.
    pub twist_unfactored: Integer,
    /// Whether the order is certain.
    pub proven: bool,
    /// Unless the order is proven, the chance that it is wrong is at most 2 to this power. Never above −128.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// The weaknesses that the count itself shows. An empty list does not mean that the curve is safe.
    pub warnings: Vec<Warning>,
    /// The parts of the curve's text that a count does not use, if there are any. An audit checks the text's claims.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

/// A prime, and how often it divides an order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Factor {
    /// The prime.
    pub prime: Integer,
    /// The prime's exponent in the order, which is at least 1.
    pub exponent: u32,
}

impl CountRequest {
    /// A request to count the points of `curve`, with the method `auto`.
    pub fn new(curve: Curve) -> Self {
        Self { curve, method: CountMethod::default() }
    }
}

impl Engine {
    /// The time of a count that may not be needed.
    pub(super) fn count_seconds(&self, curve: &Outline) -> f64 {
        let mut degrees = (1..=curve.degree).rev().filter(|&degree| curve.degree.is_multiple_of(degree));
        let countable = degrees.find_map(|degree| {
            let q = curve.modulus.p.pow(degree as u32);
            (q.bits() <= self.limits().max_count_bits)
                .then(|| cost::count_seconds(self.backend(), CountMethod::Auto, &q, degree))
        });
        let short_cuts = cost::check_seconds(&curve.q) * if curve.degree > 1 { 3.0 } else { 1.0 };
        short_cuts + countable.filter(|_| !curve.has_extra_automorphisms).unwrap_or(0.0)
    }
}

impl Sealed for CountRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        match self.method {
            CountMethod::Auto | CountMethod::Subfield => {}
            CountMethod::Cm | CountMethod::Supersingular | CountMethod::Satoh => {
                self.method.admit(&curve.q).map_err(at_method)?
            }
            method => {
                engine.settings().admit_count_size(&curve.q)?;
                method.admit(&curve.q).map_err(at_method)?;
                engine.admit(cost::count_seconds(engine.backend(), method, &curve.q, curve.degree))?;
            }
        }
        Ok(curve.setup_seconds() + cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        Ok(match self.method {
            CountMethod::Auto | CountMethod::Subfield => engine.count_seconds(&curve),
            method => cost::count_seconds(engine.backend(), method, &curve.q, curve.degree),
        })
    }
}

impl Request for CountRequest {
    type Answer = CountAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<CountAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let curve = &evaluated.curve;
        let p = evaluated.field().p();
        let Count { order, twist_order, trace, method, error_log2, .. } =
            curve.count(self.method, observer).map_err(at_method_if_inapplicable)?;
        let [order, twist_order] = [order, twist_order].map(|order| order.0.into_parts().1);
        let trace = trace.0;
        let (own, twisted) = match order.bits() {
            ..=64 => (factor(&order), factor(&twist_order)),
            _ => isoscope_algebra::threads::both(|| factor(&order), || factor(&twist_order)),
        };
        Ok(CountAnswer {
            order: Integer::decimal(&order),
            trace: Integer(trace.to_string()),
            twist_order: Integer::decimal(&twist_order),
            j_invariant: curve.j_invariant().to_string().into(),
            supersingular: (trace.magnitude() % p).is_zero(),
            method,
            factors: Factor::list(&own.powers),
            unfactored: Integer::decimal(&own.cofactor),
            twist_factors: Factor::list(&twisted.powers),
            twist_unfactored: Integer::decimal(&twisted.cofactor),
            warnings: warnings(weaknesses(evaluated.field(), [&own, &twisted], is_tested)),
            unread: evaluated.unused(),
            curve: evaluated.chosen(),
            proven: error_log2.is_none(),
            error_log2,
        })
    }
}

fn warnings(found: Weaknesses) -> Vec<Warning> {
    let warnings = [
        (Warning::Anomalous, found.is_anomalous),
        (Warning::SmallEmbeddingDegree, found.has_small_embedding_degree),
        (Warning::SmallSubgroup, found.has_small_subgroup),
        (Warning::WeakTwist, found.has_weak_twist),
    ];
    warnings.into_iter().filter_map(|(warning, applies)| applies.then_some(warning)).collect()
}

fn is_tested(unfactored: &BigUint) -> bool {
    unfactored.bits() <= MAX_TESTED_BITS
}

fn factor(order: &BigUint) -> Factors {
    let factors = Factors::unfactored(order.clone()).trial_divide(TRIAL_BOUND);
    if is_tested(&factors.cofactor) { factors.with_prime_cofactor() } else { factors }
}

impl Factor {
    pub(super) fn list(powers: &[PrimePower]) -> Vec<Self> {
        let listed =
            |power: &PrimePower| Self { prime: Integer::decimal(&power.prime), exponent: power.exponent };
        powers.iter().map(listed).collect()
    }
}
