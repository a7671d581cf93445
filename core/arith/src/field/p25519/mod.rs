//! F_p for p = 2²⁵⁵ − 19, with its own reduction, in constant time.
//!
//! Limb i of N starts at bit ⌈255i/N⌉. Multipliers of 52 or 64 bits take five limbs of 51, and those of 32
//! take the nine limbs of Hışıl, Eğrice and Yassı (ePrint 2020/388): 29, 28 and 28 bits, three times over.
//!
//! A product is *wide*: its columns are folded by 2²⁵⁵ = 19, but not carried. Sums are taken of wide
//! values, and one carry then makes a *tight* one, whose limbs are less than 2¹⁷ over their size.

mod limbs;
mod product;

use crate::backend::{self, Backend, WithIsa, WithQuad};
use crate::isa::portable::Portable;
use crate::isa::{Isa, Mask, Multiplier};
use limbs::Limbs;

pub type Bytes = [u8; 32];
/// For each lane of a result: the lane that it takes, and a weight in −2..=2.
pub(crate) type Weights = [(u8, i8); 4];

/// The arithmetic modulo 2²⁵⁵ − 19. As with `Isa`, it becomes instructions only inside `enter`.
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

/// A `Field25519` on exactly four lanes.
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

/// Runs `job` on `backend.lanes()` lanes.
pub(crate) fn on_lanes<J: Job25519>(backend: Backend, job: J) -> J::Output {
    backend::with_isa(backend, OnLimbs(job))
}

pub(crate) fn scalar() -> impl Field25519 {
    Limbs::<_, { if is_narrow::<Portable>() { 9 } else { 5 } }>(Portable::default())
}

/// Runs `job` on four lanes, if the back end gains from that.
pub(crate) fn on_quad<J: QuadJob25519>(backend: Backend, job: J) -> Option<J::Output> {
    backend::with_quad(backend, OnLimbs(job))
}

const fn is_narrow<I: Isa>() -> bool {
    matches!(I::MULTIPLIER, Multiplier::Whole32)
}

struct OnLimbs<J>(J);

impl<J: Job25519> WithIsa for OnLimbs<J> {
    type Output = J::Output;

    fn call<I: Isa>(self, isa: I) -> J::Output {
        if const { is_narrow::<I>() } {
            self.0.on_lanes(Limbs::<_, 9>(isa))
        } else {
            self.0.on_lanes(Limbs::<_, 5>(isa))
        }
    }
}

impl<J: QuadJob25519> WithQuad for OnLimbs<J> {
    type Output = J::Output;

    fn call<I: Isa<Sum = <I as Isa>::Limb>>(self, isa: I) -> J::Output {
        if const { is_narrow::<I>() } {
            self.0.on_quad(Limbs::<_, 9>(isa))
        } else {
            self.0.on_quad(Limbs::<_, 5>(isa))
        }
    }
}
