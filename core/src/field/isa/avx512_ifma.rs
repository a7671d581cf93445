//! 52 × 52-bit products with AVX-512 IFMA.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    _mm256_madd52hi_epu64, _mm256_madd52lo_epu64, _mm512_madd52hi_epu64, _mm512_madd52lo_epu64,
};

use super::x86::{Ymm, Zmm, x86_isa};
use crate::field::layout::Multiplier;

macro_rules! ifma_isa {
    ($(#[$doc:meta])* $token:ident, $register:ident, $low:ident, $high:ident) => {
        x86_isa!($(#[$doc])* $token, $register, ["avx512f", "avx512vl", "avx512ifma"], {
            const MULTIPLIER: Multiplier = Multiplier::Split52;

            #[inline(always)]
            fn mul_add(self, sum: $register, a: $register, b: $register) -> $register {
                // SAFETY: the token proves IFMA at both register widths.
                $register(unsafe { $low(sum.0, a.0, b.0) })
            }

            #[inline(always)]
            fn mul_add_high(self, sum: $register, a: $register, b: $register) -> $register {
                // SAFETY: the token proves IFMA at both register widths.
                $register(unsafe { $high(sum.0, a.0, b.0) })
            }
        });
    };
}

ifma_isa!(
    /// Eight lanes, for batches.
    Ifma, Zmm, _mm512_madd52lo_epu64, _mm512_madd52hi_epu64
);
ifma_isa!(
    /// Four lanes, for the 4-way ladder. Most processors issue these at twice the 512-bit rate.
    IfmaQuad, Ymm, _mm256_madd52lo_epu64, _mm256_madd52hi_epu64
);
