//! Short addition chains, for a public exponent that is used many times.

use num_bigint::BigUint;

use super::{Elem, Ring};

/// A shorter run of ones is cheaper in windows.
const LONG_RUN: u64 = 64;
/// A larger table does not pay below about 1,000 bits that are neither a run nor zeros.
const LARGEST_DIGIT: usize = 63;
const MAX_TAIL_BITS: u64 = 8;

/// The exponent h·2^k + (2^k − 1). The run takes k squarings and about log k products, and x times
/// its result is the base for h. That takes sliding windows, with the best table of odd digits.
///
/// A few last bits below the run, as in 2^252 − 3, are taken one at a time.
#[derive(Debug)]
pub struct AdditionChain {
    /// The exponent's last few bits, below the run, from the top.
    tail: Vec<bool>,
    run: u64,
    largest_digit: usize,
    /// From the top: each odd digit, and the squarings that follow it.
    windows: Vec<(usize, u64)>,
}

impl AdditionChain {
    /// `exponent` must not be 0.
    pub fn new(exponent: &BigUint) -> Self {
        let tail_bits =
            (0..=MAX_TAIL_BITS).find(|&bits| (exponent >> bits).trailing_ones() > LONG_RUN).unwrap_or(0);
        let tail: Vec<_> = (0..tail_bits).rev().map(|bit| exponent.bit(bit)).collect();
        let exponent = &(exponent >> tail_bits);
        let run = exponent.trailing_ones().min(exponent.bits() - 1);
        let run = if run < LONG_RUN { 0 } else { run };
        let high = exponent >> run;
        let chains = (1..=LARGEST_DIGIT).step_by(2).map(|largest_digit| Self {
            tail: tail.clone(),
            run,
            largest_digit,
            windows: windows(&high, largest_digit),
        });
        chains.min_by_key(Self::operations_for_windows).expect("there is a table")
    }

    fn operations_for_windows(&self) -> u64 {
        let table = self.largest_digit / 2 + usize::from(self.largest_digit > 1);
        self.windows.iter().map(|&(_, squarings)| squarings + 1).sum::<u64>() + table as u64
    }

    pub fn power<F: Ring>(&self, f: &F, x: &Elem<F>) -> Elem<F> {
        self.power_with(x, &|a, b| f.mul(a, b), &|a, times| f.square_repeatedly(a, times))
    }

    /// Raises x to the chain's exponent, with the given product and the given way to a^(2^times).
    pub(super) fn power_with<T: Clone>(
        &self,
        x: &T,
        mul: &impl Fn(&T, &T) -> T,
        square_repeatedly: &impl Fn(T, u64) -> T,
    ) -> T {
        self.tail.iter().fold(self.above_tail(x, mul, square_repeatedly), |power, &bit| {
            let square = square_repeatedly(power, 1);
            if bit { mul(&square, x) } else { square }
        })
    }

    fn above_tail<T: Clone>(
        &self,
        x: &T,
        mul: &impl Fn(&T, &T) -> T,
        square_repeatedly: &impl Fn(T, u64) -> T,
    ) -> T {
        if self.run == 0 {
            return self.by_windows(x, mul, square_repeatedly);
        }
        let mut ones = x.clone();
        let mut length = 1;
        for bit in (0..self.run.ilog2()).rev() {
            ones = mul(&square_repeatedly(ones.clone(), length), &ones);
            length = self.run >> bit;
            if length % 2 == 1 {
                ones = mul(&square_repeatedly(ones, 1), x);
            }
        }
        mul(&self.by_windows(&mul(&ones, x), mul, square_repeatedly), &ones)
    }

    fn by_windows<T: Clone>(
        &self,
        base: &T,
        mul: &impl Fn(&T, &T) -> T,
        square_repeatedly: &impl Fn(T, u64) -> T,
    ) -> T {
        let mut table = vec![base.clone()];
        if self.largest_digit > 1 {
            let square = square_repeatedly(base.clone(), 1);
            (0..self.largest_digit / 2).for_each(|index| table.push(mul(&table[index], &square)));
        }
        let power = self.windows.iter().fold(None, |power: Option<T>, &(digit, squarings)| {
            let entry = &table[digit / 2];
            Some(square_repeatedly(
                power.map_or_else(|| entry.clone(), |power| mul(&power, entry)),
                squarings,
            ))
        });
        power.expect("the exponent is not 0")
    }
}

fn windows(exponent: &BigUint, largest_digit: usize) -> Vec<(usize, u64)> {
    // Each digit first has its position.
    let mut windows: Vec<(usize, u64)> = Vec::new();
    for bit in (0..exponent.bits()).rev().filter(|&bit| exponent.bit(bit)) {
        match windows.last_mut() {
            Some((digit, low)) if *low - bit < 8 && *digit << (*low - bit) < largest_digit => {
                (*digit, *low) = (*digit << (*low - bit) | 1, bit);
            }
            _ => windows.push((1, bit)),
        }
    }
    for index in 1..windows.len() {
        windows[index - 1].1 -= windows[index].1;
    }
    windows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::lanes::on_lanes;
    use crate::field::{Backend, FiniteField, Modulus, PrimeField};
    use crate::random::Random;

    #[test]
    fn a_chain_gives_the_power_whatever_its_runs() {
        let p = BigUint::from(1_000_003u32);
        let one = BigUint::from(1u32);
        let random = &mut Random::seeded(7);
        let highs = [0, 1, 7, 30, 200, 600].map(|bits| random.below(&(&one << bits)) + 1u32);
        let shaped = highs.iter().flat_map(|high| {
            [1, 63, 64, 65, 255, 256, 1000]
                .into_iter()
                .flat_map(move |k| [high << k, (high << k) - 1u32, (high << (k + 5)) - 19u32])
        });
        on_lanes(Backend::Portable, &Modulus::new(p.clone()), |f| {
            for exponent in shaped.chain((1..300u32).map(BigUint::from)) {
                let x = random.below(&p);
                let power = AdditionChain::new(&exponent).power(f, &f.constant(&x));
                assert_eq!(f.read(&power)[0], x.modpow(&exponent, &p), "{exponent}");
            }
        });
    }
}
