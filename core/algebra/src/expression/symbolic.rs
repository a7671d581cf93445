//! The parts of an expression that have a variable, as polynomials in at most two unknowns over a field.

use std::cell::Cell;
use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::coefficients::{Coefficients, Coordinates, one};
use super::parser::Value;
use super::{Monomial, divides_by_zero};
use crate::error::{Error, ErrorCode, Result, quoted};

/// What one element's powers and inverses may cost, in products.
const MAX_PRODUCTS: u64 = 10_000;
/// The further products for each degree that a polynomial may have. They suffice for any sum of terms, and for a
/// product of 500 linear factors.
const PRODUCTS_A_DEGREE: u64 = 128;
const PRODUCTS_AN_INVERSE: u64 = 64;
const CONSTANT: Monomial = [0, 0];

/// No coefficient is 0.
pub(super) type Terms = BTreeMap<Monomial, Coordinates>;

pub(super) struct Symbols<'a> {
    pub(super) coefficients: Coefficients<'a>,
    /// The names of the unknowns. An element of a field has none.
    pub(super) unknowns: &'a [&'a str],
    /// The highest power of an unknown.
    pub(super) max_degree: usize,
    /// The refusal of a higher one.
    too_high: Error,
    products: Cell<u64>,
}

/// The name that `text` starts with.
pub(super) fn leading_name(text: &str) -> Option<&str> {
    let end =
        text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(text.len());
    text.starts_with(|first: char| first.is_ascii_alphabetic()).then(|| &text[..end])
}

/// Each name in an expression but p, those that follow a number included.
pub fn variables(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let after_number = |word| {
        let hex = str::strip_prefix(word, "0x").or(word.strip_prefix("0X"));
        let radix = if hex.is_some() { 16 } else { 10 };
        hex.unwrap_or(word).trim_start_matches(|digit: char| digit.is_digit(radix) || digit == '_')
    };
    words.filter_map(move |word| leading_name(after_number(word))).filter(|&name| name != "p")
}

fn term(monomial: Monomial, coefficient: Coordinates) -> Terms {
    (!coefficient.is_empty()).then_some((monomial, coefficient)).into_iter().collect()
}

impl<'a> Symbols<'a> {
    pub(super) fn of_element(coefficients: Coefficients<'a>) -> Self {
        Self::of_polynomial(coefficients, &[], 0, Error::self_check("an element has an unknown"))
    }

