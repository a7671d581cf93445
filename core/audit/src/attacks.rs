//! The attacks on logarithms, each in one sentence.

use isoscope_algebra::field::Field;
use isoscope_group::{duration_in_words, reference_rho_seconds};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::checks::Finding;
use crate::subgroup::Subgroup;
use crate::weakness::{Bounds, RHO_FACTOR, Transfer, resists_rho};

/// The size in bits below which a field's logarithms take under 2^100 steps by the number field sieve.
const MIN_FIELD_BITS: u64 = 2048;
/// The size in bits from which a field's logarithms take 2^100 steps or more, even by the special tower sieve.
/// Barbulescu and Duquesne (doi:10.1007/s00145-018-9280-5) put BN254's field, of 3,044 bits, at about 2^100.
const SAFE_FIELD_BITS: u64 = 3000;

pub(crate) fn log2(value: &BigUint) -> f64 {
    let shift = value.bits().saturating_sub(64);
    (value >> shift).to_f64().unwrap_or_default().log2() + shift as f64
}

pub(crate) fn rho_steps_log2(order_log2: f64) -> f64 {
    (f64::from(RHO_FACTOR) / 1000.0).log2() + order_log2 / 2.0
}

pub(crate) fn rho(r: &Bounds, field: &Field) -> Finding {
    let steps = |r: &BigUint| format!("2^{:.1} steps", rho_steps_log2(log2(r)).max(0.0));
    let [at_least, at_most] = if r.exact().is_some() { ["about"; 2] } else { ["at least", "at most"] };
    match r.decide(resists_rho) {
        Some(true) => {
            Finding::pass(format!("A logarithm by Pollard's rho takes {at_least} {}.", steps(&r.least)))
        }
        Some(false) => Finding::fail(format!(
            "A logarithm by Pollard's rho takes {at_most} {}, short of 2^100: {} on one core.",
            steps(&r.most),
            duration_in_words(reference_rho_seconds(field, &r.most))
        )),
        None => Finding::unknown(format!(
            "The order is not factored yet, so rho may take from {} to {}.",
            steps(&r.least),
            steps(&r.most)
        )),
    }
}

pub(crate) fn anomalous(subgroup: &Subgroup, field: &Field) -> Finding {
    match subgroup.r.is_anomalous(field.p()) {
        Some(true) => {
            Finding::fail("The subgroup has p points, so Smart's attack finds a logarithm in under a second.")
        }
        Some(false) => Finding::pass("The subgroup's order is not p, so Smart's attack does not apply."),
        None => {
            Finding::unknown("The order is a multiple of p, and its largest prime factor is not known yet.")
        }
    }
}

pub(crate) fn transfer(subgroup: &Subgroup, is_supersingular: bool) -> Finding {
    let (degree, bits) = match subgroup.transfer {
        Transfer::Into { degree, field_bits } => (degree, field_bits),
        Transfer::OutOfReach(degree) => {
            return Finding::pass(format!(
                "The embedding degree is above {degree}, so a pairing gains nothing."
            ));
        }
        Transfer::Unknown => {
            return Finding::unknown(
                "A pairing moves some logarithms into a finite field, but the order is not factored yet, \
                 so it is not known whether they are the hard ones.",
            );
        }
    };
    let is_exact = subgroup.r.exact().is_some();
    let at_most = if is_exact { "" } else { "at most " };
    let cause = match is_supersingular {
        true => format!("The curve is supersingular, with an embedding degree of {at_most}{degree}"),
        false => format!("The embedding degree is {at_most}{degree}"),
    };
    match bits {
        ..MIN_FIELD_BITS => Finding::fail(format!(
            "{cause}, so the MOV attack moves logarithms into a field of {at_most}{bits} bits, where they are feasible."
        )),
        _ if !is_exact => Finding::unknown(format!("{cause}, and the order is not factored yet.")),
        MIN_FIELD_BITS..SAFE_FIELD_BITS => Finding::unknown(format!(
            "{cause}, and logarithms in a field of {bits} bits may take under 2^100 steps, depending on \
             the form of p; ask a specialist."
        )),
        _ => Finding::pass(format!(
            "{cause}, as in a pairing-friendly curve; logarithms in its field of {bits} bits are thought to take 2^100 steps or more."
        )),
    }
}

/// Gaudry's index calculus (doi:10.1016/j.jsc.2008.08.005) takes p^(2 − 2/k) steps, times a factor that grows
/// quickly with k. Some curves also have covers that make it faster, which no check here would find.
pub(crate) fn weil_descent(field: &Field) -> Option<Finding> {
    match field.degree() {
        1 => None,
        2 => Some(Finding::pass("Over F_p^2, index calculus after a Weil descent is no faster than rho.")),
        degree => Some(Finding::unknown(format!(
            "Over an extension of degree {degree}, index calculus takes 2^{:.1} steps times a large \
             factor, or less on some curves; ask a specialist.",
            (2.0 - 2.0 / degree as f64) * log2(field.p())
        ))),
    }
}
