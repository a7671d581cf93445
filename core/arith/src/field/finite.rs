//! Finite fields, and the prime ones among them.

use num_bigint::{BigInt, BigUint};

use super::complex::{self, Pair};
use super::words::ExtensionKernels;
use super::{Elem, Mask, Modulus, Reduced, Ring};
use crate::integer::limbs::Limbs;
use crate::integer::{inverse_mod, residue, small_residue};
use crate::random::Random;

/// F_q for q = p^degree, in every lane.
pub trait FiniteField: Ring {
    /// The characteristic, with its tables.
    fn modulus(&self) -> &Modulus;
    fn degree(&self) -> usize;
    /// The number of elements.
    fn q(&self) -> &BigUint;
    /// In every lane, the element with these `degree` coordinates over F_p, each below p.
    fn element(&self, coordinates: &[BigUint]) -> Elem<Self>;
    /// The coordinates of the first lane.
    fn coordinates(&self, a: &Elem<Self>) -> Vec<BigUint>;
    /// An integer of any size, in every lane.
    fn constant(&self, value: &BigUint) -> Elem<Self>;
    /// a^p.
    fn frobenius(&self, a: &Elem<Self>) -> Elem<Self>;
    /// One of the roots of the first lane, if it has any.
    fn sqrt_vartime(&self, a: &Elem<Self>) -> Option<Elem<Self>>;
    /// The lanes that hold a square, zero included.
    fn is_square_vartime(&self, a: &Elem<Self>) -> Mask;

    fn p(&self) -> &BigUint {
        self.modulus().value()
    }

    /// 1/a by Fermat's little theorem, whose steps depend on q alone. For q > 2, zero maps to zero.
    fn invert(&self, a: &Elem<Self>) -> Elem<Self> {
        self.pow_vartime(a, &(self.q() - 2u32))
    }

    /// 1/a for public values, in whichever way is faster.
    fn invert_vartime(&self, a: &Elem<Self>) -> Elem<Self> {
        self.invert(a)
    }

    /// Inverts all of them with one inversion. `None` if any is zero in the first lane.
    fn invert_all_vartime(&self, values: &[Elem<Self>]) -> Option<Vec<Elem<Self>>> {
        let invert = |product: &Elem<Self>| {
            if self.is_zero_vartime(product) { Err(()) } else { Ok(self.invert_vartime(product)) }
        };
        invert_all(values, self.one(), |a, b| self.mul(a, b), invert).ok()
    }

    /// The element that `source` holds as these words, in every lane.
    fn of_limbs(&self, source: &ExtensionKernels, a: &Reduced<Limbs>) -> Elem<Self> {
        self.element(&source.coordinates(a))
    }

    /// The first lane, as `target` holds it.
    fn to_limbs(&self, target: &ExtensionKernels, a: &Elem<Self>) -> Reduced<Limbs> {
        target.element(&self.coordinates(a))
    }

    /// Whether the first lane is zero.
    fn is_zero_vartime(&self, a: &Elem<Self>) -> bool {
        self.is_zero(a).has(0)
    }

    /// Uniform, and the same in every lane.
    fn random_element(&self, random: &mut Random) -> Elem<Self> {
        self.element(&(0..self.degree()).map(|_| random.below(self.p())).collect::<Vec<_>>())
    }

    /// An element from its code, Σ cᵢpⁱ for its coordinates cᵢ. In F_p that is the element itself.
    fn decode(&self, code: &BigUint) -> Elem<Self> {
        if self.degree() == 1 {
            return self.constant(code);
        }
        let quotients = std::iter::successors(Some(code.clone()), |rest| Some(rest / self.p()));
        self.element(&quotients.take(self.degree()).map(|rest| rest % self.p()).collect::<Vec<_>>())
    }

    /// The code of the first lane.
    fn encode(&self, a: &Elem<Self>) -> BigUint {
        self.coordinates(a)
            .into_iter()
            .rev()
            .reduce(|high, coordinate| high * self.p() + coordinate)
            .unwrap_or_default()
    }

    fn q_mod(&self, modulus: u32) -> u32 {
        small_residue(self.q(), modulus)
    }

    fn signed(&self, value: &BigInt) -> Elem<Self> {
        self.constant(&residue(value, self.p()))
    }

