//! A curve's text. Its numbers and polynomials stay text, for the one parser of expressions to evaluate.
//!
//! Whatever a reader here accepts, it has used, or has listed in [`Written::unread`].

pub mod catalogue;
pub mod claims;
mod ecgen;
mod list;
mod listing;
mod parameters;
mod printed;
mod script;

use crate::key::carrier;
use crate::{Result, lines, pem};
pub use claims::{Claims, Point};
pub use list::{select, split};

/// The longest text of one curve. An entry of std-curves takes a few thousand.
pub const MAX_BYTES: usize = 1 << 16;
pub const BINARY_FIELD: &str = "it is a curve over a binary field, and binary fields are not supported";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Equation<T> {
    /// y² = x³ + ax + b.
    Short { a: T, b: T },
    /// y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆.
    General([T; 5]),
    /// by² = x³ + ax² + x.
    Montgomery { a: T, b: T },
    /// ax² + y² = 1 + dx²y².
    Edwards { a: T, d: T },
}

/// How a field above F_p is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extension<T> {
    /// A polynomial in the variable that the elements use.
    Modulus(String),
    Degree(T),
}

/// A field as a text gives it. With both a degree and a modulus, the two must agree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldText {
    pub p: String,
    pub degree: Option<String>,
    pub modulus: Option<String>,
}

/// The curve itself, without what is claimed of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A name or an OID.
    Name(String),
    Coefficients(FieldText, Equation<String>),
    /// An equation in x and y.
    Equation(FieldText, String),
    /// The `curve` of a request.
    Json(String),
    /// The `curve` of a request, over an extension of its prime field.
    Extended(String, Extension<String>),
}

/// All that a text says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub definition: Definition,
    pub claims: Claims,
    /// The curves of a file's further PEM blocks, each of which must be this one.
    pub others: Vec<Written>,
    /// Where each part is that was not read. None of them quotes a value, which could be a private key.
    pub unread: Vec<String>,
}

impl From<Definition> for Written {
    fn from(definition: Definition) -> Self {
        Self { definition, claims: Claims::default(), others: Vec::new(), unread: Vec::new() }
    }
}

impl FieldText {
    /// The integers modulo p, which are a field only if p is a prime. A power stays whole.
    fn modulo(p: &str) -> Self {
        Self { p: p.into(), degree: None, modulus: None }
    }

    /// The field of this size. A base and a small exponent, as in 431^2, give an extension, and 2^127 - 1 does not.
    fn of_size(order: &str) -> Self {
        let typeset = ["²", "³", "⁴", "⁵", "⁶"]
            .iter()
            .zip(2..)
            .find_map(|(power, degree)| Some((order.strip_suffix(power)?, degree)));
        if let Some((p, degree)) = typeset.filter(|(p, _)| p.is_ascii()) {
            return Self::of_size(&format!("{p}^{degree}"));
        }
        let power = order.rsplit_once('^').or(order.rsplit_once("**")).filter(|(base, exponent)| {
            split_outside_brackets(base, |letter| {
                "+-*^<\u{2212}\u{2013}\u{b7}\u{d7}\u{22c5}".contains(letter)
            })
            .len()
                == 1
                && exponent.trim().parse::<u8>().is_ok_and(|exponent| exponent > 1)
        });
        match power {
            Some((p, degree)) => Self { degree: Some(degree.trim().into()), ..Self::modulo(p.trim()) },
            None => Self::modulo(order),
        }
    }

    fn with_modulus(self, modulus: String) -> Result<Self> {
        match self.degree {
            Some(_) => Ok(Self { modulus: Some(modulus), ..self }),
            None => Err("a field with a modulus needs its size as a power, as in GF(431^2)".into()),
        }
    }
}

impl<T> Equation<T> {
    /// From a₄ and a₆, or all five, as Sage and PARI take them.
    pub fn of_ainvs(ainvs: Vec<T>) -> Option<Self> {
        match <[T; 2]>::try_from(ainvs) {
            Ok([a, b]) => Some(Self::Short { a, b }),
            Err(ainvs) => ainvs.try_into().ok().map(Self::General),
        }
    }

    /// `convert` is also given each coefficient's name.
    pub fn try_map<U, E>(
        &self,
        convert: impl Fn(&T, &str) -> std::result::Result<U, E>,
    ) -> std::result::Result<Equation<U>, E> {
        Ok(match self {
            Self::Short { a, b } => Equation::Short { a: convert(a, "a")?, b: convert(b, "b")? },
            Self::Montgomery { a, b } => Equation::Montgomery { a: convert(a, "a")?, b: convert(b, "b")? },
            Self::Edwards { a, d } => Equation::Edwards { a: convert(a, "a")?, d: convert(d, "d")? },
            Self::General(ainvs) => {
                let [a1, a2, a3, a4, a6] =
                    [0, 1, 2, 3, 4].map(|index| convert(&ainvs[index], &format!("ainvs/{index}")));
                Equation::General([a1?, a2?, a3?, a4?, a6?])
            }
        })
    }
}

/// JSON, a key, PEM, Sage's or PARI's text, a listing of parameters, an equation, or else a name.
pub fn read(text: &str) -> Result<Written> {
    read_chosen(text, None, 0)
}

/// `choice` picks one of the curves of a script. `depth` is the number of `select` objects around the text.
fn read_chosen(text: &str, choice: Option<&str>, depth: usize) -> Result<Written> {
    let text = text.trim_start_matches('\u{feff}');
    match &list::fenced(text)[..] {
        [] => {}
        [block] => {
            let mut written = read_chosen(block, choice, depth)?;
            let has_prose = lines(text).len() > lines(block).len() + 2;
            written.unread.extend(has_prose.then(|| "the text outside the fenced code block".into()));
            return Ok(written);
        }
        blocks => return Err(list::several(blocks.len(), "blocks of code")),
    }
    match catalogue::entries(text).as_deref() {
        Some([entry]) if entry.starts_with('{') && catalogue::entries(entry).is_none() => {
            return read_chosen(entry, None, depth);
        }
        Some(entries) => return Err(format!("it is a list of {} items; give one curve", entries.len())),
        None if catalogue::is_entry(text) => {
            return ecgen::read(text).unwrap_or_else(|| catalogue::read(text));
        }
        None if opens_as_json(text) && !catalogue::is_jwk(text) => {
            return claims::read_json(text.trim(), depth);
        }
        None => {}
    }
    let unfolded = pem::unfold(text);
    let lines = lines(&unfolded);
    if lines.iter().any(|line| pem::begins(line)) {
        return parameters::from_pem(&lines);
    }
    let joined = lines.join("\n");
    if script::defines_curve(&joined) {
        return script::read(text, choice);
    }
    if let Some(carried) = carrier::read(text) {
        return match list::keys(text).len() {
            0 | 1 => parameters::of_carried(carried),
            count => Err(list::several(count, "keys")),
        };
    }
    if let Some(written) = listing::read(text) {
        return written;
    }
    if joined.contains(['=', '\u{2261}']) {
        return printed::read(&joined).map(Written::from);
    }
    match lines[..] {
        [] | [_] => Ok(Definition::Name(joined).into()),
        _ => Err(format!("it has {} lines, and none defines a curve in a form that is known", lines.len())),
    }
}

/// Three quotes open a docstring.
fn opens_as_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '"']) && !text.trim_start().starts_with("\"\"\"")
}

/// The parts between the separators that lie outside all brackets.
fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    for (index, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(letter) => {
                parts.push(&text[start..index]);
                start = index + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}
