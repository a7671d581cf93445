//! Whether a curve is safe for logarithms, by the criteria of SafeCurves (safecurves.cr.yp.to), and whether what is
//! claimed of it is true.

#![expect(missing_docs, reason = "the crate is internal")]

mod attacks;
mod checks;
mod claims;
mod demonstration;
mod invariants;
mod judge;
mod precautions;
mod script;
mod subgroup;
pub mod weakness;

use isoscope_algebra::error::{ErrorCode, Result};
use isoscope_algebra::observer::{Muted, Observer};
use isoscope_counting::Counter;
use isoscope_factoring::Factorer;
use isoscope_group::{Curve, Ticking, Timer};
use num_bigint::{BigInt, BigUint};

pub use checks::{AuditVerdict, Check, CheckKind, CheckResult, Checks, Finding};
use claims::Claims;
pub use claims::{Generator, Given};
pub use demonstration::Demonstrated;
pub use invariants::{Group, Invariants};
pub use subgroup::Subgroup;

/// An audit as far as it has got.
pub struct Audit {
    curve: Curve,
    claims: Claims,
    /// Gives the factors that come with a listed curve of an order.
    shipped_factors: fn(&BigUint) -> Vec<BigUint>,
    /// The curve's invariants, or `None` until its order is known.
    pub invariants: Option<Invariants>,
    /// The subgroup that is judged. Before the order is known, only a claim can give it.
    pub used: Option<Subgroup>,
}

impl Audit {
    pub fn new(curve: &Curve, given: Given, shipped_factors: fn(&BigUint) -> Vec<BigUint>) -> Result<Self> {
        let claims = Claims::new(curve, given)?;
        let mut audit = Self { curve: curve.clone(), claims, shipped_factors, invariants: None, used: None };
        audit.update();
        Ok(audit)
    }

    /// Brings the subgroup in use up to date with the invariants.
    fn update(&mut self) {
        let invariants = self.invariants.as_ref();
        let shipped = invariants.map_or(&[][..], |known| &known.shipped);
        let prime = self.claims.used_prime(invariants.map(|known| &known.group));
        let earlier = self.used.take();
        self.used = prime.map(|prime| Subgroup::new(prime, self.curve.field().tables(), earlier, shipped));
    }

    /// Counts and factors until the timer stops it, and tells whether nothing is left to learn. `report` hears of each
    /// new state. Only the observer stops the checks that are quick.
    pub fn run(&mut self, timer: &Timer, observer: &dyn Observer, report: &dyn Fn(&Self)) -> Result<bool> {
        let Some((trace, error_log2)) = self.find_trace(timer, observer, report)? else { return Ok(false) };
        let field = self.curve.field();
        let backend = field.settings().backend;
        let divisors = self.claims.divisors();
        self.invariants =
            Some(Invariants::new(field.tables(), trace, error_log2, &divisors, self.shipped_factors));
        // The shipped factors of r − 1 come with the order, so the subgroup starts afresh.
        self.used = None;
        loop {
            self.update();
            report(self);
            let (Some(invariants), Some(used)) = (&mut self.invariants, &mut self.used) else {
                unreachable!("a counted curve has a subgroup")
            };
            loop {
                let factorer =
                    Factorer { backend, observer: &Ticking(timer), seconds_left: timer.seconds_left() };
                match invariants.factor_further(used, &factorer)? {
                    Some(true) => break,
                    Some(false) => {}
                    None => return Ok(true),
                }
            }
        }
    }

    /// Checking a claim is quick, and so are the counts by formula. So the time limit stops neither.
    fn find_trace(
        &mut self,
        timer: &Timer,
        observer: &dyn Observer,
        report: &dyn Fn(&Self),
    ) -> Result<Option<(BigInt, Option<i32>)>> {
        if let Some(confirmed) = self.claims.confirm_order(&Muted(observer))? {
            return Ok(Some(confirmed));
        }
        let equation = self.curve.equation();
        let count = self.curve.with_counter(&Ticking(timer), |timed| {
            Counter { observer: &Muted(observer), ..timed }.at_once(equation).transpose().unwrap_or_else(
                || {
                    report(self);
                    timed.at_length(equation)
                },
            )
        });
        match count {
            Ok(count) => Ok(Some((count.trace, count.error_log2))),
            // That the curve is weak is an answer, even if it is too large to count.
            Err(error)
                if error.code == ErrorCode::LimitExceeded
                    && self.checks().verdict() == AuditVerdict::Weak =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
