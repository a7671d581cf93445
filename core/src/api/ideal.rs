//! The Deuring correspondence: from a left ideal of O₀ to its curve.

use isoscope_algebra::error::At;
use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::Signed;
use serde::{Deserialize, Deserializer, Serialize};

use super::engine::{Sealed, Token};
use super::signing::unknown_level;
use super::{Engine, Integer, Limits, Request, json};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use isoscope_sqisign::parameters::Parameters;
use isoscope_sqisign::{Level, Quaternion, ideal_norm, ideal_to_curve};

/// The lattice's reduction grows as the cube of this.
const MAX_NORM_BITS: u64 = 4096;

/// Which curve is E₀/E₀\[I\], for the left ideal I = O₀·generator + O₀·norm?
///
/// E₀ is y² = x³ + x, and O₀ = ⟨1, i, (i + j)/2, (1 + k)/2⟩ with i² = −1, j² = −p and k = ij.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct IdealRequest {
    /// The security level: 1, 3 or 5, for p + 1 = 79·2^247, 231·2^370 or 539·2^492.
    pub level: u8,
    /// The ideal's norm, of at most 4096 bits.
    pub norm: Integer,
    /// The generator, as its coefficients of 1, i, j and k. Each is divided by `denominator`.
    #[serde(deserialize_with = "coefficients")]
    #[cfg_attr(feature = "openapi", schema(min_items = 4, max_items = 4))]
    pub generator: [Integer; 4],
    /// The common denominator of the generator's coefficients; 1 by default. Elements of O₀ can need 2.
    #[serde(default = "one")]
    pub denominator: Integer,
}

/// The ideal's curve y² = x³ + Ax² + x over F_p(i). Each field element is a pair: its real and imaginary parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct IdealAnswer {
    /// The level's prime.
    pub p: Integer,
    /// The coefficient A. Of the curve's six values of A it is the greatest, comparing real parts first, so equivalent
    /// ideals give the same one.
    pub montgomery_a: [Integer; 2],
    /// The curve's j-invariant.
    pub j_invariant: [Integer; 2],
}

fn one() -> Integer {
    1.into()
}

fn coefficients<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Integer; 4], D::Error> {
    let four = json::list(deserializer, 4)?.try_into();
    four.map_err(|_| serde::de::Error::custom("expected the four coefficients of 1, i, j and k"))
}

impl IdealRequest {
    /// A request for the curve of an ideal whose generator has integer coefficients.
    pub fn new(level: u8, norm: impl Into<Integer>, generator: [impl Into<Integer>; 4]) -> Self {
        Self { level, norm: norm.into(), generator: generator.map(Into::into), denominator: one() }
    }

    fn parameters(&self) -> Result<Parameters> {
        Parameters::of_level(self.level).ok_or_else(|| unknown_level(self.level))
    }

    fn norm(&self, limits: &Limits) -> Result<BigInt> {
        let norm = self.norm.evaluate(limits, "/norm")?;
        if norm.bits() > MAX_NORM_BITS {
            let detail = format!("the norm has {} bits, and the limit is {MAX_NORM_BITS}", norm.bits());
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/norm"));
        }
        if norm.is_positive() {
            Ok(norm)
        } else {
            Err(invalid("an ideal's norm must be positive".into(), "/norm"))
        }
    }

    fn generator(&self, limits: &Limits) -> Result<Quaternion> {
        let denominator = self.denominator.evaluate(limits, "/denominator")?;
        if !denominator.is_positive() {
            return Err(invalid("the denominator must be positive".into(), "/denominator"));
        }
        let (mut twice, mut is_whole): ([BigInt; 4], _) = (Default::default(), true);
        for (index, coefficient) in self.generator.iter().enumerate() {
            let rest;
            (twice[index], rest) =
                (coefficient.evaluate(limits, &format!("/generator/{index}"))? * 2u32).div_rem(&denominator);
            is_whole &= rest.bits() == 0;
        }
        Quaternion::halving(&self.parameters()?.algebra(), twice).filter(|_| is_whole).ok_or_else(|| {
            let detail = "the generator is not in O₀, whose elements are (a + bi + cj + dk)/2 with a ≡ d and b ≡ c (mod 2)";
            invalid(detail.into(), "/generator")
        })
    }
}

fn invalid(detail: String, pointer: &str) -> Error {
    Error::new(ErrorCode::InvalidRequest, detail).at(pointer)
}

impl Sealed for IdealRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let level = f64::from(self.parameters()?.level);
        let size = self.norm(engine.limits())?.bits() as f64;
        Ok(0.2 * level + (size / 4096.0).powi(3))
    }
}

impl Request for IdealRequest {
    type Answer = IdealAnswer;

    fn answer(&self, engine: &Engine, _: &dyn Observer, _: Token) -> Result<IdealAnswer> {
        let norm = self.norm(engine.limits())?;
        let generator = self.generator(engine.limits())?.modulo(&norm);
        let actual = ideal_norm(&generator, &norm);
        if actual != norm {
            let own = if actual.bits() > 128 {
                format!("a number of {} bits", actual.bits())
            } else {
                actual.to_string()
            };
            let cause = if actual.is_multiple_of(&norm) {
                "the generator and the given norm share a factor"
            } else {
                "the given norm does not divide the generator's norm"
            };
            let detail = format!(
                "the ideal spanned by the generator and the given norm has a different norm, {own}: {cause}"
            );
            return Err(invalid(detail, "/norm"));
        }
        let level = Level::new(self.level, engine.backend()).ok_or_else(|| unknown_level(self.level))?;
        let curve = ideal_to_curve(level, &generator, &norm, &mut Random::fresh()?)?;
        let [montgomery_a, j_invariant] = curve.map(|element| element.each_ref().map(Integer::decimal));
        Ok(IdealAnswer { p: Integer::decimal(self.parameters()?.p().magnitude()), montgomery_a, j_invariant })
    }
}
