//! F_p for an odd p of one word, with every operation inlined. It is for public data only.

use std::hint::select_unpredictable;

use num_bigint::BigUint;

use super::{ExtensionKernels, negated_inverse};
use crate::field::sqrt::RootTable;
use crate::field::{
    Elem, FiniteField, Mask, Modulus, PrimeField, Reduced, Ring, one_exact_lane, prime_field_methods,
};
use crate::integer::binary_gcd::{self, AlmostInverse};
use crate::integer::limbs::{Limbs, mul_add};

/// aR mod p, with R = 2^64.
type Value = Reduced<u64>;

pub struct WordFp {
    p: u64,
    /// 1/p mod R.
    inverse: u64,
    one: u64,
    r_squared: u64,
    roots: RootTable<u64>,
    modulus: Modulus,
}

impl WordFp {
    /// The field F_p, or `None` unless p is odd and has one word.
    pub fn new(modulus: &BigUint) -> Option<Self> {
        let p = u64::try_from(modulus).ok().filter(|p| p % 2 == 1)?;
        let one = p.wrapping_neg() % p;
        Some(Self {
            p,
            inverse: negated_inverse(p).wrapping_neg(),
            one,
            r_squared: ((u128::from(one) << 64) % u128::from(p)) as u64,
            roots: RootTable::default(),
            modulus: Modulus::new(modulus.clone()),
        })
    }

    /// Any integer of one word, modulo p.
    #[inline]
    pub fn of_word(&self, word: u64) -> Value {
        self.mul(&word, &self.r_squared)
    }

    /// The integer from 0 to p − 1 that a value stands for.
    #[inline]
    pub fn to_word(&self, a: &Value) -> u64 {
        *self.mul(a, &1)
    }

    /// From the lowest bit up, so that the squares and the products run side by side.
    #[inline]
    pub fn power(&self, base: &Value, exponent: impl IntoIterator<Item = u64>) -> Value {
        let (mut square, mut power) = (*base, self.one());
        let mut words = exponent.into_iter().peekable();
        while let Some(word) = words.next() {
            for bit in 0..if words.peek().is_some() { u64::BITS } else { u64::BITS - word.leading_zeros() } {
                power = self.mul(&power, &select_unpredictable(word >> bit & 1 == 1, *square, self.one));
                square = self.square(&square);
            }
        }
        power
    }
}

impl Ring for WordFp {
    type Loose = u64;
    one_exact_lane!();

    #[inline]
    fn zero(&self) -> Value {
        Reduced(0)
    }

    #[inline]
    fn one(&self) -> Value {
        Reduced(self.one)
    }

    #[inline]
    fn add(&self, a: &Value, b: &Value) -> Value {
        self.sub(a, &Reduced(self.p - b.0))
    }

    #[inline]
    fn sub(&self, a: &Value, b: &Value) -> Value {
        let (difference, borrow) = a.overflowing_sub(b.0);
        Reduced(select_unpredictable(borrow, difference.wrapping_add(self.p), difference))
    }

    /// ab − mp has a low word of 0, so only the high words are subtracted. One factor need not be below p.
    #[inline]
    fn mul(&self, a: &u64, b: &u64) -> Value {
        let (low, high) = mul_add(*a, *b, 0, 0);
        let (_, excess) = mul_add(low.wrapping_mul(self.inverse), self.p, 0, 0);
        self.sub(&Reduced(high), &Reduced(excess))
    }

    #[inline]
    fn square(&self, a: &u64) -> Value {
        self.mul(a, a)
    }

    #[inline]
    fn is_zero(&self, a: &Value) -> Mask {
        Mask((a.0 == 0).into())
    }

    fn pow_vartime(&self, base: &Value, exponent: &BigUint) -> Value {
        self.power(base, exponent.iter_u64_digits())
    }
}

impl FiniteField for WordFp {
    prime_field_methods!();

    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline]
    fn small(&self, value: i64) -> Value {
        let magnitude = self.of_word(value.unsigned_abs());
        if value < 0 { self.neg(&magnitude) } else { magnitude }
    }

    /// R/a is R²/(aR), and there are at most 128 halvings.
    #[inline]
    fn invert_vartime(&self, a: &Value) -> Value {
        if a.0 == 0 {
            return *a;
        }
        let AlmostInverse { cofactor, is_negative, halvings } =
            binary_gcd::almost_inverse_of_word(a.0, self.p);
        let mut doublings = 128 - halvings;
        let mut value = self.of_word(select_unpredictable(is_negative, self.p - cofactor, cofactor));
        while doublings >= 64 {
            value = self.of_word(value.0);
            doublings -= 64;
        }
        self.mul(&value, &(1 << doublings))
    }

    #[inline]
    fn of_limbs(&self, _: &ExtensionKernels, a: &Reduced<Limbs>) -> Value {
        Reduced(a[0])
    }

    #[inline]
    fn to_limbs(&self, _: &ExtensionKernels, a: &Value) -> Reduced<Limbs> {
        Reduced(Limbs::Word(a.0))
    }

    fn sqrt_vartime(&self, a: &Value) -> Option<Value> {
        self.roots.sqrt_vartime(self, a)
    }

    /// R is a square.
    fn is_square_vartime(&self, a: &Value) -> Mask {
        Mask((binary_gcd::jacobi(&[a.0], &[self.p]) >= 0).into())
    }
}

impl PrimeField for WordFp {
    fn load(&self, values: &[BigUint]) -> Value {
        self.of_word(values[0].iter_u64_digits().next().unwrap_or(0))
    }

    fn read(&self, a: &Value) -> Vec<BigUint> {
        vec![self.value(a)]
    }

    fn value(&self, a: &Value) -> BigUint {
        self.to_word(a).into()
    }
}
