//! The flags that give a curve, or two. They become a request's JSON, and so obey the same rules.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use isoscope_core::{DescribeAnswer, DescribeRequest, Engine, Error, Observer, Request};
use isoscope_formats::curve::{self, select, split};
use isoscope_formats::key::carrier;
use isoscope_formats::{bytes, pem};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::output::{Failure, Output, printable};
use super::progress::Progress;
use super::source::{Source, decoded};
use super::wording::flag_of;

/// Room for a catalogue.
const MAX_FILE_BYTES: usize = 4 << 20;

#[derive(clap::Args)]
pub struct CurveArguments {
    /// The curve: a name such as P-256 (see `isoscope curves`), an OID, an equation, Sage or PARI code, or JSON
    #[arg(long, allow_hyphen_values = true, value_name = "NAME|TEXT", required_unless_present_any = ["p", "curve_file"])]
    curve: Vec<String>,
    /// A file with the curve: anything that --curve takes, EC parameters, a certificate, a public key, an SSH key or a
    /// JWK; - reads standard input
    #[arg(long, value_name = "FILE")]
    curve_file: Vec<PathBuf>,
    /// Which curve to use if a script or a file has several: its name, or its number counted from 1
    #[arg(long, value_name = "NAME|N", conflicts_with = "p")]
    select: Vec<String>,
    /// The prime: decimal, 0x hex, an expression such as "2^255 - 19", or a parameter set's name
    #[arg(long, allow_hyphen_values = true)]
    p: Vec<String>,
    /// For an extension field, a monic irreducible polynomial such as "i^2+1"; coefficients may use its variable
    #[arg(long, allow_hyphen_values = true, value_name = "POLYNOMIAL")]
    modulus: Vec<String>,
    /// The degree of an extension field, in place of --modulus; the answer shows the modulus that was chosen
    #[arg(long, allow_hyphen_values = true, value_name = "DEGREE")]
    extension: Vec<String>,
    /// The form of the equation: weierstrass is y^2 = x^3 + ax + b (the default), montgomery is by^2 = x^3 + ax^2 + x,
    /// and edwards is ax^2 + y^2 = 1 + dx^2y^2
    #[arg(long, value_parser = ["weierstrass", "montgomery", "edwards"])]
    model: Vec<String>,
    /// The coefficient a, such as -3, p-3 or 1/3; 1 by default for an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    a: Vec<String>,
    /// The coefficient b; 1 by default for a Montgomery curve
    #[arg(long, allow_hyphen_values = true)]
    b: Vec<String>,
    /// The coefficient d of an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    d: Vec<String>,
    /// The five coefficients of a general Weierstrass equation, or just A4,A6 for a short one
    #[arg(long, allow_hyphen_values = true, value_name = "A1,A2,A3,A4,A6")]
    ainvs: Vec<String>,
    /// A j-invariant, in place of the coefficients
    #[arg(long, allow_hyphen_values = true)]
    j: Vec<String>,
}

/// A curve's JSON, and where it came from.
pub struct Given {
    json: Box<RawValue>,
    /// `--curve`, or a file's name. `None` if each member had a flag.
    whole: Option<String>,
}

/// Raw, so that a bare integer of any length stays exact.
pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("strings and lists of them are JSON")
}

