//! The first curve of a family with a prime order, or a given cofactor.

mod family;
mod range;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::integer::residue;
use isoscope_algebra::observer::Observer;
use isoscope_counting::family::{self as search, Goal, Outcome};
use isoscope_counting::{CountMethod, orders};
use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json};
use family::Pencil;
pub use family::{Coefficient, Family, Model};
use isoscope_algebra::error::At;
use isoscope_group::Timer;
use range::Range;
pub use range::Shard;

/// About this share of a full count goes on each curve.
const SHARE_OF_A_COUNT: f64 = 0.1;

/// Which is the first curve of this family whose order is the cofactor times a prime?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The curve, without the coefficient that varies.
    #[serde(deserialize_with = "json::object")]
    pub curve: Family,
    /// The coefficient that varies.
    pub vary: Coefficient,
    /// The first value of the varying coefficient; 1 by default.
    #[serde(default = "one")]
    pub from: Integer,
    /// The step from one value of the coefficient to the next; 1 by default. It may be negative.
    #[serde(default = "one")]
    pub step: Integer,
    /// The last value of the varying coefficient, if the range has an end.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub to: Option<Integer>,
    /// The cofactor: the curve's order must be this times a prime. It is 1 by default, for a prime order.
    #[serde(default = "one")]
    pub cofactor: Integer,
    /// The twist's cofactor. If it is given, the twist's order must be this times a prime.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_cofactor: Option<Integer>,
    /// The seconds allowed for the search. Without this, only the deadline stops a search.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
    /// The share of the range to search. The answer for the whole range is the earliest of the shards'.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub shard: Option<Shard>,
}

/// The first curve that qualifies, or where to resume the search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SearchAnswer {
    /// Whether a curve qualified.
    pub found: bool,
    /// The found curve's value of the varying coefficient, as the range has it, not reduced modulo p.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub value: Option<Integer>,
    /// The curve that was found, with coefficients below p.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
    /// The found curve's number of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub order: Option<Integer>,
    /// A point of order `subgroup_order`. It has the least positive x, as in RFC 7748, unless the cofactor is large.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub generator: Option<Point>,
    /// The prime order of the found curve's subgroup: `order` divided by the cofactor.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub subgroup_order: Option<Integer>,
    /// The order of the found curve's quadratic twist.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_order: Option<Integer>,
    /// Unless the order is proven, the chance that it is wrong is at most 2 to this power.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// The first value of the coefficient that was not examined, from which a search can resume.
    pub next: Integer,
    /// Whether the search found a curve or reached the end of its range. False if the time ran out first.
    pub finished: bool,
    /// How many values of the coefficient were examined.
    pub examined: u64,
    /// About how many values must be examined, on average, to find one curve that qualifies.
    pub expected: u64,
    /// How many of the examined curves each small prime ruled out, in rising order of the primes.
    pub rejections: Vec<Rejection>,
    /// How many curves had their points counted in full.
    pub counted: u64,
}

/// The curves that a search ruled out at one small prime, because it divides an order that it should not, or fails to
/// divide one that it should.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rejection {
    /// The prime.
    pub prime: u32,
    /// How many curves the prime ruled out.
    pub curves: u64,
}

fn one() -> Integer {
    1.into()
}

/// A request as numbers.
struct Search {
    pencil: Pencil,
    range: Range,
    goal: Goal,
    expected: u64,
    seconds: f64,
}

impl SearchRequest {
    /// A request for a curve of prime order, varying the coefficient from 1 upward.
    pub fn new(curve: Family, vary: Coefficient) -> Self {
        Self {
            curve,
            vary,
            from: one(),
            step: one(),
            to: None,
            cofactor: one(),
            twist_cofactor: None,
            seconds: None,
            shard: None,
        }
    }

