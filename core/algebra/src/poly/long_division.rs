//! Products modulo a polynomial over any field, in quadratic time.

use super::coefficients::{Decoder, Remainders};
use super::{Coefficients, Poly, Polynomials};
use crate::error::Result;
use crate::field::words::WordFp;
use crate::field::{Elem, ModularRows, Ring};
use crate::integer::limbs::integer_of_words;

pub struct LongDivision<F: Ring> {
    /// The monic modulus, without its leading 1.
    modulus: Poly<F>,
}

/// For the factors of short polynomials, where the planes take longer to set up than to use.
impl Coefficients for WordFp {
    type Remainders = LongDivision<Self>;

    fn product(polynomials: Polynomials<Self>, a: &[Elem<Self>], b: &[Elem<Self>]) -> Poly<Self> {
        polynomials.schoolbook_product(a, b)
    }

    fn kept_modular_rows(_: Polynomials<Self>, _: u32) -> Option<ModularRows<Self>> {
        None
    }

    fn modular_rows(polynomials: Polynomials<Self>, _: u32, decode: Decoder<Self>) -> ModularRows<Self> {
        decoded_rows(polynomials.f, decode)
    }
}

/// A table of integers in any field, one integer at a time.
pub(super) fn decoded_rows<F: Coefficients>(f: &F, decode: Decoder<F>) -> ModularRows<F> {
    decode(&mut |words, is_negative| {
        let size = f.constant(&integer_of_words(words));
        if is_negative { f.neg(&size) } else { size }
    })
}

impl<F: Coefficients> LongDivision<F> {
    /// Leaves the remainder in the first n places of `a`, and the quotient in the rest.
    fn divide(&self, f: &F, a: &mut [Elem<F>]) {
        for top in (self.modulus.len()..a.len()).rev() {
            let (lower, quotient) = a.split_at_mut(top);
            for (term, factor) in lower.iter_mut().rev().zip(self.modulus.iter().rev()) {
                *term = f.sub(term, &f.mul(&quotient[0], factor));
            }
        }
    }

    fn remainder(&self, f: &F, mut a: Vec<Elem<F>>) -> Vec<Elem<F>> {
        self.divide(f, &mut a);
        a.truncate(self.modulus.len());
        a
    }
}

impl<F: Coefficients> Remainders<F> for LongDivision<F> {
    type Form = Vec<Elem<F>>;

    fn new(_: Polynomials<F>, modulus: &[Elem<F>]) -> Result<Self> {
        Ok(Self { modulus: modulus[..modulus.len() - 1].to_vec() })
    }

    fn import(&self, f: &F, coefficients: &[Elem<F>], length: usize) -> Self::Form {
        let mut padded = coefficients.to_vec();
        padded.resize(length, f.zero());
        padded
    }

    fn export(&self, _: &F, a: &Self::Form) -> Vec<Elem<F>> {
        a.clone()
    }

    fn is_zero(&self, f: &F, a: &Self::Form) -> bool {
        a.iter().all(|term| f.is_zero_vartime(term))
    }

    fn sum(&self, f: &F, a: &Self::Form, b: &Self::Form, subtracts: bool) -> Self::Form {
        a.iter().zip(b).map(|(a, b)| if subtracts { f.sub(a, b) } else { f.add(a, b) }).collect()
    }

    fn prepare(&self, _: &Self::Form) -> Option<Self::Form> {
        None
    }

    fn product(&self, polynomials: Polynomials<F>, a: &Self::Form, b: Option<&Self::Form>) -> Self::Form {
        self.remainder(polynomials.f, polynomials.product(a, b.unwrap_or(a)))
    }

    fn square_in_place(&self, polynomials: Polynomials<F>, a: &mut Self::Form, times_x: bool) {
        let mut square = polynomials.product(a, a);
        if times_x {
            square.insert(0, polynomials.f.zero());
        }
        *a = self.remainder(polynomials.f, square);
    }

    fn combine(
        &self,
        f: &F,
        weights: &Self::Form,
        start: usize,
        terms: &[&Self::Form],
        addend: &Self::Form,
    ) -> Self::Form {
        let mut sum = addend.clone();
        for (weight, term) in weights[start..].iter().zip(terms) {
            sum.iter_mut().zip(*term).for_each(|(sum, term)| *sum = f.add(sum, &f.mul(weight, term)));
        }
        sum
    }

    fn shifted_quotient(&self, polynomials: Polynomials<F>, a: &Self::Form) -> Vec<Elem<F>> {
        let mut shifted = vec![polynomials.f.zero(); a.len()];
        shifted.extend_from_slice(a);
        self.divide(polynomials.f, &mut shifted);
        shifted.split_off(a.len())
    }
}
