//! The primes p = 2^f·g − 1 of Onuki and Nakagawa (ePrint 2024/778).

use num_bigint::BigInt;

use crate::Algebra;

#[derive(Clone, Copy)]
pub struct Parameters {
    pub level: u8,
    /// f₁, the length of a step in dimension one. Like every length here, it is even.
    pub step: u32,
    /// f₂, the length of a chain in dimension two, with 2^f₂ > √p.
    pub chain: u32,
    /// The g of p = 2^f·g − 1.
    pub cofactor: u64,
    /// λ, the challenge's length. The commitment's is twice that.
    pub challenge: u32,
    pub response: u32,
}

impl Parameters {
    /// A level is below this.
    pub(crate) const LEVEL_BOUND: usize = 6;
    pub(crate) const ALL: [Self; 3] = [
        Self { level: 1, step: 106, chain: 139, cofactor: 79, challenge: 128, response: 1050 },
        Self { level: 3, step: 156, chain: 212, cofactor: 231, challenge: 192, response: 1552 },
        Self { level: 5, step: 216, chain: 274, cofactor: 539, challenge: 256, response: 2030 },
    ];
    /// p = 8191.
    #[cfg(test)]
    pub(crate) const TOY: Self = Self { level: 0, step: 2, chain: 9, cofactor: 1, challenge: 0, response: 0 };

    pub fn of_level(level: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|parameters| parameters.level == level)
    }

    /// f. A chain needs two bits above its kernel.
    pub const fn twos(self) -> u32 {
        self.step + self.chain + 2
    }

    pub const fn bits(self) -> u32 {
        self.twos() + self.cofactor.next_power_of_two().ilog2()
    }

    pub fn p(self) -> BigInt {
        (BigInt::from(self.cofactor) << self.twos()) - 1
    }

    pub fn algebra(self) -> Algebra {
        Algebra::new(self.p())
    }
}
