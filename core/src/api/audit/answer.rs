//! An audit's answer, from whatever is known so far.

use isoscope_audit::weakness::{Bounds, Transfer};
use isoscope_audit::{Audit, AuditVerdict, CheckResult, Checks, Group, Invariants, Subgroup};
use serde::Serialize;

use super::{AuditRequest, Demonstration};
use crate::api::curve::Evaluated;
use crate::api::identity::Identity;
use crate::api::{Curve, Factor, Integer};

/// A curve's invariants and checks. What was not found in time is left out, and a bound is given in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct AuditAnswer {
    /// Whether the curve is fit for keys. Only the checks of claims and of attacks count, not the precautions.
    pub verdict: AuditVerdict,
    /// The overall result: `fail` if any check fails, or else `unknown` if any check is unknown.
    pub result: CheckResult,
    /// The verdict and its cause, in one line for people.
    pub summary: String,
    /// Each criterion's result.
    pub checks: Checks,
    /// Whether the audit is complete, so that more time would add nothing.
    pub finished: bool,
    /// The parts of the curve's text that were not read, and the claims in it that the request replaces.
    pub unread: Vec<String>,
    /// The name of the listed curve that has these parameters and this generator, or else the unlisted name that the
    /// curve's file gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub name: Option<String>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
    /// The curve's order: its number of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub order: Option<Integer>,
    /// The trace of Frobenius: q + 1 − order, for a field of q elements.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub trace: Option<Integer>,
    /// Whether the curve is supersingular, that is, whether p divides the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub supersingular: Option<bool>,
    /// Unless the order is proven, the chance that it is wrong is at most 2 to this power.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// The prime factors of the order that were found, in rising order.
    pub factors: Vec<Factor>,
    /// The unfactored part of the order; 1 if it is fully factored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub unfactored: Option<Integer>,
    /// r, the largest prime factor of the order of the subgroup that is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub subgroup_order: Option<Integer>,
    /// The cofactor: the curve's order divided by `subgroup_order`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cofactor: Option<Integer>,
    /// The order of the quadratic twist.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_order: Option<Integer>,
    /// The prime factors of the twist's order that were found.
    pub twist_factors: Vec<Factor>,
    /// The unfactored part of the twist's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_unfactored: Option<Integer>,
    /// The largest prime factor of the twist's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_subgroup_order: Option<Integer>,
    /// The twist's order divided by `twist_subgroup_order`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub twist_cofactor: Option<Integer>,
    /// The embedding degree: the multiplicative order of q modulo r, the `subgroup_order`. There is none if r = p.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub embedding_degree: Option<Integer>,
    /// A lower bound on the embedding degree, given if `subgroup_order` − 1 was not factored far enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub embedding_degree_at_least: Option<Integer>,
    /// The CM discriminant: the fundamental discriminant D in t² − 4q = f²D, where t is the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cm_discriminant: Option<Integer>,
    /// The conductor of Frobenius: the f in t² − 4q = f²D, where t is the trace and D the CM discriminant.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub frobenius_conductor: Option<Integer>,
    /// An upper bound on the CM discriminant, which is negative. It is given if t² − 4q was not factored far enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cm_discriminant_at_most: Option<Integer>,
    /// The unfactored part of t² − 4q, if the CM discriminant is only bounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub cm_unfactored: Option<Integer>,
    /// A PARI/GP script that rechecks the audit's numbers, if the request asked for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub script: Option<String>,
    /// The attempt to recover a fresh secret, if the request set `demonstrate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub demonstration: Option<Demonstration>,
}

/// What was asked, and about which curve.
pub(super) struct Subject<'a> {
    pub(super) request: &'a AuditRequest,
    pub(super) evaluated: &'a Evaluated,
    pub(super) identity: Identity,
}

