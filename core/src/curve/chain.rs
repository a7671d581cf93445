//! Differential addition chains for small primes: about 8.6 products a bit, against the ladder's 10.
//!
//! A chain's differences vary, so it may give (0 : 0) on a point of small order (see `line`).

use super::line::XLine;

/// A continued-fraction Lucas chain (Montgomery, 1992). Its state is three multiples a, b and
/// a + b, from (1, 2, 3). Each step drops a or b, and adds the one that stays to a + b.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chain {
    /// Bit i is set if step i keeps the smaller multiple.
    keeps_smaller: u64,
    steps: u32,
}

impl Chain {
    /// Chains are searched for the primes below this.
    pub(crate) const PRIME_BOUND: u32 = 4096;

    /// The shortest such chain for an odd prime below `PRIME_BOUND`.
    pub(crate) fn shortest(prime: u32) -> Self {
        debug_assert!(prime % 2 == 1 && (3..Self::PRIME_BOUND).contains(&prime));
        let mut best = Self { keeps_smaller: 0, steps: u64::BITS };
        // Runs Euclid backward from each last pair (a, b) whose ratio is small enough to win.
        for smaller in (prime / 4).max(1)..=prime / 2 {
            let (mut a, mut b) = (smaller, prime - smaller);
            let mut chain = Self { keeps_smaller: 0, steps: 0 };
            while b > 2 && chain.steps < best.steps {
                let dropped = b - a;
                chain = Self {
                    keeps_smaller: chain.keeps_smaller << 1 | u64::from(a < dropped),
                    steps: chain.steps + 1,
                };
                (a, b) = (a.min(dropped), a.max(dropped));
            }
            if chain.steps < best.steps {
                best = chain;
            }
        }
        best
    }

    pub(crate) fn apply<L: XLine>(self, line: &L, point: &L::Point) -> L::Point {
        let add = |p: &L::Point, q: &L::Point, difference: &L::Point| {
            let (x, z) = L::coordinates(difference);
            line.add(p, q, x, Some(z))
        };
        let double = line.double(point);
        let triple = add(point, &double, point);
        let mut multiples = [point.clone(), double, triple];
        let [mut smaller, mut larger, mut sum] = [0, 1, 2];
        for step in 0..self.steps {
            let (kept, dropped) =
                if self.keeps_smaller >> step & 1 == 1 { (smaller, larger) } else { (larger, smaller) };
            multiples[dropped] = add(&multiples[kept], &multiples[sum], &multiples[dropped]);
            [smaller, larger, sum] = [kept, sum, dropped];
        }
        multiples[sum].clone()
    }
}
