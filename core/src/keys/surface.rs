//! Keys y² = x³ + Bx² − x, for p ≡ 7 (mod 8), are tested through a 2-isogenous Montgomery curve.
//!
//! The quotient by (0, 0) is y² = x³ − 2Bx² + (B² + 4)x, a twist of the curve with
//! A = 2B/√(B² + 4). If B² + 4 is no square the key is ordinary: every supersingular curve of this
//! form lies on the surface (Castryck and Decru, CSIDH on the surface).

use num_bigint::BigUint;

use crate::field::dispatch::{Job, on_lanes};
use crate::field::sqrt::inverse_sqrt_3_mod_4;
use crate::field::{Backend, Modulus, PrimeField};

/// A for each B, or `None` where the key is ordinary. A² − 4 = −16/(B² + 4), so A is never ±2.
pub(super) fn isogenous_montgomery(
    backend: Backend,
    modulus: &Modulus,
    keys: &[BigUint],
) -> Vec<Option<BigUint>> {
    on_lanes(if keys.len() > 1 { backend } else { Backend::Portable }, modulus, Descend(keys))
}

struct Descend<'a>(&'a [BigUint]);

impl Job for Descend<'_> {
    type Output = Vec<Option<BigUint>>;

    fn run<F: PrimeField>(self, f: &F) -> Self::Output {
        let groups = self.0.chunks(F::LANES).flat_map(|group| {
            let b = f.load(group);
            let discriminant = f.add(&f.square(&b), &f.constant(&4u32.into()));
            let inverse_root = inverse_sqrt_3_mod_4(f, &discriminant);
            let on_surface = f.equal(&f.mul(&f.square(&inverse_root), &discriminant), &f.one());
            let coefficients = f.read(&f.mul(&f.add_loose(&b, &b), &inverse_root));
            coefficients
                .into_iter()
                .take(group.len())
                .enumerate()
                .map(move |(lane, a)| on_surface.has(lane).then_some(a))
        });
        groups.collect()
    }
}
