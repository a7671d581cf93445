//! Montgomery reduction of 2n column sums to n limbs.
//!
//! The low columns are folded upward: digits q that fill h limbs from column u are replaced by
//! q·(1/β^h mod p) at column u + h. No digit waits for a multiplication, and a fold of several
//! blocks is a plain product, which Karatsuba speeds up. The folds take h = n/2, n/4, ..., T,
//! then one limb at a time; only the last limb takes Montgomery's own step.
//!
//! Each block fold has u + 2h = n and so adds less than Rp. So do the limb folds together, and so
//! does the last step. The result is below T/R + (log2(blocks) + 2)p.

use super::columns::Columns;
use super::last_block::LastBlock;
use super::{Work, blocks, splits, window};
use crate::field::lanes::layout::Layout;
use crate::isa::{Isa, Word};
use crate::secret::are_all_zero;

/// A layout's reduction constants, in every lane.
pub(in crate::field::lanes) struct Reducer<I: Isa> {
    p: Box<[I::Limb]>,
    limb_fold: Box<[I::Limb]>,
    block_folds: Box<[I::Limb]>,
    negated_inverse: I::Limb,
}

impl<I: Isa> Reducer<I> {
    pub(in crate::field::lanes) fn new(isa: I, layout: &Layout) -> Self {
        let splat = |limbs: &[u64]| limbs.iter().map(|&limb| isa.splat(limb)).collect();
        Self {
            p: splat(&layout.multiples[..layout.shape.limbs()]),
            limb_fold: splat(&layout.limb_fold),
            block_folds: splat(&layout.block_folds),
            negated_inverse: isa.splat(layout.negated_inverse),
        }
    }

    #[inline(always)]
    pub(super) fn reduce<const T: usize>(
        &self,
        mut work: Work<'_, I, T>,
        radix: u32,
        out: &mut [I::Limb],
        mut columns: &mut [[I::Sum; T]],
    ) {
        let isa = work.isa;
        let length = columns.len() / 2;
        debug_assert!(
            out.len() + 2 <= I::MULTIPLIER.capacity(radix),
            "a column holds n products and a carry"
        );
        make_room(isa, columns.as_flattened_mut(), radix);

        for level in 0..length.ilog2() as usize {
            let fold = &blocks::<_, T>(&self.block_folds)[level * length..][..length];
            let folded = length >> (level + 1);
            let (low, high) = columns.split_at_mut(folded);
            let (_, digits, mut rest) = work.take(0, folded);
            let carry = carry_into(isa, digits.as_flattened_mut(), low.as_flattened(), radix);
            high[0][0] = high[0][0] + carry;
            for part in 0..2 << level {
                rest.multiply_add(&mut high[part * folded..], digits, &fold[part * folded..][..folded]);
            }
            columns = high;
        }
        self.finish(isa, radix, out, columns);
    }

    /// Clears the one low block that is left, and carries the rest into `out`.
    #[inline(always)]
    pub(super) fn finish<const T: usize>(
        &self,
        isa: I,
        radix: u32,
        out: &mut [I::Limb],
        columns: &mut [[I::Sum; T]],
    ) {
        let excess = if const { splits::<I>() } {
            self.clear_last_block(isa, radix, columns);
            carry_into(isa, out, columns[1..].as_flattened(), radix)
        } else {
            self.clear_and_carry(isa, radix, out, columns)
        };
        debug_assert!(are_all_zero(isa.unpack(isa.narrow(excess))), "a reduced product is below R");
    }

    /// Reduces a single tile's columns as they are formed, so that none is stored.
    #[inline(always)]
    pub(super) fn follow<const T: usize>(&self, isa: I, out: &mut [I::Limb], mut columns: impl Columns<I>) {
        let mut carry = isa.zero_sum();
        let block = self.block::<T>(0, 1, I::MULTIPLIER.radix(T));
        block.add_by_columns::<true, true>(isa, &mut columns, &mut [isa.splat(0); T], &mut carry, out);
        debug_assert!(are_all_zero(isa.unpack(isa.narrow(carry))), "a reduced product is below R");
    }

    /// For a split multiplier.
    #[inline(always)]
    pub(super) fn clear_last_block<const T: usize>(&self, isa: I, radix: u32, columns: &mut [[I::Sum; T]]) {
        let mut digits = [isa.splat(0); T];
        let count = columns.len() - 1;
        self.block(0, count, radix).add_by_rows::<true>(isa, window(columns, 0), &mut digits);
        for block in 1..count {
            self.block(block, count, radix).add_by_rows::<false>(isa, window(columns, block), &mut digits);
        }
    }

    /// For the other multipliers. It returns the carry out of the last limb.
    #[inline(always)]
    fn clear_and_carry<const T: usize>(
        &self,
        isa: I,
        radix: u32,
        out: &mut [I::Limb],
        columns: &mut [[I::Sum; T]],
    ) -> I::Sum {
        let mut digits = [isa.splat(0); T];
        let mut carry = isa.zero_sum();
        let last = columns.len() - 2;
        let out = &mut out[..(last + 1) * T];
        macro_rules! add {
            ($block:expr, $is_first:literal, $is_last:literal) => {
                self.block($block, last + 1, radix).add_by_columns::<$is_first, $is_last>(
                    isa,
                    window(columns, $block),
                    &mut digits,
                    &mut carry,
                    &mut out[usize::saturating_sub($block, 1) * T..],
                )
            };
        }
        if last == 0 {
            add!(0, true, true);
            return carry;
        }
        add!(0, true, false);
        for block in 1..last {
            add!(block, false, false);
        }
        add!(last, false, true);
        carry
    }

    #[inline(always)]
    fn block<const T: usize>(&self, index: usize, count: usize, radix: u32) -> LastBlock<'_, I, T> {
        // Each call then makes the same bounds check, and no later one splits the products.
        LastBlock {
            limb_fold: &blocks(&self.limb_fold[..count * T])[index],
            p: &blocks(&self.p[..count * T])[index],
            negated_inverse: self.negated_inverse,
            radix,
        }
    }
}

/// Reduction adds up to n products and a carry to a column. Carries out of the middle columns,
/// which hold too many products already to take those.
#[inline(always)]
fn make_room<I: Isa>(isa: I, columns: &mut [I::Sum], radix: u32) {
    let n = columns.len() / 2;
    // Column c holds min(c + 1, 2n − 1 − c) products.
    let allowed = I::MULTIPLIER.capacity(radix) - n - 1;
    if allowed >= n {
        return;
    }
    for column in allowed..2 * n - 1 - allowed {
        columns[column + 1] = columns[column + 1] + columns[column].shift_right(radix);
        columns[column] = isa.widen(isa.low(isa.narrow(columns[column]), radix));
    }
}

/// Writes the columns' value as limbs below β, and returns the carry out of the last.
#[inline(always)]
fn carry_into<I: Isa>(isa: I, out: &mut [I::Limb], columns: &[I::Sum], radix: u32) -> I::Sum {
    let mut carry = isa.zero_sum();
    for (limb, &column) in out.iter_mut().zip(columns) {
        let sum = column + carry;
        *limb = isa.low(isa.narrow(sum), radix);
        carry = sum.shift_right(radix);
    }
    carry
}
