//! Modular polynomials of η(ℓτ)², after Kiepert. They are hundreds of times smaller than the classical ones.
//!
//! With m = (1 − ℓ) mod 12, Y = ℓ·η(ℓτ)²·η(τ)^(2m − 2) is a form of weight m on Γ₀(ℓ). So it has a
//! value for each subgroup of order ℓ of a curve, and those are the roots of a monic Φ(Y) of degree
//! ℓ + 1. The coefficient of Y^(ℓ + 1 − r) has weight mr, and is a [`Monomial`] times a polynomial in j.

mod format;
#[cfg(any(test, feature = "tools"))]
pub(crate) mod generate;
mod table;
#[cfg(test)]
mod tests;

use super::Short;
use crate::field::words::Scalar;
use crate::field::{Field, PrimeField};
use crate::poly::series::Series;
use crate::poly::{Poly, Polynomials};

pub(crate) use table::LARGEST_LEVEL;
#[cfg(any(test, feature = "tools"))]
pub(crate) use table::levels;

/// E₄^e4·E₆^e6·Δ^delta, with the highest power of Δ that its weight allows.
#[derive(Clone, Copy)]
struct Monomial {
    e4: usize,
    e6: usize,
    delta: i64,
}

impl Monomial {
    fn weight_of_root(level: u32) -> usize {
        (13 - level as usize % 12) % 12
    }

    /// That of the coefficient of Y^(ℓ + 1 − r).
    fn of(level: u32, r: usize) -> Self {
        let weight = Self::weight_of_root(level) * r;
        let (e4, e6) = (weight % 3, weight / 2 % 2);
        Self { e4, e6, delta: (weight as i64 - (4 * e4 + 6 * e6) as i64) / 12 }
    }
}

/// Φ for one level, modulo p.
pub(crate) struct Modular<'a> {
    polynomials: Polynomials<'a>,
    pub(crate) level: u32,
    /// The polynomial in j for each r from 1.
    rows: Vec<Vec<Scalar>>,
}

impl<'a> Modular<'a> {
    /// `None` if the table does not have the level, or p is not above it.
    pub(crate) fn new(polynomials: Polynomials<'a>, level: u32) -> Option<Self> {
        let f = polynomials.f;
        let bytes = table::find(level).filter(|_| *f.p() > level.into())?;
        let word = f.square(&f.small(1 << 32));
        let mut weights = vec![f.weight(&f.one())];
        let rows = format::decode(bytes, |words, negative| {
            while weights.len() < words.len() {
                weights.push(f.mul(&weights[weights.len() - 1], &word));
            }
            let size = f.weigh(words, &weights);
            if negative { f.neg(&size) } else { size }
        });
        Some(Self { polynomials, level, rows })
    }

    pub(crate) fn at(&self, curve: &Short) -> Poly {
        self.along_flow(curve, 1).into_iter().map(|series| series[0]).collect()
    }

    /// Φ's coefficients, rising, for the curves of [`flow`]. `precision` is at most p.
    pub(super) fn along_flow(&self, curve: &Short, precision: usize) -> Vec<Series> {
        let (polynomials, f) = (self.polynomials, self.polynomials.f);
        let times = |a: &Series, b: &Series| polynomials.series_product(a, b);
        let mut one = vec![Scalar::ZERO; precision];
        one[0] = f.one();

        let [e4, e6] = flow(polynomials, curve, precision);
        let e4_powers = [one.clone(), e4.clone(), times(&e4, &e4)];
        let e4_cubed = times(&e4_powers[2], &e4);
        let delta = f.mul(&f.sub(&e4_cubed[0], &f.square(&e6[0])), &f.ratio(1, 1728));
        let j = polynomials.scaled(&f.invert(&delta), &e4_cubed);
        let monomials = e4_powers.map(|power| [times(&power, &e6), power]);

        // For each order of ε, its coefficient in each power of j.
        let (mut j_powers, mut power) = (vec![Vec::new(); precision], one.clone());
        for _ in 0..self.rows.iter().map(Vec::len).max().unwrap_or(0) {
            j_powers.iter_mut().zip(&power).for_each(|(powers, &term)| powers.push(term));
            power = times(&power, &j);
        }
        let (mut coefficients, mut delta_powers) = (vec![one], vec![f.one()]);
        for (row, r) in self.rows.iter().zip(1..) {
            // A negative power of Δ comes only with an empty row.
            let Monomial { e4, e6, delta: exponent } = Monomial::of(self.level, r);
            let exponent = exponent.max(0) as usize;
            while delta_powers.len() <= exponent {
                delta_powers.push(f.mul(&delta_powers[delta_powers.len() - 1], &delta));
            }
            let in_j = j_powers.iter().map(|powers| f.mul(&f.dot(row, powers), &delta_powers[exponent]));
            coefficients.push(times(&in_j.collect(), &monomials[e4][1 - e6]));
        }
        coefficients.reverse();
        coefficients
    }
}

/// E₄ = −48a and E₆ = 864b as they move under Serre's derivative, which leaves Δ fixed:
/// E₄′ = −E₆/3 and E₆′ = −E₄²/2.
pub(super) fn flow(polynomials: Polynomials, curve: &Short, precision: usize) -> [Series; 2] {
    let f = polynomials.f;
    let (mut e4, mut e6) = (vec![f.times(-48, &curve.a)], vec![f.times(864, &curve.b)]);
    for order in 1..precision {
        e6.push(f.mul(&f.convolve(&e4, &e4), &f.ratio(-1, 2 * order as u32)));
        e4.push(f.mul(&e6[order - 1], &f.ratio(-1, 3 * order as u32)));
    }
    [e4, e6]
}
