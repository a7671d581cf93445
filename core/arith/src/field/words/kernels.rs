//! Montgomery arithmetic on whole words, with R = 2^64 to the number of p's words.
//!
//! A modulus picks its table once. The loops of each width up to [`MAX_WORDS`] are unrolled, and the code above the
//! table is compiled once.

use std::array::from_fn;
use std::hint::select_unpredictable;

use num_bigint::BigUint;

use super::{MAX_WORDS, Scalar, Words, negated_inverse};
use crate::field::Reduced;
use crate::integer::binary_gcd::{self, AlmostInverse};
use crate::integer::limbs::{Limbs, mul_add};

/// As the width of a kernel, this stands for any that is known only at run time.
const ANY: usize = 0;
/// Below this size of p, one word holds a sum of 2^24 products.
const NARROW_BITS: u64 = 20;

pub(super) struct Montgomery {
    pub(super) p: Box<[u64]>,
    /// −1/p mod 2^64.
    negated_inverse: u64,
    /// Just under 1/`magnitude(p)`.
    reciprocal: f64,
    /// The words of an unreduced sum of products.
    pub(super) sum_words: usize,
    pub(super) table: Table,
}

/// Writes its result to the first list.
type Operation = fn(&Montgomery, &mut [u64], &[u64], &[u64]);

/// A list of words holds one value, or the coordinates of an extension's element. Values are below p.
#[derive(Clone, Copy)]
pub(super) struct Table {
    /// Coordinate by coordinate, like `sub`.
    pub(super) add: Operation,
    pub(super) sub: Operation,
    /// ab/R, for one value each. The first need only be below R.
    pub(super) mul: Operation,
    /// (ab + cd)/R.
    pub(super) sum_of_two: fn(&Montgomery, &mut [u64], [&[u64]; 4]),
    /// Adds the product of two polynomials to a list of unreduced sums.
    pub(super) accumulate: Operation,
    /// Each sum of the second list, over R.
    pub(super) reduce: fn(&Montgomery, &mut [u64], &mut [u64]),
}

/// The operations of [`Fp`](super::Fp), which return their results whole.
pub(super) struct ScalarTable {
    pub(super) add: fn(&Montgomery, &Words, &Words) -> Scalar,
    pub(super) sub: fn(&Montgomery, &Words, &Words) -> Scalar,
    pub(super) mul: fn(&Montgomery, &Words, &Words) -> Scalar,
    pub(super) dot: fn(&Montgomery, &[Scalar], &[Scalar]) -> Scalar,
    pub(super) convolve: fn(&Montgomery, &[Scalar], &[Scalar]) -> Scalar,
    pub(super) combine_words: fn(&Montgomery, &[u64], &[Scalar]) -> Scalar,
    pub(super) eliminate: fn(&Montgomery, &[Scalar; 3], &mut [Scalar], &[Scalar]),
}

macro_rules! by_width {
    ($($words:literal)*) => {
        static TABLES: [Table; MAX_WORDS] = [$(table::<$words, 0>()),*];
        /// The kernels for a p whose lower words are all ones, like SIKE's and SQIsign's. A product in F_p² takes a
        /// seventh less.
        static SPARSE_TABLES: [Table; MAX_WORDS] = [$(table::<$words, { sparse_words($words) }>()),*];
        static SCALAR_TABLES: [ScalarTable; MAX_WORDS] = [$(scalar_table::<$words, Wide<$words>>()),*];
    };
}

by_width!(1 2 3 4 5 6 7 8 9 10 11 12);

/// How many words of ones make a p of this width sparse.
const fn sparse_words(words: usize) -> usize {
    (words - 1) / 2
}

static WIDE_TABLE: Table = Table {
    add: add::<ANY>,
    sub: sub::<ANY>,
    mul: |c, out, a, b| sum_at_any_width(c, out, &[[a, b]]),
    sum_of_two: |c, out, [a, b, x, y]| sum_at_any_width(c, out, &[[a, b], [x, y]]),
    accumulate: accumulate::<ANY>,
    reduce: reduce::<ANY>,
};

