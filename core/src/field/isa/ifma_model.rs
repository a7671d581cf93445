//! The two IFMA instructions in plain Rust, so that every machine tests the 52-bit kernels.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::{Isa, QuadIsa, Shuffle, Word};
use crate::field::layout::Multiplier;
use crate::field::{MAX_LANES, Mask};

#[derive(Clone, Copy)]
pub(in crate::field) struct IfmaModel;

#[derive(Clone, Copy)]
pub(in crate::field) struct Lanes([u64; 4]);

macro_rules! operators {
    ($($operator:ident $method:ident $scalar:path),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| $scalar(self.0[lane], other.0[lane])))
            }
        }
    )*};
}

operators!(Add add u64::wrapping_add, Sub sub u64::wrapping_sub, BitAnd bitand u64::bitand,
    BitOr bitor u64::bitor, BitXor bitxor u64::bitxor);

impl Word for Lanes {
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0.map(|lane| lane << bits))
    }

    fn shift_right(self, bits: u32) -> Self {
        Self(self.0.map(|lane| lane >> bits))
    }
}

impl Shuffle for Lanes {
    fn shuffle(self, route: u64) -> Self {
        Self(from_fn(|lane| self.0[usize::from(route.to_le_bytes()[lane]) % 4]))
    }
}

/// Adds 52 bits of each 104-bit product, from bit `from`. The instructions ignore a factor's top
/// twelve bits and wrap silently; here a wrap is a bug in the bounds, so it panics.
#[inline(never)]
fn madd52(sum: Lanes, a: Lanes, b: Lanes, from: u32) -> Lanes {
    const LOW: u64 = (1 << 52) - 1;
    Lanes(from_fn(|lane| {
        let product = u128::from(a.0[lane] & LOW) * u128::from(b.0[lane] & LOW);
        sum.0[lane].strict_add((product >> from) as u64 & LOW)
    }))
}

impl Isa for IfmaModel {
    type Limb = Lanes;
    type Sum = Lanes;
    const LANES: usize = 4;
    const MULTIPLIER: Multiplier = Multiplier::Split52;

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    fn splat(self, value: u64) -> Lanes {
        Lanes([value; 4])
    }

    fn pack(self, lanes: [u64; MAX_LANES]) -> Lanes {
        Lanes(from_fn(|lane| lanes[lane]))
    }

    fn unpack(self, limb: Lanes) -> [u64; MAX_LANES] {
        from_fn(|lane| limb.0[lane % 4])
    }

    fn zero_lanes(self, limb: Lanes) -> Mask {
        Mask::from_fn(4, |lane| limb.0[lane] == 0)
    }

    fn widen(self, limb: Lanes) -> Lanes {
        limb
    }

    fn narrow(self, sum: Lanes) -> Lanes {
        sum
    }

    fn mul_add(self, sum: Lanes, a: Lanes, b: Lanes) -> Lanes {
        madd52(sum, a, b, 0)
    }

    fn mul_add_high(self, sum: Lanes, a: Lanes, b: Lanes) -> Lanes {
        madd52(sum, a, b, 52)
    }
}

impl QuadIsa for IfmaModel {
    fn shift_lanes(self, limb: Lanes, bits: [u8; 4]) -> Lanes {
        Lanes(from_fn(|lane| limb.0[lane].unbounded_shl(bits[lane].into())))
    }
}
