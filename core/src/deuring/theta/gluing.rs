//! The first isogeny of a chain, from a product of curves to a Jacobian.

use super::{Couple, Theta, dual_square, hadamard};
use crate::deuring::curves::{Affine, Curve, Fp2, Line, Point};

/// A curve's theta coordinates (u : v), in which two points of order 4 are (1 : 1) and (1 : 0). Their
/// doubles then swap u and v, and negate v.
struct Chart<const N: usize> {
    curve: Curve<N>,
    /// The first of the two.
    shift: Affine<N>,
    /// Where u and v vanish, scaled so that each is a `cross` with it.
    zeros: [Line<N>; 2],
}

impl<const N: usize> Chart<N> {
    fn new(curve: Curve<N>, shift: Affine<N>, second: &Point<N>) -> Self {
        let (first, second) = (curve.line(&curve.point(&shift)), curve.line(second));
        let zeros = [second.translated(&curve.doubled(&first, 1)), second];
        let scaled = |own: usize| {
            let scale = first.cross(&zeros[1 - own]);
            Line { x: zeros[own].x * scale, z: zeros[own].z * scale }
        };
        Self { curve, shift, zeros: [0, 1].map(scaled) }
    }

    fn coordinates(&self, point: &Point<N>) -> [Fp2<N>; 2] {
        let line = self.curve.line(point);
        self.zeros.each_ref().map(|zero| line.cross(zero))
    }
}

pub(super) struct Gluing<const N: usize> {
    charts: [Chart<N>; 2],
    /// 1/α, 1/β and 1/γ. The fourth dual coordinate of the codomain's zero is 0.
    scale: [Fp2<N>; 3],
    pub(super) zero: Theta<N>,
}

/// The products of two curves' coordinates, in the basis where the kernel only changes signs.
fn dual_square_of<const N: usize>(charts: &[Chart<N>; 2], couple: &Couple<N>) -> Theta<N> {
    let [[u1, v1], [u2, v2]] = [0, 1].map(|side| charts[side].coordinates(&couple[side]));
    let (uu, vv, uv, vu) = (u1 * u2, v1 * v2, u1 * v2, v1 * u2);
    dual_square(&[uu + vv, uu - vv, uv + vu, uv - vu])
}

impl<const N: usize> Gluing<N> {
    /// `above` has order 8.
    pub(super) fn new(curves: [Curve<N>; 2], above: &[Couple<N>; 2]) -> Option<Self> {
        let shifts = Point::affine(above[0].map(|point| point.doubled(1)))?;
        let charts = [0, 1].map(|side| Chart::new(curves[side], shifts[side], &above[1][side].doubled(1)));
        let [a, b] = above.each_ref().map(|couple| dual_square_of(&charts, couple));
        let (beta, gamma) = (a[1] * b[0], a[0] * b[2]);
        Some(Self {
            charts,
            scale: [a[1] * b[2], gamma, beta],
            zero: hadamard(&[a[0] * b[0], beta, gamma, Fp2::ZERO]),
        })
    }

    /// A point gives three dual coordinates (x, y, z) of its image. Shifted, it gives a multiple of (y, x, t).
    pub(super) fn image(&self, couple: &Couple<N>) -> Theta<N> {
        let shifted = [0, 1].map(|side| self.charts[side].curve.add(&couple[side], &self.charts[side].shift));
        let [[x, y, z], [other_y, other_x, t]] = [couple, &shifted].map(|couple| {
            let squares = dual_square_of(&self.charts, couple);
            [0, 1, 2].map(|index| squares[index] * self.scale[index])
        });
        let (own, other) = if x.is_zero() { (y, other_y) } else { (x, other_x) };
        hadamard(&[x * other, y * other, z * other, t * own])
    }
}
