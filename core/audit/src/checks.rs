//! The checks of an audit, and the verdict that they give.

use isoscope_algebra::names::named_enum;
use serde::Serialize;

named_enum! {
    /// How a check came out.
    pub enum CheckResult ("result") {
        /// The criterion holds.
        Pass = "pass",
        /// The criterion does not hold.
        Fail = "fail",
        /// The criterion was not decided.
        Unknown = "unknown",
    }
}

named_enum! {
    /// What it means if a check fails.
    pub enum CheckKind ("kind") {
        /// A failure means that a claim that came with the curve is false.
        Claim = "claim",
        /// A failure means that an attack makes discrete logarithms easy.
        Attack = "attack",
        /// A failure means that the curve needs care to implement.
        Precaution = "precaution",
    }
}

named_enum! {
    /// Whether a curve is fit for keys. Precautions do not count towards the verdict.
    pub enum AuditVerdict ("verdict") {
        /// Every claim is true, and every attack is known not to apply.
        Sound = "sound",
        /// A claim is false, or an attack applies.
        Weak = "weak",
        /// No check of a claim or an attack has failed, but one was not decided.
        Undecided = "undecided",
    }
}

/// One criterion's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Check {
    /// Whether the criterion holds.
    pub result: CheckResult,
    /// What a failure of this check would mean.
    pub kind: CheckKind,
    /// One sentence on the result.
    pub detail: String,
}

/// A check before it is given its kind.
#[derive(Clone)]
pub struct Finding {
    pub(crate) result: CheckResult,
    pub(crate) detail: String,
}

impl Finding {
    pub fn pass(detail: impl Into<String>) -> Self {
        Self { result: CheckResult::Pass, detail: detail.into() }
    }

    pub fn fail(detail: impl Into<String>) -> Self {
        Self { result: CheckResult::Fail, detail: detail.into() }
    }

    pub(crate) fn unknown(detail: impl Into<String>) -> Self {
        Self { result: CheckResult::Unknown, detail: detail.into() }
    }

    pub(crate) fn uncounted() -> Self {
        Self::unknown("This check needs the number of points, which is not known yet.")
    }

    /// The first failure, or else the first that is unknown.
    pub(crate) fn worst(findings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let open = findings.into_iter().filter(|finding| finding.result != CheckResult::Pass);
        open.min_by_key(|finding| finding.result != CheckResult::Fail)
    }

    /// The finding with `place` put before its sentence.
    pub(crate) fn within(self, place: &str) -> Self {
        let (first, rest) = self.detail.split_at(1);
        Self { detail: format!("{place}, {}{rest}", first.to_lowercase()), ..self }
    }

    pub(crate) fn of_kind(self, kind: CheckKind) -> Check {
        Check { result: self.result, kind, detail: self.detail }
    }
}

/// An audit's checks, by name. In them, r is the largest prime factor of the order of the subgroup that is used: the
/// generator's, or else the claimed one, or else the whole group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Checks {
    /// Checks that the name and the generator are those of the listed curve with these parameters. It is present if
    /// either the name or the parameters are a listed curve's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub name: Option<Check>,
    /// Checks that the claimed subgroup order is a prime, and with the cofactor gives the number of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub parameters: Option<Check>,
    /// Checks that the generator is on the curve, and has the claimed order. With no claim, its order must be a prime
    /// that is the largest or resists rho.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub generator: Option<Check>,
    /// Checks that each public key has the subgroup's prime order r.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub public_key: Option<Check>,
    /// Checks that the claimed subgroup resists rho, Smart's attack and MOV. It is present if the curve may have a
    /// larger subgroup.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub claimed_subgroup: Option<Check>,
    /// Checks that Pollard's rho takes over 2^100 steps. It takes 0.886√r, for the subgroup's prime order r.
    pub rho: Check,
    /// Checks that the subgroup's prime order r is not p, so that Smart's attack does not apply.
    pub anomalous: Check,
    /// Checks that no pairing moves logarithms into a field where they are feasible (the MOV attack).
    pub transfer: Check,
    /// Checks that an extension field resists Weil descent. The degree 2 passes, and any other is `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub weil_descent: Option<Check>,
    /// Checks that the embedding degree is at least (r − 1)/100, for the subgroup's prime order r.
    pub embedding_degree: Check,
    /// Checks that the CM discriminant is below −2^100.
    pub cm_discriminant: Check,
    /// Checks that the quadratic twist passes `rho`, `anomalous` and `embedding_degree`.
    pub twist: Check,
    /// Checks that rho still takes 2^100 steps after an attacker has used the small subgroups of the curve and its
    /// twist.
    pub joint_rho: Check,
    /// Checks that the curve has a Montgomery form, and so a simple ladder.
    pub ladder: Check,
    /// Checks that the curve has a complete Edwards form.
    pub completeness: Check,
    /// Checks that Elligator 2 applies, so that a public key can look like a random string.
    pub indistinguishability: Check,
}

