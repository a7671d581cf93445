//! Repeating a test with one-sided error until the error is negligible.

use num_bigint::BigUint;

/// No verdict is given with a chance of error above 2^−128.
pub const SECURITY_BITS: u64 = 128;

/// How often a test is run, and the error that is left.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    pub runs: u32,
    pub error_log2: i32,
}

impl Repetition {
    /// The repetition that a test needs if a false claim passes it on at most `misleading` of `all` inputs.
    pub fn new(misleading: &BigUint, all: &BigUint) -> Self {
        Self::reaching(SECURITY_BITS, misleading, all)
    }

    pub fn reaching(bits: u64, misleading: &BigUint, all: &BigUint) -> Self {
        assert!(misleading < all);
        let mut runs = 1;
        let mut numerator = misleading.clone();
        let mut denominator = all.clone();
        loop {
            // The quotient is at least 2^(bits − 1), so rounding only weakens the claim.
            let security = (&denominator / &numerator).bits() - 1;
            if security >= bits {
                return Self { runs, error_log2: -(security as i32) };
            }
            (runs, numerator, denominator) = (runs + 1, numerator * misleading, denominator * all);
        }
    }
}
