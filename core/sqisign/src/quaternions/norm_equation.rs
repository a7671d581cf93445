//! Sums of squares, and quaternions of a given norm. A modulus is only hoped to be prime, so results
//! are checked and loops are bounded.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Roots;
use num_traits::{One, Signed, ToPrimitive};

use super::{Algebra, Quaternion, within};
use isoscope_algebra::field::{Field, FiniteField, Ring};
use isoscope_algebra::integer;
use isoscope_algebra::integer::primes::small_primes;
use isoscope_algebra::random::Random;

/// Below this a search is quicker, and finds sums that are not prime too.
const SMALL: u64 = 1 << 12;

/// A root modulo an odd number that may be a prime. Euler's criterion turns away nearly every composite.
pub fn square_root(value: &BigInt, prime: &BigInt) -> Option<BigInt> {
    let prime = prime.to_biguint().filter(|prime| prime.bit(0) && prime.bits() > 1)?;
    let field = Field::of_known_prime(prime.clone());
    let f = field.general();
    let non_square = (2..1000).map(|n| f.small(n)).find(|n| !f.is_square_vartime(n).has(0))?;
    if f.pow_vartime(&non_square, &(prime >> 1u32)) != f.small(-1) {
        return None;
    }
    let square = f.signed(value);
    f.sqrt_vartime(&square).filter(|root| f.square(root) == square).map(|root| f.encode(&root).into())
}

/// Whether a number above `SMALL` has a small prime factor.
pub fn has_small_factor(number: &BigInt) -> bool {
    static PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| small_primes().take(180).map(u64::from).collect());
    // Six of them fit in a word.
    PRIMES.chunks(6).any(|primes| {
        let rest = (number % primes.iter().product::<u64>()).to_u64().unwrap_or_default();
        primes.iter().any(|&prime| rest.is_multiple_of(prime))
    })
}

/// [a, b] with a² + d·b² = `target`. Of large targets it solves only primes, by Cornacchia's algorithm.
pub fn solve_binary_form(d: u32, target: &BigInt) -> Option<[BigInt; 2]> {
    if let Some(small @ ..SMALL) = target.to_u64() {
        let rests = (0..=(small / u64::from(d)).sqrt()).map(|b| (small - u64::from(d) * b * b, b));
        return rests
            .into_iter()
            .find(|(rest, _)| rest.sqrt().pow(2) == *rest)
            .map(|(rest, b)| [rest.sqrt().into(), b.into()]);
    }
    if target.is_negative() || (d == 1 && target.bit(1)) || has_small_factor(target) {
        return None;
    }
    let root = match d {
        1 => integer::primes::root_of_minus_one(target.magnitude())?,
        _ => square_root(&-BigInt::from(d), target)?.into_parts().1,
    };
    Some(integer::cornacchia(target.magnitude(), d, root)?.map(BigInt::from))
}

/// (scale·(a + bi) + cj + dk)/2 of this `norm`, for an odd scale.
///
/// Only one of c and d may be odd. Otherwise the element would be in Z[i] + 2O₀, where an even norm
/// means a factor 1 + i, and no product of two such is cyclic.
pub(super) fn complete(
    algebra: &Algebra,
    norm: &BigInt,
    scale: &BigInt,
    [c, d]: [BigInt; 2],
) -> Option<Quaternion> {
    if c.bit(0) == d.bit(0) {
        return None;
    }
    let [a, b] = solve_binary_form(1, &((4 * norm - algebra.p() * (&c * &c + &d * &d)) / (scale * scale)))?
        .map(|part| part * scale);
    Quaternion::halving(algebra, if a.bit(0) == d.bit(0) { [a, b, c, d] } else { [b, a, c, d] })
}

/// A random element of this `norm`, which should be a thousand times p or more.
pub fn represent(algebra: &Algebra, norm: &BigInt, random: &mut Random) -> Option<Quaternion> {
    let radius = (norm * 2u32 / algebra.p()).sqrt();
    (0..64 * norm.bits())
        .find_map(|_| complete(algebra, norm, &BigInt::one(), [(); 2].map(|()| within(random, &radius))))
}
