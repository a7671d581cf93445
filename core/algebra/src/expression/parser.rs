//! Recursive descent over the grammar of the module above.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::coefficients::Coefficients;
use super::divides_by_zero;
use super::fraction::Fraction;
use super::literal::{Literal, may_be_hex};
use super::symbolic::{Symbols, Terms, leading_name};
use crate::error::{Error, ErrorCode, Result, quoted};

/// Room above the limit for a part, so that 2^limit − c can be written.
const SPARE_BITS: u64 = 64;
/// Bounds the parser's stack.
const MAX_DEPTH: u32 = 64;
/// Bounds the work; a 9,216-bit prime is a product of fewer than a thousand distinct primes.
const MAX_NUMBERS: u32 = 2048;
/// The minus signs: ASCII's, the typeset one, and the dash that word processors put for it.
const MINUS: [&str; 3] = ["-", "\u{2212}", "\u{2013}"];
const TIMES: [&str; 4] = ["*", "\u{b7}", "\u{d7}", "\u{22c5}"];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// The further numbers for each degree that a polynomial may have: three for each coordinate of a coefficient.
const NUMBERS_A_DEGREE: u32 = 80;

pub(super) enum Value {
    Number(Fraction),
    Polynomial(Terms),
}

impl Value {
    pub(super) fn number(self) -> Result<Fraction> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Polynomial(_) => Err(invalid("an exponent or a shift cannot have a variable")),
        }
    }
}

