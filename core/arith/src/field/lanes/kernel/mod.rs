//! Montgomery products on unsaturated limbs, for every back end and width.
//!
//! A product is first formed as 2n column sums, without carries, and then reduced. Both halves
//! are built from straight-line tiles small enough to stay in registers.

mod columns;
pub(super) mod fused;
mod last_block;
mod product;
mod reduce;
pub(super) mod tile;

use std::cell::RefCell;
use std::hint::black_box;

use super::layout::Shape;
use super::width::{Width, WithTile};
use crate::isa::{Isa, Multiplier};

use columns::{Paired, Squared};
pub(super) use reduce::Reducer;

type Columns<I, const T: usize> = [[<I as Isa>::Sum; T]];
type Factor<I, const T: usize> = [[<I as Isa>::Limb; T]];

/// Working memory that a field keeps, so that a product neither allocates nor clears any.
pub(super) struct Scratch<I: Isa> {
    isa: I,
    sums: Box<[I::Sum]>,
    limbs: Box<[I::Limb]>,
}

impl<I: Isa> Scratch<I> {
    pub(super) fn new(isa: I, shape: Shape) -> Self {
        // Sums: 2n columns, then 2n for a product that is added to them and under 2n for Karatsuba's middle terms.
        // Limbs: n/2 for a fold's digits and under 2n for Karatsuba's factors.
        let n = shape.limbs();
        Self { isa, sums: vec![isa.zero_sum(); 6 * n].into(), limbs: vec![isa.splat(0); 3 * n].into() }
    }

    /// The product's columns, and the rest.
    #[inline(always)]
    fn divide<const T: usize>(&mut self, isa: I, shape: Shape) -> (&mut [[I::Sum; T]], Work<'_, I, T>) {
        let n = shape.blocks * T;
        let (columns, sums) = self.sums[..6 * n].as_chunks_mut().0.split_at_mut(2 * shape.blocks);
        let karatsuba_blocks =
            1 << (I::MULTIPLIER.spare_bits(I::MULTIPLIER.radix(n)) - tile::sign_bits::<I>());
        (columns, Work { isa, karatsuba_blocks, sums, limbs: self.limbs[..3 * n].as_chunks_mut().0 })
    }
}

impl<I: Isa> Drop for Scratch<I> {
    fn drop(&mut self) {
        self.sums.fill(self.isa.zero_sum());
        self.limbs.fill(self.isa.splat(0));
        zeroize::optimization_barrier(&(&*self.sums, &*self.limbs));
    }
}

/// out = a·b/R, or a²/R without `b`.
pub(super) struct Product<'a, I: Isa, W> {
    pub(super) isa: I,
    pub(super) width: W,
    pub(super) reducer: &'a Reducer<I>,
    pub(super) scratch: &'a RefCell<Scratch<I>>,
    pub(super) out: &'a mut [I::Limb],
    pub(super) a: &'a [I::Limb],
    pub(super) b: Option<&'a [I::Limb]>,
}