    pub(super) fn of_polynomial(
        coefficients: Coefficients<'a>,
        unknowns: &'a [&'a str],
        max_degree: usize,
        too_high: Error,
    ) -> Self {
        Self { coefficients, unknowns, max_degree, too_high, products: Cell::new(0) }
    }

    fn unknown(&self, name: &str) -> Option<usize> {
        self.unknowns.iter().position(|unknown| *unknown == name)
    }

    /// The variable that a name starts with, and its length. Unknowns of one letter may be joined, as in xy.
    pub(super) fn variable(&self, name: &str) -> Result<(Terms, usize)> {
        let is_joined = (0..name.len()).all(|index| self.unknown(&name[index..=index]).is_some());
        let name = if is_joined { &name[..1] } else { name };
        let terms = match (self.unknown(name), self.coefficients) {
            (Some(_), Coefficients::Extension(field)) if field.variable() == name => {
                let detail = format!("{name} is the field's variable too; write the coordinates as X and Y");
                return Err(Error::new(ErrorCode::InvalidRequest, detail));
            }
            (Some(index), _) => term([usize::from(index == 0), usize::from(index == 1)], one()),
            (None, coefficients) => {
                term(CONSTANT, coefficients.named(name).ok_or_else(|| self.unknown_variable(name))?)
            }
        };
        Ok((terms, name.len()))
    }

    fn unknown_variable(&self, name: &str) -> Error {
        let known = match (self.coefficients, self.unknowns) {
            (Coefficients::Extension(field), _) => format!("this field's variable is {}", field.variable()),
            (_, unknowns) => format!("over a prime field there is only {}", unknowns.join(" and ")),
        };
        Error::new(ErrorCode::InvalidRequest, format!("{} is an unknown variable; {known}", quoted(name)))
    }

    fn spend(&self, products: u64) -> Result<()> {
        self.products.set(self.products.get() + products);
        if self.products.get() > MAX_PRODUCTS + PRODUCTS_A_DEGREE * self.max_degree as u64 {
            let detail = "the expression has too many products, powers and inverses of its variables; \
                          multiply it out";
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        Ok(())
    }

    fn admit(&self, monomial: Monomial) -> Result<Monomial> {
        let is_low = monomial.iter().all(|&power| power <= self.max_degree);
        if is_low { Ok(monomial) } else { Err(self.too_high.clone()) }
    }

    pub(super) fn terms(&self, value: Value) -> Result<Terms> {
        match value {
            Value::Number(number) => Ok(term(CONSTANT, self.coefficients.number(&number)?)),
            Value::Polynomial(terms) => Ok(terms),
        }
    }

    pub(super) fn negated(&self, a: Terms) -> Result<Terms> {
        self.spend(a.len().saturating_sub(1) as u64)?;
        Ok(a.into_iter().map(|(monomial, term)| (monomial, self.coefficients.negated(term))).collect())
    }

    fn add_term(&self, sum: &mut Terms, monomial: Monomial, coefficient: Coordinates) {
        let total = self.coefficients.sum(sum.remove(&monomial).unwrap_or_default(), coefficient);
        sum.extend(term(monomial, total));
    }

    pub(super) fn sum(&self, a: Terms, b: Terms) -> Terms {
        let (mut longer, shorter) = if a.len() < b.len() { (b, a) } else { (a, b) };
        shorter.into_iter().for_each(|(monomial, term)| self.add_term(&mut longer, monomial, term));
        longer
    }

    pub(super) fn product(&self, a: &Terms, b: &Terms) -> Result<Terms> {
        self.spend((a.len() * b.len()).saturating_sub(1) as u64)?;
        let mut product = Terms::new();
        for ([i, j], first) in a {
            for ([k, l], second) in b {
                self.add_term(
                    &mut product,
                    self.admit([i + k, j + l])?,
                    self.coefficients.product(first, second),
                );
            }
        }
        Ok(product)
    }

    pub(super) fn power(&self, a: &Terms, exponent: &BigUint) -> Result<Terms> {
        self.spend(exponent.bits())?;
        let unit = term(CONSTANT, one());
        let times = exponent.to_usize().unwrap_or(usize::MAX);
        let raised = |monomial: &Monomial| self.admit(monomial.map(|power| power.saturating_mul(times)));
        match a.last_key_value() {
            _ if exponent.is_zero() => Ok(unit),
            None => Ok(Terms::new()),
            Some((monomial, coefficient)) if a.len() == 1 => {
                Ok(term(raised(monomial)?, self.coefficients.power(coefficient, exponent)))
            }
            Some((highest, _)) => {
                raised(highest)?;
                (0..exponent.bits()).rev().try_fold(unit, |power, bit| {
                    let square = self.product(&power, &power)?;
                    if exponent.bit(bit) { self.product(&square, a) } else { Ok(square) }
                })
            }
        }
    }

    pub(super) fn inverse(&self, a: &Terms) -> Result<Terms> {
        self.spend(PRODUCTS_AN_INVERSE)?;
        match a.last_key_value().ok_or_else(divides_by_zero)? {
            (&CONSTANT, coefficient) => Ok(term(CONSTANT, self.coefficients.inverse(coefficient)?)),
            _ => {
                let detail =
                    format!("a polynomial cannot contain a division by {}", self.unknowns.join(" or "));
                Err(Error::new(ErrorCode::InvalidRequest, detail))
            }
        }
    }

    /// Each coefficient as the code of an element.
    pub(super) fn codes(&self, value: Value) -> Result<BTreeMap<Monomial, BigUint>> {
        let terms = self.terms(value)?.into_iter();
        Ok(terms.map(|(monomial, term)| (monomial, self.coefficients.code(&term))).collect())
    }
}
