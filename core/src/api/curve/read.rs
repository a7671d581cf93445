//! From a curve's name or text to the texts of its numbers.

use std::convert::Infallible;

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression::variables;
use isoscope_formats::curve::{self, Claims, Definition, Equation, Extension, FieldText, Written};

use super::{Curve, Form};
use crate::api::named::{self, NamedCurve};
use crate::api::{Integer, json};
use isoscope_algebra::error::At;

/// Of texts of JSON inside each other. It bounds the stack.
const MAX_DEPTH: usize = 8;

pub(super) enum Shape {
    Coefficients(Equation<Integer>),
    /// An equation in x and y, whose model shows once it is evaluated.
    Equation(String),
    Invariant(Integer),
}

pub(super) struct Read {
    pub(super) p: Integer,
    pub(super) extension: Option<Extension<Integer>>,
    /// The degree that a text gives beside its modulus.
    pub(super) stated_degree: Option<Integer>,
    pub(super) shape: Shape,
    /// The listed curve that the text names, and whether it does so by the OID.
    pub(super) named: Option<(&'static NamedCurve, bool)>,
    /// What the text claims, without what its name does.
    pub(super) own_claims: Claims,
    /// The further curves of its file, which must be this one.
    pub(super) others: Vec<Read>,
    pub(super) unread: Vec<String>,
    /// Whether the curve was given as a text, which has no fields for an error to point to.
    pub(super) is_text: bool,
}

fn unreadable(cause: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidRequest, cause)
}

pub(super) fn as_whole_curve(error: Error) -> Error {
    let code = if error.code == ErrorCode::InvalidJson { ErrorCode::InvalidRequest } else { error.code };
    Error::new(code, error.detail).at("/curve")
}

impl Curve {
    pub(super) fn read(&self) -> Result<Read> {
        self.read_within(0)
    }

    fn read_within(&self, depth: usize) -> Result<Read> {
        let (p, shape) = match &self.form {
            Form::Text(text) => {
                let read = read_text(text, depth).map_err(as_whole_curve)?;
                let Some(extension) = &self.extension else { return Ok(read) };
                return read.extended(extension.clone()).map_err(as_whole_curve);
            }
            Form::Invariant { p, j } => (p, Shape::Invariant(j.clone())),
            Form::Equation { p, equation } => (p, Shape::Coefficients(equation.clone())),
        };
        Ok(Read::plain(p.clone(), self.extension.clone(), shape))
    }
}

fn read_text(text: &str, depth: usize) -> Result<Read> {
    if text.len() > curve::MAX_BYTES {
        let detail = format!(
            "a curve's text may have at most {} bytes; if this is a catalogue, give one entry",
            curve::MAX_BYTES
        );
        return Err(Error::new(ErrorCode::LimitExceeded, detail));
    }
    Read::of_written(curve::read(text).map_err(unreadable)?, depth)
}

impl Read {
    fn plain(p: Integer, extension: Option<Extension<Integer>>, shape: Shape) -> Self {
        Self {
            p,
            extension,
            stated_degree: None,
            shape,
            named: None,
            own_claims: Claims::default(),
            others: Vec::new(),
            unread: Vec::new(),
            is_text: false,
        }
    }

    fn of_written(Written { definition, claims, others, unread }: Written, depth: usize) -> Result<Self> {
        let mut read = match definition {
            Definition::Name(name) => {
                let named = named::find(&name)?;
                let is_oid = named.is_oid(&name);
                Self { named: Some((named, is_oid)), ..named.form(is_oid).read()? }
            }
            Definition::Coefficients(field, equation) => {
                let admit = |text: &String, _: &str| admit_variables(&field, variables(text));
                equation.try_map(admit)?;
                let Ok(equation) = equation.try_map(|value, _| Ok::<_, Infallible>(Integer(value.clone())));
                Self::over(field, Shape::Coefficients(equation))
            }
            Definition::Equation(field, text) => {
                admit_variables(
                    &field,
                    variables(&text).filter(|name| !name.trim_matches(['x', 'y']).is_empty()),
                )?;
                Self::over(field, Shape::Equation(text))
            }
            Definition::Json(json) => read_json(&json, depth + 1)?,
            Definition::Extended(json, extension) => {
                read_json(&json, depth + 1)?.extended(match extension {
                    Extension::Modulus(modulus) => Extension::Modulus(modulus),
                    Extension::Degree(degree) => Extension::Degree(Integer(degree)),
                })?
            }
        };
        if claims != Claims::default() && read.own_claims != Claims::default() {
            return Err(unreadable(
                "both the curve and the JSON around it have claims, such as a generator or an order; \
                 give them in one place",
            ));
        }
        if claims != Claims::default() {
            read.own_claims = claims;
        }
        read.others.extend(
            others.into_iter().map(|other| Self::of_written(other, depth)).collect::<Result<Vec<_>>>()?,
        );
        read.unread.extend(unread);
        Ok(Self { is_text: true, ..read })
    }

    /// This curve's equation over an extension. Its claims are dropped, since they are not true over the larger field.
    fn extended(mut self, extension: Extension<Integer>) -> Result<Self> {
        if self.extension.is_some() || !self.others.is_empty() {
            return Err(unreadable(
                "only one curve over a prime field can be extended; give p, the modulus and the coefficients",
            ));
        }
        self.unread.extend(self.own_claims.listed().map(String::from));
        Ok(Self { is_text: true, unread: self.unread, ..Self::plain(self.p, Some(extension), self.shape) })
    }

    fn over(FieldText { p, degree, modulus }: FieldText, shape: Shape) -> Self {
        match (degree.map(Integer), modulus) {
            (stated_degree, Some(modulus)) => {
                Self { stated_degree, ..Self::plain(p.into(), Some(Extension::Modulus(modulus)), shape) }
            }
            (degree, None) => Self::plain(p.into(), degree.map(Extension::Degree), shape),
        }
    }

    /// What the text and its name claim together.
    pub(super) fn claims(&self) -> Claims {
        let own = self.own_claims.clone();
        let Some(listed) = self.named.map(|(named, is_oid)| named.claims(is_oid)) else { return own };
        Claims {
            generator: own.generator.or(listed.generator),
            subgroup_order: own.subgroup_order.or(listed.subgroup_order),
            cofactor: own.cofactor.or(listed.cofactor),
            ..own
        }
    }
}

/// Sage's own modulus is a Conway polynomial where it has one, and ours is not. So without a modulus a
/// coefficient must lie in F_p.
fn admit_variables<'a>(field: &FieldText, mut variables: impl Iterator<Item = &'a str>) -> Result<()> {
    if field.degree.is_some() && field.modulus.is_none() && variables.next().is_some() {
        return Err(unreadable(
            "the text does not give the field's modulus; add it, as in GF(p^2, modulus=x^2+1) in a script, or \
             \"with i^2 + 1 = 0\" after an equation",
        ));
    }
    Ok(())
}

fn read_json(text: &str, depth: usize) -> Result<Read> {
    if depth > MAX_DEPTH {
        return Err(unreadable(format!(
            "the curve is nested more than {MAX_DEPTH} deep; give the curve itself"
        )));
    }
    let curve = json::parse_value::<Curve>(text.as_bytes())?;
    if text.starts_with('"')
        && matches!(&curve.form, Form::Text(text) if text.trim_start().starts_with(['"', '{', '[']))
    {
        return Err(unreadable("the JSON is inside a string; give it as it is"));
    }
    curve.read_within(depth)
}
