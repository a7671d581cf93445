//! The Montgomery coefficient that names a curve as a CSIDH key.

use num_bigint::BigUint;

use super::Short;
use crate::curve::model::Model;
use crate::error::Result;
use crate::field::sqrt::sqrt_3_mod_4;
use crate::field::{Field, PrimeField};
use crate::poly::Polynomials;

/// The A for which y² = x³ + Ax² + x is isomorphic to the curve over F_p. There is at most one if
/// p ≡ 3 (mod 4) and the curve has a single point of order 2, and otherwise none is given.
pub(crate) fn montgomery_coefficient(polynomials: Polynomials, curve: &Model) -> Result<Option<BigUint>> {
    let f = polynomials.f;
    if !f.modulus().is_3_mod_4() || f.modulus().bits() <= 2 {
        return Ok(None);
    }
    let short = Short::new(f, &curve.short());
    let [root] = polynomials.roots(short.cubic(f))?[..] else { return Ok(None) };
    // This root is itself a square, so scaling x by it does not twist the curve.
    let (scale, exists) = sqrt_3_mod_4(f, &f.add(&f.times(3, &f.square(&root)), &short.a));
    Ok(exists.has(0).then(|| f.value(&f.mul(&f.times(3, &root), &f.invert(&scale)))))
}
