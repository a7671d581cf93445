//! F_p² = F_p(i). Every step of the Deuring correspondence is in this one field, so it has a scalar
//! type of its own, with p fixed at compile time.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;

use super::count;
use super::prime_field::Fp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fp2<const N: usize>(Fp<N>, Fp<N>);

impl<const N: usize> Fp2<N> {
    pub(crate) const BYTES: usize = 2 * Fp::<N>::BYTES;
    pub(crate) const ZERO: Self = Self(Fp::ZERO, Fp::ZERO);
    pub(crate) const ONE: Self = Self(Fp::ONE, Fp::ZERO);

    pub(crate) fn small(real: u64, imaginary: u64) -> Self {
        Self(Fp::small(real), Fp::small(imaginary))
    }

    /// The real part and then the imaginary one, each little-endian and below p.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (real, imaginary) = (bytes.len() == Self::BYTES).then(|| bytes.split_at(Self::BYTES / 2))?;
        Some(Self(Fp::from_bytes(real)?, Fp::from_bytes(imaginary)?))
    }

    pub(crate) fn bytes(self) -> Vec<u8> {
        self.0.bytes().chain(self.1.bytes()).collect()
    }

    pub(crate) fn parts(self) -> [BigUint; 2] {
        [self.0, self.1].map(|part| BigUint::from_bytes_le(&part.bytes().collect::<Vec<_>>()))
    }

    pub(crate) fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    #[inline]
    pub(crate) fn double(self) -> Self {
        self + self
    }

    pub(crate) fn triple(self) -> Self {
        self + self + self
    }

    pub(crate) fn half(self) -> Self {
        Self(self.0.half(), self.1.half())
    }

    pub(crate) fn conjugate(self) -> Self {
        Self(self.0, -self.1)
    }

    pub(crate) fn times_i(self) -> Self {
        Self(-self.1, self.0)
    }

    #[inline(never)]
    pub(crate) fn square(&self) -> Self {
        count(2);
        let Self(a, b) = *self;
        Self(Fp::dot([[&(a + b), &(a - b)]]), Fp::dot([[&(a + a), &b]]))
    }

    /// Four products with two reductions are quicker than Karatsuba's three with three.
    #[inline(never)]
    fn product(&self, other: &Self) -> Self {
        count(3);
        let (Self(a, b), Self(c, d)) = (self, other);
        Self(Fp::dot([[a, c], [b, &-*d]]), Fp::dot([[a, d], [b, c]]))
    }

    pub(crate) fn power(self, exponent: &BigUint) -> Self {
        let step = |power: Self, bit| if exponent.bit(bit) { power.square() * self } else { power.square() };
        (0..exponent.bits()).rev().fold(Self::ONE, step)
    }

    fn norm(self) -> Fp<N> {
        self.0 * self.0 + self.1 * self.1
    }

    /// Zero for zero.
    pub(crate) fn inverse(self) -> Self {
        let scale = self.norm().inverse();
        Self(self.0 * scale, -(self.1 * scale))
    }

    /// For one inversion. It is `None` if any is zero.
    pub(crate) fn inverses(values: &[Self]) -> Option<Vec<Self>> {
        let (mut results, mut product) = (Vec::with_capacity(values.len()), Self::ONE);
        for &value in values {
            results.push(product);
            product = product * value;
        }
        let mut inverse = (!product.is_zero()).then(|| product.inverse())?;
        for (result, &value) in results.iter_mut().zip(values).rev() {
            (*result, inverse) = (*result * inverse, inverse * value);
        }
        Some(results)
    }

    pub(crate) fn is_square(self) -> bool {
        self.norm().square_root().is_some()
    }

    /// With n = √(a² + b²), the root of a + bi is (a + n + bi)/√(2a + 2n). Its sign is part of the
    /// signature's format, since bases come from it.
    pub(crate) fn square_root(self) -> Option<Self> {
        let sum = self.0 + if self.1 == Fp::ZERO { self.0 } else { self.norm().square_root()? };
        let scale = (sum + sum).inverse_root();
        let root = Self(sum * scale, self.1 * scale);
        Some(if root.square() == self { root } else { root.times_i() })
    }
}

impl<const N: usize> Add for Fp2<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<const N: usize> Sub for Fp2<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<const N: usize> Neg for Fp2<N> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl<const N: usize> Mul for Fp2<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.product(&other)
    }
}