impl Subject<'_> {
    fn unread(&self) -> Vec<String> {
        let (request, own) = (self.request, &self.evaluated.own_claims);
        let claims = [
            ("generator", request.generator.is_some() && own.generator.is_some()),
            ("subgroup order", request.subgroup_order.is_some() && own.subgroup_order.is_some()),
            ("cofactor", request.cofactor.is_some() && own.cofactor.is_some()),
        ];
        let replaced = claims.into_iter().filter(|(_, is_replaced)| *is_replaced);
        let replaced =
            replaced.map(|(claim, _)| format!("the {claim} in the curve's text, since another was given"));
        self.identity.unread(self.evaluated).into_iter().chain(replaced).collect()
    }

    pub(super) fn answer(&self, audit: &Audit, finished: bool) -> AuditAnswer {
        let invariants = audit.invariants.as_ref();
        let checks = audit.checks();
        let own = Listed::new(invariants.map(|known| &known.group).zip(audit.used.as_ref()));
        let twist = Listed::new(invariants.map(|known| (&known.twist, known.twist_subgroup())));
        let used = invariants.and(audit.used.as_ref());
        let degree = used.and_then(|used| used.embedding_degree.as_ref());
        let pairing_field_bits = used.and_then(|used| match used.transfer {
            Transfer::Into { field_bits, .. } => Some(field_bits),
            Transfer::OutOfReach(_) | Transfer::Unknown => None,
        });
        let discriminant = invariants.and_then(Invariants::cm_discriminant);
        let unfinished = invariants.filter(|known| known.discriminant_composites().next().is_some());
        let summary = checks.summary(audit.is_supersingular() == Some(true), pairing_field_bits);
        let negated = |size| Integer(format!("-{size}"));
        AuditAnswer {
            verdict: checks.verdict(),
            result: checks.result(),
            script: self.request.script.then(|| audit.script(&summary)),
            demonstration: None,
            summary,
            checks,
            finished,
            unread: self.unread(),
            name: self.identity.name(),
            curve: self.evaluated.chosen(),
            order: own.order,
            trace: invariants.map(|known| Integer(known.trace.to_string())),
            supersingular: audit.is_supersingular(),
            error_log2: invariants.and_then(|known| known.error_log2),
            factors: own.factors,
            unfactored: own.unfactored,
            subgroup_order: own.subgroup_order,
            cofactor: own.cofactor,
            twist_order: twist.order,
            twist_factors: twist.factors,
            twist_unfactored: twist.unfactored,
            twist_subgroup_order: twist.subgroup_order,
            twist_cofactor: twist.cofactor,
            embedding_degree: degree.and_then(Bounds::exact).map(Integer::decimal),
            embedding_degree_at_least: degree
                .filter(|degree| degree.exact().is_none())
                .map(|degree| Integer::decimal(&degree.least)),
            cm_discriminant: discriminant.as_ref().and_then(Bounds::exact).cloned().map(negated),
            frobenius_conductor: invariants
                .and_then(Invariants::frobenius_conductor)
                .as_ref()
                .map(Integer::decimal),
            cm_discriminant_at_most: unfinished
                .and_then(Invariants::cm_discriminant)
                .map(|size| negated(size.least)),
            cm_unfactored: unfinished
                .map(|known| Integer::decimal(&known.discriminant_composites().product())),
        }
    }
}

/// The fields that the curve and its twist each have.
#[derive(Default)]
struct Listed {
    order: Option<Integer>,
    factors: Vec<Factor>,
    unfactored: Option<Integer>,
    subgroup_order: Option<Integer>,
    cofactor: Option<Integer>,
}

impl Listed {
    fn new(known: Option<(&Group, &Subgroup)>) -> Self {
        let Some((group, subgroup)) = known else { return Self::default() };
        let factors = group.factorization.factors();
        let r = subgroup.prime();
        Self {
            order: Some(Integer::decimal(&group.order)),
            factors: Factor::list(&factors.powers),
            unfactored: Some(Integer::decimal(&factors.cofactor)),
            subgroup_order: r.map(Integer::decimal),
            cofactor: r.map(|r| Integer::decimal(&(&group.order / r))),
        }
    }
}
