//! One lane in plain Rust. The limbs' spare bits make a product a multiply and one or two adds,
//! which compilers do better than the long carry chains of full words.

use std::marker::PhantomData;
use std::num::Wrapping;
use std::ops::Mul;

use num_traits::AsPrimitive;

use super::{Isa, Shuffle, Word, barrier};
use crate::isa::Multiplier;
use crate::isa::{MAX_LANES, Mask};

/// With sums of type `S`: 60-bit limbs for `u128`, and 29-bit limbs for `u64`.
/// With `LIKE_SIMD128` it chooses the kernels that `simd128` does, so that native tests reach them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plain<S, const LIKE_SIMD128: bool = false>(PhantomData<S>);

/// WebAssembly and 32-bit processors have no instruction for a product of 128 bits.
#[cfg(target_pointer_width = "64")]
pub(crate) type Portable = Plain<u128>;
#[cfg(not(target_pointer_width = "64"))]
pub(crate) type Portable = Plain<u64>;

impl Word for Wrapping<u64> {
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl Shuffle for Wrapping<u64> {
    #[inline(always)]
    fn shift_each(self, bits: Self) -> Self {
        Self(self.0.unbounded_shl(bits.0 as u32))
    }

    #[inline(always)]
    fn shuffle(self, _: u64) -> Self {
        self
    }
}

impl Word for Wrapping<u128> {
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl<S, const LIKE_SIMD128: bool> Isa for Plain<S, LIKE_SIMD128>
where
    S: From<u64> + Into<u128> + AsPrimitive<u64>,
    u128: AsPrimitive<S>,
    Wrapping<S>: Word + Mul<Output = Wrapping<S>>,
{
    type Limb = Wrapping<u64>;
    type Sum = Wrapping<S>;
    const LANES: usize = 1;
    const MULTIPLIER: Multiplier =
        if size_of::<S>() == 16 { Multiplier::Whole64 } else { Multiplier::Whole32 };
    const TAKES_PAIRS: bool = LIKE_SIMD128 || size_of::<S>() == 16;
    // Arm takes two instructions for a wide product, and on many of its cores each blocks the multiplier.
    const REDUCES_BY_PAIRS: bool = LIKE_SIMD128 || Self::TAKES_PAIRS && !cfg!(target_arch = "x86_64");
    const SHARES_TILES: bool = LIKE_SIMD128;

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
        Wrapping(sum.0.as_())
    }

    #[inline(always)]
    fn mul(self, a: Self::Limb, b: Self::Limb) -> Self::Sum {
        self.widen(a) * self.widen(b)
    }

    #[inline(always)]
    fn mul_add(self, sum: Self::Sum, a: Self::Limb, b: Self::Limb) -> Self::Sum {
        Wrapping(barrier::add_in_order(sum.0.into(), self.mul(a, b).0.into()).as_())
    }

    #[inline(always)]
    fn mul_add_signed(self, sum: Self::Sum, a: Self::Limb, b: Self::Limb) -> Self::Sum {
        let product = i128::from(a.0.cast_signed()) * i128::from(b.0.cast_signed());
        Wrapping(barrier::add_in_order(sum.0.into(), product.cast_unsigned()).as_())
    }

    #[inline(always)]
    fn reloaded<T>(self, limbs: &T) -> &T {
        barrier::reloaded(limbs)
    }
}
