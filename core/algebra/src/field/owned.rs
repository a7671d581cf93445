//! A finite field as a value: checked once, cheap to clone, and the keeper of every table that depends on it alone.
//!
//! Outside the arithmetic an element is its code, the integer Σ cᵢpⁱ of its coordinates.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use isoscope_arith::residue::{Basis, Folding, Size};
use num_bigint::BigUint;

use super::recent;
use super::words::{self, Fp};
use super::{Backend, Elem, Extension, FiniteField, Modulus};
use crate::integer::primes::is_prime;

/// The deepest transform of each basis. A shallower one has larger primes and smaller tables.
const BASIS_LEVELS: [u32; 4] = [5, 7, 11, 15];
/// Up to these two levels, all the tables of a field take about 2 MB, and the field is remembered with them.
const MAX_REMEMBERED_BASIS_LEVELS: u32 = 7;
const MAX_REMEMBERED_MODULAR_LEVEL: u32 = 61;

/// The coefficients of a modular polynomial in F, row by row.
pub type ModularRows<F> = Arc<[Vec<Elem<F>>]>;

/// Evaluates an expression with `f` as the form of a [`Field`] that is quickest on single values. It is a macro because
/// a closure cannot be generic.
#[macro_export]
macro_rules! on_scalars {
    ($field:expr, |$f:ident| $body:expr) => {{
        let general = $crate::field::Field::general($field);
        if let Some($f) = general.word() {
            $body
        } else {
            let $f = general;
            $body
        }
    }};
}

/// Evaluates an expression with `f` as a form of a [`Field`] that polynomials can be over.
#[macro_export]
macro_rules! on_field {
    ($field:expr, |$f:ident| $body:expr) => {{
        let field: &$crate::field::Field = $field;
        if field.is_prime() && field.fits_words() {
            let $f = field.words();
            $body
        } else {
            let $f = field.general();
            $body
        }
    }};
}

#[derive(Clone)]
pub struct Field(Arc<Tables>);

struct Tables {
    general: Extension,
    /// The monic polynomial that defines an extension, without its leading 1.
    polynomial: Vec<BigUint>,
    variable: String,
    /// The residue bases, by back end and depth.
    bases: Cache<(&'static str, u32), Arc<Basis>>,
    /// Φ modulo p, by level.
    modular: Cache<u32, ModularRows<Fp>>,
}

/// Each value is made once, and no thread waits for a value that it does not need.
struct Cache<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K: Ord, V: Clone> Cache<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        slot.get_or_init(make).clone()
    }
}

impl Field {
    /// F_p, or `None` unless p is a prime. A recent prime is not tested again.
    pub fn new(p: BigUint) -> Option<Self> {
        recent::find(&p).or_else(|| is_prime(&p).then(|| recent::add(Self::of_known_prime(p))))
    }

    pub(super) fn is_same_object(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// An odd p that is not a prime gives a ring, in which only sums and products are right.
    pub fn of_known_prime(p: BigUint) -> Self {
        debug_assert!(p.bit(0) || p.bits() == 2);
        Self::with_tables(p, Vec::new(), "", None)
    }

    /// Extends this prime field by a polynomial that is known to be irreducible over it.
    pub fn known_extension(&self, lower: Vec<BigUint>, variable: &str) -> Self {
        if lower.len() == 1 {
            self.clone()
        } else {
            Self::with_tables(self.p().clone(), lower, variable, Some(self.clone()))
        }
    }

    fn with_tables(p: BigUint, polynomial: Vec<BigUint>, variable: &str, base: Option<Self>) -> Self {
        Self(Arc::new(Tables {
            general: Extension::new(p, base, &polynomial),
            polynomial,
            variable: variable.into(),
            bases: Cache::new(),
            modular: Cache::new(),
        }))
    }

    pub fn q(&self) -> &BigUint {
        self.general().q()
    }

    pub fn degree(&self) -> usize {
        self.general().degree()
    }

    pub fn is_prime(&self) -> bool {
        self.general().base.is_none()
    }

    pub fn prime_field(&self) -> &Self {
        self.general().base.as_ref().unwrap_or(self)
    }

    /// The modulus of an extension, without its leading 1.
    pub fn polynomial(&self) -> &[BigUint] {
        &self.0.polynomial
    }

    pub fn variable(&self) -> &str {
        &self.0.variable
    }

    /// The form that every field has.
    #[inline]
    pub fn general(&self) -> &Extension {
        &self.0.general
    }

    pub fn p(&self) -> &BigUint {
        self.general().p()
    }

    pub fn modulus(&self) -> &Modulus {
        self.general().modulus()
    }

    pub fn fits_words(&self) -> bool {
        self.p().bits() <= words::MAX_BITS
    }

    /// F_p, if it `fits_words`.
    pub fn words(&self) -> &Fp {
        self.general().words()
    }

    /// The code of one of the roots, if there are any.
    pub fn sqrt(&self, a: &BigUint) -> Option<BigUint> {
        let f = self.general();
        f.sqrt_vartime(&f.decode(a)).map(|root| f.encode(&root))
    }

    /// The residue basis for products of this size.
    pub(crate) fn basis(&self, backend: Backend, size: Size) -> Arc<Basis> {
        let levels = BASIS_LEVELS.into_iter().find(|&levels| levels >= size.levels);
        let levels = levels.expect("the limits keep a product under 2^18 coefficients");
        if levels > MAX_REMEMBERED_BASIS_LEVELS {
            recent::drop_tables(self);
        }
        let unfolded = Folding::default();
        let folding = self.general().folding.as_ref().unwrap_or(&unfolded);
        self.0.bases.get_or_make((backend.name(), levels), || {
            Arc::new(Basis::new(self.words(), folding, backend, levels))
        })
    }

    pub(crate) fn kept_modular_rows(&self, level: u32) -> Option<ModularRows<Fp>> {
        self.0.modular.0.lock().unwrap_or_else(PoisonError::into_inner).get(&level)?.get().cloned()
    }

    pub(crate) fn modular_rows(
        &self,
        level: u32,
        reduce: impl FnOnce() -> ModularRows<Fp>,
    ) -> ModularRows<Fp> {
        if level > MAX_REMEMBERED_MODULAR_LEVEL {
            recent::drop_tables(self);
        }
        self.0.modular.get_or_make(level, reduce)
    }
}

impl PartialEq for Field {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.p() == other.p() && self.polynomial() == other.polynomial()
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.degree() {
            1 => write!(formatter, "GF({})", self.p()),
            degree => write!(
                formatter,
                "GF({}^{degree}) with {} = 0",
                self.p(),
                self.print_polynomial(self.variable())
            ),
        }
    }
}
