//! The isomorphisms between two curves.

use isoscope_algebra::error::Result;
use isoscope_algebra::observer::Observer;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::points::points_seconds;
use super::{Curve, Engine, Integer, Limits, Request, cost, json, pair};
use crate::algebra;

/// Which isomorphisms over their field join two curves?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct IsomorphismsRequest {
    /// Two curves over one field, for p above 3.
    #[serde(deserialize_with = "pair::two")]
    #[cfg_attr(feature = "openapi", schema(min_items = 2, max_items = 2))]
    pub curves: [Curve; 2],
}

/// The isomorphisms from one curve to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct IsomorphismsAnswer {
    /// Whether the curves are isomorphic over their field. Nontrivial twists are not.
    pub isomorphic: bool,
    /// The isomorphisms from the first curve to the second. There are 0, 2, 4 or 6.
    pub isomorphisms: Vec<Isomorphism>,
    /// The two Weierstrass equations that the isomorphisms join. A curve that the request gave in that form is
    /// unchanged.
    pub curves: Vec<Curve>,
}

/// An isomorphism that takes (x, y) to the (X, Y) with x = u²X + r and y = u³Y + su²X + t, as in Sage and PARI.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "the formulas name them")]
#[non_exhaustive]
pub struct Isomorphism {
    pub u: Integer,
    pub r: Integer,
    pub s: Integer,
    pub t: Integer,
}

impl IsomorphismsRequest {
    /// A request for the isomorphisms from `first` to `second`.
    pub fn new(first: Curve, second: Curve) -> Self {
        Self { curves: [first, second] }
    }
}

impl Sealed for IsomorphismsRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = pair::outline(&self.curves, engine.limits())?;
        curve.admit_characteristic("an isomorphism").map_err(pair::in_list(0))?;
        Ok(2.0 * points_seconds(&curve, 6) + 2.0 * cost::check_seconds(&curve.q))
    }
}

impl Request for IsomorphismsRequest {
    type Answer = IsomorphismsAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<IsomorphismsAnswer> {
        let [first, second] =
            pair::evaluate(&self.curves, engine, observer)?.map(|evaluated| evaluated.curve);
        let written = |isomorphism: &algebra::Isogeny| {
            let [u, r, s, t] = isomorphism.change_of_variables()?.map(|value| value.to_string().into());
            Ok(Isomorphism { u, r, s, t })
        };
        let isomorphisms = first.isomorphisms(&second)?.iter().map(written).collect::<Result<Vec<_>>>()?;
        let curves = [first, second].iter().map(|curve| Curve::of_model(curve.equation())).collect();
        Ok(IsomorphismsAnswer { isomorphic: !isomorphisms.is_empty(), isomorphisms, curves })
    }
}
