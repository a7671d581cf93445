//! A private key's exponents: their bytes, their bounds, and drawing them.

use zeroize::Zeroizing;

use super::space::{Batch, KeySpace};
use super::strategy::Style;
use isoscope_algebra::random::Random;
use isoscope_algebra::secret::{Choice, choose, equal, less, less_wide, nonzero, reveal, sign_and_size};

/// One for each prime. A positive one steps along a kernel that has points over F_p.
pub type Exponents = Zeroizing<Vec<i16>>;

impl KeySpace {
    /// `bytes` must have `private_length`. Of two exponents in a byte, the earlier is the high half.
    pub fn exponents(&self, bytes: &[u8]) -> Exponents {
        let bytes = &bytes[self.label_length()..];
        let exponent = |index: usize| match self.exponent_bits {
            4 => ((bytes[index / 2] << (4 * (index % 2))) as i8 >> 4).into(),
            8 => (bytes[index] as i8).into(),
            _ => i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]),
        };
        Zeroizing::new((0..self.degrees.primes.len()).map(exponent).collect())
    }

    pub(super) fn bytes(&self, exponents: &[i16]) -> Zeroizing<Vec<u8>> {
        let low = |index: usize| exponents.get(index).map_or(0, |&exponent| exponent as u8);
        let byte = |index: usize| match self.exponent_bits {
            4 => low(2 * index) << 4 | low(2 * index + 1) & 15,
            8 => low(index),
            _ => exponents[index / 2].to_le_bytes()[index % 2],
        };
        let mut bytes = Zeroizing::new(Vec::with_capacity(self.private_length()));
        bytes.extend(self.label_bytes().into_iter().chain((0..self.exponents_length()).map(byte)));
        bytes
    }

    /// Whether a key's bytes are within the bounds. Its exponents are read as signed, as every stored key has them.
    pub fn contains(&self, bytes: &[u8]) -> bool {
        let exponents = self.exponents(bytes);
        let spare_half = if self.exponent_bits == 4 && self.degrees.primes.len() % 2 == 1 { 15 } else { 0 };
        let mut is_outside = nonzero((bytes[bytes.len() - 1] & spare_half).into());
        for batch in &self.batches {
            let sizes = exponents[batch.primes.clone()].iter().map(|&exponent| sign_and_size(exponent).1);
            is_outside |= less(batch.bound + batch.radical, sizes.fold(0, u32::wrapping_add));
        }
        // It is the same for every real key.
        !reveal(is_outside)
    }

    /// Uniform, but never the key of all zeros, whose public key a peer refuses.
    pub fn generate(&self, random: &mut Random) -> Zeroizing<Vec<u8>> {
        let mut exponents = Zeroizing::new(vec![0; self.degrees.primes.len()]);
        // What is thrown away, here and in `below`, says nothing about what is kept.
        while !reveal(nonzero(exponents.iter().fold(0, |bits, &exponent| bits | exponent as u32))) {
            for batch in &self.batches {
                let vector = &mut exponents[batch.primes.clone()];
                let bound = batch.bound + batch.radical;
                let rank = below(random, self.vectors(batch));
                match vector {
                    [exponent] => *exponent = (bound as i16).wrapping_sub(rank as i16),
                    _ => unrank(vector, rank, &ball_sizes(batch.primes.len(), bound)),
                }
            }
        }
        self.bytes(&exponents)
    }

    /// How many a batch's exponents can be. That of 2 needs no point, so it is signed in both styles.
    fn vectors(&self, batch: &Batch) -> u64 {
        let length = batch.primes.len();
        let bound = batch.bound + batch.radical;
        if self.style == Style::Mcr && self.degrees.primes[batch.primes.start] > 2 {
            return u64::from(bound) + 1;
        }
        ball_sizes(length, bound)[length][bound as usize]
    }

    /// log₂ of the number of private keys.
    pub fn bits(&self) -> f64 {
        self.batches.iter().map(|batch| (self.vectors(batch) as f64).log2()).sum()
    }
}

/// `[n][m]` vectors of n integers have sizes that sum to at most m: the Delannoy numbers.
pub(super) fn ball_sizes(length: usize, bound: u32) -> Vec<Vec<u64>> {
    let mut counts = vec![vec![1; bound as usize + 1]; length + 1];
    for n in 1..=length {
        for m in 1..=bound as usize {
            counts[n][m] = counts[n - 1][m] + counts[n][m - 1] + counts[n - 1][m - 1];
        }
    }
    counts
}

fn below(random: &mut Random, bound: u64) -> u64 {
    loop {
        let value = random.word() & (bound.next_power_of_two() - 1);
        if reveal(less_wide(value, bound)) {
            return value;
        }
    }
}

/// The vector of that rank, in lexicographic order. Every count is read, whatever the rank.
pub(super) fn unrank(vector: &mut [i16], mut rank: u64, counts: &[Vec<u64>]) {
    let bound = counts[0].len() as i16 - 1;
    let mut left = bound as u32;
    for (later, entry) in vector.iter_mut().rev().enumerate().rev() {
        let mut is_found = Choice::FALSE;
        let mut chosen = 0;
        for value in -bound..=bound {
            let rest = left.wrapping_sub(value.unsigned_abs().into());
            let if_rest_is = |(m, &count): (u32, _)| equal(m, rest).select_u64(0, count);
            let count = (0..).zip(&counts[later]).map(if_rest_is).fold(0, |count, one| count | one);
            chosen = choose(is_found, chosen, value as u32);
            is_found |= less_wide(rank, count);
            rank = rank.wrapping_sub(is_found.select_u64(count, 0));
        }
        *entry = chosen as i16;
        left = left.wrapping_sub(sign_and_size(*entry).1);
    }
}
