//! What a search for a logarithm gives.

use std::fmt;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::names::named_enum;

use super::duration_in_words;
use crate::Integer;

named_enum! {
    /// How the costliest part of a logarithm is found.
    pub enum LogMethod ("method") {
        /// Pohlig-Hellman: every prime factor of the order is small, and is solved by baby steps and giant steps.
        PohligHellman = "pohlig-hellman",
        /// Pollard's rho, in a subgroup of a large prime order.
        Rho = "rho",
        /// Pollard's kangaroos, below the given bound.
        Kangaroo = "kangaroo",
        /// Smart's attack, in a subgroup of the order p.
        Smart = "smart",
        /// A pairing moves the logarithm into a finite field (the MOV or Frey-Rück attack).
        Transfer = "transfer",
    }
}

named_enum! {
    /// Why a search for a logarithm ended undecided.
    pub enum LogStop ("reason") {
        /// The work is expected to take far longer than is allowed, so it was not begun.
        OutOfReach = "out_of_reach",
        /// The time ran out, or the caller stopped the search.
        Stopped = "stopped",
        /// The logarithm is not below the bound, except with a chance under 10⁻⁹. A search beyond the bound is out of
        /// reach.
        BeyondBound = "beyond_bound",
    }
}

/// A logarithm, a proof that there is none, or what is known so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Logarithm {
    /// The logarithm, if it was found. It has been checked, and is the least from 0 up wherever `modulus` is known.
    pub log: Option<Integer>,
    /// Why the search is undecided. With neither this nor `log`, it is proven that there is no logarithm.
    pub stop: Option<LogStop>,
    /// The base's order. It is `None` if a bound was given and the order is hard to find.
    pub modulus: Option<Integer>,
    /// The method of the costliest part, or the one that an undecided search would need.
    pub method: Option<LogMethod>,
    /// For an undecided search, the modulus to which the logarithm is known: if there is one, it is `residue` modulo
    /// this.
    pub known_modulus: Integer,
    /// For an undecided search, the logarithm modulo `known_modulus`, if there is a logarithm.
    pub residue: Integer,
    /// For an undecided search, the seconds that the rest is expected to take here, if the base's order is known.
    pub estimated_seconds: Option<f64>,
    /// The number of steps of random walks, including those of earlier runs.
    pub steps: u64,
    /// A PARI/GP script that finds the logarithm in a finite field, if it is out of reach here and a pairing moves it
    /// into that field.
    pub script: Option<String>,
}

impl Logarithm {
    /// The logarithm, or `None` if it is proven that there is none. It fails for a search that is undecided.
    pub fn into_result(self) -> Result<Option<Integer>> {
        match self.stop {
            None => Ok(self.log),
            Some(LogStop::Stopped) => Err(Error::new(ErrorCode::Cancelled, self.to_string())),
            Some(_) => Err(Error::new(ErrorCode::LimitExceeded, self.to_string())),
        }
    }
}

/// Writes the outcome as one sentence for people.
impl fmt::Display for Logarithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match (self.stop, &self.log) {
            (None, Some(log)) => return write!(formatter, "the logarithm is {log}"),
            (None, None) => "there is no logarithm: the target is not in the group that the base generates",
            (Some(LogStop::OutOfReach), _) => "the logarithm is out of reach",
            (Some(LogStop::Stopped), _) if self.estimated_seconds.is_none() => {
                "the search for the logarithm was stopped before the base's order was found"
            }
            (Some(LogStop::Stopped), _) => "the search for the logarithm was stopped",
            (Some(LogStop::BeyondBound), _) => "the logarithm is almost surely not below the bound",
        })?;
        if let Some(seconds) = self.estimated_seconds {
            write!(formatter, "; finding it would take {}", duration_in_words(seconds))?;
        }
        if self.known_modulus != 1 {
            write!(formatter, "; if there is one, it is {} modulo {}", self.residue, self.known_modulus)?;
        }
        Ok(())
    }
}
