//! What a ladder's answer adds for drawing it.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use serde::Serialize;

use super::Integer;
use isoscope_algebra::curve::flow::Flow;
use isoscope_algebra::curve::montgomery::a24;
use isoscope_algebra::curve::naive::montgomery_points;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::field::words::Fp;
use isoscope_algebra::field::{FiniteField, PrimeField, Ring};
use isoscope_algebra::observer::Observer;
use isoscope_csidh::supersingular::doliskani;

const PLOTTED_BELOW: u32 = 1 << 12;

/// The ladder's constants, its curve, and the ladder for p that Doliskani's test runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LadderExplanation {
    /// The prime.
    pub p: Integer,
    /// The curve's coefficient A, reduced modulo p.
    pub a: Integer,
    /// The doubling formula's constant, (A + 2)/4.
    pub a24: Integer,
    /// The x-coordinate of the point P, reduced modulo p.
    pub x: Integer,
    /// The scalar with its sign, which the ladder ignores.
    pub scalar: Integer,
    /// Whether P is on the quadratic twist, that is, whether x³ + Ax² + x is not a square.
    pub on_twist: bool,
    /// The points of the curve by² = x³ + Ax² + x that holds P, if p is below 4,096.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub plot: Option<Plot>,
    /// The two equations of Doliskani's test at one point. The point is not random, so they do not decide whether the
    /// curve is supersingular.
    pub doliskani: DoliskaniIdentity,
}

/// The points of a small curve by² = x³ + Ax² + x, for plotting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Plot {
    /// The coefficient b: 1, or the least non-residue if P is on the twist of y² = x³ + Ax² + x.
    pub b: u32,
    /// Every affine point, as x and y.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub points: Vec<[u32; 2]>,
}

/// Both sides of the two equations of Doliskani's test, for (X : Z) = p·(w : 1) with w = x + u in F_p², and p of m
/// bits. Each value is a pair a, b that stands for a + bu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct DoliskaniIdentity {
    /// The non-residue u² that defines F_p² = F_p(u).
    pub u_squared: Integer,
    /// The sides of the first equation, X and wZ. They are equal on a supersingular curve.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Integer>>))]
    pub fixed: [[Integer; 2]; 2],
    /// The sides of the second equation: 4wZ, and the conjugate of 4w to the power 2^m. They are equal on a
    /// supersingular curve.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Integer>>))]
    pub scaled: [[Integer; 2]; 2],
}

/// The intermediate values of a ladder step. The register that is doubled is (X₂ : Z₂), and the other is (X₃ : Z₃).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LadderFlow {
    /// The sums and differences a = X₂ + Z₂, b = X₂ − Z₂, c = X₃ + Z₃ and d = X₃ − Z₃.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Integer>))]
    pub pairs: [Integer; 4],
    /// The values of the differential addition: da, cb, u = da + cb, v = da − cb and v². The sum is (u² : xv²).
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Integer>))]
    pub xadd: [Integer; 5],
    /// The values of the doubling: a², b², e = a² − b², a24·e and g = b² + a24·e. The double is (a²b² : eg).
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Integer>))]
    pub xdbl: [Integer; 5],
    /// This step of the 4-way ladder, whose registers have other projective factors: seven vectors of four lanes.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Integer>>))]
    pub lanes: [[Integer; 4]; 7],
}

fn written<const N: usize>(values: &[BigUint; N]) -> [Integer; N] {
    values.each_ref().map(Integer::decimal)
}

impl LadderFlow {
    pub(super) fn new(flow: &Flow) -> Self {
        Self {
            pairs: written(&flow.pairs),
            xadd: written(&flow.addition),
            xdbl: written(&flow.doubling),
            lanes: flow.lanes.each_ref().map(written),
        }
    }
}

impl LadderExplanation {
    pub(super) fn new(
        f: &Fp,
        a: &BigUint,
        x: &BigUint,
        scalar: &BigInt,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let k = Quadratic::new(f);
        let coefficient = f.constant(a);
        let w = k.join(f.constant(x), f.one());
        let (fixed, z) = doliskani::fixed_sides(&k, &coefficient, &w, observer)?;
        let scaled = doliskani::scaled_sides(&k, &w, &z, observer)?;
        let [fixed, scaled] =
            [fixed, scaled].map(|sides| sides.map(|side| written(&side.map(|part| f.value(&part)))));
        let small = |value: &BigUint| value.to_u32().unwrap_or_default();
        let plot = f.p().to_u32().filter(|&p| p < PLOTTED_BELOW).map(|p| {
            let (b, points) = montgomery_points(p, small(a), small(x));
            Plot { b, points }
        });
        Ok(Self {
            scalar: scalar.to_string().into(),
            p: Integer::decimal(f.p()),
            a: Integer::decimal(a),
            a24: Integer::decimal(&f.value(&a24(f, &coefficient))),
            x: Integer::decimal(x),
            on_twist: f.is_square_vartime(&f.constant(&(((x + a) * x + 1u32) * x % f.p()))).is_empty(),
            plot,
            doliskani: DoliskaniIdentity {
                u_squared: Integer::decimal(&f.value(&k.u_squared())),
                fixed,
                scaled,
            },
        })
    }
}
