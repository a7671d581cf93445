//! Polynomials in one variable over a finite field.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression::{Coefficients, evaluate_polynomial, unknowns};
use isoscope_algebra::field::{
    Extension, FiniteField, Reduced, Ring, Scalars, Value, on_field, print_polynomial,
};
use isoscope_algebra::observer::Observer;
use isoscope_algebra::poly::quotient::QuotientRing;
use isoscope_algebra::poly::{self, Poly, Polynomials};
use num_bigint::BigUint;

use crate::integers::invalid;
use crate::{Element, Field, Integer, IntoElement};

/// The longest transform bounds the degree, and memory does in a field of more than 1,024 bits.
const MAX_DEGREE: u64 = 1 << 15;
const MAX_BITS: u64 = 1 << 25;
/// Where products take quadratic time, one of this degree takes seconds and cannot be stopped.
const MAX_SLOW_DEGREE: u64 = 1 << 12;

/// A polynomial over a [`Field`], with `+`, `-` and `*`. Its degree may be up to 32,768, and less in a large field.
#[derive(Clone, PartialEq, Eq)]
pub struct Polynomial {
    field: Field,
    /// The coefficients from the constant term up, with no leading zero.
    terms: Arc<[Value]>,
}

impl Field {
    fn max_degree(&self) -> u64 {
        (MAX_BITS / self.bits()).min(if self.f().has_planes() { MAX_DEGREE } else { MAX_SLOW_DEGREE })
    }

    pub(crate) fn admit_degree(&self, degree: impl Into<BigUint>) -> Result<()> {
        if degree.into() > self.max_degree().into() {
            let detail =
                format!("the limit on a polynomial's degree over this field is {}", self.max_degree());
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        Ok(())
    }

    pub(crate) fn polynomials<'a>(&'a self, observer: &'a dyn Observer) -> Polynomials<'a, Extension> {
        Polynomials::general(self.tables(), self.settings().backend, observer)
    }
}

impl Polynomial {
    /// The polynomial with these coefficients, the constant term first.
    pub fn new(field: &Field, coefficients: impl IntoIterator<Item = impl IntoElement>) -> Result<Self> {
        let terms =
            coefficients.into_iter().take(field.max_degree() as usize + 2).map(|term| term.into_value(field));
        let terms = terms.collect::<Result<Vec<_>>>()?;
        field.admit_degree(terms.len().saturating_sub(1))?;
        Ok(Self::of_values(field, terms))
    }

    /// Parses a polynomial from an expression in x, such as `(x + 1)^3 - 2*i*x`.
    pub fn parse(field: &Field, text: &str) -> Result<Self> {
        let (coefficients, max_bits) = (Coefficients::of(field.tables()), field.settings().max_field_bits);
        let codes = evaluate_polynomial(text, coefficients, crate::MAX_KERNEL_TERMS - 1, max_bits)?;
        Ok(Self::of_values(field, codes.iter().map(|code| field.f().decode(code)).collect()))
    }

    pub(crate) fn of_values(field: &Field, terms: Vec<Value>) -> Self {
        Self { field: field.clone(), terms: field.polynomials(&()).trimmed(terms).into() }
    }

    pub(crate) fn with_roots(field: &Field, roots: impl Iterator<Item = Element>) -> Self {
        let roots: Vec<_> = roots.map(|root| root.value().clone()).collect();
        Self::of_values(field, field.polynomials(&()).with_roots(&roots).expect("nothing cancels it"))
    }

    /// This polynomial over F_p, where its coefficients must lie.
    pub(crate) fn over_prime_field(&self) -> Self {
        let base = self.field.prime_field();
        Self::of_values(
            &base,
            self.terms.iter().map(|term| base.f().constant(&self.field.f().encode(term))).collect(),
        )
    }

    fn beside(&self, terms: Vec<Value>) -> Self {
        Self::of_values(&self.field, terms)
    }

    /// Fails unless the two are over one field.
    #[doc(hidden)]
    pub fn admit(&self, other: &Self) -> Result<()> {
        if self.field != other.field {
            let detail = format!("a polynomial over {} is not a polynomial over {}", other.field, self.field);
            return Err(Error::new(ErrorCode::FieldMismatch, detail));
        }
        Ok(())
    }

    /// The field of the polynomial's coefficients.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The polynomial's degree, or `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.terms.len().checked_sub(1)
    }

    /// The polynomial's coefficients from the constant term up, with no leading zero.
    pub fn coefficients(&self) -> Vec<Element> {
        self.terms.iter().map(|term| Element::new(&self.field, term.clone())).collect()
    }

