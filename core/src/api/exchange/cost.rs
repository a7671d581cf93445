//! What one group action costs.

use isoscope_algebra::error::At;
use std::time::Instant;

#[cfg(feature = "parallel")]
use rayon::prelude::*;
use serde::Serialize;

use super::KeyExchange;
use super::scheme::Scheme;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::random::{NoRandomness, Random};
use isoscope_csidh::exchange::action::{self, ActionInput};
use isoscope_csidh::exchange::strategy::{Strategy, Style};

const MAX_RUNS: u32 = 10_000;

/// The mean cost of a group action, measured with fresh private keys on the base curve. It includes no validation of
/// keys.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The parameter set.
    pub params: &'static str,
    /// The strategy of the action, if the parameter set has strategies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
    /// How the measured action hides the signs of its exponents.
    pub style: Style,
    /// The number of actions whose operations were counted. The same number were timed.
    pub runs: u32,
    /// The multiplications plus squarings in F_p of one action. They are counted in one lane, so every back end gives
    /// the same figure.
    pub multiplications: u64,
    /// The time of one action alone, on one thread.
    pub milliseconds: f64,
    /// The back end that was timed.
    pub backend: Backend,
    /// log₂ of the number of private keys.
    pub keyspace_bits: f64,
}

impl KeyExchange {
    /// Counts and times the action. `runs` is at most 10,000; the default takes a few seconds.
    ///
    /// Fails for `x25519`, and for [`Style::Mcr`] outside the `crads` sets.
    pub fn cost(&self, style: Style, runs: Option<u32>) -> Result<Cost> {
        let inapplicable = |detail: String| Error::new(ErrorCode::MethodNotApplicable, detail);
        let Scheme::Action(space) = self.scheme else {
            return Err(inapplicable(
                "x25519 is not a group action, so there is no action whose cost could be counted".into(),
            ));
        };
        let space = space.variant(space.strategy, style).ok_or_else(|| {
            inapplicable(format!(
                "{} has no exponent bounds for the style {style}; the crads sets do",
                space.name
            ))
            .at("/style")
        })?;
        let runs =
            runs.unwrap_or(((1 << 23) / space.set.prime.field.modulus().bits().pow(2) + 1).min(32) as u32);
        if !(1..=MAX_RUNS).contains(&runs) {
            let detail = format!("there must be 1 to {MAX_RUNS} runs");
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/runs"));
        }
        let task = |random: &mut Random| ActionInput {
            exponents: space.exponents(&space.generate(random)),
            start: 0u32.into(),
        };

        let backend = self.engine.backend();
        let random = &mut Random::fresh()?;
        let started = Instant::now();
        for _ in 0..runs {
            action::act(backend, space, &[task(random)])?;
        }
        let milliseconds = 1000.0 * started.elapsed().as_secs_f64() / f64::from(runs);

        let count = |_| {
            Random::fresh().map(|mut random| action::multiplications(space, task(&mut random), &mut random))
        };
        #[cfg(feature = "parallel")]
        let counts = (0..runs).into_par_iter();
        #[cfg(not(feature = "parallel"))]
        let counts = 0..runs;
        let multiplications = counts.map(count).sum::<Result<u64, NoRandomness>>()? / u64::from(runs);
        let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
        Ok(Cost {
            params: space.name,
            strategy: space.strategy,
            style,
            runs,
            multiplications,
            milliseconds: rounded(milliseconds),
            backend,
            keyspace_bits: rounded(space.bits()),
        })
    }
}
