//! Cautious estimates of time, for refusing what cannot meet a deadline.
//!
//! The constants are from a 2 GHz Skylake server, the slowest kind of machine we expect.

use num_bigint::BigUint;

use isoscope_algebra::backend::{Backend, facts};
use isoscope_algebra::integer::small_residue;
use isoscope_algebra::isogeny::LEAST_SQUARE_ROOT_DEGREE;
use isoscope_algebra::isogeny::modular::LARGEST_LEVEL;
use isoscope_counting::CountMethod;
use isoscope_group::is_tiny_beside;

use super::FieldSize;

/// The time of a count. Over an extension the scalar work costs more, and so do the polynomials of even the smallest
/// primes.
pub(super) fn count_seconds(backend: Backend, method: CountMethod, q: &BigUint, degree: usize) -> f64 {
    let seconds = isoscope_counting::count_seconds(backend, method, q);
    let k = degree as f64;
    match if method == CountMethod::Auto { CountMethod::general(q) } else { method } {
        _ if degree == 1 => seconds,
        CountMethod::Naive => (30.0 + 12.0 * k) * seconds,
        CountMethod::Bsgs => (5.0 + 3.0 * k) * seconds,
        CountMethod::Schoof => (2.0 + k / 2.0) * k * seconds,
        CountMethod::Sea => (1.0 + k / 2.0) * seconds + 3e-5 * k * k * q.bits() as f64,
        _ => seconds,
    }
}

/// One product in all lanes, with its share of the additions.
pub(super) fn product_seconds(backend: Backend, p: &BigUint) -> f64 {
    facts(backend).product_seconds * (p.bits() as f64 / 512.0).max(1.0).powi(2)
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

/// A ladder on the curve and one on its twist, with the checks that small primes repeat.
pub(super) fn check_seconds(p: &BigUint) -> f64 {
    0.002 + scalar_seconds(45.0 * p.bits() as f64, p)
}

/// Two ladders, two kernel polynomials, and the Montgomery form of two images.
pub(super) fn kernels_from_points_seconds(p: &BigUint, degree: u32) -> f64 {
    let polynomials =
        if small_residue(p, degree) == degree - 1 { f64::from(degree).powi(2) / 4.0 } else { 0.0 };
    scalar_seconds(100.0 * p.bits() as f64 + polynomials, p)
}

/// The roots of a modular polynomial that has few, by products in quadratic time; 0 where products are fast.
fn slow_frobenius_seconds(field: FieldSize, degree: u32) -> f64 {
    if field.has_planes {
        0.0
    } else {
        1.2 * field.bits() * f64::from(degree + 1).powi(2) * field.product_seconds()
    }
}

pub(super) fn neighbors_seconds(field: FieldSize, degree: u32) -> f64 {
    let (bits, k) = (field.bits(), field.degree as f64);
    let size = f64::from(degree);
    // Over so small a field it may take a gcd with the division polynomial.
    let torsion = if is_tiny_beside(field.p, degree) { 2e-9 * size.powi(4) * k.powi(3) } else { 0.0 };
    let modular =
        if degree > LARGEST_LEVEL { 1.5e-10 * size.powi(4) * (bits / 512.0).max(0.3).powf(1.5) } else { 0.0 };
    let roots = size * (1e-3 * (bits / 256.0).max(0.3).powf(2.5) + 1e-6 * size + 3e-5 * (k * k - 1.0));
    0.002 + torsion + modular + roots + slow_frobenius_seconds(field, degree)
}

/// Most curves have no more than two rational subgroups of a prime order, but some have all ℓ + 1. This is the further
/// time to find where they all lead.
fn every_image_seconds(field: FieldSize, degree: u32) -> f64 {
    let size = f64::from(degree + 1);
    let torsion = if is_tiny_beside(field.p, degree) { 6.0 * size.powi(4) } else { 0.0 };
    let products = size * (6.0 * field.bits() * size.log2() + 70.0 * size) + torsion;
    1.5e-4 * size + products * field.product_seconds() + 1.5 * slow_frobenius_seconds(field, degree)
}

/// The further time for a curve with all ℓ + 1 subgroups, with their kernel polynomials.
pub(super) fn every_kernel_seconds(field: FieldSize, degree: u32) -> f64 {
    every_image_seconds(field, degree) + 5.0 * f64::from(degree).powi(3) * field.product_seconds()
}

/// The time of a step in a graph of isogenies.
pub(super) struct Visit {
    /// The time of a step to any curve.
    pub(super) seconds: f64,
    /// The further time for a curve above the floor, which has ℓ + 1 isogenies.
    pub(super) above_floor_seconds: f64,
}

impl Visit {
    pub(super) fn new(field: FieldSize, q: &BigUint, degree: u32) -> Self {
        if degree == 2 {
            // Past the degree 2, an extension takes a square root by a power in itself.
            let power = if field.degree > 2 { 4.0 * field.bits() * field.product_seconds() } else { 0.0 };
            return Self {
                seconds: 6.0 * root_seconds(q) + power,
                above_floor_seconds: 6e-5 + root_seconds(q) + power,
            };
        }
        // It needs no kernel polynomial, and no check of one.
        let seconds = (neighbors_seconds(field, degree) + 3.0 * slow_frobenius_seconds(field, degree)) / 4.0;
        Self { seconds, above_floor_seconds: every_image_seconds(field, degree) }
    }
}

/// A square root or an inversion in `Fp`, with its Jacobi symbol.
pub(super) fn root_seconds(p: &BigUint) -> f64 {
    let size = p.bits() as f64 / 512.0;
    2e-6 + 5e-5 * size + 2e-4 * size.powi(3)
}

/// Factoring a number of this size in full.
pub(super) fn splitting_seconds(n: &BigUint) -> f64 {
    0.05 + 5.0 * ((n.bits() as f64 - 220.0) / 10.0).exp2()
}

/// A chain of these prime degrees. Each step maps the points, and about log₂ of its length more.
pub(super) fn chain_seconds(field: FieldSize, q: &BigUint, degrees: &[u32], points: usize) -> f64 {
    let images = (points + 2 + degrees.len().max(1).ilog2() as usize) as f64;
    let product = scalar_seconds(1.0, q).max(field.product_seconds());
    let step = |&degree: &u32| {
        let size = f64::from(degree);
        if degree < LEAST_SQUARE_ROOT_DEGREE || !field.has_planes {
            return (40.0 + 3.0 * size) * product;
        }
        size.sqrt() * 6e-7 * field.coefficient_bytes()
    };
    images * degrees.iter().map(step).sum::<f64>()
}

/// The dual of a step of this degree, which takes one product of series for each term.
pub(super) fn dual_seconds(field: FieldSize, degree: f64) -> f64 {
    (degree + 20.0) * maps_seconds(field, degree) / 3.0 + 6.0 * degree.powi(2) * field.product_seconds()
}

/// The rational maps of an isogeny of this degree, from its kernel polynomial.
pub(super) fn maps_seconds(field: FieldSize, degree: f64) -> f64 {
    if field.has_planes {
        return 2e-7 * degree * field.coefficient_bytes();
    }
    1.5 * degree.powi(2) * field.product_seconds()
}
