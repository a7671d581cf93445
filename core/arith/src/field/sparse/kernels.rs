//! Montgomery arithmetic for p = c·2^(64(N − 1)) − 1 with 5p below R = 2^(64N).
//!
//! Reducing a word takes one product, not N + 1, and the spare bits let a sum enter a product as it is.

use std::array::from_fn;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Element, Pair, Words};
use crate::backend::{self, Backend, WithScalars};
use crate::field::Reduced;
use crate::isa::scalars::Scalars;
use crate::unroll::{below, unroll};

/// Each operation of F_p(i) is one call, which writes its result in place.
pub(super) trait Kernels: Send + Sync + RefUnwindSafe + UnwindSafe {
    fn add(&self, a: &Words, b: &Words) -> Element;
    fn sub(&self, a: &Words, b: &Words) -> Element;
    fn mul(&self, a: &Words, b: &Words) -> Element;
    fn square_repeatedly(&self, a: &Words, times: u64) -> Element;
    fn complex_add(&self, a: &Pair, b: &Pair) -> Pair;
    fn complex_sub(&self, a: &Pair, b: &Pair) -> Pair;
    fn complex_mul(&self, a: &Pair, b: &Pair) -> Pair;
    fn complex_square(&self, a: &Pair) -> Pair;
}

/// The kernels for p, with log₂ R. `None` unless p is c·2^(64(N − 1)) − 1 with 5p below R, in a width that is built.
pub(super) fn select(p: &[u64], backend: Backend) -> Option<(Box<dyn Kernels>, usize)> {
    let (&top, lower) = p.split_last()?;
    let has_form = top < u64::MAX / 5 && lower.iter().all(|&word| word == u64::MAX);
    let kernels =
        has_form.then(|| backend::with_scalars(backend, Select { words: p.len(), c: top + 1 }))??;
    Some((kernels, if lower.is_empty() { 0 } else { 64 * p.len() }))
}

struct Select {
    words: usize,
    c: u64,
}

impl WithScalars for Select {
    type Output = Option<Box<dyn Kernels>>;

    fn call<S: Scalars>(self, scalars: S) -> Self::Output {
        let Self { words, c } = self;
        match words {
            1 => Some(Box::new(Sparse::<1, S> { scalars, c })),
            4 => Some(Box::new(Sparse::<4, S> { scalars, c })),
            6 => Some(Box::new(Sparse::<6, S> { scalars, c })),
            8 => Some(Box::new(Sparse::<8, S> { scalars, c })),
            _ => None,
        }
    }
}

struct Sparse<const N: usize, S> {
    scalars: S,
    c: u64,
}

impl<const N: usize, S> Sparse<N, S> {
    #[inline(always)]
    fn p(&self) -> [u64; N] {
        from_fn(|index| if index < N - 1 { u64::MAX } else { self.c - 1 })
    }

    /// a − b in [0, p), for a difference in [−p, p). A branch would be mispredicted half the time.
    #[inline(always)]
    fn minus(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (words, is_negative) = difference(a, b);
        let mask = u64::from(is_negative).wrapping_neg();
        sum(&words, &self.p().map(|word| word & mask))
    }

    #[inline(always)]
    fn plus(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.minus(&sum(a, b), &self.p())
    }

    /// Σ a·b / R. The sum must be at most 4p², so that it reduces to less than 2p, and the b's must sum to
    /// at most 2p, so that each partial total stays below 3p.
    #[inline(always)]
    fn dot<const TERMS: usize>(&self, terms: [[&[u64; N]; 2]; TERMS]) -> [u64; N] {
        // A p of one word has no zero word in p + 1, and R = 1.
        if N == 1 {
            let total: u128 = terms.iter().map(|[a, b]| u128::from(a[0]) * u128::from(b[0])).sum();
            return [(total % u128::from(self.c - 1)) as u64; N];
        }
        let mut total = [0; N];
        for row in 0..N {
            let mut top = 0;
            for [a, b] in terms {
                let mut carry = 0;
                for (word, &factor) in total.iter_mut().zip(b) {
                    (*word, carry) = a[row].carrying_mul_add(factor, *word, carry);
                }
                top += carry;
            }
            total = self.without_lowest_word(total, top);
        }
        debug_assert!(total[N - 1] < 2 * self.c);
        self.minus(&total, &self.p())
    }

