//! A curve's order: counting it, checking a claim of it, and keeping it.

use std::sync::{Mutex, OnceLock};

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::field;
use isoscope_algebra::observer::Observer;
use isoscope_counting::isogenous::Outcome;
use isoscope_counting::{CountMethod, Counter, has_trace};
use isoscope_factoring::Factorization;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::{Curve, Integer, Work};

/// What is known of the order of a curve, and of every curve that an isogeny has led to from it.
#[derive(Default)]
pub(crate) struct Learnt {
    trace: OnceLock<BigInt>,
    /// What a name or a file says that the order is. It may be false.
    pub(crate) claimed_order: OnceLock<BigUint>,
    /// The order's factors, as far as they have been needed.
    pub(crate) factorization: Mutex<Option<Factorization>>,
}

/// The number of a curve's points, and how sure it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of points, including the one at infinity.
    pub order: Integer,
    /// The order of the quadratic twist.
    pub twist_order: Integer,
    /// The trace of Frobenius: q + 1 − order, for a field of q elements.
    pub trace: Integer,
    /// The method that counted the points.
    pub method: CountMethod,
    /// An upper bound on log2 of the chance that the order is wrong, at most −128; `None` if the order is proven.
    pub error_log2: Option<i32>,
}

/// The number of points of each curve. Curves over prime fields of up to 50 bits are counted side by side on the
/// vector lanes, whatever their primes. The first curve's field gives the back end and the limits.
pub fn orders(curves: &[Curve]) -> Result<Vec<Integer>> {
    orders_observed(curves, &())
}

/// Counts the points of each curve as [`orders`] does, reporting to an observer that can cancel the work.
pub fn orders_observed(curves: &[Curve], observer: &dyn Observer) -> Result<Vec<Integer>> {
    let is_open =
        |curve: &&Curve| curve.known_trace().is_none() && curve.learnt().claimed_order.get().is_none();
    let open: Vec<_> = curves.iter().filter(is_open).collect();
    if let Some(first) = open.first() {
        let equations: Vec<_> = open.iter().map(|curve| curve.equation()).collect();
        let counts = first.with_counter(observer, |counter| counter.count_all(&equations))?;
        open.iter().zip(counts).for_each(|(curve, count)| _ = curve.learn(count.trace));
    }
    curves.iter().map(|curve| curve.order_observed(observer)).collect()
}

impl Curve {
    /// The number of points. It is counted once, and is wrong with a chance of at most 2⁻¹²⁸.
    pub fn order(&self) -> Result<Integer> {
        self.order_observed(&())
    }

    /// The number of points, as [`Self::order`] gives it, reporting to an observer that can cancel the count.
    pub fn order_observed(&self, observer: &dyn Observer) -> Result<Integer> {
        Ok(Integer(self.complement(self.known_or_counted_trace(observer)?)))
    }

    /// The number of points, if it is already known: counted, checked, or inherited from a related curve.
    pub fn known_order(&self) -> Option<Integer> {
        self.known_trace().map(|trace| Integer(self.complement(trace)))
    }

    /// Whether [`Self::order`] takes a few milliseconds at most.
    #[doc(hidden)]
    pub fn has_quick_order(&self) -> bool {
        self.known_trace().is_some()
            || self.field().bits() <= if self.field().degree() == 1 { 72 } else { 40 }
    }

    /// Counts the points afresh by a chosen method, reporting to an observer that can cancel it.
    pub fn count(&self, method: CountMethod, observer: &dyn Observer) -> Result<Count> {
        method.admit(self.equation().q()).map_err(|error| error.at("/method"))?;
        let isoscope_counting::Count { trace, method, error_log2 } =
            self.with_counter(observer, |counter| counter.count(self.equation(), method))?;
        let [order, twist_order] =
            [self.learn(trace.clone()), &-&trace].map(|trace| Integer(self.complement(trace)));
        Ok(Count { order, twist_order, trace: Integer(trace), method, error_log2 })
    }

    /// Checks a claimed number of points, which is far quicker than counting them, and keeps it if it is true. False is
    /// proven, and true is wrong with a chance of at most 2⁻¹²⁸.
    pub fn has_order(&self, order: impl Into<Integer>, observer: &dyn Observer) -> Result<bool> {
        let trace = self.complement(&order.into().0);
        Ok(match self.known_trace() {
            Some(known) => *known == trace,
            None => has_trace(self.equation(), &trace, observer)?.0 && *self.learn(trace.clone()) == trace,
        })
    }

