//! The trace modulo ℓ from π² + p = tπ on the whole ℓ-torsion (Schoof).

use super::local::Subject;
use super::torsion_point::TorsionPoint;
use crate::curve::division::Divisions;
use crate::error::{Error, Result};
use crate::field::Field;
use crate::poly::Polynomials;
use crate::poly::compose::Substitution;
use crate::poly::ring::Ring;

/// For a power of a prime other than p.
pub(super) fn trace_modulo(
    polynomials: Polynomials,
    subject: &Subject,
    prime: u32,
    modulus: u32,
) -> Result<u32> {
    if modulus == 2 {
        return parity(polynomials, subject);
    }
    // The points whose order is exactly the modulus.
    let mut divisions = Divisions::of(&polynomials, &subject.model);
    let [all, lower] = [modulus, modulus / prime]
        .map(|k| divisions.value(k).map(|value| polynomials.monic(value.into_loose())));
    drop(divisions);
    let ring = Ring::new(polynomials, polynomials.quotient(&all?, &lower?)?)?;
    let torsion = TorsionPoint::new(&ring, subject)?;
    let (x, ratio, curve) = (ring.frobenius()?, torsion.ordinate_ratio()?, &torsion.curve);
    let twice = {
        let frobenius = Substitution::new(&ring, &x, 2 * ring.degree())?;
        torsion.other(&frobenius.apply(&x)?, &ring.mul(&ratio, &*frobenius.apply(&ratio)?))
    };
    let once = torsion.other(&x, &ratio);

    // π²P = −pP for one point only if t = 0. Where π²P = pP for some points but not all, the sum is
    // (0 : 0 : 0) there, which equals anything, and the others decide.
    let times_p =
        curve.multiply_vartime(&torsion.point, &polynomials.f.p_mod(modulus).into(), polynomials.observer)?;
    let [sum_x, sum_y, sum_z] = curve.add(&times_p, &twice);
    if ring.is_zero(&sum_z).has(0) {
        return Ok(0);
    }
    let (sum_zz, mut multiple) = (ring.square(&sum_z), curve.lift(&once));
    for t in 1..=modulus / 2 {
        polynomials.checkpoint()?;
        let ([x, y, z], zz) = (&multiple, ring.square(&multiple[2]));
        if ring.equal(&ring.mul(x, &sum_zz), &ring.mul(&sum_x, &zz)).has(0) {
            let [own, other] = [ring.mul(y, &ring.mul(&sum_zz, &sum_z)), ring.mul(&sum_y, &ring.mul(&zz, z))];
            return Ok(if ring.equal(&own, &other).has(0) { t } else { modulus - t });
        }
        multiple = curve.add(&multiple, &once);
    }
    Err(Error::self_check("Frobenius has no trace on the torsion"))
}

/// The trace is even exactly when the cubic has a root.
fn parity(polynomials: Polynomials, subject: &Subject) -> Result<u32> {
    // A discriminant that is not a square means exactly one root; otherwise there are three or none.
    if !subject.model.has_square_discriminant() {
        return Ok(0);
    }
    let ring = Ring::new(polynomials, subject.short.cubic(polynomials.f))?;
    Ok((ring.read(&ring.frobenius()?) != polynomials.monomial(1)).into())
}
