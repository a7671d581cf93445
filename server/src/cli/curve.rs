//! The flags that give a curve, or two. They become a request's JSON, and so obey the same rules.

use std::collections::BTreeMap;

use isoscope_core::{Engine, Request};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::output::Failure;
use super::progress::Progress;

#[derive(clap::Args)]
pub struct CurveArguments {
    /// A name such as P-256, which `isoscope curves` lists, or a curve in the API's JSON
    #[arg(long, value_name = "NAME|JSON", required_unless_present = "p")]
    curve: Vec<String>,
    /// The prime: decimal, 0x hex, an expression such as "2^255 - 19", or a parameter set's name
    #[arg(long, allow_hyphen_values = true)]
    p: Vec<String>,
    /// y^2 = x^3 + ax + b (the default), by^2 = x^3 + ax^2 + x, or ax^2 + y^2 = 1 + dx^2y^2
    #[arg(long, value_parser = ["weierstrass", "montgomery", "edwards"])]
    model: Vec<String>,
    /// The coefficient a; 1 by default for an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    a: Vec<String>,
    /// The coefficient b; 1 by default for a Montgomery curve
    #[arg(long, allow_hyphen_values = true)]
    b: Vec<String>,
    /// The coefficient d of an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    d: Vec<String>,
    /// A general Weierstrass equation
    #[arg(long, allow_hyphen_values = true, value_name = "A1,A2,A3,A4,A6")]
    ainvs: Vec<String>,
}

/// Raw, so that a bare integer of any length stays exact.
pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("strings and lists of them are JSON")
}

impl CurveArguments {
    /// Makes that the model of coefficients that name none.
    pub fn or_montgomery(mut self) -> Self {
        if self.model.is_empty() && self.ainvs.is_empty() && !self.p.is_empty() {
            self.model.push("montgomery".into());
        }
        self
    }

    pub fn one(&self) -> Result<Box<RawValue>, Failure> {
        Ok(self
            .several(1, "give one curve: --curve, or --p with its coefficients, and no flag twice")?
            .remove(0))
    }

    pub fn two(&self) -> Result<Box<RawValue>, Failure> {
        let usage = "give two curves: --curve twice, --curve and one set of coefficients, or --p with a \
                     coefficient flag twice, as in --p 617 --a 347 --b 76 --a 1 --b 2";
        Ok(raw(&self.several(2, usage)?))
    }

    /// Each --curve, and then the curves of the other flags. A flag given once serves them all.
    fn several(&self, count: usize, usage: &str) -> Result<Vec<Box<RawValue>>, Failure> {
        let Self { curve, p, model, a, b, d, ainvs } = self;
        let flags = [("model", model), ("p", p), ("a", a), ("b", b), ("d", d), ("ainvs", ainvs)];
        let equations = flags.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        if curve.len() + equations != count {
            return Err(Failure::Usage(usage.into()));
        }
        let mut curves = curve.iter().map(|text| whole(text)).collect::<Result<Vec<_>, _>>()?;
        for index in 0..equations {
            let field = |(name, values): &(&str, &Vec<String>)| {
                let text = values.get(index).or(values.first())?;
                // PARI and Sage print the list in brackets.
                let list = || text.trim().trim_matches(['[', ']']).split(',').collect::<Value>();
                Some((name.to_string(), if *name == "ainvs" { list() } else { json!(text) }))
            };
            curves.push(raw(&flags.iter().filter_map(field).collect::<Map<_, _>>()));
        }
        Ok(curves)
    }
}

fn whole(text: &str) -> Result<Box<RawValue>, Failure> {
    if !text.trim_start().starts_with('{') {
        return Ok(raw(&text));
    }
    RawValue::from_string(text.into())
        .map_err(|cause| Failure::Usage(format!("--curve is not JSON: {cause}")))
}

/// Answers the request with these fields, showing its progress.
pub fn ask<R: Request, const N: usize>(
    engine: &Engine,
    fields: [(&str, Box<RawValue>); N],
) -> Result<R::Answer, Failure> {
    let request: R = engine.parse(raw(&BTreeMap::from(fields)).get().as_bytes())?;
    Ok(engine.run_observed(&request, &Progress::new())?)
}
