//! A subgroup that an audit judges, and its embedding degree.

use isoscope_algebra::field::Field;
use isoscope_factoring::{Factorization, TRIAL_BOUND};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use crate::weakness::{Bounds, LargestPrime, Transfer};

/// A subgroup, as far as its largest prime factor r is known.
pub struct Subgroup {
    pub(crate) r: LargestPrime,
    pub transfer: Transfer,
    /// The factors of r − 1, once r is known.
    pub(crate) units: Option<Factorization>,
    /// The order of q modulo r, once r is known. There is none if r = p.
    pub embedding_degree: Option<Bounds>,
}

impl Subgroup {
    /// A subgroup with this r. It takes over what was learnt of the `earlier` one, if r is the same. `shipped` may
    /// divide r − 1.
    pub(crate) fn new(r: LargestPrime, field: &Field, earlier: Option<Self>, shipped: &[BigUint]) -> Self {
        let kept = earlier.filter(|earlier| earlier.r.exact() == r.exact()).and_then(|earlier| earlier.units);
        let prime = r.exact().filter(|prime| !prime.is_one());
        let units = kept.or_else(|| Some(factored(&(prime? - 1u32), shipped)));
        let embedding_degree =
            prime.zip(units.as_ref()).and_then(|(r, units)| order_modulo(field.q(), r, units));
        Self { transfer: r.transfer(field), r, units, embedding_degree }
    }

    /// r, if it is known and the subgroup has more than one point.
    pub fn prime(&self) -> Option<&BigUint> {
        self.r.exact().filter(|prime| !prime.is_one())
    }

    /// The factors of r − 1, if more of them are needed.
    pub(crate) fn wanted(&mut self) -> Option<&mut Factorization> {
        let is_open = self.embedding_degree.as_ref().is_some_and(|degree| degree.exact().is_none());
        self.units.as_mut().filter(|_| is_open)
    }
}

/// What trial division shows of a number, and those of `divisors` that divide it.
pub(crate) fn factored(number: &BigUint, divisors: &[BigUint]) -> Factorization {
    let mut factorization = Factorization::new(number);
    for divisor in divisors.iter().filter(|divisor| number.is_multiple_of(divisor)) {
        factorization.try_divisor(divisor);
    }
    factorization
}

/// From r − 1, takes out each factor that the order of q does without.
fn order_modulo(q: &BigUint, r: &BigUint, units: &Factorization) -> Option<Bounds> {
    if q.is_multiple_of(r) {
        return None;
    }
    let mut most = r - 1u32;
    let mut times_needed = |factor: &BigUint, mut exponent: u32| {
        while exponent > 0 && q.modpow(&(&most / factor), r).is_one() {
            most /= factor;
            exponent -= 1;
        }
        exponent
    };
    let mut least = BigUint::one();
    for power in units.powers() {
        least *= power.prime.pow(times_needed(&power.prime, power.exponent));
    }
    for composite in units.composites() {
        least *= BigUint::from(TRIAL_BOUND).pow(times_needed(&composite.value, composite.exponent));
    }
    Some(Bounds { least, most })
}