    /// Tells the curve its number of points, so that it is never counted. It fails unless the number passes
    /// [`Self::has_order`].
    pub fn set_order(&self, order: impl Into<Integer>, observer: &dyn Observer) -> Result<()> {
        let detail =
            "this is not the curve's number of points; for a subgroup's order, multiply it by the cofactor";
        self.has_order(order, observer)?
            .then_some(())
            .ok_or_else(|| Error::new(ErrorCode::InvalidRequest, detail))
    }

    /// Keeps what a name or a file says that the order is. It is checked when it is first needed.
    #[doc(hidden)]
    pub fn claim_order(&self, order: BigUint) {
        self.learnt().claimed_order.get_or_init(|| order);
    }

    /// Whether the curve is supersingular, that is, whether p divides its trace. False is proven, and true is wrong
    /// with a chance of at most 2⁻¹²⁸.
    pub fn is_supersingular(&self, observer: &dyn Observer) -> Result<bool> {
        if self.known_trace().is_some() || isoscope_counting::is_tiny(self.equation()) {
            return Ok((self.known_or_counted_trace(observer)?.magnitude() % self.equation().p()).is_zero());
        }
        let count = self.with_counter(observer, |counter| counter.as_supersingular(self.equation()))?;
        Ok(count.map(|count| self.learn(count.trace)).is_some())
    }

    /// Whether an isogeny over their field joins the two curves. Most pairs that are not isogenous are told apart
    /// without a count.
    pub fn is_isogenous(&self, other: &Self, observer: &dyn Observer) -> Result<bool> {
        self.admit_same_field(other)?;
        if let Some(order) = other.known_order() {
            return self.has_order(order, observer);
        }
        if self.known_trace().is_some() || isoscope_counting::is_quick(self.equation()) {
            return other.has_order(self.order_observed(observer)?, observer);
        }
        let curves = [self.equation(), other.equation()];
        let (outcome, _) = self.with_counter(observer, |counter| counter.compare(curves, &mut |_, _| {}))?;
        let Outcome::Common { trace } = outcome else { return Ok(false) };
        Ok(self.learn(trace.clone()) == other.learn(trace))
    }

    pub(crate) fn admit_same_field(&self, other: &Self) -> Result<()> {
        if self.field() != other.field() {
            return Err(Error::new(
                ErrorCode::FieldMismatch,
                format!("{self} and {other} are over different fields"),
            ));
        }
        Ok(())
    }

    /// q + 1 less a number, which takes a trace to its order and back.
    fn complement(&self, number: &BigInt) -> BigInt {
        BigInt::from(self.equation().q() + 1u32) - number
    }

    pub(crate) fn known_trace(&self) -> Option<&BigInt> {
        self.learnt().trace.get()
    }

    pub(crate) fn learn(&self, trace: BigInt) -> &BigInt {
        self.learnt().trace.get_or_init(|| trace)
    }

    /// Whether the order is known now, without a count.
    pub(crate) fn confirm_claim(&self, observer: &dyn Observer) -> Result<bool> {
        match (self.known_trace(), self.learnt().claimed_order.get()) {
            (None, Some(claimed)) => self.has_order(Integer::natural(claimed.clone()), observer),
            (known, _) => Ok(known.is_some()),
        }
    }

    pub(crate) fn known_or_counted_trace(&self, observer: &dyn Observer) -> Result<&BigInt> {
        self.confirm_claim(observer)?;
        match self.known_trace() {
            Some(trace) => Ok(trace),
            None => {
                let count =
                    self.with_counter(observer, |counter| counter.count(self.equation(), CountMethod::Auto))?;
                Ok(self.learn(count.trace))
            }
        }
    }

    /// Runs work on a counter that holds a general count to the field's limits.
    #[doc(hidden)]
    pub fn with_counter<T>(&self, observer: &dyn Observer, work: impl FnOnce(Counter) -> T) -> T {
        let settings = self.field().settings();
        let admit = |method: CountMethod, field: &field::Field| {
            settings.admit_count_size(field.q())?;
            method.admit(field.q()).map_err(|error| error.at("/method"))?;
            // Timed work stops by itself.
            if observer.is_timed() { Ok(()) } else { settings.admit(Work::Count(field, method)) }
        };
        work(Counter { backend: settings.backend, observer, admit: &admit })
    }
}
