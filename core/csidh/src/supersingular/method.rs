//! The tests by name: which applies where, and what it costs.

use num_bigint::BigUint;

use super::Characteristic;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::names::named_enum;

named_enum! {
    /// A test of supersingularity, or of a key that is a point. A verdict of "ordinary" is always proven.
    #[derive(Default)]
    pub enum Method ("method") {
        /// Picks a test: `product-tree` when a certificate is wanted, Sutherland's for p below 2^16, and otherwise
        /// `ladder`.
        #[default]
        Auto = "auto",
        /// Checks that p + 1 times a random point is infinity. It is the fastest test, and its error is bounded.
        Ladder = "ladder",
        /// Doliskani's identity test over F_p², for Montgomery and Edwards curves. Its error is bounded.
        Doliskani = "doliskani",
        /// Proves a point's order with a product tree. Needs the factors of p + 1.
        ProductTree = "product-tree",
        /// Sutherland's proof by one walk down the 2-isogeny volcano, for Montgomery and Edwards curves.
        Sutherland = "sutherland",
        /// Proves a point's order one prime at a time. Needs the factors of p + 1.
        RandomPoint = "random-point",
        /// Sutherland's proof by three walks over F_p², for any curve. It is not for keys.
        SutherlandGeneral = "sutherland-general",
        /// Proves that a point is on its curve and has the subgroup's order. Only for keys that are points.
        Subgroup = "subgroup",
    }
}

/// Up to this size a proof costs less than repeating the ladder.
const SMALL_PRIME_BITS: u64 = 16;

impl Method {
    /// The tests of a curve.
    #[doc(hidden)]
    pub fn of_curves() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&method| method != Self::Subgroup)
    }

    /// The test that will run, or why none can.
    #[doc(hidden)]
    pub fn resolve(self, prime: &Characteristic, montgomery: bool, certificate: bool) -> Result<Self> {
        let refuse = |detail: String| Err(Error::needs_auto(ErrorCode::MethodNotApplicable, detail));
        match self {
            Self::Subgroup => {
                refuse("the method subgroup tests keys that are points, and cannot test a curve".into())
            }
            Self::Auto if certificate && prime.can_prove_order() => Ok(Self::ProductTree),
            Self::Auto if prime.field.modulus().bits() > SMALL_PRIME_BITS => Ok(Self::Ladder),
            Self::Auto => Ok(if montgomery { Self::Sutherland } else { Self::SutherlandGeneral }),
            Self::Doliskani | Self::Sutherland if !montgomery => {
                refuse(format!("{self} needs a curve given in Montgomery or Edwards form"))
            }
            Self::ProductTree | Self::RandomPoint if !prime.can_prove_order() => refuse(format!(
                "{self} needs known factors of p + 1 whose product is above 8*sqrt(p), and trial \
                 division finds too few"
            )),
            _ => Ok(self),
        }
    }

    /// Roughly the products in F_p for one supersingular curve, which is the worst case.
    #[doc(hidden)]
    pub fn products(self, p: &BigUint, montgomery: bool) -> f64 {
        let bits = p.bits() as f64;
        let twos = (p + 1u32).trailing_zeros().unwrap_or(0) as f64;
        let ladder = (10.0 * bits - 5.0 * twos) * if montgomery { 1.0 } else { 2.5 };
        let runs = |security: f64| (128.0 / security.max(1.0)).ceil();
        // About as many distinct primes as half of p + 1 can hold.
        let leaves = ((bits - 2.0 * twos) / (2.0 * bits.log2())).max(2.0);
        match self {
            Self::Auto | Self::Ladder | Self::Subgroup => ladder * runs(bits / 2.0 - 2.0),
            Self::Doliskani => 35.0 * bits * runs(bits),
            Self::ProductTree => ladder * (1.0 + leaves.log2() / 2.0),
            Self::RandomPoint => ladder * leaves,
            Self::Sutherland => 1.2 * bits * bits,
            Self::SutherlandGeneral => (if p.bit(1) { 7.5 } else { 18.0 }) * bits * bits,
        }
    }
}
