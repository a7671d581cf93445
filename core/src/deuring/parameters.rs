//! The primes p = 2^f·g − 1 of Onuki and Nakagawa, known by how many words they take.

use std::sync::OnceLock;

use num_bigint::BigInt;

#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) level: u8,
    /// f₁, the length of a step in dimension one. Like every length here, it is even.
    pub(crate) step: u32,
    /// f₂, the length of a chain in dimension two, with 2^f₂ > √p.
    pub(crate) chain: u32,
    /// g.
    pub(crate) cofactor: u64,
    /// λ, the challenge's length. The commitment's is twice that.
    pub(crate) challenge: u32,
    pub(crate) response: u32,
}

impl Parameters {
    pub(crate) const fn of(words: usize) -> Self {
        let (level, step, chain, cofactor, challenge, response) = match words {
            // 8191, for tests.
            1 => (0, 2, 9, 1, 0, 0),
            4 => (1, 106, 139, 79, 128, 1050),
            6 => (3, 156, 212, 231, 192, 1552),
            8 => (5, 216, 274, 539, 256, 2030),
            _ => panic!("no level has that size"),
        };
        Self { level, step, chain, cofactor, challenge, response }
    }

    pub(crate) fn of_level(level: u8) -> Option<Self> {
        [4, 6, 8].map(Self::of).into_iter().find(|parameters| parameters.level == level)
    }

    /// f. A chain needs two bits above its kernel.
    pub(crate) const fn twos(self) -> u32 {
        self.step + self.chain + 2
    }

    pub(crate) const fn bits(self) -> u32 {
        self.twos() + self.cofactor.next_power_of_two().ilog2()
    }

    pub(crate) fn p(self) -> &'static BigInt {
        static PRIMES: [OnceLock<BigInt>; 6] = [const { OnceLock::new() }; _];
        PRIMES[usize::from(self.level)].get_or_init(|| (BigInt::from(self.cofactor) << self.twos()) - 1)
    }
}

/// Calls a function with the word count of level 1, 3 or 5 as its constant. Any other level is `None`.
macro_rules! at_level {
    ($level:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $level {
            1 => Some($($function)::+::<4>($($argument),*)),
            3 => Some($($function)::+::<6>($($argument),*)),
            5 => Some($($function)::+::<8>($($argument),*)),
            _ => None,
        }
    };
}
pub(crate) use at_level;
