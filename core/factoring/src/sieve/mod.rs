//! The self-initialising quadratic sieve, with one large prime (Contini, Factoring integers with the
//! self-initializing quadratic sieve, 1997).
//!
//! A small k makes kn ≡ 1 (mod 8). Each polynomial g = Ax² + Bx + C has the discriminant kn, so
//! (2Ax + B)² ≡ 4A·g(x) (mod n), and the smooth values of g multiply to a square.

mod base;
mod interval;
mod lanczos;
mod polynomials;
mod relations;

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use base::FactorBase;
use interval::Interval;
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use isoscope_algebra::threads;
use polynomials::Polynomials;
use relations::Relations;

/// Smaller numbers are left to curves. The largest takes over an hour, and 150 MB.
const BITS: std::ops::RangeInclusive<u64> = 110..=300;
/// Relations beyond the number of primes. Each is a square, which splits n half of the time.
const SURPLUS: usize = 64;
const MAX_ROUNDS: usize = 8;
const PRIMES_A_THREAD: usize = 200;

/// Roughly its time on one thread, if it takes a number of this size.
pub(crate) fn seconds(bits: u64) -> Option<f64> {
    BITS.contains(&bits).then(|| 0.004 + 2.5 * ((bits as f64 - 200.0) / 10.0).exp2())
}

/// Finds a factor of a composite that is not a perfect power.
pub(crate) fn find_factor(n: &BigUint, observer: &dyn Observer) -> Result<BigUint> {
    let base = match FactorBase::new(n) {
        Ok(base) => base,
        Err(prime) => return Ok(prime.into()),
    };
    let relations = Mutex::new(Relations::default());
    let used_factors = Mutex::new(HashSet::new());
    for round in 1..=MAX_ROUNDS {
        let wanted = base.primes.len() + round * SURPLUS;
        let has_enough_with = |found: Vec<_>| {
            let mut relations = lock(&relations);
            found.into_iter().for_each(|relation| relations.add(relation, n));
            relations.len() >= wanted
        };
        threads::share(base.primes.len() / PRIMES_A_THREAD, || {
            let mut random = Random::fresh()?;
            let mut interval = Interval::new(&base);
            let mut draws = std::iter::repeat_with(|| polynomials::draw_factors(&base, &mut random));
            let mut fresh = || {
                draws
                    .find(|factors| lock(&used_factors).insert(factors.clone()))
                    .expect("the draws have no end")
            };
            let mut polynomials = Polynomials::new(&base, fresh());
            while !has_enough_with(interval.relations(&polynomials)) {
                checkpoint(observer)?;
                if !polynomials.advance() {
                    polynomials = Polynomials::new(&base, fresh());
                }
            }
            Ok(())
        })?;
        if let Some(factor) = lock(&relations).factor(n, &base, observer)? {
            return Ok(factor);
        }
    }
    Err(Error::self_check("no square of the quadratic sieve splits a composite"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
