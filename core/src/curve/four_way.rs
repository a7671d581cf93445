//! The 4-way ladder of Hışıl, Eğrice and Yassı: one step of one ladder is two vector products and
//! one vector squaring, for any curve constant.
//!
//! With (X₂ : Z₂) doubled, (X₃ : Z₃) added to it, and the difference (x : 1), the four lanes are:
//!
//! ```text
//! pairs     X₂+Z₂      X₂−Z₂      X₃+Z₃    X₃−Z₃        call these  a, b, c, d
//! M         a²         b²         ad       bc
//! sums      s = a²+b²  e = a²−b²  ad+bc    ad−bc        call the last two  u, v
//! S         s²         e²         u²       v²
//! M         s·2e       e²·A       u²·1     v²·x
//! ```
//!
//! The sum is (u² : xv²), and the double is (s² − e² : 2se + Ae²), four times Montgomery's.

use num_bigint::BigUint;

use crate::error::Result;
use crate::field::Elem;
use crate::field::quad::{Quad, Recipe};
use crate::observer::{Observer, checkpoint};

/// The next pairs, from the squares (twice) and the last products (twice).
struct Pairs;

impl Recipe<4> for Pairs {
    const TERMS: [[(u8, i8); 4]; 4] = [
        [(0, 1), (0, 1), (2, 0), (2, 0)],
        [(1, -1), (1, -1), (3, 0), (3, 0)],
        [(0, 1), (0, -1), (2, 1), (2, 1)],
        [(1, 1), (1, -1), (3, 1), (3, -1)],
    ];
}

/// Two Hadamard transforms.
struct Sums;

impl Recipe<2> for Sums {
    const TERMS: [[(u8, i8); 4]; 2] = [[(0, 1), (0, 1), (2, 1), (2, 1)], [(1, 1), (1, -1), (3, 1), (3, -1)]];
}

/// (2e, A, 1, x), from the first products (twice) and the constants.
struct Factors;

impl Recipe<3> for Factors {
    const TERMS: [[(u8, i8); 4]; 3] = [
        [(0, 2), (1, 0), (2, 0), (3, 0)],
        [(1, -2), (0, 0), (3, 0), (2, 0)],
        [(0, 0), (1, 1), (2, 1), (3, 1)],
    ];
}

/// [k](x : 1) on y² = x³ + Ax² + x, for x ≠ 0, as the integers (X, Z).
/// The steps do not depend on the scalar's bits, only on their number.
pub(crate) fn ladder<F: Quad>(
    f: &F,
    a: &BigUint,
    x: &BigUint,
    k: &BigUint,
    observer: &dyn Observer,
) -> Result<(BigUint, BigUint)> {
    let (p, one) = (f.modulus().value(), BigUint::from(1u32));
    let constants = f.load(&[BigUint::ZERO, a.clone(), one.clone(), x.clone()]);
    let (pairs_bias, sums_bias, factors_bias) =
        (f.bias::<Pairs, 4>(), f.bias::<Sums, 2>(), f.bias::<Factors, 3>());

    let start: Elem<F> = f.load(&[one.clone(), one, (x + 1u32) % p, x - 1u32]);
    let mut pairs = (*start).clone();
    let (mut first, mut squares, mut last) = (f.zero(), f.zero(), f.zero());
    let mut previous_bit = false;
    for index in (0..k.bits()).rev() {
        checkpoint(observer)?;
        // The swap is folded into the shuffles that the step needs anyway.
        let swap = 2 * u8::from(k.bit(index) ^ previous_bit);
        previous_bit = k.bit(index);
        let left = f.permute(&pairs, [0, 1, 3, 2].map(|lane| lane ^ swap));
        let right = f.permute(&pairs, [0, 1, 0, 1].map(|lane| lane ^ swap));

        f.mul_into(&mut first, &left, &right);
        let sums = f.mix(&sums_bias, [&first, &first]);
        let factors = f.mix(&factors_bias, [&first, &first, &constants]);
        f.square_into(&mut squares, &sums);
        f.mul_into(&mut last, &f.splice(&sums, &squares), &factors);
        pairs = f.mix(&pairs_bias, [&squares, &squares, &last, &last]);
    }
    let swap = 2 * u8::from(previous_bit);
    let result = f.permute(&pairs, [0, 1, 2, 3].map(|lane| lane ^ swap));
    let halves = f.read(&f.mul(&result, &f.half()));
    Ok(((&halves[0] + &halves[1]) % p, (&halves[0] + p - &halves[1]) % p))
}
