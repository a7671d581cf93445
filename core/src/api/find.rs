//! An explicit isogeny between two curves.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::isogeny::path::Path;
use isoscope_algebra::observer::Observer;
use serde::{Deserialize, Deserializer, Serialize};

use super::curve::{Evaluated, Outline};
use super::engine::{Sealed, Token};
use super::points::{DEFAULT_SECONDS, decoding_seconds, points_seconds};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json, pair, point};
use crate::algebra;
use isoscope_algebra::error::At;
use isoscope_group::Timer;

const MAX_DEGREES: usize = 100;

/// Which isogeny leads from the first curve to the second?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FindRequest {
    /// Two curves over one field, for p above 3.
    #[serde(deserialize_with = "pair::two")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Curve>, min_items = 2, max_items = 2))]
    pub curves: [Curve; 2],
    /// The primes that a step's degree may be. By default they are chosen from the trace.
    #[serde(default, deserialize_with = "degrees")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub degrees: Option<Vec<Integer>>,
    /// The seconds allowed for the search: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
    /// Up to 1,000 points of the first curve, to be mapped to the second.
    #[serde(default, deserialize_with = "point::list")]
    pub points: Vec<Point>,
}

/// A path of isogenies between two curves, or how far the search got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FindAnswer {
    /// Whether a path was found. False does not mean that the curves are not isogenous.
    pub found: bool,
    /// Whether the curves are isogenous, if a path was found or their traces were compared in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub isogenous: Option<bool>,
    /// The isogeny's degree: the product of the steps' degrees. It is small, but need not be the least.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub degree: Option<Integer>,
    /// The steps of the path, starting from the first curve's Weierstrass equation. Isomorphic curves need no step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub steps: Option<Vec<FindStep>>,
    /// The isomorphism [u, r, s, t], as in Sage and PARI, from the curve that the steps end on to the second curve's
    /// Weierstrass equation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub isomorphism: Option<Vec<Integer>>,
    /// The images of the request's points, on the second curve in its own model.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub images: Option<Vec<Point>>,
    /// The prime degrees that the search tried.
    pub degrees: Vec<u32>,
    /// How many curves the search visited.
    pub examined: u64,
    /// Whether the search visited every curve that its degrees reach, so that more time would not help.
    pub exhausted: bool,
}

/// One step of a path: an isogeny from the previous curve, by Vélu's formulas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FindStep {
    /// The step's degree, a prime.
    pub degree: u32,
    /// The step's monic kernel polynomial, as coefficients from the constant term up.
    pub kernel_polynomial: Vec<Integer>,
    /// The step's codomain.
    pub curve: Curve,
    /// The j-invariant of `curve`.
    pub j_invariant: Integer,
}

fn degrees<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Integer>>, D::Error> {
    json::list(deserializer, MAX_DEGREES).map(Some)
}

impl FindRequest {
    /// A request for a path from `first` to `second`, with every option at its default.
    pub fn new(first: Curve, second: Curve) -> Self {
        Self { curves: [first, second], degrees: None, seconds: None, points: Vec::new() }
    }

    pub(super) fn degrees(&self, curve: &Outline, engine: &Engine) -> Result<Option<Vec<u32>>> {
        let degree = |(index, degree): (usize, &Integer)| {
            let pointer = format!("/degrees/{index}");
            let degree = algebra::Integer(degree.evaluate(engine.limits(), &pointer)?);
            engine
                .settings()
                .path_degree(&curve.modulus.p, curve.degree, &degree)
                .map_err(|error| error.at(&pointer))
        };
        match &self.degrees {
            Some(degrees) if degrees.is_empty() => {
                Err(Error::new(ErrorCode::InvalidRequest, "give at least one degree").at("/degrees"))
            }
            degrees => {
                degrees.as_ref().map(|degrees| degrees.iter().enumerate().map(degree).collect()).transpose()
            }
        }
    }
}

impl Sealed for FindRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        let subject = "finding a path";
        curve
            .admit_characteristic(subject)
            .and(curve.admit_size(engine.limits(), subject))
            .map_err(pair::in_list(0))?;
        self.degrees(&curve, engine)?;
        allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?;
        Ok(points_seconds(&curve, 20 * self.points.len())
            + decoding_seconds(&curve, &self.points)
            + 2.0 * cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let bits = pair::outline(&self.curves, engine.limits())?.q.bits() as f64;
        Ok((0.05 + 1e-3 * (bits / 4.0).exp2()).min(allowed_seconds(
            self.seconds,
            DEFAULT_SECONDS,
            engine.limits(),
        )?))
    }
}

impl Request for FindRequest {
    type Answer = FindAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<FindAnswer> {
        let limits = engine.limits();
        let timer = Timer::start(allowed_seconds(self.seconds, DEFAULT_SECONDS, limits)?, observer);
        let degrees = self.degrees(&pair::outline(&self.curves, limits)?, engine)?;
        let [first, second] = pair::evaluate(&self.curves, engine, observer)?;
        let points = Point::place_all(&self.points, &first, limits)?;
        let search = first.curve.search_path(&second.curve, degrees, &timer)?;
        let path = search.isogeny.as_ref().map(algebra::Isogeny::path);
        let images =
            search.isogeny.as_ref().map(|isogeny| Point::present_all(&isogeny.images(&points, &())?));
        Ok(FindAnswer {
            found: path.is_some(),
            isogenous: path.map(|_| true).or(search.are_isogenous),
            degree: path.map(|path| Integer::decimal(&path.degree)),
            steps: path.map(steps),
            isomorphism: path.and_then(|path| isomorphism(path, &first)),
            images: images.transpose()?,
            degrees: search.degrees,
            examined: search.curves_seen,
            exhausted: search.is_exhausted,
        })
    }
}

fn steps(path: &Path) -> Vec<FindStep> {
    let field = &path.domain.field;
    let steps = path.links.iter().filter_map(|link| {
        Some(FindStep {
            degree: u32::try_from(&link.degree).ok()?,
            kernel_polynomial: Integer::all_printed(field, &link.kernel()?),
            curve: Curve::of_model(&link.codomain),
            j_invariant: Integer::printed(field, &link.codomain.j_code()),
        })
    });
    steps.collect()
}

fn isomorphism(path: &Path, first: &Evaluated) -> Option<Vec<Integer>> {
    let (last, earlier) = path.links.split_last()?;
    let change = last.change_of_variables(earlier.last().map_or(&path.domain, |link| &link.codomain))?;
    Some(Integer::all_printed(first.field(), &change))
}
