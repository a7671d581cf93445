//! The methods of counting, and the curves that each takes.

use num_bigint::BigUint;

use super::check::MESTRE_BOUND;
use isoscope_algebra::curve::naive;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{Backend, words};
use isoscope_algebra::names::named_enum;
use isoscope_algebra::stretches;

named_enum! {
    /// A way to count points.
    #[derive(Default)]
    pub enum CountMethod ("method") {
        /// Picks the fastest method for the curve.
        #[default]
        Auto = "auto",
        /// Counts the points one x-coordinate at a time.
        Naive = "naive",
        /// Baby-step giant-step on the curve and its twist.
        Bsgs = "bsgs",
        /// Schoof's algorithm.
        Schoof = "schoof",
        /// Schoof-Elkies-Atkin, with match-and-sort.
        Sea = "sea",
        /// Formulas of complex multiplication, for j = 0 or 1728 and other small discriminants.
        Cm = "cm",
        /// The check of the few orders that a supersingular curve can have.
        Supersingular = "supersingular",
        /// A count over the smaller field that holds j, lifted by Weil's recurrence.
        Subfield = "subfield",
        /// Satoh's canonical lift, for an extension of F_p with p up to 31.
        Satoh = "satoh",
    }
}

impl CountMethod {
    /// What `auto` is for a curve with nothing special about it.
    #[doc(hidden)]
    pub fn general(q: &BigUint) -> Self {
        match q.bits() {
            ..=super::NAIVE_BITS => Self::Naive,
            bits if bits <= stretches::MAX_BITS => Self::Bsgs,
            _ => Self::Sea,
        }
    }

    /// Refuses a field that is too small for the method, or too large.
    #[doc(hidden)]
    pub fn admit(self, q: &BigUint) -> Result<()> {
        let (least, most) = match self {
            Self::Auto | Self::Subfield | Self::Satoh => return Ok(()),
            Self::Naive => (0, naive::MAX_BITS),
            Self::Bsgs => (MESTRE_BOUND, 96),
            Self::Schoof => (3, 256),
            Self::Sea => (3, words::MAX_BITS),
            Self::Cm => (16, u64::MAX),
            Self::Supersingular => (MESTRE_BOUND, u64::MAX),
        };
        if *q <= least.into() {
            let detail = format!("{self} needs a field of more than {least} elements");
            return Err(Error::needs_auto(ErrorCode::MethodNotApplicable, detail));
        }
        if q.bits() > most {
            let detail = format!("the field has {} bits, and the limit for {self} is {most}", q.bits());
            return Err(Error::needs_auto(ErrorCode::LimitExceeded, detail));
        }
        Ok(())
    }
}

/// A cautious estimate of a count's time, for a 2 GHz Skylake server.
pub fn count_seconds(backend: Backend, method: CountMethod, p: &BigUint) -> f64 {
    let bits = p.bits() as f64;
    let slowness = if backend == Backend::Portable { 1.7 } else { 1.0 };
    match method {
        CountMethod::Auto => count_seconds(backend, CountMethod::general(p), p),
        CountMethod::Naive => 5e-8 * bits.exp2(),
        // The second term takes over once the table is full.
        CountMethod::Bsgs => 4e-7 * (bits / 4.0).exp2() + 1e-13 * (bits / 2.0).exp2(),
        CountMethod::Schoof => 0.005 + 3.0 * slowness * (bits / 128.0).powf(5.2),
        CountMethod::Sea => 0.003 + 0.5 * slowness * (bits / 256.0).powf(4.5),
        CountMethod::Cm | CountMethod::Supersingular | CountMethod::Subfield => 0.0,
        CountMethod::Satoh => 0.3,
    }
}
