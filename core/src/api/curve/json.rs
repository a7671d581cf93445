//! A curve in JSON: a text, an object of ours, or one of std-curves or ecgen.

use std::collections::BTreeMap;
use std::fmt;

use isoscope_formats::curve::{Equation, Extension};
use serde::de::{self, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{Curve, Form};
use crate::api::{Integer, json};

/// An entry of std-curves has about a dozen.
const MAX_MEMBERS: usize = 32;
const INTEGERS: [&str; 6] = ["p", "a", "b", "d", "j", "extension"];

#[derive(Default)]
struct Members {
    model: Option<Model>,
    modulus: Option<String>,
    ainvs: Option<Equation<Integer>>,
    integers: BTreeMap<String, Integer>,
    others: BTreeMap<String, Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
enum Model {
    Weierstrass,
    Montgomery,
    Edwards,
}

impl TryFrom<String> for Model {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match &*name {
            "weierstrass" => Ok(Self::Weierstrass),
            "montgomery" => Ok(Self::Montgomery),
            "edwards" => Ok(Self::Edwards),
            _ => Err("the model must be weierstrass, montgomery or edwards"),
        }
    }
}

struct Ainvs(Equation<Integer>);

impl<'de> Deserialize<'de> for Ainvs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let equation = Equation::of_ainvs(json::list(deserializer, 5)?);
        equation
            .map(Self)
            .ok_or_else(|| de::Error::custom("expected [a4, a6], or the five of [a1, a2, a3, a4, a6]"))
    }
}

fn unexpected<E: de::Error>(field: &str, cure: &str) -> E {
    E::custom(format!("unexpected field `{field:.80}`: {cure}"))
}

impl Members {
    fn required<E: de::Error>(&mut self, name: &'static str) -> Result<Integer, E> {
        self.integers.remove(name).ok_or_else(|| E::missing_field(name))
    }

    fn or_one(&mut self, name: &str) -> Integer {
        self.integers.remove(name).unwrap_or(1.into())
    }

    fn curve<E: de::Error>(mut self) -> Result<Curve, E> {
        let is_ours = self.model.is_some()
            || self.modulus.is_some()
            || self.ainvs.is_some()
            || !self.integers.is_empty();
        let is_derived = self.others.contains_key("curve") && (is_ours || self.others.contains_key("select"));
        if self.others.contains_key("field") || is_derived {
            return self.into_text();
        }
        if let Some(name) = self.others.keys().next() {
            return Err(unexpected(
                name,
                "a curve has p, an optional modulus or extension, and whichever of model, a, b, d, ainvs \
                 and j its form needs",
            ));
        }
        let p = self.required("p")?;
        let extension = match (self.modulus.take(), self.integers.remove("extension")) {
            (Some(_), Some(_)) => {
                return Err(unexpected("extension", "the modulus already determines the extension's degree"));
            }
            (modulus, degree) => modulus.map(Extension::Modulus).or(degree.map(Extension::Degree)),
        };
        let (curve, takes) = match self.model.take() {
            None | Some(Model::Weierstrass) => self.weierstrass(p)?,
            Some(Model::Montgomery) => (
                Curve::montgomery(p, self.required("a")?, self.or_one("b")),
                "a Montgomery curve takes a and b",
            ),
            Some(Model::Edwards) => {
                (Curve::edwards(p, self.or_one("a"), self.required("d")?), "an Edwards curve takes a and d")
            }
        };
        match self.integers.keys().map(String::as_str).next().or(self.ainvs.map(|_| "ainvs")) {
            Some(name) => Err(unexpected(name, takes)),
            None => Ok(Curve { extension, ..curve }),
        }
    }

