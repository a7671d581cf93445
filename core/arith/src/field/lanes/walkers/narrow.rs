//! F_p of up to 256 bits on IFMA, with every operation inlined. Walks on it are twice as quick as on `FpLanes` at 256
//! bits, where it has a limb less, and three times as quick as on one word at 48.
//!
//! With R ≥ 16p, a reduced value is below 2p and a loose one below 4p. Montgomery's reduction of their product then gives
//! less than 16p²/R + p, which is reduced.

use num_bigint::BigUint;

use super::limbs::{self, Conversion, Weights};
use super::{Course, Keyed, PerLane, Registers, Value, Walkers};
use crate::backend::{self, Backend, WithIsa};
use crate::field::lanes::kernel::tile;
use crate::field::lanes::layout::{negated_inverse, split};
use crate::field::words::ExtensionKernels;
use crate::field::{Elem, Mask, Reduced, Ring};
use crate::isa::{Isa, Multiplier, Shuffle, Word};
use crate::unroll::{below, unroll};

const RADIX: u32 = 52;
const SPARE_BITS: u64 = 4;

/// Runs `job` and gives true, if the back end and p have this form.
pub(super) fn run(
    backend: Backend,
    p: &BigUint,
    source: &ExtensionKernels,
    course: &Course,
    job: &mut dyn FnMut(&mut dyn Walkers),
) -> bool {
    backend::with_isa(backend, Job { p, source, course, job })
}

struct Job<'a> {
    p: &'a BigUint,
    source: &'a ExtensionKernels,
    course: &'a Course<'a>,
    job: &'a mut dyn FnMut(&mut dyn Walkers),
}

impl Job<'_> {
    fn run<I: Isa, const T: usize>(self, isa: I) {
        (self.job)(&mut Registers::new(&Narrow::<I, T>::new(isa, self.p, self.source), self.course));
    }
}

impl WithIsa for Job<'_> {
    type Output = bool;

    fn call<I: Isa>(self, isa: I) -> bool {
        if const { !matches!(I::MULTIPLIER, Multiplier::Split52) } {
            return false;
        } else {
            match (self.p.bits() + SPARE_BITS).div_ceil(RADIX.into()) {
                1 => self.run::<I, 1>(isa),
                2 => self.run::<I, 2>(isa),
                3 => self.run::<I, 3>(isa),
                4 | 5 => self.run::<I, 5>(isa),
                _ => return false,
            }
        }
        true
    }
}

struct Narrow<'a, I: Isa, const T: usize> {
    isa: I,
    conversion: Conversion<'a>,
    p: [I::Limb; T],
    twice_p: [I::Limb; T],
    /// R − 2p.
    minus_twice_p: [I::Limb; T],
    negated_inverse: I::Limb,
    one: [I::Limb; T],
}

impl<'a, I: Isa, const T: usize> Narrow<'a, I, T> {
    fn new(isa: I, p: &'a BigUint, source: &'a ExtensionKernels) -> Self {
        let limbs = |value: &BigUint| {
            let mut digits = split(value, RADIX);
            [(); T].map(|()| isa.splat(digits.next().unwrap_or(0)))
        };
        let r = BigUint::from(1u32) << (T * RADIX as usize);
        Self {
            isa,
            conversion: Conversion::new(source, p, I::MULTIPLIER, T),
            p: limbs(p),
            twice_p: limbs(&(p << 1)),
            minus_twice_p: limbs(&(&r - (p << 1))),
            negated_inverse: isa
                .splat(negated_inverse(p.iter_u64_digits().next().unwrap_or(1)) % (1 << RADIX)),
            one: limbs(&(r % p)),
        }
    }

    /// The limbs of a sum of columns modulo R, and what is carried out of them.
    #[inline(always)]
    fn carry(&self, mut columns: [I::Limb; T]) -> ([I::Limb; T], I::Limb) {
        let mut carry = self.isa.splat(0);
        unroll!(J < T => {
            let sum = columns[J] + carry;
            (columns[J], carry) = (self.isa.low(sum, RADIX), sum.shift_right(RADIX));
        });
        (columns, carry)
    }

    #[inline(always)]
    fn sum(&self, a: &[I::Limb; T], b: &[I::Limb; T]) -> [I::Limb; T] {
        let mut columns = *a;
        unroll!(J < T => { columns[J] = a[J] + b[J]; });
        columns
    }

