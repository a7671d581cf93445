//! Two lanes of 32 × 32-bit products in WebAssembly. A module has SIMD or fails to load, so there
//! is nothing to detect.

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{Isa, Word};
use crate::field::layout::Multiplier;
use crate::field::{MAX_LANES, Mask};

#[derive(Clone, Copy)]
pub(in crate::field) struct Simd128;

#[derive(Clone, Copy)]
pub(in crate::field) struct Pair(v128);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($intrinsic(self.0, other.0))
            }
        }
    )*};
}

operators!(Add add u64x2_add, Sub sub u64x2_sub, BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Word for Pair {
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }
}

impl Isa for Simd128 {
    type Limb = Pair;
    type Sum = Pair;
    const LANES: usize = 2;
    const MULTIPLIER: Multiplier = Multiplier::Whole32;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Pair {
        Pair(u64x2_splat(value))
    }

    #[inline(always)]
    fn pack(self, lanes: [u64; MAX_LANES]) -> Pair {
        Pair(u64x2(lanes[0], lanes[1]))
    }

    #[inline(always)]
    fn unpack(self, Pair(limb): Pair) -> [u64; MAX_LANES] {
        [u64x2_extract_lane::<0>(limb), u64x2_extract_lane::<1>(limb), 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn zero_lanes(self, limb: Pair) -> Mask {
        Mask(u64x2_bitmask(u64x2_eq(limb.0, u64x2_splat(0))))
    }

    #[inline(always)]
    fn widen(self, limb: Pair) -> Pair {
        limb
    }

    #[inline(always)]
    fn narrow(self, sum: Pair) -> Pair {
        sum
    }

    /// Engines take three multiplications for a 64-bit product, and one for a widening one. A tile
    /// gathers each limb's low halves once, with a swizzle: the compiler sees through a shuffle,
    /// and turns some of the products back into 64-bit ones.
    #[inline(always)]
    fn mul_add(self, sum: Pair, a: Pair, b: Pair) -> Pair {
        let order = u8x16(0, 1, 2, 3, 8, 9, 10, 11, 128, 128, 128, 128, 128, 128, 128, 128);
        let low_halves = |limb| u8x16_swizzle(limb, order);
        sum + Pair(u64x2_extmul_low_u32x4(low_halves(a.0), low_halves(b.0)))
    }
}
