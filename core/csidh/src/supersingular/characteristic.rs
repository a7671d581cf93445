//! An odd prime p, with what the tests work out once about p + 1.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Repetition, one_ladder};
use isoscope_algebra::curve::chain::Chain;
use isoscope_algebra::curve::pair_chain::PairChain;
use isoscope_algebra::field::Field;
use isoscope_algebra::integer::hasse_width;
use isoscope_algebra::integer::primes::{Factors, PrimePower};

/// Trial division looks for the factors of p + 1 below this.
const TRIAL_BOUND: u32 = 1 << 20;

#[derive(Debug)]
pub struct Characteristic {
    pub field: Field,
    /// p + 1, the order of a supersingular curve and of its twist.
    pub(super) order: BigUint,
    /// ⌊4√p⌋. An integer is above 4√p exactly when it is above this.
    pub hasse_width: BigUint,
    /// How often the ladder test is repeated. `None` where p is so small that the ladder tries every point.
    pub(super) ladder_repetition: Option<Repetition>,
    small_factors: OnceLock<Factorization>,
    all_factors: OnceLock<Factorization>,
}

/// p + 1 = cofactor · ∏ leaves.
#[derive(Debug)]
pub(super) struct Factorization {
    pub(super) leaves: Vec<Leaf>,
    pub(super) cofactor: BigUint,
}

#[derive(Debug)]
pub(super) struct Leaf {
    pub(super) power: PrimePower,
    pub(super) value: BigUint,
    /// The addition chain of a small odd prime.
    pub(super) chain: Option<Chain>,
    /// The chain for the node of the product tree whose second branch starts here.
    pub(super) fork: OnceLock<Option<PairChain>>,
}

impl Leaf {
    pub(super) fn new(power: PrimePower) -> Self {
        let small = power.prime.to_u32().filter(|prime| (3..Chain::PRIME_BOUND).contains(prime));
        Self { value: power.value(), chain: small.map(Chain::shortest), fork: OnceLock::new(), power }
    }
}

impl From<Factors> for Factorization {
    fn from(factors: Factors) -> Self {
        Self { leaves: factors.powers.into_iter().map(Leaf::new).collect(), cofactor: factors.cofactor }
    }
}

impl Characteristic {
    /// p must be odd.
    pub fn new(field: Field) -> Self {
        let p = field.p();
        let hasse_width = hasse_width(p);
        Self {
            order: p + 1u32,
            ladder_repetition: one_ladder::repetition(p, &hasse_width),
            hasse_width,
            field,
            small_factors: OnceLock::new(),
            all_factors: OnceLock::new(),
        }
    }

    pub fn p(&self) -> &BigUint {
        self.field.p()
    }

    fn divide_by_small_primes(&self) -> Factors {
        Factors::unfactored(self.order.clone()).trial_divide(Chain::PRIME_BOUND)
    }

    /// The power of 2 and then the primes that have chains, rising.
    pub(super) fn small_factors(&self) -> &Factorization {
        self.small_factors.get_or_init(|| self.divide_by_small_primes().into())
    }

    /// Every factor that comes cheaply, the largest power first.
    pub(super) fn all_factors(&self) -> &Factorization {
        self.all_factors.get_or_init(|| {
            let factors = self.divide_by_small_primes().trial_divide(TRIAL_BOUND).with_prime_cofactor();
            let mut factorization = Factorization::from(factors);
            factorization.leaves.sort_by(|a, b| b.value.cmp(&a.value));
            factorization
        })
    }

    /// Whether to look for a point of known order above 4√p. The group may be Z/2 × Z/((p + 1)/2),
    /// so the known factors must reach 8√p. Below 64 none can, but there a search is short.
    pub fn can_prove_order(&self) -> bool {
        let cofactor = &self.all_factors().cofactor;
        cofactor.bits() == 1 || &self.order / cofactor > (&self.hasse_width + 1u32) * 2u32
    }
}
