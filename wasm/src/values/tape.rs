//! The words in which JavaScript writes an operation's arguments, and then reads its results.

use isoscope_core::Error;
use isoscope_core::algebra::{Curve, Element, Field, Integer, Point, Polynomial};
use num_bigint::{BigInt, Sign};

/// An element is its limbs, which JavaScript only keeps and hands back. An integer is twice its number of words, plus 1
/// if it is negative, and then those words. A point is 0 for the zero, or else 1 and its Weierstrass coordinates.
pub struct Tape<'a> {
    words: &'a mut Vec<u64>,
    position: usize,
}

impl<'a> Tape<'a> {
    pub fn new(words: &'a mut Vec<u64>) -> Self {
        Self { words, position: 0 }
    }

    fn take(&mut self, count: usize) -> &[u64] {
        self.position += count;
        &self.words[self.position - count..self.position]
    }

    pub fn word(&mut self) -> u64 {
        self.take(1)[0]
    }

    pub fn integer(&mut self) -> Integer {
        let header = self.word() as usize;
        let magnitude = isoscope_group::integer_of_words(self.take(header / 2));
        Integer(BigInt::from_biguint(if header % 2 == 1 { Sign::Minus } else { Sign::Plus }, magnitude))
    }

    pub fn element(&mut self, field: &Field) -> Element {
        field.element_of_limbs(self.take(field.limb_count()))
    }

    pub fn point(&mut self, curve: &Curve) -> Point {
        let is_affine = self.word() == 1;
        curve.known_point(is_affine.then(|| [(); 2].map(|()| self.element(curve.field()).value().clone())))
    }

    /// Reads a polynomial, whose number of terms comes first.
    pub fn polynomial(&mut self, field: &Field) -> Result<Polynomial, Error> {
        let terms: Vec<_> = (0..self.word()).map(|_| self.element(field)).collect();
        Polynomial::new(field, terms)
    }

    /// Reads an optional integer: the integer 0, or else 1 and the value.
    pub fn optional(&mut self) -> Option<Integer> {
        (self.integer() == 1).then(|| self.integer())
    }

    pub fn seed(&mut self) -> Option<u64> {
        self.optional().map(|seed| u64::try_from(seed.0).expect("JavaScript has checked it"))
    }

    /// Writes the results over the arguments.
    pub fn answer(&mut self, results: impl Written) {
        self.position = 0;
        results.write(self);
    }

    fn put(&mut self, words: &[u64]) {
        self.position += words.len();
        if self.words.len() < self.position {
            self.words.resize(2 * self.position, 0);
        }
        self.words[self.position - words.len()..self.position].copy_from_slice(words);
    }
}

pub trait Written {
    fn write(&self, tape: &mut Tape);
}

impl Written for usize {
    fn write(&self, tape: &mut Tape) {
        tape.put(&[*self as u64]);
    }
}

impl Written for bool {
    fn write(&self, tape: &mut Tape) {
        usize::from(*self).write(tape);
    }
}

impl Written for u32 {
    fn write(&self, tape: &mut Tape) {
        tape.put(&[(*self).into()]);
    }
}

impl Written for Polynomial {
    fn write(&self, tape: &mut Tape) {
        self.coefficients().write(tape);
    }
}

impl Written for Integer {
    fn write(&self, tape: &mut Tape) {
        (2 * self.0.iter_u64_digits().len() + usize::from(self.0.sign() == Sign::Minus)).write(tape);
        self.0.iter_u64_digits().for_each(|word| tape.put(&[word]));
    }
}

impl Written for Element {
    fn write(&self, tape: &mut Tape) {
        tape.put(&self.value()[..self.field().limb_count()]);
    }
}

impl Written for Point {
    fn write(&self, tape: &mut Tape) {
        (!self.is_infinity()).write(tape);
        self.on_equation()
            .iter()
            .flatten()
            .for_each(|value| tape.put(&value[..self.curve().field().limb_count()]));
    }
}

/// A list is written with its length first.
impl<T: Written> Written for Vec<T> {
    fn write(&self, tape: &mut Tape) {
        self.len().write(tape);
        self.iter().for_each(|item| item.write(tape));
    }
}

/// An option is written as a list of one item or none.
impl<T: Written> Written for Option<T> {
    fn write(&self, tape: &mut Tape) {
        self.is_some().write(tape);
        self.iter().for_each(|item| item.write(tape));
    }
}

impl<A: Written, B: Written> Written for (A, B) {
    fn write(&self, tape: &mut Tape) {
        self.0.write(tape);
        self.1.write(tape);
    }
}
