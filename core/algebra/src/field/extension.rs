//! F_p[w]/m for public values, at any size of p. Degree 1 is among them, so what is written for this field
//! alone serves every other, and is compiled once.

use std::cmp::Ordering;
use std::sync::OnceLock;

use isoscope_arith::residue::Folding;
use num_bigint::{BigInt, BigUint, Sign};

use super::sqrt::{RootTable, lucas_root};
use super::words::{self, ExtensionKernels, Fp, Scalar, WordFp, Words};
use super::{Field, FiniteField, Mask, Modulus, Reduced, Ring, one_exact_lane};
use crate::integer::limbs::{Limbs, integer_of_words};

pub const MAX_DEGREE: usize = 24;

/// An element of an [`Extension`].
pub type Value = Reduced<Limbs>;

pub struct Extension {
    kernels: ExtensionKernels,
    degree: usize,
    one: Value,
    /// F_p, if this is a larger field.
    pub(super) base: Option<Field>,
    modulus: Modulus,
    q: BigUint,
    /// How products fold by the modulus, if polynomials over this field can be held on residue planes.
    pub(crate) folding: Option<Folding>,
    /// 1, w^p, w^2p, ...
    frobenius: OnceLock<Vec<Value>>,
    /// This table and `roots` are made only for F_p.
    words: OnceLock<Box<Fp>>,
    roots: RootTable<Limbs>,
}

impl Extension {
    /// `lower` is the monic modulus without its leading 1. F_p has none.
    pub(super) fn new(p: BigUint, base: Option<Field>, lower: &[BigUint]) -> Self {
        let degree = lower.len().max(1);
        let first: Vec<_> = lower.iter().map(|term| (&p - term) % &p).collect();
        let times_w = |power: &Vec<BigUint>| {
            let top = power.last()?;
            let shifted = [&BigUint::ZERO].into_iter().chain(power);
            Some(shifted.zip(&first).map(|(term, folded)| (term + top * folded) % &p).collect())
        };
        let powers: Vec<Vec<_>> =
            std::iter::successors((degree > 1).then(|| first.clone()), times_w).take(degree - 1).collect();
        let least = |term: &BigUint| match term * 2u32 > p {
            true => -BigInt::from(&p - term),
            false => BigInt::from(term.clone()),
        };
        let folding = Folding(powers.iter().map(|power| power.iter().map(least).collect()).collect());
        let has_planes = if degree == 1 { p.bits() <= words::MAX_BITS } else { folding.fits(&p) };
        let kernels = ExtensionKernels::new(&p, &powers);
        Self {
            one: kernels.of_word(1),
            kernels,
            degree,
            base,
            q: if degree == 1 { p.clone() } else { p.pow(degree as u32) },
            modulus: Modulus::new(p),
            folding: has_planes.then_some(folding),
            frobenius: OnceLock::new(),
            words: OnceLock::new(),
            roots: RootTable::default(),
        }
    }

    /// Whether long polynomials are multiplied on residue planes. If not, a product takes quadratic time.
    pub fn has_planes(&self) -> bool {
        self.folding.is_some()
    }

    #[inline]
    pub fn kernels(&self) -> &ExtensionKernels {
        &self.kernels
    }

    /// This field with every operation inlined, if it is an F_p of one word.
    #[inline]
    pub fn word(&self) -> Option<&WordFp> {
        self.kernels.word()
    }

    fn prime(&self) -> &Self {
        self.base.as_ref().map_or(self, Field::general)
    }

    /// F_p as polynomials take it, for a p of up to 768 bits.
    pub(crate) fn words(&self) -> &Fp {
        self.prime().words.get_or_init(|| Fp::new(self.p()).into())
    }