/// Montgomery's method needs an odd modulus, so F_2 has R = 1.
static BINARY_TABLE: Table = Table {
    add: add::<1>,
    sub: sub::<1>,
    mul: |_, out, a, b| out[0] = a[0] & b[0],
    sum_of_two: |_, out, [a, b, x, y]| out[0] = a[0] & b[0] ^ x[0] & y[0],
    accumulate: accumulate_narrow,
    reduce: |_, out, sums| out.iter_mut().zip(sums).for_each(|(out, sum)| *out = *sum & 1),
};
static BINARY_SCALAR_TABLE: ScalarTable = scalar_table::<1, Parity>();

impl Montgomery {
    pub(super) fn new(modulus: &BigUint) -> Self {
        let p: Box<[u64]> = modulus.iter_u64_digits().collect();
        let words = p.len();
        let is_narrow = modulus.bits() <= NARROW_BITS;
        let table = match words {
            _ if !modulus.bit(0) => BINARY_TABLE,
            _ if is_narrow => Table { accumulate: accumulate_narrow, reduce: reduce_narrow, ..TABLES[0] },
            _ if words > MAX_WORDS => WIDE_TABLE,
            _ if p[..sparse_words(words)].iter().all(|&word| word == u64::MAX) => SPARSE_TABLES[words - 1],
            _ => TABLES[words - 1],
        };
        Self {
            negated_inverse: negated_inverse(p[0]),
            reciprocal: (1.0 - 1e-12) / magnitude(&p, 0),
            sum_words: if is_narrow { 1 } else { 2 * words + 1 },
            table,
            p,
        }
    }

    pub(super) fn scalar_table(&self) -> &'static ScalarTable {
        if self.p[0] & 1 == 0 { &BINARY_SCALAR_TABLE } else { &SCALAR_TABLES[self.p.len() - 1] }
    }

    /// R and R², modulo p.
    pub(super) fn radix_powers(&self, p: &BigUint) -> [BigUint; 2] {
        let r = (BigUint::from(1u32) << if p.bit(0) { 64 * self.p.len() } else { 0 }) % p;
        let square = &r * &r % p;
        [r, square]
    }

    /// The one value that `write` fills in.
    #[inline(always)]
    pub(super) fn written(&self, write: impl FnOnce(&mut [u64])) -> Limbs {
        let mut limbs = Limbs::zero(self.p.len());
        write(&mut limbs[..self.p.len()]);
        limbs
    }

    /// R is a square, so a value's own Jacobi symbol tells.
    pub(super) fn is_square(&self, a: &[u64]) -> bool {
        self.p[0] == 2 || binary_gcd::jacobi(&a[..self.p.len()], &self.p) >= 0
    }

    /// The inverse of an element. Zero maps to zero.
    pub(super) fn invert(&self, a: &[u64], r_squared: &[u64]) -> Limbs {
        let n = self.p.len();
        let found = if self.p[0] == 2 { None } else { binary_gcd::almost_inverse(&a[..n], &self.p) };
        let Some(AlmostInverse { mut cofactor, is_negative, halvings }) = found else {
            return Limbs::from_words(n, a.iter().copied());
        };
        if is_negative {
            cofactor = self.written(|out| (self.table.sub)(self, out, &self.p, &cofactor));
        }
        // R/a is R²/(aR), and there are at most log₂ R² halvings.
        let doublings = 128 * n - halvings as usize;
        for _ in 0..=doublings / (64 * n) {
            cofactor = self.written(|out| (self.table.mul)(self, out, &cofactor, r_squared));
        }
        let power = self.written(|out| out[doublings / 64 % n] = 1 << (doublings % 64));
        self.written(|out| (self.table.mul)(self, out, &power, &cofactor))
    }

    #[inline(always)]
    fn width<const N: usize>(&self) -> usize {
        if N == ANY { self.p.len() } else { N }
    }
}

const fn table<const N: usize, const ONES: usize>() -> Table {
    Table {
        add: add::<N>,
        sub: sub::<N>,
        mul: mul::<N, ONES>,
        sum_of_two: sum_of_two::<N, ONES>,
        accumulate: accumulate::<N>,
        reduce: reduce::<N>,
    }
}

#[inline(always)]
pub(super) fn mul<const N: usize, const ONES: usize>(c: &Montgomery, out: &mut [u64], a: &[u64], b: &[u64]) {
    out[..N].copy_from_slice(&interleaved::<N, ONES, 1>(c, [[low(a), low(b)]]));
}

