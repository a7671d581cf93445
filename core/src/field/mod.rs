//! F_p and F_p² for a modulus given at run time.
//!
//! An algorithm is written once against [`Field`], and an element holds one value in each lane
//! of the back end; a scalar is the one-lane case. [`dispatch`] picks the back end and the width
//! once per job. The arithmetic does not branch on values, except in [`words`] and where a name
//! says `vartime`.

pub(crate) mod addition_chain;
mod backend;
#[cfg(any(test, feature = "tools"))]
pub(crate) mod counting;
pub(crate) mod dispatch;
pub(crate) mod dynamic;
mod in_place;
mod isa;
mod kernel;
mod layout;
mod mask;
mod modulus;
mod montgomery;
pub(crate) mod p25519;
pub(crate) mod power;
pub(crate) mod quad;
pub(crate) mod quadratic;
pub(crate) mod recording;
pub(crate) mod sqrt;
#[cfg(test)]
mod tests;
mod width;
pub(crate) mod words;

use std::ops::Deref;

use num_bigint::BigUint;

pub use backend::Backend;
pub(crate) use mask::Mask;
pub(crate) use modulus::Modulus;

/// The most lanes that any back end has.
pub(crate) const MAX_LANES: usize = 8;

/// A value small enough to add to or subtract from. It dereferences to the loose form, so
/// products take either.
#[derive(Clone, Copy)]
pub(crate) struct Reduced<Loose>(Loose);

impl<Loose> Reduced<Loose> {
    /// For a ring in which every value is reduced.
    pub(crate) const fn exact(value: Loose) -> Self {
        Self(value)
    }

    pub(crate) fn into_loose(self) -> Loose {
        self.0
    }
}

impl<Loose> Deref for Reduced<Loose> {
    type Target = Loose;

    fn deref(&self) -> &Loose {
        &self.0
    }
}

/// An element of `F` in every lane.
pub(crate) type Elem<F> = Reduced<<F as Field>::Loose>;

/// Lane-wise arithmetic in a finite field. It has no division, so rings of polynomials share it.
pub(crate) trait Field {
    /// An unreduced sum or difference, good only as a factor of a product.
    type Loose: Clone;
    const LANES: usize;

    fn zero(&self) -> Elem<Self>;
    fn one(&self) -> Elem<Self>;
    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self>;
    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self>;
    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose;
    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose;
    fn mul(&self, a: &Self::Loose, b: &Self::Loose) -> Elem<Self>;
    fn square(&self, a: &Self::Loose) -> Elem<Self>;
    fn is_zero(&self, a: &Elem<Self>) -> Mask;
    /// `chosen` in the lanes of `mask`, `other` elsewhere.
    fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self>;

    // An element is up to kilobytes, and assigning one copies it. Inner loops use these instead.

    fn mul_into(&self, out: &mut Elem<Self>, a: &Self::Loose, b: &Self::Loose) {
        *out = self.mul(a, b);
    }

    fn square_into(&self, out: &mut Elem<Self>, a: &Self::Loose) {
        *out = self.square(a);
    }

    /// [a + b, a − b].
    fn hadamard_into(&self, out: &mut [Self::Loose; 2], a: &Elem<Self>, b: &Elem<Self>) {
        *out = [self.add_loose(a, b), self.sub_loose(a, b)];
    }

    fn neg(&self, a: &Elem<Self>) -> Elem<Self> {
        self.sub(&self.zero(), a)
    }

    fn double(&self, a: &Elem<Self>) -> Elem<Self> {
        self.add(a, a)
    }

    fn equal(&self, a: &Elem<Self>, b: &Elem<Self>) -> Mask {
        self.is_zero(&self.sub(a, b))
    }

    /// The time depends on the exponent alone.
    fn pow_vartime(&self, base: &Elem<Self>, exponent: &BigUint) -> Elem<Self> {
        power::sliding_window(self, base, exponent, &()).expect("nothing cancels it")
    }
}

/// The part of [`Field`] that is the same for every one-lane ring with no loose form of its own.
macro_rules! one_exact_lane {
    () => {
        const LANES: usize = 1;

        fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
            self.add(a, b).into_loose()
        }

        fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
            self.sub(a, b).into_loose()
        }

        fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
            Clone::clone(if mask.has(0) { chosen } else { other })
        }
    };
}
pub(crate) use one_exact_lane;

/// F_p, whose elements convert to and from integers.
pub(crate) trait PrimeField: Field {
    fn modulus(&self) -> &Modulus;
    /// One value below p for each lane; spare lanes repeat the last value.
    fn load(&self, values: &[BigUint]) -> Elem<Self>;
    /// The value of each lane, below p.
    fn read(&self, a: &Elem<Self>) -> Vec<BigUint>;

    /// The same value, of any size, in every lane.
    fn constant(&self, value: &BigUint) -> Elem<Self> {
        self.load(&[value % self.modulus().value()])
    }

    /// 1/a by Fermat's little theorem; zero maps to zero.
    fn invert(&self, a: &Elem<Self>) -> Elem<Self> {
        self.pow_vartime(a, &(self.modulus().value() - 2u32))
    }

    /// The constant 1/2.
    fn half(&self) -> Elem<Self> {
        self.constant(&((self.modulus().value() + 1u32) >> 1))
    }
}
