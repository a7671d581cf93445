//! The operations of F_p(i) on one back end and shape. `layout` derives their bounds.

use std::cell::RefCell;

use super::super::Route;
use super::super::kernel::splits;
use super::super::montgomery::{pack, unpack};
use super::super::registers::{Blank, Loose, Pool};
use super::layout::{Layout, differences_fit, radix, sums_fit};
use super::product::{Columns, Part, Reducer, multiply};
use super::rows::Rows;
use crate::isa::{Isa, MAX_LANES, Mask, Shuffle, Word, enter};

/// A register holds the real part's limbs, and then the imaginary part's.
pub(super) trait Kernels {
    fn element_bytes(&self) -> usize;
    fn pack<'r>(&self, pool: &'r Pool, lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Loose<'r>;
    fn unpack(&self, a: &Loose) -> Vec<[u64; MAX_LANES]>;
    fn mul<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn square<'r>(&self, a: &Loose<'r>) -> Loose<'r>;
    /// The product of the real parts.
    fn real_mul<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn add<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn sub<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> Loose<'r>;
    fn hadamard<'r>(&self, a: &Loose<'r>, b: &Loose<'r>) -> [Loose<'r>; 2];
    fn hadamard_4<'r>(&self, values: [&Loose<'r>; 4]) -> [Loose<'r>; 4];
    fn hadamard_across<'r>(&self, a: &Loose<'r>) -> Loose<'r>;
    /// Of a reduced element, whose parts are then 0 or p.
    fn is_zero(&self, a: &Loose) -> Mask;
    /// With a mask for each part.
    fn select<'r>(&self, masks: [Mask; 2], chosen: &Loose<'r>, other: &Loose<'r>) -> Loose<'r>;
    fn shuffle<'r>(&self, a: &Loose<'r>, route: Route) -> Loose<'r>;
    fn side_by_side<'r>(&self, low: &Loose<'r>, high: &Loose<'r>) -> Loose<'r>;
    fn halves<'r>(&self, a: &Loose<'r>) -> [Loose<'r>; 2];
}

struct Scratch<I: Isa, const T: usize, const B: usize> {
    parts: [Columns<I, T, B>; 2],
    shared: Columns<I, T, B>,
    middle: [[I::Sum; T]; 2],
    factors: [Part<I, T, B>; 3],
}

pub(super) struct Complex<I: Isa, const T: usize, const B: usize> {
    isa: I,
    reducer: Reducer<I>,
    has_firm_top: bool,
    no_addend: [[I::Sum; T]; 2],
    p: Part<I, T, B>,
    three_p: Part<I, T, B>,
    six_p: Part<I, T, B>,
    twelve_p: Part<I, T, B>,
    scratch: RefCell<Scratch<I, T, B>>,
}

impl<I: Isa, const T: usize, const B: usize> Complex<I, T, B> {
    const LIMBS: usize = T * B;
    const RADIX: u32 = radix(I::MULTIPLIER, Self::LIMBS);

    pub(super) fn new(isa: I, layout: &Layout) -> Box<Self> {
        let splat = |limbs: &[u64]| {
            let mut part = [[isa.splat(0); T]; B];
            pack(isa, part.as_flattened_mut(), &mut |index| [limbs[index]; _]);
            part
        };
        let p = splat(&layout.p);
        let columns = [[[isa.zero_sum(); T]; 2]; B];
        let scratch = Scratch { parts: [columns; 2], shared: columns, middle: columns[0], factors: [p; 3] };
        Box::new(Self {
            isa,
            reducer: Reducer::new(isa, layout),
            has_firm_top: layout.has_firm_top,
            no_addend: columns[0],
            p,
            three_p: splat(&layout.biases[0]),
            six_p: splat(&layout.biases[1]),
            twelve_p: splat(&layout.biases[2]),
            scratch: RefCell::new(scratch),
        })
    }

