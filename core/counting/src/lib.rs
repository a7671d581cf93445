//! Counting points, and the questions that a count answers. `docs/counting.md` has the mathematics.

#![expect(missing_docs, reason = "the crate is internal")]

mod atkin;
mod check;
mod class_polynomials;
mod cm;
mod descent;
mod eigenvalue;
pub mod family;
pub mod isogenous;
mod knowledge;
mod local;
mod method;
mod plan;
mod satoh;
mod schoof;
mod sea;
mod search;
mod small;
#[cfg(test)]
mod tests;
mod torsion_point;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

pub use check::orders;
pub use class_polynomials::class_polynomials;
pub use method::{CountMethod, count_seconds};

use isoscope_algebra::curve::naive;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{Backend, Field, on_field};
use isoscope_algebra::integer::hasse_width;
use isoscope_algebra::observer::{Muted, Observer, checkpoint};
use isoscope_algebra::poly::Polynomials;
use knowledge::Knowledge;
use local::ShortCurve;

/// Up to this size of F_p nothing is faster than trying every abscissa.
const NAIVE_BITS: u64 = 10;

/// Up to this size a count is too quick to look through the class polynomials first.
const QUICK_BITS: u64 = 160;

#[derive(Clone, Debug)]
pub struct Count {
    pub trace: BigInt,
    pub method: CountMethod,
    /// An upper bound on log2 of the chance that it is wrong; `None` for a proof.
    pub error_log2: Option<i32>,
}

#[derive(Clone, Copy)]
pub struct Counter<'a> {
    pub backend: Backend,
    pub observer: &'a dyn Observer,
    /// Refuses a general count that is past the limits. Until one is needed, none is asked for.
    pub admit: &'a dyn Fn(CountMethod, &Field) -> Result<()>,
}

