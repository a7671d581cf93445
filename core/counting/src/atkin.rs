//! The residues that an Atkin prime leaves: those that give Frobenius its order on the ℓ + 1 subgroups
//! (Schoof, doi:10.5802/jtnb.142).

use isoscope_algebra::error::{Error, Result};
use isoscope_algebra::field::Ring;
use isoscope_algebra::integer::power_mod;
use isoscope_algebra::poly::Coefficients;
use isoscope_algebra::poly::compose::Substitution;
use isoscope_algebra::poly::quotient::{QuotientRing, Residue};

/// The possible traces modulo a prime, from a ring modulo Φ, for a curve with no rational subgroup of that order.
pub(super) fn residues<F: Coefficients>(
    ring: &QuotientRing<F>,
    frobenius: &Residue<F>,
    prime: u32,
    find_order: bool,
) -> Result<Vec<u32>> {
    let polynomials = ring.polynomials;
    let q = polynomials.f.q_mod(prime);
    let is_inert = |t: &u32| power_mod((t * t + 4 * (prime - q)) % prime, prime / 2, prime) == prime - 1;
    let mut residues: Vec<_> = (0..prime).filter(is_inert).collect();
    // The roots stand for the subgroups only if they are distinct.
    if !find_order
        || polynomials.gcd(ring.modulus().clone(), polynomials.derivative(ring.modulus()))?.len() > 1
    {
        return Ok(residues);
    }
    let mut orders: Vec<_> = residues.iter().map(|&t| projective_order(t, q, prime)).collect();
    orders.sort_unstable();
    orders.dedup();
    let order = match orders[..] {
        [.., second, largest] => order_up_to(ring, frobenius, second)?.unwrap_or(largest),
        _ => return Ok(residues),
    };
    residues.retain(|&t| projective_order(t, q, prime) == order);
    if residues.is_empty() {
        return Err(Error::self_check("Frobenius has an impossible order on the subgroups"));
    }
    Ok(residues)
}

/// The least power that is scalar, of a matrix with this trace and determinant: the first zero of
/// their Lucas sequence.
fn projective_order(trace: u32, determinant: u32, prime: u32) -> u32 {
    let step = |&(previous, term): &(u32, u32)| {
        Some((term, (trace * term + (prime - determinant) * previous) % prime))
    };
    std::iter::successors(Some((0, 1)), step).take_while(|&(_, term)| term != 0).count() as u32 + 1
}

/// The least r with x^(q^r) = x, if it is not far above `limit`, by baby steps and giant steps.
fn order_up_to<F: Coefficients>(
    ring: &QuotientRing<F>,
    frobenius: &Residue<F>,
    limit: u32,
) -> Result<Option<u32>> {
    let stride = (limit - 1).isqrt() + 1;
    let mut babies = vec![ring.x()?];
    let mut step = Substitution::new(ring, frobenius, stride as usize * ring.degree())?;
    let mut power = frobenius.clone();
    for r in 2..=stride {
        let next = step.apply(&power)?;
        babies.push(std::mem::replace(&mut power, next));
        if ring.equal(&power, &babies[0]).has(0) {
            return Ok(Some(r));
        }
    }
    let giants = limit.div_ceil(stride);
    if giants > 1 {
        step = Substitution::new(ring, &power, giants as usize * ring.degree())?;
    }
    for giant in 2..=giants {
        power = step.apply(&power)?;
        if let Some(baby) = babies.iter().position(|baby| ring.equal(&power, baby).has(0)) {
            return Ok(Some(giant * stride - baby as u32));
        }
    }
    Ok(None)
}
