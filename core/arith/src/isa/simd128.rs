//! Four lanes of 32-bit limbs in WebAssembly. A module has SIMD or fails to load, so there is
//! nothing to detect.
//!
//! Its widening product takes half a vector of each factor, so a limb is one vector and a sum is two.
//! Sums of limbs fit: they are of at most eight, each below 2^29.

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{Isa, Shuffle, Word};
use crate::isa::Multiplier;
use crate::isa::{MAX_LANES, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Limb([v128; 1]);

#[derive(Clone, Copy)]
pub(crate) struct Sum([v128; 2]);

macro_rules! word {
    ($word:ident $parts:tt, $add:ident, $sub:ident, $left:ident, $right:ident) => {
        word!($word $parts: Add add $add, Sub sub $sub, BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

        impl Word for $word {
            #[inline(always)]
            fn shift_left(self, bits: u32) -> Self {
                Self(self.0.map(|part| $left(part, bits)))
            }

            #[inline(always)]
            fn shift_right(self, bits: u32) -> Self {
                Self(self.0.map(|part| $right(part, bits)))
            }
        }
    };
    ($word:ident $parts:tt: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for $word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(word!($intrinsic(self, other) $parts))
            }
        }
    )*};
    ($intrinsic:ident($a:ident, $b:ident) [$($part:literal)*]) => { [$($intrinsic($a.0[$part], $b.0[$part])),*] };
}

word!(Limb[0], u32x4_add, u32x4_sub, u32x4_shl, u32x4_shr);
word!(Sum [0 1], u64x2_add, u64x2_sub, u64x2_shl, u64x2_shr);

impl Shuffle for Limb {
    /// WebAssembly has no such instruction. The powers of two are the same for every limb, so they leave the loop.
    #[inline(always)]
    fn shift_each(self, bits: Self) -> Self {
        let powers = Simd128.pack(Simd128.unpack(bits).map(|bits| 1u64.unbounded_shl(bits as u32)));
        Self([u32x4_mul(self.0[0], powers.0[0])])
    }

    #[inline(always)]
    fn shuffle(self, route: u64) -> Self {
        // A lane s is the bytes 4s to 4s + 3.
        let lanes = u8x16_swizzle(u32x4_splat(route as u32), u32x4(0, 0x0101_0101, 0x0202_0202, 0x0303_0303));
        let bytes = v128_or(u32x4_shl(v128_and(lanes, u8x16_splat(3)), 2), u32x4_splat(0x0302_0100));
        Self([u8x16_swizzle(self.0[0], bytes)])
    }
}

impl Isa for Simd128 {
    type Limb = Limb;
    type Sum = Sum;
    const LANES: usize = 4;
    const MULTIPLIER: Multiplier = Multiplier::Whole32;
    // On x86-64 an engine makes eight instructions of a product and its sum, and one of a difference.
    const TAKES_PAIRS: bool = true;
    const REDUCES_BY_PAIRS: bool = true;
    const SHARES_TILES: bool = true;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Limb {
        Limb([u32x4_splat(value as u32)])
    }

    #[inline(always)]
    fn pack(self, [a, b, c, d, ..]: [u64; MAX_LANES]) -> Limb {
        Limb([u32x4(a as u32, b as u32, c as u32, d as u32)])
    }

    #[inline(always)]
    fn unpack(self, Limb([limb]): Limb) -> [u64; MAX_LANES] {
        let a = u32x4_extract_lane::<0>(limb);
        let b = u32x4_extract_lane::<1>(limb);
        let c = u32x4_extract_lane::<2>(limb);
        let d = u32x4_extract_lane::<3>(limb);
        [a, b, c, d, 0, 0, 0, 0].map(u64::from)
    }

    #[inline(always)]
    fn zero_lanes(self, Limb([limb]): Limb) -> Mask {
        Mask(u32x4_bitmask(u32x4_eq(limb, u32x4_splat(0))))
    }

    #[inline(always)]
    fn widen(self, Limb([limb]): Limb) -> Sum {
        Sum([u64x2_extend_low_u32x4(limb), u64x2_extend_high_u32x4(limb)])
    }

    #[inline(always)]
    fn narrow(self, Sum([low, high]): Sum) -> Limb {
        Limb([u32x4_shuffle::<0, 2, 4, 6>(low, high)])
    }

    #[inline(always)]
    fn mul_add(self, sum: Sum, Limb([a]): Limb, Limb([b]): Limb) -> Sum {
        sum + Sum([u64x2_extmul_low_u32x4(a, b), u64x2_extmul_high_u32x4(a, b)])
    }

    #[inline(always)]
    fn mul_add_signed(self, sum: Sum, Limb([a]): Limb, Limb([b]): Limb) -> Sum {
        sum + Sum([i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)])
    }
}
