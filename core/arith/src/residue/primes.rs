//! Arithmetic modulo a small prime in each lane, on doubles that hold integers exactly.

use crate::isa::doubles::Lanes;

/// Adding this rounds a value below 2^51 to the nearest integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[inline(always)]
pub(super) fn nearest(value: f64) -> f64 {
    value + ROUNDER - ROUNDER
}

/// A prime m in each lane. A residue is *reduced* when its size is at most m/2 + 2, one *unit*.
#[derive(Clone, Copy)]
pub(super) struct Primes<const W: usize, L: Lanes<W>> {
    pub(super) lanes: L,
    negated: L::Vector,
    reciprocal: L::Vector,
}

impl<const W: usize, L: Lanes<W>> Primes<W, L> {
    #[inline(always)]
    pub(super) fn new(lanes: L, negated: &[f64; W], reciprocal: &[f64; W]) -> Self {
        Self { lanes, negated: lanes.load(negated), reciprocal: lanes.load(reciprocal) }
    }

    /// Reduces a sum of at most `MAX_PRODUCTS` products of reduced residues.
    #[inline(always)]
    pub(super) fn reduce(self, a: L::Vector) -> L::Vector {
        let l = self.lanes;
        let rounder = self.lanes.splat(ROUNDER);
        let quotient = l.sub(l.mul_add(rounder, a, self.reciprocal), rounder);
        l.mul_add(a, quotient, self.negated)
    }

    /// The reduced product of an a of at most `MAX_PRODUCTS` units, and a reduced b.
    #[inline(always)]
    pub(super) fn mul(self, a: L::Vector, b: L::Vector) -> L::Vector {
        self.reduce(self.lanes.mul(a, b))
    }
}
