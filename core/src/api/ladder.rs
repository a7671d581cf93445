//! The Montgomery ladder, and its steps.

use isoscope_algebra::error::At;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, LadderExplanation, LadderFlow, Limits, Request, cost, json};
use crate::algebra::Model;
use isoscope_algebra::curve::flow::flows;
use isoscope_algebra::curve::trace::{self, Abscissa};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression;
use isoscope_algebra::field::lanes::on_scalar;
use isoscope_algebra::field::words::{self};
use isoscope_algebra::observer::Observer;

/// A trace grows with the size of p times that of the scalar. This is 2 MB.
const MAX_TRACED_BITS: u64 = 1100;

/// What is the x-coordinate of a multiple of this point?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LadderRequest {
    /// A Montgomery curve.
    pub curve: Curve,
    /// The x-coordinate of a point P of the curve or its twist. It is reduced mod p.
    pub x: Integer,
    /// The multiplier. Its sign makes no difference.
    pub scalar: Integer,
    /// Whether to add the ladder's steps to the answer.
    #[serde(default)]
    pub trace: bool,
    /// Whether to add the ladder's steps with their intermediate values, and an `explanation`.
    #[serde(default)]
    pub explain: bool,
}

/// A multiple of a point, and how the Montgomery ladder reached it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LadderAnswer {
    /// The x-coordinate of the multiple; null if the multiple is the point at infinity.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub x: Option<Integer>,
    /// The ladder's steps, one for each bit of the scalar from the highest. The registers start as infinity and P.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub steps: Option<Vec<LadderStep>>,
    /// The ladder's constants and curve, and Doliskani's test, if the request set `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub explanation: Option<LadderExplanation>,
}

/// One step of the Montgomery ladder: a doubling and a differential addition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LadderStep {
    /// The scalar's bit, 0 or 1, which selects the register that is doubled.
    pub bit: u8,
    /// Whether this bit differs from the one before, so that a constant-time ladder swaps its registers here.
    pub swap: bool,
    /// The first register after the step: nP, where n is the number that the bits read so far form.
    pub r0: Register,
    /// The second register after the step: (n + 1)P, where `r0` is nP.
    pub r1: Register,
    /// The step's intermediate values, if the request set `explain`. They are absent if P has x = 0, where the formulas
    /// do not apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub flow: Option<LadderFlow>,
}

/// A register of the ladder: a point in projective coordinates (X : Z).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Register {
    /// The projective coordinate X.
    pub x: Integer,
    /// The projective coordinate Z.
    pub z: Integer,
    /// The affine x-coordinate X/Z; null at infinity.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub affine: Option<Integer>,
}

impl LadderRequest {
    /// A request for a multiple of the point at `x`, without the ladder's steps.
    pub fn new(curve: Curve, x: impl Into<Integer>, scalar: impl Into<Integer>) -> Self {
        Self { curve, x: x.into(), scalar: scalar.into(), trace: false, explain: false }
    }

    /// Evaluates x and the scalar. The scalar may be an order, and so one bit longer than p.
    pub(super) fn integers(&self, p: &BigUint, limits: &Limits) -> Result<(BigUint, BigInt)> {
        let scalar = expression::evaluate_naming(&self.scalar.0, Some(p), limits.max_prime_bits + 1)
            .map_err(|error| error.at("/scalar"));
        Ok((self.x.abscissa(p, "/x")?.element(p, limits, "/x")?, scalar?))
    }
}

impl Sealed for LadderRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let curve = self.curve.outline(engine.limits())?;
        curve.admit_prime_field("the ladder")?;
        let modulus = curve.modulus;
        let p = &modulus.p;
        let bits = self.integers(p, engine.limits())?.1.bits();
        if self.trace && p.bits().max(bits) > MAX_TRACED_BITS {
            let detail = format!(
                "the ladder can be traced only if p and the scalar have at most {MAX_TRACED_BITS} bits"
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/trace"));
        }
        if self.explain && p.bits().max(bits) > words::MAX_BITS {
            let detail = format!(
                "the ladder can be explained only if p and the scalar have at most {} bits",
                words::MAX_BITS
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/explain"));
        }
        let inversions = 1 + bits * if self.explain { 4 } else { 2 * u64::from(self.trace) };
        Ok(modulus.primality_seconds()
            + cost::scalar_seconds((10 * bits + inversions * (p.bits() + 30)) as f64, p))
    }
}

impl Request for LadderRequest {
    type Answer = LadderAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<LadderAnswer> {
        let evaluated = self.curve.evaluate(engine, observer)?;
        let has_own_x = !matches!(evaluated.curve.model(), Model::Edwards { .. });
        let curve = evaluated.weierstrass();
        let Some(a) = curve.montgomery.as_ref().filter(|_| has_own_x && curve.p().bit(0)) else {
            let detail = r#"the ladder takes a Montgomery curve: give model "montgomery", with p and a"#;
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/curve"));
        };
        let (x, scalar) = self.integers(curve.p(), engine.limits())?;
        let k = scalar.magnitude();
        let x = &x;
        let records = self.trace || self.explain;
        let (multiple, registers) =
            on_scalar(curve.field.modulus(), |f| trace::ladder(f, [a, x, k], records, observer))?;
        let register = |Abscissa { projective: [x, z], affine }: Abscissa| Register {
            x: Integer::decimal(&x),
            z: Integer::decimal(&z),
            affine: affine.as_ref().map(Integer::decimal),
        };
        let f = self.explain.then(|| curve.field.words());
        let explanation = f.map(|f| LadderExplanation::new(f, a, x, &scalar, observer)).transpose()?;
        let flows = f.filter(|_| !x.is_zero()).map(|f| flows(f, a, x, k, observer)).transpose()?;
        let mut flows = flows.iter().flatten().map(LadderFlow::new);
        let step = |(index, registers): (u64, [Abscissa; 2])| {
            let [r0, r1] = registers.map(register);
            let flow = flows.next();
            LadderStep { bit: k.bit(index).into(), swap: k.bit(index) != k.bit(index + 1), r0, r1, flow }
        };
        let steps = records.then(|| (0..k.bits()).rev().zip(registers).map(step).collect());
        Ok(LadderAnswer { x: multiple.as_ref().map(Integer::decimal), steps, explanation })
    }
}