    #[inline(always)]
    fn parts<'s>(&self, a: &'s Loose) -> &'s [Part<I, T, B>; 2] {
        let blocks = a.limbs(self.isa, 2 * Self::LIMBS).as_chunks().0;
        blocks.as_chunks().0.try_into().expect("an element has two parts")
    }

    #[inline(always)]
    fn blank_parts<'s>(&self, out: &'s mut Blank) -> &'s mut [Part<I, T, B>; 2] {
        let blocks = out.limbs(self.isa, 2 * Self::LIMBS).as_chunks_mut().0;
        blocks.as_chunks_mut().0.try_into().expect("an element has two parts")
    }

    #[inline(always)]
    fn limbs<'s>(&self, a: &'s Loose) -> &'s [I::Limb] {
        a.limbs(self.isa, 2 * Self::LIMBS)
    }

    /// The low bits of a limb and its carry, which becomes the rest. The top limb may be negative until then.
    #[inline(always)]
    fn carried(&self, limb: I::Limb, carry: &mut I::Limb) -> I::Limb {
        let sum = limb + *carry;
        *carry = sum.shift_right(Self::RADIX);
        self.isa.low(sum, Self::RADIX)
    }

    #[inline(always)]
    fn carry<const COUNT: usize>(&self, parts: [&mut Part<I, T, B>; COUNT]) {
        let mut carries = [self.isa.splat(0); COUNT];
        for index in 0..Self::LIMBS {
            for which in 0..COUNT {
                let limb = &mut parts[which].as_flattened_mut()[index];
                *limb = self.carried(*limb, &mut carries[which]);
            }
        }
    }

    /// The element whose limbs, before their carries, are `limb(position, limb of 3p)`.
    #[inline(always)]
    fn linear<'r>(&self, like: &Loose<'r>, limb: impl Fn(usize, I::Limb) -> I::Limb) -> Loose<'r> {
        let mut out = like.blank();
        let limbs = out.limbs(self.isa, 2 * Self::LIMBS);
        let mut carries = [self.isa.splat(0); 2];
        for (index, &bias) in self.three_p.as_flattened().iter().enumerate() {
            for (part, carry) in carries.iter_mut().enumerate() {
                let position = part * Self::LIMBS + index;
                limbs[position] = self.carried(limb(position, bias), carry);
            }
        }
        out.finish()
    }

    #[inline(always)]
    fn blend<'r>(&self, masks: [I::Limb; 2], chosen: &Loose<'r>, other: &Loose<'r>) -> Loose<'r> {
        let mut out = chosen.blank();
        let (chosen, other) = (self.limbs(chosen), self.limbs(other));
        for (part, limbs) in self.blank_parts(&mut out).iter_mut().enumerate() {
            for (index, limb) in limbs.as_flattened_mut().iter_mut().enumerate() {
                let at = part * Self::LIMBS + index;
                *limb = other[at].blend(masks[part], chosen[at]);
            }
        }
        out.finish()
    }

    #[inline(always)]
    fn shuffled<'r>(&self, a: &Loose<'r>, route: Route) -> Loose<'r> {
        let mut out = a.blank();
        for (out, limb) in out.limbs(self.isa, 2 * Self::LIMBS).iter_mut().zip(self.limbs(a)) {
            *out = limb.shuffle(route.0);
        }
        out.finish()
    }

    #[inline(always)]
    fn differences_need_carries(&self) -> bool {
        !(const { differences_fit(I::MULTIPLIER, Self::LIMBS) } && self.has_firm_top)
    }
}

impl<I: Isa, const T: usize, const B: usize> Kernels for Complex<I, T, B> {
    fn element_bytes(&self) -> usize {
        2 * size_of::<Part<I, T, B>>()
    }

