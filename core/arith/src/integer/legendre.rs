//! Whether a secret is a square modulo a prime, in a fifth of an exponentiation's time or less.
//!
//! It is the binary algorithm for the Jacobi symbol (a/b), run in rounds on one word that stands for each number: its top 33
//! bits and its low 31 (Pornin, ePrint 2020/972). The top bits may order the two wrongly, which only leaves one negative.

use std::hint::black_box;

use num_bigint::BigUint;
use zeroize::Zeroizing;

use crate::secret::{Choice, are_all_zero};

const LOW_BITS: u32 = 31;
/// Each step spoils one low bit, and the last needs three.
const STEPS: u32 = LOW_BITS - 2;

type Words = Zeroizing<Vec<u64>>;

/// Whether little-endian bytes below an odd prime p are a square modulo p. Zero is a square. The time depends on p
/// alone.
pub fn is_square(bytes: &[u8], p: &BigUint) -> Choice {
    let mut b = Zeroizing::new(p.to_u64_digits());
    let mut a = Zeroizing::new(vec![0; b.len()]);
    for (index, &byte) in bytes.iter().enumerate() {
        a[index / 8] |= u64::from(byte) << (8 * (index % 8));
    }
    let is_zero = !Choice::from_u64_nz(a.iter().fold(0, |bits, word| bits | word));
    // In bit 1, whether the symbol has changed its sign.
    let mut flips = 0;
    // A step takes a bit from the two lengths together.
    for _ in 0..(2 * p.bits()).div_ceil(STEPS.into()) {
        let rows = steps(approximations(&a, &b), &mut flips);
        let [was_negative, _] = transform(rows, &mut a, &mut b);
        flips ^= was_negative & b[0];
    }
    assert!(are_all_zero(a.iter().copied()), "the binary algorithm ends with a = 0");
    black_box(is_zero | !Choice::from_u64_lsb(flips >> 1))
}

/// All ones or zero, which the optimiser is not told.
fn mask(condition: Choice) -> u64 {
    black_box(condition.to_u64_mask())
}

/// Exact, once both numbers fit a word.
fn approximations(a: &[u64], b: &[u64]) -> [u64; 2] {
    let mut tops = [[0; 2]; 2];
    for index in 1..a.len() {
        let is_used = mask(Choice::from_u64_nz(a[index] | b[index]));
        for (top, words) in tops.iter_mut().zip([a, b]) {
            top[0] ^= is_used & (top[0] ^ words[index - 1]);
            top[1] ^= is_used & (top[1] ^ words[index]);
        }
    }
    let highest = tops[0][1] | tops[1][1];
    let shift = (highest | 1).leading_zeros();
    let replaced = mask(Choice::from_u64_nz(highest)) << LOW_BITS;
    let approximate = |[next, top]: [u64; 2], low: u64| {
        (top << shift | next >> 1 >> (63 - shift)) & replaced | low & !replaced
    };
    [approximate(tops[0], a[0]), approximate(tops[1], b[0])]
}

/// The new a and b, times 2^`STEPS`, as f·a + g·b. Each pair is one word, f + 2^32·g.
fn steps([mut a, mut b]: [u64; 2], flips: &mut u64) -> [u64; 2] {
    let [mut row_a, mut row_b] = [1u64, 1 << 32];
    for _ in 0..STEPS {
        let is_odd = mask(Choice::from_u64_lsb(a));
        let swaps = is_odd & mask(Choice::from_u64_lt(a, b));
        // Quadratic reciprocity.
        *flips ^= swaps & a & b;
        let [numbers, rows] = [swaps & (a ^ b), swaps & (row_a ^ row_b)];
        b ^= numbers;
        row_b ^= rows;
        a = (a ^ numbers).wrapping_sub(is_odd & b) >> 1;
        row_a = (row_a ^ rows).wrapping_sub(is_odd & row_b);
        row_b <<= 1;
        // (2/b) is −1 for b ≡ ±3 (mod 8).
        *flips ^= b ^ b >> 1;
    }
    [row_a, row_b]
}

/// Applies the rows, and leaves the sizes. All ones for each result that was negative.
fn transform(rows: [u64; 2], a: &mut Words, b: &mut Words) -> [u64; 2] {
    let factors = rows.map(|row| {
        let f = i64::from(row as i32);
        [f, row.cast_signed().wrapping_sub(f) >> 32].map(i128::from)
    });
    let mut sums = [0i128; 2];
    let mut earlier = [0u64; 2];
    for index in 0..=a.len() {
        let [x, y] = [&*a, &*b].map(|words| i128::from(words.get(index).copied().unwrap_or(0)));
        for (side, words) in [&mut *a, &mut *b].into_iter().enumerate() {
            let [f, g] = factors[side];
            sums[side] = (sums[side] >> 64).wrapping_add(f.wrapping_mul(x)).wrapping_add(g.wrapping_mul(y));
            if index > 0 {
                words[index - 1] = earlier[side] >> STEPS | (sums[side] as u64) << (64 - STEPS);
            }
            earlier[side] = sums[side] as u64;
        }
    }
    let signs = black_box(sums.map(|sum| (sum >> 127) as u64));
    for (words, sign) in [a, b].into_iter().zip(signs) {
        let mut carry = sign & 1;
        for word in words.iter_mut() {
            let sum = u128::from(*word ^ sign).wrapping_add(carry.into());
            (*word, carry) = (sum as u64, (sum >> 64) as u64);
        }
    }
    signs
}

#[test]
fn it_is_eulers_criterion() {
    use crate::random::Random;

    let check = |a: &BigUint, p: &BigUint| {
        let expected = a.modpow(&(p >> 1u32), p) != p - 1u32;
        assert_eq!(is_square(&a.to_bytes_le(), p).to_bool(), expected, "({a}/{p})");
    };
    for p in [3u32, 5, 7, 17, 419] {
        (0..p).for_each(|a| check(&a.into(), &p.into()));
    }
    let mut random = Random::seeded(9);
    let one = BigUint::from(1u32);
    for (bits, less) in
        [(61, 1u32), (64, 59), (65, 49), (127, 1), (128, 159), (255, 19), (512, 569), (521, 1), (1279, 1)]
    {
        let p = (&one << bits) - less;
        // Numbers that agree with p, or with a part of it, in their top bits mislead the approximations.
        for shift in (0..bits - 1).step_by(bits / 60) {
            let small = random.below(&(&one << shift)) + 1u32;
            for a in [
                random.below(&p),
                &p - &small,
                (&p >> 1u32) + &small,
                (&p / 3u32) + &small,
                &one << shift,
                small,
            ] {
                check(&a, &p);
            }
        }
    }
}