    /// The coefficient of this power of x.
    pub fn coefficient(&self, power: usize) -> Element {
        Element::new(&self.field, self.terms.get(power).cloned().unwrap_or_else(|| self.field.f().zero()))
    }

    /// The polynomial's value at x.
    pub fn evaluate(&self, x: impl IntoElement) -> Result<Element> {
        let f = self.field.f();
        let value = x.with_value(&self.field, |x| {
            self.terms.iter().rfold(f.zero(), |sum, term| f.add(&f.mul(&sum, x), term))
        });
        Ok(Element::new(&self.field, value?))
    }

    /// The product of two polynomials, as `*` gives it. It fails past the limit on the degree.
    pub fn multiply(&self, other: &Self) -> Result<Self> {
        self.admit(other)?;
        self.field.admit_degree((self.terms.len() + other.terms.len()).saturating_sub(2))?;
        Ok(self.beside(self.field.polynomials(&()).product(&self.terms, &other.terms)))
    }

    /// The polynomial to the power `exponent`, reduced by `modulus` if one is given.
    pub fn pow(
        &self,
        exponent: impl Into<Integer>,
        modulus: Option<&Self>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let exponent = exponent
            .into()
            .0
            .to_biguint()
            .ok_or_else(|| invalid("a polynomial's power must be 0 or more"))?;
        let ring = self.field.polynomials(observer);
        let Some(modulus) = modulus else {
            self.field.admit_degree(&exponent * self.degree().unwrap_or(0))?;
            return Ok(
                self.beside(ring.pow_vartime(&Reduced::exact(self.terms.to_vec()), &exponent).into_loose())
            );
        };
        let modulus = self.as_divisor(modulus)?;
        if modulus.len() == 1 {
            return Ok(self.beside(Vec::new()));
        }
        let ring = QuotientRing::new(ring, modulus)?;
        Ok(self.beside(ring.read(&ring.power(&ring.load(&self.terms)?, &exponent)?)))
    }

    fn as_divisor(&self, divisor: &Self) -> Result<Poly<Extension>> {
        self.admit(divisor)?;
        divisor.degree().ok_or_else(|| invalid("division by the zero polynomial"))?;
        Ok(divisor.monic().terms.to_vec())
    }

    /// The quotient and the remainder of a division by `divisor`.
    pub fn div_rem(&self, divisor: &Self, observer: &dyn Observer) -> Result<(Self, Self)> {
        let (ring, monic) = (self.field.polynomials(observer), self.as_divisor(divisor)?);
        let quotient = ring.quotient(&self.terms, &monic)?;
        let remainder = ring.difference(&self.terms, &ring.product(&quotient, &monic));
        let inverse = ring.f.invert_vartime(&divisor.terms[monic.len() - 1]);
        Ok((self.beside(ring.scaled(&inverse, &quotient)), self.beside(remainder)))
    }

    /// The monic greatest common divisor of two polynomials. It is zero if both are zero.
    pub fn gcd(&self, other: &Self, observer: &dyn Observer) -> Result<Self> {
        self.admit(other)?;
        Ok(self.beside(self.field.polynomials(observer).gcd(self.terms.to_vec(), other.terms.to_vec())?))
    }

    /// The polynomial divided by its leading coefficient. Zero stays zero.
    pub fn monic(&self) -> Self {
        self.beside(self.field.polynomials(&()).monic(self.terms.to_vec()))
    }

    /// The polynomial's formal derivative.
    pub fn derivative(&self) -> Self {
        self.beside(self.field.polynomials(&()).derivative(&self.terms))
    }

    /// The polynomial's roots in its field, each with its multiplicity. They are sorted by their coefficients, the
    /// highest first. It fails for the zero polynomial.
    pub fn roots(&self, observer: &dyn Observer) -> Result<Vec<(Element, u32)>> {
        let root = |(factor, multiplicity): (Self, u32)| (-factor.coefficient(0), multiplicity);
        let mut roots: Vec<_> = self.split(Wanted::Linear, observer)?.into_iter().map(root).collect();
        roots.sort_by(|(a, _), (b, _)| self.field.f().compare(a.value(), b.value()));
        Ok(roots)
    }

    /// The polynomial's monic irreducible factors, in rising order of degree, each with its multiplicity. It fails for
    /// the zero polynomial.
    pub fn factor(&self, observer: &dyn Observer) -> Result<Vec<(Self, u32)>> {
        let mut factors = self.split(Wanted::All, observer)?;
        let codes = |factor: &Self| {
            factor.terms.iter().rev().map(|term| self.field.f().encode(term)).collect::<Vec<_>>()
        };
        factors.sort_by_cached_key(|(factor, _)| (factor.degree(), codes(factor)));
        Ok(factors)
    }

