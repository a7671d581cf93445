//! The pairing of two points. It is not constant-time.

use isoscope_algebra::error::{At, Result};
use isoscope_algebra::expression;
use isoscope_algebra::names::named_enum;
use isoscope_algebra::observer::Observer;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::points::{decoding_seconds, points_seconds};
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json, pair};
use crate::algebra;

named_enum! {
    /// The kind of a pairing: Weil or Tate.
    pub enum PairingKind ("kind of pairing") {
        /// The Weil pairing. The order times each point must be infinity.
        Weil = "weil",
        /// The reduced Tate pairing. The order times the first point must be infinity, and the order must divide q − 1,
        /// for a field of q elements.
        Tate = "tate",
    }
}

/// What is the pairing of these two points?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PairingRequest {
    /// The curve, for p above 3.
    pub curve: Curve,
    /// Two points of the curve, which may be dependent.
    #[serde(deserialize_with = "pair::two")]
    #[cfg_attr(feature = "openapi", schema(min_items = 2, max_items = 2))]
    pub points: [Point; 2],
    /// The pairing's order, which need not be a prime.
    pub order: Integer,
    /// Which pairing to compute: Weil or Tate.
    pub kind: PairingKind,
}

/// A pairing's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PairingAnswer {
    /// The pairing's value, a root of unity in the curve's field, as Sage gives it.
    pub value: Integer,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

impl PairingRequest {
    /// A request for the pairing of two points, of this order and kind.
    pub fn new(curve: Curve, points: [Point; 2], order: impl Into<Integer>, kind: PairingKind) -> Self {
        Self { curve, points, order: order.into(), kind }
    }

    /// Evaluates the pairing's order, which may be one bit longer than q.
    fn order(&self, limits: &Limits) -> Result<algebra::Integer> {
        let order = expression::evaluate(&self.order.0, limits.max_prime_bits + 1);
        order.map(algebra::Integer).map_err(|error| error.at("/order"))
    }
}

impl Sealed for PairingRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.admit_characteristic("a pairing")?;
        let products = 70.0 * self.order(engine.limits())?.bits() as f64 + 2.0 * curve.q.bits() as f64;
        Ok(points_seconds(&curve, 2)
            + decoding_seconds(&curve, &self.points)
            + cost::scalar_seconds(products, &curve.q))
    }
}

impl Request for PairingRequest {
    type Answer = PairingAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<PairingAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let points = Point::place_all(&self.points, &evaluated, engine.limits())?;
        let order = self.order(engine.limits())?;
        let value = match self.kind {
            PairingKind::Weil => points[0].weil_pairing(&points[1], order, observer),
            PairingKind::Tate => points[0].tate_pairing(&points[1], order, observer),
        }?;
        Ok(PairingAnswer { value: value.to_string().into(), curve: evaluated.chosen() })
    }
}
