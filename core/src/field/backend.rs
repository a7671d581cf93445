//! The back ends by name, and which of them this processor can run.

use std::fmt;

use serde::Serialize;

#[cfg(target_arch = "x86_64")]
use super::isa::{avx2::Avx2, avx512_ifma::Ifma, avx512f::Avx512f};

/// The instructions that field arithmetic runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backend {
    /// Eight lanes of 52-bit limbs: Ice Lake, Zen 4 and later.
    Avx512Ifma,
    /// Eight lanes on AVX-512 without IFMA: Skylake and Cascade Lake servers.
    Avx512f,
    /// Four lanes on AVX2.
    Avx2,
    /// Four lanes on WebAssembly's SIMD.
    Simd128,
    /// One lane in plain Rust, on any processor.
    Portable,
    /// The IFMA kernels on a model of the instructions.
    #[cfg(test)]
    IfmaModel,
}

impl Backend {
    /// Every back end, fastest first.
    pub const ALL: &[Self] = &[Self::Avx512Ifma, Self::Avx512f, Self::Avx2, Self::Simd128, Self::Portable];

    /// The fastest back end that this processor can run.
    pub fn fastest() -> Self {
        Self::ALL.iter().copied().find(|backend| backend.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor can run the back end.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Ifma => Ifma::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512f => Avx512f::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx512Ifma | Self::Avx512f | Self::Avx2 => false,
            Self::Simd128 => cfg!(target_feature = "simd128"),
            Self::Portable => true,
            #[cfg(test)]
            Self::IfmaModel => true,
        }
    }

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512Ifma => "avx512-ifma",
            Self::Avx512f => "avx512f",
            Self::Avx2 => "avx2",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
            #[cfg(test)]
            Self::IfmaModel => "ifma-model",
        }
    }

    /// How many keys one pass tests.
    pub fn lanes(self) -> usize {
        match self {
            Self::Avx512Ifma | Self::Avx512f => 8,
            Self::Avx2 | Self::Simd128 => 4,
            Self::Portable => 1,
            #[cfg(test)]
            Self::IfmaModel => 4,
        }
    }

    /// What this machine can run, and the model of IFMA.
    #[cfg(test)]
    pub(crate) fn testable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|backend| backend.is_available()).chain([Self::IfmaModel])
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