    #[inline]
    fn exact<'a>(&self, a: &'a Limbs) -> &'a [u64] {
        &a[..self.kernels.length()]
    }

    /// The first coordinate, as a value of F_p.
    fn constant_term(&self, a: &Value) -> Value {
        self.prime().kernels.of_words(a.iter().copied())
    }

    /// The product with a value of F_p.
    fn scale(&self, a: &Value, factor: &[u64]) -> Value {
        self.kernels.scale(self.exact(a), factor)
    }

    /// The image of a value under the linear map that takes 1, w, w², ... to these.
    pub fn substitute(&self, a: &Value, images: &[Value]) -> Value {
        let terms = self.exact(a).chunks(self.kernels.width()).zip(images);
        self.kernels.sum_of_products(&mut terms.map(|(coordinate, image)| [coordinate, self.exact(image)]))
    }

    /// Σ cv, for values c of F_p.
    pub fn combine(&self, scalars: &[Value], values: &[Value]) -> Value {
        let terms = scalars.iter().zip(values).filter(|(scalar, _)| !scalar.is_zero());
        self.kernels.sum_of_products(&mut terms.map(|(c, v)| [&c[..self.kernels.width()], self.exact(v)]))
    }

    /// w, for a degree above 1.
    pub fn generator(&self) -> Value {
        self.decode(self.p())
    }

    /// Whether a value lies in F_p.
    pub fn is_constant(&self, a: &Value) -> bool {
        self.exact(a)[self.kernels.width()..].iter().all(|&word| word == 0)
    }

    /// Orders values as their codes are ordered.
    pub fn compare(&self, a: &Value, b: &Value) -> Ordering {
        let [a, b] = [a, b].map(|value| self.kernels.to_integers(value));
        self.exact(&a).iter().rev().cmp(self.exact(&b).iter().rev())
    }

    /// Whichever of a value and its negative has the smaller code.
    pub fn smaller_of_pair(&self, a: Value) -> Value {
        let negative = self.neg(&a);
        if self.compare(&a, &negative).is_le() { a } else { negative }
    }

    /// a^p·a^(p²)···a^(p^(k − 1)), whose product with a is the norm.
    fn other_conjugates(&self, a: &Value) -> Value {
        let mut conjugate = self.frobenius(a);
        (2..self.degree).fold(conjugate.clone(), |product, _| {
            conjugate = self.frobenius(&conjugate);
            self.mul(&product, &conjugate)
        })
    }

    /// a raised to the power p this many times, which may be negative.
    pub fn frobenius_power(&self, a: &Value, times: i64) -> Value {
        (0..times.rem_euclid(self.degree as i64)).fold(a.clone(), |power, _| self.frobenius(&power))
    }

    /// The norm, as a value of F_p.
    pub fn norm(&self, a: &Value) -> Value {
        if self.degree == 1 { a.clone() } else { self.constant_term(&self.mul(a, &self.other_conjugates(a))) }
    }

    /// A square root, for a degree above 1 and a value that is not 0.
    fn root(&self, a: &Value) -> Option<Value> {
        let base = self.prime();
        let norm = self.norm(a);
        if self.degree % 2 == 1 {
            // The norm is a^m for m = (q − 1)/(p − 1), which is odd.
            let root = base.sqrt_vartime(&norm)?;
            let power = self.pow_vartime(a, &((&self.q - 1u32) / (self.p() - 1u32) / 2u32 + 1u32));
            return Some(self.scale(&power, &base.invert_vartime(&root)));
        }
        if self.degree == 2 {
            // If ν² is the norm, then (a + ν)² = a(Tr a + 2ν).
            let nu = self.of_limbs(&base.kernels, &base.sqrt_vartime(&norm)?);
            for sum in [self.add(a, &nu), self.sub(a, &nu)] {
                let trace = self.constant_term(&self.add(&sum, &self.frobenius(&sum)));
                if let Some(root) = base.sqrt_vartime(&trace).filter(|root| !root.is_zero()) {
                    return Some(self.scale(&sum, &base.invert_vartime(&root)));
                }
            }
        }
        // Perhaps no multiplier in F_p serves.
        let multipliers = (0u32..).map(|offset| self.decode(&(self.p() + offset)));
        base.is_square_vartime(&norm).has(0).then(|| lucas_root(self, a, multipliers))
    }

    /// The coordinates of each value in turn, for a p that fits in words.
    pub(crate) fn to_scalars(&self, values: &[Value]) -> Vec<Scalar> {
        let coordinates = values.iter().flat_map(|value| self.exact(value).chunks(self.kernels.width()));
        coordinates.map(|coordinate| Reduced::exact(Words::from_slice(coordinate))).collect()
    }

    /// The value with these first coordinates.
    pub(crate) fn of_scalars(&self, scalars: &[Scalar]) -> Value {
        let words = scalars.iter().flat_map(|scalar| &scalar.0[..self.kernels.width()]);
        self.kernels.of_words(words.copied())
    }
}

impl Ring for Extension {
    type Loose = Limbs;
    one_exact_lane!();

    #[inline]
    fn zero(&self) -> Value {
        Reduced::exact(Limbs::zero(self.kernels.length()))
    }

    #[inline]
    fn one(&self) -> Value {
        self.one.clone()
    }

    fn add(&self, a: &Value, b: &Value) -> Value {
        self.kernels.add(a, b)
    }

    fn sub(&self, a: &Value, b: &Value) -> Value {
        self.kernels.sub(a, b)
    }

    fn mul(&self, a: &Limbs, b: &Limbs) -> Value {
        self.kernels.mul(a, b)
    }

    fn square(&self, a: &Limbs) -> Value {
        self.kernels.square(a)
    }

    #[inline]
    fn is_zero(&self, a: &Value) -> Mask {
        Mask::from_bits(a.is_zero().into())
    }

    #[inline]
    fn equal(&self, a: &Value, b: &Value) -> Mask {
        Mask::from_bits((a == b).into())
    }

    fn square_repeatedly(&self, a: Value, times: u64) -> Value {
        self.kernels.square_repeatedly(a, times)
    }

