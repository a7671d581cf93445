//! The end of a reduction, which clears the last T low columns one limb at a time.

use super::columns::{Columns, Diagonal};
use super::splits;
use super::tile::{add_row, partner};
use crate::isa::{Isa, Word};
use crate::unroll::{below, unroll};

/// One block of the constants that clear the last T low columns.
pub(super) struct LastBlock<'a, I: Isa, const T: usize> {
    pub(super) limb_fold: &'a [I::Limb; T],
    pub(super) p: &'a [I::Limb; T],
    pub(super) negated_inverse: I::Limb,
    pub(super) radix: u32,
}

/// Both ways add digit i times 1/β at column i + 1 for i < T − 1, and the last digit times p at column
/// T − 1. The `FIRST` block chooses the digits, which clears its low T columns.
impl<I: Isa, const T: usize> LastBlock<'_, I, T> {
    /// The way of a split multiplier. It leaves the columns uncarried.
    #[inline(always)]
    pub(super) fn add_by_rows<const FIRST: bool>(
        &self,
        isa: I,
        out: &mut [[I::Sum; T]; 2],
        digits: &mut [I::Limb; T],
    ) {
        let mut q = *digits;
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
            *digits = q;
        } else {
            out[0] = blocks[0];
        }
        out[1] = blocks[1];
    }

    /// The way of the other multipliers. A column is carried as soon as it is complete, so that the chain of carries
    /// runs beside the products. The low columns are complete here, and in the `LAST` block so are the high ones.
    /// Those that are not cleared become `limbs`.
    #[inline(always)]
    pub(super) fn add_by_columns<const FIRST: bool, const LAST: bool>(
        &self,
        isa: I,
        columns: &mut impl Columns<I>,
        digits: &mut [I::Limb; T],
        carry: &mut I::Sum,
        limbs: &mut [I::Limb],
    ) {
        let mut q = *digits;
        let mut limb_fold = self.limb_fold;
        let mut diagonal = Diagonal::<I, T>::new(isa);
        let limbs = &mut limbs[..T * (usize::from(!FIRST) + usize::from(LAST))];
        unroll!(columns COLUMN < 2 * T => {
            limb_fold = isa.reloaded(limb_fold);
            let is_cleared = FIRST && below(COLUMN, T);
            let is_complete = LAST || below(COLUMN, T);
            let mut sum = columns.column::<COLUMN>(isa);
            if I::REDUCES_BY_PAIRS {
                sum = sum + diagonal.column(isa, COLUMN.wrapping_sub(1), T - 1, [&q, limb_fold]);
                // The fold's top limb has no digit to pair with.
                if const { partner(COLUMN, T) < T - 1 } {
                    sum = isa.mul_add(sum, q[partner(COLUMN, T)], limb_fold[T - 1]);
                }
                if is_cleared {
                    sum = sum + *carry;
                }
            }
            unroll!(ROW < T - 1 => {
                if const { !I::REDUCES_BY_PAIRS && partner(COLUMN, ROW + 1) < T } {
                    // The newest digit arrives late, so its product must not wait in the middle of a sum.
                    if is_cleared && ROW + 1 == COLUMN {
                        sum = (sum.opaque() + *carry).opaque();
                    }
                    sum = isa.mul_add(sum, q[ROW], limb_fold[partner(COLUMN, ROW + 1)]);
                }
            });
            if FIRST && COLUMN + 1 < T {
                q[COLUMN % T] = isa.low(isa.narrow(sum), self.radix);
            } else if FIRST && COLUMN + 1 == T {
                q[T - 1] = self.last_digit(isa, sum);
            }
            if const { partner(COLUMN, T - 1) < T } {
                sum = isa.mul_add(sum, q[T - 1], self.p[partner(COLUMN, T - 1)]);
            }
            if is_complete && !is_cleared {
                sum = sum.opaque() + *carry;
                limbs[COLUMN.wrapping_sub(if FIRST { T } else { 0 })] = isa.low(isa.narrow(sum), self.radix);
            }
            if is_complete {
                *carry = sum.shift_right(self.radix);
            } else {
                columns.keep::<COLUMN>(sum);
            }
        });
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
