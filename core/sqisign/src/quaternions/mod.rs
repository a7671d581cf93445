//! The quaternion algebra with i² = −1, j² = −p and k = ij, and its maximal order
//! O₀ = ⟨1, i, (i + j)/2, (1 + k)/2⟩.

mod connecting;
mod ideal;
mod klpt;
mod lattice;
mod minkowski;
mod norm_equation;
mod reduction;
#[cfg(test)]
mod tests;
mod two_degrees;

use std::ops::{Add, Mul};
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;

pub(super) use connecting::Connecting;
pub(super) use ideal::{Gaussian, InertIdeal, LeftIdeal, inverse};
use isoscope_algebra::random::Random;
pub(super) use klpt::PrimeIdeal;
pub(super) use lattice::Lattice;
pub(super) use norm_equation::{has_small_factor, solve_binary_form};
#[cfg(test)]
pub(super) use norm_equation::{represent, square_root};
pub(super) use reduction::LllBasis;

/// The algebra of any prime that is 3 modulo 4.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebra(Arc<BigInt>);

impl Algebra {
    pub fn new(p: BigInt) -> Self {
        Self(p.into())
    }

    pub fn p(&self) -> &BigInt {
        &self.0
    }

    /// The lengths of 1, i, j and k.
    fn weights(&self) -> [f64; 4] {
        let root = minkowski::approximate(self.p(), 0).sqrt();
        [1.0, 1.0, root, root]
    }
}

/// An element of O₀.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quaternion {
    pub(super) algebra: Algebra,
    /// Twice its coefficients of 1, i, j and k.
    twice: [BigInt; 4],
}

/// Uniform in 0..bound.
pub(super) fn below(random: &mut Random, bound: &BigInt) -> BigInt {
    random.below(bound.magnitude()).into()
}

/// Uniform in −radius..=radius.
fn within(random: &mut Random, radius: &BigInt) -> BigInt {
    below(random, &(2 * radius + 1)) - radius
}

/// The integer nearest a/b, for b > 0.
fn nearest(a: &BigInt, b: &BigInt) -> BigInt {
    (a + (b >> 1u32)).div_floor(b)
}

impl Quaternion {
    /// The element with these coordinates in the basis of O₀.
    pub fn new(algebra: &Algebra, [a, b, c, d]: [BigInt; 4]) -> Self {
        Self { algebra: algebra.clone(), twice: [2 * a + &d, 2 * b + &c, c, d] }
    }

    /// From twice its coefficients of 1, i, j and k, if it is in O₀.
    pub fn halving(algebra: &Algebra, twice: [BigInt; 4]) -> Option<Self> {
        (twice[0].bit(0) == twice[3].bit(0) && twice[1].bit(0) == twice[2].bit(0))
            .then_some(Self { algebra: algebra.clone(), twice })
    }

    pub(super) fn integer(algebra: &Algebra, value: BigInt) -> Self {
        Self::new(algebra, [value, 0.into(), 0.into(), 0.into()])
    }

    /// One of 1, i, j and k.
    pub(super) fn unit(algebra: &Algebra, index: usize) -> Self {
        Self {
            algebra: algebra.clone(),
            twice: std::array::from_fn(|place| (2 * u8::from(place == index)).into()),
        }
    }

    pub(super) fn coordinates(&self) -> [BigInt; 4] {
        let [a, b, c, d] = &self.twice;
        [(a - d) >> 1, (b - c) >> 1, c.clone(), d.clone()]
    }

    pub(super) fn conjugate(&self) -> Self {
        let [a, b, c, d] = &self.twice;
        Self { algebra: self.algebra.clone(), twice: [a.clone(), -b, -c, -d] }
    }

    pub(super) fn trace(&self) -> &BigInt {
        &self.twice[0]
    }

    /// The trace of this times the other's conjugate.
    fn dot(&self, other: &Self) -> BigInt {
        let term = |index: usize| &self.twice[index] * &other.twice[index];
        (term(0) + term(1) + self.algebra.p() * (term(2) + term(3))) >> 1
    }

    pub fn norm(&self) -> BigInt {
        self.dot(self) >> 1
    }

    pub(super) fn times(&self, scalar: &BigInt) -> Self {
        Self { algebra: self.algebra.clone(), twice: self.twice.each_ref().map(|part| part * scalar) }
    }

    /// The quotient must be in O₀.
    pub(super) fn over(&self, divisor: &BigInt) -> Self {
        Self { algebra: self.algebra.clone(), twice: self.twice.each_ref().map(|part| part / divisor) }
    }

    /// The element with its coordinates reduced to 0..modulus.
    pub fn modulo(&self, modulus: &BigInt) -> Self {
        Self::new(&self.algebra, self.coordinates().map(|coordinate| coordinate.mod_floor(modulus)))
    }

    fn subtract(&mut self, times: &BigInt, other: &Self) {
        self.twice.iter_mut().zip(&other.twice).for_each(|(part, other)| *part -= times * other);
    }

    /// Whether the element is not divisible by 2, so that the 2-power part of its kernel is cyclic.
    pub(super) fn is_cyclic(&self) -> bool {
        self.coordinates().iter().any(|coordinate| coordinate.bit(0))
    }
}

impl Add for &Quaternion {
    type Output = Quaternion;

    fn add(self, other: Self) -> Quaternion {
        Quaternion {
            algebra: self.algebra.clone(),
            twice: std::array::from_fn(|index| &self.twice[index] + &other.twice[index]),
        }
    }
}

impl Mul for &Quaternion {
    type Output = Quaternion;

    fn mul(self, other: Self) -> Quaternion {
        let [a, b, c, d] = &self.twice;
        let [e, f, g, h] = &other.twice;
        let p = self.algebra.p();
        let four_times = [
            a * e - b * f - p * (c * g + d * h),
            a * f + b * e + p * (c * h - d * g),
            a * g + c * e - b * h + d * f,
            a * h + d * e + b * g - c * f,
        ];
        Quaternion { algebra: self.algebra.clone(), twice: four_times.map(|part| part >> 1) }
    }
}
