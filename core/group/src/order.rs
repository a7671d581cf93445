//! The order of a point, from a multiple of it whose factors are known.

use std::sync::PoisonError;

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::integer::primes::{Factors, PrimePower, small_primes};
use isoscope_algebra::observer::Observer;
use isoscope_factoring::{Factorization, TRIAL_BOUND};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::cyclic::{Member, Multiple, order_dividing};
use crate::{Curve, Integer, Point, Ticking, Timer};

/// An order up to this is found by adding the point to itself.
const MAX_TINY_ORDER: u32 = 16;
/// Every order up to this is found without a count, and so is every product of such orders that are coprime.
const MAX_SMALL_ORDER: u32 = 512;

/// The number that has these factors.
pub fn product(powers: &[PrimePower]) -> BigUint {
    powers.iter().map(PrimePower::value).product()
}

impl Point {
    /// The point's order: the least n ≥ 1 such that n times the point is the identity. It may have to count the curve's
    /// points and factor their number; the curve keeps both results.
    pub fn order(&self) -> Result<Integer> {
        self.order_observed(&())
    }

    /// The point's order, as [`Self::order`] gives it, reporting to an observer that can cancel the work.
    pub fn order_observed(&self, observer: &dyn Observer) -> Result<Integer> {
        Ok(Integer::natural(product(&self.factored_order(&Timer::start(f64::INFINITY, observer))?)))
    }

    /// The order by rising prime.
    #[doc(hidden)]
    pub fn factored_order(&self, timer: &Timer) -> Result<Vec<PrimePower>> {
        self.order_multiple(&Ticking(timer))?.order_of(self, &Ticking(timer))
    }

    /// The order, which must divide the product of these.
    #[doc(hidden)]
    pub fn order_among(&self, powers: &[PrimePower], observer: &dyn Observer) -> Result<BigUint> {
        let found = order_dividing(self, powers, observer)?;
        found
            .as_deref()
            .map(product)
            .ok_or_else(|| Error::self_check("an element's order does not divide its group's order"))
    }

    /// A multiple that a caller gives, or else one that is found.
    pub(crate) fn multiple_given(
        &self,
        claim: Option<&Integer>,
        observer: &dyn Observer,
    ) -> Result<Multiple> {
        claim.map_or_else(|| self.order_multiple(observer), |claim| Multiple::claimed(self, claim, observer))
    }

    /// A multiple of the point's order. It counts the curve's points if it must.
    fn order_multiple(&self, observer: &dyn Observer) -> Result<Multiple> {
        let curve = self.curve();
        if let Some(powers) = self.order_at_once(observer)? {
            return Ok(Multiple::Exact(powers));
        }
        // A false claim may still be a multiple of this point's order.
        let max_bits = curve.field().bits() + 1;
        let claimed = curve
            .learnt()
            .claimed_order
            .get()
            .filter(|claimed| !claimed.is_zero() && claimed.bits() <= max_bits);
        Ok(match claimed.filter(|_| curve.known_trace().is_none()) {
            Some(claimed) if self.power(claimed, observer)?.is_infinity() => {
                Multiple::Other(Factorization::new(claimed))
            }
            _ => Multiple::Group(curve.factorization(observer)?),
        })
    }

    /// The order by rising prime, if a few multiples show it. It takes no long count and no factoring past trial division.
    #[doc(hidden)]
    pub fn order_at_once(&self, observer: &dyn Observer) -> Result<Option<Vec<PrimePower>>> {
        let curve = self.curve();
        let is_quick = isoscope_counting::is_quick(curve.equation());
        let dividing = |powers: &[PrimePower]| order_dividing(self, powers, observer);
        if !(is_quick && curve.known_trace().is_some())
            && let Some(order) = self.tiny_order()
        {
            return Ok(Some(Factors::unfactored(order.into()).trial_divide(MAX_TINY_ORDER + 1).powers));
        }
        if !is_quick
            && let Some(found) =
                curve.smooth_exponents().iter().find_map(|powers| dividing(powers).transpose())
        {
            return found.map(Some);
        }
        if is_quick || curve.confirm_claim(observer)? {
            return dividing(curve.factorization(observer)?.powers());
        }
        let primes = small_primes().take_while(|&prime| prime <= MAX_SMALL_ORDER);
        let power = |prime: u32| PrimePower { prime: prime.into(), exponent: MAX_SMALL_ORDER.ilog(prime) };
        dividing(&primes.map(power).collect::<Vec<_>>())
    }

    /// The point's order, if it is tiny. Two multiples with one abscissa are opposite, so half of the multiples tell.
    fn tiny_order(&self) -> Option<u32> {
        let equation = self.curve().equation();
        let mut multiple = None;
        for half in 0..MAX_TINY_ORDER / 2 {
            let next = equation.add(&multiple, &self.inner);
            let opposite = equation.negate(&next);
            if opposite == multiple || opposite == next {
                return Some(2 * half + 1 + u32::from(opposite != multiple));
            }
            multiple = next;
        }
        None
    }
}

impl Curve {
    /// The factors of the order that are known. It counts the points if it must.
    pub(crate) fn factorization(&self, observer: &dyn Observer) -> Result<Factorization> {
        if let Some(kept) = &*self.learnt().factorization.lock().unwrap_or_else(PoisonError::into_inner) {
            return Ok(kept.clone());
        }
        let factorization = Factorization::new(self.order_observed(observer)?.0.magnitude());
        self.keep(&factorization);
        Ok(factorization)
    }

    pub(crate) fn keep(&self, factorization: &Factorization) {
        *self.learnt().factorization.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(factorization.clone());
    }

    /// A supersingular curve has the exponent p + 1, or over an extension perhaps p − 1.
    fn smooth_exponents(&self) -> &[Vec<PrimePower>] {
        self.field().smooth_exponents().get_or_init(|| {
            let p = self.equation().p();
            let exponents =
                [Some(p + 1u32), (self.field().degree() > 1).then(|| p - 1u32)].into_iter().flatten();
            exponents.map(|exponent| Factors::unfactored(exponent).trial_divide(TRIAL_BOUND).powers).collect()
        })
    }
}
