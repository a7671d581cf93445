//! The criteria of SafeCurves whose failure calls for care, and breaks nothing by itself. Each is one sentence.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use crate::attacks::{anomalous, log2, rho, rho_steps_log2};
use crate::checks::Finding;
use crate::invariants::Invariants;
use crate::subgroup::Subgroup;
use crate::weakness::{Bounds, LargestPrime, MIN_STEPS_LOG2, Transfer};

/// SafeCurves wants the powers of q to make up at least this share of the units modulo r, as 1 in so many.
const MAX_INDEX: u32 = 100;

/// A number for a sentence: in full if it is short, and as the bound that `qualifier` names unless it is exact.
fn shown(qualifier: &str, sign: &str, value: &BigUint, bounds: &Bounds) -> String {
    match (bounds.exact().is_some(), value.bits() <= 32) {
        (true, true) => format!("{sign}{value}"),
        (true, false) => format!("about {sign}2^{:.1}", log2(value)),
        (false, true) => format!("{qualifier} {sign}{value}"),
        (false, false) => format!("{qualifier} {sign}2^{:.1}", log2(value)),
    }
}

pub(crate) fn embedding_degree(subgroup: &Subgroup) -> Finding {
    let below = "below the cautious bound of (r - 1)/100";
    let (r, degree) = match (subgroup.r.exact(), &subgroup.embedding_degree, subgroup.transfer) {
        (Some(r), Some(degree), _) => (r, degree),
        (Some(r), None, _) if r.is_one() => return Finding::fail("The subgroup has a single point."),
        (Some(_), None, _) => {
            return Finding::fail(
                "The subgroup has p points, so its logarithms move into the field's own additive group.",
            );
        }
        // An r that is not known is above the bound of trial division.
        (None, _, Transfer::Into { degree, .. }) => {
            return Finding::fail(format!("The embedding degree is at most {degree}, {below}."));
        }
        (None, ..) => return Finding::unknown("The order's largest prime factor is not known yet."),
    };
    let least = shown("at least", "", &degree.least, degree);
    match degree.decide(|degree| degree * MAX_INDEX >= r - 1u32) {
        Some(true) => {
            Finding::pass(format!("The embedding degree is {least}, which meets the bound of (r - 1)/100."))
        }
        Some(false) => Finding::fail(format!(
            "The embedding degree is {}, {below}.",
            shown("at most", "", &degree.most, degree)
        )),
        None => Finding::unknown(format!("The embedding degree is {least}, but r - 1 is not factored yet.")),
    }
}

impl Invariants {
    pub(crate) fn check_cm_discriminant(&self) -> Finding {
        let Some(size) = self.cm_discriminant() else {
            return Finding::fail(
                "The curve is supersingular, and its endomorphism ring is an order in a quaternion \
                 algebra, so it has no CM discriminant.",
            );
        };
        let highest = shown("at most", "-", &size.least, &size);
        let lowest = shown("at least", "-", &size.most, &size);
        // D bounds the degree of an endomorphism, which is its cost unless Frobenius is a part of it.
        let [large, small] = match (self.is_supersingular(), self.field.is_prime()) {
            (true, _) => [
                "but the curve is supersingular, so it has many more endomorphisms than that shows",
                "the curve is supersingular",
            ],
            (false, true) => [
                "so the curve has no cheap endomorphism",
                "a small discriminant speeds up rho a little, and no worse attack is known",
            ],
            (false, false) => [
                "but over an extension field Frobenius can still give a cheap endomorphism, as on GLS curves and Q-curves",
                "a small discriminant speeds up rho a little, and no worse attack is known",
            ],
        };
        match size.decide(|size| *size > BigUint::one() << MIN_STEPS_LOG2) {
            Some(true) => Finding::pass(format!("The CM discriminant is {highest}, {large}.")),
            Some(false) => Finding::fail(format!("The CM discriminant is {lowest}, above -2^100; {small}.")),
            None => Finding::unknown(format!(
                "The CM discriminant is {highest}, but t^2 - 4q is not factored yet."
            )),
        }
    }

