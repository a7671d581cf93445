//! One lane of 60-bit limbs in plain Rust. The spare bits make a product a multiply, an add and an
//! add-with-carry, which compilers do better than the long carry chains of full 64-bit limbs.

use std::num::Wrapping;

use super::{Isa, Word};
use crate::field::layout::Multiplier;
use crate::field::{MAX_LANES, Mask};

#[derive(Clone, Copy)]
pub(in crate::field) struct Portable;

impl Word for Wrapping<u64> {
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl Word for Wrapping<u128> {
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl Isa for Portable {
    type Limb = Wrapping<u64>;
    type Sum = Wrapping<u128>;
    const LANES: usize = 1;
    const MULTIPLIER: Multiplier = Multiplier::Whole64;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Self::Limb {
        Wrapping(value)
    }

    #[inline(always)]
    fn pack(self, lanes: [u64; MAX_LANES]) -> Self::Limb {
        Wrapping(lanes[0])
    }

    #[inline(always)]
    fn unpack(self, limb: Self::Limb) -> [u64; MAX_LANES] {
        [limb.0; MAX_LANES]
    }

    #[inline(always)]
    fn zero_lanes(self, limb: Self::Limb) -> Mask {
        Mask(u8::from(limb.0 == 0))
    }

    #[inline(always)]
    fn widen(self, limb: Self::Limb) -> Self::Sum {
        Wrapping(limb.0.into())
    }

    #[inline(always)]
    fn narrow(self, sum: Self::Sum) -> Self::Limb {
        Wrapping(sum.0 as u64)
    }

    #[inline(always)]
    fn mul_add(self, sum: Self::Sum, a: Self::Limb, b: Self::Limb) -> Self::Sum {
        sum + self.widen(a) * self.widen(b)
    }
}
