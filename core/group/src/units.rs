//! An element's conjugates, and the group of a field's units: orders, generators, roots and logarithms.

use std::sync::PoisonError;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::FiniteField;
use isoscope_algebra::integer::inverse_vartime;
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use isoscope_factoring::Factorization;
use num_bigint::BigUint;
use num_integer::Integer as _;

use crate::cyclic::{Member, Multiple};
use crate::integers::{complete, invalid, prime_powers, random, valuation};
use crate::logarithm;
use crate::{Element, Field, Integer, Polynomial, product};

/// The longest list of roots or of points that is given.
pub(crate) const MAX_LISTED: u32 = 1 << 16;

impl Field {
    /// The prime subfield F_p, with this field's back end and limits.
    pub fn prime_field(&self) -> Self {
        match self.degree() {
            1 => self.clone(),
            _ => Self::of_tables(self.tables().prime_field().clone(), self.settings().clone()),
        }
    }

    /// The element with these coefficients in the generator, from the constant term up. It fails if there are more than
    /// the degree.
    pub fn element_of_coefficients(
        &self,
        coefficients: impl IntoIterator<Item = impl Into<Integer>>,
    ) -> Result<Element> {
        let (f, degree) = (self.f(), self.degree() as usize);
        let residue = |value: Integer| isoscope_algebra::integer::residue(&value.0, f.p());
        let mut coordinates: Vec<_> =
            coefficients.into_iter().take(degree + 1).map(|value| residue(value.into())).collect();
        if coordinates.len() > degree {
            return Err(invalid(format!(
                "an element of {self} has at most {degree} coefficients, the field's degree"
            )));
        }
        coordinates.resize(degree, BigUint::ZERO);
        Ok(Element::new(self, f.element(&coordinates)))
    }

    /// A uniformly random element. The same seed gives the same element.
    pub fn random_element(&self, seed: Option<u64>) -> Result<Element> {
        Ok(self.draw(&mut random(seed)?))
    }

    pub(crate) fn draw(&self, random: &mut Random) -> Element {
        Element::new(self, self.f().random_element(random))
    }

    /// A generator of the field's multiplicative group. In F_p it is the least one. In an extension it is the field's
    /// generator plus the least integer that works, if one does. It factors q − 1, for a field of q elements.
    pub fn multiplicative_generator(&self, observer: &dyn Observer) -> Result<Element> {
        let powers = self.unit_order(observer)?;
        let mut code = if self.degree() == 1 { 1u32.into() } else { self.f().p().clone() };
        while !self.element_of_code(&code).generates(&powers, observer)? {
            code += 1u32;
        }
        Ok(self.element_of_code(&code))
    }

    /// The prime powers of q − 1.
    pub(crate) fn unit_order(&self, observer: &dyn Observer) -> Result<Vec<PrimePower>> {
        let mut factorization = self.unit_factors();
        complete(&mut factorization, self.settings().backend, observer)?;
        self.keep(&factorization);
        Ok(factorization.powers().into())
    }

    /// The factors of q − 1 that are known so far. Each subfield's units give a divisor.
    fn unit_factors(&self) -> Factorization {
        let mut kept = self.kept_unit_factors().lock().unwrap_or_else(PoisonError::into_inner);
        let first = || {
            let mut factorization = Factorization::new(&(self.f().q() - 1u32));
            let subfields = (1..self.degree()).filter(|&degree| self.degree().is_multiple_of(degree));
            subfields.for_each(|degree| factorization.try_divisor(&(self.f().p().pow(degree) - 1u32)));
            factorization
        };
        kept.get_or_insert_with(first).clone()
    }

    pub(crate) fn keep(&self, factorization: &Factorization) {
        *self.kept_unit_factors().lock().unwrap_or_else(PoisonError::into_inner) =
            Some(factorization.clone());
    }
}

impl Element {
    /// Whether the element is a square. 0 counts as one.
    pub fn is_square(&self) -> bool {
        self.field().f().is_square_vartime(self.value()).has(0)
    }

    /// The Frobenius map applied `times` times: the element to the power p^times. `times` may be negative.
    pub fn frobenius(&self, times: i64) -> Self {
        Self::new(self.field(), self.field().f().frobenius_power(self.value(), times))
    }

