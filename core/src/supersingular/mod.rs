//! Tests of supersingularity. "The paper" is Banegas, Gilchrist and Smith, Efficient
//! supersingularity testing over F_p and CSIDH key validation; `docs/mathematics.md` has the proofs.

mod characteristic;
mod doliskani;
pub(crate) mod general;
mod method;
pub(crate) mod montgomery;
mod one_ladder;
mod point_order;
mod product_tree;
mod random_point;
mod sutherland;
mod sutherland_general;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub(crate) use characteristic::Characteristic;
pub use method::Method;
pub(crate) use point_order::has_exact_order;

use crate::integer::primes::PrimePower;
use crate::observer::Observer;
use crate::random::Random;

/// No verdict is given with a chance of error above 2^−128.
const SECURITY_BITS: u64 = 128;

/// What one test found out about one curve.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) supersingular: bool,
    /// The test that decided.
    pub(crate) method: Method,
    /// An upper bound on log2 of the chance that it is wrong; `None` for a proof.
    pub(crate) error_log2: Option<i32>,
    pub(crate) witness: Option<Witness>,
}

/// A point of the curve or its twist, from which the verdict follows without randomness.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) x: BigUint,
    /// The point's exact order, a divisor of p + 1 above 4√p; `None` if p + 1 does not kill it.
    pub(crate) order: Option<Vec<PrimePower>>,
}

/// What a test needs besides its curves.
pub(crate) struct Context<'a> {
    pub(crate) prime: &'a Characteristic,
    pub(crate) random: &'a mut Random,
    pub(crate) observer: &'a dyn Observer,
    /// Whether Algorithms 2 and 3 return their witnesses.
    pub(crate) witnesses: bool,
}

impl Finding {
    pub(crate) fn proven(method: Method, supersingular: bool) -> Self {
        Self { supersingular, method, error_log2: None, witness: None }
    }
}

/// How often a test with one-sided error is run, and the error that is left.
#[derive(Clone, Copy, Debug)]
struct Repetition {
    runs: u32,
    error_log2: i32,
}

impl Repetition {
    /// For a test that an ordinary curve passes on at most `misleading` of `all` inputs.
    fn new(misleading: &BigUint, all: &BigUint) -> Self {
        assert!(misleading < all);
        let (mut runs, mut numerator, mut denominator) = (1, misleading.clone(), all.clone());
        loop {
            // The quotient is at least 2^(bits − 1), so rounding only weakens the claim.
            let security = (&denominator / &numerator).bits() - 1;
            if security >= SECURITY_BITS {
                return Self { runs, error_log2: -(security as i32) };
            }
            (runs, numerator, denominator) = (runs + 1, numerator * misleading, denominator * all);
        }
    }

    /// A failed run proves the curve ordinary.
    fn finding(self, method: Method, passed: bool) -> Finding {
        Finding { error_log2: passed.then_some(self.error_log2), ..Finding::proven(method, passed) }
    }
}
