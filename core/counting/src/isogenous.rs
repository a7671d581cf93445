//! Whether two curves are isogenous over their field, which by Tate's theorem (doi:10.1007/BF01404549) is whether
//! their traces are equal.
//!
//! As in Algorithm 9 of Yassı's thesis (Yaşar University, 2022), they are compared modulo small primes, and
//! the first difference ends it. After that only one is counted, and its order is checked on the other.

use num_bigint::BigInt;

use super::local::{ShortCurve, TraceModL, TraceQuery};
use super::plan::ALWAYS_UP_TO;
use super::{Count, Counter, has_trace};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{on_field, words};
use isoscope_algebra::integer::primes::small_primes;
use isoscope_algebra::integer::small_residue;
use isoscope_algebra::isogeny::modular::LARGEST_LEVEL;

/// Past these sizes the counts that take one ladder are tried before any small prime. Below them both curves are counted.
const PRIMES_FIRST_BITS: std::ops::RangeInclusive<u64> = 15..=576;

pub enum Outcome {
    /// Neither curve's possible residues include one of the other's.
    Differ {
        prime: u32,
        residues: [Vec<u32>; 2],
    },
    Common {
        trace: BigInt,
    },
    /// This is the trace of the curve at `index`, and a point shows that it is not the other's.
    Refuted {
        index: usize,
        trace: BigInt,
    },
}

/// An outcome, with an upper bound on log2 of the chance that it is wrong, or `None` for a proof.
type Comparison = (Outcome, Option<i32>);

impl Counter<'_> {
    /// Decides whether two curves over one field are isogenous. `passed` hears of each prime that does not tell them
    /// apart.
    pub fn compare(
        &self,
        curves: [&OwnedCurve; 2],
        passed: &mut dyn FnMut(u32, [Vec<u32>; 2]),
    ) -> Result<Comparison> {
        let q = curves[0].q();
        let has_primes_first = PRIMES_FIRST_BITS.contains(&q.bits());
        if has_primes_first && let Some(outcome) = self.compare_small_primes(curves, passed)? {
            return Ok((outcome, None));
        }
        let (index, count) = match [self.at_once(curves[0])?, self.at_once(curves[1])?] {
            [Some(first), Some(second)] => return Ok(compare_counts(first, &second)),
            [Some(count), None] => (0, count),
            [None, Some(count)] => (1, count),
            [None, None] => {
                if !has_primes_first
                    && q.bits() <= words::MAX_BITS
                    && let Some(outcome) = self.compare_small_primes(curves, passed)?
                {
                    return Ok((outcome, None));
                }
                (0, self.at_length(curves[0])?)
            }
        };
        if let (true, error_log2) = has_trace(curves[1 - index], &count.trace, self.observer)? {
            return Ok((Outcome::Common { trace: count.trace }, either(error_log2, count.error_log2)));
        }
        let witness =
            has_primes_first.then(|| self.telling_prime(curves[1 - index], &count.trace)).transpose()?;
        let outcome = match witness.flatten() {
            Some((prime, mut residues)) => {
                residues.rotate_left(index);
                Outcome::Differ { prime, residues }
            }
            None => Outcome::Refuted { index, trace: count.trace },
        };
        Ok((outcome, count.error_log2))
    }

    fn compare_small_primes(
        &self,
        curves: [&OwnedCurve; 2],
        passed: &mut dyn FnMut(u32, [Vec<u32>; 2]),
    ) -> Result<Option<Outcome>> {
        for prime in primes_up_to(ALWAYS_UP_TO, curves[0]) {
            let residues = [
                self.trace_modulo(curves[0], prime)?.residues,
                self.trace_modulo(curves[1], prime)?.residues,
            ];
            if !residues[0].iter().any(|residue| residues[1].contains(residue)) {
                return Ok(Some(Outcome::Differ { prime, residues }));
            }
            passed(prime, residues);
        }
        Ok(None)
    }

    fn trace_modulo(&self, curve: &OwnedCurve, prime: u32) -> Result<TraceModL> {
        on_field!(&curve.field, |f| TraceQuery::thorough(prime)
            .run(self.polynomials(f, curve), &ShortCurve::new(f, curve)))
    }

    /// A prime that shows that `trace` is not the curve's, with its residue and then the curve's.
    fn telling_prime(&self, curve: &OwnedCurve, trace: &BigInt) -> Result<Option<(u32, [Vec<u32>; 2])>> {
        for prime in primes_up_to(LARGEST_LEVEL, curve) {
            let trace_mod_l = self.trace_modulo(curve, prime)?;
            if !trace_mod_l.residues.contains(&small_residue(trace, prime)) {
                return Ok(Some((prime, [vec![small_residue(trace, prime)], trace_mod_l.residues])));
            }
        }
        Ok(None)
    }
}

fn primes_up_to(last: u32, curve: &OwnedCurve) -> impl Iterator<Item = u32> {
    small_primes().take_while(move |&prime| prime <= last).filter(|&prime| *curve.p() != prime.into())
}

fn compare_counts(first: Count, second: &Count) -> Comparison {
    let error_log2 = either(first.error_log2, second.error_log2);
    if first.trace == second.trace {
        return (Outcome::Common { trace: first.trace }, error_log2);
    }
    let residues = |prime| [&first, second].map(|count| vec![small_residue(&count.trace, prime)]);
    let prime =
        small_primes().find(|&prime| residues(prime)[0] != residues(prime)[1]).expect("the traces differ");
    (Outcome::Differ { prime, residues: residues(prime) }, error_log2)
}

/// A bound on the chance of one error or the other.
fn either(first: Option<i32>, second: Option<i32>) -> Option<i32> {
    first.zip(second).map(|(first, second)| first.max(second) + 1).or(first).or(second)
}
