//! Isogenies of prime degree that are defined over F_p.

pub(crate) mod cycle;
pub(crate) mod elkies;
pub(crate) mod key;
pub(crate) mod modular;
pub(crate) mod neighbors;
#[cfg(test)]
mod tests;
mod torsion;
mod velu;
pub(crate) mod volcano;

use crate::curve::model::ShortModel;
use crate::field::words::{Fp, Scalar};
use crate::field::{Field, PrimeField};
use crate::poly::Poly;

/// y² = x³ + ax + b, for p > 3.
#[derive(Clone, Copy)]
pub(crate) struct Short {
    pub(crate) a: Scalar,
    pub(crate) b: Scalar,
}

impl Short {
    pub(crate) fn new(f: &Fp, curve: &ShortModel) -> Self {
        Self { a: f.constant(&curve.a), b: f.constant(&curve.b) }
    }

    pub(crate) fn cubic(&self, f: &Fp) -> Poly {
        vec![self.b, self.a, Scalar::ZERO, f.one()]
    }
}
