//! The operations of the shortest values, whose lengths are fixed as they compile. At these sizes a loop or a copy
//! would take as long as the arithmetic.

use std::array::from_fn;

use super::kernels::{self, Montgomery};
use crate::field::Reduced;
use crate::integer::limbs::{INLINE_WORDS, Limbs};

type Value = Reduced<Limbs>;

/// Below this size of p, one word holds a product of a degree up to 8 that is folded with no reduction.
pub(super) const MAX_FOLDED_BITS: u64 = 18;

#[inline(always)]
fn inline(write: impl FnOnce(&mut [u64; INLINE_WORDS])) -> Value {
    let mut words = [0; INLINE_WORDS];
    write(&mut words);
    Reduced(Limbs::Inline(words))
}

/// Adds values of `LENGTH` words, whose coordinates have `N`.
pub(super) fn add<const N: usize, const LENGTH: usize>(c: &Montgomery, a: &[u64], b: &[u64]) -> Value {
    inline(|out| kernels::add::<N>(c, &mut out[..LENGTH], &a[..LENGTH], &b[..LENGTH]))
}

pub(super) fn sub<const N: usize, const LENGTH: usize>(c: &Montgomery, a: &[u64], b: &[u64]) -> Value {
    inline(|out| kernels::sub::<N>(c, &mut out[..LENGTH], &a[..LENGTH], &b[..LENGTH]))
}

/// A call takes as long as a product of one word does.
#[inline(always)]
fn mul<const N: usize>(c: &Montgomery, out: &mut [u64], a: &[u64], b: &[u64]) {
    if N == 1 { kernels::mul::<1, 0>(c, out, a, b) } else { (c.table.mul)(c, out, a, b) }
}

#[inline(always)]
fn sum_of_two<const N: usize>(c: &Montgomery, out: &mut [u64], factors: [&[u64]; 4]) {
    if N == 1 { kernels::sum_of_two::<1, 0>(c, out, factors) } else { (c.table.sum_of_two)(c, out, factors) }
}

/// The product in F_p², where w² = constant + linear·w. A constant of `None` is −1, and such a linear term is 0.
#[inline(never)]
pub(super) fn quadratic_product<const N: usize>(
    c: &Montgomery,
    [constant, linear]: [Option<&[u64]>; 2],
    a: &[u64],
    b: &[u64],
) -> Value {
    let [(a0, a1), (b0, b1)] = [a[..2 * N].split_at(N), b[..2 * N].split_at(N)];
    let (mut folded, mut gain, mut raised) = ([0; N], [0; N], [0; N]);
    match constant {
        Some(constant) => mul::<N>(c, &mut folded, constant, a1),
        None => kernels::sub::<N>(c, &mut folded, &[0; N], a1),
    }
    let raised = linear.map_or(b0, |linear| {
        mul::<N>(c, &mut gain, linear, b1);
        kernels::add::<N>(c, &mut raised, b0, &gain);
        &raised
    });
    inline(|out| {
        sum_of_two::<N>(c, out, [a0, b0, &folded, b1]);
        sum_of_two::<N>(c, &mut out[N..], [a0, b1, a1, raised]);
    })
}

/// The product in an extension of the degree `K`. `folds` has the plain coordinates of w^K, ..., w^(2K − 2) in turn.
pub(super) fn narrow_product<const K: usize>(c: &Montgomery, folds: &[u64], a: &[u64], b: &[u64]) -> Value {
    let (a, b, folds) = (&a[..K], &b[..K], &folds[..K * (K - 1)]);
    let mut sums = [[0; K]; 2];
    for (place, a) in a.iter().enumerate() {
        sums.as_flattened_mut()[place..].iter_mut().zip(b).for_each(|(sum, b)| *sum += a * b);
    }
    let [low, high] = sums;
    let mut sums: [u64; K] = from_fn(|index| {
        (0..K - 1).fold(low[index], |sum, power| sum + high[power] * folds[power * K + index])
    });
    inline(|out| kernels::reduce_narrow(c, out, &mut sums))
}
