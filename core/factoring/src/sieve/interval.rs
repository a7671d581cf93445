//! Sieving one polynomial: each prime adds its logarithm where it divides, and the large sums are tried.

use std::ops::Range;

use num_bigint::{BigInt, Sign};
use num_traits::{ToPrimitive, Zero};

use super::base::{BLOCK, FactorBase};
use super::polynomials::Polynomials;
use super::relations::{FIRST_ODD_COLUMN, Relation, SIGN_COLUMN, TWO_COLUMN};

/// The primes below this would take most of the writes for a few bits, and are only tried on candidates.
const LEAST_SIEVED: u32 = 200;
/// What those primes, and 2, give to a smooth value as a rule.
const UNSIEVED_BITS: f64 = 20.0;
/// What 2, powers of primes and rounding may leave unexplained.
const UNEXPLAINED_BITS: f64 = 5.0;
/// A prime above this strikes a block too seldom to be worth a loop for each.
const MAX_BY_BLOCKS: u32 = 1 << 13;
/// A strike that falls past the end goes to one of this many spare bytes, which spares a branch.
const SPARE: usize = 64;
/// The sums start so that a candidate has this bit.
const FLAG: u8 = 0x80;
/// So many primes are tested at once for whether any divides.
const GROUP: usize = 32;

pub(super) struct Interval<'a> {
    base: &'a FactorBase,
    sums: Vec<u8>,
    start: u8,
    logs: Vec<u8>,
    /// For each prime below the length, 1/p mod 2^32 and ⌊2^32/p⌋, whose product test divisibility.
    inverses: Vec<u32>,
    limits: Vec<u32>,
    by_blocks: Range<usize>,
    /// The next strikes of the primes in `by_blocks`, from the start of the block.
    offsets: Vec<[u32; 2]>,
    /// How many times each larger prime surely strikes.
    sure_strikes: Vec<u8>,
}

impl<'a> Interval<'a> {
    pub(super) fn new(base: &'a FactorBase) -> Self {
        let primes = &base.primes;
        let index_of = |bound: u32| primes.partition_point(|&prime| prime < bound);
        let short = &primes[..index_of(base.length as u32)];
        let inverse = |&prime: &u32| {
            (0..4).fold(prime, |x, _| x.wrapping_mul(2u32.wrapping_sub(prime.wrapping_mul(x))))
        };
        let largest_value = base.ideal_leading_coefficient() * (base.length as f64).powi(2) / 8.0;
        let threshold = largest_value.log2()
            - f64::from(base.large_bound).log2()
            - UNSIEVED_BITS.min(primes.len() as f64 / 100.0 + 8.0);
        Self {
            base,
            sums: vec![0; base.length + SPARE],
            start: FLAG - (threshold as u8).min(FLAG),
            logs: primes.iter().map(|&prime| f64::from(prime).log2().round() as u8).collect(),
            inverses: short.iter().map(inverse).collect(),
            limits: short.iter().map(|prime| u32::MAX / prime).collect(),
            by_blocks: index_of(LEAST_SIEVED).min(primes.len() / 40)..index_of(MAX_BY_BLOCKS),
            offsets: Vec::new(),
            sure_strikes: primes.iter().map(|&prime| (base.length as u32 / prime) as u8).collect(),
        }
    }

    pub(super) fn relations(&mut self, polynomials: &Polynomials) -> Vec<Relation> {
        self.sums.fill(self.start);
        // A's own primes have no roots.
        let own_logs: Vec<_> =
            polynomials.factors.iter().map(|&index| std::mem::take(&mut self.logs[index])).collect();
        self.strike_by_blocks(&polynomials.roots);
        self.strike_across(&polynomials.roots);
        polynomials.factors.iter().zip(own_logs).for_each(|(&index, log)| self.logs[index] = log);

        let a = polynomials.a.to_f64().unwrap_or_default();
        let b = polynomials.b.to_f64().unwrap_or_default();
        let c = (b * b - self.base.discriminant.to_f64().unwrap_or_default()) / (4.0 * a);
        let mut relations = Vec::new();
        for (line, sums) in self.sums[..self.base.length].as_chunks::<64>().0.iter().enumerate() {
            if sums.iter().fold(0, |bits, sum| bits | sum) < FLAG {
                continue;
            }
            for position in (64 * line..).take(64).filter(|&position| self.sums[position] >= FLAG) {
                let x = position as f64 - (self.base.length / 2) as f64;
                if self.is_promising(position, &polynomials.roots, (a * x + b) * x + c) {
                    relations.extend(self.relation(position, polynomials));
                }
            }
        }
        relations
    }

