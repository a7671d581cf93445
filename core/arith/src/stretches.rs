//! The abscissas of evenly spaced multiples of a point, with a curve and a prime of its own in each lane. A count
//! over a small field is made of these, and takes a fifth of the time that it does on scalars.
//!
//! A value is an integer of either sign in a double. A fused multiply-add gives the exact low half of a product
//! (van der Hoeven, Lecerf and Quintin, doi:10.1145/2876503). The curve's formulas are Brier and Joye's
//! (doi:10.1007/3-540-45664-3_24).

use crate::backend::{Backend, WithDoubles, with_doubles};
use crate::isa::doubles::Lanes;

/// A product of two values below p then reduces to below 3p/4, and its quotient is below 2^51.
pub const MAX_BITS: u64 = 50;
/// A value fills this many vectors, whose work hides each other's latency.
const VECTORS: usize = 4;
/// Adding it rounds a number below 2^51 to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The multiples [(first + i)·step]P, for the point at x on y² = x³ + ax + b or its twist over F_p.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub p: u64,
    pub a: u64,
    pub b: u64,
    pub x: u64,
    pub step: u64,
    pub first: u64,
}

/// How many stretches one pass computes. `None` if the back end has no fused multiply-add.
pub fn lanes(backend: Backend) -> Option<usize> {
    struct Count;
    impl WithDoubles for Count {
        type Output = Option<usize>;

        fn call<const W: usize, L: Lanes<W>>(self, _: L) -> Self::Output {
            L::IS_FUSED.then_some(VECTORS * W)
        }
    }
    with_doubles(backend, Count)
}

/// For up to [`lanes`] stretches: a word for each of `length` abscissas, which tells it from the others of its curve.
/// A stretch that holds the point at infinity gives `None`. If `length` is 1, the word is 0.
pub fn abscissas(backend: Backend, stretches: &[Stretch], length: usize) -> Vec<Option<Vec<u64>>> {
    struct Pass<'a>(&'a [Stretch], usize);
    impl WithDoubles for Pass<'_> {
        type Output = Vec<Option<Vec<u64>>>;

        fn call<const W: usize, L: Lanes<W>>(self, lanes: L) -> Self::Output {
            if !L::IS_FUSED {
                unreachable!("such a back end has no lanes");
            }
            lanes.enter(
                #[inline(always)]
                || Curves::new(lanes, self.0).abscissas(self.1),
            )
        }
    }
    with_doubles(backend, Pass(stretches, length))
}

type Value<const W: usize, L> = [<L as Lanes<W>>::Vector; VECTORS];
/// (X : Z).
type Point<const W: usize, L> = [Value<W, L>; 2];

struct Curves<'a, const W: usize, L: Lanes<W>> {
    lanes: L,
    stretches: &'a [Stretch],
    minus_p: Value<W, L>,
    reciprocal: Value<W, L>,
    a: Value<W, L>,
    four_b: Value<W, L>,
}

/// Evaluates an expression for each vector. A closure might not be inlined, and so lose the instruction set.
macro_rules! each {
    ($lanes:expr, |$index:ident| $vector:expr) => {{
        let mut value = [$lanes.splat(0.0); VECTORS];
        for $index in 0..VECTORS {
            value[$index] = $vector;
        }
        value
    }};
}

impl<'a, const W: usize, L: Lanes<W>> Curves<'a, W, L> {
    #[inline(always)]
    fn new(lanes: L, stretches: &'a [Stretch]) -> Self {
        let zero = [lanes.splat(0.0); VECTORS];
        let mut curves = Self { lanes, stretches, minus_p: zero, reciprocal: zero, a: zero, four_b: zero };
        curves.minus_p = curves.load(|stretch| -(stretch.p as f64));
        curves.reciprocal = curves.load(|stretch| 1.0 / stretch.p as f64);
        curves.a = curves.load(|stretch| stretch.a as f64);
        curves.four_b = curves.reduce(curves.load(|stretch| 4.0 * stretch.b as f64));
        curves
    }

    /// Spare lanes repeat the last stretch.
    #[inline(always)]
    fn load(&self, number: impl Fn(&Stretch) -> f64) -> Value<W, L> {
        let mut numbers = [[0.0; W]; VECTORS];
        for (lane, place) in numbers.as_flattened_mut().iter_mut().enumerate() {
            *place = number(&self.stretches[lane.min(self.stretches.len() - 1)]);
        }
        each!(self.lanes, |i| self.lanes.load(&numbers[i]))
    }

    #[inline(always)]
    fn unpack(&self, value: Value<W, L>) -> [[f64; W]; VECTORS] {
        let mut numbers = [[0.0; W]; VECTORS];
        for (numbers, vector) in numbers.iter_mut().zip(value) {
            *numbers = self.lanes.unpack(vector);
        }
        numbers
    }

    #[inline(always)]
    fn constant(&self, number: f64) -> Value<W, L> {
        [self.lanes.splat(number); VECTORS]
    }

    /// Subtracts the nearest multiple of p.
    #[inline(always)]
    fn reduce(&self, a: Value<W, L>) -> Value<W, L> {
        let (l, rounder) = (self.lanes, self.lanes.splat(ROUNDER));
        each!(l, |i| l.mul_add(
            a[i],
            l.sub(l.mul_add(rounder, a[i], self.reciprocal[i]), rounder),
            self.minus_p[i]
        ))
    }

    #[inline(always)]
    fn add(&self, a: Value<W, L>, b: Value<W, L>) -> Value<W, L> {
        self.reduce(each!(self.lanes, |i| self.lanes.add(a[i], b[i])))
    }

