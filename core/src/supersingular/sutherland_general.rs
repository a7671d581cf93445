//! Algorithm 4: Sutherland's three walks on j-invariants over F_p², in a one-lane field with p > 3.
//!
//! On a volcano one of three walks that never turn back goes straight down, and meets the floor
//! within log2(p) + 1 steps. Roots are counted with multiplicity throughout.

use num_bigint::{BigInt, BigUint};

use super::Context;
use super::trail::{Ending, Trail};
use crate::error::Result;
use crate::field::quadratic::Quadratic;
use crate::field::{Elem, Field, PrimeField};
use crate::integer::residue;
use crate::observer::checkpoint;
use crate::poly::cubic;

/// Φ₂(j, X) = X³ + Σ PHI_2[i][k]·jᵏ·Xⁱ.
const PHI_2: [[i64; 4]; 3] = [
    [-157_464_000_000_000, 8_748_000_000, -162_000, 1],
    [8_748_000_000, 40_773_375, 1488, 0],
    [-162_000, 1488, -1, 0],
];

struct Graph<'a, F: PrimeField> {
    extension: Quadratic<'a, F>,
    phi: [[Elem<F>; 4]; 3],
}

type Vertex<'a, F> = Elem<Quadratic<'a, F>>;

pub(super) fn is_supersingular<F: PrimeField>(
    f: &F,
    j: &BigUint,
    context: &mut Context,
    mut trail: Option<&mut Trail>,
) -> Result<bool> {
    let steps = f.modulus().bits();
    trail.iter_mut().for_each(|trail| trail.bound = steps + 1);
    let constant = |value: i64| f.constant(&residue(&BigInt::from(value), context.prime.p()));
    let graph = Graph { extension: Quadratic::new(f), phi: PHI_2.map(|row| row.map(constant)) };
    let start = graph.extension.embed(f.constant(j));

    // A cubic over F_p splits over F_p² exactly when it has a root in F_p.
    let cubic = [0, 1, 2].map(|degree| graph.coefficient(&start, degree)[0].clone());
    let Some(first) = cubic::root_vartime(f, cubic, context.random, context.observer)? else {
        return Ok(false);
    };
    let first = graph.extension.embed(first);
    let Some([second, third]) = graph.other_neighbours(&start, &first) else { return Ok(false) };

    let mut walks = [first, second, third].map(|vertex| (start.clone(), vertex));
    for (index, (_, vertex)) in walks.iter().enumerate() {
        trail.iter_mut().for_each(|trail| trail.step(&graph.extension, index, vertex, None));
    }
    for done in 0..steps {
        context.observer.progress(done, steps);
        for (index, (previous, current)) in walks.iter_mut().enumerate() {
            checkpoint(context.observer)?;
            let Some([next, other]) = graph.other_neighbours(current, previous) else {
                trail.into_iter().for_each(|trail| trail.deciding_walk = Some(index));
                return Ok(false);
            };
            trail.iter_mut().for_each(|trail| trail.step(&graph.extension, index, &next, Some(&other)));
            *previous = std::mem::replace(current, next);
        }
    }
    trail.into_iter().for_each(|trail| trail.ending = Ending::Bound);
    Ok(true)
}

impl<'a, F: PrimeField> Graph<'a, F> {
    /// The coefficient of X^degree in Φ₂(j, X).
    fn coefficient(&self, j: &Vertex<'a, F>, degree: usize) -> Vertex<'a, F> {
        let k = &self.extension;
        self.phi[degree]
            .iter()
            .rev()
            .fold(k.zero(), |sum, term| k.add(&k.mul(&sum, j), &k.embed(term.clone())))
    }

    /// The roots of Φ₂(j, X)/(X − known), if they lie in F_p².
    fn other_neighbours(&self, j: &Vertex<'a, F>, known: &Vertex<'a, F>) -> Option<[Vertex<'a, F>; 2]> {
        let k = &self.extension;
        let linear = k.add(&self.coefficient(j, 2), known);
        let constant = k.add(&self.coefficient(j, 1), &k.mul(&linear, known));
        let centre = k.neg(&k.scale(&linear, &k.base.half()));
        let radius = k.sqrt_vartime(&k.sub(&k.square(&centre), &constant))?;
        Some([k.add(&centre, &radius), k.sub(&centre, &radius)])
    }
}