    fn strike_by_blocks(&mut self, [first, second]: &[Vec<u32>; 2]) {
        let range = self.by_blocks.clone();
        self.offsets.clear();
        self.offsets.extend(
            first[range.clone()].iter().zip(&second[range.clone()]).map(|(&a, &b)| [a.min(b), a.max(b)]),
        );
        for block in self.sums.as_chunks_mut::<BLOCK>().0 {
            let primes = self.base.primes[range.clone()].iter().zip(&self.logs[range.clone()]);
            for ((&prime, &log), offsets) in primes.zip(&mut self.offsets) {
                let prime = prime as usize;
                let [mut low, mut high] = offsets.map(|offset| offset as usize);
                while high < BLOCK {
                    block[low % BLOCK] = block[low % BLOCK].wrapping_add(log);
                    block[high] = block[high].wrapping_add(log);
                    low += prime;
                    high += prime;
                }
                let has_last = low < BLOCK;
                block[low % BLOCK] = block[low % BLOCK].wrapping_add(log * u8::from(has_last));
                let next = std::hint::select_unpredictable(has_last, [high, low + prime], [low, high]);
                *offsets = next.map(|offset| (offset - BLOCK) as u32);
            }
        }
    }

    fn strike_across(&mut self, [first, second]: &[Vec<u32>; 2]) {
        let from = self.by_blocks.end;
        let length = self.base.length;
        let sums = &mut self.sums[..length + SPARE];
        let roots = first[from..].iter().zip(&second[from..]);
        let primes = self.base.primes[from..].iter().zip(&self.logs[from..]).zip(&self.sure_strikes[from..]);
        for (index, ((&first, &second), ((&prime, &log), &strikes))) in roots.zip(primes).enumerate() {
            let mut positions = [first as usize, second as usize];
            for _ in 0..strikes {
                for position in &mut positions {
                    sums[*position] = sums[*position].wrapping_add(log);
                    *position += prime as usize;
                }
            }
            for position in positions {
                let sum = &mut sums[position.min(length + index % SPARE)];
                *sum = sum.wrapping_add(log);
            }
        }
    }

    /// Calls `visit` with each prime of the range that divides the value at a position.
    fn each_divisor(
        &self,
        range: Range<usize>,
        position: u32,
        [first, second]: &[Vec<u32>; 2],
        mut visit: impl FnMut(usize),
    ) {
        let short_end = range.end.min(self.inverses.len());
        for start in (range.start..short_end).step_by(GROUP) {
            let group = start..short_end.min(start + GROUP);
            let roots = first[group.clone()].iter().zip(&second[group.clone()]);
            let tests = self.base.primes[group.clone()]
                .iter()
                .zip(&self.inverses[group.clone()])
                .zip(&self.limits[group]);
            let divides = roots.zip(tests).map(|((first, second), ((prime, &inverse), &limit))| {
                let is_at = |root: &u32| {
                    position.wrapping_add(*prime).wrapping_sub(*root).wrapping_mul(inverse) <= limit
                };
                is_at(first) | is_at(second)
            });
            if divides.clone().fold(false, |any, divides| any | divides) {
                (start..).zip(divides).filter(|&(_, divides)| divides).for_each(|(index, _)| visit(index));
            }
        }
        for start in (short_end..range.end).step_by(GROUP) {
            let group = start..range.end.min(start + GROUP);
            let divides = first[group.clone()]
                .iter()
                .zip(&second[group])
                .map(|(&first, &second)| (first == position) | (second == position));
            if divides.clone().fold(false, |any, divides| any | divides) {
                (start..).zip(divides).filter(|&(_, divides)| divides).for_each(|(index, _)| visit(index));
            }
        }
    }

    /// Whether the value may be smooth, once the primes that were not sieved are counted.
    fn is_promising(&self, position: usize, roots: &[Vec<u32>; 2], value: f64) -> bool {
        let mut explained = u32::from(self.sums[position] - self.start);
        self.each_divisor(0..self.by_blocks.start, position as u32, roots, |index| {
            explained += u32::from(self.logs[index])
        });
        (value.abs() / f64::from(self.base.large_bound)).log2() <= f64::from(explained) + UNEXPLAINED_BITS
    }

    fn relation(
        &self,
        position: usize,
        Polynomials { factors, a, b, roots, .. }: &Polynomials,
    ) -> Option<Relation> {
        let root = a * (2 * position as i64 - self.base.length as i64) + b;
        // 4g(x).
        let (sign, mut rest) =
            ((&root * &root - BigInt::from(self.base.discriminant.clone())) / a).into_parts();
        let twos = rest.trailing_zeros()?;
        rest >>= twos;
        let column = |index: usize| FIRST_ODD_COLUMN + index as u16;
        let mut columns: Vec<_> = factors.iter().copied().map(column).collect();
        columns.extend((sign == Sign::Minus).then_some(SIGN_COLUMN));
        columns.extend((0..twos).map(|_| TWO_COLUMN));
        let mut divide = |index: usize| {
            let prime = self.base.primes[index];
            while (&rest % prime).is_zero() {
                rest /= prime;
                columns.push(column(index));
            }
        };
        factors.iter().copied().for_each(&mut divide);
        self.each_divisor(0..self.base.primes.len(), position as u32, roots, divide);
        let large_prime = rest.to_u32().filter(|&rest| rest < self.base.large_bound)?;
        Some(Relation { root: root.into_parts().1, columns: columns.into(), large_prime })
    }
}