    fn small(&self, value: i64) -> Elem<Self> {
        self.signed(&value.into())
    }

    fn times(&self, factor: i64, a: &Elem<Self>) -> Elem<Self> {
        self.mul(&self.small(factor), a)
    }

    /// A fraction whose denominator is prime to p. It takes no exponentiation, since the denominator divides some 1 +
    /// kp.
    fn ratio(&self, numerator: i64, denominator: u32) -> Elem<Self> {
        let k = denominator - inverse_mod(small_residue(self.p(), denominator), denominator);
        self.times(numerator, &self.constant(&((self.p() * k + 1u32) / denominator)))
    }

    /// The constant 1/2, for odd p.
    fn half(&self) -> Elem<Self> {
        self.constant(&((self.p() + 1u32) >> 1))
    }
}

/// Montgomery's trick (doi:10.1090/S0025-5718-1987-0866113-7): every inverse, for one inversion and three products each.
pub fn invert_all<T, E>(
    values: &[T],
    one: T,
    mul: impl Fn(&T, &T) -> T,
    invert: impl FnOnce(&T) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let mut results = Vec::with_capacity(values.len());
    let mut product = one;
    for value in values {
        let next = mul(&product, value);
        results.push(std::mem::replace(&mut product, next));
    }
    let mut inverse = invert(&product)?;
    for (result, value) in results.iter_mut().zip(values).rev() {
        *result = mul(result, &inverse);
        inverse = mul(&inverse, value);
    }
    Ok(results)
}

/// F_p, whose lanes convert to and from integers.
pub trait PrimeField: FiniteField + Sized {
    /// One value below p for each lane; spare lanes repeat the last value.
    fn load(&self, values: &[BigUint]) -> Elem<Self>;
    /// The value of each lane, below p.
    fn read(&self, a: &Elem<Self>) -> Vec<BigUint>;

    /// The value of the first lane.
    fn value(&self, a: &Elem<Self>) -> BigUint {
        self.read(a).swap_remove(0)
    }

    /// A root in each lane, and the lanes that have one. In the others, for p ≡ 3 (mod 4), it is a root of −a.
    fn sqrt_lanes_vartime(&self, a: &Elem<Self>) -> (Elem<Self>, Mask) {
        let root = match self.modulus().mod_8() {
            2 => a.clone(),
            3 | 7 => self.mul(a, &self.inverse_sqrt_3_mod_4(a)),
            5 => super::sqrt::atkin_roots(self, a),
            _ => super::sqrt::lucas_roots_vartime(self, a),
        };
        let is_square = self.equal(&self.square(&root), a);
        (root, is_square)
    }

    /// For p ≡ 3 (mod 4): a^((p − 3)/4), whose square is 1/a for a square a and −1/a otherwise.
    fn inverse_sqrt_3_mod_4(&self, a: &Elem<Self>) -> Elem<Self> {
        debug_assert!(self.modulus().is_3_mod_4());
        self.pow_vartime(a, &(self.p() >> 2))
    }

    fn complex_mul(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        complex::mul(self, a, b)
    }

    fn complex_square(&self, a: &Pair<Self>) -> Pair<Self> {
        complex::square(self, a)
    }

    fn complex_add(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        complex::add(self, a, b)
    }

    fn complex_sub(&self, a: &Pair<Self>, b: &Pair<Self>) -> Pair<Self> {
        complex::sub(self, a, b)
    }
}

/// The part of [`FiniteField`] that follows from [`PrimeField`].
#[macro_export]
macro_rules! prime_field_methods {
    () => {
        fn degree(&self) -> usize {
            1
        }

        fn q(&self) -> &BigUint {
            self.p()
        }

        fn element(&self, coordinates: &[BigUint]) -> Elem<Self> {
            self.load(coordinates)
        }

        fn coordinates(&self, a: &Elem<Self>) -> Vec<BigUint> {
            vec![self.value(a)]
        }

        fn constant(&self, value: &BigUint) -> Elem<Self> {
            self.load(&[value % self.p()])
        }

        fn frobenius(&self, a: &Elem<Self>) -> Elem<Self> {
            Clone::clone(a)
        }
    };
}
