//! Discrete logarithms in the 2-power torsion, through the Tate pairing.
//!
//! The pairing is Robert's cubical ladder (ePrint 2024/517): the Montgomery ladder, with attention to the
//! scale of (X, Z). On these curves it is alternating, as Weil's is.

use isoscope_algebra::curve::jacobian::Affine;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::curve::montgomery::{XPoint, cross};
use isoscope_algebra::field::bundle::Bundles;
use isoscope_algebra::field::{FiniteField, Ring};
use num_bigint::BigInt;

use super::Basis;
use crate::level::{Field, Fp2, Level};
use crate::logarithm::logarithms;
use crate::matrix::low_bits;

impl Basis {
    /// The Tate pairings of `base`, whose order is 2^f, with each of `others`. None of those may be (0, 0).
    pub fn pairings(&self, base: &Affine<Field>, others: &[Affine<Field>]) -> Option<Vec<Fp2>> {
        let Self { curve, level: Level { f, parameters, .. }, .. } = self;
        let x_point = |point| curve.x_point(&curve.short.lift(point));
        let flipped: Vec<_> =
            others.iter().map(x_point).map(|XPoint { x, z, .. }| XPoint::new(f, z, x)).collect();
        let inverse_abscissas = XPoint::abscissas(f, &flipped)?;
        // Each sum starts with Z = 1, or at infinity. A scale in F_p, as `x_point` has, is lost at the end.
        let start = |other| {
            let difference = curve.x_point(&curve.difference(&curve.short.lift(other), base));
            XPoint::abscissas(f, &[difference]).map_or_else(|| curve.line.infinity(), |x| XPoint::at(f, x[0]))
        };
        let mut sums: Vec<_> = others.iter().map(start).collect();
        let is_base: Vec<_> = sums.iter().map(|sum| sum.is_infinite(f)).collect();
        let mut multiple = x_point(base);
        for _ in 1..parameters.twos() {
            for (sum, inverse) in sums.iter_mut().zip(&inverse_abscissas) {
                let [u, v] = cross(f, &sum.pair, &multiple.pair);
                *sum = XPoint::new(f, f.mul(&f.square(&u), inverse), f.square(&v));
            }
            multiple = curve.line.double(&multiple.pair);
        }
        // The last doubling is a translation, or the result would be the pairing's square.
        let scale = f.frobenius(&multiple.translated(f, &multiple).x);
        let values: Vec<_> = sums.iter().map(|sum| f.mul(&sum.translated(f, &multiple).z, &scale)).collect();
        let inverses = f.invert_all_vartime(&values)?;
        // The final power is (p − 1)g.
        let reduced = |index: usize| match is_base[index] {
            true => f.one(),
            false => f.pow_vartime(
                &f.mul(&f.frobenius(&values[index]), &inverses[index]),
                &parameters.cofactor.into(),
            ),
        };
        Some((0..others.len()).map(reduced).collect())
    }

    /// The [a, b] of each point aP + bQ.
    pub fn coordinates(&self, points: &[Affine<Field>]) -> Option<Vec<[BigInt; 2]>> {
        let f = &self.level.f;
        let twos = self.level.parameters.twos();
        let [p, q] = &self.points;
        let mut with_p = self.pairings(p, &[points, &[*q]].concat())?;
        let with_q = self.pairings(q, points)?;
        let base = with_p.pop()?;
        let f = &Bundles::new(f);
        let coordinates = |(of_b, of_minus_a)| {
            let found = logarithms(f, &f.of([of_b, of_minus_a]), &f.single(base), twos, 1);
            [low_bits(&-&found[1][0], twos), found[0][0].clone()]
        };
        Some(with_p.into_iter().zip(with_q).map(coordinates).collect())
    }
}