    fn pow_vartime(&self, base: &Value, exponent: &BigUint) -> Value {
        match self.word() {
            Some(f) => f.to_limbs(&self.kernels, &f.pow_vartime(&f.of_limbs(&self.kernels, base), exponent)),
            None => super::power::uninterrupted(self, base, exponent),
        }
    }

    fn dot(&self, a: &[Value], b: &[Value]) -> Value {
        let mut pairs = a.iter().zip(b).map(|(a, b)| [self.exact(a), self.exact(b)]);
        self.kernels.sum_of_products(&mut pairs)
    }

    fn convolve(&self, a: &[Value], b: &[Value]) -> Value {
        let mut pairs = a.iter().zip(b.iter().rev()).map(|(a, b)| [self.exact(a), self.exact(b)]);
        self.kernels.sum_of_products(&mut pairs)
    }

    fn eliminate(&self, [own, level, shifted]: &[Value; 3], a: &mut [Value], b: &[Value]) {
        for (a, b) in a.iter_mut().zip(b.windows(2)) {
            let pairs =
                [[own, a], [level, &b[1]], [shifted, &b[0]]].map(|pair| pair.map(|value| self.exact(value)));
            let sum = self.kernels.sum_of_products(&mut pairs.into_iter());
            *a = sum;
        }
    }
}

impl FiniteField for Extension {
    #[inline]
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline]
    fn degree(&self) -> usize {
        self.degree
    }

    #[inline]
    fn q(&self) -> &BigUint {
        &self.q
    }

    fn element(&self, coordinates: &[BigUint]) -> Value {
        self.kernels.element(coordinates)
    }

    fn coordinates(&self, a: &Value) -> Vec<BigUint> {
        self.kernels.coordinates(a)
    }

    fn encode(&self, a: &Value) -> BigUint {
        let words = self.kernels.to_integers(a);
        let falling = self.exact(&words).chunks(self.kernels.width()).rev().map(integer_of_words);
        falling.reduce(|high, coordinate| high * self.p() + coordinate).unwrap_or_default()
    }

    /// The source is this field, or its F_p.
    #[inline]
    fn of_limbs(&self, source: &ExtensionKernels, a: &Value) -> Value {
        if source.length() == self.kernels.length() {
            return a.clone();
        }
        self.kernels.of_words(a.iter().copied())
    }

    #[inline]
    fn to_limbs(&self, _: &ExtensionKernels, a: &Value) -> Value {
        a.clone()
    }

    fn constant(&self, value: &BigUint) -> Value {
        match value.bits() <= 64 * self.kernels.width() as u64 {
            true => self.element(std::slice::from_ref(value)),
            false => self.element(&[value % self.p()]),
        }
    }

    #[inline]
    fn signed(&self, value: &BigInt) -> Value {
        let magnitude = match u64::try_from(value.magnitude()) {
            Ok(word) => self.kernels.of_word(word),
            Err(_) => self.constant(value.magnitude()),
        };
        if value.sign() == Sign::Minus { self.neg(&magnitude) } else { magnitude }
    }

    fn small(&self, value: i64) -> Value {
        let magnitude = self.kernels.of_word(value.unsigned_abs());
        if value < 0 { self.neg(&magnitude) } else { magnitude }
    }

    fn times(&self, factor: i64, a: &Value) -> Value {
        match factor {
            2 => self.double(a),
            3 => self.add(&self.double(a), a),
            4 => self.double(&self.double(a)),
            _ => self.scale(a, &self.small(factor)),
        }
    }

    fn frobenius(&self, a: &Value) -> Value {
        if self.degree <= 2 {
            return self.kernels.conjugate(a);
        }
        let images = self.frobenius.get_or_init(|| {
            let image = self.pow_vartime(&self.generator(), self.p());
            std::iter::successors(Some(self.one()), |power| Some(self.mul(power, &image)))
                .take(self.degree)
                .collect()
        });
        self.substitute(a, images)
    }

    fn invert_vartime(&self, a: &Value) -> Value {
        if self.degree == 1 {
            return self.kernels.invert_coordinate(a);
        }
        let others = self.other_conjugates(a);
        self.scale(&others, &self.kernels.invert_coordinate(&self.mul(a, &others)))
    }

    fn sqrt_vartime(&self, a: &Value) -> Option<Value> {
        match self.word() {
            Some(f) => Some(f.to_limbs(&self.kernels, &f.sqrt_vartime(&f.of_limbs(&self.kernels, a))?)),
            None if a.is_zero() => Some(self.zero()),
            None if self.degree == 1 => {
                self.is_square_vartime(a).has(0).then(|| self.roots.sqrt_vartime(self, a))?
            }
            None => self.root(a),
        }
    }

    /// An element is a square exactly when its norm is.
    fn is_square_vartime(&self, a: &Value) -> Mask {
        Mask::from_bits(self.kernels.is_coordinate_square(&self.norm(a)).into())
    }
}