    /// The columns of R − a.
    #[inline(always)]
    fn complement(&self, a: &[I::Limb; T]) -> [I::Limb; T] {
        let mut columns = *a;
        unroll!(J < T => { columns[J] = self.isa.splat((1 << RADIX) - 1 + u64::from(J == 0)) - a[J]; });
        columns
    }

    /// For columns from R − 2p to R + 2p: their value less R, plus 2p if that is negative.
    #[inline(always)]
    fn lifted(&self, columns: [I::Limb; T]) -> Elem<Self> {
        let (mut limbs, is_whole) = self.carry(columns);
        let is_negative = is_whole - self.isa.splat(1);
        unroll!(J < T => { limbs[J] = limbs[J] + (self.twice_p[J] & is_negative); });
        Reduced(self.carry(limbs).0)
    }

    #[inline(always)]
    fn reduce(&self, mut columns: [[I::Sum; T]; 2]) -> Elem<Self> {
        let (isa, sums) = (self.isa, columns.as_flattened_mut());
        unroll!(ROW < T => {
            let digit = isa.narrow(isa.mul_add(isa.zero_sum(), isa.narrow(sums[ROW]), self.negated_inverse));
            tile::add_row(isa, sums, ROW, digit, &self.p);
            sums[ROW + 1] = sums[ROW + 1] + sums[ROW].shift_right(RADIX);
        });
        let mut high = self.p;
        unroll!(J < T => { high[J] = isa.narrow(sums[T + J]); });
        Reduced(self.carry(high).0)
    }
}

impl<I: Isa, const T: usize> Ring for Narrow<'_, I, T> {
    type Loose = [I::Limb; T];

    #[inline(always)]
    fn lanes(&self) -> usize {
        I::LANES
    }

    fn zero(&self) -> Elem<Self> {
        Reduced([self.isa.splat(0); T])
    }

    #[inline(always)]
    fn one(&self) -> Elem<Self> {
        Reduced(self.one)
    }

    #[inline(always)]
    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        self.lifted(self.sum(&self.sum(a, b), &self.minus_twice_p))
    }

    #[inline(always)]
    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        self.lifted(self.sum(a, &self.complement(b)))
    }

    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.carry(self.sum(a, b)).0
    }

    #[inline(always)]
    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.carry(self.sum(&self.sum(a, &self.twice_p), &self.complement(b))).0
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Loose, b: &Self::Loose) -> Elem<Self> {
        self.reduce(tile::add_split_product(self.isa, [[self.isa.zero_sum(); T]; 2], a, *b))
    }

    #[inline(always)]
    fn square(&self, a: &Self::Loose) -> Elem<Self> {
        self.reduce(tile::split_square(self.isa, *a))
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        let equals = |b: &Self::Loose| {
            self.isa.zero_lanes((0..T).fold(self.isa.splat(0), |bits, j| bits | (a[j] ^ b[j])))
        };
        equals(&self.zero()) | equals(&self.p)
    }

    fn select_loose(&self, mask: Mask, chosen: &Self::Loose, other: &Self::Loose) -> Self::Loose {
        std::array::from_fn(|j| other[j].blend(self.isa.spread(mask), chosen[j]))
    }
}

impl<I: Isa, const T: usize> Keyed for Narrow<'_, I, T> {
    type Ring = Self;
    type Table = Vec<u64>;
    type Probe = Weights;

    #[inline(always)]
    fn ring(&self) -> &Self {
        self
    }

    fn table(&self, values: &[Value]) -> Vec<u64> {
        self.conversion.table(values)
    }

    #[inline(always)]
    fn gather(&self, table: &Vec<u64>, indices: &[u16]) -> Elem<Self> {
        let mut value = self.p;
        limbs::gather(self.isa, &mut value, table, indices);
        Reduced(value)
    }

    fn probe(&self, factor: &Value) -> Weights {
        self.conversion.weights(factor)
    }

    #[inline(always)]
    fn keys(&self, probe: &Weights, a: &Elem<Self>) -> PerLane<u64> {
        limbs::fractions(self.isa, &a.0, probe, RADIX)
    }

    fn invert(&self, a: &Elem<Self>) -> Option<Elem<Self>> {
        let first_lane = |a: &Elem<Self>| a.iter().map(|&limb| self.isa.unpack(limb)[0]).collect();
        self.conversion.invert(self, a, |a, route| Reduced(a.map(|limb| limb.shuffle(route.0))), first_lane)
    }

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.isa.enter(body)
    }
}
