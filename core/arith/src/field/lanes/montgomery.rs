//! The operations on elements in Montgomery form, for one instruction set and width. `layout` states
//! the bounds.

use std::cell::RefCell;
use std::hint::black_box;

use super::cross_lane::{Bias, Climb, Route, Term};
use super::four_way::{FACTORS, Known, PAIRS, SUMS};
use super::jacobi;
use super::kernel::{Dot, Product, Reducer, Scratch, fused};
use super::layout::{Layout, Shape};
use super::registers::{Blank, Loose, Pool};
use super::walkers::limbs;
use super::width::Width;
use crate::isa::{Isa, MAX_LANES, Mask, Multiplier, Shuffle, Word, enter};

/// A result is a new register, from the pool of the operands.
pub(super) trait Kernels {
    fn element_bytes(&self) -> usize;
    /// The limbs whose lanes are `lanes(i)`, with no change of form.
    fn pack<'r>(&self, pool: &'r Pool, lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Loose<'r>;
    fn unpack(&self, a: &Loose) -> Vec<[u64; MAX_LANES]>;
    fn mul<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn square<'r>(&self, a: &Loose<'r>) -> Loose<'r>;
    /// Σ a·b over 1 to `layout.terms` pairs of reduced elements.
    fn dot<'r>(&self, pairs: &[[&Loose<'r>; 2]]) -> Loose<'r>;
    fn add<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    /// a − b + Bp.
    fn sub<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn hadamard<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> [Loose<'r>; 2];
    /// Brings a value below 2Bp under Bp.
    fn tighten<'r>(&self, a: &Loose<'r>) -> Loose<'r>;
    fn is_zero(&self, a: &Loose) -> Mask;
    /// As `jacobi::symbols`, of the integer that is held.
    fn symbols_vartime(&self, a: &Loose, bits: usize) -> [Mask; 2];
    /// As `limbs::gather`.
    fn gather<'r>(&self, pool: &'r Pool, table: &[u64], indices: &[u16]) -> Loose<'r>;
    /// As `limbs::fractions`.
    fn fractions(&self, a: &Loose, weights: &[[u64; 3]]) -> [u64; MAX_LANES];
    fn select<'r>(&self, mask: Mask, chosen: &Loose<'r>, other: &Loose<'r>) -> Loose<'r>;
    fn shuffle<'r>(&self, a: &Loose<'r>, route: Route) -> Loose<'r>;
    fn combine<'r>(
        &self,
        known: Option<Known>,
        terms: &[Term],
        bias: &Bias,
        inputs: &[&Loose<'r>],
        flip: u32,
    ) -> Loose<'r>;
    /// As in `CrossLane`.
    fn climb<'r>(
        &self,
        curve: Climb,
        state: &Loose<'r>,
        constants: &Loose<'r>,
        swaps: &[u8],
    ) -> Option<Loose<'r>>;
    fn has_differential_add(&self) -> bool;
    /// As in `Ring::differential_add`. Handles that were returned would be copied, which stalls until the kernel ends.
    fn differential_add(&self, inputs: [&Loose; 6], out: &mut [Blank; 4]);
}

pub(super) struct Montgomery<'a, I: Isa, W> {
    isa: I,
    width: W,
    layout: &'a Layout,
    reducer: Reducer<I>,
    scratch: RefCell<Scratch<I>>,
    /// Bp + R in limbs of at least β − 1, so that subtracting a limb from one cannot borrow.
    subtraction_bias: Box<[I::Limb]>,
}

impl<'a, I: Isa, W: Width> Montgomery<'a, I, W> {
    const IS_FUSED: bool =
        matches!((I::MULTIPLIER, W::SHAPE), (Multiplier::Split52, Some(Shape { tile: fused::T, blocks: 1 })));
    const HAS_DIFFERENTIAL_ADD: bool = Self::IS_FUSED && I::LANES == 8;

    pub(super) fn new(isa: I, width: W, layout: &'a Layout) -> Self {
        assert_eq!(layout.shape, width.shape());
        let bias = (0..layout.shape.limbs()).map(|index| isa.splat(layout.subtraction_bias(index)));
        Self {
            isa,
            width,
            layout,
            reducer: Reducer::new(isa, layout),
            scratch: RefCell::new(Scratch::new(isa, layout.shape)),
            subtraction_bias: bias.collect(),
        }
    }

