//! The randomness of a key or a signature. The number of bytes that each draw takes is part of the scheme.

use num_bigint::{BigInt, Sign};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

/// All that is random in a key or a signature. A seed that signs two messages gives the key away.
pub type Seed = [u8; 48];

/// Beyond the width that the team's code declares for the upper end, which includes a bit for the sign.
const SPARE_BITS: u64 = 64;

pub(super) struct Stream(Shake256Reader);

impl Stream {
    pub(super) fn new(seed: &Seed, tag: &[u8; 3]) -> Self {
        Self(Shake256::default().chain(seed).chain(tag).finalize_xof())
    }

    fn fill(&mut self, bytes: &mut [u8], bits: u64) {
        let length = bits.div_ceil(8) as usize;
        self.0.read(&mut bytes[..length]);
        bytes[length - 1] &= u8::MAX >> (8 * length as u64 - bits);
    }

    /// Draws an integer in 0..count.
    pub(super) fn below(&mut self, count: &BigInt, width: u64) -> BigInt {
        let mut bytes = vec![0; (width + SPARE_BITS).div_ceil(8) as usize];
        self.fill(&mut bytes, width + SPARE_BITS);
        BigInt::from_bytes_le(Sign::Plus, &bytes) % count
    }

    /// Draws a word in 0..count as `below` does, for a width of at most 64 bits.
    pub(super) fn word_below(&mut self, count: u64, width: u32) -> u64 {
        let mut bytes = [0; 16];
        self.fill(&mut bytes, u64::from(width) + SPARE_BITS);
        (u128::from_le_bytes(bytes) % u128::from(count)) as u64
    }

    /// Draws a word in 1..=most.
    pub(super) fn positive(&mut self, most: u64) -> u64 {
        1 + self.word_below(most, most.ilog2() + 2)
    }

    /// Draws an integer in −radius..=radius.
    pub(super) fn within(&mut self, radius: i64, width: u32) -> i64 {
        self.word_below(2 * radius as u64 + 1, width) as i64 - radius
    }
}