    fn conjugates(&self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.clone()), |last| Some(last.frobenius(1)))
            .take(self.field().degree() as usize)
    }

    /// The element's norm to F_p: the product of its conjugates, as an integer from 0 to p − 1.
    pub fn norm(&self) -> Integer {
        let field = self.field();
        Integer::natural(field.tables().prime_field().general().encode(&field.f().norm(self.value())))
    }

    /// The element's trace to F_p: the sum of its conjugates, as an integer from 0 to p − 1.
    pub fn trace(&self) -> Integer {
        Integer::natural(
            self.conjugates().reduce(|sum, conjugate| sum + conjugate).expect("it is one").code(),
        )
    }

    /// The element's minimal polynomial: the monic polynomial of the least degree over F_p that has it as a root.
    pub fn minimal_polynomial(&self) -> Polynomial {
        let others = self.conjugates().skip(1).take_while(|conjugate| conjugate != self);
        Polynomial::with_roots(self.field(), [self.clone()].into_iter().chain(others)).over_prime_field()
    }

    /// Whether the element generates the cyclic group of this order. It must be a member of that group, or 0.
    pub(crate) fn generates(&self, order: &[PrimePower], observer: &dyn Observer) -> Result<bool> {
        let whole = product(order);
        for PrimePower { prime, .. } in order {
            if self.power(&(&whole / prime), observer)?.is_identity() {
                return Ok(false);
            }
        }
        Ok(!self.is_zero())
    }

    /// A multiple of its order that a caller gives, or else the field's order less 1.
    pub(crate) fn multiple_given(
        &self,
        claim: Option<&Integer>,
        observer: &dyn Observer,
    ) -> Result<Multiple> {
        if self.is_zero() {
            return Err(invalid("0 has no multiplicative order, and cannot be the base of a logarithm"));
        }
        claim.map_or_else(
            || Ok(Multiple::Group(self.field().unit_factors())),
            |claim| Multiple::claimed(self, claim, observer),
        )
    }

    /// The element's multiplicative order: the least n ≥ 1 whose power is 1. It may have to factor q − 1, and the field
    /// keeps the factors. It fails for 0.
    pub fn multiplicative_order(&self, observer: &dyn Observer) -> Result<Integer> {
        Ok(Integer::natural(product(&self.multiple_given(None, observer)?.order_of(self, observer)?)))
    }

    /// An n-th root of the element, or `None` if it has none. n must be above 0.
    pub fn nth_root(&self, n: impl Into<Integer>, observer: &dyn Observer) -> Result<Option<Self>> {
        Ok(self.root_and_unity(n.into().positive("n")?, observer)?.map(|(root, _)| root))
    }

    /// All n-th roots of the element, sorted by their coefficients, the highest first. There may be up to 65,536.
    pub fn nth_roots(&self, n: impl Into<Integer>, observer: &dyn Observer) -> Result<Vec<Self>> {
        let (f, n) = (self.field().f(), n.into());
        let Some((root, unity)) = self.root_and_unity(n.positive("n")?, observer)? else {
            return Ok(Vec::new());
        };
        let count = if self.is_zero() { 1u32.into() } else { n.0.magnitude().gcd(&(f.q() - 1u32)) };
        let count = u32::try_from(count).ok().filter(|&count| count <= MAX_LISTED).ok_or_else(|| {
            Error::new(
                ErrorCode::LimitExceeded,
                format!(
                    "the element has more than {MAX_LISTED} such roots, too many to list; ask for a \
                     single root"
                ),
            )
        })?;
        let roots = std::iter::successors(Some(root), |root| Some(root * &unity));
        let mut roots: Vec<_> = roots.take(count as usize).collect();
        roots.sort_by(|a, b| f.compare(a.value(), b.value()));
        Ok(roots)
    }

    /// An n-th root, and a generator of the n-th roots of 1. A power is a root but for the part of the group whose primes
    /// divide n, and a logarithm there puts it right (Adleman, Manders and Miller, doi:10.1109/SFCS.1977.18).
    fn root_and_unity(&self, n: &BigUint, observer: &dyn Observer) -> Result<Option<(Self, Self)>> {
        let (field, units) = (self.field(), self.field().f().q() - 1u32);
        if self.is_zero() {
            return Ok(Some((self.clone(), self.clone())));
        }
        let (n, count) = (n % &units + &units, n.gcd(&units));
        let mut part = prime_powers(&count, field.settings().backend, observer)?;
        part.iter_mut().for_each(|power| power.exponent = valuation(&units, &power.prime));
        let (size, rest) = (product(&part), &units / product(&part));
        let root = self.power(&inverse_vartime(&n, &rest).expect("they are coprime"), observer)?;
        if part.is_empty() {
            return Ok(Some((root, self.identity())));
        }
        let error = self / root.power(&(&n % &units), observer)?;
        if !error.power(&(&size / &count), observer)?.is_identity() {
            return Ok(None);
        }
        let mut random = Random::seeded(0);
        let generator = loop {
            let candidate = field.draw(&mut random).power(&rest, observer)?;
            if candidate.generates(&part, observer)? {
                break candidate;
            }
        };
        let log = logarithm::log(&error, &generator, &part, observer)?
            .ok_or_else(|| Error::self_check("a root has no logarithm"))?;
        let period = size / &count;
        let exponent =
            log / &count * inverse_vartime(&(n / count), &period).expect("they are coprime") % &period;
        Ok(Some((root * generator.power(&exponent, observer)?, generator.power(&period, observer)?)))
    }
}
