//! The walks of Sutherland's tests, step by step.

use isoscope_algebra::error::At;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, Limits, Request, cost, json};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::field::words::Fp;
use isoscope_algebra::field::{FiniteField, PrimeField};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use isoscope_csidh::supersingular::trail::{self, Ending, Invariant};
use isoscope_csidh::supersingular::{Characteristic, Context, Method, graph};

/// The largest p, in bits, whose whole supersingular graph is given. That is under 700 vertices, and a few
/// milliseconds.
const MAX_GRAPH_BITS: u64 = 13;

/// How does a walk through 2-isogenies over F_p² decide whether this curve is supersingular?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WalkRequest {
    /// The curve, over a prime above 3.
    pub curve: Curve,
    /// The test: `sutherland` for one walk, or `sutherland-general` for three. The default, `auto`, takes `sutherland`
    /// for a Montgomery or Edwards curve, and `sutherland-general` otherwise.
    #[serde(default)]
    pub method: Method,
    /// Whether to add the whole supersingular 2-isogeny graph, if the curve is in it and p is below 8,192.
    #[serde(default)]
    pub graph: bool,
}

/// The walks of Sutherland's test, and its verdict, which is always proven.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WalkAnswer {
    /// True if the curve is supersingular, and false if it is ordinary.
    pub supersingular: bool,
    /// The test that ran; never `auto`.
    pub method: Method,
    /// Whether the verdict is certain, which it always is.
    pub proven: bool,
    /// The event that ended the walks and decided the verdict.
    pub ending: Ending,
    /// The index of the walk that came to a dead end. It is absent if the curve itself is a dead end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub deciding_walk: Option<usize>,
    /// The number of steps after which a walk gives up.
    pub bound: u64,
    /// The non-residue u² that defines F_p². An element [a, b] of F_p² stands for a + bu.
    pub u_squared: Integer,
    /// The j-invariant of the curve, where every walk starts.
    pub j_invariant: Integer,
    /// The steps of each walk.
    pub walks: Vec<Vec<WalkStep>>,
    /// The supersingular 2-isogeny graph, if the request set `graph`: a vertex for each j-invariant, in rising order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub graph: Option<Vec<GraphVertex>>,
}

/// A vertex of the supersingular 2-isogeny graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GraphVertex {
    /// The vertex's j-invariant, as a pair in F_p². It lies in F_p if its second part is 0.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Integer>, min_items = 2, max_items = 2))]
    pub j_invariant: [Integer; 2],
    /// The index in `graph` of the conjugate j-invariant, j^p.
    pub conjugate: usize,
    /// The indices in `graph` that the vertex's three 2-isogenies lead to. They may repeat.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<usize>, min_items = 3, max_items = 3))]
    pub neighbors: [usize; 3],
}

/// A step of a walk: a 2-isogeny that does not backtrack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WalkStep {
    /// The j-invariant that the step leads to, as a pair in F_p². It lies in F_p if its second part is 0.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Integer>, min_items = 2, max_items = 2))]
    pub j_invariant: [Integer; 2],
    /// The j-invariant that the other non-backtracking 2-isogeny leads to, unless another walk takes that isogeny.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<Integer>>, nullable = false, min_items = 2, max_items = 2))]
    pub passed_over: Option<[Integer; 2]>,
}

impl WalkRequest {
    /// A request for the walks from `curve`, with the method `auto`.
    pub fn new(curve: Curve) -> Self {
        Self { curve, method: Method::default(), graph: false }
    }
}

impl Sealed for WalkRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.admit_prime_field("a walk")?;
        let modulus = curve.modulus;
        modulus.admit_graph(engine.limits(), "a walk")?;
        Ok(modulus.primality_seconds() + 12.0 * modulus.p.bits() as f64 * cost::root_seconds(&modulus.p))
    }
}

impl Request for WalkRequest {
    type Answer = WalkAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<WalkAnswer> {
        let curve = self.curve.evaluate(engine, observer)?.weierstrass().clone();
        let method = match (self.method, curve.montgomery.is_some()) {
            (Method::Auto | Method::Sutherland, true) => Method::Sutherland,
            (Method::Auto | Method::SutherlandGeneral, _) => Method::SutherlandGeneral,
            _ => {
                let detail = match self.method {
                    Method::Sutherland => "the single walk needs a Montgomery or Edwards curve".into(),
                    other => format!("the method {other} does not walk in the isogeny graph"),
                };
                return Err(Error::needs_auto(ErrorCode::MethodNotApplicable, detail).at("/method"));
            }
        };
        let f = curve.field.words();
        let prime = &Characteristic::new(curve.field.clone());
        let context = &mut Context { prime, random: &mut Random::fresh()?, observer, witnesses: false };
        let (supersingular, trail) = trail::walk(f, &curve, method, context)?;
        let is_drawn = self.graph && supersingular && curve.p().bits() <= MAX_GRAPH_BITS;
        let graph = is_drawn.then(|| whole_graph(f, &curve.j_code(), context)).transpose()?;
        let written = |j: &Invariant| j.each_ref().map(Integer::decimal);
        let step = |(j, other): &(_, Option<_>)| WalkStep {
            j_invariant: written(j),
            passed_over: other.as_ref().map(written),
        };
        Ok(WalkAnswer {
            supersingular,
            method,
            proven: true,
            ending: trail.ending,
            deciding_walk: trail.deciding_walk,
            bound: trail.bound,
            u_squared: Integer::decimal(&f.value(&Quadratic::new(f).u_squared())),
            j_invariant: Integer::decimal(&curve.j_code()),
            walks: trail.walks.iter().map(|walk| walk.iter().map(step).collect()).collect(),
            graph,
        })
    }
}

fn whole_graph(f: &Fp, j: &BigUint, context: &mut Context) -> Result<Vec<GraphVertex>> {
    let found = graph::whole(f, j, context)?;
    let invariants: Vec<_> = found.keys().collect();
    let index = |j: &Invariant| invariants.partition_point(|&other| other < j);
    let vertex = |(j, neighbors): (&Invariant, &[Invariant; 3])| GraphVertex {
        j_invariant: j.each_ref().map(Integer::decimal),
        conjugate: index(&[j[0].clone(), (f.p() - &j[1]) % f.p()]),
        neighbors: neighbors.each_ref().map(index),
    };
    Ok(found.iter().map(vertex).collect())
}
