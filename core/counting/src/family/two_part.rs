//! The power of 2 in an even order, by halving points. Each halving takes two square roots, where Schoof's
//! method would take a polynomial of four times the degree (Miret, Moreno, Rio and Valls,
//! doi:10.1090/S0025-5718-04-01640-0).

use num_bigint::BigUint;
use num_traits::Zero;

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::words::{Fp, Scalar};
use isoscope_algebra::field::{FiniteField, PrimeField, Ring};
use isoscope_algebra::poly::Polynomials;

/// y² = x(x² + ax + b).
#[derive(Clone, Copy)]
pub(super) struct EvenCurve {
    a: Scalar,
    b: Scalar,
}

fn is_square(f: &Fp, value: &Scalar) -> bool {
    f.is_square_vartime(value).has(0)
}

impl EvenCurve {
    /// The curve with a point of order 2 moved to (0, 0), or `None` if its order is odd.
    pub(super) fn new(polynomials: Polynomials, curve: &OwnedCurve) -> Result<Option<Self>> {
        let f = polynomials.f;
        let [a1, a2, a3, a4, a6] = &curve.codes();
        if [a1, a3, a6].into_iter().all(Zero::is_zero) {
            return Ok(Some(Self { a: f.constant(a2), b: f.constant(a4) }));
        }
        let short = curve.short(f);
        let moved_to =
            |root: Scalar| Self { a: f.times(3, &root), b: f.add(&f.times(3, &f.square(&root)), &short.a) };
        Ok(polynomials.roots(short.cubic(f))?.pop().map(moved_to))
    }

    pub(super) fn twisted(&self, f: &Fp, non_residue: &BigUint) -> Self {
        let d = f.constant(non_residue);
        Self { a: f.mul(&self.a, &d), b: f.mul(&self.b, &f.square(&d)) }
    }

    /// False only if the order is not 2^twos times an odd number.
    pub(super) fn may_have_twos(&self, f: &Fp, twos: u64) -> bool {
        let Self { a, b } = self;
        let Some(root) = f.sqrt_vartime(&f.sub(&f.square(a), &f.times(4, b))) else {
            return self.cyclic_twos(f, twos + 1) == twos;
        };
        // With three points of order 2, look for an isogenous curve that has only one. It has the same order.
        let second = f.mul(&f.sub(&root, a), &f.half());
        let third = f.sub(&second, &root);
        let moved_to =
            |x: Scalar| Self { a: f.add(a, &f.times(3, &x)), b: f.mul(&x, &f.add(&f.double(&x), a)) };
        match [*self, moved_to(second), moved_to(third)].into_iter().find(|curve| !is_square(f, &curve.b)) {
            Some(curve) => curve.quotient(f).cyclic_twos(f, twos + 1) == twos,
            // Frobenius is then 1 or −1 on the whole 4-torsion.
            None if is_square(f, &root) => twos >= 4,
            None => twos == 2,
        }
    }

    /// The curve's quotient by (0, 0).
    fn quotient(&self, f: &Fp) -> Self {
        Self { a: f.times(-2, &self.a), b: f.sub(&f.square(&self.a), &f.times(4, &self.b)) }
    }

    /// For a curve with one point of order 2: the power of 2 in its order, or `most` if that is less.
    ///
    /// A point has halves if its x is a square, or for (0, 0) if b is. Theirs have x + b/x = w, with
    /// w = 2x ± 2√(x² + ax + b) and w + a a square.
    fn cyclic_twos(&self, f: &Fp, most: u64) -> u64 {
        let Self { a, b } = self;
        let mut x = f.zero();
        let mut twos = 1;
        while twos < most && is_square(f, if twos == 1 { b } else { &x }) {
            twos += 1;
            if twos == most {
                break;
            }
            let root = f.sqrt_lanes_vartime(&f.add(&f.mul(&f.add(&x, a), &x), b)).0;
            let mut half_w = f.add(&x, &root);
            if !is_square(f, &f.add(&f.double(&half_w), a)) {
                half_w = f.sub(&x, &root);
            }
            x = f.add(&half_w, &f.sqrt_lanes_vartime(&f.sub(&f.square(&half_w), b)).0);
        }
        twos
    }
}
