//! The discrete logarithm of a point. It is not constant-time.

use isoscope_algebra::error::Result;
use isoscope_algebra::observer::Observer;
use isoscope_group::{DistinguishedPoints, LogMethod, LogOptions, LogStop};
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::points::{decoding_seconds, points_seconds};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json};
use crate::algebra;

/// A slow step of a walk, over the square of the field's size in words.
const STEP_SECONDS: f64 = 50e-9;

/// Which multiple of the base is this point?
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LogRequest {
    /// The curve.
    pub curve: Curve,
    /// The base point of the logarithm.
    pub base: Point,
    /// The point whose logarithm is wanted.
    pub point: Point,
    /// A multiple of the base's order, which is checked. It spares a count of the points.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub order: Option<Integer>,
    /// An upper bound that the caller promises: the logarithm is below it.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub bound: Option<Integer>,
    /// The seconds after which to stop and answer with what is known; never past the deadline. With neither this nor a
    /// deadline, work that is expected to take over an hour is not begun.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
    /// A seed that fixes where the random walks start.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seed: Option<u64>,
    /// Whether to move the logarithm into a field by a pairing, even where that is slower.
    #[serde(default)]
    pub transfer: bool,
    /// The distinguished points of earlier runs, which this run adds to. JSON cannot give them.
    #[serde(skip)]
    pub saved: Option<DistinguishedPoints>,
}

/// A logarithm, a proof that there is none, or what is known so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LogAnswer {
    /// Whether the logarithm was found. If this is false and `finished` is true, it is proven that there is none.
    pub found: bool,
    /// Whether the search found the logarithm, or proved that there is none.
    pub finished: bool,
    /// The logarithm: the least k ≥ 0 with k·base = point. It has been checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub log: Option<Integer>,
    /// The base's order. It is left out if the request has a `bound` and the order is hard to factor. `log` is then the
    /// least logarithm only if the order is above the bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub modulus: Option<Integer>,
    /// The method of the costliest part, or the one that an unfinished search would need.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub method: Option<LogMethod>,
    /// Why the search is not finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub reason: Option<LogStop>,
    /// For an unfinished search, the seconds that the rest is expected to take on this machine, if the base's order is
    /// known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub estimated_seconds: Option<f64>,
    /// For an unfinished search, the logarithm modulo `known_modulus`, if there is a logarithm.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub residue: Option<Integer>,
    /// For an unfinished search, the divisor of the base's order modulo which the logarithm is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub known_modulus: Option<Integer>,
    /// The number of steps that the random walks have taken.
    pub steps: u64,
    /// A PARI/GP script that finds the logarithm in a finite field, if it is out of reach here and a pairing moves it
    /// into that field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub script: Option<String>,
    /// The outcome, in one sentence for people.
    pub summary: String,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

impl LogRequest {
    /// A request for the logarithm of `point` to `base`, with every option at its default.
    pub fn new(curve: Curve, base: Point, point: Point) -> Self {
        Self {
            curve,
            base,
            point,
            order: None,
            bound: None,
            seconds: None,
            seed: None,
            transfer: false,
            saved: None,
        }
    }

    /// The seconds allowed for the search; infinite if nothing limits it.
    pub(super) fn allowed_seconds(&self, limits: &Limits) -> Result<f64> {
        allowed_seconds(self.seconds, f64::INFINITY, limits)
    }

    fn options(&self, limits: &Limits) -> Result<LogOptions> {
        let integer = |value: &Option<Integer>, pointer| {
            value.as_ref().map(|value| value.evaluate(limits, pointer).map(algebra::Integer)).transpose()
        };
        let mut options = LogOptions::default();
        (options.order, options.bound) = (integer(&self.order, "/order")?, integer(&self.bound, "/bound")?);
        options.seconds = Some(self.allowed_seconds(limits)?).filter(|seconds| seconds.is_finite());
        (options.seed, options.transfer, options.saved) = (self.seed, self.transfer, self.saved.clone());
        Ok(options)
    }
}

impl Sealed for LogRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        self.options(engine.limits())?;
        let decoding = decoding_seconds(&curve, &[self.base.clone(), self.point.clone()]);
        Ok(points_seconds(&curve, 2) + decoding + cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let (curve, options) = (self.curve.outline(engine.limits())?, self.options(engine.limits())?);
        let count = if options.order.is_some() { 0.0 } else { engine.count_seconds(&curve) };
        let bits = [options.order, options.bound]
            .iter()
            .flatten()
            .map(algebra::Integer::bits)
            .fold(curve.q.bits(), u64::min);
        let walks = STEP_SECONDS * (curve.q.bits() as f64 / 64.0).ceil().powi(2) * (bits as f64 / 2.0).exp2();
        Ok((count + cost::splitting_seconds(&curve.q) + walks).min(options.seconds.unwrap_or(3600.0)))
    }
}

impl Request for LogRequest {
    type Answer = LogAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<LogAnswer> {
        let (evaluated, limits) = (self.curve.evaluate(engine, observer)?, engine.limits());
        let base = self.base.place(&evaluated, limits, "/base")?;
        let found = self.point.place(&evaluated, limits, "/point")?.search_log(
            &base,
            &self.options(limits)?,
            observer,
        )?;
        let if_unfinished = |value: &algebra::Integer| found.stop.map(|_| value.clone().into());
        Ok(LogAnswer {
            found: found.log.is_some(),
            finished: found.stop.is_none(),
            residue: if_unfinished(&found.residue),
            known_modulus: if_unfinished(&found.known_modulus),
            summary: found.to_string(),
            log: found.log.map(Integer::from),
            modulus: found.modulus.map(Integer::from),
            method: found.method,
            reason: found.stop,
            estimated_seconds: found.estimated_seconds,
            steps: found.steps,
            script: found.script,
            curve: evaluated.chosen(),
        })
    }
}
