//! A curve's component in the graph of isogenies of one prime degree.

use isoscope_algebra::error::At;
use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::cost::Visit;
use super::engine::{Sealed, Token};
use super::{Curve, Engine, FieldSize, Integer, Limits, Request, cost, json};
use crate::algebra;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::isogeny::graph::Graph;
use isoscope_algebra::names::named_enum;
use isoscope_algebra::observer::{Muted, Observer};
use isoscope_algebra::poly::Polynomials;
use isoscope_counting::{CountMethod, Counter};
use isoscope_formats::curve::Equation;
use num_bigint::BigUint;

const MAX_VERTICES: u64 = 20_000;
const LARGEST_DEGREE: u32 = 101;
/// The most edges in an answer. A vertex has up to ℓ + 1.
const MAX_EDGES: u64 = 400_000;
/// Even a few vertices can take long walks to the floor, so a volcano never counts as short work.
const UNKNOWN_DEPTH_SECONDS: f64 = 0.05;

/// Which curves do isogenies of one prime degree lead to from this one?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VolcanoRequest {
    /// The curve, for p above 3.
    pub curve: Curve,
    /// The isogenies' degree: a prime of at most 101, other than p; 2 by default.
    #[serde(default = "default_degree")]
    pub degree: Integer,
    /// The most vertices to give, the nearest first; 2,000 by default.
    #[serde(default = "default_vertices")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 20_000))]
    pub max_vertices: u64,
}

fn default_degree() -> Integer {
    2.into()
}

fn default_vertices() -> u64 {
    2000
}

/// The curve's component in the isogeny graph, or the part of that component nearest to the curve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct VolcanoAnswer {
    /// The volcano's depth: the level of its floor, even if the answer is truncated above it.
    pub depth: u32,
    /// True for the supersingular graph over F_p², which has no floor: every curve has ℓ + 1 isogenies. Each level
    /// is then given as 0.
    pub floorless: bool,
    /// The level of the given curve. The crater is level 0.
    pub level: u32,
    /// The number of vertices on the crater; null if the component is truncated.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub crater_size: Option<usize>,
    /// The number of entries in `vertices`.
    pub vertex_count: usize,
    /// Whether the component has more vertices than the answer gives.
    pub truncated: bool,
    /// The vertices: classes of curves that are isomorphic over the field. The first is the given curve's.
    pub vertices: Vec<VolcanoVertex>,
    /// Every isogeny between the vertices. An isogeny and its dual are two edges.
    pub edges: Vec<VolcanoEdge>,
}

/// A class of curves that are isomorphic over the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct VolcanoVertex {
    /// The curves' j-invariant. Two vertices share one only if they are supersingular twists.
    pub j_invariant: Integer,
    /// The vertex's level: its distance from the crater.
    pub level: u32,
    /// A curve that represents the vertex's isomorphism class.
    pub curve: Curve,
    /// Whether the vertex has a neighbor that the answer leaves out.
    pub truncated: bool,
}

/// An edge of a volcano: one isogeny.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct VolcanoEdge {
    /// The index in `vertices` of the isogeny's domain.
    pub from: usize,
    /// The index in `vertices` of the isogeny's codomain. It equals `from` for a loop.
    pub to: usize,
    /// Whether the isogeny goes up, down or along the crater.
    pub direction: Direction,
}

named_enum! {
    /// Which way an isogeny goes on a volcano.
    pub enum Direction ("direction") {
        /// An ascending isogeny, towards the crater.
        Up = "up",
        /// A descending isogeny, towards the floor.
        Down = "down",
        /// A horizontal isogeny, along the crater.
        Horizontal = "horizontal",
    }
}

impl VolcanoRequest {
    /// A request for the 2-isogeny volcano of `curve`, with the default number of vertices.
    pub fn new(curve: Curve) -> Self {
        Self { curve, degree: default_degree(), max_vertices: default_vertices() }
    }

    /// The most vertices that the answer can have. An ordinary component has at most about √q·log q.
    pub(super) fn vertices(&self, q: &BigUint) -> f64 {
        let bits = q.bits() as f64;
        (self.max_vertices as f64).min((bits / 2.0).exp2() * bits)
    }

    pub(super) fn degree(&self, p: &BigUint, limits: &Limits) -> Result<u32> {
        let degree =
            isoscope_group::prime_degree(&algebra::Integer(self.degree.evaluate(limits, "/degree")?));
        let refusal = |code, detail: String| Err(Error::new(code, detail).at("/degree"));
        match degree {
            Ok(degree) if *p == degree.into() => {
                refusal(ErrorCode::MethodNotApplicable, "isogenies of degree p form no volcano".into())
            }
            Ok(degree @ ..=LARGEST_DEGREE) => Ok(degree),
            Err(error) if error.code != ErrorCode::LimitExceeded => Err(error.at("/degree")),
            _ => refusal(
                ErrorCode::LimitExceeded,
                format!("the largest degree of a volcano is {LARGEST_DEGREE}"),
            ),
        }
    }
}

