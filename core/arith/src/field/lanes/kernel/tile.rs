//! Straight-line products of T limbs by T limbs.
//!
//! IFMA's accumulation takes four cycles, so it goes row by row, with a row's sums independent.
//! The other multipliers add in one cycle and have few registers, so they go column by column.

use super::splits;
use crate::isa::{Isa, Multiplier, Word};
use crate::secret::are_all_zero;
use crate::unroll::{below, unroll};

/// The limb of the second factor that meets `row` in `column`; huge if there is none.
const fn partner(column: usize, row: usize) -> usize {
    column.wrapping_sub(row)
}

/// Whether no limb has bits that the multiplier would drop.
#[inline(always)]
fn fits<I: Isa>(isa: I, limbs: &[I::Limb]) -> bool {
    let width = I::MULTIPLIER.radix(1) + I::MULTIPLIER.spare_bits(I::MULTIPLIER.radix(1));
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
        return multiply_by_pairs::<I, T, ADD>(isa, out.as_flattened_mut(), a, b);
    }
    let b = *b;
    if const { splits::<I>() } {
        *out = add_split_product(isa, if ADD { *out } else { [[isa.zero_sum(); T]; 2] }, a, b);
    } else {
        let out = out.as_flattened_mut();
        unroll!(wide_columns COLUMN < 2 * T => {
            let a = isa.reloaded(a);
            let mut sum = if ADD { out[COLUMN] } else { isa.zero_sum() };
            unroll!(wide ROW < T => {
                if const { partner(COLUMN, ROW) < T } {
                    sum = isa.mul_add(sum, a[ROW], b[partner(COLUMN, ROW)]);
                }
            });
            out[COLUMN] = sum;
        });
    }
}

/// A tile's product in T(T + 1)/2 products, which pays where a product costs more than two differences. For i < j,
/// aᵢbⱼ + aⱼbᵢ = (aᵢ − aⱼ)(bⱼ − bᵢ) + aᵢbᵢ + aⱼbⱼ (Scott, ePrint 2015/1247). Partial sums may wrap.
#[inline(always)]
fn multiply_by_pairs<I: Isa, const T: usize, const ADD: bool>(
    isa: I,
    out: &mut [I::Sum],
    a: &[I::Limb; T],
    b: &[I::Limb; T],
) {
    let mut diagonal = [isa.zero_sum(); T];
    unroll!(wide ROW < T => { diagonal[ROW] = isa.mul_add(diagonal[ROW], a[ROW], b[ROW]); });
    // Of the rows that reach this column.
    let mut diagonal_sum = isa.zero_sum();
    unroll!(wide_columns COLUMN < 2 * T => {
        let a = isa.reloaded(a);
        let b = isa.reloaded(b);
        diagonal_sum = if below(COLUMN, T) { diagonal_sum + diagonal[COLUMN % T] } else { diagonal_sum - diagonal[COLUMN % T] };
        let mut sum = if ADD { out[COLUMN] + diagonal_sum } else { diagonal_sum };
        unroll!(wide ROW < T => {
            if const { below(ROW, partner(COLUMN, ROW)) && partner(COLUMN, ROW) < T } {
                let other = partner(COLUMN, ROW);
                sum = isa.mul_add_signed(sum, a[ROW] - a[other], b[other] - b[ROW]);
            }
        });
        out[COLUMN] = sum;
    });
}

/// out = a²: twice the products above the diagonal, plus the diagonal.
#[inline(always)]
pub(super) fn square<I: Isa, const T: usize>(isa: I, out: &mut [[I::Sum; T]; 2], a: &[I::Limb; T]) {
    debug_assert!(fits(isa, a), "a limb is wider than the multiplier");
    let a = *a;
    if const { splits::<I>() } {
        *out = split_square(isa, a);
    } else {
        let out = out.as_flattened_mut();
        unroll!(columns COLUMN < 2 * T => {
            let mut sum = isa.zero_sum();
            unroll!(ROW < T => {
                if const { below(ROW, partner(COLUMN, ROW)) && partner(COLUMN, ROW) < T } {
                    sum = isa.mul_add(sum, a[ROW], a[partner(COLUMN, ROW)]);
                }
            });
            sum = sum + sum;
            if COLUMN.is_multiple_of(2) {
                sum = isa.mul_add(sum, a[COLUMN / 2], a[COLUMN / 2]);
            }
            out[COLUMN] = sum;
        });
    }
}

