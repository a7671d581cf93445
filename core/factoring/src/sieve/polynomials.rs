//! The polynomials that share one A, a product of s primes. Their 2^(s − 1) values of B are B₀ ± B₁ ± ...,
//! and in the order of a Gray code each root moves by one addition from each to the next.

use num_bigint::{BigInt, BigUint};

use super::base::{FactorBase, times_mod};
use isoscope_algebra::integer::{inverse_mod, small_residue};
use isoscope_algebra::random::Random;

/// Smaller factors would give more polynomials for each A, and be missed more in the sieve.
const LARGEST_IDEAL_FACTOR: u32 = 2500;
/// The factors come from among this many primes on either side of the ideal one.
const SPREAD: usize = 40;

/// The indices of the primes of a random A of nearly the ideal size, rising.
pub(super) fn draw_factors(base: &FactorBase, random: &mut Random) -> Vec<usize> {
    let primes = &base.primes;
    let mut rest = base.ideal_leading_coefficient();
    let largest = f64::from(primes[primes.len() / 2].min(LARGEST_IDEAL_FACTOR));
    let count = rest.log(largest).ceil() as usize;
    let nearest = |size: f64| {
        primes.partition_point(|&prime| f64::from(prime) < size).clamp(SPREAD, primes.len() - SPREAD)
    };
    let mut factors = Vec::new();
    while factors.len() < count {
        let left = count - factors.len();
        let spread = if left == 1 { 1 + count / 2 } else { SPREAD };
        let index =
            nearest(rest.powf(1.0 / left as f64)) - spread + (random.word() % (2 * spread as u64)) as usize;
        if !factors.contains(&index) && base.roots[index] != 0 {
            factors.push(index);
            rest /= f64::from(primes[index]);
        }
    }
    factors.sort_unstable();
    factors
}

pub(super) struct Polynomials<'a> {
    base: &'a FactorBase,
    pub(super) factors: Vec<usize>,
    pub(super) a: BigInt,
    pub(super) b: BigInt,
    /// The two positions in the interval, below each prime, where it divides a value. A's own have none.
    pub(super) roots: [Vec<u32>; 2],
    /// Each Bₗ, and Bₗ/A modulo each prime.
    terms: Vec<(BigInt, Vec<u32>)>,
    index: u32,
}

impl<'a> Polynomials<'a> {
    pub(super) fn new(base: &'a FactorBase, factors: Vec<usize>) -> Self {
        let qs: Vec<_> = factors.iter().map(|&index| base.primes[index]).collect();
        let a: BigUint = qs.iter().map(|&q| BigUint::from(q)).product();
        // Bₗ = γ·A/q is a root of kn modulo q. Only B₀ is odd, so that B² ≡ kn (mod 4A).
        let gamma = |(l, &q): (usize, &u32)| {
            let gamma = times_mod(base.roots[factors[l]], inverse_mod(small_residue(&(&a / q), q), q), q);
            if (gamma % 2 == 1) == (l == 0) { gamma } else { q - gamma }
        };
        let gammas: Vec<_> = qs.iter().enumerate().map(gamma).collect();
        let mut terms: Vec<_> = qs
            .iter()
            .zip(&gammas)
            .map(|(&q, &gamma)| (BigInt::from(&a / q * gamma), vec![0; base.primes.len()]))
            .collect();

        let mut roots = [(); 2].map(|()| vec![0; base.primes.len()]);
        let mut before = vec![1; qs.len() + 1];
        for (index, &prime) in base.primes.iter().enumerate().filter(|(index, _)| !factors.contains(index)) {
            (0..qs.len()).for_each(|l| before[l + 1] = times_mod(before[l], qs[l], prime));
            let over_a = inverse_mod(before[qs.len()], prime);
            let mut inverse = over_a;
            let mut b_over_a = 0;
            for l in (0..qs.len()).rev() {
                let step = times_mod(times_mod(inverse, before[l], prime), gammas[l], prime);
                terms[l].1[index] = step;
                b_over_a += step;
                inverse = times_mod(inverse, qs[l], prime);
            }
            // The position of x = (±√kn − B)/2A.
            let root = times_mod(base.roots[index], over_a, prime);
            let middle = base.length as u32 + qs.len() as u32 * prime - b_over_a;
            for (roots, root) in roots.iter_mut().zip([root, prime - root]) {
                roots[index] = times_mod(middle + root, prime.div_ceil(2), prime);
            }
        }
        let b = terms.iter().map(|(term, _)| term).sum();
        Self { base, factors, a: a.into(), b, roots, terms, index: 0 }
    }

    /// Moves to the next polynomial. It gives false after the last.
    pub(super) fn advance(&mut self) -> bool {
        self.index += 1;
        let bit = self.index.trailing_zeros();
        let Some((term, steps)) = self.terms.get(bit as usize + 1) else { return false };
        let is_lowered = (self.index ^ self.index >> 1) >> bit & 1 == 1;
        self.b += term * if is_lowered { -2 } else { 2 };
        let [first, second] = &mut self.roots;
        for (((first, second), &step), &prime) in
            first.iter_mut().zip(second).zip(steps).zip(&self.base.primes)
        {
            let step = if is_lowered { step.wrapping_sub(prime) } else { step.wrapping_neg() };
            for root in [first, second] {
                let moved = root.wrapping_add(step);
                *root = moved.wrapping_add(prime & (moved.cast_signed() >> 31).cast_unsigned());
            }
        }
        true
    }
}
