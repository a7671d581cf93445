//! Montgomery curves over F_p² with (p + 1)² points, and their 2-power torsion.

mod basis;
mod curve;
mod field;
mod isogeny;
mod line;
mod pairing;
mod prime_field;
mod strategy;
#[cfg(test)]
mod tests;

pub(super) use basis::Basis;
pub(super) use curve::{Affine, Curve, Point};
pub(super) use field::Fp2;
pub(super) use isogeny::Kernel;
pub(super) use line::Line;
pub(super) use strategy::Strategy;

#[cfg(test)]
thread_local! {
    /// In F_p, as the paper counts them: three for a product in F_p², and two for a square.
    pub(super) static MULTIPLICATIONS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
fn count(_multiplications: u64) {
    #[cfg(test)]
    MULTIPLICATIONS.set(MULTIPLICATIONS.get() + _multiplications);
}
