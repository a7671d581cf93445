//! Parameter sets: a prime p ≡ 3 (mod 4), and the shape of the curves that are its keys.

use std::sync::{Arc, LazyLock, OnceLock};

use num_bigint::{BigInt, BigUint};
use serde::Deserialize;

use crate::curve::model::Model;
use crate::names::named_enum;
use crate::supersingular::Characteristic;

named_enum! {
    /// The curve that a key stands for.
    pub enum KeyModel ("key model") {
        /// The A of y² = x³ + Ax² + x, on the floor of the volcano.
        MontgomeryPlus = "montgomery+",
        /// The B of y² = x³ + Bx² − x, on the surface.
        MontgomeryMinus = "montgomery-",
    }
}

#[derive(Debug)]
pub(crate) struct ParameterSet {
    pub(crate) prime: Characteristic,
    pub(crate) key_model: KeyModel,
    /// 1/R mod p for the R of `montgomery-le`.
    pub(super) inverse_r: BigUint,
}

impl ParameterSet {
    pub(crate) fn new(p: BigUint, key_model: KeyModel) -> Self {
        let half = (&p + 1u32) >> 1u32;
        let inverse_r = half.modpow(&(64 * p.bits().div_ceil(64)).into(), &p);
        Self { prime: Characteristic::new(p), key_model, inverse_r }
    }

    /// The curve of a coefficient, unless it is singular.
    pub(crate) fn curve(&self, coefficient: &BigUint) -> Option<Model> {
        let a4 = if self.key_model == KeyModel::MontgomeryPlus { 1 } else { -1 };
        Model::with_two_torsion(self.prime.p(), coefficient.clone().into(), BigInt::from(a4))
    }
}

#[derive(Deserialize)]
pub(crate) struct NamedSet {
    pub(crate) name: &'static str,
    pub(crate) key_model: KeyModel,
    pub(crate) p: &'static str,
    #[serde(skip)]
    set: OnceLock<Arc<ParameterSet>>,
}

pub(crate) static NAMED_SETS: LazyLock<Vec<NamedSet>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/params.json")).expect("the table of sets is well formed")
});

impl NamedSet {
    pub(crate) fn find(name: &str) -> Option<&'static Self> {
        NAMED_SETS.iter().find(|set| set.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(crate) fn set(&self) -> &Arc<ParameterSet> {
        self.set.get_or_init(|| {
            Arc::new(ParameterSet::new(self.p.parse().expect("p is decimal"), self.key_model))
        })
    }
}