    #[inline(always)]
    fn fused(&self) -> Option<fused::Fused<'_, I>> {
        Some(fused::Fused {
            isa: self.isa,
            reducer: &self.reducer,
            bound: self.layout.multiples.last_chunk()?,
        })
    }

    #[inline(always)]
    fn length(&self) -> usize {
        self.width.shape().limbs()
    }

    #[inline(always)]
    fn radix(&self) -> u32 {
        I::MULTIPLIER.radix(self.length())
    }

    #[inline(always)]
    fn limbs<'l>(&self, a: &'l Loose) -> &'l [I::Limb] {
        a.limbs(self.isa, self.length())
    }

    #[inline(always)]
    fn bias(&self) -> &[I::Limb] {
        &self.subtraction_bias[..self.length()]
    }

    /// A new element beside `like`, whose limb i is `limb(i)`.
    #[inline(always)]
    fn build<'r>(&self, like: &Loose<'r>, mut limb: impl FnMut(usize) -> I::Limb) -> Loose<'r> {
        let mut out = like.blank();
        for (index, slot) in out.limbs(self.isa, self.length()).iter_mut().enumerate() {
            *slot = limb(index);
        }
        out.finish()
    }

    /// Σ column(i)·βⁱ mod R.
    #[inline(always)]
    fn carried<'r>(&self, like: &Loose<'r>, column: impl Fn(usize) -> I::Limb) -> Loose<'r> {
        let radix = self.radix();
        let mut sum = self.isa.splat(0);
        self.build(
            like,
            #[inline(always)]
            |index| {
                sum = column(index) + sum.shift_right(radix);
                self.isa.low(sum, radix)
            },
        )
    }

    #[inline(always)]
    fn product<'r>(&self, a: &Loose<'r>, b: Option<&[I::Limb]>) -> Loose<'r> {
        let mut out = a.blank();
        self.width.with_tile(Product {
            isa: self.isa,
            width: self.width,
            reducer: &self.reducer,
            scratch: &self.scratch,
            out: out.limbs(self.isa, self.length()),
            a: self.limbs(a),
            b,
        });
        out.finish()
    }

    #[inline(always)]
    fn combined<'r, const TERMS: usize>(
        &self,
        terms: &[Term],
        bias: &Bias,
        inputs: &[&Loose<'r>],
        flip: u32,
    ) -> Loose<'r> {
        let isa = self.isa;
        let multiple = self.bias();
        let low_shifts = isa.pack(bias.shifts[0]);
        let high_shifts = isa.pack(bias.shifts[1]);
        let ones = isa.pack(bias.ones);
        let mut parts = [(multiple, 0, ones, ones); TERMS];
        for index in 0..TERMS {
            let Term { shifts, flips, route } = &terms[index];
            parts[index] =
                (self.limbs(inputs[index]), route.flipped(flip).0, isa.pack(*shifts), isa.pack(*flips));
        }
        self.carried(
            inputs[0],
            #[inline(always)]
            |index| {
                let mut sum =
                    multiple[index].shift_each(low_shifts) + multiple[index].shift_each(high_shifts) + ones;
                for (limbs, route, shifts, flips) in parts {
                    sum = sum + (limbs[index].shuffle(route).shift_each(shifts) ^ flips);
                }
                sum
            },
        )
    }
}