    /// Whether the polynomial is irreducible: not constant, and with no factor of a lower degree.
    pub fn is_irreducible(&self, observer: &dyn Observer) -> Result<bool> {
        Ok(self.terms.len() > 1 && !self.split(Wanted::Itself, observer)?.is_empty())
    }

    fn split(&self, wanted: Wanted, observer: &dyn Observer) -> Result<Vec<(Self, u32)>> {
        self.degree()
            .ok_or_else(|| invalid("the roots and factors of the zero polynomial cannot be listed"))?;
        match self.field.f().word().filter(|_| self.terms.len() <= MAX_SCHOOLBOOK_TERMS) {
            Some(f) => self.split_over(f, wanted, observer),
            None => on_field!(self.field.tables(), |f| self.split_over(f, wanted, observer)),
        }
    }

    fn split_over<F: poly::Coefficients>(
        &self,
        f: &F,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Vec<(Self, u32)>> {
        let kernels = self.field.f().kernels();
        let ring =
            Polynomials { f, field: self.field.tables(), backend: self.field.settings().backend, observer };
        let factors =
            wanted.factors(ring, self.terms.iter().map(|term| f.of_limbs(kernels, term)).collect())?;
        let own = |factor: Vec<_>| self.beside(factor.iter().map(|term| f.to_limbs(kernels, term)).collect());
        Ok(factors.into_iter().map(|(factor, multiplicity)| (own(factor), multiplicity)).collect())
    }
}

/// Over a prime of one word, a polynomial of up to this many terms is factored without the planes.
const MAX_SCHOOLBOOK_TERMS: usize = 9;

/// Which irreducible factors of a polynomial to find.
#[derive(Clone, Copy)]
enum Wanted {
    Linear,
    All,
    /// The polynomial itself, if it is irreducible.
    Itself,
}

impl Wanted {
    fn factors<F: poly::Coefficients>(self, ring: Polynomials<F>, a: Poly<F>) -> Result<Vec<(Poly<F>, u32)>> {
        let (mut factors, length) = (Vec::new(), a.len());
        for (part, multiplicity) in ring.squarefree_parts(ring.monic(a))? {
            // A quadratic's discriminant spares it the power of x.
            let is_split = match (&part[..], ring.f) {
                ([c, b, _], f) if f.p().bit(0) => {
                    Some(f.is_square_vartime(&f.sub(&f.square(b), &f.times(4, c))).has(0))
                }
                _ => None,
            };
            let found = match self {
                Self::Linear | Self::All if is_split == Some(true) => ring.equal_degree_factors(part, 1)?,
                Self::Linear if is_split == Some(false) => Vec::new(),
                Self::All if is_split == Some(false) => vec![part],
                Self::Linear => {
                    ring.roots(part)?.iter().map(|root| vec![ring.f.neg(root), ring.f.one()]).collect()
                }
                Self::All => {
                    let parts = ring.distinct_degree_parts(part, false)?.into_iter();
                    parts
                        .map(|(part, degree)| ring.equal_degree_factors(part, degree))
                        .collect::<Result<Vec<_>>>()?
                        .concat()
                }
                Self::Itself if part.len() < length => Vec::new(),
                Self::Itself => {
                    let parts = ring.distinct_degree_parts(part, true)?.into_iter();
                    parts.filter(|&(_, degree)| degree + 1 == length).map(|(part, _)| part).collect()
                }
            };
            factors.extend(found.into_iter().map(|factor| (factor, multiplicity)));
        }
        Ok(factors)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl $operator for &Polynomial {
            type Output = Polynomial;

            #[track_caller]
            fn $method(self, other: Self) -> Polynomial {
                let ($a, $b) = (self, other);
                match $a.admit($b).and_then(|()| $result) {
                    Ok(result) => result,
                    Err(error) => panic!("{error}"),
                }
            }
        }
    )*};
}

operators! {
    Add add |a, b| Ok(a.sub(&b.neg()));
    Sub sub |a, b| Ok(a.beside(a.field.polynomials(&()).difference(&a.terms, &b.terms)));
    Mul mul |a, b| a.multiply(b);
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        self.beside(self.terms.iter().map(|term| self.field.f().neg(term)).collect())
    }
}

impl Hash for Polynomial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.iter().for_each(|term| self.field.f().fingerprint(term).hash(state));
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = self.field.tables();
        let [x, _] = unknowns(tables.variable());
        formatter.pad(&print_polynomial(self.terms.iter().map(|term| tables.print_value(term)), x))
    }
}

impl fmt::Debug for Polynomial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} over {}", self.field)
    }
}
