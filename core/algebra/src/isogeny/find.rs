//! A path of isogenies between two curves, by meeting in the middle (Galbraith, doi:10.1112/S1461157000000097).
//!
//! A short look in every direction finds curves that are near. Then each curve climbs to the crater of each of
//! its volcanoes, and the two grow trees along the craters, where the class group is smallest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::graph::{Class, Curve, Graph, class};
use super::neighbors::{TraceModulo, first_neighbor};
use super::path::Path;
use crate::curve::owned::OwnedCurve;
use crate::curve::short::Short;
use crate::error::{Error, Result};
use crate::field::{Elem, Extension, FiniteField};
use crate::observer::unless_cancelled;
use crate::poly::Polynomials;

/// About 100 MB, for a field of 256 bits.
const MAX_VERTEX_BITS: u64 = 300_000 * 256;
/// Beyond one for each degree and side.
const SHORT_LOOK: usize = 64;
/// In the short look, fewer steps come before smaller degrees.
const SHORT_LOOK_TOLL: u64 = 1000;

pub struct Finder<'a> {
    /// The ring of polynomials, whose observer may stop the search.
    pub polynomials: Polynomials<'a, Extension>,
    /// Rising primes, other than p.
    pub degrees: &'a [u32],
    /// t² − 4q, if it is known.
    pub discriminant: Option<BigInt>,
    pub trace: TraceModulo<'a>,
}

#[derive(Default)]
pub struct Outcome {
    pub path: Option<Path>,
    pub curves_seen: u64,
    /// Whether every curve that the degrees reach was seen, on one side at least.
    pub is_exhausted: bool,
}

struct Vertex {
    curve: [BigUint; 2],
    /// The vertex's parent, with the degree of the step from it.
    parent: Option<(usize, u32)>,
    /// The sum of the degrees on the way.
    weight: u64,
}

#[derive(Default)]
struct Tree {
    vertices: Vec<Vertex>,
    indices: HashMap<Class, usize>,
    /// The weight after a step, the vertex that it leaves, and the index of its degree.
    steps: BinaryHeap<Reverse<(u64, usize, usize)>>,
}

/// The trees of the two curves.
struct Search<'a> {
    finder: &'a Finder<'a>,
    trees: [Tree; 2],
    /// For each degree, the height of the craters that the steps keep to, or 0.
    heights: Vec<u32>,
    toll: u64,
    meeting: Option<[usize; 2]>,
}

impl Finder<'_> {
    pub fn find(&self, curves: [&OwnedCurve; 2]) -> Result<Outcome> {
        let mut search = Search::new(self, curves, SHORT_LOOK_TOLL);
        let is_exhausted = unless_cancelled(search.run(curves))?.unwrap_or(false);
        let path = search.route().map(|route| self.follow(curves, &route)).transpose()?;
        Ok(Outcome { is_exhausted: is_exhausted && path.is_none(), path, curves_seen: search.size() })
    }

    fn graph(&self, degree: u32) -> Graph<'_> {
        Graph { polynomials: self.polynomials, degree, trace: self.trace }
    }

    /// Takes the checked isogeny to each class in turn, and then the isomorphism to the second curve itself.
    /// It is short beside the search, and is not stopped, so that a path that was found is never lost.
    fn follow(&self, [first, second]: [&OwnedCurve; 2], route: &[(u32, Class)]) -> Result<Path> {
        let polynomials = Polynomials { observer: &(), ..self.polynomials };
        let f = polynomials.f;
        let lost = || Error::self_check("a step of a path was not found again");
        let mut path = Path::identity(first);
        for (degree, target) in route {
            let is_target = |curve: &Curve| class(f, curve) == *target;
            let next = first_neighbor(polynomials, path.codomain(), *degree, self.trace, &is_target)?
                .ok_or_else(lost)?;
            path = path.then_kernel(&next.kernel, *degree, next.image);
        }
        let lambda = scaling(polynomials, &path.codomain().short(f), &second.short(f))?.ok_or_else(lost)?;
        Ok(path.then_scaling(lambda, second.clone()))
    }
}

/// The least λ with λ⁴a = a′ and λ⁶b = b′.
fn scaling(polynomials: Polynomials<Extension>, from: &Curve, to: &Curve) -> Result<Option<Elem<Extension>>> {
    let f = polynomials.f;
    let relation = |own, other, degree| {
        polynomials
            .difference(&polynomials.scaled(own, &polynomials.monomial(degree)), std::slice::from_ref(other))
    };
    let common = polynomials.gcd(relation(&from.b, &to.b, 6), relation(&from.a, &to.a, 4))?;
    Ok(polynomials.roots(common)?.into_iter().min_by_key(|lambda| f.encode(lambda)))
}

impl<'a> Search<'a> {
    fn new(finder: &'a Finder<'a>, curves: [&OwnedCurve; 2], toll: u64) -> Self {
        let heights = vec![0; finder.degrees.len()];
        let mut search = Self { finder, trees: Default::default(), heights, toll, meeting: None };
        for (side, curve) in curves.into_iter().enumerate() {
            search.insert(side, &curve.short(finder.polynomials.f), None, 0);
        }
        search
    }