pub(super) struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// The characteristic, if the expression is an element of a field.
    p: Option<&'a BigUint>,
    symbols: Option<&'a Symbols<'a>>,
    max_bits: u64,
    depth: u32,
    numbers: u32,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        text: &'a str,
        p: Option<&'a BigUint>,
        symbols: Option<&'a Symbols>,
        max_bits: u64,
    ) -> Self {
        Self { text, rest: text, p, symbols, max_bits, depth: 0, numbers: 0 }
    }

    pub(super) fn whole(mut self) -> Result<Value> {
        let value = match Literal::between_colons(self.text) {
            Some(literal) => Value::Number(self.value_of(&literal)?),
            None => {
                let value = self.shifted()?;
                self.end()?;
                value
            }
        };
        if matches!(&value, Value::Number(number) if number.bits() > self.max_bits) {
            Err(self.too_large())
        } else {
            Ok(value)
        }
    }

    /// The left side less the right side.
    pub(super) fn equation(mut self) -> Result<Value> {
        let left = self.shifted()?;
        if !self.eat_any(&["==", "=", "\u{2261}"]) {
            return Err(self.unexpected("an operator"));
        }
        let right = self.shifted()?;
        self.end()?;
        let symbols = self.symbols();
        Ok(Value::Polynomial(symbols.sum(symbols.terms(left)?, symbols.negated(symbols.terms(right)?)?)))
    }

    fn end(&self) -> Result<()> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.unexpected("an operator")) }
    }

    fn is_polynomial(&self) -> bool {
        self.symbols.is_some_and(|symbols| !symbols.unknowns.is_empty())
    }

    /// The variables, which must be there if a value is a polynomial.
    fn symbols(&self) -> &'a Symbols<'a> {
        self.symbols.expect("only a variable makes a polynomial")
    }

    /// `1<<255 - 19` is one number in Go and PARI, and another in Python and C.
    fn shifted(&mut self) -> Result<Value> {
        let ambiguous = || invalid("languages differ on how << binds; add parentheses, as in (1<<255) - 19");
        let first = self.product()?;
        if !self.eat("<<") {
            let sum = self.sum(first)?;
            return if self.eat("<<") { Err(ambiguous()) } else { Ok(sum) };
        }
        let count = self.signed()?.number()?.to_integer().filter(|count| !count.is_negative());
        let count = count.ok_or_else(|| invalid("a shift must be by a whole number that is not negative"))?;
        if self.eat_any(&["+", "/", "%", "<<"]) || self.eat_any(&TIMES) || self.eat_any(&MINUS) {
            return Err(ambiguous());
        }
        let power = self.raised(BigInt::from(2).into(), &count)?;
        self.multiplied(first.number()?, power).map(Value::Number)
    }

    fn sum(&mut self, mut value: Value) -> Result<Value> {
        loop {
            let term = if self.eat("+") {
                self.product()?
            } else if self.eat_any(&MINUS) {
                let term = self.product()?;
                self.negated(term)?
            } else {
                return Ok(value);
            };
            value = match (value, term) {
                (Value::Number(a), Value::Number(b)) => {
                    let sum = a.plus(b);
                    self.allow(sum.bits() as f64)?;
                    Value::Number(sum)
                }
                (a, b) => {
                    Value::Polynomial(self.symbols().sum(self.symbols().terms(a)?, self.symbols().terms(b)?))
                }
            };
        }
    }

    fn product(&mut self) -> Result<Value> {
        let mut value = self.signed()?;
        loop {
            let factor = if self.eat_any(&TIMES) || self.is_at_attached_factor() {
                self.signed()?
            } else if let Some(symbol) = ["//", "%"].into_iter().find(|symbol| self.eat(symbol)) {
                let divisor = self.signed()?;
                value = Value::Number(divided(value, divisor, symbol)?.into());
                continue;
            } else if self.eat("/") {
                let divisor = self.signed()?;
                if self.is_at_attached_factor() {
                    return Err(invalid(
                        "a fraction before a variable or a bracket could mean two things; write the * and brackets",
                    ));
                }
                self.inverse(divisor)?
            } else {
                return Ok(value);
            };
            value = match (value, factor) {
                (Value::Number(a), Value::Number(b)) => Value::Number(self.multiplied(a, b)?),
                (a, b) => Value::Polynomial(
                    self.symbols().product(&self.symbols().terms(a)?, &self.symbols().terms(b)?)?,
                ),
            };
        }
    }

    /// Whether a `*` was left out here, as in 208i.
    fn is_at_attached_factor(&self) -> bool {
        if self.is_polynomial() {
            return self
                .rest
                .trim_start()
                .starts_with(|next: char| next == '(' || next.is_ascii_alphabetic());
        }
        let follows_digit =
            self.text[..self.text.len() - self.rest.len()].ends_with(|last: char| last.is_ascii_digit());
        follows_digit && self.starts_with_variable(self.rest)
    }

    fn starts_with_variable(&self, text: &str) -> bool {
        self.symbols.zip(leading_name(text)).is_some_and(|(symbols, name)| {
            symbols.unknowns.contains(&name)
                || matches!(symbols.coefficients, Coefficients::Extension(field) if field.variable() == name)
        })
    }

    fn negated(&self, value: Value) -> Result<Value> {
        Ok(match value {
            Value::Number(number) => Value::Number(number.negated()),
            Value::Polynomial(terms) => Value::Polynomial(self.symbols().negated(terms)?),
        })
    }

    fn inverse(&self, value: Value) -> Result<Value> {
        Ok(match value {
            Value::Number(number) => Value::Number(number.inverse().ok_or_else(|| match self.p {
                Some(_) => divides_by_zero(),
                None => invalid("the expression divides by 0"),
            })?),
            Value::Polynomial(terms) => Value::Polynomial(self.symbols().inverse(&terms)?),
        })
    }

    fn multiplied(&self, value: Fraction, factor: Fraction) -> Result<Fraction> {
        let numerator_bits = value.numerator.bits() + factor.numerator.bits();
        let denominator_bits = value.denominator.bits() + factor.denominator.bits();
        self.allow(numerator_bits.max(denominator_bits) as f64 - 1.0)?;
        Ok(value.times(factor))
    }

    fn signed(&mut self) -> Result<Value> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let detail = format!("the expression nests more than {MAX_DEPTH} deep; write it more simply");
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        let value = if self.eat_any(&MINUS) {
            let value = self.signed()?;
            self.negated(value)?
        } else if self.eat("+") {
            self.signed()?
        } else {
            self.power()?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn power(&mut self) -> Result<Value> {
        let mut base = self.atom()?;
        let exponent = if self.eat_any(&["^", "**"]) {
            self.signed()?.number()?
        } else if let Some(literal) = self.superscript() {
            self.value_of(&literal)?
        } else {
            return Ok(base);
        };
        let exponent = exponent.to_integer().ok_or_else(|| invalid("an exponent must be a whole number"))?;
        if exponent.is_negative() {
            if self.p.is_none() {
                return Err(invalid("a negative exponent gives a fraction, not an integer"));
            }
            base = self.inverse(base)?;
        }
        Ok(match base {
            Value::Number(number) => Value::Number(self.raised(number, &exponent.abs())?),
            Value::Polynomial(terms) => {
                Value::Polynomial(self.symbols().power(&terms, exponent.magnitude())?)
            }
        })
    }

    fn superscript(&mut self) -> Option<Literal> {
        let rest = self.rest.trim_start_matches(SUPERSCRIPTS);
        let raised = &self.rest[..self.rest.len() - rest.len()];
        let digit =
            |letter| Some(char::from(b'0' + SUPERSCRIPTS.iter().position(|&own| own == letter)? as u8));
        self.rest = rest;
        (!raised.is_empty())
            .then(|| Literal { digits: raised.chars().filter_map(digit).collect(), radix: 10 })
    }

    fn raised(&self, base: Fraction, exponent: &BigInt) -> Result<Fraction> {
        if base.bits() <= 1 {
            // 0, 1 and −1 care only whether the exponent is zero, odd or even.
            return Ok(base.pow(if exponent.is_zero() { 0 } else { 2 - u32::from(exponent.bit(0)) }));
        }
        let exponent = exponent.to_u32().ok_or_else(|| self.too_large())?;
        self.allow(base.log2() * f64::from(exponent))?;
        Ok(base.pow(exponent))
    }

    fn atom(&mut self) -> Result<Value> {
        if self.eat("(") {
            let value = self.shifted()?;
            return if self.eat(")") { Ok(value) } else { Err(self.unexpected("\")\"")) };
        }
        self.numbers += 1;
        let max_numbers =
            MAX_NUMBERS + self.symbols.map_or(0, |symbols| NUMBERS_A_DEGREE * symbols.max_degree as u32);
        if self.numbers > max_numbers {
            let detail =
                format!("the expression holds more than {max_numbers} numbers; write its value instead");
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        if let Some((symbols, name)) = self.symbols.zip(leading_name(self.rest).filter(|&name| name != "p")) {
            let (terms, length) = symbols.variable(name)?;
            self.rest = &self.rest[length..];
            return Ok(Value::Polynomial(terms));
        }
        if let Some(p) = self.p.filter(|_| self.eat("p")) {
            return Ok(Value::Number(BigInt::from(p.clone()).into()));
        }
        let Some((literal, rest)) = Literal::split_off(self.rest) else {
            // With no hex digit after it, 0x is 0 times x.
            let rest = self.rest.strip_prefix('0').filter(|_| self.is_polynomial());
            self.rest = rest.ok_or_else(|| self.unexpected("a number"))?;
            return Ok(Value::Number(BigInt::ZERO.into()));
        };
        // The n of a BigInt may be the variable, or its first letter.
        let with_n = &self.rest[self.rest.len() - rest.len() - 1..];
        let is_variable = with_n.starts_with('n') && self.starts_with_variable(with_n);
        self.rest = if is_variable { with_n } else { rest };
        self.value_of(&literal).map(Value::Number)
    }

    fn value_of(&self, Literal { digits, radix }: &Literal) -> Result<Fraction> {
        self.allow(digits.len() as f64 * f64::from(*radix).log2())?;
        Ok(BigInt::parse_bytes(digits.as_bytes(), *radix).unwrap_or_default().into())
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn eat_any(&mut self, symbols: &[&str]) -> bool {
        symbols.iter().any(|symbol| self.eat(symbol))
    }

    fn allow(&self, bits: f64) -> Result<()> {
        if bits > self.max_bits.saturating_add(SPARE_BITS) as f64 { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Error {
        let detail =
            format!("the integer, or a part of it, is larger than the limit of {} bits", self.max_bits);
        Error::new(ErrorCode::LimitExceeded, detail)
    }

    fn unexpected(&self, expected: &str) -> Error {
        let text = quoted(self.text);
        if may_be_hex(self.text) {
            return invalid(format!("{text} is not a decimal integer; if it is hex, add 0x before it"));
        }
        let position = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        let found = self.rest.chars().next();
        if self.text.trim().is_empty() && !self.is_polynomial() {
            return invalid("the value is empty; give a number");
        }
        let cure = match (found, self.p) {
            (Some('p'), None) => {
                "the letter p may be used only in a coefficient, a coordinate or the ladder's scalar"
            }
            (Some('i' | 'w' | 'u' | 'z'), Some(_)) if self.symbols.is_none() => {
                "a variable needs an extension field, with its modulus"
            }
            _ if self.is_polynomial() => "write numbers and variables, with + - * / ^ ( )",
            (_, None) => "write decimal, 0x hex, or an expression with + - * ^ ( )",
            (_, Some(_)) => "write decimal, 0x hex, or an expression with + - * / ^ ( ) and p",
        };
        let found = found.map_or("the end".into(), |found| format!("{found:?}"));
        let subject = if self.is_polynomial() { "cannot be read" } else { "is not an integer" };
        invalid(format!(
            "{text} {subject}: expected {expected} at character {position}, found {found}; {cure}"
        ))
    }
}

/// The quotient for `//`, rounded down, or the remainder for `%`. Languages agree on them for a positive divisor.
fn divided(value: Value, divisor: Value, symbol: &str) -> Result<BigInt> {
    let integer = |value| match value {
        Value::Number(number) => number.to_integer(),
        Value::Polynomial(_) => None,
    };
    let (value, divisor) =
        integer(value).zip(integer(divisor).filter(BigInt::is_positive)).ok_or_else(|| {
            invalid(format!("{symbol} needs an integer before it, and a positive one after it"))
        })?;
    Ok(if symbol == "%" { value.mod_floor(&divisor) } else { value.div_floor(&divisor) })
}

fn invalid(detail: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidRequest, detail)
}
