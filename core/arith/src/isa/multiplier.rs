//! The widths of limbs and sums that each kind of multiplying instruction allows.

/// The ways in which a back end multiplies two limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Multiplier {
    /// 52 × 52 bits, with the low and the high half added to separate 64-bit sums.
    Split52,
    /// 32 × 32 bits, added to a 64-bit sum.
    Whole32,
    /// 64 × 64 bits, added to a 128-bit sum.
    Whole64,
}

impl Multiplier {
    /// The widest limbs for which n products and a carry fit in one sum.
    #[inline(always)]
    pub(crate) const fn radix(self, limbs: usize) -> u32 {
        match self {
            Self::Split52 => 52,
            Self::Whole32 if limbs <= 62 => 29,
            Self::Whole32 if limbs <= 254 => 28,
            Self::Whole32 => 27,
            Self::Whole64 => 60,
        }
    }

    /// How many limb products a sum can hold.
    #[inline(always)]
    pub(crate) const fn capacity(self, radix: u32) -> usize {
        match self {
            // A product reaches a column as two halves below 2^52.
            Self::Split52 => 1 << 11,
            Self::Whole32 => 1 << (64 - 2 * radix),
            Self::Whole64 => 1 << (128 - 2 * radix),
        }
    }

    /// Unused bits in a factor. Each level of Karatsuba takes one.
    #[inline(always)]
    pub(crate) const fn spare_bits(self, radix: u32) -> u32 {
        match self {
            Self::Split52 => 0,
            Self::Whole32 => 32 - radix,
            // The difference of two limbs must fit a signed word.
            Self::Whole64 => 63 - radix,
        }
    }
}
