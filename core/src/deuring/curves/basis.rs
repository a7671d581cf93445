//! A curve with a basis of its points of order 2^f.

use num_bigint::BigInt;

use super::{Affine, Curve, Fp2, Line, Point};
use crate::deuring::parameters::Parameters;

/// One try in four succeeds, so on a supersingular curve all fail once in 2^170 times.
const TRIES: u64 = 410;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Basis<const N: usize> {
    pub(crate) curve: Curve<N>,
    pub(crate) points: [Affine<N>; 2],
}

impl<const N: usize> Basis<N> {
    /// The basis that signer and verifier both find. A must not be 0.
    ///
    /// Two abscissas that sum to −A and are not squares lie on the same side, outside 2E, and above
    /// different points of order 2 (Zanon and others). They are x = −A/(1 + ck) and ckx, for
    /// the least k that serves. Here c = 3 + 4i is a square; with c² in F_p, some curves would have no k.
    pub(crate) fn of(curve: Curve<N>) -> Option<Self> {
        let is_square = curve.a.is_square();
        let divisors = (1..=TRIES)
            .map(|k| Fp2::small(1 + 3 * k, 4 * k))
            .filter(|divisor| divisor.is_square() != is_square);
        let abscissas = divisors.map(|divisor| -curve.a * divisor.inverse());
        let mut pairs = abscissas.filter_map(|x| Some([curve.lift(x)?, curve.lift(-curve.a - x)?]));
        let cofactor = &Parameters::of(N).cofactor.into();
        Some(Self {
            curve,
            points: Point::affine(pairs.next()?.map(|point| curve.sum([(cofactor, &point)])))?,
        })
    }

    /// From the abscissas of P, Q and P − Q, which give it up to one sign.
    pub(crate) fn lift(curve: Curve<N>, abscissas: &[Fp2<N>]) -> Option<Self> {
        let (p, q) = (curve.lift(abscissas[0])?, curve.lift(abscissas[1])?);
        let mut choices = [q, q.negated()].into_iter().map(|q| Self { curve, points: [p, q] });
        choices.find(|basis| curve.line(&basis.with_difference()[2]).is(&Line::at(abscissas[2])))
    }

    /// P, Q and P − Q.
    pub(crate) fn with_difference(&self) -> [Point<N>; 3] {
        let [p, q] = self.points.map(|point| self.curve.point(&point));
        [p, q, self.curve.add(&p, &self.points[1].negated())]
    }

    /// That proves the curve supersingular: 2^2f divides its order, and only (p + 1)² is such a
    /// number within Hasse's bounds.
    pub(crate) fn is_whole(&self) -> bool {
        let lowest = |point| {
            self.curve.doubled(&self.curve.line(&self.curve.point(point)), Parameters::of(N).twos() - 1)
        };
        let ends = self.points.each_ref().map(lowest);
        !ends[0].cross(&ends[1]).is_zero()
            && ends.iter().all(|end| !end.z.is_zero() && self.curve.doubled(end, 1).z.is_zero())
    }

    pub(crate) fn combine(&self, [a, b]: &[BigInt; 2]) -> Point<N> {
        self.curve.sum([(a, &self.points[0]), (b, &self.points[1])])
    }
}
