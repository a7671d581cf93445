//! Telling primes from composite numbers.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{jacobi_vartime, small_residue};
use crate::field::Ring;
use crate::field::words::{ExtensionKernels, WordFp};

/// Baillie-PSW (doi:10.1090/S0025-5718-1980-0583518-6), which no known composite passes; inputs are
/// hostile, so fixed bases would not do.
pub fn is_prime(n: &BigUint) -> bool {
    if let Ok(word) = u64::try_from(n) {
        return is_prime_word(word);
    }
    let has_small_factor = |primes: &[u32]| {
        let residue = small_residue(n, primes.iter().product());
        primes.iter().any(|&prime| residue.is_multiple_of(prime))
    };
    if has_small_factor(&[2, 3, 5, 7, 11, 13, 17, 19, 23]) || has_small_factor(&[29, 31, 37, 41, 43, 47]) {
        return false;
    }
    let ring = ExtensionKernels::new(n, &[]);
    is_strong_to_base_2(&ring, n) && is_extra_strong_lucas(&ring, n)
}

/// Modulo a number that is 1 modulo 4 and may be a prime, for one power. That is Euler's test too, which turns away nearly
/// every composite.
pub fn root_of_minus_one(n: &BigUint) -> Option<BigUint> {
    let base = super::primes::small_primes().take(100).find(|&prime| jacobi_vartime(&prime.into(), n) < 0)?;
    let ring = ExtensionKernels::new(n, &[]);
    let one = ring.of_word(1);
    let powers: Vec<_> = std::iter::successors(Some(one.clone()), {
        let base = ring.of_word(base.into());
        let ring = &ring;
        move |power| Some(ring.mul(power, &base))
    })
    .take(16)
    .collect();
    let digits = (n >> 2u32).to_radix_be(16);
    let root = digits.iter().fold(one.clone(), |power, &digit| {
        ring.mul(&ring.square_repeatedly(power, 4), &powers[usize::from(digit)])
    });
    ring.add(&ring.square(&root), &one).is_zero().then(|| ring.coordinates(&root).swap_remove(0))
}

/// Whether n is a strong probable prime to base 2: with n − 1 = d·2^s, 2^d is 1, or one of its first s squarings starts
/// from −1.
fn is_strong_to_base_2(ring: &ExtensionKernels, n: &BigUint) -> bool {
    let one = ring.of_word(1);
    let minus_one = ring.sub(&ring.of_word(0), &one);
    let twos = (n - 1u32).trailing_zeros().unwrap_or(0);
    let power = (twos..n.bits()).rev().fold(one.clone(), |power, bit| {
        let square = ring.square(&power);
        if n.bit(bit) { ring.add(&square, &square) } else { square }
    });
    let squares = std::iter::successors(Some(power.clone()), |power| Some(ring.square(power)));
    power == one || squares.take(twos as usize).any(|power| power == minus_one)
}

/// Grantham's test (doi:10.1090/S0025-5718-00-01197-2), with Q = 1 and the least P for which P² − 4 is no square.
/// With n + 1 = d·2^s, either U_d = 0 and V_d = ±2, or V is 0 at some d·2^r with r < s − 1.
fn is_extra_strong_lucas(ring: &ExtensionKernels, n: &BigUint) -> bool {
    // A square has no such P.
    const TRIES_BEFORE_ROOT: u64 = 20;
    let mut p = 3;
    loop {
        match jacobi_vartime(&(p * p - 4u64).into(), n) {
            -1 => break,
            0 => return false,
            _ if p == TRIES_BEFORE_ROOT && (n - n.sqrt().pow(2)).is_zero() => return false,
            _ => p += 1,
        }
    }
    let [zero, two, p] = [0, 2, p].map(|word| ring.of_word(word));
    let double = |v: &_| ring.sub(&ring.square(v), &two);
    let next = n + 1u32;
    let twos = next.trailing_zeros().unwrap_or(0);
    let [mut v, mut following] = [two.clone(), p.clone()];
    for bit in (twos..next.bits()).rev() {
        let middle = ring.sub(&ring.mul(&v, &following), &p);
        [v, following] = if next.bit(bit) { [middle, double(&following)] } else { [double(&v), middle] };
    }
    // (P² − 4)U_d = 2V_(d + 1) − P·V_d.
    let is_u_zero = ring.add(&following, &following) == ring.mul(&p, &v);
    let doubles = std::iter::successors(Some(v.clone()), |v| Some(double(v)));
    is_u_zero && (v == two || v == ring.sub(&zero, &two))
        || doubles.take(twos as usize - 1).any(|v| v == zero)
}

