//! The trace modulo ℓ from π² + q = tπ on the whole ℓ-torsion (Schoof,
//! doi:10.1090/S0025-5718-1985-0777280-6).

use super::local::ShortCurve;
use super::torsion_point::TorsionPoint;
use isoscope_algebra::curve::division::Divisions;
use isoscope_algebra::curve::jacobian::Jacobian;
use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::Ring;
use isoscope_algebra::poly::compose::Substitution;
use isoscope_algebra::poly::quotient::QuotientRing;
use isoscope_algebra::poly::{Coefficients, Polynomials};

/// The trace modulo a power of a prime other than p.
pub(super) fn trace_modulo<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &ShortCurve<F>,
    prime: u32,
    modulus: u32,
) -> Result<u32> {
    if modulus == 2 {
        return parity(polynomials, curve);
    }
    // The points whose order is exactly the modulus.
    let mut divisions = Divisions::of(&polynomials, &curve.equation);
    let [all, lower] = [modulus, modulus / prime]
        .map(|k| divisions.value(k).map(|value| polynomials.monic(value.into_loose())));
    drop(divisions);
    let ring = QuotientRing::new(polynomials, polynomials.quotient(&all?, &lower?)?)?;
    let torsion = TorsionPoint::new(&ring, curve)?;
    let x = ring.frobenius()?;
    let ratio = torsion.ordinate_ratio()?;
    let curve = &torsion.curve;
    let twice = {
        let frobenius = Substitution::new(&ring, &x, 2 * ring.degree())?;
        torsion.other(&frobenius.apply(&x)?, &ring.mul(&ratio, &*frobenius.apply(&ratio)?))
    };
    let once = torsion.other(&x, &ratio);

    // π²P = −qP for one point only if t = 0. Where π²P = qP for some points but not all, the sum is
    // (0 : 0 : 0) there, which equals anything, and the others decide.
    let times_q =
        curve.multiply_vartime(&torsion.point, &polynomials.f.q_mod(modulus).into(), polynomials.observer)?;
    let Jacobian { x: sum_x, y: sum_y, z: sum_z, .. } = curve.add(&times_q, &twice);
    if ring.is_zero(&sum_z).has(0) {
        return Ok(0);
    }
    let sum_zz = ring.square(&sum_z);
    let mut multiple = curve.lift(&once);
    for t in 1..=modulus / 2 {
        polynomials.checkpoint()?;
        let Jacobian { x, y, z, .. } = &multiple;
        let zz = ring.square(z);
        if ring.equal(&ring.mul(x, &sum_zz), &ring.mul(&sum_x, &zz)).has(0) {
            let own = ring.mul(y, &ring.mul(&sum_zz, &sum_z));
            let other = ring.mul(&sum_y, &ring.mul(&zz, z));
            return Ok(if ring.equal(&own, &other).has(0) { t } else { modulus - t });
        }
        multiple = curve.add(&multiple, &once);
    }
    Err(Error::self_check("Frobenius has no trace on the torsion"))
}

/// The trace is even exactly when the cubic has a root.
fn parity<F: Coefficients>(polynomials: Polynomials<F>, curve: &ShortCurve<F>) -> Result<u32> {
    // A discriminant that is not a square means exactly one root; otherwise there are three or none.
    if !polynomials.f.is_square_vartime(&curve.equation.discriminant()).has(0) {
        return Ok(0);
    }
    let ring = QuotientRing::new(polynomials, curve.short.cubic(polynomials.f))?;
    Ok((ring.read(&ring.frobenius()?) != polynomials.monomial(1)).into())
}
