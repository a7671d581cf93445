//! Which prime to examine next, and when searching among the candidates has become cheaper.
//!
//! Costs are in cycles of an AMD Zen 1, and only their ratios matter. They never affect an answer.

use super::check::MESTRE_BOUND;
use super::knowledge::Knowledge;
use super::local::{Approach, Refinements, TraceModL, TraceQuery};
use super::search;
use isoscope_algebra::field::Field;
use isoscope_algebra::integer::primes::small_primes;
use isoscope_algebra::isogeny::modular::LARGEST_LEVEL;

/// The primes up to this are examined whatever they cost, unless they already span the interval.
pub(super) const ALWAYS_UP_TO: u32 = 13;
/// Schoof's method alone needs primes up to 293 at 768 bits.
pub(super) const LAST_PRIME: u32 =
    if LARGEST_LEVEL > LAST_SCHOOF_MODULUS { LARGEST_LEVEL } else { LAST_SCHOOF_MODULUS };
const LAST_SCHOOF_MODULUS: u32 = 293;

/// The speed of polynomial arithmetic, where AVX2 has 1, AVX-512 2.5 and portable code 0.6. One value
/// serves all, so that a count takes the same steps on each.
const POLYNOMIAL_SPEED: f64 = 1.6;

pub(super) struct Planner {
    bits: f64,
    /// The squarings that x^q takes, or as much work.
    frobenius_cost: f64,
    /// What a scalar product costs over one in a prime field of the same size.
    scalar_cost: f64,
    /// Φ and Elkies's recurrence need a level below this.
    characteristic: u32,
    /// Whether there are no modular polynomials and no search.
    schoof_alone: bool,
    can_search: bool,
    /// Every prime that may be examined.
    primes: Vec<u32>,
}

impl Planner {
    pub(super) fn new(field: &Field, schoof_alone: bool) -> Self {
        let p = field.p();
        let primes =
            small_primes().take_while(|&prime| prime <= LAST_PRIME).filter(|&prime| *p != prime.into());
        let can_search = !schoof_alone && *field.q() > MESTRE_BOUND.into();
        let bits = field.q().bits() as f64;
        Self {
            bits,
            frobenius_cost: bits.min(p.bits() as f64 + 30.0 * (field.degree() as f64 - 1.0).sqrt()),
            scalar_cost: if field.is_prime() { 1.0 } else { 3.0 },
            // A small prime field has too few steps for that to matter.
            characteristic: u32::try_from(p).ok().filter(|_| !field.is_prime()).unwrap_or(u32::MAX),
            schoof_alone,
            can_search,
            primes: primes.collect(),
        }
    }

    /// The query that is expected to teach the most for its cost, of those not yet `started`.
    pub(super) fn next(&self, knowledge: &Knowledge, started: &[TraceQuery]) -> Option<TraceQuery> {
        self.best(knowledge, started).map(|(query, ..)| query)
    }

    pub(super) fn has_enough(&self, knowledge: &Knowledge) -> bool {
        if knowledge.trace().is_some() {
            return true;
        }
        let is_new = |&prime: &u32| prime <= ALWAYS_UP_TO && knowledge.about(prime).is_none();
        if !self.can_search || self.primes.iter().any(is_new) && !knowledge.spans_the_interval() {
            return false;
        }
        let candidates = knowledge.select().candidates_log2;
        self.best(knowledge, &[]).is_none_or(|(_, cost, gain)| {
            self.search_cost(candidates) - self.search_cost(candidates - gain) < cost
        })
    }

    /// About how many candidates the search will start from, as a power of 2.
    pub(super) fn final_candidates_log2(&self) -> f64 {
        if self.can_search { 6.0 * self.bits.log2() - 16.0 } else { 0.0 }
    }

    /// The best query, with its cost and the bits that it is expected to take from the candidates.
    fn best(&self, knowledge: &Knowledge, started: &[TraceQuery]) -> Option<(TraceQuery, f64, f64)> {
        let options = self.primes.iter().filter_map(|&prime| self.option(prime, knowledge.about(prime)));
        let options = options.filter(|(query, ..)| !started.contains(query));
        let rank = |&(query, cost, gain): &(TraceQuery, f64, f64)| match query.prime {
            prime @ ..=ALWAYS_UP_TO if knowledge.about(prime).is_none() => f64::from(prime),
            _ => cost / gain,
        };
        options.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    fn option(&self, prime: u32, known: Option<&TraceModL>) -> Option<(TraceQuery, f64, f64)> {
        let l = prime as usize;
        let size = f64::from(prime);
        if known.is_none()
            && !self.schoof_alone
            && (3..=LARGEST_LEVEL).contains(&prime)
            && prime < self.characteristic
        {
            let cost = self.product_cost(l + 1) * 1.1 * self.frobenius_cost
                + self.product_cost(l / 2) * (self.frobenius_cost + 14.0 * size.sqrt()) / 2.0;
            return Some((
                TraceQuery { prime, approach: Approach::Subgroups(self.refinements(prime)) },
                cost,
                size.log2() / 2.0 + 0.3,
            ));
        }
        let (modulus, gain) = match known.map(|trace_mod_l| (trace_mod_l.modulus, trace_mod_l.residues.len()))
        {
            Some((modulus, 1)) => (modulus * prime, size.log2()),
            // Its place in the search goes to the next best choice.
            Some((_, count)) if self.can_search => (prime, size.log2().min(1.4 * (count as f64).log2())),
            _ => (prime, size.log2()),
        };
        let n = (modulus <= LAST_SCHOOF_MODULUS).then_some(modulus as usize)?;
        let cost = self.product_cost((n * n - (n / l).pow(2)) / 2)
            * (2.3 * self.frobenius_cost + 8.0 * n as f64 + 130.0);
        Some((TraceQuery { prime, approach: Approach::Schoof(modulus) }, cost, gain))
    }

    /// Each extra is worth it while a bit costs less than it will from the count's last primes.
    fn refinements(&self, prime: u32) -> Refinements {
        let size = f64::from(prime);
        let mut most_modulus = prime;
        while f64::from(most_modulus * (prime / 2)) <= (self.bits - 32.0) * size.log2() / 9.0
            && 4 * most_modulus * prime < self.characteristic
        {
            most_modulus *= prime;
        }
        Refinements {
            sign: size <= self.bits / 5.0 + 13.0,
            most_modulus,
            order: size <= self.bits / 2.5 + 13.0,
        }
    }

    /// A square in a ring of this degree: its conversions, and the cheaper kind of product.
    fn product_cost(&self, degree: usize) -> f64 {
        let n = degree as f64;
        let primes = self.bits / 12.0 + 2.0;
        primes * n * (14.0 + 0.9 * primes + (0.4 * n).min(8.0 * n.log2() + 10.0)) / POLYNOMIAL_SPEED + 600.0
    }

    fn search_cost(&self, candidates_log2: f64) -> f64 {
        let words = (self.bits / 64.0).ceil();
        search::additions(candidates_log2.exp2()) * (18.0 * words * words + 180.0) * self.scalar_cost
    }
}
