//! The component of a curve in a graph of isogenies, with its levels.

use std::collections::{HashMap, VecDeque};

use num_bigint::BigUint;

use super::graph::{Class, Curve, Graph, class};
use crate::curve::owned::OwnedCurve;
use crate::error::Result;
use crate::field::FiniteField;

pub struct Volcano {
    /// The vertices by distance from the given curve, which is the first.
    pub vertices: Vec<Vertex>,
    /// The indices of the two ends.
    pub edges: Vec<[usize; 2]>,
    /// The volcano's depth. `None` for the supersingular graph, which has no floor and no levels.
    pub depth: Option<u32>,
}

pub struct Vertex {
    pub j_invariant: BigUint,
    /// a and b.
    pub curve: [BigUint; 2],
    pub level: u32,
    /// Whether a neighbour was left out.
    pub truncated: bool,
}

impl Graph<'_> {
    /// At most `most_vertices` of the curve's component.
    ///
    /// A curve above the floor has ℓ + 1 isogenies, so a visit to it costs far more than one to the floor. Before such
    /// visits, `admit` is told how many there are in all so far, and may refuse.
    pub fn volcano(
        &self,
        curve: &OwnedCurve,
        most_vertices: usize,
        admit: &dyn Fn(usize) -> Result<()>,
    ) -> Result<Volcano> {
        let mut visits = 0;
        let mut plan = |more: usize| {
            visits += more;
            admit(visits)
        };
        let polynomials = self.polynomials;
        let f = polynomials.f;
        let vertex = |curve: &Curve, [j_invariant, _]: &Class, level| Vertex {
            j_invariant: j_invariant.clone(),
            curve: [f.encode(&curve.a), f.encode(&curve.b)],
            level,
            truncated: false,
        };
        // The short model has its coordinates scaled by 6; this one is the curve's own, if that is short.
        let start = curve.short(f).scaled(f, &f.ratio(1, 6));
        let arrows = self.arrows(&start)?;
        plan(usize::from(arrows.len() > self.degree as usize))?;
        let height = self.height(&arrows)?;
        let ascent = height.map(|height| self.ascent(arrows.clone(), height, &mut plan)).transpose()?;
        let level = ascent.unwrap_or_default().len() as u32;
        let depth = height.unwrap_or(0) + level;

        let first = class(f, &start);
        let mut volcano = Volcano {
            vertices: vec![vertex(&start, &first, level)],
            edges: Vec::new(),
            depth: height.map(|_| depth),
        };
        let mut indices = HashMap::from([(first, 0)]);
        // For each later vertex, the arrow back, and whether that is known to lead up.
        let mut pending = VecDeque::new();
        let mut next = Some((0, arrows, false));
        while let Some((from, arrows, descended)) = next {
            polynomials.observer.progress(from as u64, most_vertices as u64);
            let level = volcano.vertices[from].level;
            if !descended {
                // A walk to the floor tells whether an arrow to a new curve descends.
                plan(arrows.len().min(most_vertices - volcano.vertices.len()) * (depth - level) as usize)?;
            }
            for arrow in &arrows {
                polynomials.checkpoint()?;
                let image = self.image(arrow);
                let class = class(f, &image);
                if let Some(&to) = indices.get(&class) {
                    volcano.edges.push([from, to]);
                } else if volcano.vertices.len() == most_vertices {
                    volcano.vertices[from].truncated = true;
                } else {
                    let descends = descended || self.descends(arrow, depth - level)?;
                    let to = volcano.vertices.len();
                    volcano.vertices.push(vertex(
                        &image,
                        &class,
                        if descends { level + 1 } else { level.saturating_sub(1) },
                    ));
                    if height.is_none() || volcano.vertices[to].level < depth {
                        plan(1)?;
                    }
                    indices.insert(class, to);
                    volcano.edges.push([from, to]);
                    pending.push_back((to, self.dual(arrow), descends));
                }
            }
            next = match pending.pop_front() {
                Some((index, back, descended)) => Some((index, self.with_siblings(back)?, descended)),
                None => None,
            };
        }
        Ok(volcano)
    }
}
