//! The 4-way ladder of Hışıl, Eğrice and Yassı (ePrint 2020/388): one step of one ladder is two
//! vector products and one vector squaring, for any curve constant.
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
use crate::field::lanes::four_way::{FACTORS, PAIRS, SUMS};
use crate::field::lanes::{Climb, CrossLane, Route};
use crate::field::{Elem, Mask};
use crate::observer::{Observer, checkpoint};

const STEPS_A_CHECKPOINT: usize = 24;

/// [k](x : 1) on y² = x³ + Ax² + x, for x ≠ 0, as the integers (X, Z).
/// The steps do not depend on the scalar's bits, only on their number.
pub fn ladder<F: CrossLane>(
    f: &F,
    a: &BigUint,
    x: &BigUint,
    k: &BigUint,
    observer: &dyn Observer,
) -> Result<(BigUint, BigUint)> {
    let p = f.p();
    let one = BigUint::from(1u32);
    let constants = f.load(&[BigUint::ZERO, a.clone(), one.clone(), x.clone()]);
    let mut pairs = f.load(&[one.clone(), one, (x + 1u32) % p, x - 1u32]).into_loose();
    let changes = (k ^ (k >> 1u32)).to_radix_be(2);
    for swaps in changes[..k.bits() as usize].chunks(STEPS_A_CHECKPOINT) {
        checkpoint(observer)?;
        let at_once = f.climb(Climb::Affine, &pairs, &constants, swaps);
        pairs = at_once
            .unwrap_or_else(|| swaps.iter().fold(pairs, |pairs, &swap| step(f, &pairs, &constants, swap)));
    }
    let result = f.shuffle_loose(&pairs, Route::in_fours([0, 1, 2, 3]).flipped(2 * u32::from(k.bit(0))));
    let halves = f.read(&f.mul(&result, &f.half()));
    Ok(((&halves[0] + &halves[1]) % p, (&halves[0] + p - &halves[1]) % p))
}

fn step<F: CrossLane>(f: &F, pairs: &F::Loose, constants: &Elem<F>, swap: u8) -> F::Loose {
    // The swap is folded into the shuffles that the step needs anyway.
    let flip = 2 * u32::from(swap);
    let left = f.shuffle_loose(pairs, Route::in_fours([0, 1, 3, 2]).flipped(flip));
    let right = f.shuffle_loose(pairs, Route::in_fours([0, 1, 0, 1]).flipped(flip));

    let first = f.mul(&left, &right);
    let sums = f.combine(&SUMS, [&first, &first], 0);
    let factors = f.combine(&FACTORS, [&first, &first, constants], 0);
    let squares = f.square(&sums);
    let last = f.mul(&f.select_loose(Mask::first(1), &sums, &squares), &factors);
    f.combine(&PAIRS, [&squares, &squares, &last, &last], 0)
}