    fn pack<'r>(&self, pool: &'r Pool, lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Loose<'r> {
        let mut out = pool.take();
        pack(self.isa, out.limbs(self.isa, 2 * Self::LIMBS), lanes);
        out.finish()
    }

    fn unpack(&self, a: &Loose) -> Vec<[u64; MAX_LANES]> {
        unpack(self.isa, self.limbs(a))
    }

    /// Three products and two reductions.
    fn mul<'r>(&self, x: &Loose<'r>, y: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let isa = self.isa;
            let [a, b] = self.parts(x);
            let [c, d] = self.parts(y);
            let Scratch { parts, shared, middle, factors } = &mut *self.scratch.borrow_mut();
            let [a_plus_b, minus_c_minus_d, d_minus_c] = factors;
            for block in 0..B {
                for index in 0..T {
                    let c = c[block][index];
                    let d = d[block][index];
                    a_plus_b[block][index] = a[block][index] + b[block][index];
                    minus_c_minus_d[block][index] = self.twelve_p[block][index] - c - d;
                    d_minus_c[block][index] = self.six_p[block][index] + d - c;
                }
            }
            let mut out = x.blank();
            if const { splits::<I>() }
                && let Some(cofactor) = self.reducer.top_limb(T)
            {
                let [real, imaginary] = self.blank_parts(&mut out);
                Rows::new(a_plus_b, c).multiply(isa, middle);
                Rows::new(minus_c_minus_d, b).reduce(isa, &mut real[0], middle, cofactor);
                Rows::new(d_minus_c, a).reduce(isa, &mut imaginary[0], middle, cofactor);
                return out.finish();
            }
            if const { !sums_fit(I::MULTIPLIER, Self::LIMBS) } {
                self.carry([a_plus_b, minus_c_minus_d, d_minus_c]);
            } else if self.differences_need_carries() {
                self.carry([minus_c_minus_d, d_minus_c]);
            }
            multiply(isa, shared, middle, [c, a_plus_b]);
            multiply(isa, &mut parts[0], middle, [b, minus_c_minus_d]);
            multiply(isa, &mut parts[1], middle, [a, d_minus_c]);
            self.reducer.reduce(isa, self.blank_parts(&mut out), parts, Some(shared));
            out.finish()
        })
    }

    fn square<'r>(&self, x: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let isa = self.isa;
            let [a, b] = self.parts(x);
            let Scratch { parts, middle, factors, .. } = &mut *self.scratch.borrow_mut();
            let [a_plus_b, a_minus_b, twice_a] = factors;
            for block in 0..B {
                for index in 0..T {
                    let a = a[block][index];
                    let b = b[block][index];
                    a_plus_b[block][index] = a + b;
                    a_minus_b[block][index] = self.six_p[block][index] + a - b;
                    twice_a[block][index] = a + a;
                }
            }
            let mut out = x.blank();
            if const { splits::<I>() }
                && let Some(cofactor) = self.reducer.top_limb(T)
            {
                let [real, imaginary] = self.blank_parts(&mut out);
                let zero = &self.no_addend;
                self.carry([a_plus_b]);
                Rows::new(twice_a, b).reduce(isa, &mut imaginary[0], zero, cofactor);
                Rows::new(a_minus_b, a_plus_b).reduce(isa, &mut real[0], zero, cofactor);
                return out.finish();
            }
            // With no shared product, a column has room for one factor of twice the size.
            if const { I::MULTIPLIER.spare_bits(Self::RADIX) == 0 } {
                self.carry([a_plus_b, a_minus_b, twice_a]);
            } else if self.differences_need_carries() {
                self.carry([a_minus_b]);
            }
            multiply(isa, &mut parts[0], middle, [a_plus_b, a_minus_b]);
            multiply(isa, &mut parts[1], middle, [b, twice_a]);
            self.reducer.reduce(isa, self.blank_parts(&mut out), parts, None);
            out.finish()
        })
    }

    fn real_mul<'r>(&self, x: &Loose<'r>, y: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let isa = self.isa;
            let [a, b] = [&self.parts(x)[0], &self.parts(y)[0]];
            let mut out = x.blank();
            let [real, imaginary] = self.blank_parts(&mut out);
            *imaginary = [[isa.splat(0); T]; B];
            if const { splits::<I>() }
                && let Some(cofactor) = self.reducer.top_limb(T)
            {
                Rows::new(a, b).reduce(isa, &mut real[0], &self.no_addend, cofactor);
                return out.finish();
            }
            let Scratch { shared, middle, .. } = &mut *self.scratch.borrow_mut();
            multiply(isa, shared, middle, [a, b]);
            self.reducer.reduce(isa, std::array::from_mut(real), std::array::from_mut(shared), None);
            out.finish()
        })
    }

    fn add<'r>(&self, x: &Loose<'r>, y: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let [a, b] = [self.limbs(x), self.limbs(y)];
            self.linear(
                x,
                #[inline(always)]
                |position, _| a[position] + b[position],
            )
        })
    }

    fn sub<'r>(&self, x: &Loose<'r>, y: &Loose<'r>) -> Loose<'r> {
        enter!(self, {
            let [a, b] = [self.limbs(x), self.limbs(y)];
            self.linear(
                x,
                #[inline(always)]
                |position, bias| bias + a[position] - b[position],
            )
        })
    }

    fn hadamard<'r>(&self, x: &Loose<'r>, y: &Loose<'r>) -> [Loose<'r>; 2] {
        enter!(self, {
            let [a, b] = [self.limbs(x), self.limbs(y)];
            let [mut sum, mut difference] = [x.blank(), x.blank()];
            let outs = [sum.limbs(self.isa, 2 * Self::LIMBS), difference.limbs(self.isa, 2 * Self::LIMBS)];
            let mut carries = [[self.isa.splat(0); 2]; 2];
            for (index, &bias) in self.three_p.as_flattened().iter().enumerate() {
                for (part, [of_sum, of_difference]) in carries.iter_mut().enumerate() {
                    let at = part * Self::LIMBS + index;
                    let [a, b] = [a[at], b[at]];
                    outs[0][at] = self.carried(a + b, of_sum);
                    outs[1][at] = self.carried(bias + a - b, of_difference);
                }
            }
            [sum.finish(), difference.finish()]
        })
    }

    fn hadamard_4<'r>(&self, [w, x, y, z]: [&Loose<'r>; 4]) -> [Loose<'r>; 4] {
        enter!(self, {
            let count = 2 * Self::LIMBS;
            let [a, b, c, d] = [self.limbs(w), self.limbs(x), self.limbs(y), self.limbs(z)];
            let [mut first, mut second, mut third, mut fourth] = [w.blank(), w.blank(), w.blank(), w.blank()];
            let outs = [
                first.limbs(self.isa, count),
                second.limbs(self.isa, count),
                third.limbs(self.isa, count),
                fourth.limbs(self.isa, count),
            ];
            for start in [0, Self::LIMBS] {
                let mut carries = [self.isa.splat(0); 4];
                for (index, &bias) in self.three_p.as_flattened().iter().enumerate() {
                    let at = start + index;
                    let a_plus_b = a[at] + b[at];
                    let c_plus_d = c[at] + d[at];
                    let a_minus_b = a[at] - b[at] + bias;
                    let c_minus_d = c[at] - d[at];
                    outs[0][at] = self.carried(a_plus_b + c_plus_d, &mut carries[0]);
                    outs[1][at] = self.carried(a_minus_b + c_minus_d, &mut carries[1]);
                    outs[2][at] = self.carried(a_plus_b - c_plus_d + bias, &mut carries[2]);
                    outs[3][at] = self.carried(a_minus_b - c_minus_d, &mut carries[3]);
                }
            }
            [first.finish(), second.finish(), third.finish(), fourth.finish()]
        })
    }

    fn hadamard_across<'r>(&self, x: &Loose<'r>) -> Loose<'r> {
        if const { I::LANES < 4 } {
            unreachable!("one lane is not spread");
        }
        enter!(self, {
            const ALL: u64 = u64::MAX;
            let isa = self.isa;
            let a = self.limbs(x);
            let odd = isa.pack([0, ALL, 0, ALL, 0, ALL, 0, ALL]);
            let high = isa.pack([0, 0, ALL, ALL, 0, 0, ALL, ALL]);
            // Flipping a limb gives −1 minus it, and this makes up for that.
            let ones = isa.pack([0, 2, 1, 1, 0, 2, 1, 1]);
            self.linear(
                x,
                #[inline(always)]
                |position, bias| {
                    let pairs = a[position].shuffle(Route::in_fours([1, 0, 3, 2]).0) + (a[position] ^ odd);
                    let fours = pairs.shuffle(Route::in_fours([2, 3, 0, 1]).0) + (pairs ^ high);
                    fours + ((bias & (odd | high)) + ones)
                },
            )
        })
    }

    fn is_zero(&self, x: &Loose) -> Mask {
        enter!(self, {
            let isa = self.isa;
            let [real, _] = self.parts(x);
            let mut zeros = isa.zero_lanes(real[0][0]) | isa.zero_lanes(real[0][0] ^ self.p[0][0]);
            for part in self.parts(x) {
                if zeros.is_empty() {
                    break;
                }
                let mut from_zero = isa.splat(0);
                let mut from_p = isa.splat(0);
                for (&limb, &of_p) in part.as_flattened().iter().zip(self.p.as_flattened()) {
                    from_zero = from_zero | limb;
                    from_p = from_p | (limb ^ of_p);
                }
                zeros &= isa.zero_lanes(from_zero) | isa.zero_lanes(from_p);
            }
            zeros
        })
    }

    fn select<'r>(&self, masks: [Mask; 2], chosen: &Loose<'r>, other: &Loose<'r>) -> Loose<'r> {
        enter!(self, { self.blend([self.isa.spread(masks[0]), self.isa.spread(masks[1])], chosen, other) })
    }

    fn shuffle<'r>(&self, a: &Loose<'r>, route: Route) -> Loose<'r> {
        if const { I::LANES < 4 } {
            unreachable!("one lane is not spread");
        }
        enter!(self, { self.shuffled(a, route) })
    }

    fn side_by_side<'r>(&self, low: &Loose<'r>, high: &Loose<'r>) -> Loose<'r> {
        if const { I::LANES < 4 } {
            unreachable!("one lane is not spread");
        }
        enter!(self, {
            let mask =
                self.isa.pack(std::array::from_fn(|lane| if lane < I::LANES / 2 { u64::MAX } else { 0 }));
            self.blend([mask; 2], low, high)
        })
    }

    fn halves<'r>(&self, a: &Loose<'r>) -> [Loose<'r>; 2] {
        if const { I::LANES < 4 } {
            unreachable!("one lane is not spread");
        }
        enter!(self, {
            let half = I::LANES / 2;
            let low = Route::new(|lane| lane % half);
            [self.shuffled(a, low), self.shuffled(a, low.flipped(half as u32))]
        })
    }
}
