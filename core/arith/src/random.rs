//! Fresh, secret randomness: the points that the Monte Carlo tests depend on, and private keys.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;
use zeroize::Zeroizing;

use crate::secret;

/// The system's random generator failed.
#[derive(Debug)]
pub struct NoRandomness(pub getrandom::Error);

pub struct Random(ChaCha20Rng);

impl Random {
    /// Seeded by the operating system. Without that there is no verdict: a known x can be defeated.
    pub fn fresh() -> Result<Self, NoRandomness> {
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).map_err(NoRandomness)?;
        secret::publish(&mut *seed);
        Ok(Self(ChaCha20Rng::from_seed(*seed)))
    }

    /// Fresh randomness, for a job whose time must not depend on what it draws.
    pub fn secret() -> Result<Self, NoRandomness> {
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).map_err(NoRandomness)?;
        secret::conceal(&mut *seed);
        Ok(Self(ChaCha20Rng::from_seed(*seed)))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }

    /// A generator whose results can be repeated. It must never serve a key or a verdict.
    pub fn seeded(seed: u64) -> Self {
        Self(ChaCha20Rng::seed_from_u64(seed))
    }

    /// Uniform in 0..bound, by rejection.
    pub fn below(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let mut digits: Vec<_> = (0..words).map(|_| self.0.next_u32()).collect();
            digits[words as usize - 1] >>= 32 * words - bound.bits();
            let value = BigUint::new(digits);
            if value < *bound {
                return value;
            }
        }
    }

    /// `count` values, each uniform in 1..bound.
    pub fn nonzero(&mut self, bound: &BigUint, count: usize) -> Vec<BigUint> {
        let range = bound - 1u32;
        (0..count).map(|_| self.below(&range) + 1u32).collect()
    }
}

/// Wipes the generator's state, which would give away a private key that it has made.
impl Drop for Random {
    fn drop(&mut self) {
        self.0 = ChaCha20Rng::from_seed([0; 32]);
        zeroize::optimization_barrier(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nonzero_values_cover_their_range_evenly() {
        let mut counts = [0; 11];
        for value in Random::seeded(1).nonzero(&11u32.into(), 10_000) {
            counts[usize::try_from(value).unwrap()] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!(counts[1..].iter().all(|count| (880..1120).contains(count)), "{counts:?}");
    }

    #[test]
    fn fresh_values_are_full_size_and_never_repeat() {
        let bound = BigUint::from(3u32).pow(322);
        let [first, second] = [(); 2].map(|()| Random::fresh().unwrap().below(&bound));
        assert_ne!(first, second);
        assert!(first.bits() > bound.bits() - 64);
    }
}
