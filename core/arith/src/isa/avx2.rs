//! Four lanes of 32 × 32-bit products.
#![allow(unsafe_code)]

use std::arch::x86_64::_mm256_mul_epu32;

use super::x86::{Ymm, x86_isa};
use crate::isa::Multiplier;

x86_isa!(Avx2, Ymm, ["avx2"], {
    const MULTIPLIER: Multiplier = Multiplier::Whole32;

    /// Sixteen registers hold one factor. Told nothing, the compiler tries to keep both, and spills.
    #[inline(always)]
    fn reloaded<T>(self, limbs: &T) -> &T {
        super::barrier::reloaded(limbs)
    }

    #[inline(always)]
    fn mul_add(self, sum: Ymm, a: Ymm, b: Ymm) -> Ymm {
        // SAFETY: the token proves AVX2.
        sum + Ymm(unsafe { _mm256_mul_epu32(a.0, b.0) })
    }
});
