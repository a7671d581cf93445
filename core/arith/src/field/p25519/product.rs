//! Products and carries on N limbs, as straight-line code.

use super::limbs::{Limbs, each};
use crate::isa::Multiplier;
use crate::isa::{Isa, Word};
use crate::unroll::{below, unroll};

#[inline(always)]
fn times_19<W: Word>(value: W) -> W {
    (value.shift_left(4).opaque() + value) + value.shift_left(1).opaque()
}

impl<I: Isa, const N: usize> Limbs<I, N> {
    /// The product of `a` and `b`. With `SQUARE`, `b` is `a`.
    #[inline(always)]
    pub(super) fn product<const SQUARE: bool>(self, a: [I::Limb; N], b: [I::Limb; N]) -> [I::Sum; N] {
        match I::MULTIPLIER {
            Multiplier::Split52 => self.split_product::<SQUARE>(a, b),
            _ => self.whole_product::<SQUARE>(a, b),
        }
    }

    /// A high half starts at bit 52 of a limb of 51, so it counts twice in the next column.
    #[inline(always)]
    fn split_product<const SQUARE: bool>(self, a: [I::Limb; N], b: [I::Limb; N]) -> [I::Sum; N] {
        let isa = self.0;
        let mut low = [isa.zero_sum(); 20];
        let mut high = [isa.zero_sum(); 20];
        // The last row first: the high columns still have to be multiplied by 19.
        unroll!(BACK < N => {
                    unroll!(BACKWARD < N => {
                        let row = N - 1 - BACK;
        let other = N - 1 - BACKWARD;
                        if !SQUARE || row < other {
                            high[row + other + 1] = isa.mul_add_high(high[row + other + 1], a[row], b[other]);
                            low[row + other] = isa.mul_add(low[row + other], a[row], b[other]);
                        }
                    });
                });
        if SQUARE {
            unroll!(columns COLUMN < 2 * N => {
                (low[COLUMN], high[COLUMN]) = (low[COLUMN] + low[COLUMN], high[COLUMN] + high[COLUMN]);
            });
            unroll!(ROW < N => {
                low[2 * ROW] = isa.mul_add(low[2 * ROW], a[ROW], a[ROW]);
                high[2 * ROW + 1] = isa.mul_add_high(high[2 * ROW + 1], a[ROW], a[ROW]);
            });
        }
        each!(limb => low[limb] + high[limb].shift_left(1) + times_19(low[limb + N] + high[limb + N].shift_left(1)))
    }

    #[inline(always)]
    fn whole_product<const SQUARE: bool>(self, a: [I::Limb; N], b: [I::Limb; N]) -> [I::Sum; N] {
        let isa = self.0;
        let twice_a = each!(limb => (a[limb] + a[limb]).opaque());
        let twice_b = each!(limb => (b[limb] + b[limb]).opaque());
        let has_room = matches!(I::MULTIPLIER, Multiplier::Whole64);
        let mut out = [isa.zero_sum(); N];
        unroll!(columns BACK < 2 * N - 1 => {
                    let column = (2 * N - 2).wrapping_sub(BACK);
                    let mut sum = if column < N || has_room { out[column % N] } else { isa.zero_sum() };
                    unroll!(ROW < N => {
                        let other = column.wrapping_sub(ROW);
                        if other < N && !(SQUARE && below(other, ROW)) {
                            // Two limbs' starts may add up to one more than their column's.
                            let is_shifted = Self::start(ROW) + Self::start(other) > Self::start(column);
                            let first = if SQUARE && other != ROW { twice_a[ROW] } else { a[ROW] };
                            let second = if is_shifted { twice_b[other] } else { b[other] };
                            sum = isa.mul_add(sum, first, if column >= N && has_room { times_19(second) } else { second });
                        }
                    });
                    if column < N || has_room {
                        out[column % N] = sum;
                    } else {
                        // 19 times a limb is past 32 bits, so the column is multiplied instead, in two halves.
                        let limb = column - N;
        let halves = [isa.low(isa.narrow(sum), 32), isa.narrow(sum.shift_right(32))];
                        out[limb] = isa.mul_add(out[limb], halves[0], isa.splat(19));
                        out[limb + 1] = isa.mul_add(out[limb + 1], halves[1], isa.splat(19 << (32 - Self::size(limb))));
                    }
                });
        out
    }

    #[inline(always)]
    pub(super) fn carried(self, mut columns: [I::Sum; N]) -> [I::Limb; N] {
        let isa = self.0;
        // Short chains side by side. IFMA's columns are so small that they can all carry at once.
        let order: &[usize] = match I::MULTIPLIER {
            Multiplier::Whole32 => &[0, 3, 6, 1, 4, 7, 2, 5, 8, 0, 3, 6],
            Multiplier::Whole64 => &[0, 3, 1, 4, 2, 0, 3],
            Multiplier::Split52 => {
                let lows = each!(limb => isa.widen(isa.low(isa.narrow(columns[limb]), 51)));
                return each!(limb => isa.narrow(match limb {
                    0 => isa.mul_add(lows[0], isa.narrow(columns[N - 1].shift_right(51)), isa.splat(19)),
                    _ => lows[limb] + columns[limb.wrapping_sub(1) % N].shift_right(51),
                }));
            }
        };
        unroll!(columns STEP < 12 => {
                    if let Some(&limb) = order.get(STEP) {
                        let carry = columns[limb].shift_right(Self::size(limb));
        let next = (limb + 1) % N;
                        columns[next] = columns[next] + if next == 0 { times_19(carry) } else { carry };
                        columns[limb] = isa.widen(isa.low(isa.narrow(columns[limb]), Self::size(limb)));
                    }
                });
        each!(limb => isa.narrow(columns[limb]).opaque())
    }
}