    #[inline(always)]
    fn sub(&self, a: Value<W, L>, b: Value<W, L>) -> Value<W, L> {
        self.reduce(each!(self.lanes, |i| self.lanes.sub(a[i], b[i])))
    }

    #[inline(always)]
    fn mul(&self, a: Value<W, L>, b: Value<W, L>) -> Value<W, L> {
        let l = self.lanes;
        let high = each!(l, |i| l.mul(a[i], b[i]));
        let reduced = self.reduce(high);
        each!(l, |i| l.add(reduced[i], l.mul_add(l.sub(l.splat(-0.0), high[i]), a[i], b[i])))
    }

    /// `chosen` in the lanes where `bit` is 1, and `other` where it is 0.
    #[inline(always)]
    fn select(&self, bit: Value<W, L>, chosen: Value<W, L>, other: Value<W, L>) -> Value<W, L> {
        let l = self.lanes;
        each!(l, |i| l.mul_add(other[i], bit[i], l.sub(chosen[i], other[i])))
    }

    #[inline(always)]
    fn double(&self, [x, z]: Point<W, L>) -> Point<W, L> {
        let [xx, zz, two_xz] = [self.mul(x, x), self.mul(z, z), self.mul(self.add(x, x), z)];
        let [a_zz, four_b_zz] = [self.mul(self.a, zz), self.mul(self.four_b, zz)];
        let gap = self.sub(xx, a_zz);
        let cubic = self.mul(self.add(two_xz, two_xz), self.add(xx, a_zz));
        [self.sub(self.mul(gap, gap), self.mul(two_xz, four_b_zz)), self.add(cubic, self.mul(four_b_zz, zz))]
    }

    /// P + Q, from P, Q and P − Q.
    #[inline(always)]
    fn differential_add(
        &self,
        [x1, z1]: Point<W, L>,
        [x2, z2]: Point<W, L>,
        [x, z]: Point<W, L>,
    ) -> Point<W, L> {
        let [x1_z2, x2_z1, zz] = [self.mul(x1, z2), self.mul(x2, z1), self.mul(z1, z2)];
        let outer = self.mul(self.add(x1_z2, x2_z1), self.add(self.mul(x1, x2), self.mul(self.a, zz)));
        let numerator = self.add(self.add(outer, outer), self.mul(self.four_b, self.mul(zz, zz)));
        let gap = self.sub(x1_z2, x2_z1);
        let denominator = self.mul(gap, gap);
        [self.sub(self.mul(z, numerator), self.mul(x, denominator)), self.mul(z, denominator)]
    }

    #[inline(always)]
    fn bits(&self, scalar: impl Fn(&Stretch) -> u64) -> u32 {
        u64::BITS - self.stretches.iter().fold(0, |bits, stretch| bits | scalar(stretch)).leading_zeros()
    }

    /// [k]P and [k + 1]P.
    #[inline(always)]
    fn ladder(&self, point: Point<W, L>, scalar: impl Fn(&Stretch) -> u64 + Copy) -> [Point<W, L>; 2] {
        let [mut low, mut high] = [[self.constant(1.0), self.constant(0.0)], point];
        for index in (0..self.bits(scalar)).rev() {
            let bit = self.load(|stretch| (scalar(stretch) >> index & 1) as i32 as f64);
            let sum = self.differential_add(low, high, point);
            let double = self.double([self.select(bit, high[0], low[0]), self.select(bit, high[1], low[1])]);
            low = [self.select(bit, sum[0], double[0]), self.select(bit, sum[1], double[1])];
            high = [self.select(bit, double[0], sum[0]), self.select(bit, double[1], sum[1])];
        }
        [low, high]
    }

    /// Inverts by Fermat's little theorem.
    #[inline(always)]
    fn invert(&self, mut square: Value<W, L>) -> Value<W, L> {
        let mut power = self.constant(1.0);
        for index in 0..self.bits(|stretch| stretch.p) {
            let bit = self.load(|stretch| ((stretch.p - 2) >> index & 1) as i32 as f64);
            power = self.mul(power, self.select(bit, square, self.constant(1.0)));
            square = self.mul(square, square);
        }
        power
    }

    #[inline(always)]
    fn abscissas(&self, length: usize) -> Vec<Option<Vec<u64>>> {
        let point = [self.load(|stretch| stretch.x as f64), self.constant(1.0)];
        let [step, _] = self.ladder(point, |stretch| stretch.step);
        let [mut current, mut next] = self.ladder(step, |stretch| stretch.first);
        // Each X times the Z before it, and its own Z.
        let mut multiples = Vec::with_capacity(length);
        let mut product = self.constant(1.0);
        for _ in 0..length {
            multiples.push([self.mul(current[0], product), current[1]]);
            product = self.mul(product, current[1]);
            [current, next] = [next, self.differential_add(next, step, current)];
        }
        let products = self.unpack(product);
        let lanes = &products.as_flattened()[..self.stretches.len()];
        let mut words: Vec<_> =
            lanes.iter().map(|&product| (product != 0.0).then(|| vec![0; length])).collect();
        if length == 1 {
            return words;
        }
        let mut inverse = self.invert(product);
        for (index, &[x, z]) in multiples.iter().enumerate().rev() {
            let abscissas = self.unpack(self.add(self.mul(x, inverse), self.constant(0.0)));
            inverse = self.mul(inverse, z);
            for (words, x) in words.iter_mut().zip(abscissas.as_flattened()) {
                if let Some(words) = words {
                    words[index] = (x + ROUNDER).to_bits();
                }
            }
        }
        words
    }
}
