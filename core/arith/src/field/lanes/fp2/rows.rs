//! Products row by row, for a split multiplier and a p whose limbs below the top one are all ones.
//!
//! These multiply so quickly that a chain of carries before or after would take as long. So each row carries its
//! own digit and reduces the column that it completes, while the multiplier is busy with the next.

use super::super::kernel::tile::add_row;
use crate::isa::{Isa, Word};
use crate::unroll::{below, unroll};

const RADIX: u32 = 52;

type Limbs<I, const T: usize> = [<I as Isa>::Limb; T];
type Sums<I, const T: usize> = [[<I as Isa>::Sum; T]; 2];

/// A product's operands.
pub(super) struct Rows<'a, I: Isa, const T: usize> {
    digits: &'a Limbs<I, T>,
    factor: &'a Limbs<I, T>,
}

impl<'a, I: Isa, const T: usize> Rows<'a, I, T> {
    /// Of parts that have one block. Only `factor` must have been carried.
    #[inline(always)]
    pub(super) fn new(digits: &'a [Limbs<I, T>], factor: &'a [Limbs<I, T>]) -> Self {
        Self { digits: &digits[0], factor: &factor[0] }
    }

    #[inline(always)]
    pub(super) fn multiply(self, isa: I, out: &mut Sums<I, T>) {
        isa.enter(
            #[inline(always)]
            move || {
                let factor = *self.factor;
                let mut sums = [[isa.zero_sum(); T]; 2];
                let mut digit = isa.splat(0);
                unroll!(wide ROW < T => {
                    // The multiplier reads only the low 52 bits, so the digit needs no mask.
                    digit = self.digits[ROW] + digit.shift_right(RADIX);
                    add_row(isa, sums.as_flattened_mut(), ROW, digit, &factor);
                });
                *out = sums;
            },
        );
    }

    /// The product plus `addend`, over R, where p + 1 is `cofactor` times β^(T − 1).
    #[inline(always)]
    pub(super) fn reduce(self, isa: I, out: &mut Limbs<I, T>, addend: &Sums<I, T>, cofactor: &I::Limb) {
        isa.enter(
            #[inline(always)]
            move || {
                let factor = *self.factor;
                let mut blocks = *addend;
                let sums = blocks.as_flattened_mut();
                let mut digit = isa.splat(0);
                let mut column = isa.zero_sum();
                unroll!(wide ROW < T => {
                    digit = self.digits[ROW] + digit.shift_right(RADIX);
                    add_row(isa, sums, ROW, digit, &factor);
                    column = sums[ROW] + column.shift_right(RADIX);
                    add_row(isa, sums, ROW + T - 1, isa.narrow(column), &[*cofactor]);
                });
                unroll!(wide LIMB < T => {
                    column = sums[T + LIMB] + column.shift_right(RADIX);
                    out[LIMB] = isa.low(isa.narrow(column), RADIX);
                });
            },
        );
    }
}