impl Sealed for VolcanoRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.modulus.admit_graph(engine.limits(), "a volcano")?;
        curve.admit_size(engine.limits(), "a volcano")?;
        let degree = self.degree(&curve.modulus.p, engine.limits())?;
        if !(1..=MAX_VERTICES).contains(&self.max_vertices) {
            let code =
                if self.max_vertices == 0 { ErrorCode::InvalidRequest } else { ErrorCode::LimitExceeded };
            return Err(Error::new(code, format!("the number of vertices must be from 1 to {MAX_VERTICES}"))
                .at("/max_vertices"));
        }
        if self.max_vertices * u64::from(degree + 1) > MAX_EDGES {
            let detail = format!(
                "for this degree, the number of vertices must be at most {}",
                MAX_EDGES / u64::from(degree + 1)
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/max_vertices"));
        }
        let visit = Visit::new(curve.size(), &curve.q, degree);
        Ok(curve.setup_seconds() + self.vertices(&curve.q) * visit.seconds)
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let degree = self.degree(&curve.modulus.p, engine.limits())?;
        let floor_test =
            if curve.degree.is_multiple_of(2) { 2.0 * cost::check_seconds(&curve.q) } else { 0.0 };
        Ok(UNKNOWN_DEPTH_SECONDS + engine.trace_seconds(&curve, degree) + floor_test)
    }
}

/// The most curves that three walks visit before one of them is on the floor, or it is clear that there is none.
fn walks_to_floor(q: &BigUint, degree: u32) -> f64 {
    3.0 * q.bits() as f64 / f64::from(2 * degree.ilog2())
}

/// Whether Frobenius is an integer, so that every curve of the component has ℓ + 1 isogenies. Points tell that far sooner
/// than the walks that prove it.
fn seems_floorless(curve: &OwnedCurve, engine: &Engine, observer: &dyn Observer) -> Result<bool> {
    if !curve.field.degree().is_multiple_of(2) || CountMethod::Supersingular.admit(curve.q()).is_err() {
        return Ok(false);
    }
    let counter = Counter { backend: engine.backend(), observer: &Muted(observer), admit: &|_, _| Ok(()) };
    Ok(counter
        .as_supersingular(curve)?
        .is_some_and(|count| count.trace.magnitude().pow(2) == curve.q() * 4u32))
}

impl Request for VolcanoRequest {
    type Answer = VolcanoAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<VolcanoAnswer> {
        let curve = self.curve.evaluate(engine, observer)?.curve;
        let field = curve.field().tables();
        let polynomials = Polynomials::general(field, engine.backend(), observer);
        let degree = self.degree(field.p(), engine.limits())?;
        let visit = Visit::new(FieldSize::of_field(field), field.q(), degree);
        let admit = |above_floor: f64| {
            let seconds = self.vertices(field.q()) * visit.seconds + above_floor * visit.above_floor_seconds;
            engine.admit_step(seconds, 0.0, observer)
        };
        if seems_floorless(curve.equation(), engine, observer)? {
            // There are about p/12 supersingular curves.
            let vertices = (self.max_vertices as f64).min((field.p().bits() as f64).exp2() / 24.0);
            admit(vertices + walks_to_floor(field.q(), degree))?;
        }
        let graph = Graph { polynomials, degree, trace: &curve.trace_modulo(observer) };
        let found =
            graph.volcano(curve.equation(), self.max_vertices as usize, &|visits| admit(visits as f64))?;
        let edge = |&[from, to]: &[usize; 2]| {
            let direction = match found.vertices[to].level.cmp(&found.vertices[from].level) {
                Ordering::Less => Direction::Up,
                Ordering::Equal => Direction::Horizontal,
                Ordering::Greater => Direction::Down,
            };
            VolcanoEdge { from, to, direction }
        };
        let vertices = found.vertices.iter().map(|vertex| {
            let [a, b] = vertex.curve.clone();
            VolcanoVertex {
                j_invariant: Integer::printed(field, &vertex.j_invariant),
                level: vertex.level,
                curve: Curve::of_numbers(field, &Equation::Short { a, b }),
                truncated: vertex.truncated,
            }
        });
        let truncated = found.vertices.iter().any(|vertex| vertex.truncated);
        Ok(VolcanoAnswer {
            depth: found.depth.unwrap_or(0),
            floorless: found.depth.is_none(),
            level: found.vertices[0].level,
            crater_size: (!truncated)
                .then(|| found.vertices.iter().filter(|vertex| vertex.level == 0).count()),
            vertex_count: found.vertices.len(),
            truncated,
            vertices: vertices.collect(),
            edges: found.edges.iter().map(edge).collect(),
        })
    }
}
