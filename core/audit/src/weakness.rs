//! Whether logarithms in a subgroup are easy, as far as the known factors of its order show.
//!
//! A count's warnings and an audit's checks both come from these tests. None of them factors anything.

use isoscope_algebra::field::Field;
use isoscope_algebra::integer::primes::Factors;
use isoscope_factoring::TRIAL_BOUND;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

/// SafeCurves wants an attack to take more than 2^100 steps.
pub(crate) const MIN_STEPS_LOG2: u32 = 100;
/// √(π/4) in thousandths, for rho with the negation map.
pub(crate) const RHO_FACTOR: u32 = 886;
/// Pairing-friendly curves stop near 48.
const MAX_PAIRING_DEGREE: u64 = 64;

/// A positive integer that is known to lie from `least` to `most`, inclusive.
#[derive(Clone)]
pub struct Bounds {
    pub least: BigUint,
    pub(crate) most: BigUint,
}

impl Bounds {
    pub fn exact(&self) -> Option<&BigUint> {
        (self.least == self.most).then_some(&self.least)
    }

    /// The answer to a question that is false up to some size and true from there on.
    pub(crate) fn decide(&self, holds: impl Fn(&BigUint) -> bool) -> Option<bool> {
        Some(holds(&self.least)).filter(|&of_least| of_least == holds(&self.most))
    }
}

/// Whether rho takes enough steps in a group of the prime order r.
pub fn resists_rho(r: &BigUint) -> bool {
    r * RHO_FACTOR.pow(2) > BigUint::from(1_000_000u32) << (2 * MIN_STEPS_LOG2)
}

/// A part of an order that has no prime factor below `TRIAL_BOUND`.
struct Unfactored {
    value: BigUint,
    /// An upper bound on the prime factors of `value`.
    most: BigUint,
}

/// What is known of r, the largest prime factor of a subgroup's order. Logarithms are as hard as in its own subgroup.
pub(crate) struct LargestPrime {
    /// The largest prime factor that was found, or 1.
    found: BigUint,
    /// The unfactored parts of the order that may hold a larger prime than `found`.
    unfactored: Vec<Unfactored>,
}

/// Whether a pairing moves logarithms into a finite field: the attack of Menezes, Okamoto and Vanstone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    /// A pairing moves logarithms into a field. While r is not known, the embedding degree and the field's size are
    /// upper bounds.
    Into { degree: u32, field_bits: u64 },
    /// The embedding degree is above this.
    OutOfReach(u64),
    /// Whether a pairing applies depends on which unfactored part holds r.
    Unknown,
}

impl LargestPrime {
    /// The composites have no prime factor below `TRIAL_BOUND`.
    pub(crate) fn among<'a>(
        primes: impl IntoIterator<Item = &'a BigUint>,
        composites: impl IntoIterator<Item = &'a BigUint>,
    ) -> Self {
        let unfactored = |value: &BigUint| Unfactored { value: value.clone(), most: value / TRIAL_BOUND };
        Self::new(primes.into_iter().max(), composites.into_iter().map(unfactored))
    }

    fn new(found: Option<&BigUint>, unfactored: impl IntoIterator<Item = Unfactored>) -> Self {
        let found = found.cloned().unwrap_or(BigUint::one());
        Self { unfactored: unfactored.into_iter().filter(|part| part.most > found).collect(), found }
    }

    pub fn exact(&self) -> Option<&BigUint> {
        self.unfactored.is_empty().then_some(&self.found)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        match self.unfactored.iter().map(|part| &part.most).max() {
            Some(most) => Bounds { least: self.found.clone().max(TRIAL_BOUND.into()), most: most.clone() },
            None => Bounds { least: self.found.clone(), most: self.found.clone() },
        }
    }

    /// The numbers that r may divide.
    fn candidates(&self) -> impl Iterator<Item = &BigUint> {
        let found = (self.unfactored.is_empty() || self.found > TRIAL_BOUND.into()).then_some(&self.found);
        found.into_iter().chain(self.unfactored.iter().map(|part| &part.value))
    }

    /// Whether r is p, so that Smart's attack applies.
    pub(crate) fn is_anomalous(&self, p: &BigUint) -> Option<bool> {
        match self.exact() {
            Some(r) => Some(r == p),
            None => self.candidates().all(|part| !part.is_multiple_of(p)).then_some(false),
        }
    }

    pub(crate) fn transfer(&self, field: &Field) -> Transfer {
        let splits: Vec<_> = self.candidates().map(|part| PairingSplit::new(field, part)).collect();
        let moved: Vec<_> = splits.iter().flat_map(|split| &split.moved).collect();
        let Some(degree) = moved.iter().map(|(degree, _)| *degree).max() else {
            return Transfer::OutOfReach(self.candidates().map(max_degree).min().unwrap_or(1));
        };
        // A prime that the pairing leaves behind does not matter if rho finds its logarithms.
        let moves_all = splits.iter().all(|split| split.rest.is_one());
        let moves_the_hard_ones = moved.iter().any(|(_, part)| resists_rho(part))
            && splits.iter().all(|split| !resists_rho(&split.rest));
        match moved.iter().map(|(degree, part)| pairing_field_bits(field, *degree, part)).max() {
            Some(field_bits) if moves_all || moves_the_hard_ones => Transfer::Into { degree, field_bits },
            _ => Transfer::Unknown,
        }
    }
}