    /// Turns the object back into text, for the readers of std-curves, of ecgen, and of a selected or extended curve.
    fn into_text<E: de::Error>(mut self) -> Result<Curve, E> {
        if self.model.is_some() || self.ainvs.is_some() {
            return Err(unexpected(
                self.others.keys().next().map_or("", |name| name),
                "it does not go with a model or ainvs",
            ));
        }
        let integers = self.integers.into_iter().map(|(name, value)| (name, value.0));
        for (name, text) in integers.chain(self.modulus.map(|modulus| ("modulus".into(), modulus))) {
            self.others.insert(name, to_raw_value(&text).map_err(E::custom)?);
        }
        Ok(Curve::from_text(serde_json::to_string(&self.others).map_err(E::custom)?))
    }

    fn weierstrass<E: de::Error>(&mut self, p: Integer) -> Result<(Curve, &'static str), E> {
        if let Some(equation) = self.ainvs.take() {
            return Ok((Curve::over(p, equation), "ainvs already gives all the coefficients"));
        }
        if let Some(j) = self.integers.remove("j") {
            return Ok((Curve::with_j_invariant(p, j), "a j-invariant takes the place of the coefficients"));
        }
        if self.integers.contains_key("d") {
            return Err(unexpected("d", "only the edwards model has a coefficient d"));
        }
        Ok((Curve::weierstrass(p, self.required("a")?, self.required("b")?), ""))
    }
}

struct CurveVisitor;

impl<'de> Visitor<'de> for CurveVisitor {
    type Value = Curve;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name or an object")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Curve, E> {
        Ok(Curve::from_text(text))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Curve, A::Error> {
        let mut members = Members::default();
        while let Some(name) = map.next_key::<String>()? {
            let is_repeated = match &*name {
                "model" => members.model.replace(map.next_value()?).is_some(),
                "modulus" => members.modulus.replace(map.next_value()?).is_some(),
                "ainvs" => members.ainvs.replace(map.next_value::<Ainvs>()?.0).is_some(),
                known if INTEGERS.contains(&known) => {
                    members.integers.insert(name.clone(), map.next_value()?).is_some()
                }
                _ if members.others.len() == MAX_MEMBERS => {
                    return Err(unexpected(&name, "the object has too many members to be a curve"));
                }
                _ => members.others.insert(name.clone(), map.next_value()?).is_some(),
            };
            if is_repeated {
                return Err(de::Error::custom(format!("duplicate field `{name:.80}`")));
            }
        }
        members.curve()
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CurveVisitor)
    }
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (p, model, coefficients) = match &self.form {
            Form::Text(text) => {
                let member = match &self.extension {
                    None => return serializer.serialize_str(text),
                    Some(Extension::Modulus(modulus)) => ("modulus", modulus),
                    Some(Extension::Degree(degree)) => ("extension", &degree.0),
                };
                return serializer.collect_map([("curve", text), member]);
            }
            Form::Invariant { p, j } => (p, None, vec![("j", j)]),
            Form::Equation { p, equation: Equation::Short { a, b } } => (p, None, vec![("a", a), ("b", b)]),
            Form::Equation { p, equation: Equation::General(_) } => (p, None, vec![]),
            Form::Equation { p, equation: Equation::Montgomery { a, b } } => {
                (p, Some("montgomery"), vec![("a", a), ("b", b)])
            }
            Form::Equation { p, equation: Equation::Edwards { a, d } } => {
                (p, Some("edwards"), vec![("a", a), ("d", d)])
            }
        };
        let mut map = serializer.serialize_map(None)?;
        model.map_or(Ok(()), |model| map.serialize_entry("model", model))?;
        map.serialize_entry("p", p)?;
        match &self.extension {
            Some(Extension::Modulus(modulus)) => map.serialize_entry("modulus", modulus)?,
            Some(Extension::Degree(degree)) => map.serialize_entry("extension", degree)?,
            None => {}
        }
        coefficients.into_iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        if let Form::Equation { equation: Equation::General(ainvs), .. } = &self.form {
            map.serialize_entry("ainvs", ainvs)?;
        }
        map.end()
    }
}
