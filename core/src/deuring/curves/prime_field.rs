//! F_p in Montgomery form. Only the top word of p + 1 is not zero, so reducing a word takes one product.

use std::ops::{Add, Mul, Neg, Sub};

use super::count;
use crate::deuring::parameters::Parameters;

/// Always below p. A p of one word is too small for that reduction, and is held as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fp<const N: usize>([u64; N]);

impl<const N: usize> Fp<N> {
    const PARAMETERS: Parameters = Parameters::of(N);
    const TOP: u64 = Self::PARAMETERS.cofactor << (Self::PARAMETERS.twos() % 64);
    const P: [u64; N] = {
        let mut words = [u64::MAX; N];
        words[N - 1] = Self::TOP - 1;
        words
    };
    const R_BITS: usize = if N == 1 { 0 } else { 64 * N };
    pub(super) const BYTES: usize = Self::PARAMETERS.bits().div_ceil(8) as usize;
    pub(super) const ZERO: Self = Self([0; N]);
    pub(super) const ONE: Self = Self::power_of_two(Self::R_BITS);
    const R_SQUARED: Self = Self::power_of_two(2 * Self::R_BITS);

    const fn power_of_two(mut exponent: usize) -> Self {
        let mut words = [0; N];
        words[0] = 1;
        while exponent > 0 {
            let (mut index, mut carry) = (0, 0);
            while index < N {
                (words[index], carry) = (words[index] << 1 | carry, words[index] >> 63);
                index += 1;
            }
            // A power of two is never p itself, so it is over p if it reaches p + 1.
            if words[N - 1] >= Self::TOP {
                words[N - 1] -= Self::TOP;
                words[0] += 1;
            }
            exponent -= 1;
        }
        Self(words)
    }

    /// `value` must be below p.
    pub(super) fn small(value: u64) -> Self {
        Self(std::array::from_fn(|index| if index == 0 { value } else { 0 })) * Self::R_SQUARED
    }

    /// Little-endian, at most `BYTES` of them. It is `None` from p on.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut words = [0; N];
        bytes
            .iter()
            .enumerate()
            .for_each(|(index, &byte)| words[index / 8] |= u64::from(byte) << (index % 8 * 8));
        difference(&words, &Self::P).1.then(|| Self(words) * Self::R_SQUARED)
    }

    pub(super) fn bytes(self) -> impl Iterator<Item = u8> {
        (self * Self::power_of_two(0)).0.into_iter().flat_map(u64::to_le_bytes).take(Self::BYTES)
    }

    /// Σ a·b over at most two terms, with one reduction. That ends below 2p, since p has two bits to spare.
    #[inline(always)]
    pub(super) fn dot<const TERMS: usize>(terms: [[&Self; 2]; TERMS]) -> Self {
        if N == 1 {
            return Self([terms.iter().map(|[a, b]| a.0[0] * b.0[0]).sum::<u64>() % Self::P[0]; N]);
        }
        let mut total = [0; N];
        for row in 0..N {
            let mut top = 0;
            for [a, b] in terms {
                let mut carry = 0;
                for (word, factor) in total.iter_mut().zip(b.0) {
                    (*word, carry) = a.0[row].carrying_mul_add(factor, *word, carry);
                }
                top += carry;
            }
            let high;
            (total[N - 1], high) = total[0].carrying_mul_add(Self::TOP, total[N - 1], 0);
            total = std::array::from_fn(|index| if index < N - 1 { total[index + 1] } else { top + high });
        }
        Self(total) - Self(Self::P)
    }

    /// The power (p − 3)/4, which is 1/√x for a square. It is (g − 1)·2^(f − 2) and then f − 2 ones.
    pub(super) fn inverse_root(self) -> Self {
        let (run, mut ones, mut length) = (Self::PARAMETERS.twos() - 2, self, 1);
        for bit in (0..run.ilog2()).rev() {
            ones = (0..length).fold(ones, |power, _| power * power) * ones;
            length = run >> bit;
            if length % 2 == 1 {
                ones = ones * ones * self;
            }
        }
        let (base, high) = (ones * self, Self::PARAMETERS.cofactor - 1);
        let step = |power: Self, bit| if high >> bit & 1 == 1 { power * power * base } else { power * power };
        (0..u64::BITS - high.leading_zeros()).rev().fold(Self::ONE, step) * ones
    }

    /// Zero for zero.
    pub(super) fn inverse(self) -> Self {
        let root = self.inverse_root();
        let square = root * root;
        square * square * self
    }

    pub(super) fn square_root(self) -> Option<Self> {
        Some(self.inverse_root() * self).filter(|&root| root * root == self)
    }

    pub(super) fn half(self) -> Self {
        let even = if self.0[0] & 1 == 1 { sum(&self.0, &Self::P) } else { self.0 };
        Self(std::array::from_fn(|index| even[index] >> 1 | even.get(index + 1).map_or(0, |next| next << 63)))
    }
}

/// A branch in its place would be mispredicted half the time.
#[inline(always)]
fn masked<const N: usize>(words: [u64; N], is_kept: bool) -> [u64; N] {
    std::array::from_fn(|index| words[index] & u64::from(is_kept).wrapping_neg())
}

#[inline(always)]
fn sum<const N: usize>(a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    let (mut words, mut carry) = (*a, false);
    for (word, &other) in words.iter_mut().zip(b) {
        (*word, carry) = word.carrying_add(other, carry);
    }
    words
}

#[inline(always)]
fn difference<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut words, mut borrow) = (*a, false);
    for (word, &other) in words.iter_mut().zip(b) {
        (*word, borrow) = word.borrowing_sub(other, borrow);
    }
    (words, borrow)
}

impl<const N: usize> Add for Fp<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(sum(&self.0, &other.0)).sub(Self(Self::P))
    }
}

impl<const N: usize> Sub for Fp<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let (words, is_negative) = difference(&self.0, &other.0);
        Self(sum(&words, &masked(Self::P, is_negative)))
    }
}

impl<const N: usize> Neg for Fp<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<const N: usize> Mul for Fp<N> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        count(1);
        Self::dot([[&self, &other]])
    }
}