    /// a²/R, for a below 2p. It is below 2p again, so a run of squarings needs no comparison. Row i is
    /// aᵢ times (aᵢ, and twice the words above it), so each partial total stays below 5p.
    #[inline(always)]
    fn loose_square(&self, a: &[u64; N]) -> [u64; N] {
        if N == 1 {
            return self.dot([[a, a]]);
        }
        let twice = sum(a, a);
        let mut total = [0; N];
        unroll!(ROW < N => {
            let mut carry = 0;
            for index in ROW..N {
                let factor = match index - ROW {
                    0 => a[index],
                    1 => a[index] << 1,
                    _ => twice[index],
                };
                (total[index], carry) = a[ROW].carrying_mul_add(factor, total[index], carry);
            }
            total = self.without_lowest_word(total, carry);
        });
        debug_assert!(total[N - 1] < 2 * self.c);
        total
    }

    /// One step of Montgomery's reduction, on `total` with `top` as its word N.
    #[inline(always)]
    fn without_lowest_word(&self, mut total: [u64; N], top: u64) -> [u64; N] {
        let high;
        (total[N - 1], high) = total[0].carrying_mul_add(self.c, total[N - 1], 0);
        from_fn(|index| if index < N - 1 { total[index + 1] } else { top + high })
    }
}

impl<const N: usize, S: Scalars> Kernels for Sparse<N, S> {
    fn add(&self, a: &Words, b: &Words) -> Element {
        widen(self.plus(low(a), low(b)))
    }

    fn sub(&self, a: &Words, b: &Words) -> Element {
        widen(self.minus(low(a), low(b)))
    }

    fn mul(&self, a: &Words, b: &Words) -> Element {
        self.scalars.enter(
            #[inline(always)]
            || widen(self.dot([[low(a), low(b)]])),
        )
    }

    fn square_repeatedly(&self, a: &Words, times: u64) -> Element {
        self.scalars.enter(
            #[inline(always)]
            || {
                let mut power = *low(a);
                for _ in 0..times {
                    power = self.loose_square(&power);
                }
                widen(self.minus(&power, &self.p()))
            },
        )
    }

    fn complex_add(&self, [a, b]: &Pair, [c, d]: &Pair) -> Pair {
        [widen(self.plus(low(a), low(c))), widen(self.plus(low(b), low(d)))]
    }

    fn complex_sub(&self, [a, b]: &Pair, [c, d]: &Pair) -> Pair {
        [widen(self.minus(low(a), low(c))), widen(self.minus(low(b), low(d)))]
    }

    /// Four products with two reductions are quicker than Karatsuba's three with three.
    fn complex_mul(&self, x: &Pair, y: &Pair) -> Pair {
        self.scalars.enter(
            #[inline(always)]
            || {
                let [a, b] = [low(&x[0]), low(&x[1])];
                let [c, d] = [low(&y[0]), low(&y[1])];
                let (minus_d, _) = difference(&self.p(), d);
                [widen(self.dot([[a, c], [b, &minus_d]])), widen(self.dot([[a, d], [b, c]]))]
            },
        )
    }

    fn complex_square(&self, x: &Pair) -> Pair {
        self.scalars.enter(
            #[inline(always)]
            || {
                let [a, b] = [low(&x[0]), low(&x[1])];
                let (minus_b, _) = difference(&self.p(), b);
                [widen(self.dot([[&sum(a, b), &sum(a, &minus_b)]])), widen(self.dot([[&sum(a, a), b]]))]
            },
        )
    }
}

#[inline(always)]
fn low<const N: usize>(a: &Words) -> &[u64; N] {
    a.0.first_chunk().expect("every width fits")
}

#[inline(always)]
fn widen<const N: usize>(words: [u64; N]) -> Element {
    Reduced(Words(from_fn(|index| if index < N { words[index] } else { 0 })))
}

#[inline(always)]
fn sum<const N: usize>(a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    let mut words = *a;
    let mut carry = false;
    for (word, &other) in words.iter_mut().zip(b) {
        (*word, carry) = word.carrying_add(other, carry);
    }
    words
}

#[inline(always)]
fn difference<const N: usize>(a: &[u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let mut words = *a;
    let mut borrow = false;
    for (word, &other) in words.iter_mut().zip(b) {
        (*word, borrow) = word.borrowing_sub(other, borrow);
    }
    (words, borrow)
}