    pub(crate) fn check_twist(&self) -> Finding {
        let twist = self.twist_subgroup();
        let r = twist.r.bounds();
        match Finding::worst([rho(&r, &self.field), anomalous(twist, &self.field), embedding_degree(twist)]) {
            Some(worst) => worst.within("On the twist"),
            None => Finding::pass(format!(
                "A logarithm on the twist takes 2^{:.1} steps, so an x that lies on the twist does not give a key away.",
                rho_steps_log2(log2(&r.least))
            )),
        }
    }

    /// An attacker sends points of small order from both groups, at ℓ steps for each prime ℓ, wherever that
    /// saves more than it costs. Rho finds the rest of the key. Each group is taken to be cyclic.
    pub(crate) fn joint_rho(&self, used: &LargestPrime) -> Finding {
        let groups = [&self.group, &self.twist];
        let mut powers: Vec<_> = groups.iter().flat_map(|group| group.factorization.powers()).collect();
        powers.sort_by(|a, b| a.prime.cmp(&b.prime).then(b.exponent.cmp(&a.exponent)));
        powers.dedup_by(|a, b| a.prime == b.prime);
        let sum_log2 = |a: f64, b: f64| a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2();
        let mut unknown_log2 = log2(&used.bounds().most);
        let mut spent_log2 = f64::NEG_INFINITY;
        for prime_log2 in
            powers.iter().flat_map(|power| std::iter::repeat_n(log2(&power.prime), power.exponent as usize))
        {
            if sum_log2(prime_log2, rho_steps_log2(unknown_log2 - prime_log2)) < rho_steps_log2(unknown_log2)
            {
                spent_log2 = sum_log2(spent_log2, prime_log2);
                unknown_log2 -= prime_log2;
            }
        }
        let steps = sum_log2(spent_log2, rho_steps_log2(unknown_log2)).max(0.0);
        let is_factored = groups.iter().all(|group| group.factorization.composites().is_empty());
        let bound = if is_factored { "about" } else { "at most" };
        let cost = format!(
            "An attacker who sends points of small order on the curve and its twist finds a private key \
             in {bound} 2^{steps:.1} steps"
        );
        match (steps >= f64::from(MIN_STEPS_LOG2), is_factored) {
            (true, true) => Finding::pass(format!("{cost}.")),
            (true, false) => Finding::unknown(format!(
                "{cost}, but the order of the curve or of its twist is not factored yet."
            )),
            (false, _) => Finding::fail(format!("{cost}, so check every point that you receive.")),
        }
    }

    /// Checks for a Montgomery form, as Okeya, Kurumatani and Sakurai tabulate it (doi:10.1007/978-3-540-46588-1_17).
    /// With an even order, Δ is a square just if there are three points of order 2.
    pub(crate) fn ladder(&self, is_discriminant_square: bool) -> Finding {
        let twos = self.group.order.trailing_zeros().unwrap_or(0);
        if twos >= 2 && (!is_discriminant_square || !self.field.q().bit(1) || twos >= 3) {
            Finding::pass("The curve has a Montgomery form, whose ladder is simple to run in constant time.")
        } else {
            Finding::fail(
                "The curve has no Montgomery form, so a constant-time multiplication is slower or harder to write.",
            )
        }
    }

    /// Checks for a complete Edwards form, by Theorem 2.1 of Bernstein and Lange, ePrint 2007/286: one point of order
    /// 2, and one of order 4.
    pub(crate) fn completeness(&self, is_discriminant_square: bool) -> Finding {
        if self.group.order.trailing_zeros() >= Some(2) && !is_discriminant_square {
            Finding::pass("The curve has a complete Edwards form, whose addition has no special case.")
        } else {
            Finding::fail(
                "The curve has no complete Edwards form, so addition needs special cases or slower formulas.",
            )
        }
    }

    /// Checks that Elligator 2 applies, by Section 5 of Bernstein, Hamburg, Krasnova and Lange, ePrint 2013/325.
    pub(crate) fn indistinguishability(&self, has_j_1728: bool) -> Finding {
        if self.group.order.is_even() && !has_j_1728 {
            Finding::pass("Elligator 2 applies, so a public key can be sent as a string that looks random.")
        } else {
            Finding::fail(
                "Elligator does not apply, which matters only if public keys must look like random strings.",
            )
        }
    }
}
