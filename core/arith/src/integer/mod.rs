//! Integers outside any field: a little number theory.

pub mod binary_gcd;
pub mod legendre;
pub mod limbs;
mod primality;
pub mod primes;

use binary_gcd::AlmostInverse;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// The residue of `value` in 0..p.
pub fn residue(value: &BigInt, p: &BigUint) -> BigUint {
    let rest = value.magnitude() % p;
    if value.is_negative() && !rest.is_zero() { p - rest } else { rest }
}

/// The residue of `value` modulo a small number.
pub fn small_residue<N: Integer + From<u32> + ToPrimitive>(value: &N, modulus: u32) -> u32 {
    value.mod_floor(&modulus.into()).to_u32().expect("a residue is below its modulus")
}

/// ⌊4√p⌋, the width of Hasse's interval.
pub fn hasse_width(p: &BigUint) -> BigUint {
    (p << 4u32).sqrt()
}

/// 1/a mod n, for a prime to n.
pub fn inverse_mod(a: u32, n: u32) -> u32 {
    i64::from(a).extended_gcd(&n.into()).x.rem_euclid(n.into()) as u32
}

/// 1/a mod n, if there is one. n is above 0.
pub fn inverse_vartime(a: &BigUint, n: &BigUint) -> Option<BigUint> {
    let a = a % n;
    if let Some((a, n)) = a.to_i64().zip(n.to_i64()) {
        let found = a.extended_gcd(&n);
        return (found.gcd == 1).then(|| found.x.rem_euclid(n).unsigned_abs().into());
    }
    if n.is_even() {
        // With nk ≡ −1 (mod a), the inverse is (1 + nk)/a.
        let k = &a - inverse_vartime(n, Some(&a).filter(|a| a.is_odd())?)?;
        return Some((n * k + 1u32) / a % n);
    }
    let words = n.to_u64_digits();
    let AlmostInverse { cofactor, is_negative, halvings } =
        binary_gcd::almost_inverse(&a.to_u64_digits(), &words)?;
    let negated_inverse = crate::field::words::negated_inverse(words[0]);
    let mut inverse = limbs::integer_of_words(&cofactor) << (halvings.next_multiple_of(64) - halvings);
    for _ in 0..halvings.div_ceil(64) {
        inverse += n * inverse.iter_u64_digits().next().unwrap_or(0).wrapping_mul(negated_inverse);
        inverse >>= 64;
    }
    inverse %= n;
    Some(if is_negative { n - inverse } else { inverse })
}

pub fn power_mod(base: u32, exponent: u32, n: u32) -> u32 {
    let base = u64::from(base);
    let n = u64::from(n);
    let step = |power: u64, bit: u32| match power * power % n {
        square if exponent >> bit & 1 == 1 => square * base % n,
        square => square,
    };
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(1 % n, step) as u32
}

/// The Jacobi symbol (a/n), for an odd n.
pub fn jacobi_vartime(a: &BigUint, n: &BigUint) -> i8 {
    binary_gcd::jacobi(&(a % n).to_u64_digits(), &n.to_u64_digits())
}

/// x and y with x² + dy² = m, if there are any that belong to this square root of −d modulo m.
/// Cornacchia's algorithm, as in Cohen, doi:10.1007/978-3-662-02945-9.
pub fn cornacchia(m: &BigUint, d: u32, root: BigUint) -> Option<[BigUint; 2]> {
    let bound = m.sqrt();
    let mut previous = m.clone();
    let mut x = root;
    while x > bound {
        (x, previous) = (previous % &x, x);
    }
    let rest = m - x.pow(2);
    let y = (&rest / d).sqrt();
    (y.pow(2) * d == rest).then_some([x, y])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn inverses_are_those_of_euclids_algorithm() {
        let mut random = Random::seeded(2);
        for bits in [1u32, 5, 62, 63, 64, 65, 128, 300, 1100] {
            let bound = BigUint::from(1u32) << bits;
            for round in 0..60u32 {
                let n = random.below(&bound) + 1u32;
                let a = if round < 12 {
                    BigUint::from(round / 4) + &n * (round % 2)
                } else {
                    random.below(&(&bound << 2))
                };
                assert_eq!(inverse_vartime(&a, &n), a.modinv(&n), "1/{a} mod {n}");
            }
        }
    }

    #[test]
    fn jacobi_is_eulers_criterion() {
        let mut random = Random::seeded(1);
        let mersenne = (BigUint::from(1u32) << 521) - 1u32;
        let curve25519 = (BigUint::from(1u32) << 255) - 19u32;
        for p in [3u32, 5, 7, 17, 419].map(BigUint::from).into_iter().chain([mersenne, curve25519]) {
            for _ in 0..60 {
                let a = random.below(&(&p * 3u32));
                let euler = a.modpow(&(&p >> 1), &p);
                assert_eq!(residue(&jacobi_vartime(&a, &p).into(), &p), euler, "({a}/{p})");
            }
        }
    }
}
