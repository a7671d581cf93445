//! F_p in one lane of full 64-bit words, for any prime of up to 576 bits, 2 included.
//!
//! It serves the scalar side of polynomial arithmetic: small primes cost little, elements are
//! unique and `Copy`, and a sum of products is reduced once. It is for public data only.

mod kernels;
#[cfg(test)]
mod tests;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::layout::{join, negated_inverse};
use super::{Elem, Field, Mask, Modulus, PrimeField, Reduced, one_exact_lane};
use crate::integer::{inverse_mod, residue, small_residue};
use kernels::{Constants, Kernels};

const MOST_WORDS: usize = 9;
pub(crate) const MOST_BITS: u64 = 64 * MOST_WORDS as u64;

/// aR mod p, below p, with R = 2^64 to the number of p's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) [u64; MOST_WORDS]);

pub(crate) type Scalar = Reduced<Words>;

impl Words {
    fn new(value: &BigUint) -> Self {
        let mut digits = value.iter_u64_digits();
        Self(std::array::from_fn(|_| digits.next().unwrap_or(0)))
    }
}

impl Scalar {
    pub(crate) const ZERO: Self = Self(Words([0; MOST_WORDS]));

    pub(crate) fn vanishes(&self) -> bool {
        *self == Self::ZERO
    }
}

impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.0.0.iter().zip(&other.0.0).all(|(a, b)| a == b)
    }
}

pub(crate) struct Fp {
    modulus: Modulus,
    constants: Constants,
    kernels: &'static Kernels,
    one: Scalar,
    r_squared: Words,
}

impl Fp {
    pub(crate) fn new(p: &BigUint) -> Self {
        let (words, p_words) = (p.bits().div_ceil(64) as usize, Words::new(p));
        let (kernels, r) = match p.bit(0) {
            true => (&kernels::ODD[words - 1], BigUint::one() << (64 * words)),
            false => (&kernels::BINARY, BigUint::one()),
        };
        let constants = Constants {
            p: p_words,
            negated_inverse: negated_inverse(p_words.0[0]),
            reciprocal: (1.0 - 1e-12) / kernels::magnitude(&p_words.0[..words], 0),
        };
        let (one, r_squared) = (Reduced(Words::new(&(&r % p))), Words::new(&(&r * &r % p)));
        Self { modulus: Modulus::new(p.clone()), constants, kernels, one, r_squared }
    }

    pub(crate) fn p(&self) -> &BigUint {
        self.modulus.value()
    }

    pub(crate) fn p_mod(&self, modulus: u32) -> u32 {
        small_residue(self.p(), modulus)
    }

    pub(crate) fn value(&self, a: &Scalar) -> BigUint {
        let plain = self.weigh(&[1], std::slice::from_ref(a));
        join(plain.0.0.into_iter().flat_map(|word| [word & 0xffff_ffff, word >> 32]), 32)
    }

    /// The value of the element whose words are 1, 0, 0, ...
    pub(crate) fn unit_of_words(&self) -> BigUint {
        self.value(&Reduced(Words::new(&BigUint::one())))
    }

    pub(crate) fn signed(&self, value: &BigInt) -> Scalar {
        self.constant(&residue(value, self.p()))
    }

    pub(crate) fn small(&self, value: i64) -> Scalar {
        let magnitude = self.weigh(&[value.unsigned_abs()], &[Reduced(self.r_squared)]);
        if value < 0 { self.neg(&magnitude) } else { magnitude }
    }

    pub(crate) fn times(&self, factor: i64, a: &Scalar) -> Scalar {
        self.mul(&self.small(factor), a)
    }

    /// For a denominator prime to p, with no exponentiation: it divides some 1 + kp.
    pub(crate) fn ratio(&self, numerator: i64, denominator: u32) -> Scalar {
        let k = denominator - inverse_mod(self.p_mod(denominator), denominator);
        self.times(numerator, &self.constant(&((self.p() * k + 1u32) / denominator)))
    }

    /// Σ a[i]·b[i], as far as the shorter reaches.
    pub(crate) fn dot(&self, a: &[Scalar], b: &[Scalar]) -> Scalar {
        (self.kernels.dot)(&self.constants, a, b)
    }

    /// The same, with b read from its end.
    pub(crate) fn convolve(&self, a: &[Scalar], b: &[Scalar]) -> Scalar {
        (self.kernels.convolve)(&self.constants, a, b)
    }

    /// a in the form that `weigh` takes.
    pub(crate) fn weight(&self, a: &Scalar) -> Scalar {
        self.mul(a, &self.r_squared)
    }

    /// Σ words[i]·a[i], given the `weight` of each a[i].
    pub(crate) fn weigh(&self, words: &[u64], weights: &[Scalar]) -> Scalar {
        (self.kernels.weigh)(&self.constants, words, weights)
    }

    /// a[i] = c[0]·a[i] + c[1]·b[i + 1] + c[2]·b[i]: the body of a step of Euclid's algorithm.
    pub(crate) fn eliminate(&self, c: &[Scalar; 3], a: &mut [Scalar], b: &[Scalar]) {
        (self.kernels.eliminate)(&self.constants, c, a, b);
    }
}

impl Field for Fp {
    type Loose = Words;
    one_exact_lane!();

    fn zero(&self) -> Scalar {
        Scalar::ZERO
    }

    fn one(&self) -> Scalar {
        self.one
    }

    #[inline]
    fn add(&self, a: &Scalar, b: &Scalar) -> Scalar {
        (self.kernels.add)(&self.constants, a, b)
    }

    #[inline]
    fn sub(&self, a: &Scalar, b: &Scalar) -> Scalar {
        (self.kernels.sub)(&self.constants, a, b)
    }

    #[inline]
    fn mul(&self, a: &Words, b: &Words) -> Scalar {
        (self.kernels.mul)(&self.constants, a, b)
    }

    #[inline]
    fn square(&self, a: &Words) -> Scalar {
        self.mul(a, a)
    }

    fn is_zero(&self, a: &Scalar) -> Mask {
        Mask(a.vanishes().into())
    }
}

impl PrimeField for Fp {
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    fn load(&self, values: &[BigUint]) -> Scalar {
        self.mul(&Words::new(&values[0]), &self.r_squared)
    }

    fn read(&self, a: &Scalar) -> Vec<BigUint> {
        vec![self.value(a)]
    }
}
