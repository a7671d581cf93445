//! The component of a curve in the graph of 2-isogenies over F_p, for p > 3.
//!
//! A vertex is a class of curves that are isomorphic over F_p, and an edge is a rational kernel. A
//! curve on the floor has one, and every curve above it has three.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::Short;
use crate::curve::model::Model;
use crate::error::Result;
use crate::field::sqrt::sqrt_vartime;
use crate::field::words::{Fp, Scalar};
use crate::field::{Field, PrimeField};
use crate::integer::jacobi_vartime;
use crate::poly::Polynomials;

pub(crate) struct Volcano {
    /// By distance from the given curve, which is the first.
    pub(crate) vertices: Vec<Vertex>,
    /// The indices of the two ends.
    pub(crate) edges: Vec<[usize; 2]>,
    pub(crate) depth: u32,
}

pub(crate) struct Vertex {
    pub(crate) j_invariant: BigUint,
    /// Of y² = x³ + ax + b.
    pub(crate) coefficients: [BigUint; 2],
    pub(crate) level: u32,
    /// Whether a neighbour was left out.
    pub(crate) truncated: bool,
}

/// y² = x(x² + ax + b), standing for its isogeny with kernel (0, 0).
#[derive(Clone, Copy)]
struct Arrow {
    a: Scalar,
    b: Scalar,
}

struct Graph<'a> {
    f: &'a Fp,
    polynomials: Polynomials<'a>,
}

/// At most `most_vertices` of it.
pub(crate) fn volcano(polynomials: Polynomials, curve: &Model, most_vertices: usize) -> Result<Volcano> {
    let (f, short) = (polynomials.f, Short::new(polynomials.f, &curve.short()));
    // The short model has its coordinates scaled by 6; this one is the curve's own, if that is short.
    let start = Short { a: f.mul(&short.a, &f.ratio(1, 1296)), b: f.mul(&short.b, &f.ratio(1, 46_656)) };
    let (graph, mut roots) = (Graph { f, polynomials }, polynomials.roots(start.cubic(f))?);
    roots.sort_by_key(|root| f.value(root));
    let arrows: Vec<_> = roots
        .iter()
        .map(|root| Arrow { a: f.times(3, root), b: f.add(&f.times(3, &f.square(root)), &start.a) })
        .collect();
    let height = graph.height(&arrows)?;
    let depth = graph.summit(arrows.clone(), height)?;

    let (first, class) = graph.vertex(&start, depth - height);
    let (mut volcano, mut indices) =
        (Volcano { vertices: vec![first], edges: Vec::new(), depth }, HashMap::from([(class, 0)]));
    // For each vertex, its arrows, and whether the first of them is known to lead up.
    let mut pending = std::collections::VecDeque::from([(0, arrows, false)]);
    while let Some((from, arrows, descended)) = pending.pop_front() {
        polynomials.observer.progress(from as u64, most_vertices as u64);
        let level = volcano.vertices[from].level;
        for arrow in &arrows {
            polynomials.checkpoint()?;
            let dual = graph.dual(arrow);
            let (vertex, class) = graph.vertex(&graph.short(&dual), level);
            if let Some(&to) = indices.get(&class) {
                volcano.edges.push([from, to]);
            } else if volcano.vertices.len() == most_vertices {
                volcano.vertices[from].truncated = true;
            } else {
                let descends = descended || graph.descends(arrow, depth - level)?;
                let (to, level) =
                    (volcano.vertices.len(), if descends { level + 1 } else { level.saturating_sub(1) });
                indices.insert(class, to);
                volcano.vertices.push(Vertex { level, ..vertex });
                volcano.edges.push([from, to]);
                pending.push_back((to, graph.with_siblings(dual), descends));
            }
        }
    }
    Ok(volcano)
}

