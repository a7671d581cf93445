//! Polynomials over F_p.

pub(crate) mod compose;
pub(crate) mod cubic;
mod dense;
mod euclid;
mod factor;
mod reduction;
mod residue;
pub(crate) mod ring;
pub(crate) mod series;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::error::Result;
use crate::field::Backend;
use crate::field::words::{Fp, Scalar};
use crate::observer::{Observer, checkpoint};
use residue::{Basis, Size};

pub(crate) use dense::trimmed;

/// Coefficients from the constant term up, with no leading zero.
pub(crate) type Poly = Vec<Scalar>;

/// The deepest transform of each basis. A shallower one has larger primes and smaller tables.
const BASIS_LEVELS: [u32; 4] = [5, 7, 11, 15];

/// One prime's field, and the bases that its polynomials have needed so far.
pub(crate) struct Tables {
    pub(crate) f: Fp,
    pub(crate) backend: Backend,
    bases: [OnceLock<Basis>; BASIS_LEVELS.len()],
}

/// F_p[x]. What takes more than one product's time stops when the observer says so.
#[derive(Clone, Copy)]
pub(crate) struct Polynomials<'a> {
    pub(crate) f: &'a Fp,
    pub(crate) tables: &'a Tables,
    pub(crate) observer: &'a dyn Observer,
}

impl Tables {
    pub(crate) fn new(p: &BigUint, backend: Backend) -> Self {
        Self { f: Fp::new(p), backend, bases: Default::default() }
    }

    pub(crate) fn polynomials<'a>(&'a self, observer: &'a dyn Observer) -> Polynomials<'a> {
        Polynomials { f: &self.f, tables: self, observer }
    }

    fn basis(&self, size: Size) -> &Basis {
        let index = BASIS_LEVELS.iter().position(|&levels| levels >= size.levels);
        let index = index.expect("the limits keep a product under 2^18 coefficients");
        self.bases[index].get_or_init(|| Basis::new(&self.f, self.backend, BASIS_LEVELS[index]))
    }
}

impl Polynomials<'_> {
    pub(crate) fn checkpoint(&self) -> Result<()> {
        checkpoint(self.observer)
    }
}
