//! What the tests share: seeds, and brute force as the source of truth.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn proptest_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(419), failure_persistence: None, ..Config::default() }
}

pub(crate) fn odd_primes(range: std::ops::Range<u64>) -> impl Iterator<Item = u64> {
    range.filter(|&n| n > 2 && (2..=n.isqrt()).all(|divisor| n % divisor != 0))
}

pub(crate) fn power(base: u64, exponent: u64, p: u64) -> u64 {
    (0..u64::BITS)
        .rev()
        .fold(1, |power, bit| power * power % p * if exponent >> bit & 1 == 1 { base % p } else { 1 } % p)
}

/// y² = x³ + a₂x² + a₄x + a₆ over an odd p below 2^21, by the textbook formulas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SmallCurve {
    pub(crate) p: u64,
    pub(crate) a2: u64,
    pub(crate) a4: u64,
    pub(crate) a6: u64,
}

impl SmallCurve {
    pub(crate) fn montgomery(p: u64, a: u64) -> Self {
        Self { p, a2: a, a4: 1, a6: 0 }
    }

    fn cubic(self, x: u64) -> u64 {
        (((x + self.a2) * x + self.a4) % self.p * x + self.a6) % self.p
    }

    pub(crate) fn points_of_order_2(self) -> usize {
        (0..self.p).filter(|&x| self.cubic(x) == 0).count()
    }

    /// By counting every point.
    pub(crate) fn is_supersingular(self) -> bool {
        let mut roots = vec![0; self.p as usize];
        (0..self.p).for_each(|y| roots[(y * y % self.p) as usize] += 1);
        let points = 1 + (0..self.p).map(|x| roots[self.cubic(x) as usize]).sum::<u64>();
        points % self.p == 1
    }

    /// x([k]P), or `None` at infinity. P = (x, 1) lies on the twist by the cubic's value.
    pub(crate) fn multiple(self, x: u64, k: u64) -> Option<u64> {
        let (p, twist) = (self.p, self.cubic(x));
        if twist == 0 {
            return (k % 2 == 1).then_some(x);
        }
        let add = |first: Option<(u64, u64)>, second: Option<(u64, u64)>| {
            let (Some((x1, y1)), Some((x2, y2))) = (first, second) else { return first.or(second) };
            let (rise, run) = match (x1 == x2, (y1 + y2) % p == 0) {
                (true, true) => return None,
                (true, false) => ((3 * x1 * x1 + 2 * self.a2 * x1 + self.a4) % p, 2 * twist * y1),
                _ => (y2 + p - y1, x2 + p - x1),
            };
            let slope = rise * power(run, p - 2, p) % p;
            let x3 = (twist * slope % p * slope + 3 * p - self.a2 - x1 - x2) % p;
            Some((x3, (slope * (x1 + p - x3) + p - y1) % p))
        };
        let step = |sum, bit: u32| add(add(sum, sum), (k >> bit & 1 == 1).then_some((x, 1)));
        (0..u64::BITS - k.leading_zeros()).rev().fold(None, step).map(|(x, _)| x)
    }
}

/// Every A for which y² = x³ + Ax² + x is an elliptic curve.
pub(crate) fn montgomery_coefficients(p: u64) -> Vec<u64> {
    (0..p).filter(|a| a * a % p != 4 % p).collect()
}