    fn size(&self) -> u64 {
        self.trees.iter().map(|tree| tree.vertices.len() as u64).sum()
    }

    /// Whether it ended for want of curves.
    fn run(&mut self, curves: [&OwnedCurve; 2]) -> Result<bool> {
        if self.grow(2 * self.finder.degrees.len() + SHORT_LOOK)? || self.meeting.is_some() {
            return Ok(true);
        }
        *self = Self::new(self.finder, curves, 0);
        self.climb()?;
        self.grow(usize::MAX)
    }

    /// The index of the curve's class.
    fn insert(&mut self, side: usize, curve: &Curve, parent: Option<(usize, u32)>, weight: u64) -> usize {
        let f = self.finder.polynomials.f;
        let class = class(f, curve);
        if let Some(&index) = self.trees[side].indices.get(&class) {
            return index;
        }
        let index = self.trees[side].vertices.len();
        if let Some(&other) = self.trees[1 - side].indices.get(&class) {
            self.meeting.get_or_insert(if side == 0 { [index, other] } else { [other, index] });
        }
        self.trees[side].indices.insert(class, index);
        self.trees[side].vertices.push(Vertex {
            curve: [f.encode(&curve.a), f.encode(&curve.b)],
            parent,
            weight,
        });
        self.queue(side, index, 0);
        index
    }

    fn queue(&mut self, side: usize, vertex: usize, degree_index: usize) {
        let tree = &mut self.trees[side];
        if let Some(&degree) = self.finder.degrees.get(degree_index) {
            tree.steps.push(Reverse((
                tree.vertices[vertex].weight + self.toll + u64::from(degree),
                vertex,
                degree_index,
            )));
        }
    }

    fn curve(&self, side: usize, vertex: usize) -> Curve {
        let [a, b] = self.trees[side].vertices[vertex]
            .curve
            .each_ref()
            .map(|code| self.finder.polynomials.f.decode(code));
        Short { a, b }
    }

    /// A step of one degree keeps the level at every other.
    fn climb(&mut self) -> Result<()> {
        let finder = self.finder;
        let may_have_levels = |degree: u32| {
            finder
                .discriminant
                .as_ref()
                .is_none_or(|value| !value.is_zero() && (value % degree.pow(2)).is_zero())
        };
        for side in 0..2 {
            let mut top = 0;
            for (index, &degree) in
                finder.degrees.iter().enumerate().filter(|(_, degree)| may_have_levels(**degree))
            {
                let graph = finder.graph(degree);
                let arrows = graph.arrows(&self.curve(side, top))?;
                let Some(height) = graph.height(&arrows)? else { continue };
                let ascent = graph.ascent(arrows, height, &mut |_| Ok(()))?;
                self.heights[index] = height + ascent.len() as u32;
                for curve in ascent {
                    top = self.insert(side, &curve, Some((top, degree)), 0);
                }
            }
            self.trees[side].steps.clear();
            self.queue(side, top, 0);
        }
        Ok(())
    }

    /// Takes the lightest step of each side in turn. It is true if a side has none left.
    fn grow(&mut self, most_steps: usize) -> Result<bool> {
        let finder = self.finder;
        let most_vertices = MAX_VERTEX_BITS / finder.polynomials.f.q().bits().max(256);
        for side in (0..2).cycle().take(most_steps) {
            if self.meeting.is_some() || self.size() >= most_vertices {
                break;
            }
            finder.polynomials.checkpoint()?;
            let Some(Reverse((weight, vertex, index))) = self.trees[side].steps.pop() else {
                return Ok(true);
            };
            self.queue(side, vertex, index + 1);
            let graph = finder.graph(finder.degrees[index]);
            for arrow in graph.arrows(&self.curve(side, vertex))? {
                if !graph.descends(&arrow, self.heights[index])? {
                    self.insert(side, &graph.image(&arrow), Some((vertex, graph.degree)), weight);
                }
            }
        }
        Ok(false)
    }

    /// Each step's degree, and the class that it reaches.
    fn route(&self) -> Option<Vec<(u32, Class)>> {
        let class = |side, vertex| class(self.finder.polynomials.f, &self.curve(side, vertex));
        // Each child, its parent, and the degree between them, from the meeting back to a root.
        let links = |side: usize, vertex: usize| {
            let link = move |child: usize| {
                self.trees[side].vertices[child].parent.map(|(parent, degree)| (child, parent, degree))
            };
            std::iter::successors(link(vertex), move |&(_, parent, _)| link(parent))
        };
        let [first, second] = self.meeting?;
        let mut route: Vec<_> = links(0, first).map(|(child, _, degree)| (degree, class(0, child))).collect();
        route.reverse();
        route.extend(links(1, second).map(|(_, parent, degree)| (degree, class(1, parent))));
        Some(route)
    }
}
