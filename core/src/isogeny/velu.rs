//! The image of an isogeny from its kernel polynomial, in any characteristic: Vélu's formulas, in
//! Kohel's form with symmetric functions.

use num_bigint::{BigInt, BigUint};

use crate::curve::model::Model;
use crate::error::{Error, Result};

/// `kernel` is monic, with coefficients from the constant term up, and `degree` is a prime.
pub(super) fn image(curve: &Model, degree: u32, kernel: &[BigUint]) -> Result<Model> {
    let ([a1, a2, a3, a4, a6], [b2, b4, b6, _]) =
        (curve.ainvs.clone().map(BigInt::from), curve.b_invariants());
    let n = kernel.len() - 1;
    let [c1, c2, c3] = [1, 2, 3].map(|k| n.checked_sub(k).map_or(BigInt::ZERO, |i| kernel[i].clone().into()));
    let (v, w): (BigInt, BigInt) = if degree == 2 {
        let (p, x) = (BigInt::from(curve.p.clone()), -c1);
        // The point is its own negative; over F_2 the equation gives y instead, as y² = y.
        let y: BigInt =
            if p.bit(0) { (&a1 * &x + &a3) * ((p - 1) / 2) } else { ((&x + &a2) * &x + &a4) * &x + &a6 };
        let v: BigInt = 3 * x.pow(2) + 2 * &a2 * &x + &a4 - &a1 * y;
        (v.clone(), x * v)
    } else {
        let (s1, s2, s3): (BigInt, BigInt, BigInt) =
            (-&c1, c1.pow(2) - 2 * &c2, 3 * &c1 * c2 - c1.pow(3) - 3 * c3);
        (6 * &s2 + &b2 * &s1 + n * &b4, 10 * s3 + 2 * &b2 * s2 + 3 * b4 * s1 + n * b6)
    };
    let ainvs = [a1, a2, a3, a4 - 5 * &v, a6 - b2 * v - 7 * w];
    Model::general(&curve.p, ainvs).ok_or_else(|| Error::self_check("an isogeny's image is singular"))
}