#[inline(always)]
pub(super) fn sum_of_two<const N: usize, const ONES: usize>(
    c: &Montgomery,
    out: &mut [u64],
    [a, b, x, y]: [&[u64]; 4],
) {
    out[..N].copy_from_slice(&interleaved::<N, ONES, 2>(c, [[low(a), low(b)], [low(x), low(y)]]));
}

#[inline(always)]
fn low<const N: usize>(words: &[u64]) -> &[u64; N] {
    words.first_chunk().expect("a value has as many words as p")
}

/// Σ ab/R, with a row of the reduction after each row of the products, so that only N + 2 words are live. The lowest
/// `ONES` words of p are all ones: then −1/p is 1, and they add just the multiplier itself to the next word.
#[inline(always)]
fn interleaved<const N: usize, const ONES: usize, const TERMS: usize>(
    c: &Montgomery,
    terms: [[&[u64; N]; 2]; TERMS],
) -> [u64; N] {
    let p = low::<N>(&c.p);
    let (mut total, mut top) = ([0; N], 0);
    for row in 0..N {
        let mut high = u128::from(top);
        for [a, b] in terms {
            high += u128::from(add_multiple(&mut total, a[row], b, 0));
        }
        let multiplier = if ONES == 0 { total[0].wrapping_mul(c.negated_inverse) } else { total[0] };
        let carry = if ONES == 0 { 0 } else { multiplier };
        high += u128::from(add_multiple(&mut total[ONES..], multiplier, &p[ONES..], carry));
        total = from_fn(|index| if index < N - 1 { total[index + 1] } else { high as u64 });
        top = (high >> 64) as u64;
    }
    // The value is below (TERMS + 1)p.
    (0..TERMS).fold((total, top), |(total, top), _| lowered(c, total, top)).0
}

/// Adds word·b and `carry` to the sum, and returns the word that is carried out.
#[inline(always)]
fn add_multiple(sum: &mut [u64], word: u64, b: &[u64], mut carry: u64) -> u64 {
    for (sum, &b) in sum.iter_mut().zip(b) {
        (*sum, carry) = mul_add(word, b, *sum, carry);
    }
    carry
}

/// Subtracts p from the value whose word N is `top`, unless the value is below p.
#[inline(always)]
fn lowered<const N: usize>(c: &Montgomery, words: [u64; N], top: u64) -> ([u64; N], u64) {
    let mut difference = words;
    let borrow = subtract_words(&mut difference, low::<N>(&c.p));
    let (rest, keeps) = top.borrowing_sub(0, borrow);
    (
        from_fn(|index| select_unpredictable(keeps, words[index], difference[index])),
        if keeps { top } else { rest },
    )
}

/// Adds b if `is_wanted`, without a branch, which would be mispredicted half the time.
#[inline(always)]
fn add_words(a: &mut [u64], b: &[u64], is_wanted: bool) -> bool {
    let mut carry = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, carry) = a.carrying_add(select_unpredictable(is_wanted, b, 0), carry);
    }
    carry
}

#[inline(always)]
fn subtract_words(a: &mut [u64], b: &[u64]) -> bool {
    let mut borrow = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, borrow) = a.borrowing_sub(b, borrow);
    }
    borrow
}

/// Reduces a value below 2p, whose bit after its last word is `carry`.
#[inline(always)]
fn bring_below_p<const N: usize>(c: &Montgomery, words: &mut [u64], carry: bool) {
    if N == ANY {
        let borrow = subtract_words(words, &c.p);
        add_words(words, &c.p, borrow & !carry);
    } else {
        words.copy_from_slice(&lowered::<N>(c, *low(words), carry.into()).0);
    }
}