impl Graph<'_> {
    /// The image, standing for the isogeny back.
    fn dual(&self, Arrow { a, b }: &Arrow) -> Arrow {
        let f = self.f;
        Arrow { a: f.neg(&f.double(a)), b: f.sub(&f.square(a), &f.double(&f.double(b))) }
    }

    /// The curve's other two isogenies, unless it is on the floor.
    fn siblings(&self, arrow: &Arrow) -> Option<[Arrow; 2]> {
        let f = self.f;
        let root = sqrt_vartime(f, &self.dual(arrow).b)?;
        Some([root, f.neg(&root)].map(|root| {
            let x = f.mul(&f.sub(&root, &arrow.a), &f.half());
            Arrow { a: f.add(&arrow.a, &f.times(3, &x)), b: f.mul(&x, &root) }
        }))
    }

    fn with_siblings(&self, arrow: Arrow) -> Vec<Arrow> {
        [arrow].into_iter().chain(self.siblings(&arrow).into_iter().flatten()).collect()
    }

    /// One step on, without turning back; `None` if the arrow ends on the floor.
    fn onward(&self, arrow: &Arrow) -> Result<Option<Arrow>> {
        self.polynomials.checkpoint()?;
        Ok(self.siblings(&self.dual(arrow)).map(|[first, _]| first))
    }

    /// The distance to the floor. A walk that has once gone down goes on down, and one of three does.
    fn height(&self, arrows: &[Arrow]) -> Result<u32> {
        let (mut walks, mut height) = (arrows.to_vec(), 0);
        while walks.len() == 3 {
            walks = walks.iter().filter_map(|arrow| self.onward(arrow).transpose()).collect::<Result<_>>()?;
            height += 1;
        }
        Ok(height)
    }

    /// For an arrow from this height.
    fn descends(&self, arrow: &Arrow, height: u32) -> Result<bool> {
        let mut arrow = *arrow;
        for _ in 0..height {
            match self.onward(&arrow)? {
                Some(next) => arrow = next,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// The height of the crater, from a curve with these arrows at this height.
    fn summit(&self, mut arrows: Vec<Arrow>, mut height: u32) -> Result<u32> {
        loop {
            let rises =
                |arrow| self.descends(arrow, height).map(|descends| (!descends).then_some(arrow)).transpose();
            let Some(arrow) = arrows.iter().find_map(rises).transpose()? else { return Ok(height) };
            // It goes up if its dual comes down. Otherwise it runs along the crater.
            let dual = self.dual(arrow);
            match self.siblings(&dual) {
                Some(siblings) if self.height(&self.with_siblings(dual))? > height => {
                    arrows = siblings.into()
                }
                _ => return Ok(height),
            }
            height += 1;
        }
    }

    fn short(&self, Arrow { a, b }: &Arrow) -> Short {
        let (f, third) = (self.f, self.f.mul(a, &self.f.ratio(1, 3)));
        let square = f.square(&third);
        Short { a: f.sub(b, &f.times(3, &square)), b: f.mul(&third, &f.sub(&f.double(&square), b)) }
    }

    /// With its class. Curves with one j and one trace differ only if they are supersingular twists,
    /// which a quadratic character tells apart.
    fn vertex(&self, curve: &Short, level: u32) -> (Vertex, (BigUint, i8)) {
        let (f, Short { a, b }) = (self.f, curve);
        let four_a_cubed = f.times(4, &f.mul(a, &f.square(a)));
        let discriminant = f.add(&four_a_cubed, &f.times(27, &f.square(b)));
        let j_invariant = f.value(&f.times(1728, &f.mul(&four_a_cubed, &f.invert(&discriminant))));
        let marker = if a.vanishes() || b.vanishes() { f.add(a, b) } else { f.mul(a, b) };
        let class = (j_invariant.clone(), jacobi_vartime(&f.value(&marker), f.p()));
        (
            Vertex { j_invariant, coefficients: [a, b].map(|term| f.value(term)), level, truncated: false },
            class,
        )
    }
}
