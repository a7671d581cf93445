//! A curve's field: its size, which is known at once, and the field itself, which must be tested.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression::evaluate_modulus;
use isoscope_algebra::observer::Observer;
use isoscope_formats::curve::Extension;
use isoscope_group::Field;
use num_bigint::BigUint;

use crate::api::params::Candidate;
use crate::api::{Integer, Limits, cost};
use isoscope_algebra::error::At;

/// What the limits and the estimates need to know of a curve.
pub(crate) struct Outline {
    pub(in crate::api) modulus: Candidate,
    pub(in crate::api) degree: usize,
    pub(in crate::api) q: BigUint,
    /// Whether j is known to be 0 or 1728.
    pub(in crate::api) has_extra_automorphisms: bool,
    /// Whether it is in Montgomery or Edwards form.
    pub(in crate::api) is_montgomery: bool,
    /// How many points and further curves its text has.
    pub(in crate::api) claimed_points: usize,
}

impl Outline {
    /// The time to test p, and to test the modulus or as many moduli as it takes to find an irreducible one.
    pub(in crate::api) fn setup_seconds(&self) -> f64 {
        let p = &self.modulus.p;
        let powers = (self.degree - 1).pow(3) as f64 * (p.bits() + 64) as f64;
        self.modulus.primality_seconds() + cost::scalar_seconds(powers, p)
    }

    /// The time to decode each point that the text claims, and to compute one multiple of it.
    pub(in crate::api) fn claims_seconds(&self) -> f64 {
        self.claimed_points as f64 * cost::scalar_seconds(40.0 * self.q.bits() as f64, &self.q)
    }

    pub(in crate::api) fn admit_prime_field(&self, subject: &str) -> Result<()> {
        if self.degree > 1 {
            return Err(Error::new(
                ErrorCode::MethodNotApplicable,
                format!("{subject} takes only a curve over a prime field"),
            )
            .at("/curve"));
        }
        Ok(())
    }

    /// Refuses characteristic 2 and 3, where the formulas on short equations fail.
    pub(in crate::api) fn admit_characteristic(&self, subject: &str) -> Result<()> {
        if self.modulus.p.bits() <= 2 {
            return Err(Error::new(ErrorCode::MethodNotApplicable, format!("{subject} needs p above 3"))
                .at(self.modulus.pointer));
        }
        Ok(())
    }

    pub(in crate::api) fn admit_size(&self, limits: &Limits, subject: &str) -> Result<()> {
        limits
            .settings()
            .admit_polynomials(&self.modulus.p, self.degree, subject)
            .map_err(|error| error.at(self.modulus.pointer))
    }
}

fn pointer(extension: &Extension<Integer>) -> &'static str {
    match extension {
        Extension::Modulus(_) => "/curve/modulus",
        Extension::Degree(_) => "/curve/extension",
    }
}

/// The extension's degree. It is quick to find, whatever the field.
pub(super) fn degree(extension: &Extension<Integer>, p: &BigUint, limits: &Limits) -> Result<usize> {
    let degree = match extension {
        Extension::Modulus(text) => evaluate_modulus(text, p, limits.max_prime_bits)
            .and_then(|(_, terms)| Ok(limits.settings().lower_terms(terms, p)?.len())),
        Extension::Degree(degree) => {
            degree.evaluate(limits, "").and_then(|degree| limits.settings().extension_degree(p, &degree))
        }
    };
    degree.map_err(|error| error.at(pointer(extension)))
}

pub(super) fn field(
    extension: &Extension<Integer>,
    base: Field,
    limits: &Limits,
    observer: &dyn Observer,
) -> Result<Field> {
    let field = match extension {
        Extension::Modulus(text) => base.extension_observed(text, observer),
        Extension::Degree(degree) => degree
            .evaluate(limits, "")
            .and_then(|degree| base.extension_of_degree_observed(&degree, observer)),
    };
    field.map_err(
        |error| if error.code == ErrorCode::Cancelled { error } else { error.at(pointer(extension)) },
    )
}
