//! From a theta structure on a product of curves to the two curves.

use super::Theta;
use crate::deuring::curves::{Fp2, Line};

/// The curve y² = x(x − r)(x − 1/r), with some points' abscissas.
pub(crate) struct Factor<const N: usize> {
    /// r, 1/r, and then the points.
    lines: Vec<Line<N>>,
}

/// On a product one of the ten even theta constants vanishes. It is θ₀θ₃ − θ₁θ₂ when the coordinates
/// are products. Each of the other nine is a pair of forms u² + v², u² − v² or 2uv, which a change on
/// each side makes 2uv. That gives θ₀θ₃ + θ₁θ₂, and a sign does the rest.
pub(super) fn split<const N: usize>(zero: &Theta<N>, points: &[Theta<N>]) -> Option<[Factor<N>; 2]> {
    let on_side = |form: usize, u: Fp2<N>, v: Fp2<N>| match form {
        0 => [u, v],
        1 => [u + v, u - v],
        _ => [u + v.times_i(), u - v.times_i()],
    };
    let change = |choice: usize, &[a, b, c, d]: &Theta<N>| {
        if choice == 9 {
            return [a, b, c, d];
        }
        let ([a, b], [c, d]) = (on_side(choice % 3, a, b), on_side(choice % 3, c, d));
        let ([a, c], [b, d]) = (on_side(choice / 3, a, c), on_side(choice / 3, b, d));
        [a, b, c, -d]
    };
    let is_product = |[a, b, c, d]: Theta<N>| !a.is_zero() && a * d == b * c;
    let choice = (0..10).find(|&choice| is_product(change(choice, zero)))?;

    Some([1, 2].map(|stride| {
        let coordinates = |point: &Theta<N>| {
            let point = change(choice, point);
            let start = if point[0].is_zero() && point[stride].is_zero() { 3 - stride } else { 0 };
            [point[start], point[start + stride]]
        };
        let [a, b] = coordinates(zero);
        let line = |[u, v]: [Fp2<N>; 2]| Line { x: b * u + a * v, z: b * u - a * v };
        Factor {
            lines: [[b, a], [b, -a]].into_iter().chain(points.iter().map(coordinates)).map(line).collect(),
        }
    }))
}

impl<const N: usize> Factor<N> {
    /// The abscissas on the curve with these `roots`, if an isomorphism to it takes the last point to
    /// `expected`. That also picks among the automorphisms, and checks the whole chain.
    pub(crate) fn onto(&self, roots: &[Fp2<N>; 3], expected: &Line<N>) -> Option<Vec<Fp2<N>>> {
        let abscissas = Line::abscissas(&self.lines)?;
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().find_map(|order| {
            let [origin, first, second] = order.map(|index| roots[index]);
            let moved: Vec<_> =
                abscissas.iter().map(|&x| origin + x * (first - origin) * abscissas[1]).collect();
            (moved[1] == second && Line::at(*moved.last()?).is(expected)).then(|| moved[2..].to_vec())
        })
    }

    /// Its A, and the points.
    #[cfg(test)]
    pub(crate) fn curve(&self) -> Option<(Fp2<N>, Vec<Line<N>>)> {
        let roots = Line::abscissas(&self.lines[..2])?;
        Some((-roots[0] - roots[1], self.lines[2..].to_vec()))
    }
}
