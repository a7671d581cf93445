//! The private keys of a parameter set: its primes in batches, each with a bound on its exponents.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::degrees::Degrees;
use super::strategy::{Strategy, Style};
use crate::keys::params::{NamedSet, ParameterSet};

/// The sizes of its exponents sum to at most `bound + radical`.
pub(super) struct Batch {
    pub(super) primes: Range<usize>,
    /// The isogenies by Vélu's formulas.
    pub(super) bound: u32,
    /// The radical ones that follow, for a batch of the one prime 2, 3, 5 or 7.
    pub(super) radical: u32,
}

pub struct KeySpace {
    pub name: &'static str,
    /// Only the sets with p ≡ 7 (mod 8) have one.
    pub strategy: Option<Strategy>,
    pub style: Style,
    pub set: &'static ParameterSet,
    pub(super) degrees: Degrees,
    pub(super) batches: Vec<Batch>,
    /// CIRCL writes an exponent in 4 bits, and highctidh in 8. With a strategy it takes 16.
    pub(super) exponent_bits: usize,
}

/// Without `sizes`, each prime is a batch of its own. A single bound is for all.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Bounds {
    pub(super) strategy: Option<Strategy>,
    pub(super) style: Style,
    pub(super) sizes: Option<Vec<usize>>,
    pub(super) bounds: Vec<u32>,
    pub(super) radical: Vec<u32>,
}

#[derive(Deserialize)]
struct Entry {
    name: &'static str,
    #[serde(default, rename = "default")]
    is_default: bool,
    #[serde(flatten)]
    bounds: Bounds,
    #[serde(skip)]
    space: OnceLock<KeySpace>,
}

type Table = LazyLock<Vec<Entry>>;

// Keys that people hold depend on these bounds and defaults, so no row may change.
static PLAIN: Table = LazyLock::new(|| table(include_str!("../../data/exchange.json")));
static RADICAL: Table = LazyLock::new(|| table(include_str!("../../data/radical.json")));

fn table(text: &'static str) -> Vec<Entry> {
    serde_json::from_str(text).expect("the table of bounds is well formed")
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    [&PLAIN, &RADICAL].into_iter().flat_map(|table| table.iter())
}

fn defaults() -> impl Iterator<Item = &'static Entry> {
    entries().filter(|entry| entry.is_default || entry.bounds.strategy.is_none())
}

impl Entry {
    fn space(&'static self) -> Option<&'static KeySpace> {
        let set = NamedSet::find(self.name)?.set();
        Some(self.space.get_or_init(|| KeySpace::new(self.name, set, &self.bounds)))
    }
}

impl KeySpace {
    pub fn names() -> impl Iterator<Item = &'static str> {
        defaults().map(|entry| entry.name)
    }

    /// The spaces whose keys have no label, and so can be told only by their shape.
    pub fn unlabelled() -> impl Iterator<Item = &'static Self> {
        PLAIN.iter().filter_map(Entry::space)
    }

    /// The key space of a named set, with the set's default strategy.
    pub fn find(name: &str) -> Option<&'static Self> {
        let named = NamedSet::find(name)?;
        defaults().find(|entry| entry.name == named.name)?.space()
    }

    /// The key space of this set for a given strategy and style.
    pub fn variant(&self, strategy: Option<Strategy>, style: Style) -> Option<&'static Self> {
        let wanted = (self.name, strategy, style);
        entries().find(|entry| (entry.name, entry.bounds.strategy, entry.bounds.style) == wanted)?.space()
    }

    pub(super) fn new(name: &'static str, set: &'static ParameterSet, bounds: &Bounds) -> Self {
        let Bounds { strategy, style, ref sizes, ref radical, .. } = *bounds;
        let degrees = Degrees::new(set.prime.p());
        let exponent_bits = if strategy.is_some() { 16 } else { sizes.as_ref().map_or(4, |_| 8) };
        let sizes = sizes.clone().unwrap_or_else(|| vec![1; degrees.primes.len()]);
        let mut end = 0;
        let batch = |(size, &bound)| {
            end += size;
            Batch { primes: end - size..end, bound, radical: radical.get(end - size).copied().unwrap_or(0) }
        };
        let batches = sizes.into_iter().zip(bounds.bounds.iter().cycle()).map(batch).collect();
        Self { name, strategy, style, set, degrees, batches, exponent_bits }
    }

    /// Whether an isogeny's degree is a secret, as it is among the primes of a batch in CTIDH.
    pub(super) fn hides_degrees(&self) -> bool {
        self.batches.len() < self.degrees.primes.len()
    }

    /// The exponents' bytes, after the label if there is one.
    pub fn exponents_length(&self) -> usize {
        (self.degrees.primes.len() * self.exponent_bits).div_ceil(8)
    }

    pub fn private_length(&self) -> usize {
        self.label_length() + self.exponents_length()
    }

    pub fn public_length(&self) -> usize {
        self.set.key_length()
    }
}
