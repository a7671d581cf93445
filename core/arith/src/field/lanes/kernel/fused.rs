//! Whole formulas of Montgomery curves, for one tile of IFMA.
//!
//! Its products are so quick that the time between them counts. Here no value goes through a register of the pool, and sums
//! are taken of a product's columns before their one carry. The formulas are those of `MontgomeryLine::add`,
//! `curve::four_way` and the action's `four_lanes`, which other widths run as they stand.

use super::{Reducer, tile};
use crate::field::lanes::Route;
use crate::isa::{Isa, MAX_LANES, Shuffle, Word};

/// The width of CSIDH-512.
pub(in crate::field::lanes) const T: usize = 10;
const RADIX: u32 = 52;
/// A reduced column has at most 4T halves of products and a carry, so three of them are below 2^this.
const HEADROOM: u32 = 60;

type Limbs<I> = [<I as Isa>::Limb; T];

pub(in crate::field::lanes) struct Fused<'a, I: Isa> {
    pub(in crate::field::lanes) isa: I,
    pub(in crate::field::lanes) reducer: &'a Reducer<I>,
    /// The limbs of Bp.
    pub(in crate::field::lanes) bound: &'a [u64; T],
}

/// An array from an expression in its index. A closure might be compiled without the instruction set.
macro_rules! limbs {
    ($isa:expr, $index:ident => $limb:expr) => {{
        let mut limbs = [$isa.splat(0); T];
        for $index in 0..T {
            limbs[$index] = $limb;
        }
        limbs
    }};
}

