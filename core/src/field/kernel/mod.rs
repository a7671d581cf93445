//! Montgomery products on unsaturated limbs, for every back end and width.
//!
//! A product is first formed as 2n column sums, without carries, and then reduced. Both halves
//! are built from straight-line tiles small enough to stay in registers.

mod product;
mod reduce;
mod tile;

use super::isa::Isa;
use super::layout::{Multiplier, Shape};
use super::width::WithTile;

pub(super) use reduce::Reducer;

/// Working memory that a field keeps, so that a product neither allocates nor clears any.
pub(super) struct Scratch<I: Isa> {
    sums: Box<[I::Sum]>,
    limbs: Box<[I::Limb]>,
}

impl<I: Isa> Scratch<I> {
    pub(super) fn new(isa: I, shape: Shape) -> Self {
        // Sums: 2n columns, then n for a fold's product and under 2n for Karatsuba's middle terms.
        // Limbs: n/2 for a fold's digits and under 2n for Karatsuba's factors.
        let n = shape.limbs();
        Self { sums: vec![isa.zero_sum(); 5 * n].into(), limbs: vec![isa.splat(0); 3 * n].into() }
    }
}

/// out = a·b/R, or a²/R without `b`.
pub(super) struct Product<'a, I: Isa> {
    pub(super) isa: I,
    pub(super) reducer: &'a Reducer<I>,
    pub(super) scratch: &'a mut Scratch<I>,
    pub(super) out: &'a mut [I::Limb],
    pub(super) a: &'a [I::Limb],
    pub(super) b: Option<&'a [I::Limb]>,
}

impl<I: Isa> WithTile for Product<'_, I> {
    #[inline(always)]
    fn call<const T: usize>(self) {
        let Self { isa, reducer, scratch, out, a, b } = self;
        let (a, b) = (blocks::<_, T>(a), b.map(blocks::<_, T>));
        if let [a] = a {
            // One tile's columns never leave the registers.
            let mut columns = [[isa.zero_sum(); T]; 2];
            match b {
                Some(b) => tile::multiply::<I, T, false>(isa, &mut columns, a, &b[0]),
                None => tile::square(isa, &mut columns, a),
            }
            return reducer.finish(isa, out, &mut columns);
        }

        let (columns, sums) = scratch.sums.as_chunks_mut().0.split_at_mut(2 * a.len());
        let radix = I::MULTIPLIER.radix(a.len() * T);
        let karatsuba_blocks = 1 << I::MULTIPLIER.spare_bits(radix);
        let mut work = Work { isa, karatsuba_blocks, sums, limbs: scratch.limbs.as_chunks_mut().0 };
        match b {
            Some(b) => work.multiply(columns, a, &b[..a.len()]),
            None => work.square(columns, a),
        }
        reducer.reduce(work, out, columns);
    }
}

/// The unused part of a [`Scratch`], in blocks of T.
struct Work<'a, I: Isa, const T: usize> {
    isa: I,
    /// The longest factors, in blocks, whose sums still fit the multiplier at the last level.
    karatsuba_blocks: usize,
    sums: &'a mut [[I::Sum; T]],
    limbs: &'a mut [[I::Limb; T]],
}

impl<I: Isa, const T: usize> Work<'_, I, T> {
    /// Sets aside blocks of sums and of limbs, and returns them with what is left.
    #[inline(always)]
    fn take(
        &mut self,
        sums: usize,
        limbs: usize,
    ) -> (&mut [[I::Sum; T]], &mut [[I::Limb; T]], Work<'_, I, T>) {
        let (taken_sums, sums) = self.sums.split_at_mut(sums);
        let (taken_limbs, limbs) = self.limbs.split_at_mut(limbs);
        (
            taken_sums,
            taken_limbs,
            Work { isa: self.isa, karatsuba_blocks: self.karatsuba_blocks, sums, limbs },
        )
    }
}

#[inline(always)]
fn blocks<L, const T: usize>(limbs: &[L]) -> &[[L; T]] {
    limbs.as_chunks().0
}

/// Blocks `at` and `at + 1`, which one tile writes.
#[inline(always)]
fn window<S, const T: usize>(columns: &mut [[S; T]], at: usize) -> &mut [[S; T]; 2] {
    columns[at..].first_chunk_mut().expect("a product has twice the blocks of a factor")
}

const fn splits<I: Isa>() -> bool {
    matches!(I::MULTIPLIER, Multiplier::Split52)
}
