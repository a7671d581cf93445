//! Runs a job, written for any field, on the field that suits a back end and a modulus.

use super::dynamic::{Dynamic, Erase};
use super::isa::Isa;
#[cfg(test)]
use super::isa::ifma_model::IfmaModel;
use super::isa::portable::Portable;
#[cfg(target_feature = "simd128")]
use super::isa::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use super::isa::{avx2::Avx2, avx512_ifma::Ifma, avx512_ifma::IfmaQuad, avx512f::Avx512f};
use super::layout::Shape;
use super::montgomery::Montgomery;
use super::quad::Quad;
use super::width::{Fixed, Heap};
use super::{Backend, Modulus, PrimeField};

/// A closure that is generic over the field.
pub(crate) trait Job {
    type Output;

    fn run<F: PrimeField>(self, f: &F) -> Self::Output;
}

/// A job that needs exactly four lanes.
pub(crate) trait QuadJob {
    type Output;

    fn run<F: Quad>(self, f: &F) -> Self::Output;
}

/// Each width is one more copy of every job, so only one, two and four usual tiles get arrays.
/// Those hold 512, 1024 and 2048 bits on IFMA; in larger elements an allocation is lost in a product.
macro_rules! run_on {
    ($isa:ty, $token:expr, $modulus:expr, $job:expr) => {{
        const TILE: usize = <$isa>::MULTIPLIER.usual_tile();
        let isa: $isa = Option::from($token).expect("an engine holds only an available back end");
        match $modulus.layout(<$isa>::MULTIPLIER).shape {
            Shape { tile: TILE, blocks: 1 } => $job.run(&Montgomery::new(isa, Fixed::<TILE, 1>, $modulus)),
            Shape { tile: TILE, blocks: 2 } => $job.run(&Montgomery::new(isa, Fixed::<TILE, 2>, $modulus)),
            Shape { tile: TILE, blocks: 4 } => $job.run(&Montgomery::new(isa, Fixed::<TILE, 4>, $modulus)),
            shape => $job.run(&Montgomery::new(isa, Heap(shape), $modulus)),
        }
    }};
}

#[cfg(test)]
pub(super) use run_on;

macro_rules! run_on_lanes {
    ($backend:expr, $modulus:expr, $job:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Ifma => run_on!(Ifma, Ifma::detect(), $modulus, $job),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512f => run_on!(Avx512f, Avx512f::detect(), $modulus, $job),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => run_on!(Avx2, Avx2::detect(), $modulus, $job),
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => run_on!(Simd128, Simd128, $modulus, $job),
            #[cfg(test)]
            Backend::IfmaModel => run_on!(IfmaModel, IfmaModel, $modulus, $job),
            _ => run_on!(Portable, Portable::default(), $modulus, $job),
        }
    };
}

/// Runs `job` on `backend.lanes()` lanes.
pub(crate) fn on_lanes<J: Job>(backend: Backend, modulus: &Modulus, job: J) -> J::Output {
    run_on_lanes!(backend, modulus, job)
}

/// The same, for a job that is compiled only once.
pub(crate) fn on_dynamic<T>(
    backend: Backend,
    modulus: &Modulus,
    job: impl for<'a> FnOnce(&'a Dynamic<'a>) -> T,
) -> T {
    fn erased(backend: Backend, modulus: &Modulus, job: Erase) {
        run_on_lanes!(backend, modulus, job)
    }
    let (mut job, mut output) = (Some(job), None);
    erased(backend, modulus, Erase(&mut |f| output = job.take().map(|job| job(f))));
    output.expect("the job runs once")
}

/// Runs `job` on one lane.
pub(crate) fn on_scalar<J: Job>(modulus: &Modulus, job: J) -> J::Output {
    run_on!(Portable, Portable::default(), modulus, job)
}

/// Runs `job` on four lanes, if the back end has that many.
pub(crate) fn on_quad<J: QuadJob>(backend: Backend, modulus: &Modulus, job: J) -> Option<J::Output> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma => Some(run_on!(IfmaQuad, IfmaQuad::detect(), modulus, job)),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512f | Backend::Avx2 => Some(run_on!(Avx2, Avx2::detect(), modulus, job)),
        #[cfg(test)]
        Backend::IfmaModel => Some(run_on!(IfmaModel, IfmaModel, modulus, job)),
        _ => None,
    }
}
