//! The multiplier, the primes that can divide a value, and the sizes that suit a number.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use isoscope_algebra::field::FiniteField;
use isoscope_algebra::field::words::WordFp;
use isoscope_algebra::integer::primes::odd_primes_below;
use isoscope_algebra::integer::{power_mod, small_residue};

/// A part of the interval that fits in the first-level cache.
pub(super) const BLOCK: usize = 1 << 15;

/// For a number of so many bits: how many primes, and how many blocks. Between two rows the primes are interpolated.
const SIZES: [(u64, f64, usize); 11] = [
    (100, 220.0, 1),
    (128, 450.0, 1),
    (160, 1_200.0, 1),
    (183, 2_400.0, 2),
    (200, 4_200.0, 2),
    (215, 6_500.0, 3),
    (233, 11_000.0, 4),
    (249, 18_000.0, 6),
    (266, 30_000.0, 8),
    (283, 46_000.0, 10),
    (300, 62_000.0, 12),
];
/// A relation may have one prime of up to this many times the base's largest.
const LARGE_PRIME_FACTOR: u32 = 100;

pub(super) struct FactorBase {
    pub(super) discriminant: BigUint,
    /// The odd primes modulo which it is a square. Fewer than 2^16.
    pub(super) primes: Vec<u32>,
    /// The discriminant's square root modulo each prime.
    pub(super) roots: Vec<u32>,
    /// The length of the interval, whose middle is x = 0.
    pub(super) length: usize,
    pub(super) large_bound: u32,
}

impl FactorBase {
    /// Fails with a prime that happens to divide n.
    pub(super) fn new(n: &BigUint) -> Result<Self, u32> {
        let above = SIZES.partition_point(|&(bits, ..)| bits < n.bits()).clamp(1, SIZES.len() - 1);
        let (low_bits, low_count, _) = SIZES[above - 1];
        let (high_bits, high_count, blocks) = SIZES[above];
        let share = (n.bits() as f64 - low_bits as f64) / (high_bits - low_bits) as f64;
        let count = (low_count * (high_count / low_count).powf(share)) as usize;

        let k = multiplier(n);
        let discriminant = n * k;
        let mut primes = Vec::new();
        let mut roots = Vec::new();
        // Half of all primes serve, and one number in 15 is a prime at these sizes.
        for prime in odd_primes_below(40 * count as u32) {
            let residue = small_residue(&discriminant, prime);
            if residue == 0 && !k.is_multiple_of(prime) {
                return Err(prime);
            }
            if let Some(root) = sqrt_mod(residue, prime) {
                primes.push(prime);
                roots.push(root);
            }
            if primes.len() == count {
                break;
            }
        }
        let large_bound = primes[primes.len() - 1] * LARGE_PRIME_FACTOR;
        Ok(Self { discriminant, primes, roots, length: blocks * BLOCK, large_bound })
    }

    /// The A that keeps a polynomial's values least on the interval.
    pub(super) fn ideal_leading_coefficient(&self) -> f64 {
        (2.0 * self.discriminant.to_f64().unwrap_or(f64::MAX)).sqrt() / self.length as f64
    }
}

/// The k for which small primes take the most from a value, by Knuth and Schroeppel's measure (Silverman,
/// doi:10.1090/S0025-5718-1987-0866119-8).
fn multiplier(n: &BigUint) -> u32 {
    let residues: Vec<_> = odd_primes_below(600).map(|prime| (prime, small_residue(n, prime))).collect();
    let gain = |k: u32| {
        let taken_by = |&(prime, residue): &(u32, u32)| {
            let size = f64::from(prime);
            match power_mod(k * residue % prime, prime / 2, prime) {
                0 => size.ln() / size,
                1 => 2.0 * size.ln() / (size - 1.0),
                _ => 0.0,
            }
        };
        residues.iter().map(taken_by).sum::<f64>() - f64::from(k).ln() / 2.0
    };
    let candidates = (small_residue(n, 8)..160)
        .step_by(8)
        .filter(|k| [9, 25, 49, 121].iter().all(|square| k % square != 0));
    candidates.map(|k| (gain(k), k)).max_by(|a, b| a.0.total_cmp(&b.0)).expect("each class has some").1
}

pub(super) fn times_mod(a: u32, b: u32, prime: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(prime)) as u32
}

fn sqrt_mod(a: u32, prime: u32) -> Option<u32> {
    let f = WordFp::new(&prime.into())?;
    f.sqrt_vartime(&f.of_word(a.into())).map(|root| f.to_word(&root) as u32)
}