/// The worst of the checks' results. A failure outweighs what is unknown.
fn worst<'a>(checks: impl Iterator<Item = &'a Check>) -> CheckResult {
    let results: Vec<_> = checks.map(|check| check.result).collect();
    [CheckResult::Fail, CheckResult::Unknown]
        .into_iter()
        .find(|result| results.contains(result))
        .unwrap_or(CheckResult::Pass)
}

impl Checks {
    /// The checks that apply, each with its name in JSON: the claims, then the attacks, then the precautions.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Check)> {
        let checks = [
            ("name", self.name.as_ref()),
            ("parameters", self.parameters.as_ref()),
            ("generator", self.generator.as_ref()),
            ("public_key", self.public_key.as_ref()),
            ("claimed_subgroup", self.claimed_subgroup.as_ref()),
            ("rho", Some(&self.rho)),
            ("anomalous", Some(&self.anomalous)),
            ("transfer", Some(&self.transfer)),
            ("weil_descent", self.weil_descent.as_ref()),
            ("embedding_degree", Some(&self.embedding_degree)),
            ("cm_discriminant", Some(&self.cm_discriminant)),
            ("twist", Some(&self.twist)),
            ("joint_rho", Some(&self.joint_rho)),
            ("ladder", Some(&self.ladder)),
            ("completeness", Some(&self.completeness)),
            ("indistinguishability", Some(&self.indistinguishability)),
        ];
        checks.into_iter().filter_map(|(name, check)| Some((name, check?)))
    }

    pub fn result(&self) -> CheckResult {
        worst(self.iter().map(|(_, check)| check))
    }

    fn result_of(&self, kinds: &[CheckKind]) -> CheckResult {
        worst(self.iter().map(|(_, check)| check).filter(|check| kinds.contains(&check.kind)))
    }

    pub fn verdict(&self) -> AuditVerdict {
        match self.result_of(&[CheckKind::Claim, CheckKind::Attack]) {
            CheckResult::Pass => AuditVerdict::Sound,
            CheckResult::Fail => AuditVerdict::Weak,
            CheckResult::Unknown => AuditVerdict::Undecided,
        }
    }

    /// The verdict and its most serious cause. `pairing_field_bits` is the size of the field that a pairing leads to.
    pub fn summary(&self, is_supersingular: bool, pairing_field_bits: Option<u64>) -> String {
        use CheckResult::{Fail, Pass, Unknown};
        let [claims, attacks, precautions] =
            [CheckKind::Claim, CheckKind::Attack, CheckKind::Precaution].map(|kind| self.result_of(&[kind]));
        let curve = if is_supersingular { "the curve is supersingular, and " } else { "" };
        let gist = match (claims, attacks, pairing_field_bits) {
            (Fail, Fail, _) => {
                format!(
                    "Weak: {curve}logarithms take fewer than 2^100 steps, and a value given with the \
                     curve is wrong too"
                )
            }
            (Fail, ..) => {
                "Weak: a value given with the curve is wrong, so do not use these parameters".into()
            }
            (_, Fail, _) => format!("Weak: {curve}logarithms take fewer than 2^100 steps"),
            (_, Unknown, _) => {
                format!("Undecided: {curve}an attack has not been ruled out, so do not rely on it")
            }
            (Unknown, ..) => "Undecided: a claim has not been checked, so do not rely on the curve".into(),
            (Pass, Pass, Some(bits)) => format!(
                "Sound: {curve}it is pairing-friendly, so it is as strong as logarithms in a field of {bits} bits"
            ),
            _ if [&self.twist, &self.joint_rho].iter().any(|check| check.result == Fail) => {
                "Sound: no known attack applies, as long as every point that you receive is checked".into()
            }
            _ => match precautions {
                Fail => {
                    "Sound: no known attack applies, but the curve misses precautions of SafeCurves".into()
                }
                Unknown => "Sound: no known attack applies, but a precaution was not decided".into(),
                Pass => return "Sound: every check passes.".into(),
            },
        };
        let count = |result| self.iter().filter(|(_, check)| check.result == result).count();
        let found = CheckResult::ALL.iter().filter(|&&result| count(result) > 0);
        let tally: Vec<_> = found.map(|&result| format!("{} {result}", count(result))).collect();
        format!("{gist} ({}).", tally.join(", "))
    }
}
