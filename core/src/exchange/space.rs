//! The private keys of a parameter set: its primes in batches, each with a bound on its exponents.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use num_traits::ToPrimitive;
use serde::Deserialize;

use crate::integer::primes::Factors;
use crate::keys::params::{NamedSet, ParameterSet};

/// Every degree is below this, which the arithmetic on secret degrees relies on.
pub(super) const DEGREE_BOUND: u32 = 4096;

/// The sizes of its exponents sum to at most `bound`.
pub(super) struct Batch {
    pub(super) primes: Range<usize>,
    pub(super) bound: u32,
}

pub(crate) struct KeySpace {
    pub(crate) name: &'static str,
    pub(crate) set: &'static ParameterSet,
    /// The odd primes of p + 1, which is four times their product, rising.
    pub(super) primes: Vec<u32>,
    pub(super) batches: Vec<Batch>,
    /// CIRCL writes an exponent in four bits, and highctidh in eight.
    pub(super) is_packed: bool,
}

/// Without `sizes`, each prime is a batch of its own, under the one bound.
#[derive(Deserialize)]
struct Entry {
    name: &'static str,
    sizes: Option<Vec<usize>>,
    bounds: Vec<u32>,
    #[serde(skip)]
    space: OnceLock<KeySpace>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/exchange.json"))
        .expect("the table of bounds is well formed")
});

impl KeySpace {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        ENTRIES.iter().map(|entry| entry.name)
    }

    pub(crate) fn find(name: &str) -> Option<&'static Self> {
        let named = NamedSet::find(name)?;
        let entry = ENTRIES.iter().find(|entry| entry.name == named.name)?;
        Some(entry.space.get_or_init(|| Self::new(entry, named.set())))
    }

    fn new(entry: &Entry, set: &'static ParameterSet) -> Self {
        let factors = Factors::unfactored((set.prime.p() + 1u32) >> 2).trial_divide(DEGREE_BOUND as usize);
        let primes: Vec<_> = factors.powers.iter().filter_map(|power| power.prime.to_u32()).collect();
        let (sizes, mut end) = (entry.sizes.clone().unwrap_or_else(|| vec![1; primes.len()]), 0);
        let batch = |(size, &bound)| {
            end += size;
            Batch { primes: end - size..end, bound }
        };
        let batches = sizes.into_iter().zip(entry.bounds.iter().cycle()).map(batch).collect();
        Self { name: entry.name, set, primes, batches, is_packed: entry.sizes.is_none() }
    }

    pub(crate) fn private_length(&self) -> usize {
        self.primes.len().div_ceil(if self.is_packed { 2 } else { 1 })
    }

    pub(crate) fn public_length(&self) -> usize {
        8 * self.set.prime.modulus.bits().div_ceil(64) as usize
    }
}
