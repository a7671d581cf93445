//! Finite fields.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression;
use isoscope_algebra::field::{self, Extension, FiniteField, Ring};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;
use isoscope_factoring::Factorization;
use num_bigint::{BigInt, BigUint};

use crate::{Element, Integer, Settings};

/// A finite field. Two fields with the same characteristic and modulus are equal, and their elements can be mixed.
#[derive(Clone)]
pub struct Field(Arc<Shared>);

struct Shared {
    tables: field::Field,
    settings: Settings,
    /// The small primes of the exponents that its supersingular curves can have.
    smooth_exponents: OnceLock<Vec<Vec<PrimePower>>>,
    /// The factors of q − 1, as far as they have been needed.
    unit_factors: Mutex<Option<Factorization>>,
}

impl Field {
    /// The prime field F_p, on the fastest back end and with the default limits.
    pub fn prime(p: impl Into<Integer>) -> Result<Self> {
        Self::prime_with(p.into(), Settings::default())
    }

    #[doc(hidden)]
    pub fn prime_with(p: Integer, settings: Settings) -> Result<Self> {
        let max = settings.max_field_bits;
        if p.bits() > max {
            return Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("p has {} bits, and the limit is {max}", p.bits()),
            ));
        }
        let p = p.0.to_biguint().unwrap_or_default();
        Ok(Self::of_tables(field::Field::new(p.clone()).ok_or_else(|| Error::not_prime(&p))?, settings))
    }

    #[doc(hidden)]
    pub fn of_tables(tables: field::Field, settings: Settings) -> Self {
        Self(Arc::new(Shared {
            tables,
            settings,
            smooth_exponents: OnceLock::new(),
            unit_factors: Mutex::default(),
        }))
    }

    #[doc(hidden)]
    #[inline]
    pub fn tables(&self) -> &field::Field {
        &self.0.tables
    }

    #[inline]
    pub(crate) fn f(&self) -> &Extension {
        self.0.tables.general()
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(crate) fn smooth_exponents(&self) -> &OnceLock<Vec<Vec<PrimePower>>> {
        &self.0.smooth_exponents
    }

    pub(crate) fn kept_unit_factors(&self) -> &Mutex<Option<Factorization>> {
        &self.0.unit_factors
    }

    /// Extends this prime field by a monic modulus within the limits, given without its leading 1. `None` if the
    /// modulus is reducible.
    pub(crate) fn extension_of_terms(
        &self,
        lower: Vec<BigUint>,
        variable: &str,
        observer: &dyn Observer,
    ) -> Result<Option<Self>> {
        // The parser of moduli says which names a variable may have.
        if variable != "w"
            && expression::evaluate_modulus(variable, self.f().p(), self.settings().max_field_bits)?.0
                != variable
        {
            return Err(Error::new(
                ErrorCode::InvalidRequest,
                "a field's variable must be a single name, such as i",
            ));
        }
        let tables = self.tables().extension(lower, variable, observer)?;
        Ok(tables.map(|tables| Self::of_tables(tables, self.settings().clone())))
    }

    /// The extension of F_p by a monic irreducible polynomial, such as `i^2 + 1`. p must be above 3.
    pub fn extension(&self, modulus: &str) -> Result<Self> {
        self.extension_observed(modulus, &())
    }

    #[doc(hidden)]
    pub fn extension_observed(&self, modulus: &str, observer: &dyn Observer) -> Result<Self> {
        let (base, settings) = (self.as_base()?, self.settings());
        let (variable, terms) = expression::evaluate_modulus(modulus, base.p(), settings.max_field_bits)?;
        let tables = base.extension(settings.lower_terms(terms, base.p())?, variable, observer)?.ok_or_else(|| {
            let detail = "the modulus is reducible modulo p, so it does not define a field; choose another, \
                or give only the degree";
            Error::new(ErrorCode::ReducibleModulus, detail)
        })?;
        Ok(Self::of_tables(tables, settings.clone()))
    }

    /// The extension of F_p of this degree. Its modulus is i² + 1 where that fits, and otherwise a polynomial in w.
    pub fn extension_of_degree(&self, degree: u32) -> Result<Self> {
        self.extension_of_degree_observed(&degree.into(), &())
    }

    #[doc(hidden)]
    pub fn extension_of_degree_observed(&self, degree: &BigInt, observer: &dyn Observer) -> Result<Self> {
        let (base, settings) = (self.as_base()?, self.settings());
        let tables = base.extension_of_degree(settings.extension_degree(base.p(), degree)?, observer)?;
        Ok(Self::of_tables(tables, settings.clone()))
    }

    pub(crate) fn as_base(&self) -> Result<&field::Field> {
        let detail = "only a prime field can be extended; give one modulus for the whole degree";
        Some(self.tables())
            .filter(|tables| tables.is_prime())
            .ok_or_else(|| Error::new(ErrorCode::InvalidRequest, detail))
    }

    /// The degree over F_p.
    #[inline]
    pub fn degree(&self) -> u32 {
        self.f().degree() as u32
    }

    /// The modulus of an extension, as a polynomial in its variable. F_p has none.
    pub fn modulus(&self) -> Option<String> {
        let tables = self.tables();
        (!tables.is_prime()).then(|| tables.print_polynomial(tables.variable()))
    }

    /// The field's generator over F_p: the root of its modulus, or 1 in F_p itself.
    pub fn generator(&self) -> Element {
        Element::new(self, if self.degree() == 1 { self.f().one() } else { self.f().generator() })
    }

    /// An element from an expression, such as `364*i + 304` or `-121665/121666`.
    pub fn parse(&self, text: &str) -> Result<Element> {
        Ok(self.element_of_code(&expression::evaluate_in(
            text,
            self.tables(),
            self.settings().max_field_bits,
        )?))
    }

    /// The element whose coefficients are the digits of this number in the base p.
    #[doc(hidden)]
    pub fn element_of_code(&self, code: &BigUint) -> Element {
        Element::new(self, self.f().decode(code))
    }

    /// The words of an element's value.
    #[doc(hidden)]
    pub fn limb_count(&self) -> usize {
        self.f().kernels().length()
    }

    /// The element whose [`Element::value`] has these words.
    #[doc(hidden)]
    pub fn element_of_limbs(&self, limbs: &[u64]) -> Element {
        Element::new(self, self.f().kernels().of_words(limbs.iter().copied()))
    }

    /// The prime p.
    pub fn characteristic(&self) -> Integer {
        Integer::natural(self.f().p().clone())
    }

    /// The number of elements.
    pub fn order(&self) -> Integer {
        Integer::natural(self.f().q().clone())
    }

    /// The length of [`Self::order`] in bits.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.f().q().bits()
    }

    /// The element that an integer gives modulo p.
    pub fn element(&self, value: impl Into<Integer>) -> Element {
        Element::new(self, self.f().signed(&value.into().0))
    }

    /// Maps an element into this field. It fails unless the element belongs to this field or to its prime field F_p.
    pub fn embed(&self, element: &Element) -> Result<Element> {
        let source = element.field();
        if source != self && (source.degree() > 1 || source.f().p() != self.f().p()) {
            return Err(element.mismatch(self));
        }
        Ok(Element::new(self, self.f().of_limbs(source.f().kernels(), element.value())))
    }
}

impl PartialEq for Field {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.tables() == other.tables()
    }
}

impl Eq for Field {}

impl Hash for Field {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.f().q().hash(state);
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.tables(), formatter)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
