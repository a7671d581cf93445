//! Differential addition chains for small primes: about 8.8 products a bit, against the ladder's 10.
//!
//! A chain's differences vary, so it may give (0 : 0) on a point of small order (see `line`).

use super::line::XLine;
use crate::error::Result;
use crate::observer::{Observer, checkpoint};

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
}

/// A point that is multiplied by one factor after another, without ever being copied.
pub(crate) struct Multiples<'a, L: XLine> {
    line: &'a L,
    slots: [L::Point; 4],
    current: usize,
}

impl<'a, L: XLine> Multiples<'a, L> {
    pub(crate) fn new(line: &'a L, point: L::Point) -> Self {
        Self { line, slots: [point.clone(), point.clone(), point.clone(), point], current: 0 }
    }

    pub(crate) fn current(&self) -> &L::Point {
        &self.slots[self.current]
    }

    pub(crate) fn replace(&mut self, point: L::Point) {
        self.slots[self.current] = point;
    }

    pub(crate) fn double(&mut self, times: u64, observer: &dyn Observer) -> Result<()> {
        for _ in 0..times {
            checkpoint(observer)?;
            let next = self.current ^ 1;
            let [out, point] = self.slots.get_disjoint_mut([next, self.current]).expect("the slots differ");
            self.line.double_into(out, point);
            self.current = next;
        }
        Ok(())
    }

    pub(crate) fn multiply(&mut self, chain: Chain) {
        let [mut smaller, mut larger, mut sum, mut spare] = [0, 1, 2, 3].map(|slot| slot ^ self.current);
        let [one, two, three] =
            self.slots.get_disjoint_mut([smaller, larger, sum]).expect("the slots differ");
        self.line.double_into(two, one);
        let (x, z) = L::coordinates(one);
        self.line.add_into(three, [one, two], x, Some(z));
        for step in 0..chain.steps {
            let keeps_smaller = chain.keeps_smaller >> step & 1 == 1;
            let (kept, dropped) = if keeps_smaller { (smaller, larger) } else { (larger, smaller) };
            let [out, p, q, difference] =
                self.slots.get_disjoint_mut([spare, kept, sum, dropped]).expect("the slots differ");
            let (x, z) = L::coordinates(difference);
            self.line.add_into(out, [p, q], x, Some(z));
            [smaller, larger, sum, spare] = [kept, sum, spare, dropped];
        }
        self.current = sum;
    }
}
