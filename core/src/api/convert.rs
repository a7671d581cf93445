//! A curve and its points in another model.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::observer::Observer;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::points::{decoding_seconds, points_seconds};
use super::{Curve, Engine, Limits, Model, Point, PointForm, Request, cost, json, point};
use crate::algebra;
use isoscope_algebra::error::At;

/// What is this curve in another model?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ConvertRequest {
    /// The curve, for p above 3.
    pub curve: Curve,
    /// The model to convert it to; `weierstrass` gives y² = x³ + ax + b.
    pub to: Model,
    /// Up to 1,000 points of the curve, to be mapped to the new model.
    #[serde(default, deserialize_with = "point::list")]
    pub points: Vec<Point>,
    /// If set, the answer gives its points as hex in this encoding, instead of as coordinates.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub encode: Option<PointForm>,
}

/// An isomorphic curve over the same field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ConvertAnswer {
    /// The isomorphic curve, in the model that was asked for.
    pub curve: Curve,
    /// The images of the request's points.
    pub points: Vec<Point>,
}

impl ConvertRequest {
    /// A request to convert `curve` to the model `to`, with no points.
    pub fn new(curve: Curve, to: Model) -> Self {
        Self { curve, to, points: Vec::new(), encode: None }
    }
}

impl Sealed for ConvertRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.admit_characteristic("a change of model")?;
        Ok(points_seconds(&curve, 2 * self.points.len())
            + decoding_seconds(&curve, &self.points)
            + 2.0 * cost::check_seconds(&curve.q))
    }
}

impl Model {
    /// The isomorphism from a curve to one of this model. It is for our own shells, and is not a stable interface.
    #[doc(hidden)]
    pub fn isomorphism(self, curve: &algebra::Curve, observer: &dyn Observer) -> Result<algebra::Isogeny> {
        let found = match self {
            Self::Weierstrass => Some(curve.to_short()?),
            Self::Montgomery => curve.to_montgomery(observer)?,
            Self::Edwards => curve.to_edwards(observer)?,
        };
        let detail = || {
            format!(
                "the curve has no {self} form over its field: that needs a point of order 4, on it or on its twist"
            )
        };
        found.ok_or_else(|| Error::new(ErrorCode::MethodNotApplicable, detail()).at("/to"))
    }
}

impl Request for ConvertRequest {
    type Answer = ConvertAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<ConvertAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let (curve, points) =
            (&evaluated.curve, Point::place_all(&self.points, &evaluated, engine.limits())?);
        let isomorphism = self.to.isomorphism(curve, observer)?;
        let images = isomorphism.images(&points, observer)?;
        Ok(ConvertAnswer {
            points: images
                .iter()
                .map(|image| Point::present_as(image, self.encode))
                .collect::<Result<_>>()?,
            curve: isomorphism.codomain().into(),
        })
    }
}
