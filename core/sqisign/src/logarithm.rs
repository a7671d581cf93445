//! Logarithms of roots of unity whose order is a power of 2, in F_p² with p ≡ −1 modulo that power.

use isoscope_algebra::field::bundle::{Bundles, MAX_VALUES};
use isoscope_algebra::field::{Elem, FiniteField, Mask, Ring, Spread};
use num_bigint::{BigInt, BigUint};

/// For each value and then each of `count` inputs, to a base of order 2^bits. The steps do not depend on the values.
pub(crate) fn logarithms<'a, F: Spread + FiniteField>(
    f: &Bundles<'a, F>,
    values: &Elem<Bundles<'a, F>>,
    base: &Elem<Bundles<'a, F>>,
    bits: u32,
    count: usize,
) -> Vec<Vec<BigInt>> {
    // For these roots of unity, the conjugate is the inverse.
    let inverse = f.map(base, |base| f.base.frobenius(base));
    let inverse_powers: Vec<_> =
        std::iter::successors(Some(inverse), |power| Some(f.square(power))).take(bits as usize).collect();
    let mut digits = Vec::with_capacity(bits as usize);
    by_halves(f, values.clone(), &inverse_powers, &mut digits);
    let logarithm = |value: usize, lane: usize| {
        let word = |digits: &[[Mask; MAX_VALUES]]| {
            digits.iter().rev().fold(0, |word, digit| word << 1 | u32::from(digit[value].has(lane)))
        };
        BigUint::new(digits.chunks(32).map(word).collect()).into()
    };
    (0..values.width()).map(|value| (0..count).map(|lane| logarithm(value, lane)).collect()).collect()
}

/// Pohlig and Hellman's. It appends one binary digit for each power, from the lowest.
fn by_halves<'a, F: Spread>(
    f: &Bundles<'a, F>,
    mut values: Elem<Bundles<'a, F>>,
    inverse_powers: &[Elem<Bundles<'a, F>>],
    digits: &mut Vec<[Mask; MAX_VALUES]>,
) {
    if let [minus_one] = inverse_powers {
        digits.push(f.zeros(&f.sub(&values, minus_one)));
        return;
    }
    let low = inverse_powers.len() / 2;
    let (high, start) = (inverse_powers.len() - low, digits.len());
    by_halves(f, f.square_repeatedly(values.clone(), high as u64), &inverse_powers[high..], digits);
    for (digit, power) in digits[start..].iter().zip(inverse_powers) {
        values = f.select_each(&digit[..values.width()], &f.mul(&values, power), &values);
    }
    by_halves(f, values, &inverse_powers[low..], digits);
}
