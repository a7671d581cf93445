//! How long random walks take.

use isoscope_algebra::field::{Backend, Field};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// √(π/2): the steps of rho over the root of the number of classes.
const BIRTHDAY: f64 = 1.2533;
/// The steps of kangaroos over the root of the range, with the negation map and without it.
const KANGAROO_STEPS: [f64; 2] = [1.15, 2.0];
const YEAR: f64 = 31_557_600.0;

fn root(size: &BigUint) -> f64 {
    size.to_f64().map_or(f64::MAX, f64::sqrt).min(f64::MAX)
}

/// The expected steps of rho in a group of this order, whose members fall into classes of the size `symmetry`.
pub(super) fn rho_steps(order: &BigUint, symmetry: usize) -> f64 {
    BIRTHDAY * root(order) / (symmetry as f64).sqrt()
}

pub(super) fn kangaroo_steps(range: &BigUint, symmetry: usize) -> f64 {
    KANGAROO_STEPS[usize::from(symmetry == 1)] * root(range)
}

/// The steps that are still expected after `done` have failed. That is `whole`·e^(x²)·erfc(x) for a birthday's wait, and
/// this is the upper bound of Abramowitz and Stegun, 7.1.13.
pub(super) fn steps_left(whole: f64, done: u64) -> f64 {
    let x = done as f64 / whole * std::f64::consts::FRAC_PI_4;
    whole / (x + (x * x + 1.0).sqrt())
}

/// One step of a walk on a curve, on one core of Zen 5.
pub(super) fn step_seconds(field: &Field, backend: Backend) -> f64 {
    let (bits, degree) = (field.p().bits() as f64, field.degree() as f64);
    let (seconds, at_bits) = match (backend, bits as u32) {
        _ if degree > 1.0 => return (120e-9 + 6e-9 * (bits / 64.0).ceil().powi(2) * degree) * degree,
        (Backend::Avx512Ifma, ..=48) => return 4e-9,
        (Backend::Avx512Ifma, ..=100) => return 8e-9,
        (Backend::Avx512Ifma, ..=152) => return 11e-9,
        (Backend::Avx512Ifma, ..=256) => return 20e-9,
        (Backend::Avx512Ifma, _) => (45e-9, 384.0),
        (_, ..=64) if cfg!(target_pointer_width = "64") => return 10e-9,
        (_, ..=64) => return 45e-9,
        (Backend::Avx512f, _) => (60e-9, 256.0),
        (Backend::Avx2, _) => (105e-9, 256.0),
        _ if cfg!(target_pointer_width = "64") => (235e-9, 256.0),
        _ => (400e-9, 256.0),
    };
    seconds * (bits / at_bits).max(1.0).powf(1.7)
}

/// The seconds of rho with the negation map in a subgroup of this order, on one core with AVX-512 IFMA.
pub fn reference_rho_seconds(field: &Field, order: &BigUint) -> f64 {
    rho_steps(order, 2) * step_seconds(field, Backend::Avx512Ifma)
}

/// A duration in words, such as "about 3 hours", in the largest unit that keeps it above 2.
pub fn duration_in_words(seconds: f64) -> String {
    let units = [("years", YEAR), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0), ("seconds", 1.0)];
    match units.into_iter().find(|(_, length)| seconds >= 2.0 * length) {
        Some(_) if seconds >= 1e100 * YEAR => "over 10^100 years".into(),
        Some(_) if seconds >= 1e4 * YEAR => format!("about 10^{:.0} years", (seconds / YEAR).log10()),
        Some((unit, length)) => {
            let step = 10f64.powi(((seconds / length).log10() as i32 - 1).max(0));
            format!("about {} {unit}", (seconds / length / step).round() * step)
        }
        None if seconds >= 0.5 => "about a second".into(),
        None => "under a second".into(),
    }
}