    fn evaluate(&self, limits: &Limits) -> Result<Search> {
        let pencil = self.curve.evaluate(self.vary, limits)?;
        let p = &pencil.modulus.p;
        let positive = |cofactor: &Integer, pointer| {
            let value = cofactor.evaluate(limits, pointer)?.to_biguint().filter(|value| !value.is_zero());
            value.ok_or_else(|| {
                Error::new(ErrorCode::InvalidRequest, "a cofactor must be 1 or more").at(pointer)
            })
        };
        let goal = Goal {
            cofactor: positive(&self.cofactor, "/cofactor")?,
            twist_cofactor: self
                .twist_cofactor
                .as_ref()
                .map(|cofactor| positive(cofactor, "/twist_cofactor"))
                .transpose()?,
        };
        Ok(Search {
            range: Range::new(self, p, limits)?,
            // JSON's readers keep an integer exact up to 2^53.
            expected: (goal.rarity(p, pencil.known_twos()) as u64).clamp(1, 1 << 53),
            seconds: allowed_seconds(self.seconds, f64::INFINITY, limits)?,
            pencil,
            goal,
        })
    }
}

impl Sealed for SearchRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        Ok(self.evaluate(engine.limits())?.pencil.modulus.primality_seconds())
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let Search { pencil, range, expected, seconds, .. } = self.evaluate(engine.limits())?;
        let count = cost::count_seconds(engine.backend(), CountMethod::Auto, &pencil.modulus.p, 1);
        Ok(seconds.min(count + SHARE_OF_A_COUNT * count * expected.min(range.distinct()) as f64))
    }
}

impl Request for SearchRequest {
    type Answer = SearchAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<SearchAnswer> {
        let search = self.evaluate(engine.limits())?;
        let Search { pencil, range, goal, .. } = &search;
        let timer = Timer::start(search.seconds, observer);
        let field = pencil.modulus.prove()?;
        // A search with no time still refuses a family that cannot succeed.
        pencil.admit(goal, &field, engine.backend(), observer)?;
        let member = |index| pencil.member(&field, search.coefficient(index));
        let length = range.distinct();
        let report = |outcome: &Outcome| {
            if outcome.next == 1 || timer.has_ticked() {
                observer.interim_answer(&|| json::text(&search.answer(outcome)));
                // A search has no memory: however long it has run, as much is expected to remain.
                observer.progress(outcome.next, outcome.next.saturating_add(search.expected).min(length));
            }
        };
        let family = search::Family { field: &field, member: &member, length };
        let outcome = family.search(goal, engine.backend(), &timer, &report)?;
        let mut answer = search.answer(&outcome);
        if let (Some(curve), Some([order, _])) = (&answer.curve, search.orders(&outcome)) {
            let prime = &order / &goal.cofactor;
            // A Ctrl-C that comes now must not lose the curve.
            let point =
                curve.evaluate_beside(Some(&field), engine, &())?.curve.point_of_order(&prime, &order, &());
            answer.generator = point.and_then(|point| Point::present(&point)).ok();
            answer.subgroup_order = Some(Integer::decimal(&prime));
        }
        Ok(answer)
    }
}

impl Search {
    fn coefficient(&self, index: u64) -> BigUint {
        residue(&self.range.value(index), &self.pencil.modulus.p)
    }

    fn orders(&self, outcome: &Outcome) -> Option<[BigUint; 2]> {
        orders(&self.pencil.modulus.p, &outcome.found.as_ref()?.trace)
    }

    fn answer(&self, outcome @ Outcome { next, found, rejected, counted }: &Outcome) -> SearchAnswer {
        let orders = self.orders(outcome);
        let index = found.as_ref().map(|_| next - 1);
        let is_exhausted = found.is_none() && *next == self.range.distinct();
        SearchAnswer {
            found: found.is_some(),
            value: index.map(|index| self.range.value(index).to_string().into()),
            curve: index.map(|index| self.pencil.curve(self.coefficient(index))),
            order: orders.as_ref().map(|[order, _]| Integer::decimal(order)),
            generator: None,
            subgroup_order: None,
            twist_order: orders.as_ref().map(|[_, order]| Integer::decimal(order)),
            error_log2: found.as_ref().and_then(|count| count.error_log2),
            next: if is_exhausted { self.range.end() } else { self.range.value(*next) }.to_string().into(),
            finished: found.is_some() || is_exhausted,
            examined: *next,
            expected: self.expected,
            rejections: rejected.iter().map(|(&prime, &curves)| Rejection { prime, curves }).collect(),
            counted: *counted,
        }
    }
}
