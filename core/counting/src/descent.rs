//! Short cuts over an extension field. Each gives a few traces, and the check of an order picks the true one.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::check::MAX_CHECKS_LOG2;
use super::{Count, CountMethod, Counter, has_trace};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::FiniteField;
use isoscope_algebra::observer::Muted;

/// The trace over the extension of this degree, by Weil's recurrence.
fn lift(trace: &BigInt, q: &BigUint, degree: usize) -> BigInt {
    let q = BigInt::from(q.clone());
    let step = |(previous, current): (BigInt, BigInt), _| (current.clone(), trace * current - &q * previous);
    (1..degree).fold((2.into(), trace.clone()), step).1
}

/// The traces of all the twists of a curve with this trace, up to sign. Frobenius is (t + v√D)/2, and a twist
/// multiplies it by a unit of the same ring.
fn twisted_traces(curve: &OwnedCurve, trace: BigInt) -> Vec<BigInt> {
    let gap = BigInt::from(curve.q() * 4u32) - trace.pow(2);
    let exact_root = |square: BigInt| Some(square.sqrt()).filter(|root| root.pow(2) == square);
    let others = match curve.short_coefficients().each_ref().map(Zero::is_zero) {
        [true, _] => exact_root(gap * 3).map(|root| vec![(&trace + &root) / 2, (&trace - root) / 2]),
        [_, true] => exact_root(gap).map(|root| vec![root]),
        _ => None,
    };
    [trace].into_iter().chain(others.into_iter().flatten()).collect()
}

/// The trace of a curve whose descent has this one over the same field. For j other than 0 and 1728.
fn untwisted(curve: &OwnedCurve, trace: BigInt) -> BigInt {
    if curve.is_twist_of_descent() { -trace } else { trace }
}

impl Counter<'_> {
    /// The first of ±t that is the curve's trace, for each t in turn.
    pub(super) fn first_true(
        &self,
        curve: &OwnedCurve,
        traces: impl IntoIterator<Item = BigInt>,
        method: CountMethod,
    ) -> Result<Option<Count>> {
        for trace in
            traces.into_iter().flat_map(|trace| [(!trace.is_zero()).then(|| -&trace), Some(trace)]).flatten()
        {
            if let (true, error_log2) = has_trace(curve, &trace, self.observer)? {
                return Ok(Some(Count {
                    trace,
                    method,
                    error_log2: error_log2.map(|bound| bound + MAX_CHECKS_LOG2),
                }));
            }
        }
        Ok(None)
    }

    /// Counts a curve whose j lies in a smaller field, by counting a twist of it there.
    pub(super) fn by_subfield(&self, curve: &OwnedCurve, method: CountMethod) -> Result<Option<Count>> {
        let lower = if curve.field.is_prime() { return Ok(None) } else { curve.descend() };
        if lower.field == curve.field {
            return Ok(None);
        }
        // Its steps would be about another trace.
        let count = Counter { observer: &Muted(self.observer), ..*self }.count(&lower, CountMethod::Auto)?;
        let lifted = lift(&count.trace, lower.q(), curve.field.degree() / lower.field.degree());
        if !curve.has_extra_automorphisms() {
            return Ok(Some(Count { trace: untwisted(curve, lifted), method, ..count }));
        }
        let count = self.first_true(curve, twisted_traces(curve, lifted), method)?;
        count
            .map(Some)
            .ok_or_else(|| Error::self_check("no twist of a curve over a subfield has the curve's order"))
    }

    /// By Waterhouse (doi:10.24033/asens.1183), for p > 3 the trace is 0 in an odd degree, and a twist of 2√q in an
    /// even one. Every supersingular j lies in F_p².
    pub(super) fn as_supersingular_over_extension(&self, curve: &OwnedCurve) -> Result<Option<Count>> {
        let f = curve.field.general();
        match (curve.j_degree(), curve.has_extra_automorphisms()) {
            (3.., _) => return Ok(None),
            // The trace is ±2√q, which makes all points of order 2 rational.
            (2, _) if !curve.has_square_discriminant() => return Ok(None),
            (1, false) => {
                let trace = || untwisted(curve, lift(&BigInt::ZERO, f.p(), f.degree()));
                return Ok(self
                    .as_supersingular(&curve.descend())?
                    .map(|count| Count { trace: trace(), ..count }));
            }
            _ => {}
        }
        let size = if f.degree() % 2 == 1 { BigInt::ZERO } else { BigInt::from(f.q().sqrt()) * 2 };
        self.first_true(curve, twisted_traces(curve, size), CountMethod::Supersingular)
    }
}