impl<I: Isa, W: Width> WithTile for Product<'_, I, W> {
    #[inline(always)]
    fn call<const T: usize>(self) {
        let Self { isa, width, reducer, scratch, out, a, b } = self;
        let a = blocks::<_, T>(a);
        let b = b.map(blocks::<_, T>);
        if const { matches!((W::BLOCKS, I::MULTIPLIER), (Some(1), Multiplier::Whole64)) } {
            return match b {
                Some(b) => reducer.follow::<T>(isa, out, Paired::new(isa, &a[0], &b[0])),
                None => reducer.follow::<T>(isa, out, Squared::new(isa, &a[0])),
            };
        }
        if const { matches!(W::BLOCKS, Some(1)) } {
            // One tile's columns need no scratch, and IFMA's never leave the registers.
            let mut columns = [[isa.zero_sum(); T]; 2];
            match b {
                Some(b) => tile::multiply_narrow::<I, T, false>(isa, &mut columns, &a[0], &b[0]),
                None => tile::square(isa, &mut columns, &a[0]),
            }
            // With few vector registers, the product must be stored before its reduction starts.
            if const { matches!(I::MULTIPLIER, Multiplier::Whole32) } {
                columns = *isa.reloaded(&columns);
            }
            return reducer.finish(isa, I::MULTIPLIER.radix(T), out, &mut columns);
        }
        let scratch = &mut *scratch.borrow_mut();
        let (columns, mut work) = scratch.divide(isa, width.shape());
        match b {
            Some(b) if const { matches!(W::BLOCKS, Some(2)) } => {
                work.multiply_halves::<true>(columns, a, &b[..a.len()])
            }
            None if const { matches!(W::BLOCKS, Some(2)) } => work.square_halves::<true>(columns, a),
            Some(b) if const { W::BLOCKS.is_some() } => {
                work.multiply_halves::<false>(columns, a, &b[..a.len()])
            }
            None if const { W::BLOCKS.is_some() } => work.square_halves::<false>(columns, a),
            Some(b) => work.multiply(columns, a, b),
            None => work.square(columns, a),
        }
        reduce::<I, W, T>(isa, width, reducer, scratch, out);
    }
}

/// out = Σ a·b/R, with one reduction.
pub(super) struct Dot<'a, I: Isa, W, Terms> {
    pub(super) isa: I,
    pub(super) width: W,
    pub(super) reducer: &'a Reducer<I>,
    pub(super) scratch: &'a RefCell<Scratch<I>>,
    pub(super) out: &'a mut [I::Limb],
    pub(super) terms: Terms,
}

impl<'t, I: Isa<Limb: 't>, W: Width, Terms: Iterator<Item = [&'t [I::Limb]; 2]>> WithTile
    for Dot<'_, I, W, Terms>
{
    #[inline(always)]
    fn call<const T: usize>(self) {
        let Self { isa, width, reducer, scratch, out, terms } = self;
        if const { matches!(W::BLOCKS, Some(1)) } {
            let mut columns = [[isa.zero_sum(); T]; 2];
            for [a, b] in terms {
                tile::multiply_narrow::<I, T, true>(isa, &mut columns, &blocks(a)[0], &blocks(b)[0]);
            }
            return reducer.finish(isa, I::MULTIPLIER.radix(T), out, &mut columns);
        }
        let scratch = &mut *scratch.borrow_mut();
        let (columns, mut work) = scratch.divide::<T>(isa, width.shape());
        columns.as_flattened_mut().fill(isa.zero_sum());
        for [a, b] in terms {
            work.multiply_add(columns, blocks(a), blocks(b));
        }
        reduce::<I, W, T>(isa, width, reducer, scratch, out);
    }
}

/// Products and squares share this one copy of the reduction.
#[inline(always)]
fn reduce<I: Isa, W: Width, const T: usize>(
    isa: I,
    width: W,
    reducer: &Reducer<I>,
    scratch: &mut Scratch<I>,
    out: &mut [I::Limb],
) {
    isa.enter(
        #[inline(always)]
        move || {
            let (columns, work) = scratch.divide::<T>(isa, width.shape());
            let length = width.shape().blocks * T;
            let radix = I::MULTIPLIER.radix(length);
            // If the optimiser knows a varying radix to be small, it drops the masks that mark 32-bit products.
            let varies = const { W::SHAPE.is_none() && matches!(I::MULTIPLIER, Multiplier::Whole32) };
            let radix = if varies { black_box(radix) } else { radix };
            reducer.reduce(work, radix, &mut out[..length], columns);
        },
    );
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
    fn take(&mut self, sums: usize, limbs: usize) -> (&mut Columns<I, T>, &mut Factor<I, T>, Work<'_, I, T>) {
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

pub(super) const fn splits<I: Isa>() -> bool {
    matches!(I::MULTIPLIER, Multiplier::Split52)
}
