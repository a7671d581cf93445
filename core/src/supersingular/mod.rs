//! Tests of supersingularity. "The paper" is Banegas, Gilchrist and Smith, Efficient
//! supersingularity testing over F_p and CSIDH key validation; `docs/mathematics.md` has the proofs.

mod characteristic;
pub(crate) mod doliskani;
pub(crate) mod general;
pub(crate) mod graph;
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
pub(crate) mod trail;

use num_bigint::BigUint;

pub(crate) use characteristic::Characteristic;
pub use method::Method;
pub(crate) use point_order::has_exact_order;

use crate::certainty::Repetition;
use crate::integer::primes::PrimePower;
use crate::observer::Observer;
use crate::random::Random;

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

impl Repetition {
    /// A failed run proves the curve ordinary.
    fn finding(self, method: Method, passed: bool) -> Finding {
        Finding { error_log2: passed.then_some(self.error_log2), ..Finding::proven(method, passed) }
    }
}
