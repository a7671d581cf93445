//! The binary algorithm for a greatest common divisor, on public values. It gives Jacobi symbols and inverses.
//!
//! A round runs on the top and the lowest word of each number, and then applies its matrix to the whole numbers
//! (Pornin, ePrint 2020/972). Here a round ends when the top words cannot order the numbers, so none turns negative.
//! The cofactors are not divided, as in Kaliski's almost inverse (doi:10.1109/12.403725).

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::limbs::{Limbs, mul_add};

/// The halvings of a round. Four low bits stay exact, and the Jacobi symbol needs three.
const HALVINGS: u32 = 60;
/// Each step adds at most 1 to the error of a top word.
const MAX_ERROR: u64 = 2 * HALVINGS as u64 + 2;

/// 1/x ≡ ±cofactor/2^halvings, modulo n.
pub struct AlmostInverse<T> {
    pub cofactor: T,
    pub is_negative: bool,
    pub halvings: u32,
}

/// The new a and b are (f₀a − g₀b)/2^halvings and (g₁b − f₁a)/2^halvings, both negated if `is_swapped`.
struct Round {
    rows: [[u64; 2]; 2],
    halvings: u32,
    is_swapped: bool,
    /// In bit 1, whether the Jacobi symbol (a/b) has changed its sign.
    flips: u64,
}

impl Round {
    /// Runs one round, for an odd b and an a that is not 0. `None` if a = b.
    #[inline(always)]
    fn run(a: &[u64], b: &[u64]) -> Option<Self> {
        let last = a.len() - 1;
        let shift = (a[last] | b[last]).leading_zeros();
        let top = |words: &[u64]| match last {
            0 => words[0],
            _ => words[last] << shift | words[last - 1] >> 1 >> (63 - shift),
        };
        let margin = if last == 0 { 0 } else { MAX_ERROR };
        let mut tops = [top(a), top(b)];
        let mut lows = [a[0], b[0]];
        let mut round = Self { rows: [[1, 0], [0, 1]], halvings: 0, is_swapped: false, flips: 0 };
        loop {
            let zeros = (lows[0] | 1 << (HALVINGS - round.halvings)).trailing_zeros();
            lows[0] >>= zeros;
            tops[0] >>= zeros;
            round.rows[1] = round.rows[1].map(|entry| entry << zeros);
            round.halvings += zeros;
            // (2/b) is −1 for b ≡ ±3 (mod 8).
            round.flips ^= u64::from(zeros) << 1 & (lows[1] ^ lows[1] >> 1);
            if round.halvings == HALVINGS || tops[0].abs_diff(tops[1]) <= margin {
                break;
            }
            lows = round.subtract(lows, tops[0] < tops[1]);
            tops = [tops[0].abs_diff(tops[1]), tops[0].min(tops[1])];
        }
        if round.halvings == 0 {
            match a.iter().rev().cmp(b.iter().rev()) {
                Ordering::Equal => return None,
                order => round.subtract(lows, order.is_lt()),
            };
        }
        Some(round)
    }

    /// Replaces a by |a − b| and b by the smaller, and gives their low words.
    #[inline(always)]
    fn subtract(&mut self, [a, b]: [u64; 2], swaps: bool) -> [u64; 2] {
        let [[f0, g0], [f1, g1]] = self.rows;
        self.rows =
            [[f0 + f1, g0 + g1], [select_unpredictable(swaps, f0, f1), select_unpredictable(swaps, g0, g1)]];
        self.is_swapped ^= swaps;
        // Quadratic reciprocity.
        self.flips ^= u64::from(swaps) << 1 & a & b;
        [select_unpredictable(swaps, b.wrapping_sub(a), a.wrapping_sub(b)), select_unpredictable(swaps, a, b)]
    }

    #[inline(always)]
    fn apply(&self, a: &mut [u64], b: &mut [u64]) {
        let [[f0, g0], [f1, g1]] = self.rows;
        let rows = if self.is_swapped { [[g0, f0], [f1, g1]] } else { [[f0, g0], [g1, f1]] };
        // A difference is a sum with the complement: fu − gv = fu + g·!v + g, modulo the words that are kept.
        let mut carries = [[0, rows[0][1]], [0, rows[1][1]]];
        let mut earlier = [0; 2];
        let joined = |low: u64, high: u64| low >> self.halvings | high << 1 << (63 - self.halvings);
        for index in 0..a.len() {
            let [u, v] = if self.is_swapped { [b[index], a[index]] } else { [a[index], b[index]] };
            let word = |[f, g]: [u64; 2], [u, v]: [u64; 2], carries: &mut [u64; 2]| {
                let (partial, word);
                (partial, carries[0]) = mul_add(f, u, carries[0], 0);
                (word, carries[1]) = mul_add(g, !v, carries[1], partial);
                word
            };
            let words = [word(rows[0], [u, v], &mut carries[0]), word(rows[1], [v, u], &mut carries[1])];
            if index > 0 {
                a[index - 1] = joined(earlier[0], words[0]);
                b[index - 1] = joined(earlier[1], words[1]);
            }
            earlier = words;
        }
        let last = |side: usize| joined(earlier[side], carries[side][0] + carries[side][1] - rows[side][1]);
        a[a.len() - 1] = last(0);
        b[b.len() - 1] = last(1);
    }
}

