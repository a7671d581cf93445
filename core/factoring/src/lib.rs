//! Factoring by trial division, rho, elliptic curves and the quadratic sieve.
//!
//! It goes in steps, so that a caller can share its time among several numbers and keep what was found.

#![expect(missing_docs, reason = "the crate is internal")]

mod ecm;
mod rho;
mod sieve;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use isoscope_algebra::error::Result;
use isoscope_algebra::field::Backend;
use isoscope_algebra::integer::primes::{Factors, PrimePower, is_prime, perfect_power};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::threads;

/// No composite part has a prime factor below this.
pub const TRIAL_BOUND: u32 = 1 << 16;
/// Curves may find a small factor at once, so they get this share of the sieve's time before it starts.
const SHARE_OF_CURVES: f64 = 0.2;

/// A number as primes and composites, each prime to all the others.
#[derive(Clone, Debug)]
pub struct Factorization {
    /// The prime powers that were found, by rising prime.
    powers: Vec<PrimePower>,
    composites: Vec<Composite>,
    /// Whether a composite that divides an even number of times is left whole.
    ignores_squares: bool,
}

/// A composite factor, which is not a perfect power.
#[derive(Clone, Debug)]
pub struct Composite {
    pub value: BigUint,
    pub exponent: u32,
    effort: Effort,
}

/// What has failed on a number, and so on its factors.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    has_had_rho: bool,
    curves: u64,
}

#[derive(Clone, Copy)]
enum Method {
    Rho,
    Curves,
    Sieve,
}

#[derive(Clone, Copy)]
pub struct Factorer<'a> {
    pub backend: Backend,
    pub observer: &'a dyn Observer,
    /// A sieve that is unlikely to end within this is not begun.
    pub seconds_left: f64,
}

impl Factorization {
    /// What trial division shows of a positive number.
    pub fn new(n: &BigUint) -> Self {
        let Factors { powers, cofactor } = Factors::unfactored(n.clone()).trial_divide(TRIAL_BOUND);
        let mut factorization = Self { powers, composites: Vec::new(), ignores_squares: false };
        factorization.absorb(cofactor, 1, Effort::default());
        factorization
    }

    /// This factorization, for a caller that wants only the squarefree part.
    pub fn ignoring_squares(self) -> Self {
        Self { ignores_squares: true, ..self }
    }

    /// Makes use of a number that may share a factor with this one.
    pub fn try_divisor(&mut self, divisor: &BigUint) {
        while let Some((index, factor)) = self.composites.iter().enumerate().find_map(|(index, composite)| {
            proper_factor(divisor, &composite.value).map(|factor| (index, factor))
        }) {
            self.split(index, factor);
        }
    }

    pub fn powers(&self) -> &[PrimePower] {
        &self.powers
    }

    pub fn composites(&self) -> &[Composite] {
        &self.composites
    }

    pub fn factors(&self) -> Factors {
        let cofactor =
            self.composites.iter().map(|composite| composite.value.pow(composite.exponent)).product();
        Factors { powers: self.powers.clone(), cofactor }
    }

    /// Roughly the seconds that a composite will have cost after the next step, or `None` if no step is left.
    pub fn price(&self, factorer: &Factorer) -> Option<f64> {
        self.cheapest(factorer).map(|(_, _, price)| price)
    }

    /// Whether it found a factor. If it is cancelled, nothing that was found before is lost.
    pub fn step(&mut self, factorer: &Factorer) -> Result<bool> {
        let Some((index, method, _)) = self.cheapest(factorer) else { return Ok(false) };
        let Composite { value, effort, .. } = &mut self.composites[index];
        let factor = match method {
            Method::Rho => {
                let factor = rho::find_factor(value, factorer.observer)?;
                effort.has_had_rho = factor.is_none();
                factor
            }
            Method::Curves => {
                ecm::find_factor(value, &mut effort.curves, factorer.backend, factorer.observer)?
            }
            Method::Sieve => Some(sieve::find_factor(value, factorer.observer)?),
        };
        let Some(factor) = factor else { return Ok(false) };
        self.split(index, factor);
        Ok(true)
    }

    fn cheapest(&self, factorer: &Factorer) -> Option<(usize, Method, f64)> {
        let wanted = self
            .composites
            .iter()
            .enumerate()
            .filter(|(_, composite)| !self.ignores_squares || composite.exponent % 2 == 1);
        let plans = wanted.map(|(index, composite)| {
            let (method, price) = composite.plan(factorer);
            (index, method, price)
        });
        plans.min_by(|a, b| a.2.total_cmp(&b.2))
    }

    fn split(&mut self, index: usize, factor: BigUint) {
        let Composite { value, exponent, effort } = self.composites.swap_remove(index);
        debug_assert!((&value % &factor).is_zero());
        let rest = value / &factor;
        self.absorb(factor, exponent, effort);
        self.absorb(rest, exponent, effort);
    }

    /// Multiplies by a power of a number with no small factor.
    fn absorb(&mut self, mut value: BigUint, exponent: u32, effort: Effort) {
        for power in self.powers.iter_mut().filter(|power| power.prime > TRIAL_BOUND.into()) {
            while (&value % &power.prime).is_zero() {
                value /= &power.prime;
                power.exponent += exponent;
            }
        }
        if value.is_one() {
            return;
        }
        if let Some(index) =
            self.composites.iter().position(|composite| !value.gcd(&composite.value).is_one())
        {
            match proper_factor(&value, &self.composites[index].value) {
                Some(factor) => self.split(index, factor),
                None => {
                    value /= &self.composites[index].value;
                    self.composites[index].exponent += exponent;
                }
            }
            return self.absorb(value, exponent, effort);
        }
        if is_prime(&value) {
            let index = self.powers.partition_point(|power| power.prime < value);
            return self.powers.insert(index, PrimePower { prime: value, exponent });
        }
        match perfect_power(&value) {
            (_, 1) => self.composites.push(Composite { value, exponent, effort }),
            (root, power) => self.absorb(root, exponent * power, effort),
        }
    }
}

impl Composite {
    fn plan(&self, factorer: &Factorer) -> (Method, f64) {
        if !self.effort.has_had_rho {
            return (Method::Rho, 0.0);
        }
        let bits = self.value.bits();
        let spent = ecm::seconds(bits, self.effort.curves, factorer.backend);
        // The estimate may be twice too high on a quick machine.
        let can_end = |&seconds: &f64| seconds / threads::count() as f64 <= 2.0 * factorer.seconds_left;
        match sieve::seconds(bits).filter(can_end) {
            Some(seconds) if spent >= SHARE_OF_CURVES * seconds => (Method::Sieve, spent),
            _ => (Method::Curves, spent),
        }
    }
}

/// gcd(value, n), unless that is 1 or n.
fn proper_factor(value: &BigUint, n: &BigUint) -> Option<BigUint> {
    Some(value.gcd(n)).filter(|factor| !factor.is_one() && factor != n)
}
