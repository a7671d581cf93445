//! Cautious estimates of time, for refusing what cannot meet a deadline.
//!
//! The constants are from a 2 GHz Skylake server, the slowest kind of machine we expect.

use num_bigint::BigUint;

use crate::field::Backend;

/// One product in all lanes, with its share of the additions.
pub(super) fn product_seconds(backend: Backend, p: &BigUint) -> f64 {
    let at_512_bits = match backend {
        Backend::Avx512Ifma => 200e-9,
        Backend::Avx512f => 400e-9,
        Backend::Avx2 => 320e-9,
        _ => 170e-9,
    };
    at_512_bits * (p.bits() as f64 / 512.0).max(1.0).powi(2)
}

pub(super) fn scalar_seconds(products: f64, p: &BigUint) -> f64 {
    products * product_seconds(Backend::Portable, p)
}

/// Baillie-PSW on a prime.
pub(super) fn primality_seconds(p: &BigUint) -> f64 {
    scalar_seconds(6.0 * p.bits() as f64, p)
}

/// Trial division of p + 1, and a primality test of what is left.
pub(super) fn factoring_seconds(p: &BigUint) -> f64 {
    0.01 + 4e-5 * p.bits() as f64 + primality_seconds(p)
}

/// How many threads share a batch.
pub(super) fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
