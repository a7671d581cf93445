//! Sums, multiples and orders of points, and the points at an abscissa. None is constant-time.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression;
use isoscope_algebra::observer::{Observer, checkpoint};
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::curve::Outline;
use super::engine::{Sealed, Token};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Factor, Integer, Limits, Point, PointForm, Request, cost, json, point};
use crate::algebra;
use isoscope_algebra::error::At;
use isoscope_group::Timer;

pub(super) const DEFAULT_SECONDS: f64 = 60.0;

/// What is this multiple of a point?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MultiplyRequest {
    /// The curve.
    pub curve: Curve,
    /// The point to multiply, on the curve.
    pub point: Point,
    /// The integer to multiply by. It may be negative.
    pub scalar: Integer,
    /// If set, the answer gives its point as hex in this encoding, instead of as coordinates.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub encode: Option<PointForm>,
}

/// What is the sum of these points?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AddRequest {
    /// The curve.
    pub curve: Curve,
    /// Up to 1,000 points of the curve, to be added.
    #[serde(deserialize_with = "point::list")]
    pub points: Vec<Point>,
    /// If set, the answer gives its point as hex in this encoding, instead of as coordinates.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub encode: Option<PointForm>,
}

/// A sum of points, or a multiple of a point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PointAnswer {
    /// The resulting point, in the curve's own model. The identity of an Edwards curve is (0, 1).
    pub point: Point,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

/// What is this point's order?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OrderRequest {
    /// The curve.
    pub curve: Curve,
    /// A point of the curve.
    pub point: Point,
    /// The seconds allowed for counting and factoring: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
}

/// A point's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OrderAnswer {
    /// The point's order: the least n ≥ 1 such that n times the point is the identity.
    pub order: Integer,
    /// The prime factors of the point's order, from the smallest up.
    pub factors: Vec<Factor>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

/// Which points have this x, or on an Edwards curve this y?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LiftRequest {
    /// The curve.
    pub curve: Curve,
    /// The x-coordinate, in the curve's own model.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub x: Option<Integer>,
    /// The y-coordinate, which may be given instead of x on an Edwards curve.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub y: Option<Integer>,
    /// If set, the answer gives its points as hex in this encoding, instead of as coordinates.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub encode: Option<PointForm>,
}

/// The points of a curve that have a given coordinate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LiftAnswer {
    /// The points with the given coordinate: two, one or none, in rising order of the other coordinate.
    pub points: Vec<Point>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

impl MultiplyRequest {
    /// A request for `scalar` times `point`.
    pub fn new(curve: Curve, point: Point, scalar: impl Into<Integer>) -> Self {
        Self { curve, point, scalar: scalar.into(), encode: None }
    }

    /// Evaluates the scalar. It may be an order, and so one bit longer than q.
    fn scalar(&self, limits: &Limits) -> Result<BigInt> {
        expression::evaluate(&self.scalar.0, limits.max_prime_bits + 1).map_err(|error| error.at("/scalar"))
    }
}

impl AddRequest {
    /// A request for the sum of `points`.
    pub fn new(curve: Curve, points: impl IntoIterator<Item = Point>) -> Self {
        Self { curve, points: points.into_iter().collect(), encode: None }
    }
}

impl OrderRequest {
    /// A request for the order of `point`, with the default time.
    pub fn new(curve: Curve, point: Point) -> Self {
        Self { curve, point, seconds: None }
    }
}

impl LiftRequest {
    /// A request for the points with this x-coordinate.
    pub fn new(curve: Curve, x: impl Into<Integer>) -> Self {
        Self { curve, x: Some(x.into()), y: None, encode: None }
    }

    /// A request for the points of an Edwards curve with this y-coordinate.
    pub fn at_y(curve: Curve, y: impl Into<Integer>) -> Self {
        Self { curve, x: None, y: Some(y.into()), encode: None }
    }
}

/// The time to set up the curve, and for a few inversions for each of `count` points.
pub(super) fn points_seconds(curve: &Outline, count: usize) -> f64 {
    curve.setup_seconds() + cost::scalar_seconds(1000.0 * (count + 1) as f64, &curve.q)
}