/// Runs the rounds on x and an odd n of the same length. It tells whether they are coprime.
#[inline(always)]
fn run(x: &[u64], n: &[u64], mut visit: impl FnMut(&Round)) -> bool {
    let mut length = n.len();
    let mut numbers = [x, n].map(|words| Limbs::from_words(length, words.iter().copied()));
    if numbers[0].is_zero() {
        numbers[0] = numbers[1].clone();
    }
    let [a, b] = numbers.each_mut().map(|limbs| &mut **limbs);
    loop {
        while length > 1 && a[length - 1] | b[length - 1] == 0 {
            length -= 1;
        }
        let Some(round) = Round::run(&a[..length], &b[..length]) else { return length == 1 && b[0] == 1 };
        round.apply(&mut a[..length], &mut b[..length]);
        visit(&round);
    }
}

/// The Jacobi symbol (x/n), for an odd n and an x with no more words.
pub fn jacobi(x: &[u64], n: &[u64]) -> i8 {
    let mut flips = 0;
    let are_coprime = run(x, n, |round| flips ^= round.flips);
    i8::from(are_coprime) * (1 - (flips & 2) as i8)
}

/// The almost-inverse of x modulo an odd n above 1, for x below n. `None` if they have a common factor.
pub fn almost_inverse(x: &[u64], n: &[u64]) -> Option<AlmostInverse<Limbs>> {
    // a·2^halvings ≡ ±rx and b·2^halvings ≡ ∓sx. Since as + br = n, neither cofactor passes n.
    let mut cofactors = [Limbs::from_words(n.len(), [1]), Limbs::zero(n.len())];
    let [r, s] = cofactors.each_mut().map(|limbs| &mut limbs[..n.len()]);
    let (mut length, mut halvings, mut is_negative) = (1, 0, true);
    let are_coprime = run(x, n, |round| {
        length = n.len().min(length + usize::from(r[length - 1] | s[length - 1] != 0));
        let mut carries = [[0; 2]; 2];
        for (r, s) in r[..length].iter_mut().zip(&mut s[..length]) {
            let word = |[f, g]: [u64; 2], carries: &mut [u64; 2]| {
                let (partial, word);
                (partial, carries[0]) = mul_add(f, *r, carries[0], 0);
                (word, carries[1]) = mul_add(g, *s, carries[1], partial);
                word
            };
            [*r, *s] = [word(round.rows[0], &mut carries[0]), word(round.rows[1], &mut carries[1])];
        }
        halvings += round.halvings;
        is_negative ^= round.is_swapped;
    });
    let [_, cofactor] = cofactors;
    are_coprime.then_some(AlmostInverse { cofactor, is_negative, halvings })
}

/// [`almost_inverse`] on one word, which needs no rounds. x is prime to n.
#[inline]
pub fn almost_inverse_of_word(x: u64, n: u64) -> AlmostInverse<u64> {
    let mut halvings = x.trailing_zeros();
    let (mut a, mut b, mut r, mut s, mut is_negative) = (x >> halvings, n, 1u64, 0u64, true);
    while a != b {
        let swaps = a < b;
        let zeros = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.abs_diff(b) >> zeros, a.min(b));
        (r, s) = (r + s, select_unpredictable(swaps, r, s) << zeros);
        halvings += zeros;
        is_negative ^= swaps;
    }
    AlmostInverse { cofactor: s, is_negative, halvings }
}

#[test]
fn inverses_and_symbols_are_right_where_the_top_words_mislead() {
    use num_bigint::BigUint;

    use super::limbs::integer_of_words;
    use crate::random::Random;

    let mut random = Random::seeded(24);
    let one = BigUint::from(1u32);
    for (bits, less) in
        [(5usize, 1u32), (64, 59), (65, 49), (127, 1), (128, 159), (255, 19), (512, 569), (1279, 1)]
    {
        let p = (&one << bits) - less;
        let words = p.to_u64_digits();
        for shift in (0..bits - 2).step_by(bits / 60 + 1) {
            let small = random.below(&(&one << shift)) + 1u32;
            let near = [&p - &small, (&p >> 1u32) + &small, &p / 3u32 + &small, &one << shift, small];
            for x in near.into_iter().chain(random.nonzero(&p, 1)) {
                let is_square = x.modpow(&(&p >> 1u32), &p) == one;
                assert_eq!(jacobi(&x.to_u64_digits(), &words), if is_square { 1 } else { -1 }, "({x}/{p})");
                let found = almost_inverse(&x.to_u64_digits(), &words).unwrap();
                let cofactor = integer_of_words(&found.cofactor);
                let signed = if found.is_negative { &p - cofactor } else { cofactor };
                assert_eq!(signed * &x % &p, (&one << found.halvings) % &p, "1/{x} mod {p}");
            }
        }
        let multiple = (&p * 3u32).to_u64_digits();
        assert!(almost_inverse(&words, &multiple).is_none() && jacobi(&[0], &words) == 0);
    }
}
