//! The curve that keys are points of: a listed one, one of the user's own, or one that a key brings along.

use std::sync::Arc;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::observer::{Muted, Observer};
use isoscope_audit::{AuditVerdict, CheckKind, CheckResult};
use isoscope_csidh::keys::{Reason, Rejection};
use isoscope_group::{PointEncoding, PrimeSubgroup};
use num_bigint::BigUint;

use crate::algebra;
use crate::api::claimed::{ClaimedPoint, claimed_positive};
use crate::api::curve::Evaluated;
use crate::api::identity::Identity;
use crate::api::named::NamedCurve;
use crate::api::recent::Recent;
use crate::api::{AuditRequest, Curve, Engine, Integer};

/// What `params` says of a curve of one's own.
pub(super) type Own = (Curve, Option<Integer>, Option<Integer>);

static OWN_CURVES: Recent<Own, KeyCurve> = Recent::new();
static EXPLICIT_CURVES: Recent<Vec<u8>, Explicit> = Recent::new();

pub(crate) struct KeyCurve {
    pub(super) subgroup: PrimeSubgroup,
    pub(super) encoding: PointEncoding,
    pub(super) listed: Option<&'static NamedCurve>,
    generator: Option<algebra::Point>,
}

/// The parameters that a key has in the place of a name.
pub(super) struct Explicit {
    /// The parameters' curve; `None` unless it has the subgroup and the generator that they claim.
    pub(super) curve: Option<Arc<KeyCurve>>,
    pub(super) audit: AuditVerdict,
    /// Why no key on these parameters is valid, unless the user has asked for this very curve.
    pub(super) objection: Option<Rejection>,
}

impl KeyCurve {
    fn new(
        subgroup: PrimeSubgroup,
        listed: Option<&'static NamedCurve>,
        generator: Option<&ClaimedPoint>,
    ) -> Self {
        let curve = subgroup.curve();
        let generator = generator.and_then(|point| point.placed(curve));
        Self { encoding: PointEncoding::of(curve), subgroup, listed, generator }
    }

    /// A listed curve, in the form that its OID, or else its name, stands for. The tests check the listed orders.
    pub(super) fn of_listed(listed: &'static NamedCurve, is_oid: bool) -> Arc<Self> {
        let prepare = || {
            let curve = listed.form(is_oid).evaluate(&Engine::default(), &())?.curve;
            let generator = listed.claims(is_oid).generator.map(|point| ClaimedPoint::read(&point, &curve));
            let [order, cofactor] = listed.subgroup();
            let subgroup = PrimeSubgroup::of_known(&curve, order, cofactor, &())?;
            Result::<_>::Ok(Self::new(subgroup, Some(listed), generator.transpose()?.as_ref()))
        };
        let kept = &listed.key_curves[usize::from(is_oid)];
        Arc::clone(kept.get_or_init(|| Arc::new(prepare().expect("a listed curve has its subgroup"))))
    }

    pub(super) fn of_own(own: &Own, engine: &Engine) -> Result<Arc<Self>> {
        // This holds a remembered curve to the engine's limits too.
        own.0.outline(engine.limits())?;
        OWN_CURVES.get_or_make(own, || {
            let (curve, order, cofactor) = own;
            Self::checked(&curve.evaluate(engine, &())?, [order, cofactor], engine, &())
        })
    }

    /// A number of the request replaces that of the curve's text. Without either, a listed curve's numbers serve.
    fn checked(
        evaluated: &Evaluated,
        [order, cofactor]: [&Option<Integer>; 2],
        engine: &Engine,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let claims = &evaluated.claims;
        let number =
            |given: &Option<Integer>, written: Option<&String>, pointer| -> Result<Option<BigUint>> {
                let text =
                    given.as_ref().map(|given| (&given.0, pointer)).or(written.map(|text| (text, "/curve")));
                text.map(|(text, pointer)| {
                    claimed_positive(text, engine.limits()).map_err(|error| error.at(pointer))
                })
                .transpose()
            };
        let generator = claims.generator.as_ref().map(|point| ClaimedPoint::read(point, &evaluated.curve));
        let generator = generator.transpose().map_err(|error| error.at("/curve"))?;
        let identity = Identity::of(evaluated, generator.as_ref(), engine)?;
        let written_cofactor = claims.cofactor.as_ref().filter(|_| order.is_none());
        let cofactor = number(cofactor, written_cofactor, "/cofactor")?;
        let order =
            number(order, claims.subgroup_order.as_ref().or(claims.order.as_ref()), "/subgroup_order")?;
        let order =
            order.or(identity.listed.map(|listed| listed.subgroup()[0].clone())).ok_or_else(|| {
                let detail =
                    "a custom curve needs the prime order of the subgroup that its keys lie in; an audit \
                     of the curve finds that order";
                Error::new(ErrorCode::InvalidRequest, detail).at("/subgroup_order")
            })?;
        let subgroup = PrimeSubgroup::checked(&evaluated.curve, order, cofactor, observer)?;
        Ok(Self::new(subgroup, identity.standard(), generator.as_ref()))
    }

