//! From a theta structure on a product of curves to the two curves.

use isoscope_algebra::curve::montgomery::XPoint;
use isoscope_algebra::field::{Elem, FiniteField, Ring};

pub(super) type Theta<F> = [Elem<F>; 4];

/// The curve y² = x(x − r)(x − 1/r), with some points' abscissas.
pub struct Factor<F: Ring> {
    /// r, 1/r, and then the points.
    points: Vec<XPoint<F>>,
}

/// On a product one of the ten even theta constants vanishes. It is θ₀θ₃ − θ₁θ₂ when the coordinates
/// are products. Each of the other nine is a pair of forms u² + v², u² − v² or 2uv, which a change on
/// each side makes 2uv. That gives θ₀θ₃ + θ₁θ₂, and a sign does the rest.
pub(super) fn split<F: FiniteField>(f: &F, zero: &Theta<F>, points: &[Theta<F>]) -> Option<[Factor<F>; 2]> {
    let i = f.element(&[0u32.into(), 1u32.into()]);
    let on_side = |form: usize, u: Elem<F>, v: Elem<F>| {
        let v = match form {
            0 => return [u, v],
            1 => v,
            _ => f.mul(&v, &i),
        };
        [f.add(&u, &v), f.sub(&u, &v)]
    };
    let change = |choice: usize, point: &Theta<F>| {
        let [a, b, c, d] = point.clone();
        if choice == 9 {
            return [a, b, c, d];
        }
        let [a, b] = on_side(choice % 3, a, b);
        let [c, d] = on_side(choice % 3, c, d);
        let [a, c] = on_side(choice / 3, a, c);
        let [b, d] = on_side(choice / 3, b, d);
        [a, b, c, f.neg(&d)]
    };
    let is_product =
        |[a, b, c, d]: &Theta<F>| !f.is_zero_vartime(a) && f.equal(&f.mul(a, d), &f.mul(b, c)).has(0);
    let choice = (0..10).find(|&choice| is_product(&change(choice, zero)))?;

    Some([1, 2].map(|stride| {
        let coordinates = |point: &Theta<F>| {
            let point = change(choice, point);
            let start = if f.is_zero_vartime(&point[0]) && f.is_zero_vartime(&point[stride]) {
                3 - stride
            } else {
                0
            };
            [point[start].clone(), point[start + stride].clone()]
        };
        let [a, b] = coordinates(zero);
        let x_point = |[u, v]: [Elem<F>; 2]| {
            let bu = f.mul(&b, &u);
            let av = f.mul(&a, &v);
            XPoint::new(f, f.add(&bu, &av), f.sub(&bu, &av))
        };
        let of_order_2 = [[b.clone(), a.clone()], [b.clone(), f.neg(&a)]];
        Factor { points: of_order_2.into_iter().chain(points.iter().map(coordinates)).map(x_point).collect() }
    }))
}

impl<F: FiniteField> Factor<F> {
    /// The abscissas on the curve with these `roots`, if an isomorphism to it takes the last point to
    /// `expected`. That also picks among the automorphisms, and checks the whole chain.
    pub fn onto(&self, f: &F, roots: &[Elem<F>; 3], expected: &XPoint<F>) -> Option<Vec<Elem<F>>> {
        let abscissas = XPoint::abscissas(f, &self.points)?;
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().find_map(|order| {
            // The map x ↦ origin + scale·x takes 0 and r to two roots, and must take 1/r to the third.
            let [origin, image_of_r, third] = order.map(|index| &roots[index]);
            let scale = f.mul(&f.sub_loose(image_of_r, origin), &abscissas[1]);
            let moved: Vec<_> = abscissas.iter().map(|x| f.add(origin, &f.mul(&scale, x))).collect();
            let fits = f.equal(&moved[1], third).has(0)
                && XPoint::at(f, moved.last()?.clone()).coincides(f, expected);
            fits.then(|| moved[2..].to_vec())
        })
    }

    /// The factor's Montgomery coefficient A, and its points.
    #[cfg(test)]
    pub fn curve(&self, f: &F) -> Option<(Elem<F>, Vec<XPoint<F>>)> {
        let roots = XPoint::abscissas(f, &self.points[..2])?;
        Some((f.neg(&f.add(&roots[0], &roots[1])), self.points[2..].to_vec()))
    }
}
