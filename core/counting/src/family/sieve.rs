//! Early abort: a curve is given up at the first small prime that divides an order wrongly. The trace
//! modulo that prime serves the curve and its twist alike.

use num_bigint::BigUint;
use num_integer::Integer;

use super::{Goal, two_part};
use crate::CountMethod;
use crate::local::{Approach, Refinements, ShortCurve, TraceModL, TraceQuery};
use crate::plan::LAST_PRIME;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::Field;
use isoscope_algebra::field::words::Fp;
use isoscope_algebra::integer::primes::small_primes;
use isoscope_algebra::integer::{jacobi_vartime, small_residue};
use isoscope_algebra::poly::{Coefficients, Polynomials};

/// The primes up to p's bits over this are first examined with no extra work, since most curves fail there.
/// A count of the few that pass does them again.
const BITS_A_FIRST_PRIME: u64 = 11;

pub(crate) struct Sieve {
    goal: Goal,
    p: BigUint,
    non_residue: BigUint,
}

impl Sieve {
    /// The sieve for a goal. `None` where a count is quicker, or the prime that is sought could itself be a small one.
    pub(super) fn new(goal: &Goal, field: &Field) -> Option<Self> {
        let p = field.p();
        if CountMethod::general(p) != CountMethod::Sea || !goal.has_primes_above(LAST_PRIME, p) {
            return None;
        }
        let non_residue = (2u32..).map(BigUint::from).find(|value| jacobi_vartime(value, p) < 0)?;
        Some(Self { goal: goal.clone(), p: p.clone(), non_residue })
    }

    /// The least of the first primes that rules the curve out.
    pub(super) fn first_rejection(
        &self,
        polynomials: Polynomials,
        curve: &OwnedCurve,
        short: &ShortCurve<Fp>,
    ) -> Result<Option<u32>> {
        if !self.has_right_twos(polynomials, curve, short)? {
            return Ok(Some(2));
        }
        let last = (self.p.bits() / BITS_A_FIRST_PRIME) as u32;
        for prime in small_primes().skip(1).take_while(|&prime| prime <= last) {
            let approach =
                Approach::Subgroups(Refinements { sign: false, most_modulus: prime, order: false });
            if self.rejects(&self.run(TraceQuery { prime, approach }, polynomials, short)?) {
                return Ok(Some(prime));
            }
        }
        Ok(None)
    }

    fn has_right_twos(
        &self,
        polynomials: Polynomials,
        curve: &OwnedCurve,
        short: &ShortCurve<Fp>,
    ) -> Result<bool> {
        if self.goal.cofactor.is_odd() {
            return Ok(!self.rejects(&TraceQuery::thorough(2).run(polynomials, short)?));
        }
        let f = polynomials.f;
        let Some(own) = two_part::EvenCurve::new(polynomials, curve)? else { return Ok(false) };
        let twisted = own.twisted(f, &self.non_residue);
        let mut sides = [own, twisted].into_iter().zip(self.goal.cofactors());
        Ok(sides.all(|(side, cofactor)| side.may_have_twos(f, cofactor.trailing_zeros().unwrap_or(0))))
    }

    /// Runs a query, and also finds the sign of an eigenvalue whenever the verdict rests on it.
    pub(crate) fn run<F: Coefficients>(
        &self,
        query: TraceQuery,
        polynomials: Polynomials<F>,
        curve: &ShortCurve<F>,
    ) -> Result<TraceModL> {
        let trace_mod_l = query.run(polynomials, curve)?;
        match (query.approach, &trace_mod_l.residues[..]) {
            (Approach::Subgroups(refinements), &[first, second])
                if !refinements.sign
                    && self.allows(first, trace_mod_l.modulus)
                        != self.allows(second, trace_mod_l.modulus) =>
            {
                let approach = Approach::Subgroups(Refinements { sign: true, ..refinements });
                TraceQuery { approach, ..query }.run(polynomials, curve)
            }
            _ => Ok(trace_mod_l),
        }
    }

    pub(crate) fn rejects(&self, TraceModL { modulus, residues, .. }: &TraceModL) -> bool {
        !residues.iter().any(|&trace| self.allows(trace, *modulus))
    }

    /// An order must share with the modulus just what its cofactor does.
    fn allows(&self, trace: u32, modulus: u32) -> bool {
        let middle = small_residue(&self.p, modulus) + 1;
        let mut sides = [middle + modulus - trace, middle + trace].into_iter().zip(self.goal.cofactors());
        sides.all(|(order, cofactor)| order.gcd(&modulus) == small_residue(cofactor, modulus).gcd(&modulus))
    }
}
