//! Whether a curve is safe, and whether what is claimed of it is true.

mod answer;
mod demonstration;
mod given;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::observer::{Observer, unless_cancelled};
use isoscope_audit::Audit;
use isoscope_group::Timer;
use serde::Deserialize;

use super::engine::{Sealed, Token};
use super::named::shipped_factors;
use super::time_limit::allowed_seconds;
use super::{Curve, Engine, Integer, Limits, Point, Request, cost, json};
pub use answer::AuditAnswer;
use answer::Subject;
pub use demonstration::Demonstration;

const DEFAULT_SECONDS: f64 = 60.0;
/// A demonstration has this much time beside the audit's, within the deadline.
const DEMONSTRATION_SECONDS: f64 = 20.0;
/// The largest field for an audit, in bits. Past it, a single primality test could outlast the time limit.
const MAX_BITS: u64 = 2048;

/// Is this curve safe, and is what is claimed of it true? A claim that is left out is taken from the curve's
/// name or file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AuditRequest {
    /// The curve.
    pub curve: Curve,
    /// A claimed generator of the subgroup.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub generator: Option<Point>,
    /// A public key, which must be on the curve and have the subgroup's order.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub public_key: Option<Point>,
    /// The subgroup's claimed order. If it is true, the points are not counted.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub subgroup_order: Option<Integer>,
    /// The claimed cofactor: the number of points divided by the subgroup's order.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cofactor: Option<Integer>,
    /// The seconds allowed for counting and factoring: 60 by default, and never past the deadline.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub seconds: Option<f64>,
    /// Whether to add a PARI/GP script that rechecks the answer.
    #[serde(default)]
    pub script: bool,
    /// Whether to draw a fresh secret and recover it from its public key, if that takes only seconds.
    #[serde(default)]
    pub demonstrate: bool,
}

impl AuditRequest {
    /// A request to audit `curve` and the claims of its name or file, in the default time.
    pub fn new(curve: Curve) -> Self {
        Self {
            curve,
            generator: None,
            public_key: None,
            subgroup_order: None,
            cofactor: None,
            seconds: None,
            script: false,
            demonstrate: false,
        }
    }

    fn allowed_seconds(&self, limits: &Limits) -> Result<f64> {
        let whole = allowed_seconds(None, f64::INFINITY, limits)?;
        Ok(allowed_seconds(self.seconds, DEFAULT_SECONDS, limits)?
            .min(whole - self.demonstration_seconds(limits)?))
    }

    fn demonstration_seconds(&self, limits: &Limits) -> Result<f64> {
        Ok(if self.demonstrate {
            allowed_seconds(None, 2.0 * DEMONSTRATION_SECONDS, limits)? / 2.0
        } else {
            0.0
        })
    }
}

impl Sealed for AuditRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits()).map_err(as_weakness)?;
        self.allowed_seconds(engine.limits())?;
        curve.admit_characteristic("an audit")?;
        let bits = curve.q.bits();
        if bits > MAX_BITS {
            let detail = format!("the field has {bits} bits, and the limit for an audit is {MAX_BITS}");
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at(curve.modulus.pointer));
        }
        Ok(curve.setup_seconds()
            + 5.0 * cost::primality_seconds(&curve.q)
            + curve.claims_seconds()
            + 2.0 * cost::check_seconds(&curve.q))
    }

    fn further_seconds(&self, engine: &Engine) -> Result<f64> {
        let factoring = cost::splitting_seconds(&self.curve.outline(engine.limits())?.q);
        Ok(factoring.min(self.allowed_seconds(engine.limits())?)
            + self.demonstration_seconds(engine.limits())?)
    }
}

/// Adds to the error for a singular curve, or for a modulus that gives no field, that such a curve is also weak.
fn as_weakness(mut error: Error) -> Error {
    error.detail += match error.code {
        ErrorCode::SingularCurve => {
            ". If these numbers are intended, the curve is weak: logarithms on a singular curve reduce \
             to logarithms in a finite field"
        }
        ErrorCode::NotPrime | ErrorCode::ReducibleModulus => {
            ". If these numbers are intended, the curve is weak: whoever knows the modulus's factors can \
             split logarithms into smaller ones"
        }
        _ => "",
    };
    error
}

impl Request for AuditRequest {
    type Answer = AuditAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<AuditAnswer> {
        let timer = Timer::start(self.allowed_seconds(engine.limits())?, observer);
        let evaluated = self.curve.evaluate(engine, observer).map_err(as_weakness)?;
        let (given, identity) = given::read(self, &evaluated, engine)?;
        let subject = Subject { request: self, evaluated: &evaluated, identity };
        let report = |audit: &Audit| {
            observer.interim_answer(&|| json::text(&subject.answer(audit, false)));
            timer.report();
        };
        let mut audit = Audit::new(&evaluated.curve, given, shipped_factors)?;
        let outcome = unless_cancelled(audit.run(&timer, observer, &report)).map_err(|mut error| {
            error.pointer = error.pointer.replace("/curve/p", evaluated.pointer);
            error
        });
        let mut answer = subject.answer(&audit, outcome?.unwrap_or(false));
        if self.demonstrate {
            let attempt = audit.demonstrate(self.demonstration_seconds(engine.limits())?, observer)?;
            answer.demonstration = Some(Demonstration::new(attempt));
        }
        Ok(answer)
    }
}
