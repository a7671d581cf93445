//! Formulas for F_p(i), on pairs [a, b] that stand for a + bi. A field may have faster ones of its own.

use super::{Elem, Ring};

pub type Pair<F> = [Elem<F>; 2];

/// Karatsuba's product, in 3M.
pub fn mul<F: Ring + ?Sized>(f: &F, [a, b]: &Pair<F>, [c, d]: &Pair<F>) -> Pair<F> {
    let ac = f.mul(a, c);
    let bd = f.mul(b, d);
    let all = f.mul(&f.add_loose(a, b), &f.add_loose(c, d));
    [f.sub(&ac, &bd), f.sub(&all, &f.add(&ac, &bd))]
}

/// A square, in 2M.
pub fn square<F: Ring + ?Sized>(f: &F, [a, b]: &Pair<F>) -> Pair<F> {
    let [sum, difference] = f.hadamard(a, b);
    [f.mul(&sum, &difference), f.mul(&f.add_loose(a, a), b)]
}

pub fn add<F: Ring + ?Sized>(f: &F, [a, b]: &Pair<F>, [c, d]: &Pair<F>) -> Pair<F> {
    [f.add(a, c), f.add(b, d)]
}

pub fn sub<F: Ring + ?Sized>(f: &F, [a, b]: &Pair<F>, [c, d]: &Pair<F>) -> Pair<F> {
    [f.sub(a, c), f.sub(b, d)]
}
