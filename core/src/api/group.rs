//! The structure of a curve's group, its torsion, and its ring of endomorphisms. None is constant-time.

use isoscope_algebra::error::Result;
use isoscope_algebra::observer::Observer;
use isoscope_group::{Ticking, Timer};
use serde::{Deserialize, Serialize};

use super::curve::Evaluated;
use super::engine::{Sealed, Token};
use super::points::{DEFAULT_SECONDS, out_of_time, points_seconds};
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json};
use crate::algebra;

/// A fixed seed, so that one request always has one answer.
const SEED: Option<u64> = Some(0);

/// What is the structure of the curve's group of points?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GroupRequest {
    /// The curve.
    pub curve: Curve,
    /// The seconds allowed for counting and factoring: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
}

/// A curve's group of points, as a product of cyclic groups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GroupAnswer {
    /// The orders of the cyclic factors: one, or two of which the second divides the first. The trivial group has none.
    pub invariants: Vec<Integer>,
    /// A generator of each cyclic factor, with the orders in `invariants`.
    pub generators: Vec<Point>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

/// Which two points are a basis of the n-torsion subgroup `E[n]`?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TorsionRequest {
    /// The curve. All of its n-torsion points must be defined over its field.
    pub curve: Curve,
    /// The n of the n-torsion subgroup.
    pub order: Integer,
    /// The seconds allowed for counting and factoring: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
}

/// A basis of a torsion subgroup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TorsionAnswer {
    /// Two independent points of the requested order.
    pub basis: Vec<Point>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

/// What is the endomorphism ring of this ordinary curve?
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EndomorphismsRequest {
    /// The curve, for p above 3.
    pub curve: Curve,
    /// The seconds allowed for counting, factoring and walking volcanoes: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
}

/// An ordinary curve's endomorphism ring, which is an order of an imaginary quadratic field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct EndomorphismsAnswer {
    /// The ring's discriminant: the quadratic field's discriminant times the square of the conductor.
    pub discriminant: Integer,
    /// The ring's conductor: its index in the maximal order.
    pub conductor: Integer,
}

impl GroupRequest {
    /// A request for the group structure of `curve`, with the default time.
    pub fn new(curve: Curve) -> Self {
        Self { curve, seconds: None }
    }
}

impl TorsionRequest {
    /// A request for a basis of the `order`-torsion of `curve`, with the default time.
    pub fn new(curve: Curve, order: impl Into<Integer>) -> Self {
        Self { curve, order: order.into(), seconds: None }
    }
}

impl EndomorphismsRequest {
    /// A request for the endomorphism ring of `curve`, with the default time.
    pub fn new(curve: Curve) -> Self {
        Self { curve, seconds: None }
    }
}

/// Runs work on a request's curve within its time.
fn timed<T>(
    (curve, seconds): (&Curve, Option<f64>),
    engine: &Engine,
    observer: &dyn Observer,
    work: impl FnOnce(&Evaluated, &dyn Observer) -> Result<T>,
) -> Result<T> {
    let timer = Timer::start(allowed_seconds(seconds, DEFAULT_SECONDS, engine.limits())?, observer);
    work(&curve.evaluate(engine, observer)?, &Ticking(&timer)).map_err(out_of_time(observer))
}

/// Each is given the time of a count, a factorization, and the work on points or isogenies that the curve's size adds.
macro_rules! counted_and_factored {
    ($($request:ty: |$curve:ident| $further:expr;)*) => {$(
        impl Sealed for $request {
            fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
                json::parse(json)
            }

            fn seconds(&self, engine: &Engine) -> Result<f64> {
                let curve = self.curve.outline(engine.limits())?;
                allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?;
                Ok(points_seconds(&curve, 2) + cost::check_seconds(&curve.q))
            }

            fn further_seconds(&self, engine: &Engine) -> Result<f64> {
                let $curve = self.curve.outline(engine.limits())?;
                let seconds = engine.count_seconds(&$curve) + cost::splitting_seconds(&$curve.q) + $further;
                Ok(seconds.min(allowed_seconds(self.seconds, DEFAULT_SECONDS, engine.limits())?))
            }
        }
    )*};
}

counted_and_factored! {
    GroupRequest: |curve| 40.0 * cost::check_seconds(&curve.q);
    TorsionRequest: |curve| 40.0 * cost::check_seconds(&curve.q);
    EndomorphismsRequest: |curve| cost::neighbors_seconds(curve.size(), 101);
}

impl Request for GroupRequest {
    type Answer = GroupAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<GroupAnswer> {
        timed((&self.curve, self.seconds), engine, observer, |evaluated, observer| {
            let (generators, orders): (Vec<_>, Vec<_>) =
                evaluated.curve.generators_with_orders(SEED, observer)?.into_iter().unzip();
            let (generators, invariants) =
                (Point::present_all(&generators)?, orders.into_iter().map(Integer::from).collect());
            Ok(GroupAnswer { invariants, generators, curve: evaluated.chosen() })
        })
    }
}

impl Request for TorsionRequest {
    type Answer = TorsionAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<TorsionAnswer> {
        let order = algebra::Integer(self.order.evaluate(engine.limits(), "/order")?);
        timed((&self.curve, self.seconds), engine, observer, |evaluated, observer| {
            let basis = Point::present_all(&evaluated.curve.torsion_basis(order, SEED, observer)?)?;
            Ok(TorsionAnswer { basis, curve: evaluated.chosen() })
        })
    }
}

impl Request for EndomorphismsRequest {
    type Answer = EndomorphismsAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<EndomorphismsAnswer> {
        let ring = timed((&self.curve, self.seconds), engine, observer, |evaluated, observer| {
            evaluated.curve.endomorphism_ring(observer)
        })?;
        Ok(EndomorphismsAnswer { discriminant: ring.discriminant.into(), conductor: ring.conductor.into() })
    }
}
