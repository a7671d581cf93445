//! The numbers and points that a curve's text claims, evaluated. Nothing here checks that they are true.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression;
use isoscope_formats::curve::Point;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::Limits;
use crate::algebra::{self, Curve, Model};

/// Evaluates a claimed integer. It may be an order, and so one bit longer than p.
pub(super) fn claimed_integer(text: &str, limits: &Limits) -> Result<BigInt> {
    expression::evaluate(text, limits.max_prime_bits + 1)
}

pub(super) fn claimed_positive(text: &str, limits: &Limits) -> Result<BigUint> {
    let value = claimed_integer(text, limits)?.to_biguint().filter(|value| !value.is_zero());
    value.ok_or_else(|| Error::new(ErrorCode::InvalidRequest, "an order or a cofactor must be 1 or more"))
}

/// A claimed point, in its curve's own model.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum ClaimedPoint {
    /// The point's coordinates, which need not satisfy the curve's equation.
    Coordinates([BigUint; 2]),
    Infinity,
    /// An encoding or an abscissa that no point of the curve has.
    Missing,
    /// The text gives the point in a form that cannot be read.
    Unread,
}

impl ClaimedPoint {
    pub(super) fn read(point: &Point, curve: &Curve) -> Result<Self> {
        let field = curve.field();
        let element = |text: &str| field.parse(text).map(|element| element.code());
        let coordinates = match point {
            Point::Affine([x, y]) => Some([element(x)?, element(y)?]),
            Point::Abscissa(x) => {
                let lifted = curve.lift_x(field.parse(x)?)?.first().and_then(algebra::Point::coordinates);
                lifted.map(|(x, y)| [x.code(), y.code()])
            }
            Point::Encoded(bytes) => match curve.decode_coordinates(&canonical(curve, bytes)) {
                Ok(None) => return Ok(Self::Infinity),
                decoded => decoded.ok().flatten(),
            },
            Point::Infinity => return Ok(Self::Infinity),
            Point::Unread => return Ok(Self::Unread),
        };
        Ok(coordinates.map_or(Self::Missing, Self::Coordinates))
    }

    /// The point, if it was read and is on the curve.
    pub(super) fn placed(&self, curve: &Curve) -> Option<algebra::Point> {
        match self {
            Self::Coordinates([x, y]) => {
                curve.point(curve.field().element_of_code(x), curve.field().element_of_code(y)).ok()
            }
            Self::Infinity => Some(curve.infinity()),
            Self::Missing | Self::Unread => None,
        }
    }
}

/// The strict spelling of a point that a standard lets a file write in another: the hybrid form of X9.62, or an x that
/// RFC 7748 masks and reduces.
fn canonical(curve: &Curve, bytes: &[u8]) -> Vec<u8> {
    let p = curve.equation().p();
    let mut strict = bytes.to_vec();
    match (curve.model(), bytes) {
        (Model::Weierstrass, [form @ (6 | 7), .., last])
            if (form ^ last) & 1 == 0 && bytes.len() % 2 == 1 =>
        {
            strict[0] = 4
        }
        (Model::Montgomery { .. }, _)
            if curve.field().degree() == 1 && bytes.len() as u64 == p.bits().div_ceil(8) =>
        {
            strict = (BigUint::from_bytes_le(bytes) % (BigUint::from(1u32) << p.bits()) % p).to_bytes_le();
            strict.resize(bytes.len(), 0);
        }
        _ => {}
    }
    strict
}
