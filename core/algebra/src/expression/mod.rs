//! Integers, elements of fields and polynomials as expressions such as `2^255 - 19`, with every part's size
//! bounded before it is computed.
//!
//! ```text
//! equation = shifted "=" shifted
//! shifted = sum | product "<<" signed
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/" | "//" | "%") signed)*
//! signed  = ("+" | "-") signed | power
//! power   = atom (("^" | "**") signed | superscript)?
//! atom    = literal | "p" | variable | "(" shifted ")"
//! ```
//!
//! An integer may not use `p` or negative exponents, and its `/` must leave no fraction. In an element, a number may stand right before the
//! variable, as in 3i. In a polynomial, the `*` may be left out before any name or bracket, as in 3xy or x(x + 1).

mod coefficients;
mod fraction;
mod literal;
mod parser;
mod symbolic;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::error::{Error, ErrorCode, Result, SMALL_CHARACTERISTIC};
use crate::field::{Field, MAX_DEGREE};
use crate::integer::residue;
pub use coefficients::Coefficients;
use fraction::Fraction;
use literal::Literal;
pub use literal::may_be_hex;
use parser::Parser;
use symbolic::Symbols;
pub use symbolic::variables;

const MAX_VARIABLE_BYTES: usize = 16;
/// The equations that we read have degree 4 at most. The rest is room for terms that cancel.
const MAX_EQUATION_DEGREE: usize = 8;

/// The powers of the first and the second unknown.
pub type Monomial = [usize; 2];

/// The value of `text`. It fails with `LimitExceeded` if the value has more than `max_bits` bits.
pub fn evaluate(text: &str, max_bits: u64) -> Result<BigInt> {
    evaluate_naming(text, None, max_bits)
}

/// Evaluates an integer expression in which the letter p may stand for a prime. The value is not reduced.
pub fn evaluate_naming(text: &str, p: Option<&BigUint>, max_bits: u64) -> Result<BigInt> {
    let value = Parser::new(text, p, None, max_bits).whole()?.number()?;
    let detail = "the expression is a fraction, not an integer; to round it down, divide with //";
    value.to_integer().ok_or_else(|| Error::new(ErrorCode::InvalidRequest, detail))
}

/// The value of a text that is one number of at most `max_bits` bits, with no operator.
pub fn literal(text: &str, max_bits: u64) -> Option<BigUint> {
    let is_whole = Literal::split_off(text.trim()).is_some_and(|(_, rest)| rest.is_empty());
    (is_whole || Literal::between_colons(text).is_some())
        .then(|| evaluate(text, max_bits).ok()?.to_biguint())?
}

/// The value of `text` modulo p, which need not be known to be a prime yet.
pub fn evaluate_modulo(text: &str, p: &BigUint, max_bits: u64) -> Result<BigUint> {
    reduce(&Parser::new(text, Some(p), None, max_bits).whole()?.number()?, p)
}

/// The code of an element of any field.
pub fn evaluate_in(text: &str, field: &Field, max_bits: u64) -> Result<BigUint> {
    if field.is_prime() {
        return evaluate_modulo(text, field.p(), max_bits);
    }
    let symbols = Symbols::of_element(Coefficients::Extension(field));
    Ok(dense(text, &symbols, max_bits)?.pop().unwrap_or_default())
}

/// The variable of a field's modulus, and its coefficients modulo p from the constant term up.
pub fn evaluate_modulus<'a>(text: &'a str, p: &BigUint, max_bits: u64) -> Result<(&'a str, Vec<BigUint>)> {
    let variable =
        variables(text).next().filter(|name| name.len() <= MAX_VARIABLE_BYTES).ok_or_else(|| {
            Error::new(
                ErrorCode::InvalidRequest,
                "a modulus is a polynomial in one variable, such as i^2 + 1",
            )
        })?;
    let too_high = match p.bits() <= 2 {
        true => Error::new(ErrorCode::MethodNotApplicable, SMALL_CHARACTERISTIC),
        false => past_degree("a field's", MAX_DEGREE),
    };
    let unknowns = [variable];
    let symbols = Symbols::of_polynomial(Coefficients::Modulo(p), &unknowns, MAX_DEGREE, too_high);
    Ok((variable, dense(text, &symbols, max_bits)?))
}

/// The codes of the coefficients of a polynomial in x, from the constant term up.
pub fn evaluate_polynomial(
    text: &str,
    coefficients: Coefficients,
    max_degree: usize,
    max_bits: u64,
) -> Result<Vec<BigUint>> {
    let too_high = past_degree("the polynomial's", max_degree);
    let unknown = &unknowns_of(text, coefficients)[..1];
    dense(text, &Symbols::of_polynomial(coefficients, unknown, max_degree, too_high), max_bits)
}

/// The left side less the right side of an equation in x and y: the code of each coefficient that is not 0.
pub fn evaluate_equation(
    text: &str,
    coefficients: Coefficients,
    max_bits: u64,
) -> Result<BTreeMap<Monomial, BigUint>> {
    let too_high = past_degree("an equation's", MAX_EQUATION_DEGREE);
    let unknowns = unknowns_of(text, coefficients);
    let symbols = Symbols::of_polynomial(coefficients, &unknowns, MAX_EQUATION_DEGREE, too_high);
    symbols.codes(Parser::new(text, Some(coefficients.p()), Some(&symbols), max_bits).equation()?)
}

/// The names of a point's coordinates in a printed formula. They are capitals if the field's variable is x or y.
pub fn unknowns(field_variable: &str) -> [&'static str; 2] {
    if ["x", "y"].contains(&field_variable) { ["X", "Y"] } else { ["x", "y"] }
}

/// The capitals count only in a text that has an X, so that a polynomial in x is never taken for a constant.
fn unknowns_of(text: &str, coefficients: Coefficients) -> [&'static str; 2] {
    match coefficients {
        Coefficients::Extension(field) if variables(text).any(|name| name.starts_with('X')) => {
            unknowns(field.variable())
        }
        _ => unknowns(""),
    }
}

/// The coefficients of a polynomial in one unknown, up to the last that is not 0.
fn dense(text: &str, symbols: &Symbols, max_bits: u64) -> Result<Vec<BigUint>> {
    let value = Parser::new(text, Some(symbols.coefficients.p()), Some(symbols), max_bits).whole()?;
    let mut codes = Vec::new();
    for ([power, _], code) in symbols.codes(value)? {
        codes.resize(power, BigUint::ZERO);
        codes.push(code);
    }
    Ok(codes)
}

fn past_degree(whose: &str, max_degree: usize) -> Error {
    Error::new(ErrorCode::LimitExceeded, format!("the limit on {whose} degree is {max_degree}"))
}

fn reduce(value: &Fraction, p: &BigUint) -> Result<BigUint> {
    let numerator = residue(&value.numerator, p);
    if value.denominator.is_one() {
        return Ok(numerator);
    }
    let denominator = residue(&value.denominator, p);
    if denominator.is_zero() {
        return Err(divides_by_zero());
    }
    Ok(numerator * denominator.modinv(p).ok_or_else(|| Error::not_prime(p))? % p)
}

fn divides_by_zero() -> Error {
    Error::new(ErrorCode::InvalidRequest, "the expression divides by a number that is 0 mod p")
}
