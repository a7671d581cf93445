//! A curve, its normal form, and points with both coordinates.
//!
//! Those live on the short Weierstrass model, with coordinates 9x + 3A and 27y, where doubling is cheapest.

use num_bigint::BigInt;

use super::{Fp2, Line};

/// y² = x³ + Ax² + x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve<const N: usize> {
    pub(crate) a: Fp2<N>,
    /// (A + 2)/4.
    pub(super) a24: Fp2<N>,
    /// Of the short model.
    a4: Fp2<N>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine<const N: usize> {
    x: Fp2<N>,
    y: Fp2<N>,
}

/// Modified Jacobian coordinates (Cohen, Miyaji and Ono): (x/z², y/z³), and t = a₄z⁴.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point<const N: usize> {
    x: Fp2<N>,
    y: Fp2<N>,
    z: Fp2<N>,
    t: Fp2<N>,
}

impl<const N: usize> Affine<N> {
    pub(crate) fn negated(self) -> Self {
        Self { y: -self.y, ..self }
    }
}

impl<const N: usize> Point<N> {
    pub(crate) const INFINITY: Self = Self { x: Fp2::ONE, y: Fp2::ONE, z: Fp2::ZERO, t: Fp2::ZERO };

    pub(crate) fn doubled(&self, times: u32) -> Self {
        (0..times).fold(*self, |Self { x, y, z, t }, _| {
            let square = y.square().double();
            let (slope, s, u) = (x.square().triple() + t, (x * square).double(), square.square().double());
            let x = slope.square() - s.double();
            Self { x, y: slope * (s - x) - u, z: (y * z).double(), t: (u * t).double() }
        })
    }

    /// It is `None` if any is infinity.
    pub(crate) fn affine<const COUNT: usize>(points: [Self; COUNT]) -> Option<[Affine<N>; COUNT]> {
        let inverses = Fp2::inverses(&points.map(|point| point.z))?;
        Some(std::array::from_fn(|index| {
            let square = inverses[index].square();
            Affine { x: points[index].x * square, y: points[index].y * square * inverses[index] }
        }))
    }
}

impl<const N: usize> Curve<N> {
    pub(crate) fn new(a: Fp2<N>) -> Self {
        let a4 = (Fp2::ONE.triple() - a.square()).triple().triple().triple();
        Self { a, a24: (a.half() + Fp2::ONE).half(), a4 }
    }

    /// The abscissas of the points of order 2. It is `None` unless there are three.
    pub(crate) fn roots(a: Fp2<N>) -> Option<[Fp2<N>; 3]> {
        let half = a.half();
        let root = (half.square() - Fp2::ONE).square_root().filter(|root| !root.is_zero())?;
        Some([Fp2::ZERO, root - half, -root - half])
    }

    /// Of a curve's six Montgomery forms, the one whose A is greatest, by its real part first. That is
    /// never 0. `points` move to it.
    pub(crate) fn normal(a: Fp2<N>, points: &mut [Line<N>]) -> Option<Self> {
        // Moving a root r to 0 and dividing by s = √(r² − 1) gives (3r + A)/s. The other root is 1/r.
        let roots = Self::roots(a)?;
        let scale = (roots[1].square() - Fp2::ONE).square_root()?;
        let scales = [Fp2::ONE, scale, (scale * roots[2]).times_i()];
        let forms = Fp2::inverses(&scales)?.into_iter().enumerate().flat_map(|(index, inverse)| {
            let a = (roots[index].triple() + a) * inverse;
            [(a, roots[index], scales[index]), (-a, roots[index], -scales[index])]
        });
        let (a, root, scale) = forms.max_by_key(|form| form.0.parts())?;
        points.iter_mut().for_each(|point| *point = Line { x: point.x - root * point.z, z: scale * point.z });
        Some(Self::new(a))
    }

    pub(crate) fn j_invariant(&self) -> Fp2<N> {
        let less_three = self.a.square() - Fp2::ONE.triple();
        Fp2::small(256, 0) * less_three.square() * less_three * (less_three - Fp2::ONE).inverse()
    }

    /// One of the two points, or `None` if they are on the twist.
    pub(crate) fn lift(&self, x: Fp2<N>) -> Option<Affine<N>> {
        let y = (x * (x * (x + self.a) + Fp2::ONE)).square_root()?;
        Some(Affine { x: (x.triple() + self.a).triple(), y: y.triple().triple().triple() })
    }

    pub(crate) fn point(&self, &Affine { x, y }: &Affine<N>) -> Point<N> {
        Point { x, y, z: Fp2::ONE, t: self.a4 }
    }

    pub(crate) fn line(&self, point: &Point<N>) -> Line<N> {
        let z = point.z.square().triple();
        Line { x: point.x - self.a * z, z: z.triple() }
    }

    pub(crate) fn doubled(&self, point: &Line<N>, times: u32) -> Line<N> {
        point.doubled(times, self.a24, None)
    }

    pub(crate) fn add(&self, point: &Point<N>, other: &Affine<N>) -> Point<N> {
        if point.z.is_zero() {
            return self.point(other);
        }
        let square = point.z.square();
        let (run, rise) = (other.x * square - point.x, other.y * square * point.z - point.y);
        if run.is_zero() {
            return if rise.is_zero() { point.doubled(1) } else { Point::INFINITY };
        }
        let square = run.square();
        let (cube, s) = (square * run, point.x * square);
        let x = rise.square() - cube - s.double();
        Point { x, y: rise * (s - x) - point.y * cube, z: point.z * run, t: point.t * square.square() }
    }

    /// Σ scalar·point, for scalars that are not negative, in their non-adjacent forms.
    pub(crate) fn sum<const TERMS: usize>(&self, terms: [(&BigInt, &Affine<N>); TERMS]) -> Point<N> {
        // A digit is a bit of 3n less the same bit of n, one place up.
        let triples = terms.map(|(scalar, _)| scalar * 3u32);
        let mut sum = Point::INFINITY;
        for bit in (1..triples.iter().map(BigInt::bits).max().unwrap_or(0)).rev() {
            sum = sum.doubled(1);
            for ((scalar, point), triple) in terms.iter().zip(&triples) {
                if triple.bit(bit) != scalar.bit(bit) {
                    sum = self.add(&sum, &if triple.bit(bit) { **point } else { point.negated() });
                }
            }
        }
        sum
    }
}
