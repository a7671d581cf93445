//! The number theory of integers that work on curves needs.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::integer::primes::{PrimePower, is_prime};
use isoscope_algebra::integer::{inverse_vartime, jacobi_vartime, residue, small_residue};
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use isoscope_factoring::{Factorer, Factorization};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::{One, Signed, Zero};

use crate::Integer;

pub(crate) fn invalid(detail: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidRequest, detail)
}

/// A random generator. One seed gives the same values in every interface and on every back end.
pub(crate) fn random(seed: Option<u64>) -> Result<Random> {
    Ok(seed.map_or_else(Random::fresh, |seed| Ok(Random::seeded(seed)))?)
}

/// Takes a factorization to its end.
pub(crate) fn complete(
    factorization: &mut Factorization,
    backend: Backend,
    observer: &dyn Observer,
) -> Result<()> {
    while !factorization.composites().is_empty() {
        factorization.step(&Factorer { backend, observer, seconds_left: observer.seconds_left() })?;
    }
    Ok(())
}

pub(crate) fn prime_powers(
    n: &BigUint,
    backend: Backend,
    observer: &dyn Observer,
) -> Result<Vec<PrimePower>> {
    let mut factorization = Factorization::new(n);
    complete(&mut factorization, backend, observer)?;
    Ok(factorization.powers().into())
}

/// How often a prime divides a number that is not 0.
pub(crate) fn valuation(n: &BigUint, prime: &BigUint) -> u32 {
    let quotients =
        std::iter::successors(Some(n.div_rem(prime)), |(quotient, _)| Some(quotient.div_rem(prime)));
    quotients.take_while(|(_, remainder)| remainder.is_zero()).count() as u32
}

impl Integer {
    pub(crate) fn positive(&self, name: &str) -> Result<&BigUint> {
        self.0
            .is_positive()
            .then(|| self.0.magnitude())
            .ok_or_else(|| invalid(format!("{name} must be above 0")))
    }

    /// The integer's prime factors in rising order, each with its exponent. It fails unless the integer is above 0. A
    /// product of two primes takes seconds at 200 bits, and past 300 bits the work goes on until the observer stops it.
    pub fn factor(&self, observer: &dyn Observer) -> Result<Vec<(Self, u32)>> {
        let powers = prime_powers(self.positive("a number to factor")?, Backend::fastest(), observer)?;
        Ok(powers.into_iter().map(|power| (Self::natural(power.prime), power.exponent)).collect())
    }

    /// The least prime above this integer.
    pub fn next_prime(&self, observer: &dyn Observer) -> Result<Self> {
        let mut candidate = self.0.to_biguint().unwrap_or_default() + 1u32;
        while !is_prime(&candidate) {
            checkpoint(observer)?;
            candidate += 1 + u32::from(candidate.bit(0) && !candidate.is_one());
        }
        Ok(Self::natural(candidate))
    }

    /// A uniformly random prime from `least` to `most`. Do not use it as a secret: the test is not constant-time.
    pub fn random_prime(
        least: &Self,
        most: &Self,
        seed: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let least = least.clone().max(2.into());
        let width = (most - &least + 1).0;
        // By Cramér's conjecture, a longer range has a prime.
        if width <= (most.bits().pow(2) + 2).into() && (&least - 1).next_prime(observer)? > *most {
            return Err(invalid("the range has no prime"));
        }
        let mut random = random(seed)?;
        loop {
            checkpoint(observer)?;
            let candidate = least.0.magnitude() + random.below(width.magnitude());
            if is_prime(&candidate) {
                return Ok(Self::natural(candidate));
            }
        }
    }

    /// The Kronecker symbol of this integer over n. For an odd prime n it is the Legendre symbol: 1 for a square modulo
    /// n, −1 for a non-square, and 0 for a multiple of n.
    pub fn kronecker(&self, n: &Self) -> i8 {
        let (a, size) = (&self.0, n.0.magnitude());
        let Some(twos) = size.trailing_zeros() else { return a.magnitude().is_one().into() };
        let at_two = match small_residue(a, 8) {
            _ if twos == 0 => 1,
            1 | 7 => 1,
            3 | 5 => 1 - 2 * (twos % 2) as i8,
            _ => 0,
        };
        let odd = size >> twos;
        let sign = if a.is_negative() && n.0.is_negative() { -1 } else { 1 };
        sign * at_two * if odd.is_one() { 1 } else { jacobi_vartime(&residue(a, &odd), &odd) }
    }

    /// Solves congruences, each a residue and its modulus, by the Chinese remainder theorem. Gives the least solution
    /// from 0 up, or `None` if they contradict each other. The moduli need not be coprime.
    pub fn crt(congruences: impl IntoIterator<Item = (Self, Self)>) -> Result<Option<Self>> {
        let (mut solution, mut period) = (BigInt::ZERO, BigInt::one());
        for (value, modulus) in congruences {
            modulus.positive("a modulus")?;
            let reduced = &period % &modulus.0;
            let invert =
                |a: &BigInt, n: &BigInt| inverse_vartime(a.magnitude(), n.magnitude()).map(BigInt::from);
            let inverse = invert(&reduced, &modulus.0);
            let common = if inverse.is_some() { BigInt::one() } else { reduced.gcd(&modulus.0) };
            let ((gap, mismatch), rest) = ((value.0 - &solution).div_rem(&common), &modulus.0 / &common);
            if !mismatch.is_zero() {
                return Ok(None);
            }
            let inverse =
                inverse.or_else(|| invert(&(reduced / common), &rest)).expect("what they shared is gone");
            solution += (gap * inverse).mod_floor(&rest) * &period;
            period *= rest;
        }
        Ok(Some(Self(solution)))
    }

    /// The Hilbert class polynomial of this discriminant, from the constant term up. It is available for every
    /// discriminant from −3 to −500, and for every other whose class number is at most 3.
    pub fn class_polynomial(&self) -> Result<Vec<Self>> {
        if !self.0.is_negative() || small_residue(&self.0, 4) > 1 {
            return Err(invalid("a discriminant must be below 0, and be 0 or 1 modulo 4"));
        }
        let detail = "class polynomials are available only for discriminants down to -500, and for others \
            whose class number is at most 3";
        let listed = isoscope_counting::class_polynomials().find(|(size, _)| *self == -i64::from(*size));
        let (_, terms) = listed.ok_or_else(|| Error::new(ErrorCode::LimitExceeded, detail))?;
        Ok(terms().into_iter().map(Self).collect())
    }
}
