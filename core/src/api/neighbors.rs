//! A curve's isogenies of one prime degree.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Curve, Engine, Integer, Limits, Request, cost, json};
use crate::error::{Error, ErrorCode, Result};
use crate::integer::primes::is_prime;
use crate::isogeny::key::montgomery_coefficient;
use crate::isogeny::modular::LARGEST_LEVEL;
use crate::isogeny::neighbors::neighbors;
use crate::observer::Observer;
use crate::poly::Tables;

/// Which curves does an isogeny of this degree, defined over F_p, lead to?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NeighborsRequest {
    /// The curve.
    pub curve: Curve,
    /// A prime.
    pub degree: Integer,
}

/// The separable isogenies of one degree that are defined over F_p.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct NeighborsAnswer {
    /// The Weierstrass equation whose x the kernel polynomials are in: the request's own, if it is one.
    pub domain: Curve,
    /// One for each isogeny, by rising j-invariant.
    pub neighbors: Vec<Neighbor>,
}

/// An isogeny, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Neighbor {
    /// That of `curve`.
    pub j_invariant: Integer,
    /// The image, as Vélu's formulas give it.
    pub curve: Curve,
    /// The monic polynomial whose roots are the kernel's abscissas, from the constant term up.
    pub kernel_polynomial: Vec<Integer>,
    /// For a Montgomery curve with p ≡ 3 (mod 4): the A that makes the image y² = x³ + Ax² + x over F_p,
    /// if it has such a form and a single point of order 2. That is its CSIDH key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub montgomery_a: Option<Integer>,
}

impl NeighborsRequest {
    /// For a prime `degree`.
    pub fn new(curve: Curve, degree: u32) -> Self {
        Self { curve, degree: i64::from(degree).into() }
    }

    fn degree(&self, limits: &Limits) -> Result<u32> {
        let degree = self.degree.evaluate(limits, "/degree")?;
        if degree > BigInt::from(LARGEST_LEVEL) {
            let detail = format!("the largest degree is {LARGEST_LEVEL}");
            return Err(Error::new(ErrorCode::LimitExceeded, detail).at("/degree"));
        }
        degree.to_u32().filter(|&degree| is_prime(&BigUint::from(degree))).ok_or_else(|| {
            let detail = "the degree is not a prime; take one prime factor of it at a time";
            Error::new(ErrorCode::NotPrime, detail).at("/degree")
        })
    }
}

impl Sealed for NeighborsRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        let (modulus, degree) =
            (self.curve.evaluate(engine.limits())?.modulus, self.degree(engine.limits())?);
        modulus.admit_size(engine.limits(), "finding neighbors")?;
        Ok(modulus.primality_seconds() + cost::neighbors_seconds(&modulus.p, degree))
    }
}

impl Request for NeighborsRequest {
    type Answer = NeighborsAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<NeighborsAnswer> {
        let curve = self.curve.evaluate(engine.limits())?.resolve()?;
        let tables = Tables::new(&curve.p, engine.backend());
        let polynomials = tables.polynomials(observer);
        let found = neighbors(polynomials, &curve, self.degree(engine.limits())?)?;
        let neighbors = found.iter().map(|neighbor| {
            let key = curve.montgomery.as_ref().map(|_| montgomery_coefficient(polynomials, &neighbor.image));
            Ok(Neighbor {
                j_invariant: Integer::decimal(&neighbor.j_invariant),
                curve: Curve::of_model(&neighbor.image),
                kernel_polynomial: neighbor.kernel.iter().map(Integer::decimal).collect(),
                montgomery_a: key.transpose()?.flatten().as_ref().map(Integer::decimal),
            })
        });
        Ok(NeighborsAnswer { domain: Curve::of_model(&curve), neighbors: neighbors.collect::<Result<_>>()? })
    }
}
