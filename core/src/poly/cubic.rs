//! A root of a cubic over F_p, in a one-lane field with p > 3.

use crate::error::Result;
use crate::field::{Elem, PrimeField};
use crate::observer::{Observer, checkpoint};
use crate::random::Random;

/// Coefficients from the constant term up, with no leading zero.
type Polynomial<F> = Vec<Elem<F>>;

/// A root of X³ + c[2]X² + c[1]X + c[0], or `None` if it is irreducible.
pub(crate) fn root_vartime<F: PrimeField>(
    f: &F,
    [c0, c1, c2]: [Elem<F>; 3],
    random: &mut Random,
    observer: &dyn Observer,
) -> Result<Option<Elem<F>>> {
    let (p, cubic) = (f.modulus().value(), vec![c0, c1, c2, f.one()]);
    // gcd(X^p − X, cubic) has each rational root once.
    let mut frobenius = shifted_power(f, &f.zero(), p, &cubic, observer)?;
    frobenius[1] = f.sub(&frobenius[1], &f.one());
    let mut roots = gcd(f, cubic.clone(), frobenius);
    // Cantor-Zassenhaus: keep the roots r for which r + shift is a square, if that leaves any.
    while roots.len() > 2 {
        let mut character = shifted_power(f, &f.constant(&random.below(p)), &(p >> 1), &cubic, observer)?;
        character[0] = f.sub(&character[0], &f.one());
        let part = gcd(f, roots.clone(), character);
        if part.len() > 1 {
            roots = part;
        }
    }
    Ok((roots.len() == 2).then(|| f.neg(&roots[0])))
}

/// The three coefficients of (X + shift)^exponent modulo a monic cubic.
fn shifted_power<F: PrimeField>(
    f: &F,
    shift: &Elem<F>,
    exponent: &num_bigint::BigUint,
    cubic: &[Elem<F>],
    observer: &dyn Observer,
) -> Result<Polynomial<F>> {
    let linear = [shift.clone(), f.one()];
    let mut power = vec![f.one(), f.zero(), f.zero()];
    for bit in (0..exponent.bits()).rev() {
        checkpoint(observer)?;
        power = remainder(f, product(f, &power, &power), cubic);
        if exponent.bit(bit) {
            power = remainder(f, product(f, &power, &linear), cubic);
        }
    }
    Ok(power)
}

fn product<F: PrimeField>(f: &F, a: &[Elem<F>], b: &[Elem<F>]) -> Polynomial<F> {
    let mut out = vec![f.zero(); a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            out[i + j] = f.add(&out[i + j], &f.mul(a, b));
        }
    }
    out
}

/// a modulo a monic divisor, with any leading zeros left in place.
fn remainder<F: PrimeField>(f: &F, mut a: Polynomial<F>, divisor: &[Elem<F>]) -> Polynomial<F> {
    while a.len() >= divisor.len()
        && let Some(leading) = a.pop()
    {
        let start = a.len() + 1 - divisor.len();
        for (coefficient, term) in a[start..].iter_mut().zip(divisor) {
            *coefficient = f.sub(coefficient, &f.mul(&leading, term));
        }
    }
    a
}

/// The monic gcd, for monic a.
fn gcd<F: PrimeField>(f: &F, mut a: Polynomial<F>, mut b: Polynomial<F>) -> Polynomial<F> {
    loop {
        while b.pop_if(|leading| f.is_zero(leading).has(0)).is_some() {}
        let Some(leading) = b.last() else { return a };
        let scale = f.invert(leading);
        let monic: Polynomial<F> = b.iter().map(|coefficient| f.mul(coefficient, &scale)).collect();
        b = remainder(f, a, &monic);
        a = monic;
    }
}
