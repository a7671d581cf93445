//! A curve's isogenies of one prime degree.

use crate::algebra;
use isoscope_algebra::error::At;
use serde::{Deserialize, Serialize};

use super::curve::Outline;
use super::engine::{Sealed, Token};
use super::{Curve, Engine, FieldSize, Integer, Limits, Request, cost, json};
use isoscope_algebra::error::Result;
use isoscope_algebra::integer::small_residue;
use isoscope_algebra::isogeny::key::montgomery_coefficient;
use isoscope_algebra::observer::Observer;

/// Which curves does an isogeny of this degree, defined over the curve's field, lead to?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NeighborsRequest {
    /// The curve.
    pub curve: Curve,
    /// The isogenies' degree, a prime.
    pub degree: Integer,
}

/// The separable isogenies of one degree that are defined over the curve's field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct NeighborsAnswer {
    /// The Weierstrass equation whose x the kernel polynomials are in. A curve that the request gave in that form is
    /// unchanged.
    pub domain: Curve,
    /// One neighbor for each isogeny, in rising order of j-invariant.
    pub neighbors: Vec<Neighbor>,
}

/// An isogeny, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Neighbor {
    /// The j-invariant of `curve`.
    pub j_invariant: Integer,
    /// The isogeny's codomain, as Vélu's formulas give it.
    pub curve: Curve,
    /// The monic polynomial whose roots are the x-coordinates of the kernel's points, from the constant term up.
    pub kernel_polynomial: Vec<Integer>,
    /// The codomain's CSIDH key: the A that makes it y² = x³ + Ax² + x over F_p. It is given if the request has a
    /// Montgomery curve with p ≡ 3 (mod 4), and the codomain has such a form and a single point of order 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub montgomery_a: Option<Integer>,
}

impl NeighborsRequest {
    /// A request for the isogenies of a prime `degree` from `curve`.
    pub fn new(curve: Curve, degree: u32) -> Self {
        Self { curve, degree: i64::from(degree).into() }
    }

    pub(super) fn degree(&self, limits: &Limits) -> Result<u32> {
        let degree = algebra::Integer(self.degree.evaluate(limits, "/degree")?);
        isoscope_group::prime_degree(&degree).map_err(|error| error.at("/degree"))
    }
}

impl Engine {
    /// Where p is too small for Φ, the isogenies of a degree come from the trace, which takes a count.
    pub(super) fn trace_seconds(&self, curve: &Outline, degree: u32) -> f64 {
        if isoscope_group::is_tiny_beside(&curve.modulus.p, degree) { self.count_seconds(curve) } else { 0.0 }
    }

    /// Refuses what is past the limits for a curve with nothing special about it.
    pub(crate) fn admit_neighbors(&self, field: FieldSize, degree: u32) -> Result<()> {
        self.settings().admit_neighbors(field.p, field.degree, degree)?;
        self.admit(cost::neighbors_seconds(field, degree))
    }
}

impl Sealed for NeighborsRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let degree = self.degree(engine.limits())?;
        if small_residue(&curve.q, degree) != degree - 1 {
            engine.admit_neighbors(curve.size(), degree)?;
        }
        Ok(curve.setup_seconds() + cost::kernels_from_points_seconds(&curve.q, degree))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let field = curve.size();
        let degree = self.degree(engine.limits())?;
        let in_general = engine.trace_seconds(&curve, degree)
            + cost::neighbors_seconds(field, degree)
            + cost::every_kernel_seconds(field, degree);
        Ok(if engine.admit_neighbors(field, degree).is_ok() { in_general } else { 0.0 })
    }
}

impl Request for NeighborsRequest {
    type Answer = NeighborsAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<NeighborsAnswer> {
        let curve = self.curve.evaluate(engine, observer)?.curve;
        let neighbor = |isogeny: &algebra::Isogeny| {
            let image = isogeny.codomain();
            let key = |_| montgomery_coefficient(image.equation(), engine.backend(), observer);
            let key = curve.equation().montgomery.as_ref().map(key).transpose()?.flatten();
            Ok(Neighbor {
                j_invariant: image.j_invariant().to_string().into(),
                curve: image.into(),
                kernel_polynomial: isogeny
                    .kernel_polynomial()?
                    .iter()
                    .map(|term| term.to_string().into())
                    .collect(),
                montgomery_a: key.as_ref().map(Integer::decimal),
            })
        };
        let isogenies = curve.isogenies_observed(self.degree(engine.limits())?, observer)?;
        let neighbors = isogenies.iter().map(neighbor).collect::<Result<_>>()?;
        Ok(NeighborsAnswer { domain: Curve::of_model(curve.equation()), neighbors })
    }
}
