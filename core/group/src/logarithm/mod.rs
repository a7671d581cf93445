//! Discrete logarithms of points and of a field's units. None of it is constant-time.
//!
//! `search` splits a logarithm by the primes of the base's order, and gives each part to `smooth`, to `short_cuts` or to
//! random walks. `chase` sets those up and solves their meetings, `herd` picks their jumps and `walks` takes them.

mod basis;
mod chase;
mod cost;
mod distinguished;
mod groups;
mod herd;
mod outcome;
mod plan;
mod search;
mod short_cuts;
mod smooth;
#[cfg(test)]
mod tests;
mod walks;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;
use num_bigint::BigUint;

use crate::cyclic::Multiple;
use crate::{Element, Integer, Point};
pub use cost::{duration_in_words, reference_rho_seconds};
pub use distinguished::{DistinguishedPoints, MAX_LOG_BYTES};
use groups::Searchable;
pub use outcome::{LogMethod, LogStop, Logarithm};
use search::Search;

/// What is known of a logarithm, and how to look for it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogOptions {
    /// A multiple of the base's order, which is checked. It spares a count of the points.
    pub order: Option<Integer>,
    /// An upper bound that the caller promises: the logarithm is below it.
    pub bound: Option<Integer>,
    /// The seconds after which to stop. Without this, work that is expected to take over an hour is not begun, and
    /// other work is not stopped.
    pub seconds: Option<f64>,
    /// A seed that fixes where the random walks start. On one thread, the same seed gives the same steps.
    pub seed: Option<u64>,
    /// Whether to move the logarithm of a point into a field by a pairing, even where that is slower.
    pub transfer: bool,
    /// The distinguished points of earlier runs, which this run adds to. With them, work is begun however long it is
    /// expected to take.
    pub saved: Option<DistinguishedPoints>,
}

impl LogOptions {
    fn with_order(order: Option<&Integer>) -> Self {
        Self { order: order.cloned(), ..Self::default() }
    }
}

/// The least k with base^k = target, for a base of exactly this order. `None` is a proof that there is none.
pub(crate) fn log<M: Searchable>(
    target: &M,
    base: &M,
    order: &[PrimePower],
    observer: &dyn Observer,
) -> Result<Option<BigUint>> {
    if order.iter().all(|power| power.prime.bits() <= smooth::MAX_SMALL_BITS) {
        return smooth::log(target, base, order, observer);
    }
    let found =
        Search::run(target, base, &|_| Ok(Multiple::Exact(order.into())), &LogOptions::default(), observer)?;
    Ok(found.into_result()?.map(|log| log.0.into_parts().1))
}

impl Point {
    /// The discrete logarithm: the least k ≥ 0 such that k·base is this point. `None` is a proof that there is none. It
    /// fails at once if the work is expected to take over an hour.
    ///
    /// `order` is a known multiple of the base's order, which is checked.
    pub fn log(
        &self,
        base: &Self,
        order: Option<&Integer>,
        observer: &dyn Observer,
    ) -> Result<Option<Integer>> {
        self.search_log(base, &LogOptions::with_order(order), observer)?.into_result()
    }

    /// Searches for the logarithm of [`Self::log`], with options. A search that is stopped or is out of reach gives
    /// what is known, and does not fail.
    ///
    /// The observer hears of progress in milliseconds, with the expected end as the total.
    pub fn search_log(
        &self,
        base: &Self,
        options: &LogOptions,
        observer: &dyn Observer,
    ) -> Result<Logarithm> {
        self.curve().admit_point(base)?;
        Search::run(
            self,
            base,
            &|observer| base.multiple_given(options.order.as_ref(), observer),
            options,
            observer,
        )
    }
}

impl Element {
    /// The discrete logarithm: the least k ≥ 0 such that base^k is this element. `order`, `None` and the limit on time
    /// are as for [`Point::log`].
    pub fn log(
        &self,
        base: &Self,
        order: Option<&Integer>,
        observer: &dyn Observer,
    ) -> Result<Option<Integer>> {
        self.search_log(base, &LogOptions::with_order(order), observer)?.into_result()
    }

    /// Searches for the logarithm of [`Self::log`] with options, as [`Point::search_log`] does. It uses no index
    /// calculus.
    pub fn search_log(
        &self,
        base: &Self,
        options: &LogOptions,
        observer: &dyn Observer,
    ) -> Result<Logarithm> {
        if base.field() != self.field() {
            return Err(base.mismatch(self.field()));
        } else if options.transfer {
            let detail = "only the logarithm of a point can be transferred by a pairing, and this one is \
                already in a field";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/transfer"));
        }
        Search::run(
            self,
            base,
            &|observer| base.multiple_given(options.order.as_ref(), observer),
            options,
            observer,
        )
    }
}