impl Counter<'_> {
    /// Counts a curve's points by a method, which must admit q.
    pub fn count(&self, curve: &OwnedCurve, method: CountMethod) -> Result<Count> {
        let not_applicable = |needs: &str| {
            Error::needs_auto(ErrorCode::MethodNotApplicable, format!("the method {method} needs {needs}"))
        };
        match method {
            CountMethod::Cm => {
                let count = self
                    .by_formula(curve)?
                    .map_or_else(|| self.by_class_polynomial(curve), |count| Ok(Some(count)))?;
                count.ok_or_else(|| {
                    not_applicable("j = 0 or 1728, or an ordinary curve with a small discriminant")
                })
            }
            CountMethod::Supersingular => {
                self.as_supersingular(curve)?.ok_or_else(|| not_applicable("a supersingular curve"))
            }
            CountMethod::Subfield => self
                .by_subfield(curve, method)?
                .ok_or_else(|| not_applicable("a j-invariant in a smaller field")),
            CountMethod::Satoh if satoh::takes(curve) => self.checked(curve, satoh::trace(curve), method),
            CountMethod::Satoh => {
                Err(not_applicable("p from 5 to 31, and a j-invariant that is not in F_p^2"))
            }
            CountMethod::Auto => match self.at_once(curve)? {
                Some(count) => Ok(count),
                None => self.at_length(curve),
            },
            _ => self.in_general(curve, method),
        }
    }

    /// The count of a curve that is tiny, is supersingular, or has a small discriminant.
    pub fn at_once(&self, curve: &OwnedCurve) -> Result<Option<Count>> {
        if is_naive(curve) {
            return self.naively(curve).map(Some);
        }
        let has_prime_subfield = || curve.j_degree() == 1 && !curve.has_extra_automorphisms();
        if is_quick(curve) && (curve.field.is_prime() || !has_prime_subfield()) {
            return Ok(self.by_stretches(&[curve])?.pop());
        }
        let count =
            self.by_formula(curve)?.map_or_else(|| self.as_supersingular(curve), |count| Ok(Some(count)))?;
        if count.is_some() || curve.q().bits() <= QUICK_BITS {
            return Ok(count);
        }
        self.by_class_polynomial(curve)
    }

    /// The count of any other curve.
    pub fn at_length(&self, curve: &OwnedCurve) -> Result<Count> {
        match self.by_subfield(curve, CountMethod::Subfield)? {
            Some(count) => Ok(count),
            None if satoh::is_quickest(curve) => self.count(curve, CountMethod::Satoh),
            None => self.in_general(curve, CountMethod::general(curve.q())),
        }
    }

    fn polynomials<'a, F>(&'a self, f: &'a F, curve: &'a OwnedCurve) -> Polynomials<'a, F> {
        Polynomials { f, field: &curve.field, backend: self.backend, observer: self.observer }
    }

    fn naively(&self, curve: &OwnedCurve) -> Result<Count> {
        Ok(Count {
            trace: naive::trace(curve, self.observer)?.into(),
            method: CountMethod::Naive,
            error_log2: None,
        })
    }

    fn by_stretches(&self, curves: &[&OwnedCurve]) -> Result<Vec<Count>> {
        let proven = |trace: i64| Count { trace: trace.into(), method: CountMethod::Bsgs, error_log2: None };
        Ok(small::traces(curves, self.backend)?.into_iter().map(proven).collect())
    }

    /// Counts each curve by `auto`. Those over small prime fields share the vector lanes, whatever their primes.
    pub fn count_all(&self, curves: &[&OwnedCurve]) -> Result<Vec<Count>> {
        let mut counts = vec![None; curves.len()];
        let has_lane = |&index: &usize| curves[index].field.is_prime() && small::takes(curves[index]);
        let mut on_lanes: Vec<_> = (0..curves.len()).filter(has_lane).collect();
        // A pass takes as long as its largest prime does.
        on_lanes.sort_by_key(|&index| curves[index].q().bits());
        let passes = on_lanes.chunk_by(|&a, &b| curves[a].q().bits() == curves[b].q().bits());
        let mut done = 0;
        for indices in passes.flat_map(|same_size| same_size.chunks(small::CURVES_AT_ONCE)) {
            checkpoint(self.observer)?;
            let found = self.by_stretches(&indices.iter().map(|&index| curves[index]).collect::<Vec<_>>())?;
            indices.iter().zip(found).for_each(|(&index, count)| counts[index] = Some(count));
            done += indices.len() as u64;
            self.observer.progress(done, curves.len() as u64);
        }
        let muted = Counter { observer: &Muted(self.observer), ..*self };
        let mut count_alone = |curve| {
            let count = muted.count(curve, CountMethod::Auto)?;
            done += 1;
            self.observer.progress(done, curves.len() as u64);
            Ok(count)
        };
        counts
            .into_iter()
            .zip(curves)
            .map(|(count, curve)| count.map_or_else(|| count_alone(curve), Ok))
            .collect()
    }

    fn by_formula(&self, curve: &OwnedCurve) -> Result<Option<Count>> {
        match (curve.has_extra_automorphisms(), curve.field.is_prime()) {
            (true, true) => self.checked(curve, cm::trace(curve), CountMethod::Cm).map(Some),
            (true, false) => self.by_subfield(curve, CountMethod::Cm),
            (false, _) => Ok(None),
        }
    }

    fn by_class_polynomial(&self, curve: &OwnedCurve) -> Result<Option<Count>> {
        if !curve.field.is_prime() || *curve.p() <= check::MESTRE_BOUND.into() {
            return Ok(None);
        }
        self.first_true(curve, class_polynomials::trace_sizes(curve).map(BigInt::from), CountMethod::Cm)
    }

    /// The count of a supersingular curve, for p above 3.
    pub fn as_supersingular(&self, curve: &OwnedCurve) -> Result<Option<Count>> {
        if !curve.field.is_prime() {
            return self.as_supersingular_over_extension(curve);
        }
        self.first_true(curve, [BigInt::ZERO], CountMethod::Supersingular)
    }

    fn in_general(&self, curve: &OwnedCurve, method: CountMethod) -> Result<Count> {
        (self.admit)(method, &curve.field)?;
        if method == CountMethod::Naive {
            return self.naively(curve);
        }
        if method == CountMethod::Bsgs && small::takes(curve) {
            return Ok(self.by_stretches(&[curve])?.swap_remove(0));
        }
        let knowledge = match method {
            CountMethod::Bsgs => Knowledge::new(curve.q()),
            _ => on_field!(&curve.field, |f| sea::examine_primes(
                self.polynomials(f, curve),
                &ShortCurve::new(f, curve),
                method == CountMethod::Schoof,
                None,
            )?),
        };
        self.finish(curve, &knowledge, method)
    }

    /// Finds the trace among those that the small primes have left.
    fn finish(&self, curve: &OwnedCurve, knowledge: &Knowledge, method: CountMethod) -> Result<Count> {
        let reported = if method == CountMethod::Bsgs { 0 } else { sea::PROGRESS_BEFORE_SEARCH };
        if let Some(trace) = knowledge.trace() {
            return self.checked(curve, trace, method);
        }
        let (trace, error_log2) = match curve.field.general().word() {
            Some(f) => search::find_trace(f, curve, knowledge, reported, self.observer)?,
            None => {
                on_field!(&curve.field, |f| search::find_trace(f, curve, knowledge, reported, self.observer)?)
            }
        };
        Ok(Count { trace, method, error_log2: Some(error_log2) })
    }

    /// A trace that its method has proven, which must still pass on points of the curve and its twist.
    fn checked(&self, curve: &OwnedCurve, trace: BigInt, method: CountMethod) -> Result<Count> {
        let passed = if curve.p().bits() <= 2 {
            orders(curve.p(), &trace).is_some()
        } else if *curve.q() <= check::MESTRE_BOUND.into() {
            check::kills_every_point(curve, &trace)?
        } else {
            check::passes_once(curve, &trace, self.observer)?
        };
        if !passed {
            return Err(Error::self_check(&format!(
                "the order that {method} found is not a multiple of a point's order"
            )));
        }
        Ok(Count { trace, method, error_log2: None })
    }
}

