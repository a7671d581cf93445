//! Whether any curve is supersingular.

use crate::api::pointer::at_method;
use isoscope_algebra::error::At;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Certificate, Curve, Engine, Limits, Request, Warning, cost, json};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::isogeny::graph::Graph;
use isoscope_algebra::observer::Observer;
use isoscope_algebra::poly::Polynomials;
use isoscope_algebra::random::Random;
use isoscope_counting::Counter;
use isoscope_csidh::keys::certificate;
use isoscope_csidh::supersingular::{Characteristic, Context, Method, TestResult, general, montgomery};

/// Is this curve supersingular?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SupersingularRequest {
    /// The curve.
    pub curve: Curve,
    /// The test of supersingularity to use; `auto` by default.
    #[serde(default)]
    pub method: Method,
    /// Whether to add a certificate to the answer.
    #[serde(default)]
    pub certificate: bool,
}

/// Whether a curve is supersingular, and how sure that is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SupersingularAnswer {
    /// True if the curve is supersingular, and false if it is ordinary.
    pub supersingular: bool,
    /// Warnings about the answer, such as that no certificate could be made.
    pub warnings: Vec<Warning>,
    /// The test that decided; never `auto`.
    pub method: Method,
    /// Whether the answer is certain.
    pub proven: bool,
    /// Unless the answer is proven, the chance that it is wrong is at most 2 to this power. Never above −128.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub error_log2: Option<i32>,
    /// A certificate that proves the answer, if the request asked for one and one could be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub certificate: Option<Certificate>,
    /// The equation that was chosen, if the request gave a j-invariant, or only a degree for its field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub curve: Option<Curve>,
}

impl SupersingularRequest {
    /// A request to test `curve`, with every option at its default.
    pub fn new(curve: Curve) -> Self {
        Self { curve, method: Method::default(), certificate: false }
    }

    fn test(&self, backend: Backend, curve: &OwnedCurve, observer: &dyn Observer) -> Result<TestResult> {
        if !curve.field.is_prime() {
            return self.test_over_extension(backend, curve, observer);
        }
        if curve.p().bits() <= 2 {
            return self.test_in_characteristic_2_or_3(curve);
        }
        let prime = &Characteristic::new(curve.field.clone());
        let random = &mut Random::fresh()?;
        let method =
            self.method.resolve(prime, curve.montgomery.is_some(), self.certificate).map_err(at_method)?;
        // A witness must lie on the curve's own equation, which the Montgomery form may not be.
        let [_, a2, _, a4, _] = curve.codes();
        let own_form = curve.montgomery.as_ref().filter(|&a| *a == a2 && a4.bits() == 1);
        let mut context = Context { prime, random, observer, witnesses: self.certificate };
        let finding = match (&curve.montgomery, method) {
            (None, _) | (_, Method::SutherlandGeneral) => general::test(curve, method, &mut context)?,
            (Some(a), _) => {
                context.witnesses &= own_form.is_some();
                montgomery::test(backend, std::slice::from_ref(a), method, &mut context)?.swap_remove(0)
            }
        };
        context.witnesses = self.certificate;
        certificate::add_witness(finding, curve, &mut context)
    }

    /// Tests a curve over an extension. Only j matters, and every supersingular j lies in F_p².
    fn test_over_extension(
        &self,
        backend: Backend,
        curve: &OwnedCurve,
        observer: &dyn Observer,
    ) -> Result<TestResult> {
        let method = match self.method {
            Method::Auto | Method::Ladder => Method::Ladder,
            Method::SutherlandGeneral => Method::SutherlandGeneral,
            other => {
                let detail = format!("the method {other} needs a prime field");
                return Err(Error::needs_auto(ErrorCode::MethodNotApplicable, detail).at("/method"));
            }
        };
        let lower = curve.descend();
        match (lower.field.degree(), method) {
            (1, _) => Self { certificate: false, ..self.clone() }.test(backend, &lower, observer),
            (2, Method::Ladder) => {
                let count = Counter { backend, observer, admit: &|_, _| Ok(()) }.as_supersingular(&lower)?;
                Ok(TestResult {
                    error_log2: count.as_ref().and_then(|count| count.error_log2),
                    ..TestResult::proven(method, count.is_some())
                })
            }
            (2, _) => {
                let polynomials = Polynomials::general(&lower.field, backend, observer);
                let graph =
                    Graph { polynomials, degree: 2, trace: &|_| unreachable!("the degree 2 needs no trace") };
                Ok(TestResult::proven(method, graph.is_floorless(&lower.short(polynomials.f))?))
            }
            _ => Ok(TestResult::proven(method, false)),
        }
    }

    /// Sutherland's test starts here: in these characteristics only j = 0 is supersingular.
    fn test_in_characteristic_2_or_3(&self, curve: &OwnedCurve) -> Result<TestResult> {
        let applies = curve.montgomery.is_some() && self.method != Method::Subgroup;
        if !matches!(self.method, Method::Auto | Method::SutherlandGeneral) && !applies {
            let detail = format!("{} needs p above 3", self.method);
            return Err(Error::needs_auto(ErrorCode::MethodNotApplicable, detail).at("/method"));
        }
        Ok(TestResult::proven(Method::SutherlandGeneral, curve.j_invariant().is_zero()))
    }
}

impl Sealed for SupersingularRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        let p = &curve.modulus.p;
        let proof = if self.certificate { Method::ProductTree.products(p, false) } else { 0.0 };
        let factored = self.certificate || matches!(self.method, Method::ProductTree | Method::RandomPoint);
        let factoring = if factored { curve.modulus.factoring_seconds() } else { 0.0 };
        let products = self.method.products(p, curve.is_montgomery) + proof;
        let over_extension = if curve.degree > 1 { 12.0 } else { 1.0 };
        Ok(curve.setup_seconds() + factoring + over_extension * cost::scalar_seconds(products, p))
    }
}

impl Request for SupersingularRequest {
    type Answer = SupersingularAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<SupersingularAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let curve = evaluated.weierstrass();
        let TestResult { supersingular, method, error_log2, witness } =
            self.test(engine.backend(), curve, observer)?;
        let certificate = witness.map(|witness| Certificate::new(curve, &witness));
        let warnings = (self.certificate && certificate.is_none()).then_some(Warning::CertificateUnavailable);
        let warnings = warnings.into_iter().collect();
        let proven = error_log2.is_none();
        Ok(SupersingularAnswer {
            curve: evaluated.chosen(),
            supersingular,
            warnings,
            method,
            proven,
            error_log2,
            certificate,
        })
    }
}
