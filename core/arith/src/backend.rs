//! The back ends, and the instruction sets that each stands for. Every match here is exhaustive, and
//! no other code matches on a back end.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::isa::Isa;
use crate::isa::doubles::{Lanes, Plain};
#[cfg(feature = "testing")]
use crate::isa::ifma_model::IfmaModel;
use crate::isa::portable::Portable;
use crate::isa::scalars::{Baseline, Scalars};
#[cfg(target_feature = "simd128")]
use crate::isa::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use crate::isa::{
    avx2::Avx2,
    avx512_ifma::{Ifma, IfmaQuad},
    avx512f::Avx512f,
    doubles_x86::{Fma256, Fma512},
};

/// The instructions that field arithmetic runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    #[cfg(feature = "testing")]
    IfmaModel,
}

/// What is known of a back end on every processor.
pub struct Facts {
    name: &'static str,
    lanes: usize,
    /// A product of 512 bits in all lanes, with its share of the additions, on a 2 GHz Skylake server.
    pub product_seconds: f64,
}

/// A back end as an integer is below this.
pub const COUNT: usize = Backend::ALL.len() + cfg!(feature = "testing") as usize;

pub const fn facts(backend: Backend) -> Facts {
    match backend {
        Backend::Avx512Ifma => Facts { name: "avx512-ifma", lanes: 8, product_seconds: 200e-9 },
        Backend::Avx512f => Facts { name: "avx512f", lanes: 8, product_seconds: 400e-9 },
        Backend::Avx2 => Facts { name: "avx2", lanes: 4, product_seconds: 320e-9 },
        Backend::Simd128 => Facts { name: "simd128", lanes: 4, product_seconds: 170e-9 },
        Backend::Portable => Facts { name: "portable", lanes: 1, product_seconds: 170e-9 },
        #[cfg(feature = "testing")]
        Backend::IfmaModel => Facts { name: "ifma-model", lanes: 8, product_seconds: 170e-9 },
    }
}

/// A closure that is generic over the instruction set.
pub(crate) trait WithIsa {
    type Output;

    fn call<I: Isa>(self, isa: I) -> Self::Output;
}

/// Work that is compiled for each instruction set with at least four lanes of 64 bits.
pub(crate) trait WithQuad {
    type Output;

    fn call<I: Isa<Sum = <I as Isa>::Limb>>(self, isa: I) -> Self::Output;
}

/// Work that is compiled for each instruction set with vectors of doubles.
pub(crate) trait WithDoubles {
    type Output;

    fn call<const W: usize, L: Lanes<W> + 'static>(self, lanes: L) -> Self::Output;
}

/// Work that is compiled for each way to multiply whole words.
pub(crate) trait WithScalars {
    type Output;

    fn call<S: Scalars>(self, scalars: S) -> Self::Output;
}

const AVAILABLE: &str = "an engine holds only an available back end";

/// Runs `job` on the back end, or gives `None` if this processor cannot run it.
fn try_isa<J: WithIsa>(backend: Backend, job: J) -> Option<J::Output> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma => Ifma::detect().map(|isa| job.call(isa)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512f => Avx512f::detect().map(|isa| job.call(isa)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => Avx2::detect().map(|isa| job.call(isa)),
        #[cfg(not(target_arch = "x86_64"))]
        Backend::Avx512Ifma | Backend::Avx512f | Backend::Avx2 => None,
        #[cfg(target_feature = "simd128")]
        Backend::Simd128 => Some(job.call(Simd128)),
        #[cfg(not(target_feature = "simd128"))]
        Backend::Simd128 => None,
        Backend::Portable => Some(job.call(Portable::default())),
        #[cfg(feature = "testing")]
        Backend::IfmaModel => Some(job.call(IfmaModel)),
    }
}

/// Runs `job` on `backend.lanes()` lanes.
pub(crate) fn with_isa<J: WithIsa>(backend: Backend, job: J) -> J::Output {
    try_isa(backend, job).expect(AVAILABLE)
}

/// Runs `job` on four lanes, if those make one ladder quicker than scalar code does.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn with_quad<J: WithQuad>(backend: Backend, job: J) -> Option<J::Output> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma => Some(job.call(IfmaQuad::detect().expect(AVAILABLE))),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512f | Backend::Avx2 => Some(job.call(Avx2::detect().expect(AVAILABLE))),
        #[cfg(not(target_arch = "x86_64"))]
        Backend::Avx512Ifma | Backend::Avx512f | Backend::Avx2 => unreachable!("{AVAILABLE}"),
        Backend::Simd128 | Backend::Portable => None,
        #[cfg(feature = "testing")]
        Backend::IfmaModel => Some(job.call(IfmaModel)),
    }
}

pub(crate) fn with_scalars<J: WithScalars>(backend: Backend, job: J) -> J::Output {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma | Backend::Avx512f | Backend::Avx2 => match crate::isa::scalars::Mulx::detect() {
            Some(scalars) => job.call(scalars),
            // A virtual machine may show AVX2 and hide BMI2.
            None => job.call(Baseline),
        },
        #[cfg(not(target_arch = "x86_64"))]
        Backend::Avx512Ifma | Backend::Avx512f | Backend::Avx2 => unreachable!("{AVAILABLE}"),
        Backend::Simd128 | Backend::Portable => job.call(Baseline),
        #[cfg(feature = "testing")]
        Backend::IfmaModel => job.call(Baseline),
    }
}

pub(crate) fn with_doubles<J: WithDoubles>(backend: Backend, job: J) -> J::Output {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma | Backend::Avx512f => job.call(Fma512::detect().expect(AVAILABLE)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => match Fma256::detect() {
            Some(lanes) => job.call(lanes),
            // A virtual machine may show AVX2 and hide FMA.
            None => job.call(Plain::<2>),
        },
        #[cfg(not(target_arch = "x86_64"))]
        Backend::Avx512Ifma | Backend::Avx512f | Backend::Avx2 => unreachable!("{AVAILABLE}"),
        Backend::Simd128 | Backend::Portable => job.call(Plain::<2>),
        #[cfg(feature = "testing")]
        Backend::IfmaModel => job.call(Plain::<8>),
    }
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
        struct Nothing;
        impl WithIsa for Nothing {
            type Output = ();

            fn call<I: Isa>(self, _: I) {}
        }
        try_isa(self, Nothing).is_some()
    }

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        facts(self).name
    }

    /// How many keys one pass tests.
    pub fn lanes(self) -> usize {
        facts(self).lanes
    }

    /// What this machine can run, and the model of IFMA.
    #[cfg(feature = "testing")]
    pub fn testable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|backend| backend.is_available()).chain([Self::IfmaModel])
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Serialize for Backend {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Backend", *self as u32, self.name())
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Backend {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::String)
            .enum_values(Some(Self::ALL.iter().map(|backend| backend.name())))
            .description(Some("The instructions that field arithmetic runs on."))
            .into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Backend {}