/// Miller-Rabin, with bases that no composite of this size passes: Jaeschke's below 2^32
/// (doi:10.1090/S0025-5718-1993-1192971-8), and Sinclair's below 2^64 (miller-rabin.appspot.com).
pub(super) fn is_prime_word(n: u64) -> bool {
    if let Ok(short) = u16::try_from(n) {
        // A prime divides n just if n times its inverse is a quotient, which is no more than this.
        let divides = |&[inverse, most]: &[u16; 2]| (2..=most).contains(&short.wrapping_mul(inverse));
        return n == 2
            || n % 2 == 1
                && n > 1
                && !SHORT_INVERSES.iter().fold(false, |found, entry| found | divides(entry));
    }
    if [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31].iter().any(|&divisor| n.is_multiple_of(divisor)) {
        return false;
    }
    let f = WordFp::new(&n.into()).expect("it is odd");
    is_strong_to(&f, n, [2])
        && match n >> 32 {
            0 => is_strong_to(&f, n, [7, 61]),
            _ => is_strong_to(&f, n, [325, 9375, 28_178, 450_775, 9_780_504, 1_795_265_022]),
        }
}

/// For each odd number from 3 to 257: its inverse modulo 2¹⁶, and the largest quotient by it.
const SHORT_INVERSES: [[u16; 2]; 128] = {
    let (mut table, mut index) = ([[0; 2]; 128], 0);
    while index < table.len() {
        let odd = 2 * index as u16 + 3;
        // The units have the exponent 2¹⁴.
        table[index] = [odd.wrapping_pow((1 << 14) - 1), u16::MAX / odd];
        index += 1;
    }
    table
};

/// The bases' powers are taken side by side, two bits at a time, since each product waits for the last.
fn is_strong_to<const COUNT: usize>(f: &WordFp, n: u64, bases: [u64; COUNT]) -> bool {
    let (twos, minus_one) = ((n - 1).trailing_zeros(), f.neg(&f.one()));
    let tables = bases.map(|base| {
        let (base, square) = (f.of_word(base), f.square(&f.of_word(base)));
        [f.one(), base, square, f.mul(&square, &base)]
    });
    let (odd, mut powers) = (n >> twos, [f.one(); COUNT]);
    for place in (0..=odd.ilog2() / 2).rev() {
        for (power, table) in powers.iter_mut().zip(&tables) {
            *power = f.mul(&f.square(&f.square(power)), &table[(odd >> (2 * place) & 3) as usize]);
        }
    }
    powers.into_iter().all(|power| {
        let squares = std::iter::successors(Some(power), |power| Some(f.square(power)));
        power == f.one() || squares.take(twos as usize).any(|power| power == minus_one)
    })
}

#[cfg(test)]
mod tests {
    use crypto_bigint::BoxedUint;

    use super::*;
    use crate::random::Random;

    #[test]
    fn primality_matches_trial_division() {
        for n in 0..70_000u32 {
            let expected = n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0);
            assert_eq!(is_prime(&n.into()), expected, "{n}");
        }
    }

    #[test]
    fn strong_pseudoprimes_and_squares_are_composite() {
        // The least strong pseudoprimes to the first 4, 9, 12 and 13 primes (OEIS A014233),
        // the squares of the Wieferich primes, and (2^61 − 1)².
        let composites = "3215031751 3825123056546413051 318665857834031151167461 3317044064679887385961981 \
                          1194649 12327121 5316911983139663487003542222693990401";
        for n in composites.split_whitespace() {
            assert!(!is_prime(&n.parse().unwrap()), "{n}");
        }
    }

    /// OEIS A001262 and A217719.
    #[test]
    fn each_half_of_the_test_has_just_its_known_pseudoprimes() {
        let passing = |test: fn(&ExtensionKernels, &BigUint) -> bool| {
            let differs =
                |&n: &u32| test(&ExtensionKernels::new(&n.into(), &[]), &n.into()) != is_prime(&n.into());
            (101..32_000).step_by(2).filter(differs).collect::<Vec<_>>()
        };
        assert_eq!(passing(is_strong_to_base_2), [2047, 3277, 4033, 4681, 8321, 15_841, 29_341]);
        assert_eq!(passing(is_extra_strong_lucas), [989, 3239, 5777, 10_877, 27_971, 29_681, 30_739, 31_631]);
    }

    #[test]
    fn large_numbers_agree_with_a_peer() {
        let mut random = Random::seeded(24);
        let mersenne_and_fermat = (65..130u32).flat_map(|bits| {
            let power = BigUint::from(1u32) << bits;
            [&power - 1u32, power + 1u32]
        });
        let drawn =
            [65u32, 127, 128, 129, 256, 521, 800].map(|bits| random.below(&(BigUint::from(1u32) << bits)));
        let runs = drawn.iter().flat_map(|start| (0..1500u32).map(move |offset| start + offset));
        let mut primes = 0;
        for n in runs.chain(mersenne_and_fermat) {
            let peer = BoxedUint::from_be_slice_vartime(&n.to_bytes_be());
            let expected = crypto_primes::is_prime(crypto_primes::Flavor::Any, &peer);
            assert_eq!(is_prime(&n), expected, "{n}");
            primes += u32::from(expected);
        }
        assert!(primes > 50);
    }
}