/// The fields whose flags were given.
pub fn given<const N: usize>(
    fields: [(&'static str, Option<Box<RawValue>>); N],
) -> Vec<(&'static str, Box<RawValue>)> {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// "x,y", also in brackets or as Sage's "(x : y : 1)"; or a word: "infinity", "G" or the hex of an encoding.
pub fn point(text: &str) -> Box<RawValue> {
    let text = text.trim();
    let brackets = [('(', ')'), ('[', ']')].into_iter();
    let mut insides = brackets.filter_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    // In "(1+2)/3,(4)" the outer brackets are no pair.
    let is_balanced = |inside: &&str| inside.find(')').is_none_or(|close| inside[..close].contains('('));
    let inside = insides.find(is_balanced).unwrap_or(text);
    let parts: Vec<_> = inside.split(if inside.contains(',') { "," } else { " : " }).map(str::trim).collect();
    match parts[..] {
        ["0"] | ["0", "1", "0"] if inside != text => raw(&"infinity"),
        [x, y, "1"] if !inside.contains(',') => raw(&[x, y]),
        [word] => raw(&word),
        _ => raw(&parts),
    }
}

impl CurveArguments {
    /// Makes that the model of an `--a` that comes alone, and tells whether there is one. With a `--b` it would
    /// be another curve than every other command reads.
    pub fn default_to_montgomery(&mut self) -> Result<bool, Failure> {
        let applies =
            self.model.is_empty() && self.ainvs.is_empty() && self.j.is_empty() && !self.p.is_empty();
        if applies && !self.b.is_empty() {
            return Err(Failure::Usage(
                "--a and --b give a Weierstrass curve, and the ladder takes a Montgomery one; add --model montgomery \
                 if you mean by^2 = x^3 + ax^2 + x, or change the model with `isoscope convert --to montgomery`"
                    .into(),
            ));
        }
        self.model.extend(applies.then(|| "montgomery".into()));
        Ok(applies)
    }

    pub fn one(&self) -> Result<Given, Failure> {
        let usage = "give one curve: --curve, --curve-file, or --p with its coefficients, and no flag twice";
        self.several(usage).map(|[curve]| curve)
    }

    pub fn two(&self) -> Result<[Given; 2], Failure> {
        self.several(
            "give two curves: --curve twice, --curve and one set of coefficients, or --p with a \
             coefficient flag twice, as in --p 617 --a 347 --b 76 --a 1 --b 2",
        )
    }

    fn several<const N: usize>(&self, usage: &str) -> Result<[Given; N], Failure> {
        self.all(false)?.try_into().map_err(|_| Failure::Usage(usage.into()))
    }

    /// Any number, with each curve of a file that lists several.
    pub fn listed(&self) -> Result<Vec<Given>, Failure> {
        self.all(true)
    }

    /// Each --curve and each file, or the curves that --select picks from them.
    fn texts(&self, splits_files: bool) -> Result<Vec<Given>, Failure> {
        let mut texts: Vec<_> =
            self.curve.iter().map(|text| ("--curve".to_owned(), text.clone(), false)).collect();
        for source in self.curve_file.iter().map(|path| Source::new(path)) {
            texts.push((source.name.clone(), read_curve(&source)?, true));
        }
        let mut curves = Vec::new();
        for (name, text, is_file) in texts {
            let parts = match &self.select[..] {
                [] if !is_file => {
                    curves.push(Given::of_text(&text)?);
                    continue;
                }
                [] if splits_files => split(&text),
                [] => vec![text],
                choices => (choices.iter().map(|choice| select(&text, choice)).collect::<Result<_, _>>())
                    .map_err(|cause| Failure::Usage(format!("{name}: {cause}")))?,
            };
            let place =
                |number| if parts.len() == 1 { name.clone() } else { format!("{name}, curve {number}") };
            curves.extend(
                parts
                    .iter()
                    .zip(1..)
                    .map(|(part, number)| Given { json: raw(part), whole: Some(place(number)) }),
            );
        }
        Ok(curves)
    }

    /// The texts, and then the curves of the other flags. A flag given once serves them all.
    fn all(&self, splits_files: bool) -> Result<Vec<Given>, Failure> {
        let Self { p, modulus, extension, model, a, b, d, ainvs, j, .. } = self;
        let flags = [
            ("model", model),
            ("p", p),
            ("modulus", modulus),
            ("extension", extension),
            ("a", a),
            ("b", b),
            ("d", d),
            ("ainvs", ainvs),
            ("j", j),
        ];
        let equation = |index: usize| {
            let member = |(name, values): &(&str, &Vec<String>)| {
                let text = values.get(index).or(values.first())?;
                // PARI and Sage print the list in brackets.
                let list = || text.trim().trim_matches(['[', ']']).split(',').collect::<Value>();
                Some((name.to_string(), if *name == "ainvs" { list() } else { json!(text) }))
            };
            Given { json: raw(&flags.iter().filter_map(member).collect::<Map<_, _>>()), whole: None }
        };
        let equations = flags.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        let mut curves = self.texts(splits_files)?;
        let given: Vec<_> = flags.iter().filter(|(_, values)| !values.is_empty()).collect();
        // With no prime beside it, an extension is that of the texts' fields.
        if let [(name @ ("modulus" | "extension"), values)] = given[..]
            && let [value] = &values[..]
        {
            let extended = |curve: Given| {
                let members = BTreeMap::from([("curve", curve.json), (*name, raw(value))]);
                Given { json: raw(&members), ..curve }
            };
            return Ok(curves.into_iter().map(extended).collect());
        }
        curves.extend((0..equations).map(equation));
        Ok(curves)
    }
}

/// A flag's curve as a request has it.
pub fn curve_text(flag: &str, text: &str) -> Result<Box<RawValue>, Failure> {
    if !text.trim_start().starts_with('{') || !curve::claims::is_request_curve(text) {
        return Ok(raw(&text));
    }
    RawValue::from_string(text.into()).map_err(|cause| Failure::Usage(format!("{flag} is not JSON: {cause}")))
}

impl Given {
    fn of_text(text: &str) -> Result<Self, Failure> {
        Ok(Self { json: curve_text("--curve", text)?, whole: Some("--curve".into()) })
    }

    /// A member for each flag that was given.
    pub fn of_members(members: &impl Serialize) -> Self {
        Self { json: raw(members), whole: None }
    }

    /// `member` is the rest of a pointer into this curve.
    fn place(&self, member: &str, owner: &str) -> String {
        match (&self.whole, member.split('/').nth(1)) {
            (Some(whole), Some(name)) => format!("{whole}{owner}, member {name}"),
            (Some(whole), None) => format!("{whole}{owner}"),
            (None, Some(name)) => format!("--{name}{owner}"),
            (None, None) => owner.trim_start_matches(" of ").into(),
        }
    }

    fn refusal(&self, error: Error) -> Failure {
        match error.pointer.strip_prefix("/curve") {
            Some(member) => Failure::Refused { place: self.place(member, ""), error },
            None => error.into(),
        }
    }

    /// Answers the request with this curve and these other fields.
    pub fn ask<R: Request>(
        &self,
        engine: &Engine,
        fields: &[(&str, Box<RawValue>)],
    ) -> Result<R::Answer, Failure> {
        self.ask_observed::<R>(engine, fields, &Progress::new())
    }

    pub fn ask_observed<R: Request>(
        &self,
        engine: &Engine,
        fields: &[(&str, Box<RawValue>)],
        observer: &dyn Observer,
    ) -> Result<R::Answer, Failure> {
        self.run(engine, &self.request::<R>(engine, fields)?, observer)
    }

    /// The request with this curve and these other fields.
    pub fn request<R: Request>(
        &self,
        engine: &Engine,
        fields: &[(&str, Box<RawValue>)],
    ) -> Result<R, Failure> {
        parse(engine, &[fields, &[("curve", self.json.clone())]].concat())
            .map_err(|error| self.refusal(error))
    }

    pub fn run<R: Request>(
        &self,
        engine: &Engine,
        request: &R,
        observer: &dyn Observer,
    ) -> Result<R::Answer, Failure> {
        engine.run_observed(request, observer).map_err(|error| self.refusal(error))
    }

    pub fn describe(&self, engine: &Engine) -> Result<DescribeAnswer, Failure> {
        self.ask::<DescribeRequest>(engine, &[])
    }

    /// Tells people which curve an answer is about, and what of its text the answer does not use.
    pub fn introduce(&self, engine: &Engine, output: &mut Output) -> Result<(), Failure> {
        let curve = self.describe(engine)?;
        write_equation("curve", &curve, output)?;
        write_unread(&curve.unread, output)?;
        let claims = curve::read(&curve.canonical).map(|written| written.claims.listed().collect::<Vec<_>>());
        if let Some(claims) = claims.ok().filter(|claims| !claims.is_empty()) {
            writeln!(
                output,
                "not checked  {}; `isoscope audit` checks what a file claims",
                claims.join(", ")
            )?;
        }
        Ok(())
    }
}

pub fn ask_of_pair<R: Request>(
    engine: &Engine,
    curves: &[Given; 2],
    fields: &[(&str, Box<RawValue>)],
    observer: &dyn Observer,
) -> Result<R::Answer, Failure> {
    let refusal = |error: Error| {
        let mut owners =
            [("/curves/0", " of the first curve"), ("/curves/1", " of the second curve")].iter().zip(curves);
        let place = owners.find_map(|((pointer, owner), curve)| {
            Some(curve.place(error.pointer.strip_prefix(pointer)?, owner))
        });
        Failure::Refused { place: place.unwrap_or_else(|| flag_of(&error.pointer)), error }
    };
    let fields = [fields, &[("curves", raw(&curves.each_ref().map(|curve| &curve.json)))]].concat();
    parse::<R>(engine, &fields).and_then(|request| engine.run_observed(&request, observer)).map_err(refusal)
}

fn parse<R: Request>(engine: &Engine, fields: &[(&str, Box<RawValue>)]) -> Result<R, Error> {
    engine.parse(raw(&fields.iter().cloned().collect::<BTreeMap<_, _>>()).get().as_bytes())
}

pub fn write_equation(title: &str, curve: &DescribeAnswer, output: &mut Output) -> io::Result<()> {
    let name = curve.name.as_deref().map(|name| match curve.source {
        Some(source) => format!("{name}, of {source}"),
        None => format!("{:.200}, as its file calls it", printable(name)),
    });
    let lines = name
        .into_iter()
        .chain(curve.misfit.clone())
        .chain(curve.note.map(String::from))
        .chain([output.formula(&curve.equation)]);
    for (index, line) in lines.enumerate() {
        writeln!(output, "{:13}{line}", if index == 0 { title } else { "" })?;
    }
    Ok(())
}

pub fn write_unread(unread: &[String], output: &mut Output) -> io::Result<()> {
    if unread.is_empty() { Ok(()) } else { writeln!(output, "not read     {}", unread.join("; ")) }
}

pub fn read_curve(source: &Source) -> Result<String, Failure> {
    read_text(source).map_err(|cause| Failure::System(format!("cannot read {}: {cause}", source.name)))
}

/// DER becomes PEM.
fn read_text(source: &Source) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.open()?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is longer than {MAX_FILE_BYTES} bytes")));
    }
    if bytes::is_der(&bytes) || bytes.first() == Some(&0x30) && bytes::may_start_der(&bytes) {
        let values = carrier::bundle(&bytes);
        let label = if values[0].len() == bytes.len() { "EC PARAMETERS" } else { "CERTIFICATE" };
        bytes = values.into_iter().flat_map(|value| pem::encode(label, value).to_vec()).collect();
    }
    let mut text = Vec::new();
    decoded(&bytes[..]).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}