/// Whether the field is so small that a count takes microseconds, and no short cut is quicker.
pub fn is_quick(curve: &OwnedCurve) -> bool {
    curve.q().bits() <= if curve.field.is_prime() { 40 } else { 20 }
}

fn is_naive(curve: &OwnedCurve) -> bool {
    *curve.q() <= check::MESTRE_BOUND.into() || curve.field.is_prime() && curve.q().bits() <= NAIVE_BITS
}

/// Whether a count is quicker than any check or comparison.
pub fn is_tiny(curve: &OwnedCurve) -> bool {
    curve.q().bits() <= if curve.field.is_prime() { 20 } else { 14 }
}

fn tiny_trace(curve: &OwnedCurve) -> Result<i64> {
    if is_naive(curve) {
        naive::trace(curve, &())
    } else {
        Ok(small::traces(&[curve], Backend::Portable)?[0])
    }
}

/// Whether this is the curve's trace, and the same bound as a count's. Only a tiny curve is counted.
pub fn has_trace(curve: &OwnedCurve, trace: &BigInt, observer: &dyn Observer) -> Result<(bool, Option<i32>)> {
    if is_tiny(curve) {
        return Ok((*trace == tiny_trace(curve)?.into(), None));
    }
    let error_log2 = check::check(curve, trace, observer)?;
    Ok((error_log2.is_some(), error_log2))
}

/// The h above 1 for which the curve has h·n points. It is looked for only if at most `most_tries`
/// multiples of n lie within Hasse's bound, or the curve is tiny.
pub fn cofactor(
    curve: &OwnedCurve,
    n: &BigUint,
    most_tries: u32,
    observer: &dyn Observer,
) -> Result<Option<BigUint>> {
    let q = curve.q();
    if n.bits() == 0 {
        return Ok(None);
    }
    if is_tiny(curve) {
        let order = BigInt::from(q + 1u32) - tiny_trace(curve)?;
        let (cofactor, remainder) = order.magnitude().div_rem(n);
        return Ok((remainder.bits() == 0 && cofactor.bits() > 1).then_some(cofactor));
    }
    let radius = hasse_width(q) / 2u32;
    let least = (q + 1u32 - &radius).div_ceil(n).max(2u32.into());
    let end = ((q + 1u32 + &radius) / n + 1u32).max(least.clone());
    let tries = (end - &least).to_u32().filter(|&tries| tries <= most_tries).unwrap_or(0);
    for cofactor in (0..tries).map(|index| &least + index) {
        let trace = BigInt::from(q + 1u32) - BigInt::from(&cofactor * n);
        if check::check(curve, &trace, observer)?.is_some() {
            return Ok(Some(cofactor));
        }
    }
    Ok(None)
}
