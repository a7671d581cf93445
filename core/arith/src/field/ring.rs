//! Commutative rings whose elements hold one value in each lane. A scalar is the one-lane case.

use std::ops::Deref;

use num_bigint::BigUint;

use super::{Mask, power};

/// A value small enough to add to or subtract from. It dereferences to the loose form, so
/// products take either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Reduced<Loose>(pub(super) Loose);

impl<Loose> Reduced<Loose> {
    /// Wraps a value of a ring in which every value is reduced.
    pub const fn exact(value: Loose) -> Self {
        Self(value)
    }

    /// A part of a reduced value, which is reduced too.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub fn part<Part>(&self, pick: impl FnOnce(&Loose) -> &Part) -> &Reduced<Part> {
        // SAFETY: the type is transparent.
        unsafe { &*std::ptr::from_ref(pick(&self.0)).cast() }
    }

    pub fn into_loose(self) -> Loose {
        self.0
    }
}

impl<Loose> Deref for Reduced<Loose> {
    type Target = Loose;

    fn deref(&self) -> &Loose {
        &self.0
    }
}

/// An element of `R` in every lane.
pub type Elem<R> = Reduced<<R as Ring>::Loose>;

/// X and Z of a point, and X ± Z.
pub type FusedSum<R> = ([Elem<R>; 2], [<R as Ring>::Loose; 2]);

/// Lane-wise arithmetic without division: fields, polynomials and their quotients.
pub trait Ring {
    /// An unreduced sum or difference, good only as a factor of a product.
    type Loose: Clone;

    fn lanes(&self) -> usize;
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
    fn select_loose(&self, mask: Mask, chosen: &Self::Loose, other: &Self::Loose) -> Self::Loose;

    fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
        Reduced(self.select_loose(mask, chosen, other))
    }

    /// Two products, which a ring with lanes to spare takes at once.
    #[inline(always)]
    fn mul_both(&self, [a, b]: [&Self::Loose; 2], [c, d]: [&Self::Loose; 2]) -> [Elem<Self>; 2] {
        [self.mul(a, b), self.mul(c, d)]
    }

    #[inline(always)]
    fn square_both(&self, [a, b]: [&Self::Loose; 2]) -> [Elem<Self>; 2] {
        [self.square(a), self.square(b)]
    }

    /// [a + b, a − b].
    fn hadamard(&self, a: &Elem<Self>, b: &Elem<Self>) -> [Self::Loose; 2] {
        [self.add_loose(a, b), self.sub_loose(a, b)]
    }

    /// A sum on a Montgomery curve, if the ring has one kernel for it, from the summands' X ± Z and the
    /// difference's X and Z.
    fn differential_add(&self, _: [&Self::Loose; 6]) -> Option<FusedSum<Self>> {
        None
    }

    fn all_lanes(&self) -> Mask {
        Mask::first(self.lanes())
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

    /// a^(2^times).
    fn square_repeatedly(&self, a: Elem<Self>, times: u64) -> Elem<Self> {
        (0..times).fold(a, |power, _| self.square(&power))
    }

    /// The time depends on the exponent alone.
    fn pow_vartime(&self, base: &Elem<Self>, exponent: &BigUint) -> Elem<Self> {
        power::uninterrupted(self, base, exponent)
    }

    /// Σ a[i]·b[i], as far as the shorter reaches.
    fn dot(&self, a: &[Elem<Self>], b: &[Elem<Self>]) -> Elem<Self> {
        a.iter().zip(b).fold(self.zero(), |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    /// Σ a[i]·b[last − i], as far as the shorter reaches.
    fn convolve(&self, a: &[Elem<Self>], b: &[Elem<Self>]) -> Elem<Self> {
        a.iter().zip(b.iter().rev()).fold(self.zero(), |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    /// a[i] = c[0]·a[i] + c[1]·b[i + 1] + c[2]·b[i]: the body of a step of Euclid's algorithm.
    fn eliminate(&self, c: &[Elem<Self>; 3], a: &mut [Elem<Self>], b: &[Elem<Self>]) {
        for (a, b) in a.iter_mut().zip(b.windows(2)) {
            *a = self.add(&self.mul(&c[0], a), &self.convolve(&c[1..], b));
        }
    }
}

/// The part of [`Ring`] that is the same for every public one-lane ring with no loose form of its own.
#[macro_export]
macro_rules! one_exact_lane {
    () => {
        fn lanes(&self) -> usize {
            1
        }

        #[inline]
        fn add_loose(&self, a: &$crate::field::Elem<Self>, b: &$crate::field::Elem<Self>) -> Self::Loose {
            self.add(a, b).into_loose()
        }

        #[inline]
        fn sub_loose(&self, a: &$crate::field::Elem<Self>, b: &$crate::field::Elem<Self>) -> Self::Loose {
            self.sub(a, b).into_loose()
        }

        fn select_loose(
            &self,
            mask: $crate::field::Mask,
            chosen: &Self::Loose,
            other: &Self::Loose,
        ) -> Self::Loose {
            Clone::clone(if mask.has(0) { chosen } else { other })
        }
    };
}
