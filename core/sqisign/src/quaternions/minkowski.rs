//! Minkowski's reduction of a lattice of rank 2 or 4, steered by floating point.
//!
//! As in Lehmer's gcd, each round reduces the leading bits, and applies the change of basis to the exact vectors. So the
//! result is always a basis. It is the reduced one unless two lengths agree to about 40 bits, or differ by 20.

use std::array::from_fn;

use num_bigint::{BigInt, Sign};

/// The weight of a change of basis beside vectors of length 1. It stops a round before the rounding errors matter.
const DRAG: f64 = 1.0 / (1u64 << 46) as f64;
/// A round whose change of basis is smaller than this was not stopped by the drag, and is the last.
const SMALL_CHANGE: f64 = (1 << 14) as f64;
const LOVASZ: f64 = 0.9;
/// A vector is replaced only by one that is shorter by more than the rounding errors.
const CLEARLY_SHORTER: f64 = 1.0 - 1.0 / (1u64 << 42) as f64;
/// A round takes about 150 steps.
const MAX_STEPS: usize = 4000;

/// value/2^shift, from its leading words.
pub(crate) fn approximate(value: &BigInt, shift: i64) -> f64 {
    let leading = value.iter_u64_digits().enumerate().rev().take(2);
    let size: f64 = leading.map(|(place, word)| word as f64 * power_of_2(64 * place as i64 - shift)).sum();
    if value.sign() == Sign::Minus { -size } else { size }
}

fn power_of_2(exponent: i64) -> f64 {
    f64::from_bits(((exponent.clamp(-1023, 1023) + 1023) as u64) << 52)
}

/// Rounds a value below 2^51. Without SSE4, `round` would be a call.
pub(crate) fn round(value: f64) -> f64 {
    const NO_FRACTION: f64 = (3u64 << 51) as f64;
    value + NO_FRACTION - NO_FRACTION
}

/// A vector's leading bits, and then its coefficients in the round's first basis, times the drag.
#[derive(Clone, Copy)]
struct Row<const RANK: usize>([[f64; RANK]; 2]);

impl<const RANK: usize> Row<RANK> {
    fn dot(&self, other: &Self) -> f64 {
        (0..RANK)
            .map(|index| self.0[0][index] * other.0[0][index] + self.0[1][index] * other.0[1][index])
            .sum()
    }

    fn minus(&self, times: f64, other: &Self) -> Self {
        Self(from_fn(|half| from_fn(|index| self.0[half][index] - times * other.0[half][index])))
    }
}

/// Shortest first, under the norm Σ (weight·coordinate)². A weight is from 1 to 2^500.
pub(crate) fn reduce<const RANK: usize>(
    mut basis: [[BigInt; RANK]; RANK],
    weights: [f64; RANK],
) -> [[BigInt; RANK]; RANK] {
    let weight_bits = weights.map(|weight| (weight.to_bits() >> 52) as i64 - 1023);
    let bits = |basis: &[[BigInt; RANK]; RANK]| {
        let sizes = basis.iter().flat_map(|vector| vector.iter().zip(weight_bits));
        sizes
            .filter(|(entry, _)| entry.bits() > 0)
            .map(|(entry, more)| entry.bits() as i64 + more)
            .max()
            .unwrap_or(0)
    };
    for _ in 0..bits(&basis) / 8 + 4 {
        let shift = bits(&basis);
        let leading = |row: usize, index: usize| {
            let weight = weights[index] * power_of_2(-weight_bits[index]);
            approximate(&basis[row][index], shift - weight_bits[index]) * weight
        };
        let mut rows = from_fn(|row| {
            Row([from_fn(|index| leading(row, index)), from_fn(|index| DRAG * f64::from(index == row))])
        });
        lll(&mut rows);
        let is_last = rows.iter().flat_map(|row| row.0[1]).all(|entry| entry.abs() < DRAG * SMALL_CHANGE);
        if is_last {
            finish(&mut rows);
        }
        basis = rows.map(|row| {
            let times = row.0[1].map(|entry| (entry / DRAG) as i64);
            from_fn(|index| basis.iter().zip(times).map(|(vector, times)| &vector[index] * times).sum())
        });
        if is_last {
            break;
        }
    }
    basis
}

/// Lenstra, Lenstra and Lovász, doi:10.1007/BF01457454.
fn lll<const RANK: usize>(rows: &mut [Row<RANK>; RANK]) {
    // The Gram-Schmidt vectors, and the reciprocals of their norms.
    let mut stars = rows.map(|row| (row, 0.0));
    let mut k = 0;
    for _ in 0..MAX_STEPS {
        for (earlier, (star, inverse)) in stars[..k].iter().enumerate().rev() {
            rows[k] = rows[k].minus(round(rows[k].dot(star) * inverse), &rows[earlier]);
        }
        let mut projected = rows[k];
        let mut if_swapped = f64::INFINITY;
        for (star, inverse) in &stars[..k] {
            if_swapped = projected.dot(&projected) * inverse;
            projected = projected.minus(projected.dot(star) * inverse, star);
        }
        if if_swapped < LOVASZ {
            rows.swap(k - 1, k);
            k -= 1;
            continue;
        }
        stars[k] = (projected, projected.dot(&projected).recip());
        k += 1;
        if k == RANK {
            return;
        }
    }
}

/// Up to rank 4, a sorted basis is reduced if no vector is shortened by adding earlier ones, each −1, 0 or 1 times.
fn finish<const RANK: usize>(rows: &mut [Row<RANK>; RANK]) {
    for _ in 0..MAX_STEPS {
        rows.sort_by(|a, b| a.dot(a).total_cmp(&b.dot(b)));
        let mut sums = (1..RANK).flat_map(|k| (0..3u32.pow(k as u32)).map(move |digits| (k, digits)));
        let shorter = sums.find_map(|(k, digits)| {
            let times = |earlier: usize| f64::from(digits / 3u32.pow(earlier as u32) % 3) - 1.0;
            let sum = (0..k).fold(rows[k], |sum, earlier| sum.minus(times(earlier), &rows[earlier]));
            (sum.dot(&sum) < rows[k].dot(&rows[k]) * CLEARLY_SHORTER).then_some((k, sum))
        });
        let Some((k, sum)) = shorter else { return };
        rows[k] = sum;
    }
}