    /// Whether a key of the one is a key of the other.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let is_same_listed = self.listed.zip(other.listed).is_some_and(|(own, other)| own.name == other.name);
        let has_same_generator =
            self.generator.as_ref().zip(other.generator.as_ref()).is_none_or(|(own, other)| own == other);
        self.subgroup.order() == other.subgroup.order()
            && (is_same_listed || self.subgroup.curve() == other.subgroup.curve() && has_same_generator)
    }
}

impl Explicit {
    pub(super) fn of(der: &Vec<u8>, engine: &Engine, observer: &dyn Observer) -> Result<Arc<Self>> {
        let examined =
            Curve::from_der(der).ok_or_else(|| Error::new(ErrorCode::InvalidRequest, "they are damaged"));
        let examined = examined.and_then(|curve| {
            curve.outline(engine.limits())?;
            EXPLICIT_CURVES.get_or_make(der, || Self::examine(&curve, engine, &Muted(observer)))
        });
        examined.or_else(|error| {
            let (reason, audit) = match error.code {
                ErrorCode::Cancelled | ErrorCode::Internal => return Err(error),
                ErrorCode::LimitExceeded => (Reason::NotChecked, AuditVerdict::Undecided),
                ErrorCode::InvalidRequest => (Reason::Malformed, AuditVerdict::Weak),
                _ => (Reason::WeakCurve, AuditVerdict::Weak),
            };
            let objection =
                Rejection::new(reason, format!("its explicit parameters are refused: {}", error.detail));
            Ok(Arc::new(Self { curve: None, audit, objection: Some(objection) }))
        })
    }

    /// With no time to count or factor, an audit still checks every claim and every attack on a subgroup of prime order.
    fn examine(curve: &Curve, engine: &Engine, observer: &dyn Observer) -> Result<Self> {
        let request = AuditRequest { seconds: Some(0.0), ..AuditRequest::new(curve.clone()) };
        let audit = engine.run_observed(&request, observer)?;
        let evaluated = curve.evaluate(engine, observer)?;
        if evaluated.claims.cofactor.is_none() {
            let detail = "they have no cofactor, which RFC 3279 requires of a key for ECDH";
            return Err(Error::new(ErrorCode::InvalidRequest, detail));
        }
        // A user may ask for a weak curve, but never for false claims. A true order leaves nothing to count here.
        let mut claims = audit.checks.iter().filter(|(_, check)| check.kind == CheckKind::Claim);
        let is_true = audit.order.is_some() && claims.all(|(_, check)| check.result == CheckResult::Pass);
        let checked = is_true.then(|| KeyCurve::checked(&evaluated, [&None; 2], engine, observer));
        let (curve, refusal) = match checked {
            Some(Ok(curve)) => (Some(Arc::new(curve)), None),
            Some(Err(error)) if error.code == ErrorCode::Cancelled => return Err(error),
            checked => (None, checked.and_then(Result::err)),
        };
        let mut failures = audit.checks.iter().filter(|(_, check)| check.result == CheckResult::Fail);
        let cause = failures.next().map_or(&audit.summary, |(_, check)| &check.detail);
        let objection = match (audit.verdict, &curve) {
            (AuditVerdict::Sound, Some(_)) => None,
            (AuditVerdict::Weak, _) => {
                Some((Reason::WeakCurve, format!("its explicit parameters fail an audit. {cause}")))
            }
            _ => {
                let cause = refusal.map_or("audit them with more time".into(), |error| error.detail);
                Some((
                    Reason::NotChecked,
                    format!("its explicit parameters are not known to be sound: {cause}"),
                ))
            }
        };
        Ok(Self {
            curve,
            audit: audit.verdict,
            objection: objection.map(|(reason, detail)| Rejection::new(reason, detail)),
        })
    }
}
