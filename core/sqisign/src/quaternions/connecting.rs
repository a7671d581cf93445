//! conj(I)·J, whose elements are the isogenies from the curve of J to that of I.

use std::array::from_fn;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::ideal::{Gaussian, InertIdeal, inverse};
use super::{Algebra, Quaternion, minkowski};

/// The lattice conj(I)·J. Its basis is dual to the Minkowski-reduced basis of the dual lattice, in reverse order. That
/// is the one of SQIsign 3.0, which depends only on the two curves, up to one sign.
pub(crate) struct Connecting {
    basis: [Quaternion; 4],
    /// The dual vectors' norms.
    dual_norms: [BigInt; 4],
    norm: BigInt,
}

impl Connecting {
    /// The norms must be odd and coprime.
    pub(crate) fn new(algebra: &Algebra, to: &InertIdeal, from: &InertIdeal) -> Option<Self> {
        let norm = &to.norm * &from.norm;
        // The product is the intersection. With G = 2x + (2y + 1)i, it has the (A + Bj)/2 for which A is BG in J,
        // and −conj(BG) in conj(I).
        let [of_to, of_from] = [to, from].map(|ideal| ideal.generator(algebra).halves()[0].clone());
        let modulus = 2 * &from.norm;
        let scale = inverse(&modulus, &to.norm)?;
        let join =
            |own: BigInt, other: BigInt| ((other - &own) * &scale).mod_floor(&to.norm) * &modulus + own;
        let [at_1, at_i] = [Gaussian::from(BigInt::from(1)), Gaussian::i()].map(|b| {
            let (own, other) = (&b * &of_from, -(b * &of_to).conj());
            [join(own.re, other.re), join(own.im, other.im)]
        });

        // The dual of the basis 2N, 2Ni, at_1 + j and at_i + k, times 2N. Its halves are exchanged, so that it has the
        // same weights.
        let (zero, one, twice_norm) = (BigInt::zero, || BigInt::from(1), || 2 * &norm);
        let dual = [
            [-&at_1[0], -&at_i[0], one(), zero()],
            [-&at_1[1], -&at_i[1], zero(), one()],
            [twice_norm(), zero(), zero(), zero()],
            [zero(), twice_norm(), zero(), zero()],
        ];
        let dot = |[a, b, c, d]: &[BigInt; 4], [e, f, g, h]: &[BigInt; 4]| {
            a * e + b * f + algebra.p() * (c * g + d * h)
        };
        let mut dual = minkowski::reduce(dual, algebra.weights());
        for index in 1..4 {
            if dot(&dual[0], &dual[index]).is_negative() {
                dual[index] = dual[index].each_ref().map(|entry| -entry);
            }
        }
        dual.reverse();

        let cofactors: [[BigInt; 4]; 4] = from_fn(|row| from_fn(|column| cofactor(&dual, row, column)));
        let determinant: BigInt =
            dual[0].iter().zip(&cofactors[0]).map(|(entry, cofactor)| entry * cofactor).sum();
        let divisor = determinant / twice_norm();
        let basis = cofactors.map(|[c, d, a, b]| Quaternion {
            algebra: algebra.clone(),
            twice: [a, b, c, d].map(|entry| entry / &divisor),
        });
        Some(Self { basis, dual_norms: dual.each_ref().map(|vector| dot(vector, vector)), norm })
    }

    /// Every element of at most this degree has coordinates of at most these sizes.
    pub(crate) fn radii(&self, degree: &BigInt) -> [BigInt; 4] {
        let divisor = &self.norm * self.basis[0].algebra.p();
        self.dual_norms.each_ref().map(|dual_norm| (dual_norm * degree / &divisor).sqrt())
    }

    /// The element with these coordinates in the basis, and its degree.
    pub(crate) fn element(&self, coordinates: [i64; 4]) -> (Quaternion, BigInt) {
        let part = |index: usize| {
            self.basis.iter().zip(coordinates).map(|(element, times)| &element.twice[index] * times).sum()
        };
        let element = Quaternion { algebra: self.basis[0].algebra.clone(), twice: from_fn(part) };
        let degree = element.norm() / &self.norm;
        (element, degree)
    }
}

fn cofactor(matrix: &[[BigInt; 4]; 4], row: usize, column: usize) -> BigInt {
    let entry = |down: usize, right: usize| &matrix[(row + 1 + down) % 4][(column + 1 + right % 3) % 4];
    let term = |first: usize| {
        entry(0, first)
            * (entry(1, first + 1) * entry(2, first + 2) - entry(1, first + 2) * entry(2, first + 1))
    };
    // Three rows or columns in cyclic order are an even permutation of their own order.
    let minor: BigInt = (0..3).map(term).sum();
    if (row + column).is_multiple_of(2) { minor } else { -minor }
}