/// One block of the constants that clear the last T low columns.
pub(super) struct LastBlock<'a, I: Isa, const T: usize> {
    pub(super) limb_fold: &'a [I::Limb; T],
    pub(super) p: &'a [I::Limb; T],
    pub(super) negated_inverse: I::Limb,
    pub(super) radix: u32,
}

impl<I: Isa, const T: usize> LastBlock<'_, I, T> {
    /// Adds digit i times 1/β at column i + 1 for i < T − 1, and the last digit times p at column
    /// T − 1. The `FIRST` block chooses the digits, which clears its low T columns.
    #[inline(always)]
    pub(super) fn add<const FIRST: bool>(
        &self,
        isa: I,
        out: &mut [[I::Sum; T]; 2],
        digits: &mut [I::Limb; T],
    ) {
        let mut q = *digits;
        if const { splits::<I>() } {
            let mut blocks = *out;
            let sums = blocks.as_flattened_mut();
            unroll!(ROW < T - 1 => {
                if FIRST {
                    // The multiplier reads only the low 52 bits, so the digit needs no mask.
                    q[ROW] = isa.narrow(sums[ROW]);
                    sums[ROW + 1] = sums[ROW + 1] + sums[ROW].shift_right(self.radix);
                }
                add_row(isa, sums, ROW + 1, q[ROW], self.limb_fold);
            });
            if FIRST {
                q[T - 1] = self.last_digit(isa, sums[T - 1]);
            }
            add_row(isa, sums, T - 1, q[T - 1], self.p);
            if FIRST {
                sums[T] = sums[T] + sums[T - 1].shift_right(self.radix);
            } else {
                out[0] = blocks[0];
            }
            out[1] = blocks[1];
        } else {
            let out = out.as_flattened_mut();
            let mut carry = isa.zero_sum();
            unroll!(columns COLUMN < 2 * T => {
                let limb_fold = isa.reloaded(self.limb_fold);
                let mut sum = out[COLUMN];
                unroll!(ROW < T - 1 => {
                    if const { partner(COLUMN, ROW + 1) < T } {
                        sum = isa.mul_add(sum, q[ROW], limb_fold[partner(COLUMN, ROW + 1)]);
                    }
                });
                if FIRST && below(COLUMN, T + 1) {
                    sum = sum + carry;
                }
                if FIRST && COLUMN + 1 < T {
                    q[COLUMN % T] = isa.low(isa.narrow(sum), self.radix);
                } else if FIRST && COLUMN + 1 == T {
                    q[T - 1] = self.last_digit(isa, sum);
                }
                if const { partner(COLUMN, T - 1) < T } {
                    sum = isa.mul_add(sum, q[T - 1], self.p[partner(COLUMN, T - 1)]);
                }
                if FIRST && below(COLUMN, T) {
                    carry = sum.shift_right(self.radix);
                } else {
                    out[COLUMN] = sum;
                }
            });
            let _ = carry;
        }
        if FIRST {
            *digits = q;
        }
    }

    /// Montgomery's digit: −column/p mod β.
    #[inline(always)]
    fn last_digit(&self, isa: I, column: I::Sum) -> I::Limb {
        let product = isa.mul_add(isa.zero_sum(), isa.narrow(column), self.negated_inverse);
        if splits::<I>() { isa.narrow(product) } else { isa.low(isa.narrow(product), self.radix) }
    }
}
