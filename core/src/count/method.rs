//! The methods of counting, and the curves that each takes.

use num_bigint::BigUint;

use super::check::MESTRE_BOUND;
use crate::curve::naive;
use crate::error::{Error, ErrorCode, Result};
use crate::field::words;
use crate::names::named_enum;

named_enum! {
    /// A way to count points.
    #[derive(Default)]
    pub enum CountMethod ("method") {
        /// The fastest for the curve.
        #[default]
        Auto = "auto",
        /// One abscissa at a time.
        Naive = "naive",
        /// Baby-step giant-step on the curve and its twist.
        Bsgs = "bsgs",
        /// Schoof's algorithm.
        Schoof = "schoof",
        /// Schoof-Elkies-Atkin, with match-and-sort.
        Sea = "sea",
        /// Gauss's formulas, for j = 0 or 1728.
        Cm = "cm",
        /// The check that the order is p + 1, for a supersingular curve.
        Supersingular = "supersingular",
    }
}

impl CountMethod {
    /// What `auto` is for a curve with nothing special about it.
    pub(crate) fn general(p: &BigUint) -> Self {
        match p.bits() {
            ..=super::NAIVE_BITS => Self::Naive,
            bits if bits <= 44 => Self::Bsgs,
            _ => Self::Sea,
        }
    }

    /// Refuses a p that is too small for the method, or too large.
    pub(crate) fn admit(self, p: &BigUint) -> Result<()> {
        let (least, most) = match self {
            Self::Auto => return Ok(()),
            Self::Naive => (0, naive::MOST_BITS),
            Self::Bsgs => (MESTRE_BOUND, 96),
            Self::Schoof => (3, 256),
            Self::Sea => (3, words::MOST_BITS),
            Self::Cm => (16, u64::MAX),
            Self::Supersingular => (MESTRE_BOUND, u64::MAX),
        };
        if *p <= least.into() {
            let detail = format!("{self} needs p above {least}; use auto or naive");
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/method"));
        }
        if p.bits() > most {
            let detail = format!("p has {} bits, and the limit for {self} is {most}; use auto", p.bits());
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/method"));
        }
        Ok(())
    }
}