impl<I: Isa, W: Width> Kernels for Montgomery<'_, I, W> {
    fn element_bytes(&self) -> usize {
        self.length() * size_of::<I::Limb>()
    }

    fn pack<'r>(&self, pool: &'r Pool, lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Loose<'r> {
        let mut out = pool.take();
        pack(self.isa, out.limbs(self.isa, self.length()), lanes);
        out.finish()
    }

    fn unpack(&self, a: &Loose) -> Vec<[u64; MAX_LANES]> {
        unpack(self.isa, self.limbs(a))
    }

    fn mul<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r> {
        enter!(self, { self.product(a, Some(self.limbs(b))) })
    }

    fn square<'r>(&self, a: &Loose<'r>) -> Loose<'r> {
        enter!(self, { self.product(a, None) })
    }

    fn dot<'r>(&self, pairs: &[[&Loose<'r>; 2]]) -> Loose<'r> {
        debug_assert!(pairs.len() <= self.layout.terms, "the columns would overflow");
        enter!(self, {
            let mut out = pairs[0][0].blank();
            self.width.with_tile(Dot {
                isa: self.isa,
                width: self.width,
                reducer: &self.reducer,
                scratch: &self.scratch,
                out: out.limbs(self.isa, self.length()),
                terms: pairs.iter().map(|[a, b]| [self.limbs(a), self.limbs(b)]),
            });
            out.finish()
        })
    }

    fn add<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let [x, y] = [self.limbs(a), self.limbs(b)];
            self.carried(
                a,
                #[inline(always)]
                |index| x[index] + y[index],
            )
        })
    }

    fn sub<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let [x, y] = [self.limbs(a), self.limbs(b)];
            let bias = self.bias();
            self.carried(
                a,
                #[inline(always)]
                |index| x[index] + (bias[index] - y[index]),
            )
        })
    }

    fn hadamard<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> [Loose<'r>; 2] {
        enter!(self, {
            let isa = self.isa;
            let radix = self.radix();
            let bias = self.bias();
            let [x, y] = [self.limbs(a), self.limbs(b)];
            let [mut sum, mut difference] = [a.blank(), a.blank()];
            let sums = sum.limbs(isa, x.len());
            let differences = difference.limbs(isa, x.len());
            let [mut plus, mut minus] = [isa.splat(0); 2];
            for index in 0..x.len() {
                plus = x[index] + y[index] + plus.shift_right(radix);
                minus = x[index] + (bias[index] - y[index]) + minus.shift_right(radix);
                sums[index] = isa.low(plus, radix);
                differences[index] = isa.low(minus, radix);
            }
            [sum.finish(), difference.finish()]
        })
    }

    /// Adding R − Bp carries exactly when the value is not below Bp.
    fn tighten<'r>(&self, a: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let isa = self.isa;
            let radix = self.radix();
            let x = self.limbs(a);
            let minus_bound = &self.layout.minus_bound[..x.len()];
            let mut out = a.blank();
            let lowered = out.limbs(isa, x.len());
            let mut sum = isa.splat(0);
            for index in 0..x.len() {
                sum = x[index] + isa.splat(minus_bound[index]) + sum.shift_right(radix);
                lowered[index] = isa.low(sum, radix);
            }
            let is_lowered = black_box(isa.splat(0) - sum.shift_right(radix));
            for index in 0..x.len() {
                lowered[index] = x[index].blend(is_lowered, lowered[index]);
            }
            out.finish()
        })
    }

    fn is_zero(&self, a: &Loose) -> Mask {
        is_zero(self.isa, self.limbs(a), &self.layout.multiples)
    }

    fn symbols_vartime(&self, a: &Loose, bits: usize) -> [Mask; 2] {
        if const { I::LANES == 1 } {
            return [Mask::NONE; 2];
        }
        jacobi::symbols(self.isa, self.limbs(a), &self.layout.multiples[..self.length()], self.radix(), bits)
    }

    fn gather<'r>(&self, pool: &'r Pool, table: &[u64], indices: &[u16]) -> Loose<'r> {
        enter!(self, {
            let mut out = pool.take();
            limbs::gather(self.isa, out.limbs(self.isa, self.length()), table, indices);
            out.finish()
        })
    }

    fn fractions(&self, a: &Loose, weights: &[[u64; 3]]) -> [u64; MAX_LANES] {
        enter!(self, { limbs::fractions(self.isa, self.limbs(a), weights, self.radix()) })
    }

    fn select<'r>(&self, mask: Mask, chosen: &Loose<'r>, other: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let mask = self.isa.spread(mask);
            let [x, y] = [self.limbs(chosen), self.limbs(other)];
            self.build(
                chosen,
                #[inline(always)]
                |index| y[index].blend(mask, x[index]),
            )
        })
    }

    fn shuffle<'r>(&self, a: &Loose<'r>, route: Route) -> Loose<'r> {
        enter!(self, {
            let x = self.limbs(a);
            self.build(
                a,
                #[inline(always)]
                |index| x[index].shuffle(route.0),
            )
        })
    }

    fn combine<'r>(
        &self,
        known: Option<Known>,
        terms: &[Term],
        bias: &Bias,
        inputs: &[&Loose<'r>],
        flip: u32,
    ) -> Loose<'r> {
        if const { I::LANES == 1 } {
            unreachable!("one lane has none to combine with");
        }
        let Some(known) = known else {
            return enter!(self, { self.combined::<2>(terms, bias, inputs, flip) });
        };
        // The model of IFMA stands in for both of its widths.
        if const { I::LANES != 4 && !cfg!(feature = "testing") } {
            unreachable!("the 4-way ladder runs on four lanes");
        }
        debug_assert_eq!(flip, 0);
        match known {
            Known::Pairs => enter!(self, { self.combined::<4>(&PAIRS.terms, &PAIRS.bias, inputs, 0) }),
            Known::Sums => enter!(self, { self.combined::<2>(&SUMS.terms, &SUMS.bias, inputs, 0) }),
            Known::Factors => enter!(self, { self.combined::<3>(&FACTORS.terms, &FACTORS.bias, inputs, 0) }),
        }
    }

    fn climb<'r>(
        &self,
        curve: Climb,
        state: &Loose<'r>,
        constants: &Loose<'r>,
        swaps: &[u8],
    ) -> Option<Loose<'r>> {
        if const { !Self::IS_FUSED } {
            return None;
        }
        let fused = self.fused()?;
        let start = self.limbs(state).first_chunk()?;
        let constants = self.limbs(constants).first_chunk()?;
        let mut out = state.blank();
        let end = out.limbs(self.isa, fused::T).first_chunk_mut()?;
        // Each is compiled for the lanes that it runs on, and for the model of IFMA.
        match curve {
            Climb::Affine if const { I::LANES == 4 || cfg!(feature = "testing") } => {
                enter!(self, { *end = fused.affine(*start, constants, swaps) });
            }
            Climb::Projective if const { I::LANES == 8 } => {
                enter!(self, { *end = fused.projective(*start, constants, swaps) });
            }
            _ => return None,
        }
        Some(out.finish())
    }

    fn has_differential_add(&self) -> bool {
        Self::HAS_DIFFERENTIAL_ADD
    }

    fn differential_add(&self, inputs: [&Loose; 6], out: &mut [Blank; 4]) {
        if const { !Self::HAS_DIFFERENTIAL_ADD } {
            unreachable!("there is no such kernel");
        }
        let fused = self.fused().expect("a layout has the limbs of Bp");
        let inputs = inputs.map(|input| &self.limbs(input).as_chunks().0[0]);
        let limbs = out.each_mut().map(|out| &mut out.limbs(self.isa, fused::T).as_chunks_mut().0[0]);
        enter!(self, { fused.differential_add(inputs, limbs) });
    }
}

