//! Straight-line products of T limbs by T limbs.
//!
//! IFMA's accumulation takes four cycles, so it goes row by row, with a row's sums independent.
//! The other multipliers add in one cycle and have few registers, so they go column by column.

use super::columns::{Columns, Paired, Squared};
use super::splits;
use crate::isa::{Isa, Multiplier, Word};
use crate::secret::are_all_zero;
use crate::unroll::{below, unroll};

/// The limb of the second factor that meets `row` in `column`; huge if there is none.
pub(super) const fn partner(column: usize, row: usize) -> usize {
    column.wrapping_sub(row)
}

/// The limbs of the first factor that fit in AVX2's registers beside the whole second factor.
const HELD_LIMBS: usize = 4;

/// A copy whose first `count` limbs are loaded now, and so stay in registers.
#[inline(always)]
fn held<I: Isa, const T: usize>(limbs: &[I::Limb; T], count: usize) -> [I::Limb; T] {
    let mut copy = *limbs;
    unroll!(wide ROW < T => {
        if below(ROW, count) {
            copy[ROW] = limbs[ROW].opaque();
        }
    });
    copy
}

/// Whether no limb has bits that the multiplier would drop.
#[inline(always)]
pub(super) fn fits<I: Isa>(isa: I, limbs: &[I::Limb]) -> bool {
    leaves_bits(isa, limbs, 0)
}

/// The bit that pairs take for the sign of a difference, unless the multiplier has already set it aside.
pub(super) const fn sign_bits<I: Isa>() -> u32 {
    (I::TAKES_PAIRS && matches!(I::MULTIPLIER, Multiplier::Whole32)) as u32
}

/// Whether every limb leaves this many of the multiplier's bits unused.
#[inline(always)]
pub(super) fn leaves_bits<I: Isa>(isa: I, limbs: &[I::Limb], unused: u32) -> bool {
    let width = I::MULTIPLIER.radix(1) + I::MULTIPLIER.spare_bits(I::MULTIPLIER.radix(1)) - unused;
    let mut bits = isa.splat(0);
    for &limb in limbs {
        bits = bits | limb;
    }
    are_all_zero(isa.unpack(bits).map(|lane| lane.unbounded_shr(width)))
}

/// sums[at..] += digit·factor, with a split multiplier.
#[inline(always)]
pub(in crate::field::lanes) fn add_row<I: Isa, const T: usize>(
    isa: I,
    sums: &mut [I::Sum],
    at: usize,
    digit: I::Limb,
    factor: &[I::Limb; T],
) {
    unroll!(wide J < T => { sums[at + J] = isa.mul_add(sums[at + J], digit, factor[J]); });
    unroll!(wide J < T => { sums[at + J + 1] = isa.mul_add_high(sums[at + J + 1], digit, factor[J]); });
}

/// sums + a·b, with a split multiplier, which reads only the low 52 bits of a limb.
#[inline(always)]
pub(in crate::field::lanes) fn add_split_product<I: Isa, const T: usize>(
    isa: I,
    mut sums: [[I::Sum; T]; 2],
    a: &[I::Limb; T],
    b: [I::Limb; T],
) -> [[I::Sum; T]; 2] {
    unroll!(wide ROW < T => { add_row(isa, sums.as_flattened_mut(), ROW, a[ROW], &b); });
    sums
}

/// a², likewise.
#[inline(always)]
pub(in crate::field::lanes) fn split_square<I: Isa, const T: usize>(
    isa: I,
    a: [I::Limb; T],
) -> [[I::Sum; T]; 2] {
    let mut blocks = [[isa.zero_sum(); T]; 2];
    let sums = blocks.as_flattened_mut();
    unroll!(ROW < T => {
        unroll!(J < T => {
            if const { below(ROW, J) } {
                sums[ROW + J] = isa.mul_add(sums[ROW + J], a[ROW], a[J]);
            }
        });
        unroll!(J < T => {
            if const { below(ROW, J) } {
                sums[ROW + J + 1] = isa.mul_add_high(sums[ROW + J + 1], a[ROW], a[J]);
            }
        });
    });
    unroll!(J < T => {
        sums[2 * J] = isa.mul_add(sums[2 * J] + sums[2 * J], a[J], a[J]);
        sums[2 * J + 1] = isa.mul_add_high(sums[2 * J + 1] + sums[2 * J + 1], a[J], a[J]);
    });
    blocks
}

/// out = a·b, or out += a·b with `ADD`.
#[inline(always)]
pub(in crate::field::lanes) fn multiply<I: Isa, const T: usize, const ADD: bool>(
    isa: I,
    out: &mut [[I::Sum; T]; 2],
    a: &[I::Limb; T],
    b: &[I::Limb; T],
) {
    debug_assert!(fits(isa, a) && fits(isa, b), "a limb is wider than the multiplier");
    if const { matches!(I::MULTIPLIER, Multiplier::Whole64) } {
        return multiply_by_pairs::<I, T, ADD>(isa, out, a, b);
    }
    if const { splits::<I>() } {
        *out = add_split_product(isa, if ADD { *out } else { [[isa.zero_sum(); T]; 2] }, a, *b);
    } else {
        let b = held::<I, T>(b, T);
        let out = out.as_flattened_mut();
        let first = held::<I, T>(a, HELD_LIMBS);
        unroll!(wide_columns COLUMN < 2 * T => {
            let a = isa.reloaded(a);
            let mut sum = if ADD { out[COLUMN] } else { isa.zero_sum() };
            unroll!(wide ROW < T => {
                if const { partner(COLUMN, ROW) < T } {
                    let limb = if below(ROW, HELD_LIMBS) { first[ROW] } else { a[ROW] };
                    sum = isa.mul_add(sum, limb, b[partner(COLUMN, ROW)]);
                }
            });
            out[COLUMN] = sum;
        });
    }
}

/// As [`multiply`], for limbs that leave the multiplier a bit for a sign.
#[inline(always)]
pub(super) fn multiply_narrow<I: Isa, const T: usize, const ADD: bool>(
    isa: I,
    out: &mut [[I::Sum; T]; 2],
    a: &[I::Limb; T],
    b: &[I::Limb; T],
) {
    if I::TAKES_PAIRS {
        multiply_by_pairs::<I, T, ADD>(isa, out, a, b)
    } else {
        multiply::<I, T, ADD>(isa, out, a, b)
    }
}

#[inline(always)]
fn multiply_by_pairs<I: Isa, const T: usize, const ADD: bool>(
    isa: I,
    out: &mut [[I::Sum; T]; 2],
    a: &[I::Limb; T],
    b: &[I::Limb; T],
) {
    let out = out.as_flattened_mut();
    let mut product = Paired::new(isa, a, b);
    unroll!(wide_columns COLUMN < 2 * T => {
        let column = product.column::<COLUMN>(isa);
        out[COLUMN] = if ADD { out[COLUMN] + column } else { column };
    });
}

/// out = a².
#[inline(always)]
pub(super) fn square<I: Isa, const T: usize>(isa: I, out: &mut [[I::Sum; T]; 2], a: &[I::Limb; T]) {
    if const { splits::<I>() } {
        debug_assert!(fits(isa, a), "a limb is wider than the multiplier");
        *out = split_square(isa, *a);
    } else {
        let a = held::<I, T>(a, T);
        let mut square = Squared::new(isa, &a);
        let out = out.as_flattened_mut();
        unroll!(columns COLUMN < 2 * T => { out[COLUMN] = square.column::<COLUMN>(isa); });
    }
}
