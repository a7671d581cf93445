//! Discrete logarithms in the 2-power torsion, through the Tate pairing.
//!
//! The pairing is Robert's cubical ladder: the Montgomery ladder, with attention to the scale of (X, Z).
//! On these curves it is alternating, as Weil's is.

use num_bigint::BigInt;

use super::{Affine, Basis, Curve, Fp2, Line};
use crate::deuring::matrix::low_bits;
use crate::deuring::parameters::Parameters;

impl<const N: usize> Curve<N> {
    /// Of `base`, whose order is 2^f, with each other point. None of those may be (0, 0).
    pub(crate) fn pairings(&self, base: &Affine<N>, others: &[Affine<N>]) -> Option<Vec<Fp2<N>>> {
        let parameters = Parameters::of(N);
        let line = |point| self.line(&self.point(point));
        let inverses: Vec<_> = others.iter().map(line).map(|Line { x, z }| Line { x: z, z: x }).collect();
        let inverses = Line::abscissas(&inverses)?;
        // Each sum starts with Z = 1, or at infinity. A scale in F_p, as `line` has, is lost at the end.
        let start = |other| {
            let difference = self.line(&self.add(&self.point(other), &base.negated()));
            Line::abscissas(&[difference]).map_or(Line { x: Fp2::ONE, z: Fp2::ZERO }, |x| Line::at(x[0]))
        };
        let (mut multiple, mut sums): (_, Vec<_>) = (line(base), others.iter().map(start).collect());
        let is_base: Vec<_> = sums.iter().map(|sum| sum.z.is_zero()).collect();
        for _ in 1..parameters.twos() {
            let (plus, minus) = (multiple.x + multiple.z, multiple.x - multiple.z);
            for (sum, &inverse) in sums.iter_mut().zip(&inverses) {
                let (first, second) = ((sum.x - sum.z) * plus, (sum.x + sum.z) * minus);
                *sum = Line { x: (first + second).square() * inverse, z: (first - second).square() };
            }
            multiple = self.doubled(&multiple, 1);
        }
        // The last doubling is a translation, or the result would be the pairing's square.
        let scale = multiple.translated(&multiple).x.conjugate();
        let values: Vec<_> = sums.iter().map(|sum| sum.translated(&multiple).z * scale).collect();
        let reduced =
            values.iter().zip(Fp2::inverses(&values)?).zip(is_base).map(|((value, inverse), is_base)| {
                if is_base {
                    Fp2::ONE
                } else {
                    (value.conjugate() * inverse).power(&parameters.cofactor.into())
                }
            });
        Some(reduced.collect())
    }
}

impl<const N: usize> Basis<N> {
    /// The [a, b] of each point aP + bQ.
    pub(crate) fn coordinates(&self, points: &[Affine<N>]) -> Option<Vec<[BigInt; 2]>> {
        let ([p, q], twos) = (&self.points, Parameters::of(N).twos());
        let mut with_p = self.curve.pairings(p, &[points, &[*q]].concat())?;
        let with_q = self.curve.pairings(q, points)?;
        // For roots of unity of this order, the conjugate is the inverse.
        let powers = std::iter::successors(Some(with_p.pop()?.conjugate()), |power| Some(power.square()));
        let inverse_powers: Vec<_> = powers.take(twos as usize).collect();
        let coordinates = |(of_b, of_minus_a)| {
            let [b, minus_a] = [of_b, of_minus_a].map(|value| logarithm(value, twos, &inverse_powers));
            [low_bits(&-minus_a, twos), b]
        };
        Some(with_p.into_iter().zip(with_q).map(coordinates).collect())
    }
}

/// Pohlig and Hellman's, by halves, in the subgroup of order 2^bits. Entry k is ζ^(−2^k).
fn logarithm<const N: usize>(value: Fp2<N>, bits: u32, inverse_powers: &[Fp2<N>]) -> BigInt {
    if bits == 1 {
        return u8::from(value != Fp2::ONE).into();
    }
    let (low_bits, powers) = (bits / 2, &inverse_powers[inverse_powers.len() - bits as usize..]);
    let low = logarithm((low_bits..bits).fold(value, |power, _| power.square()), low_bits, inverse_powers);
    let rest =
        (0..low.bits()).filter(|&bit| low.bit(bit)).fold(value, |rest, bit| rest * powers[bit as usize]);
    low + (logarithm(rest, bits - low_bits, inverse_powers) << low_bits)
}