/// Calls `work` with each coordinate of a, in a place that it may change, and with that of b.
#[inline(always)]
fn each_coordinate<const N: usize>(
    n: usize,
    out: &mut [u64],
    [a, b]: [&[u64]; 2],
    work: impl Fn(&mut [u64], &[u64]),
) {
    for (out, (a, b)) in out.chunks_exact_mut(n).zip(a.chunks_exact(n).zip(b.chunks_exact(n))) {
        if N == ANY {
            out.copy_from_slice(a);
            work(out, b);
        } else {
            let mut words = *low::<N>(a);
            work(&mut words, b);
            out.copy_from_slice(&words);
        }
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(c: &Montgomery, out: &mut [u64], a: &[u64], b: &[u64]) {
    each_coordinate::<N>(
        c.width::<N>(),
        out,
        [a, b],
        #[inline(always)]
        |sum, b| {
            let carry = add_words(sum, b, true);
            bring_below_p::<N>(c, sum, carry);
        },
    );
}

#[inline(always)]
pub(super) fn sub<const N: usize>(c: &Montgomery, out: &mut [u64], a: &[u64], b: &[u64]) {
    let p = &c.p[..c.width::<N>()];
    each_coordinate::<N>(
        p.len(),
        out,
        [a, b],
        #[inline(always)]
        |difference, b| {
            let borrow = subtract_words(difference, b);
            add_words(difference, p, borrow);
        },
    );
}

/// Adds word·b, and `carry` at the word after b's last. Returns the carry out of that word.
#[inline(always)]
fn add_row(sum: &mut [u64], word: u64, b: &[u64], carry: bool) -> bool {
    let high = add_multiple(&mut sum[..b.len()], word, b, 0);
    let (top, carry) = sum[b.len()].carrying_add(high, carry);
    sum[b.len()] = top;
    carry
}

/// Adds ab to a sum of twice their words, and returns the carry.
#[inline(always)]
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) -> u64 {
    let mut carry = false;
    for (at, &word) in a.iter().enumerate() {
        carry = add_row(&mut sum[at..], word, b, carry);
    }
    carry.into()
}

/// Leaves sum/R in the upper half of the sum, whose next word is `top`. It is a sum of fewer than 2^32 products.
#[inline(always)]
fn reduce_sum<const N: usize>(c: &Montgomery, sum: &mut [u64], mut top: u64) {
    let p = &c.p[..c.width::<N>()];
    let mut carry = false;
    for at in 0..p.len() {
        let multiplier = sum[at].wrapping_mul(c.negated_inverse);
        carry = add_row(&mut sum[at..], multiplier, p, carry);
    }
    top += u64::from(carry);
    let words = &mut sum[p.len()..][..p.len()];
    // This is the quotient by p, or one less.
    let quotient = (magnitude(words, top) * c.reciprocal) as u32;
    let (mut high, mut borrow) = (0, false);
    for (word, &p) in words.iter_mut().zip(p) {
        let low;
        (low, high) = mul_add(p, quotient.into(), high, 0);
        (*word, borrow) = word.borrowing_sub(low, borrow);
    }
    bring_below_p::<N>(c, words, top.borrowing_sub(high, borrow).0 > 0);
}

/// The value in units of its last word but `top`.
#[inline(always)]
fn magnitude(words: &[u64], top: u64) -> f64 {
    const WORD: f64 = (1u128 << 64) as f64;
    let fraction = if words.len() > 1 { words[words.len() - 2] as f64 / WORD } else { 0.0 };
    f64::from(top as u32) * WORD + words[words.len() - 1] as f64 + fraction
}

fn accumulate<const N: usize>(c: &Montgomery, sums: &mut [u64], a: &[u64], b: &[u64]) {
    let n = c.width::<N>();
    for (place, a) in a.chunks_exact(n).enumerate() {
        for (sum, b) in sums[place * (2 * n + 1)..].chunks_exact_mut(2 * n + 1).zip(b.chunks_exact(n)) {
            sum[2 * n] += add_product(sum, a, b);
        }
    }
}

fn reduce<const N: usize>(c: &Montgomery, out: &mut [u64], sums: &mut [u64]) {
    let n = c.width::<N>();
    for (out, sum) in out.chunks_exact_mut(n).zip(sums.chunks_exact_mut(2 * n + 1)) {
        reduce_sum::<N>(c, sum, sum[2 * n]);
        out.copy_from_slice(&sum[n..2 * n]);
    }
}

fn sum_at_any_width(c: &Montgomery, out: &mut [u64], terms: &[[&[u64]; 2]]) {
    let n = c.p.len();
    let mut sum = Limbs::zero(c.sum_words);
    terms.iter().for_each(|[a, b]| accumulate::<ANY>(c, &mut sum, &a[..n], &b[..n]));
    reduce::<ANY>(c, out, &mut sum);
}

/// The casts tell the compiler that it may use vectors of 32-bit products.
fn accumulate_narrow(_: &Montgomery, sums: &mut [u64], a: &[u64], b: &[u64]) {
    for (place, &a) in a.iter().enumerate() {
        for (sum, &b) in sums[place..].iter_mut().zip(b) {
            *sum += u64::from(a as u32) * u64::from(b as u32);
        }
    }
}

#[inline]
pub(super) fn reduce_narrow(c: &Montgomery, out: &mut [u64], sums: &mut [u64]) {
    for (out, &mut sum) in out.iter_mut().zip(sums) {
        // It is at most p.
        let (_, value) = mul_add(sum.wrapping_mul(c.negated_inverse), c.p[0], sum, 0);
        *out = value.min(value.wrapping_sub(c.p[0]));
    }
}

const fn scalar_table<const N: usize, S: Sum>() -> ScalarTable {
    ScalarTable {
        add: |c, a, b| widen::<N>(|out| add::<N>(c, out, &a.0, &b.0)),
        sub: |c, a, b| widen::<N>(|out| sub::<N>(c, out, &a.0, &b.0)),
        mul: S::product,
        dot: |c, a, b| a.iter().zip(b).fold(S::ZERO, |sum, (a, b)| sum.plus(a, b)).reduce(c),
        convolve: |c, a, b| {
            a.iter().zip(b.iter().rev()).fold(S::ZERO, |sum, (a, b)| sum.plus(a, b)).reduce(c)
        },
        combine_words: |c, words, weights| {
            words
                .iter()
                .zip(weights)
                .fold(S::ZERO, |sum, (&word, weight)| sum.plus_word(word, weight))
                .reduce(c)
        },
        eliminate: |c, [own, level, shifted], a, b| {
            for (a, b) in a.iter_mut().zip(b.windows(2)) {
                *a = S::ZERO.plus(own, a).plus(level, &b[1]).plus(shifted, &b[0]).reduce(c);
            }
        },
    }
}

#[inline(always)]
fn widen<const N: usize>(write: impl FnOnce(&mut [u64; N])) -> Scalar {
    let mut words = [0; N];
    write(&mut words);
    Reduced(Words(from_fn(|index| if index < N { words[index] } else { 0 })))
}

/// An unreduced sum of products of scalars.
trait Sum: Sized {
    const ZERO: Self;

    fn plus(self, a: &Words, b: &Words) -> Self;
    fn plus_word(self, word: u64, b: &Words) -> Self;
    /// The sum over R.
    fn reduce(self, c: &Montgomery) -> Scalar;

    fn product(c: &Montgomery, a: &Words, b: &Words) -> Scalar {
        Self::ZERO.plus(a, b).reduce(c)
    }
}

/// A sum in F_2.
struct Parity(u64);

impl Sum for Parity {
    const ZERO: Self = Self(0);

    fn plus(self, a: &Words, b: &Words) -> Self {
        self.plus_word(a.0[0], b)
    }

    fn plus_word(self, word: u64, b: &Words) -> Self {
        Self(self.0 ^ (word & b.0[0]))
    }

    fn reduce(self, _: &Montgomery) -> Scalar {
        widen(|out| *out = [self.0])
    }
}

/// A sum of 2N + 1 words.
struct Wide<const N: usize> {
    halves: [[u64; N]; 2],
    top: u64,
}

impl<const N: usize> Sum for Wide<N> {
    const ZERO: Self = Self { halves: [[0; N]; 2], top: 0 };

    #[inline(always)]
    fn plus(mut self, a: &Words, b: &Words) -> Self {
        self.top += add_product(self.halves.as_flattened_mut(), &a.0[..N], &b.0[..N]);
        self
    }

    #[inline(always)]
    fn plus_word(mut self, word: u64, b: &Words) -> Self {
        // So short a sum cannot carry out of word N + 1.
        let carry = u64::from(add_row(self.halves.as_flattened_mut(), word, &b.0[..N], false));
        *self.halves[1].get_mut(1).unwrap_or(&mut self.top) += carry;
        self
    }

    #[inline(always)]
    fn reduce(mut self, c: &Montgomery) -> Scalar {
        reduce_sum::<N>(c, self.halves.as_flattened_mut(), self.top);
        widen(|out| *out = self.halves[1])
    }

    fn product(c: &Montgomery, a: &Words, b: &Words) -> Scalar {
        widen(|out| *out = interleaved::<N, 0, 1>(c, [[low(&a.0), low(&b.0)]]))
    }
}