/// The time of the square roots that decode the encoded points.
pub(super) fn decoding_seconds(curve: &Outline, points: &[Point]) -> f64 {
    cost::scalar_seconds(Point::products_a_bit(points) * curve.q.bits() as f64, &curve.q)
}

impl Sealed for MultiplyRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        Ok(points_seconds(&curve, 1)
            + cost::scalar_seconds(20.0 * self.scalar(engine.limits())?.bits() as f64, &curve.q))
    }
}

impl Request for MultiplyRequest {
    type Answer = PointAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<PointAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let point = self.point.place(&evaluated, engine.limits(), "/point")?;
        let multiple = point.multiply_observed(algebra::Integer(self.scalar(engine.limits())?), observer)?;
        Ok(PointAnswer { point: Point::present_as(&multiple, self.encode)?, curve: evaluated.chosen() })
    }
}

impl Sealed for AddRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        Ok(points_seconds(&curve, self.points.len()) + decoding_seconds(&curve, &self.points))
    }
}

impl Request for AddRequest {
    type Answer = PointAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<PointAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let points = Point::place_all(&self.points, &evaluated, engine.limits())?;
        let sum = points
            .iter()
            .try_fold(evaluated.curve.infinity(), |sum, point| checkpoint(observer).map(|()| sum + point))?;
        Ok(PointAnswer { point: Point::present_as(&sum, self.encode)?, curve: evaluated.chosen() })
    }
}

impl Sealed for OrderRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?;
        Ok(points_seconds(&curve, 1) + cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let seconds = engine.count_seconds(&curve) + cost::splitting_seconds(&curve.q);
        Ok(seconds.min(allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?))
    }
}

/// Turns a cancellation by the timer, and not by the caller, into an error about `seconds`.
pub(super) fn out_of_time(observer: &dyn Observer) -> impl Fn(Error) -> Error {
    |error| match error.code {
        ErrorCode::Cancelled if !observer.is_cancelled() => Error::new(
            ErrorCode::LimitExceeded,
            "the time ran out while counting the curve's points or factoring; allow more seconds",
        )
        .at("/seconds"),
        _ => error,
    }
}

impl Request for OrderRequest {
    type Answer = OrderAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<OrderAnswer> {
        let limits = engine.limits();
        let timer = Timer::start(allowed_seconds(self.seconds, DEFAULT_SECONDS, limits)?, observer);
        let evaluated = self.curve.evaluate(engine, observer)?;
        let point = self.point.place(&evaluated, limits, "/point")?;
        let powers = point.factored_order(&timer).map_err(out_of_time(observer))?;
        Ok(OrderAnswer {
            order: Integer::decimal(&powers.iter().map(|power| power.value()).product()),
            factors: Factor::list(&powers),
            curve: evaluated.chosen(),
        })
    }
}

impl Sealed for LiftRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        Ok(points_seconds(&curve, 1) + cost::check_seconds(&curve.q))
    }
}

impl Request for LiftRequest {
    type Answer = LiftAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<LiftAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let field = evaluated.field();
        let element = |value: &Integer, pointer| {
            value
                .code_in(field, engine.limits(), pointer)
                .map(|code| evaluated.curve.field().element_of_code(&code))
        };
        let points = match (&self.x, &self.y) {
            (Some(x), None) => evaluated.curve.lift_x(element(x.abscissa(field.p(), "/x")?, "/x")?)?,
            (None, Some(y)) => evaluated.curve.lift_y(element(y, "/y")?).map_err(|error| error.at("/y"))?,
            _ => {
                return Err(Error::new(
                    ErrorCode::InvalidRequest,
                    "give either x, or the y of an Edwards curve",
                )
                .at("/x"));
            }
        };
        let points =
            points.iter().map(|point| Point::present_as(point, self.encode)).collect::<Result<_>>()?;
        Ok(LiftAnswer { points, curve: evaluated.chosen() })
    }
}