/// In a tiny group every embedding degree is small, so the bound grows with the group.
fn max_degree(order: &BigUint) -> u64 {
    MAX_PAIRING_DEGREE.min(order.bits())
}

/// A number, split by the embedding degrees of its prime factors. That takes only greatest common divisors.
pub(crate) struct PairingSplit {
    /// Each small degree k, with the divisor of q^k − 1 that holds the primes of that degree.
    pub(crate) moved: Vec<(u32, BigUint)>,
    /// The primes whose degree is large.
    rest: BigUint,
}

impl PairingSplit {
    pub(crate) fn new(field: &Field, number: &BigUint) -> Self {
        let q = field.q() % number;
        let powers = std::iter::successors(Some(q.clone()), |power| Some(power * &q % number));
        let units: Vec<_> =
            powers.take(max_degree(number) as usize).map(|power| power + number - 1u32).collect();
        let mut split = Self { moved: Vec::new(), rest: number.clone() };
        let product = units.iter().fold(BigUint::one(), |product, units| product * units % number);
        if !product.is_zero() && product.gcd(number).is_one() {
            return split;
        }
        for (degree, units) in (1..).zip(&units) {
            let divisor = (units % &split.rest).gcd(&split.rest);
            let mut common = divisor.clone();
            while !common.is_one() {
                split.rest /= &common;
                common = common.gcd(&split.rest);
            }
            split.moved.extend((!divisor.is_one()).then_some((degree, divisor)));
        }
        split
    }
}

/// Over an extension, the roots of unity may lie in a subfield of F_q^k (Hitt, ePrint 2006/415).
fn pairing_field_bits(field: &Field, degree: u32, order: &BigUint) -> u64 {
    let whole = degree * field.degree() as u32;
    let mut subfields = (1..whole).filter(|exponent| whole.is_multiple_of(*exponent));
    let holds_roots = |&exponent: &u32| field.p().modpow(&exponent.into(), order).is_one();
    field.p().pow(subfields.find(holds_roots).unwrap_or(whole)).bits()
}

/// The weaknesses that a count shows.
pub struct Weaknesses {
    pub is_anomalous: bool,
    pub has_small_embedding_degree: bool,
    pub has_small_subgroup: bool,
    /// The twist is anomalous or has a small embedding degree or a small subgroup, and the curve's own subgroup is
    /// large.
    pub has_weak_twist: bool,
}

/// The weaknesses of a curve, from the factors of its order and its twist's. `is_tested` tells whether an unfactored part is known to be composite.
pub fn weaknesses(field: &Field, orders: [&Factors; 2], is_tested: impl Fn(&BigUint) -> bool) -> Weaknesses {
    let [own, twist] = orders.map(|Factors { powers, cofactor }| {
        let (rest, remainder) = cofactor.div_rem(field.p());
        let (p, rest) = if remainder.is_zero() { (Some(field.p()), rest) } else { (None, cofactor.clone()) };
        let most = if p.is_none() && is_tested(&rest) { &rest / TRIAL_BOUND } else { rest.clone() };
        let r = LargestPrime::new(
            powers.last().map(|power| &power.prime).max(p),
            [Unfactored { value: rest, most }],
        );
        [
            r.is_anomalous(field.p()) == Some(true),
            matches!(r.transfer(field), Transfer::Into { .. }),
            r.bounds().decide(resists_rho) == Some(false),
        ]
    });
    let [is_anomalous, has_small_embedding_degree, has_small_subgroup] = own;
    let has_weak_twist = !has_small_subgroup && twist.contains(&true);
    Weaknesses { is_anomalous, has_small_embedding_degree, has_small_subgroup, has_weak_twist }
}
