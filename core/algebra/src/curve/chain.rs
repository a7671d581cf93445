//! Differential addition chains for small primes: about 8.8 products a bit, against the ladder's 10.
//!
//! A chain's differences vary, so it may give (0 : 0) on a point of small order (see `line`).

use std::sync::OnceLock;

use super::line::XLine;

/// A continued-fraction Lucas chain (Montgomery, Evaluating recurrences of form X_{m+n} = f(X_m, X_n, X_{m−n})
/// via Lucas chains, 1992). Its state is three multiples a, b and a + b, from (1, 2, 3). Each step drops
/// a or b, and adds the one that stays to a + b.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    /// Bit i is set if step i keeps the smaller multiple.
    keeps_smaller: u64,
    steps: u32,
}

impl Chain {
    /// Chains are searched for the primes below this.
    pub const PRIME_BOUND: u32 = 4096;

    /// The shortest such chain for an odd prime below `PRIME_BOUND`.
    pub fn shortest(prime: u32) -> Self {
        static CHAINS: [OnceLock<Chain>; Chain::PRIME_BOUND as usize / 2] = [const { OnceLock::new() }; _];
        debug_assert!(prime % 2 == 1 && prime > 1);
        *CHAINS[prime as usize / 2].get_or_init(|| Self::search(prime))
    }

    /// Runs Euclid backward from each last pair (a, b) whose ratio is small enough to win.
    fn search(prime: u32) -> Self {
        let mut best = Self { keeps_smaller: 0, steps: u64::BITS };
        for last in (prime / 4).max(1)..=prime / 2 {
            let mut smaller = last;
            let mut larger = prime - last;
            let mut chain = Self { keeps_smaller: 0, steps: 0 };
            while larger > 2 && chain.steps < best.steps {
                let dropped = larger - smaller;
                chain.keeps_smaller = chain.keeps_smaller << 1 | u64::from(smaller < dropped);
                chain.steps += 1;
                larger = smaller.max(dropped);
                smaller = smaller.min(dropped);
            }
            if chain.steps < best.steps {
                best = chain;
            }
        }
        best
    }

    /// The additions after the first.
    pub fn steps(self) -> u32 {
        self.steps
    }

    pub fn keeps_smaller(self, step: u32) -> bool {
        self.keeps_smaller >> step & 1 == 1
    }

    /// The steps depend on the prime alone.
    pub fn multiply<L: XLine>(self, line: &L, point: L::Point) -> L::Point {
        let mut larger = line.double(L::operand(&point));
        let mut sum = line.differential_add(&point, &larger, &point);
        let mut smaller = point;
        for step in 0..self.steps {
            if !self.keeps_smaller(step) {
                std::mem::swap(&mut smaller, &mut larger);
            }
            let next = line.differential_add(&smaller, &sum, &larger);
            larger = std::mem::replace(&mut sum, next);
        }
        sum
    }
}
