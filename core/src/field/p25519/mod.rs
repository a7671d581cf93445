//! F_p for p = 2²⁵⁵ − 19, with its own reduction, in constant time.
//!
//! Limb i of N starts at bit ⌈255i/N⌉. Multipliers of 52 or 64 bits take five limbs of 51, and those of 32
//! take the nine limbs of Hışıl, Eğrice and Yassı: 29, 28 and 28 bits, three times over.
//!
//! A product is *wide*: its columns are folded by 2²⁵⁵ = 19, but not carried. Sums are taken of wide
//! values, and one carry then makes a *tight* one, whose limbs are less than 2¹⁷ over their size.

mod limbs;
mod product;

#[cfg(test)]
use super::isa::ifma_model::IfmaModel;
use super::isa::portable::Portable;
#[cfg(target_feature = "simd128")]
use super::isa::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use super::isa::{avx2::Avx2, avx512_ifma::Ifma, avx512_ifma::IfmaQuad, avx512f::Avx512f};
use super::{Backend, Mask};
use limbs::Limbs;

pub(crate) type Bytes = [u8; 32];
/// For each lane of a result: the lane that it takes, and a weight in −2..=2.
pub(crate) type Weights = [(u8, i8); 4];

/// As with `Isa`, the arithmetic becomes instructions only inside `enter`.
pub(crate) trait Field25519: Copy {
    type Tight: Copy;
    type Wide: Copy;

    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
    /// The low 255 bits of a value for each lane; spare lanes repeat the last.
    fn load(self, values: &[Bytes]) -> Self::Tight;
    /// The first lanes' values, below p.
    fn store(self, a: Self::Tight, out: &mut [Bytes]);
    fn widen(self, a: Self::Tight) -> Self::Wide;
    fn carry(self, a: Self::Wide) -> Self::Tight;
    fn mul(self, a: Self::Tight, b: Self::Tight) -> Self::Wide;
    fn square(self, a: Self::Tight) -> Self::Wide;
    /// At most five products may be added up before a carry, and at most four of them subtracted.
    fn add(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// `b` must be one product.
    fn sub(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    fn select(self, mask: Mask, chosen: Self::Tight, other: Self::Tight) -> Self::Tight;
}

/// On exactly four lanes.
pub(crate) trait Quad25519: Field25519 {
    /// Lane i takes the lane in byte i of `route`, which may be secret.
    fn shuffle(self, a: Self::Tight, route: u32) -> Self::Tight;
    /// Lane i of `first` if bit i of `LANES` is set, and otherwise of `rest`.
    fn splice<const LANES: u8>(self, first: Self::Tight, rest: Self::Tight) -> Self::Tight;
    fn mix<const TERMS: usize>(self, terms: [(Self::Wide, Weights); TERMS]) -> Self::Wide;
}

pub(crate) trait Job25519 {
    type Output;

    fn on_lanes<F: Field25519>(self, f: F) -> Self::Output;
}

pub(crate) trait QuadJob25519 {
    type Output;

    fn on_quad<F: Quad25519>(self, f: F) -> Self::Output;
}

const AVAILABLE: &str = "an engine holds only an available back end";

/// Runs `job` on `backend.lanes()` lanes.
pub(crate) fn on_lanes<J: Job25519>(backend: Backend, job: J) -> J::Output {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma => job.on_lanes(Limbs::<_, 5>(Ifma::detect().expect(AVAILABLE))),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512f => job.on_lanes(Limbs::<_, 9>(Avx512f::detect().expect(AVAILABLE))),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => job.on_lanes(Limbs::<_, 9>(Avx2::detect().expect(AVAILABLE))),
        #[cfg(target_feature = "simd128")]
        Backend::Simd128 => job.on_lanes(Limbs::<_, 9>(Simd128)),
        #[cfg(test)]
        Backend::IfmaModel => job.on_lanes(Limbs::<_, 5>(IfmaModel)),
        _ => job.on_lanes(scalar()),
    }
}

pub(crate) fn scalar() -> impl Field25519 {
    Limbs::<_, { if cfg!(target_pointer_width = "64") { 5 } else { 9 } }>(Portable::default())
}

/// Runs `job` on four lanes, if the back end can trade values between them.
pub(crate) fn on_quad<J: QuadJob25519>(backend: Backend, job: J) -> Option<J::Output> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512Ifma => Some(job.on_quad(Limbs::<_, 5>(IfmaQuad::detect().expect(AVAILABLE)))),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512f | Backend::Avx2 => {
            Some(job.on_quad(Limbs::<_, 9>(Avx2::detect().expect(AVAILABLE))))
        }
        #[cfg(test)]
        Backend::IfmaModel => Some(job.on_quad(Limbs::<_, 5>(IfmaModel))),
        _ => None,
    }
}
