//! The trace of a curve with j = 0 or 1728, from Gauss's formulas with the sextic and quartic
//! residue symbols. Modulo a prime above p, each symbol is a power of the curve's coefficient.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::integer::{cornacchia, jacobi_vartime, residue, small_residue};

/// The trace of a curve with j = 0 or 1728, for p > 16, where the trace is its least residue modulo p.
pub(super) fn trace(curve: &OwnedCurve) -> BigInt {
    let p = curve.p();
    let [a, b] = &curve.short_coefficients();
    let trace = match (a.is_zero(), small_residue(p, 3), small_residue(p, 4)) {
        (true, 1, _) => -eisenstein_trace(p) * BigInt::from((b * 4u32).modpow(&(p / 6u32), p)),
        (false, _, 1) => gaussian_trace(p) * BigInt::from((p - a).modpow(&(p / 4u32), p)),
        _ => BigInt::ZERO,
    };
    let half = BigInt::from(p / 2u32);
    BigInt::from(residue(&(trace + &half), p)) - half
}

/// The L ≡ 1 (mod 3) with 4p = L² + 27M².
fn eisenstein_trace(p: &BigUint) -> BigInt {
    let mut powers = (2u32..).map(|base| BigUint::from(base).modpow(&(p / 3u32), p));
    let cube_root = powers.find(|power| power.bits() > 1).expect("two thirds of all bases serve");
    let [x, y] = cornacchia(p, 3, (cube_root * 2u32 + 1u32) % p).expect("p is 1 mod 3").map(BigInt::from);
    let choices: [(BigInt, BigInt); 3] = [(2 * &x, 2 * &y), (&x + 3 * &y, &x - &y), (&x - 3 * &y, &x + &y)];
    let (l, _) = choices
        .into_iter()
        .find(|(_, m)| small_residue(m.magnitude(), 3) == 0)
        .expect("3 divides one of them");
    if residue(&l, &3u32.into()) == 1u32.into() { l } else { -l }
}

/// The 2u with p = u² + v², v even and u + v ≡ 1 (mod 4).
fn gaussian_trace(p: &BigUint) -> BigInt {
    let base = (2u32..)
        .map(BigUint::from)
        .find(|base| jacobi_vartime(base, p) < 0)
        .expect("half of all bases serve");
    let [x, y] = cornacchia(p, 1, base.modpow(&(p / 4u32), p)).expect("p is 1 mod 4");
    let sign = if small_residue(&(&x + &y), 4) == 1 { 2 } else { -2 };
    BigInt::from(if x.bit(0) { x } else { y }) * sign
}
