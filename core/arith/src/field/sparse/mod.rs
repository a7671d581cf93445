//! F_p for a p that is one less than a multiple of a high power of 2, as SQIsign's are. It is for public
//! data only.
//!
//! The general [`words::Fp`](super::words::Fp) takes twice as long for a signature: it has no such
//! reduction, and a pair of its elements is too long to be copied without a call.

mod kernels;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::One;

use super::addition_chain::AdditionChain;
use super::{Backend, FiniteField, Mask, Modulus, PrimeField, Reduced, Ring, complex, one_exact_lane};
use crate::integer::limbs::integer_of_words;
use kernels::Kernels;

const MAX_WORDS: usize = 8;

/// aR mod p, below p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words([u64; MAX_WORDS]);

type Element = Reduced<Words>;
type Pair = complex::Pair<SparseFp>;

impl Words {
    fn new(value: &BigUint) -> Self {
        let mut digits = value.iter_u64_digits();
        Self(std::array::from_fn(|_| digits.next().unwrap_or(0)))
    }

    fn of_word(word: u64) -> Self {
        Self(std::array::from_fn(|index| if index == 0 { word } else { 0 }))
    }
}

pub struct SparseFp {
    modulus: Modulus,
    kernels: Box<dyn Kernels>,
    one: Element,
    half: Element,
    r_squared: Words,
    /// The addition chain for (p − 3)/4, which is nearly all ones.
    inverse_sqrt: AdditionChain,
}

impl SparseFp {
    /// The field F_p. `None` unless p ≡ 3 (mod 4) is above 3, and is c·2^(64(N − 1)) − 1 for N = 1, 4, 6 or 8 words
    /// that also hold 5p.
    pub fn new(p: &BigUint, backend: Backend) -> Option<Self> {
        let (kernels, r_bits) = kernels::select(&p.to_u64_digits(), backend)?;
        let r = BigUint::one() << r_bits;
        let modulus = Modulus::new(p.clone());
        (modulus.is_3_mod_4() && p.bits() > 2).then(|| Self {
            modulus,
            kernels,
            one: Reduced(Words::new(&(&r % p))),
            half: Reduced(Words::new(&(&r * ((p + 1u32) >> 1) % p))),
            r_squared: Words::new(&(&r * &r % p)),
            inverse_sqrt: AdditionChain::new(&(p >> 2)),
        })
    }
}

impl Ring for SparseFp {
    type Loose = Words;
    one_exact_lane!();

    #[inline]
    fn zero(&self) -> Element {
        Reduced(Words::of_word(0))
    }

    #[inline]
    fn one(&self) -> Element {
        self.one
    }

    #[inline]
    fn add(&self, a: &Element, b: &Element) -> Element {
        self.kernels.add(a, b)
    }

    #[inline]
    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.kernels.sub(a, b)
    }

    #[inline]
    fn mul(&self, a: &Words, b: &Words) -> Element {
        self.kernels.mul(a, b)
    }

    #[inline]
    fn square(&self, a: &Words) -> Element {
        self.kernels.square_repeatedly(a, 1)
    }

    fn square_repeatedly(&self, a: Element, times: u64) -> Element {
        self.kernels.square_repeatedly(&a, times)
    }

    #[inline]
    fn is_zero(&self, a: &Element) -> Mask {
        Mask(a.0.0.iter().all(|&word| word == 0).into())
    }
}

impl FiniteField for SparseFp {
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    fn degree(&self) -> usize {
        1
    }

    fn q(&self) -> &BigUint {
        self.p()
    }

    fn element(&self, coordinates: &[BigUint]) -> Element {
        self.load(coordinates)
    }

    fn coordinates(&self, a: &Element) -> Vec<BigUint> {
        self.read(a)
    }

    fn constant(&self, value: &BigUint) -> Element {
        self.load(&[value % self.p()])
    }

    fn small(&self, value: i64) -> Element {
        let magnitude = self.mul(&Words::of_word(value.unsigned_abs()), &self.r_squared);
        if value < 0 { self.neg(&magnitude) } else { magnitude }
    }

    fn half(&self) -> Element {
        self.half
    }

    fn frobenius(&self, a: &Element) -> Element {
        *a
    }

    /// p − 2 = 4·(p − 3)/4 + 1.
    fn invert(&self, a: &Element) -> Element {
        self.mul(&self.square_repeatedly(self.inverse_sqrt_3_mod_4(a), 2), a)
    }

    fn sqrt_vartime(&self, a: &Element) -> Option<Element> {
        super::sqrt::of_first_lane(self, a)
    }

    fn is_square_vartime(&self, a: &Element) -> Mask {
        super::sqrt::is_square_vartime(self, a)
    }
}

impl PrimeField for SparseFp {
    fn load(&self, values: &[BigUint]) -> Element {
        self.mul(&Words::new(&values[0]), &self.r_squared)
    }

    fn read(&self, a: &Element) -> Vec<BigUint> {
        vec![integer_of_words(&self.mul(a, &Words::of_word(1)).0.0)]
    }

    fn inverse_sqrt_3_mod_4(&self, a: &Element) -> Element {
        self.inverse_sqrt.power(self, a)
    }

    #[inline]
    fn complex_mul(&self, a: &Pair, b: &Pair) -> Pair {
        self.kernels.complex_mul(a, b)
    }

    #[inline]
    fn complex_square(&self, a: &Pair) -> Pair {
        self.kernels.complex_square(a)
    }

    #[inline]
    fn complex_add(&self, a: &Pair, b: &Pair) -> Pair {
        self.kernels.complex_add(a, b)
    }

    #[inline]
    fn complex_sub(&self, a: &Pair, b: &Pair) -> Pair {
        self.kernels.complex_sub(a, b)
    }
}
