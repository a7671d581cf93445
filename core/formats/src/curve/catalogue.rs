//! Entries of the std-curves catalogue (neuromancer.sk/std), by its `schema.json`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::claims::Members;
use super::{BINARY_FIELD, Claims, Definition, Equation, FieldText, Written};
use crate::Result;

/// The members that are for people, or that repeat what the numbers imply.
const UNREAD_MEMBERS: [&str; 6] = ["category", "desc", "aliases", "sources", "characteristics", "properties"];

/// What tells an entry, a JWK and a whole file of either from any other object.
#[derive(Deserialize)]
struct Outline<'a> {
    field: Option<IgnoredAny>,
    kty: Option<IgnoredAny>,
    #[serde(borrow, alias = "keys")]
    curves: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    r#type: String,
    p: Option<String>,
    base: Option<String>,
    degree: Option<u32>,
    poly: Option<Vec<Term>>,
    #[serde(rename = "bits")]
    _bits: Option<u32>,
    #[serde(rename = "basis")]
    _basis: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    oid: Option<String>,
    #[serde(rename = "field")]
    _field: IgnoredAny,
    form: String,
    params: Coefficients,
    generator: Option<Point>,
    order: Option<String>,
    cofactor: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Coefficients {
    a: Option<Element>,
    b: Option<Element>,
    c: Option<Element>,
    d: Option<Element>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Point {
    x: Element,
    y: Element,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Element {
    raw: Option<String>,
    poly: Option<Vec<Term>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Term {
    power: u32,
    coeff: String,
}

fn polynomial(terms: &[Term]) -> String {
    terms.iter().map(|Term { power, coeff }| format!("+({coeff})*w^{power}")).collect()
}

impl Element {
    fn text(self) -> Result<String> {
        match (self.raw, self.poly) {
            (Some(raw), None) => Ok(raw),
            (None, Some(terms)) => Ok(format!("0{}", polynomial(&terms))),
            _ => Err(
                "an element of the entry must have either the member raw or the member poly, and not both"
                    .into(),
            ),
        }
    }
}

impl Field {
    fn text(self) -> Result<FieldText> {
        match (&*self.r#type, self.p, self.base, self.poly) {
            ("Binary", ..) => Err(BINARY_FIELD.into()),
            ("Prime", Some(p), None, None) if self.degree.is_none_or(|degree| degree == 1) => {
                Ok(FieldText::modulo(&p))
            }
            ("Extension", None, Some(p), Some(terms)) => Ok(FieldText {
                p,
                degree: self.degree.map(|degree| degree.to_string()),
                modulus: Some(polynomial(&terms)),
            }),
            _ => {
                Err("the entry's field must have the type Prime and a p, or Extension with a base and a poly"
                    .into())
            }
        }
    }
}

pub fn is_entry(json: &str) -> bool {
    serde_json::from_str::<Outline>(json).is_ok_and(|outline| outline.field.is_some())
}

pub(super) fn is_jwk(json: &str) -> bool {
    serde_json::from_str::<Outline>(json).is_ok_and(|outline| outline.kty.is_some())
}

/// The JSON of each curve or key, if this is a list of them, or an object with one under `curves` or `keys`.
pub fn entries(json: &str) -> Option<Vec<&str>> {
    let entries = match json.trim_start().starts_with('[') {
        true => serde_json::from_str(json).ok(),
        false => serde_json::from_str::<Outline>(json).ok()?.curves,
    };
    Some(entries?.into_iter().map(RawValue::get).collect())
}

pub fn read(json: &str) -> Result<Written> {
    let damaged = |cause: serde_json::Error| {
        format!("it is not a valid entry of std-curves: {:.200}", cause.to_string())
    };
    let Members(mut members) = serde_json::from_str(json).map_err(damaged)?;
    let field = members.get("field").map_or("", |field| field.get());
    let field = serde_json::from_str::<Field>(field).map_err(damaged)?.text()?;
    let unread = UNREAD_MEMBERS.into_iter().filter(|name| members.remove(*name).is_some());
    let unread = unread.map(|name| format!("the member {name}")).collect();
    let rest = serde_json::to_string(&members).map_err(damaged)?;
    let entry: Entry = serde_json::from_str(&rest).map_err(damaged)?;
    let Coefficients { a, b, c, d } = entry.params;
    let [a, b, c, d] = [a, b, c, d].map(|element| element.map(Element::text).transpose());
    let mut generator =
        entry.generator.map(|Point { x, y }| Result::Ok([x.text()?, y.text()?])).transpose()?;
    let equation = match (&*entry.form, [a?, b?, c?, d?]) {
        ("Weierstrass", [Some(a), Some(b), None, None]) => Equation::Short { a, b },
        ("Montgomery", [Some(a), Some(b), None, None]) => Equation::Montgomery { a, b },
        ("TwistedEdwards", [Some(a), None, None, Some(d)]) => Equation::Edwards { a, d },
        // Dividing both coordinates by c takes x² + y² = c²(1 + dx²y²) to x² + y² = 1 + dc⁴x²y².
        ("Edwards", [None, None, Some(c), Some(d)]) => {
            generator = generator.map(|point| point.map(|coordinate| format!("({coordinate})/({c})")));
            Equation::Edwards { a: "1".into(), d: format!("({d})*({c})^4") }
        }
        _ => return Err("the entry's form is unknown, or its params are not that form's coefficients".into()),
    };
    let claims = Claims {
        name: entry.name,
        oid: entry.oid.filter(|oid| !oid.is_empty()),
        generator: generator.map(super::Point::Affine),
        subgroup_order: entry.order,
        cofactor: entry.cofactor,
        ..Claims::default()
    };
    Ok(Written { claims, unread, ..Definition::Coefficients(field, equation).into() })
}
