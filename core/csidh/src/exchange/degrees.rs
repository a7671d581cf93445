//! The prime factors of p + 1, as an action uses them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use isoscope_algebra::integer::primes::Factors;

/// Every degree is below this, which the arithmetic on secret degrees relies on.
pub const DEGREE_BOUND: u32 = 4096;

pub struct Degrees {
    /// The primes that have an exponent, rising. For p ≡ 7 (mod 8), 2 is one of them.
    pub primes: Vec<u32>,
    /// The prime factors of p + 1 below the bound that have no exponent, repeats included.
    pub(super) cofactors: Vec<u32>,
    /// The product of the prime factors of p + 1 above the bound, which is 1 for every named set.
    pub(super) rough: BigUint,
}

impl Degrees {
    pub fn new(p: &BigUint) -> Self {
        let factors = Factors::unfactored(p + 1u32).trial_divide(DEGREE_BOUND);
        let mut degrees = Self { primes: Vec::new(), cofactors: Vec::new(), rough: factors.cofactor.clone() };
        for power in &factors.powers {
            let Some(prime) = power.prime.to_u32().filter(|&prime| prime < DEGREE_BOUND) else {
                degrees.rough *= power.value();
                continue;
            };
            let has_exponent = prime > 2 || power.exponent > 2;
            degrees.primes.extend(has_exponent.then_some(prime));
            let repeats = power.exponent as usize - usize::from(has_exponent);
            degrees.cofactors.extend(std::iter::repeat_n(prime, repeats));
        }
        degrees
    }

    /// The small prime factors of p + 1 without one copy of each of `taken`, rising.
    pub(super) fn factors_without(&self, taken: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut factors = [&self.cofactors[..], &self.primes].concat();
        factors.sort_unstable();
        for prime in taken {
            factors.remove(factors.binary_search(&prime).expect("it divides p + 1"));
        }
        factors
    }
}
