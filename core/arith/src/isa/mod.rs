//! The few instructions that a back end supplies. Everything else is shared.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512_ifma;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512f;
mod barrier;
pub(super) mod doubles;
#[cfg(target_arch = "x86_64")]
pub(super) mod doubles_x86;
#[cfg(feature = "testing")]
pub(super) mod ifma_model;
mod mask;
mod multiplier;
pub(super) mod portable;
pub(super) mod scalars;
#[cfg(target_feature = "simd128")]
pub(super) mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::hint::black_box;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

pub use mask::Mask;
pub(crate) use multiplier::Multiplier;

/// The most lanes that any back end has.
pub const MAX_LANES: usize = 8;

/// Runs the block with the instruction set of `$self.isa` enabled.
macro_rules! enter {
    ($self:ident, $body:block) => {
        $self.isa.enter(
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use enter;

/// An unsigned integer in each lane, with wrapping arithmetic.
pub(super) trait Word:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;

    /// The same value, of which the optimiser then knows nothing. What it knows can make it trade
    /// shifts, or one 32-bit multiplication, for a 64-bit one that takes three.
    #[inline(always)]
    fn opaque(self) -> Self {
        self
    }

    /// `chosen` in the lanes where `mask` is all ones, and `self` where it is zero.
    #[inline(always)]
    fn blend(self, mask: Self, chosen: Self) -> Self {
        self ^ (mask & (chosen ^ self))
    }
}

pub(super) trait Shuffle {
    /// Lane i takes the lane in byte i of `route`, in a time that does not depend on it.
    fn shuffle(self, route: u64) -> Self;
    /// Each lane is shifted left by its own number of bits; 64 clears it.
    fn shift_each(self, bits: Self) -> Self;
}

/// An instruction set. Holding a value of the type proves that the processor has it.
///
/// Every method but `enter` is `#[inline(always)]`, and becomes an instruction only inside `enter`.
pub(super) trait Isa: Copy {
    /// 64 bits in each lane, or 32 if that is all that a factor has. Any bits must be a valid limb.
    type Limb: Word + Shuffle;
    /// A sum of products of limbs.
    type Sum: Word;
    const LANES: usize;
    const MULTIPLIER: Multiplier;
    /// Whether two differences and a signed product cost less than two products.
    const TAKES_PAIRS: bool = false;
    /// Whether pairs also pay in a reduction, where the digits must wait for each other.
    const REDUCES_BY_PAIRS: bool = false;
    /// Whether a product's tiles call one copy of the code, since three would overflow the processor's cache of operations.
    const SHARES_TILES: bool = false;

    /// Runs `body` in a function of its own, compiled with the instruction set enabled.
    /// Mark the closure `#[inline(always)]`, or it may be compiled without, and run far slower.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn splat(self, value: u64) -> Self::Limb;
    fn pack(self, lanes: [u64; MAX_LANES]) -> Self::Limb;
    fn unpack(self, limb: Self::Limb) -> [u64; MAX_LANES];
    fn zero_lanes(self, limb: Self::Limb) -> Mask;
    fn widen(self, limb: Self::Limb) -> Self::Sum;
    fn narrow(self, sum: Self::Sum) -> Self::Limb;

    /// sum + a·b; for `Split52`, sum + (a·b mod 2^52).
    fn mul_add(self, sum: Self::Sum, a: Self::Limb, b: Self::Limb) -> Self::Sum;

    /// The first term of a sum.
    #[inline(always)]
    fn mul(self, a: Self::Limb, b: Self::Limb) -> Self::Sum {
        self.mul_add(self.zero_sum(), a, b)
    }

    /// sum + ⌊a·b / 2^52⌋, for `Split52` only.
    #[inline(always)]
    fn mul_add_high(self, sum: Self::Sum, _a: Self::Limb, _b: Self::Limb) -> Self::Sum {
        sum
    }

    /// sum + a·b with both factors read as signed, for a back end that takes pairs.
    #[inline(always)]
    fn mul_add_signed(self, sum: Self::Sum, _a: Self::Limb, _b: Self::Limb) -> Self::Sum {
        sum
    }

    /// A factor that each column of a product may read from memory again.
    #[inline(always)]
    fn reloaded<T>(self, limbs: &T) -> &T {
        limbs
    }

    #[inline(always)]
    fn zero_sum(self) -> Self::Sum {
        self.widen(self.splat(0))
    }

    /// All ones in the lanes of `mask`, which the optimiser is not told, lest it branch.
    #[inline(always)]
    fn spread(self, mask: Mask) -> Self::Limb {
        let own_bit = self.splat(mask.0.into()) & self.pack([1, 2, 4, 8, 16, 32, 64, 128]);
        black_box(self.splat(0) - (own_bit + self.splat(255)).shift_right(8))
    }

    /// limb mod 2^radix.
    #[inline(always)]
    fn low(self, limb: Self::Limb, radix: u32) -> Self::Limb {
        limb & self.splat((1 << radix) - 1)
    }
}
