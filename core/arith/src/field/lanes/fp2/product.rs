//! Products of limbs, and Montgomery's reduction for a p whose low limbs are all ones.
//!
//! Since −1/p ≡ 1 (mod β), a column's digit q is its own low bits, and adding qp only adds qC further up.

use super::super::kernel::{splits, tile};
use super::layout::{Layout, radix};
use crate::isa::{Isa, Word};

/// One part of an element: B blocks of T limbs.
pub(super) type Part<I, const T: usize, const B: usize> = [[<I as Isa>::Limb; T]; B];
pub(super) type Columns<I, const T: usize, const B: usize> = [[[<I as Isa>::Sum; T]; 2]; B];

/// The one copy of a tile's straight-line code.
#[inline(always)]
fn multiply_tile<I: Isa, const T: usize>(isa: I, out: &mut [[I::Sum; T]; 2], factors: [&[I::Limb; T]; 2]) {
    let [a, b] = factors;
    isa.enter(
        #[inline(always)]
        move || tile::multiply::<I, T, false>(isa, out, a, b),
    );
}

/// Two blocks take Karatsuba's three tiles. Its middle columns may wrap, and the result does not.
#[inline(always)]
pub(super) fn multiply<I: Isa, const T: usize, const B: usize>(
    isa: I,
    out: &mut Columns<I, T, B>,
    middle: &mut [[I::Sum; T]; 2],
    [a, b]: [&Part<I, T, B>; 2],
) {
    if const { B == 1 } {
        return multiply_tile(isa, &mut out[0], [&a[0], &b[0]]);
    }
    isa.enter(
        #[inline(always)]
        move || {
            let [low, high] = out.as_mut_slice() else { unreachable!("a shape has one block or two") };
            let mut halves = [a[0], b[0]];
            for index in 0..T {
                halves[0][index] = a[0][index] + a[B - 1][index];
                halves[1][index] = b[0][index] + b[B - 1][index];
            }
            multiply_tile(isa, low, [&a[0], &b[0]]);
            multiply_tile(isa, high, [&a[B - 1], &b[B - 1]]);
            multiply_tile(isa, middle, halves.each_ref());
            for index in 0..T {
                let shared = low[1][index] - high[0][index];
                low[1][index] = middle[0][index] - low[0][index] + shared;
                high[0][index] = middle[1][index] - high[1][index] - shared;
            }
        },
    );
}

pub(super) struct Reducer<I: Isa> {
    zero_limbs: usize,
    cofactor: I::Limb,
    high_digit: Option<I::Limb>,
}

impl<I: Isa> Reducer<I> {
    pub(super) fn new(isa: I, layout: &Layout) -> Self {
        let [low, high] = layout.cofactor;
        let high_digit = (high != 0).then(|| isa.splat(high));
        Self { zero_limbs: layout.zero_limbs, cofactor: isa.splat(low), high_digit }
    }

    /// C, if it is the top one of this many limbs of p + 1.
    #[inline(always)]
    pub(super) fn top_limb(&self, limbs: usize) -> Option<&I::Limb> {
        (self.zero_limbs == limbs - 1).then_some(&self.cofactor)
    }

    /// Each of `out` becomes its columns, plus `shared`, over R. Their chains of carries run side by side.
    #[inline(always)]
    pub(super) fn reduce<const T: usize, const B: usize, const PARTS: usize>(
        &self,
        isa: I,
        out: &mut [Part<I, T, B>; PARTS],
        columns: &mut [Columns<I, T, B>; PARTS],
        shared: Option<&Columns<I, T, B>>,
    ) {
        let n = T * B;
        let radix = const { radix(I::MULTIPLIER, T * B) };
        let splits = const { splits::<I>() };
        let zero_limbs = self.zero_limbs.min(n - 1);
        let mut carries = [isa.zero_sum(); PARTS];
        let mut digit_of = {
            #[inline(always)]
            |columns: &[I::Sum], part: usize, index: usize| {
                let mut sum = columns[index];
                if let Some(shared) = shared {
                    sum = sum + shared.as_flattened().as_flattened()[index];
                }
                sum = sum + carries[part];
                carries[part] = sum.shift_right(radix);
                isa.narrow(sum)
            }
        };
        for index in 0..n {
            for (part, columns) in columns.iter_mut().enumerate() {
                let columns = columns.as_flattened_mut().as_flattened_mut();
                let digit = digit_of(columns, part, index);
                let at = index + zero_limbs;
                // A split multiplier reads only the low 52 bits.
                let digit = if splits { digit } else { isa.low(digit, radix) };
                columns[at] = isa.mul_add(columns[at], digit, self.cofactor);
                if splits {
                    columns[at + 1] = isa.mul_add_high(columns[at + 1], digit, self.cofactor);
                } else if let Some(high_digit) = self.high_digit {
                    columns[at + 1] = isa.mul_add(columns[at + 1], digit, high_digit);
                }
            }
        }
        for index in 0..n {
            for (part, columns) in columns.iter().enumerate() {
                let digit = digit_of(columns.as_flattened().as_flattened(), part, n + index);
                out[part].as_flattened_mut()[index] = isa.low(digit, radix);
            }
        }
    }
}
