//! An audit's attempt to recover a fresh secret.

use isoscope_audit::Demonstrated;
use isoscope_group::{LogMethod, LogStop, duration_in_words};
use serde::Serialize;

use crate::api::{Integer, Point};

/// The outcome of an audit's attempt to recover a fresh secret from its public key. A failure to recover it shows
/// nothing about the curve's safety.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Demonstration {
    /// Whether the secret was found from the base and the public key alone.
    pub recovered: bool,
    /// The outcome, in one sentence for people.
    pub detail: String,
    /// The base point: the generator, or else a random point of the audited subgroup.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub base: Option<Point>,
    /// The public key: the base point times the secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub public_key: Option<Point>,
    /// The secret, which the audit drew itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub secret: Option<Integer>,
    /// The method of discrete logarithms that recovered the secret, or that would be needed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub method: Option<LogMethod>,
}

impl Demonstration {
    pub(super) fn new(attempt: Option<Demonstrated>) -> Self {
        let Some(Demonstrated { base, secret, public_key, search, seconds }) = attempt else {
            let detail =
                "No attack was tried, since the order of the subgroup is not known, or is not factored."
                    .into();
            return Self {
                recovered: false,
                detail,
                base: None,
                public_key: None,
                secret: None,
                method: None,
            };
        };
        let recovered = search.log.as_ref() == Some(&secret);
        let rest = search.estimated_seconds.map_or("longer".into(), duration_in_words);
        let detail = match search.stop {
            _ if recovered => {
                format!("A fresh secret was recovered from its public key in {seconds:.3} seconds.")
            }
            _ if search.script.is_some() => {
                "No secret was recovered: that takes index calculus in a finite field, for which `log` \
                 gives a PARI/GP script."
                    .into()
            }
            Some(LogStop::OutOfReach) => {
                format!("No secret was recovered: the methods of `log` would take {rest} here.")
            }
            _ => format!("No secret was recovered in {seconds:.0} seconds, and it would take {rest} more."),
        };
        Self {
            recovered,
            detail,
            // An Edwards curve that is not complete has points with no coordinates.
            base: Point::present(&base).ok(),
            public_key: Point::present(&public_key).ok(),
            secret: Some(secret.into()),
            method: search.method,
        }
    }
}
