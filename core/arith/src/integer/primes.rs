//! Small primes, and the factors that trial division finds.

use std::sync::LazyLock;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::primality::is_prime_word;
pub use super::primality::{is_prime, root_of_minus_one};
use crate::field::words::negated_inverse;

/// The odd primes in order, by the sieve of Eratosthenes, a segment at a time.
pub fn odd_primes_below(bound: u32) -> impl Iterator<Item = u32> {
    /// Odd numbers in a segment.
    const SEGMENT: usize = 1 << 15;
    let bound = bound as usize;
    let divisors: Vec<_> = small_primes()
        .skip(1)
        .map(|prime| prime as usize)
        .take_while(|prime| prime * prime < bound)
        .collect();
    (3..bound).step_by(2 * SEGMENT).flat_map(move |start| {
        let mut is_composite = vec![false; SEGMENT.min((bound - start).div_ceil(2))];
        for &divisor in &divisors {
            let first = divisor * (start.div_ceil(divisor).max(divisor) | 1);
            is_composite.iter_mut().skip((first - start) / 2).step_by(divisor).for_each(|mark| *mark = true);
        }
        (start as u32..)
            .step_by(2)
            .zip(is_composite)
            .filter_map(|(number, is_composite)| (!is_composite).then_some(number))
    })
}

/// The odd primes below `bound`, each with its inverse modulo 2⁶⁴. Those of the usual bounds are sieved once.
fn trial_divisors(bound: u32) -> impl Iterator<Item = (u32, u64)> {
    const KEPT_BOUND: u32 = 1 << 16;
    fn with_inverse(prime: u32) -> (u32, u64) {
        (prime, negated_inverse(prime.into()).wrapping_neg())
    }
    static KEPT: LazyLock<Vec<(u32, u64)>> =
        LazyLock::new(|| odd_primes_below(KEPT_BOUND).map(with_inverse).collect());
    let larger = (bound > KEPT_BOUND).then(|| odd_primes_below(bound).skip(KEPT.len()).map(with_inverse));
    KEPT[..KEPT.partition_point(|&(prime, _)| prime < bound)]
        .iter()
        .copied()
        .chain(larger.into_iter().flatten())
}

/// The primes by trial division, for the few thousand at most that index a count's steps.
pub fn small_primes() -> impl Iterator<Item = u32> {
    (2u32..).filter(|n| (2..=n.isqrt()).all(|divisor| n % divisor != 0))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrimePower {
    pub prime: BigUint,
    pub exponent: u32,
}

impl PrimePower {
    pub fn value(&self) -> BigUint {
        self.prime.pow(self.exponent)
    }
}

/// The root and exponent of the highest power that n is. The exponent is 1 for most n.
pub fn perfect_power(n: &BigUint) -> (BigUint, u32) {
    let exponents = small_primes().take_while(|&exponent| u64::from(exponent) < n.bits());
    let mut roots = exponents.map(|exponent| (n.nth_root(exponent), exponent));
    match roots.find(|(root, exponent)| root.pow(*exponent) == *n) {
        Some((root, exponent)) => {
            let (base, inner) = perfect_power(&root);
            (base, inner * exponent)
        }
        None => (n.clone(), 1),
    }
}

/// The prime and exponent of n, if it is a square or higher power of a prime. Past 2,048 bits it looks only for primes
/// below 1,000, to stay quick.
pub fn prime_power(n: &BigUint) -> Option<PrimePower> {
    if n.bits() > 2048 {
        let Factors { mut powers, cofactor } = Factors::unfactored(n.clone()).trial_divide(1000);
        return powers.pop().filter(|_| powers.is_empty() && cofactor.is_one());
    }
    let (prime, exponent) = perfect_power(n);
    (exponent > 1 && is_prime(&prime)).then_some(PrimePower { prime, exponent })
}

/// The product of `powers`, by rising prime, and an unfactored `cofactor`.
#[derive(Clone, Debug)]
pub struct Factors {
    pub powers: Vec<PrimePower>,
    pub cofactor: BigUint,
}

impl Factors {
    pub fn unfactored(n: BigUint) -> Self {
        assert!(!n.is_zero());
        Self { powers: Vec::new(), cofactor: n }
    }

    /// Divides out the primes below `bound`.
    pub fn trial_divide(mut self, bound: u32) -> Self {
        /// A word that has no smaller factor is tested, which spares a prime the other divisions.
        const TESTED_FROM: u32 = 257;
        if bound > 2 {
            self.divide_out(2);
        }
        let mut word = u64::try_from(&self.cofactor).ok();
        let _ = trial_divisors(bound).try_for_each(|(prime, inverse)| {
            // The product with the inverse is the quotient, if there is one.
            let divides = match word {
                Some(word) if word < u64::from(prime).pow(2) => return None,
                Some(word) => word.wrapping_mul(inverse).checked_mul(prime.into()).is_some(),
                None => (&self.cofactor % prime).is_zero(),
            };
            if divides {
                self.divide_out(prime);
                word = u64::try_from(&self.cofactor).ok();
            }
            let is_due = prime == TESTED_FROM || divides && prime > TESTED_FROM;
            (!is_due || !word.is_some_and(is_prime_word)).then_some(())
        });
        if word.is_some_and(|word| word < bound.into()) { self.with_prime_cofactor() } else { self }
    }

    fn divide_out(&mut self, prime: u32) {
        let mut exponent = 0;
        while (&self.cofactor % prime).is_zero() {
            self.cofactor /= prime;
            exponent += 1;
        }
        self.powers.extend((exponent > 0).then(|| PrimePower { prime: prime.into(), exponent }));
    }

    /// Counts the cofactor among the factors if it is a prime.
    pub fn with_prime_cofactor(mut self) -> Self {
        if is_prime(&self.cofactor) {
            let prime = std::mem::replace(&mut self.cofactor, BigUint::one());
            self.powers.push(PrimePower { prime, exponent: 1 });
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prime_powers_are_told_from_other_numbers() {
        let found: Vec<_> = (0..130u32).filter(|&n| prime_power(&n.into()).is_some()).collect();
        assert_eq!(found, [4, 8, 9, 16, 25, 27, 32, 49, 64, 81, 121, 125, 128]);
        for (prime, exponent) in [(13u32, 4), (1_000_003, 12), (3, 2000)] {
            let power = PrimePower { prime: prime.into(), exponent };
            assert_eq!(prime_power(&power.value()), Some(power));
        }
    }

    #[test]
    fn factors_multiply_back() {
        let factors = Factors::unfactored(BigUint::from(8u64 * 9 * 587 * 1_000_003)).trial_divide(1000);
        assert_eq!(factors.cofactor, 1_000_003u32.into());
        let powers: Vec<_> = factors.with_prime_cofactor().powers.iter().map(PrimePower::value).collect();
        assert_eq!(powers, [8u32, 9, 587, 1_000_003].map(BigUint::from));
    }
}
