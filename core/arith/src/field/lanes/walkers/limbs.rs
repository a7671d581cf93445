//! Tables, keys and inverses for a form that holds a value x as the limbs of some integer ≡ xR.

use num_bigint::BigUint;
use num_traits::One;

use super::{Keyed, PerLane, Value, product};
use crate::field::lanes::Route;
use crate::field::lanes::layout::{digits, join, split};
use crate::field::words::ExtensionKernels;
use crate::field::{Elem, MAX_LANES, Ring};
use crate::integer::inverse_vartime;
use crate::integer::limbs::Limbs;
use crate::isa::{Isa, Multiplier, Word};

/// For each limb, the digits of its share in a fraction.
pub(super) type Weights = Vec<[u64; 3]>;

/// A limb takes one digit of its weight, and the rest must leave over 50 bits.
const fn weight_digits(multiplier: Multiplier) -> usize {
    if matches!(multiplier, Multiplier::Whole32) { 3 } else { 2 }
}

/// From the public values of a field to the limbs of such a form.
pub(super) struct Conversion<'a> {
    source: &'a ExtensionKernels,
    p: &'a BigUint,
    multiplier: Multiplier,
    length: usize,
    /// R mod p, as plain words. A public value times it is the integer that a lane holds.
    power: Limbs,
    /// R²/S mod p, for the radix S of the public values.
    after_inverse: Limbs,
}

impl<'a> Conversion<'a> {
    pub(super) fn new(
        source: &'a ExtensionKernels,
        p: &'a BigUint,
        multiplier: Multiplier,
        length: usize,
    ) -> Self {
        let power = (BigUint::one() << (length * multiplier.radix(length) as usize)) % p;
        let power = Limbs::from_words(source.width(), power.iter_u64_digits());
        Self { source, p, multiplier, length, after_inverse: source.mul(&power, &power).into_loose(), power }
    }

    fn radix(&self) -> u32 {
        self.multiplier.radix(self.length)
    }

    fn push(&self, value: &Limbs, factor: &Limbs, table: &mut Vec<u64>) {
        table.extend(digits(self.source.mul(value, factor).iter().copied(), self.radix()).take(self.length));
    }

    /// The limbs of each value in turn.
    pub(super) fn table(&self, values: &[Value]) -> Vec<u64> {
        let mut table = Vec::with_capacity(values.len() * self.length);
        values.iter().for_each(|value| self.push(value, &self.power, &mut table));
        table
    }

    /// For the [`fractions`] of values times this factor.
    pub(super) fn weights(&self, factor: &Value) -> Weights {
        let (p, radix) = (self.p, self.radix());
        let fold = inverse_vartime(&(BigUint::one() << radix), p).expect("p is odd");
        // Limb i counts βⁱ/R times, so the highest counts 1/β times.
        let highest = &self.source.coordinates(factor)[0] * &fold % p;
        let shares = std::iter::successors(Some(highest), |share| Some(share * &fold % p));
        let weight = |share: BigUint| {
            let weight = (share << (weight_digits(self.multiplier) as u32 * radix)) / p;
            let mut digits = split(&weight, radix);
            [(); 3].map(|()| digits.next().unwrap_or(0))
        };
        let mut weights: Vec<_> = shares.take(self.length).map(weight).collect();
        weights.reverse();
        weights
    }

    /// The inverse in each lane, for one inversion. `None` if a lane holds 0.
    pub(super) fn invert<K: Keyed<Table = Vec<u64>>>(
        &self,
        keyed: &K,
        a: &Elem<K::Ring>,
        shuffle: impl Fn(&Elem<K::Ring>, Route) -> Elem<K::Ring>,
        first_lane: impl FnOnce(&Elem<K::Ring>) -> Vec<u64>,
    ) -> Option<Elem<K::Ring>> {
        // Every lane comes to hold the product of all, and that of the others.
        let (lanes, mut all, mut others) = (keyed.ring().lanes(), a.clone(), keyed.ring().one());
        for bit in 0..lanes.ilog2() {
            let partner = shuffle(&all, Route::new(|lane| lane ^ 1 << bit));
            (all, others) = (product(keyed, &all, &partner), product(keyed, &others, &partner));
        }
        let mut limbs = first_lane(&all);
        let held = Limbs::from_words(
            self.source.width(),
            (join(limbs.drain(..), self.radix()) % self.p).iter_u64_digits(),
        );
        if held.is_zero() {
            return None;
        }
        self.push(&self.source.invert_coordinate(&held), &self.after_inverse, &mut limbs);
        Some(product(keyed, &keyed.gather(&limbs, &[0; MAX_LANES][..lanes]), &others))
    }
}

/// In each lane, the limbs of the table's value with that lane's index.
#[inline(always)]
pub(in crate::field::lanes) fn gather<I: Isa>(isa: I, out: &mut [I::Limb], table: &[u64], indices: &[u16]) {
    let mut rows = [&table[..out.len()]; MAX_LANES];
    for lane in 0..I::LANES {
        rows[lane] = &table[usize::from(indices[lane]) * out.len()..][..out.len()];
    }
    for (index, limb) in out.iter_mut().enumerate() {
        let mut lanes = [0; MAX_LANES];
        for lane in 0..I::LANES {
            lanes[lane] = rows[lane][index];
        }
        *limb = isa.pack(lanes);
    }
}

/// In each lane, 2⁶⁴x/p for the x below p that the limbs stand for. It is too low by less than 2¹³ for each limb, modulo
/// 2⁶⁴. A multiple of p drops out of the fraction, so this takes neither a product nor a reduction.
#[inline(always)]
pub(in crate::field::lanes) fn fractions<I: Isa>(
    isa: I,
    limbs: &[I::Limb],
    weights: &[[u64; 3]],
    radix: u32,
) -> PerLane<u64> {
    let mut sums = [isa.zero_sum(); 3];
    for (&limb, weight) in limbs.iter().zip(&weights[..limbs.len()]) {
        sums[0] = match I::MULTIPLIER {
            Multiplier::Split52 => isa.mul_add_high(sums[0], limb, isa.splat(weight[0])),
            _ => isa.mul_add(sums[0], limb, isa.splat(weight[0])),
        };
        for digit in 1..weight_digits(I::MULTIPLIER) {
            sums[digit] = isa.mul_add(sums[digit], limb, isa.splat(weight[digit]));
        }
    }
    let fraction = match I::MULTIPLIER {
        Multiplier::Split52 => (sums[0] + sums[1]).shift_left(64 - radix),
        Multiplier::Whole64 => (sums[0].shift_right(radix) + sums[1]).shift_left(64 - radix),
        Multiplier::Whole32 => {
            (sums[0].shift_right(radix) + sums[1] + sums[2].shift_left(radix)).shift_left(64 - 2 * radix)
        }
    };
    let mut lanes = isa.unpack(isa.narrow(fraction));
    if const { size_of::<I::Limb>() < 8 * I::LANES } {
        let high = isa.unpack(isa.narrow(fraction.shift_right(32)));
        for lane in 0..I::LANES {
            lanes[lane] |= high[lane] << 32;
        }
    }
    lanes
}
