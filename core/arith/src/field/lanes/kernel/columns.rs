//! A tile's product or square as a stream of columns, which a reduction can take without storing them.

use super::tile::{fits, leaves_bits, partner, sign_bits};
use crate::isa::Isa;
use crate::unroll::{below, unroll};

const fn is_above_diagonal(column: usize, row: usize, tile: usize) -> bool {
    row < partner(column, row) && partner(column, row) < tile
}

/// The columns of a sum, which are read once each, from the lowest.
pub(super) trait Columns<I: Isa> {
    fn column<const COLUMN: usize>(&mut self, isa: I) -> I::Sum;

    /// Replaces a column that a later block will add to.
    #[inline(always)]
    fn keep<const COLUMN: usize>(&mut self, _: I::Sum) {
        unreachable!("only stored columns have a later block");
    }
}

/// A tile's product in T(T + 1)/2 products. For i < j, aᵢbⱼ + aⱼbᵢ = (aᵢ − aⱼ)(bⱼ − bᵢ) + aᵢbᵢ + aⱼbⱼ
/// (Scott, ePrint 2015/1247). Partial sums may wrap.
pub(super) struct Diagonal<I: Isa, const T: usize> {
    terms: [I::Sum; T],
    /// The sum of aᵢbᵢ over the rows that reach the column.
    sum: I::Sum,
}

impl<I: Isa, const T: usize> Diagonal<I, T> {
    #[inline(always)]
    pub(super) fn new(isa: I) -> Self {
        Self { terms: [isa.zero_sum(); T], sum: isa.zero_sum() }
    }

    /// The next column of a·b, for the first `size` limbs of each. It reads no limb above the column.
    #[inline(always)]
    pub(super) fn column(
        &mut self,
        isa: I,
        column: usize,
        size: usize,
        [a, b]: [&[I::Limb; T]; 2],
    ) -> I::Sum {
        let row = column % size;
        if column >= 2 * size - 1 {
            return isa.zero_sum();
        } else if column < size {
            self.terms[row] = isa.mul(a[row], b[row]);
            self.sum = self.sum + self.terms[row];
        } else {
            self.sum = self.sum - self.terms[row];
        }
        let mut sum = self.sum;
        unroll!(wide ROW < T => {
            if is_above_diagonal(column, ROW, size) {
                let other = partner(column, ROW);
                sum = isa.mul_add_signed(sum, a[ROW] - a[other], b[other] - b[ROW]);
            }
        });
        sum
    }
}

/// A tile's product, by the pairs of [`Diagonal`].
pub(super) struct Paired<'a, I: Isa, const T: usize> {
    factors: [&'a [I::Limb; T]; 2],
    diagonal: Diagonal<I, T>,
}

impl<'a, I: Isa, const T: usize> Paired<'a, I, T> {
    #[inline(always)]
    pub(super) fn new(isa: I, a: &'a [I::Limb; T], b: &'a [I::Limb; T]) -> Self {
        let sign = sign_bits::<I>();
        debug_assert!(
            leaves_bits(isa, a, sign) && leaves_bits(isa, b, sign),
            "a limb leaves no bit for a sign"
        );
        Self { factors: [a, b], diagonal: Diagonal::new(isa) }
    }
}

impl<I: Isa, const T: usize> Columns<I> for Paired<'_, I, T> {
    #[inline(always)]
    fn column<const COLUMN: usize>(&mut self, isa: I) -> I::Sum {
        self.factors = [isa.reloaded(self.factors[0]), isa.reloaded(self.factors[1])];
        self.diagonal.column(isa, COLUMN, T, self.factors)
    }
}

/// A tile's square: twice the products above the diagonal, plus the diagonal.
pub(super) struct Squared<'a, I: Isa, const T: usize>(&'a [I::Limb; T]);

impl<'a, I: Isa, const T: usize> Squared<'a, I, T> {
    #[inline(always)]
    pub(super) fn new(isa: I, a: &'a [I::Limb; T]) -> Self {
        debug_assert!(fits(isa, a), "a limb is wider than the multiplier");
        Self(a)
    }
}

impl<I: Isa, const T: usize> Columns<I> for Squared<'_, I, T> {
    #[inline(always)]
    fn column<const COLUMN: usize>(&mut self, isa: I) -> I::Sum {
        if const { I::LANES == 1 } {
            self.0 = isa.reloaded(self.0);
        }
        let a = self.0;
        let mut sum = isa.zero_sum();
        unroll!(ROW < T => {
            if const { is_above_diagonal(COLUMN, ROW, T) } {
                let other = a[partner(COLUMN, ROW)];
                let is_first = ROW == 0 || partner(COLUMN, ROW) == T - 1;
                sum = if is_first { isa.mul(a[ROW], other) } else { isa.mul_add(sum, a[ROW], other) };
            }
        });
        sum = sum + sum;
        if COLUMN.is_multiple_of(2) { isa.mul_add(sum, a[COLUMN / 2], a[COLUMN / 2]) } else { sum }
    }
}

impl<I: Isa, const T: usize> Columns<I> for [[I::Sum; T]; 2] {
    #[inline(always)]
    fn column<const COLUMN: usize>(&mut self, _: I) -> I::Sum {
        self.as_flattened()[COLUMN]
    }

    #[inline(always)]
    fn keep<const COLUMN: usize>(&mut self, sum: I::Sum) {
        self.as_flattened_mut()[COLUMN] = sum;
    }
}
