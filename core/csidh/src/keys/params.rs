//! Parameter sets: a prime p ≡ 3 (mod 4), and the shape of the curves that are its keys.

use std::sync::{Arc, LazyLock, OnceLock};

use num_bigint::{BigInt, BigUint};
use serde::Deserialize;

use super::encoding::Encoding;
use crate::supersingular::Characteristic;
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::field::Field;
use isoscope_algebra::names::named_enum;

named_enum! {
    /// The form of the curve that a public key stands for.
    pub enum KeyModel ("key model") {
        /// A key is the A of y² = x³ + Ax² + x, on the floor of the volcano.
        MontgomeryPlus = "montgomery+",
        /// A key is the B of y² = x³ + Bx² − x, on the surface of the volcano.
        MontgomeryMinus = "montgomery-",
        /// A key is the A of y² = x³ + Ax² + x, on the surface of the volcano, with A − 2 and A + 2 both squares.
        MontgomeryPlusSurface = "montgomery+surface",
    }
}

#[derive(Debug)]
pub struct ParameterSet {
    pub prime: Characteristic,
    pub key_model: KeyModel,
    /// The key of the exponents 0: the curve y² = x³ + x, or the one above it.
    pub base: BigUint,
    /// 1/R mod p for the R of `montgomery-le`.
    pub(super) inverse_r: BigUint,
}

impl ParameterSet {
    /// Keys on the surface need p ≡ 7 (mod 8).
    pub fn new(p: BigUint, key_model: KeyModel) -> Self {
        let half = (&p + 1u32) >> 1u32;
        let inverse_r = half.modpow(&(64 * p.bits().div_ceil(64)).into(), &p);
        let base = match key_model {
            KeyModel::MontgomeryPlus | KeyModel::MontgomeryMinus => BigUint::ZERO,
            // 3/√2, with the root that is itself a square.
            KeyModel::MontgomeryPlusSurface => half.modpow(&(&half >> 1u32), &p) * 3u32 % &p,
        };
        Self { prime: Characteristic::new(Field::of_known_prime(p)), key_model, base, inverse_r }
    }

    /// The length of a `montgomery-le` key, in bytes.
    pub fn key_length(&self) -> usize {
        Encoding::MontgomeryLe.length(self.prime.field.modulus().bits()).expect("the encoding is binary")
    }

    /// The curve of a coefficient, unless it is singular.
    pub fn curve(&self, coefficient: &BigUint) -> Option<OwnedCurve> {
        let a4 = if self.key_model == KeyModel::MontgomeryMinus { -1 } else { 1 };
        OwnedCurve::with_two_torsion(&self.prime.field, coefficient.clone().into(), BigInt::from(a4))
    }
}

#[derive(Deserialize)]
pub struct NamedSet {
    pub name: &'static str,
    pub key_model: KeyModel,
    pub p: &'static str,
    #[serde(skip)]
    set: OnceLock<Arc<ParameterSet>>,
}

pub static NAMED_SETS: LazyLock<Vec<NamedSet>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/params.json")).expect("the table of sets is well formed")
});

impl NamedSet {
    pub fn find(name: &str) -> Option<&'static Self> {
        // Comparing by letters would take a hundredth of a lone key's time.
        let exact = NAMED_SETS.iter().find(|set| set.name == name);
        exact.or_else(|| NAMED_SETS.iter().find(|set| isoscope_formats::names::are_same(set.name, name)))
    }

    pub fn set(&self) -> &Arc<ParameterSet> {
        self.set.get_or_init(|| {
            Arc::new(ParameterSet::new(self.p.parse().expect("p is decimal"), self.key_model))
        })
    }
}
