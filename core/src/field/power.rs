//! Exponentiation with a public exponent.

use num_bigint::BigUint;

use super::{Elem, Field};

pub(super) fn sliding_window<F: Field + ?Sized>(f: &F, base: &Elem<F>, exponent: &BigUint) -> Elem<F> {
    // The width w that minimises 2^(w-1) + bits/(w+1) products.
    let width = match exponent.bits() {
        0..=24 => 1,
        25..=240 => 4,
        241..=672 => 5,
        _ => 6,
    };
    let mut odd_powers = vec![base.clone()];
    if width > 1 {
        let square = f.square(base);
        for index in 1..1 << (width - 1) {
            odd_powers.push(f.mul(&odd_powers[index - 1], &square));
        }
    }

    let mut power = f.one();
    let mut unread = exponent.bits();
    while unread > 0 {
        if !exponent.bit(unread - 1) {
            power = f.square(&power);
            unread -= 1;
            continue;
        }
        let mut low = unread.saturating_sub(width);
        while !exponent.bit(low) {
            low += 1;
        }
        let window = (low..unread).rev().fold(0, |window, bit| window << 1 | usize::from(exponent.bit(bit)));
        if unread == exponent.bits() {
            power = odd_powers[window / 2].clone();
        } else {
            for _ in low..unread {
                power = f.square(&power);
            }
            power = f.mul(&power, &odd_powers[window / 2]);
        }
        unread = low;
    }
    power
}
