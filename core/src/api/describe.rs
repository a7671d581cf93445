//! What a curve's name, text or file stands for.

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::observer::Observer;
use isoscope_formats::curve::{Claims, Point as WrittenPoint};
use serde::{Deserialize, Serialize};

use super::claimed::{ClaimedPoint, claimed_integer};
use super::engine::{Sealed, Token};
use super::identity::Identity;
use super::{Curve, Engine, Integer, Limits, Point, Request, json};
use isoscope_algebra::error::At;

/// Which curve is this?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DescribeRequest {
    /// The curve, in any form.
    pub curve: Curve,
}

/// A curve as it was read, and what its source claims. Of the claims, only its name has been checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct DescribeAnswer {
    /// The curve in its own model, with decimal coefficients below p.
    pub curve: Curve,
    /// The curve's equation and field, as text for people. A request accepts this text as a curve.
    pub equation: String,
    /// The j-invariant.
    pub j_invariant: Integer,
    /// If there is a `source`, the name of the listed curve with these parameters and this generator. Otherwise, the
    /// unlisted name that the curve's file gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub name: Option<String>,
    /// The document that defines a named curve.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub source: Option<&'static str>,
    /// A note on what else goes by this curve's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub note: Option<&'static str>,
    /// A sentence on the mismatch, if the curve's name or generator is not that of the listed curve with its
    /// parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub misfit: Option<String>,
    /// The claimed generator, as [x, y]. A compressed one that is not on the curve is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, value_type = Option<Vec<Integer>>))]
    pub generator: Option<[Integer; 2]>,
    /// The claimed order of the generator.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub subgroup_order: Option<Integer>,
    /// The claimed cofactor: the number of points divided by the generator's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cofactor: Option<Integer>,
    /// What the curve's text calls the order: the subgroup's order if it is a prime, and otherwise the number of
    /// points.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub order: Option<Integer>,
    /// The claimed number of points, as Sage's `set_order` gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve_order: Option<Integer>,
    /// The public keys in the curve's text that lie on the curve.
    pub public_keys: Vec<Point>,
    /// The places in the curve's text that were not read. Their content is never quoted.
    pub unread: Vec<String>,
    /// The curve and all that its text claims, written out again as a text that can be given as a curve. It holds
    /// nothing of the parts that were not read, such as a private key.
    pub canonical: String,
}

impl DescribeRequest {
    /// Asks about `curve`.
    pub fn new(curve: Curve) -> Self {
        Self { curve }
    }
}

impl Sealed for DescribeRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        Ok(curve.setup_seconds() + curve.claims_seconds())
    }
}

impl Request for DescribeRequest {
    type Answer = DescribeAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<DescribeAnswer> {
        let limits = engine.limits();
        let evaluated = self.curve.evaluate(engine, observer)?;
        let curve = evaluated.weierstrass();
        let claims = &evaluated.claims;
        let integer = |claim: &Option<String>| {
            let value = claim.as_deref().map(|text| claimed_integer(text, limits)).transpose();
            value.map(|value| value.map(|value| Integer(value.to_string()))).map_err(at_curve)
        };
        let read = |point| ClaimedPoint::read(point, &evaluated.curve).map_err(at_curve);
        let generator = claims.generator.as_ref().map(read).transpose()?;
        let public_keys = claims.public_keys.iter().map(read).collect::<Result<Vec<_>>>()?;
        let printed = |point: &ClaimedPoint| match point {
            ClaimedPoint::Coordinates(point) => {
                Some(Point::Affine(point.each_ref().map(|code| Integer::printed(&curve.field, code))))
            }
            ClaimedPoint::Infinity => Some(Point::Infinity),
            ClaimedPoint::Missing | ClaimedPoint::Unread => None,
        };
        let is_on_curve = |point: &ClaimedPoint| point.placed(&evaluated.curve).is_some();
        let identity = Identity::of(&evaluated, generator.as_ref(), engine)?;
        let [subgroup_order, order, curve_order, cofactor] =
            [&claims.subgroup_order, &claims.order, &claims.curve_order, &claims.cofactor].map(integer);
        let mut answer = DescribeAnswer {
            curve: evaluated.plain(),
            equation: evaluated.curve.to_string(),
            j_invariant: Integer::printed(&curve.field, &curve.j_code()),
            name: identity.name(),
            source: identity.standard().map(|listed| listed.source),
            note: identity.standard().and_then(|listed| listed.note),
            misfit: identity.misfit(),
            generator: match generator.as_ref().and_then(printed) {
                Some(Point::Affine(coordinates)) => Some(coordinates),
                _ => None,
            },
            subgroup_order: subgroup_order?,
            cofactor: cofactor?,
            order: order?,
            curve_order: curve_order?,
            public_keys: public_keys.iter().filter(|key| is_on_curve(key)).filter_map(printed).collect(),
            unread: identity.unread(&evaluated),
            canonical: String::new(),
        };
        let own = &evaluated.own_claims;
        let rewritten = |point: &ClaimedPoint| match printed(point).filter(|_| is_on_curve(point)) {
            Some(Point::Affine(coordinates)) => {
                WrittenPoint::Affine(coordinates.map(|coordinate| coordinate.0))
            }
            Some(_) => WrittenPoint::Infinity,
            None if *point == ClaimedPoint::Unread => WrittenPoint::Unread,
            // What is no point could be a private key in the wrong place. An empty encoding is no point either.
            None => WrittenPoint::Encoded(Vec::new()),
        };
        let number = |own: &Option<String>, value: &Option<Integer>| {
            own.as_ref().and(value.clone()).map(|value| value.0)
        };
        let own = Claims {
            name: own.name.clone(),
            oid: own.oid.clone(),
            generator: own.generator.as_ref().and(generator.as_ref()).map(rewritten),
            subgroup_order: number(&own.subgroup_order, &answer.subgroup_order),
            order: number(&own.order, &answer.order),
            curve_order: number(&own.curve_order, &answer.curve_order),
            cofactor: number(&own.cofactor, &answer.cofactor),
            public_keys: public_keys.iter().map(rewritten).collect(),
        };
        answer.canonical = match evaluated.listed_as {
            Some(name) if own == Claims::default() => name.into(),
            Some(name) => own.beside(&name),
            None => own.beside(&answer.curve),
        };
        Ok(answer)
    }
}

fn at_curve(error: Error) -> Error {
    error.at("/curve")
}