// The rare operations have one copy for all widths.

pub(super) fn pack<I: Isa>(isa: I, out: &mut [I::Limb], lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) {
    isa.enter(
        #[inline(always)]
        move || {
            for (index, limb) in out.iter_mut().enumerate() {
                *limb = isa.pack(lanes(index));
            }
        },
    );
}

#[inline(never)]
pub(super) fn unpack<I: Isa>(isa: I, limbs: &[I::Limb]) -> Vec<[u64; MAX_LANES]> {
    limbs.iter().map(|&limb| isa.unpack(limb)).collect()
}

/// Limbs below β are unique, so zero is one of 0, p, 2p, ... limb for limb.
fn is_zero<I: Isa>(isa: I, limbs: &[I::Limb], multiples: &[u64]) -> Mask {
    isa.enter(
        #[inline(always)]
        move || {
            let mut bits = isa.splat(0);
            for &limb in limbs {
                bits = bits | limb;
            }
            let mut zero = isa.zero_lanes(bits);
            for multiple in multiples.chunks_exact(limbs.len()) {
                let mut difference = isa.splat(0);
                for (&limb, &expected) in limbs.iter().zip(multiple) {
                    difference = difference | (limb ^ isa.splat(expected));
                }
                zero |= isa.zero_lanes(difference);
            }
            zero
        },
    )
}