impl<I: Isa> Fused<'_, I> {
    /// X, Z, X + Z and X − Z of a sum, from the summands' X ± Z and the difference's X and Z.
    #[inline(always)]
    pub(in crate::field::lanes) fn differential_add(
        &self,
        [plus_1, minus_1, plus_2, minus_2, x, z]: [&Limbs<I>; 6],
        out: [&mut Limbs<I>; 4],
    ) {
        let isa = self.isa;
        let bias = limbs!(isa, i => isa.splat(self.bias_column(i, 1)));
        let u = self.mul(minus_1, plus_2);
        let v = self.mul(plus_1, minus_2);
        let sum = self.carry(&limbs!(isa, i => u[i] + v[i]));
        let difference = self.carry(&limbs!(isa, i => u[i] + bias[i] - v[i]));
        let sum_squared = self.carry(&self.square(&sum));
        let difference_squared = self.carry(&self.square(&difference));
        let new_x = self.mul(z, &sum_squared);
        let new_z = self.mul(x, &difference_squared);
        let [out_x, out_z, plus, minus] = out;
        *plus = self.clean(&self.carry(&limbs!(isa, i => new_x[i] + new_z[i])));
        *minus = self.clean(&self.carry(&limbs!(isa, i => new_x[i] + bias[i] - new_z[i])));
        *out_x = self.clean(&self.carry(&new_x));
        *out_z = self.clean(&self.carry(&new_z));
    }

    /// From the pairs (X₂ ± Z₂, X₃ ± Z₃) to those after the last step. The constants are (0, A, 1, x).
    #[inline(always)]
    pub(in crate::field::lanes) fn affine(
        &self,
        mut pairs: Limbs<I>,
        constants: &Limbs<I>,
        swaps: &[u8],
    ) -> Limbs<I> {
        let isa = self.isa;
        let [lane_0, doubling] = [self.lanes([1, 0, 0, 0]), self.lanes([1, 1, 0, 0])];
        let one_bound = self.bias([1, 1, 1, 1]);
        let three_bounds = self.bias([1, 3, 1, 1]);
        for &swap in swaps {
            let first = self.open(&pairs, swap);
            let columns = limbs!(isa, i => self.hadamard(first[i], one_bound[i]));
            let sums = self.carry(&columns);
            let twice_e = self.carry(&limbs!(isa, i => pick(columns[i], [1; 4]).shift_left(1)));
            let squares = self.square(&sums);
            let carried = self.carry(&squares);
            let last = self.mul(
                &limbs!(isa, i => carried[i].blend(lane_0, sums[i])),
                &limbs!(isa, i => constants[i].blend(lane_0, twice_e[i])),
            );
            pairs = self.carry(&limbs!(isa, i => {
                let even = pick(last[i], [0, 0, 2, 2]);
                let x = even.blend(doubling, pick(squares[i], [0; 4]) - pick(squares[i], [1; 4]));
                let z = pick(last[i], [1, 1, 3, 3]) + (even & doubling);
                x + three_bounds[i] + self.alternating(z)
            }));
        }
        self.clean(&pairs)
    }

    /// From (X₂, Z₂, X₃, Z₃) to the same after the last step. The constants are (c, a, Z, X).
    #[inline(always)]
    pub(in crate::field::lanes) fn projective(
        &self,
        mut state: Limbs<I>,
        constants: &Limbs<I>,
        swaps: &[u8],
    ) -> Limbs<I> {
        let isa = self.isa;
        let [lane_0, lane_1] = [self.lanes([1, 0, 0, 0]), self.lanes([0, 1, 0, 0])];
        let doubling = lane_0 | lane_1;
        let one_bound = self.bias([1, 1, 1, 1]);
        for &swap in swaps {
            let first =
                self.open(&self.carry(&limbs!(isa, i => self.hadamard(state[i], one_bound[i]))), swap);
            let columns = limbs!(isa, i => self.hadamard(first[i], one_bound[i]));
            let sums = self.carry(&limbs!(isa, i => columns[i].blend(lane_0, pick(first[i], [1; 4]))));
            let plus_squared = self.carry(&first);
            let second = self.mul(&sums, &limbs!(isa, i => sums[i].blend(doubling, constants[i])));
            let lifted = self.carry(&limbs!(isa, i => second[i] + (pick(second[i], [0; 4]) & lane_1)));
            let factors =
                limbs!(isa, i => constants[i].blend(lane_1, sums[i]).blend(lane_0, plus_squared[i]));
            state = self.mul(&lifted, &factors);
        }
        self.clean(&self.carry(&state))
    }

    /// (a², b², ad, bc) for the pairs (a, b, c, d), whose halves trade places if `swap` is 1.
    #[inline(always)]
    fn open(&self, pairs: &Limbs<I>, swap: u8) -> Limbs<I> {
        let left = Route::in_fours([0, 1, 3, 2]).flipped(u32::from(swap) << 1).0;
        let right = Route::in_fours([0, 1, 0, 1]).flipped(u32::from(swap) << 1).0;
        self.mul(
            &limbs!(self.isa, i => pairs[i].shuffle(left)),
            &limbs!(self.isa, i => pairs[i].shuffle(right)),
        )
    }

    /// One column of (a + b, a − b, c + d, c − d).
    #[inline(always)]
    fn hadamard(&self, column: I::Limb, bias: I::Limb) -> I::Limb {
        pick(column, [1, 0, 3, 2]) + bias + self.alternating(column)
    }

    /// Negated in the odd lanes, but for the 1 that a bias has.
    #[inline(always)]
    fn alternating(&self, column: I::Limb) -> I::Limb {
        column ^ self.lanes([0, 1, 0, 1])
    }

    /// A column of a multiple of Bp modulo R, which stays positive whatever is taken from it.
    #[inline(always)]
    fn bias_column(&self, index: usize, multiple: u64) -> u64 {
        let lent = if index > 0 { 1 << (HEADROOM - RADIX) } else { 0 };
        multiple * self.bound[index] + (1 << HEADROOM) - lent
    }

    /// With a multiple for each of four lanes, and the 1 that `alternating` lacks.
    #[inline(always)]
    fn bias(&self, multiples: [u64; 4]) -> Limbs<I> {
        limbs!(self.isa, i => self.isa.pack(std::array::from_fn(|lane| self.bias_column(i, multiples[lane % 4]) + lane as u64 % 2)))
    }

    /// All ones where there is a 1.
    #[inline(always)]
    fn lanes(&self, members: [u64; 4]) -> I::Limb {
        let mut lanes = [0; MAX_LANES];
        for (index, lane) in lanes.iter_mut().enumerate() {
            *lane = members[index % 4].wrapping_neg();
        }
        self.isa.pack(lanes)
    }

    #[inline(always)]
    fn mul(&self, a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
        self.reduce(tile::add_split_product(self.isa, [[self.isa.zero_sum(); T]; 2], a, *b))
    }

    #[inline(always)]
    fn square(&self, a: &Limbs<I>) -> Limbs<I> {
        self.reduce(tile::split_square(self.isa, *a))
    }

    /// The columns of a reduced element.
    #[inline(always)]
    fn reduce(&self, mut columns: [[I::Sum; T]; 2]) -> Limbs<I> {
        self.reducer.clear_last_block(self.isa, RADIX, &mut columns);
        limbs!(self.isa, i => self.isa.narrow(columns[1][i]))
    }

    /// A factor, modulo R. The carries stay above each limb, where the multiplier does not look.
    #[inline(always)]
    fn carry(&self, columns: &Limbs<I>) -> Limbs<I> {
        let mut sum = self.isa.splat(0);
        limbs!(self.isa, i => {
            sum = columns[i] + sum.shift_right(RADIX);
            sum
        })
    }

    /// A factor as an element.
    #[inline(always)]
    fn clean(&self, factor: &Limbs<I>) -> Limbs<I> {
        limbs!(self.isa, i => self.isa.low(factor[i], RADIX))
    }
}

#[inline(always)]
fn pick<L: Shuffle>(limb: L, sources: [u8; 4]) -> L {
    limb.shuffle(Route::in_fours(sources).0)
}
