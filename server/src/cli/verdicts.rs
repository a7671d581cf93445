//! Printing verdicts: all of them as JSON, or for people a total and those that need attention or have an owner.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use isoscope_core::{Method, Reason, Verdict};
use isoscope_formats::key::file::Position;
use serde::Serialize;

use super::output::{Failure, Outcome, Output, printable};
use super::wording::{certainty, hint_text, key_warning_text};

/// Where a key came from, and so what its number counts.
#[derive(Clone)]
pub enum Origin {
    OnlyArgument,
    Argument,
    Lines(Arc<str>),
    Binary(Arc<str>),
}

pub struct Place {
    pub origin: Origin,
    pub position: Position,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Position { number, pointer, label } = &self.position;
        match &self.origin {
            Origin::OnlyArgument | Origin::Argument => write!(formatter, "key {number}")?,
            Origin::Lines(file) => write!(formatter, "{file}: line {number}")?,
            Origin::Binary(file) => write!(formatter, "{file}: key {number}")?,
        }
        if let Some(pointer) = pointer.as_ref().filter(|pointer| !pointer.is_empty()) {
            write!(formatter, ", {pointer}")?;
        }
        label.as_ref().map_or(Ok(()), |label| write!(formatter, " ({label})"))
    }
}

/// What is said of a key, after its place.
#[derive(Serialize)]
pub struct Placed<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    said: T,
}

impl Place {
    pub fn with<T>(&self, said: T) -> Placed<'_, T> {
        let Position { number, pointer, label } = &self.position;
        let (file, line, index) = match &self.origin {
            Origin::OnlyArgument | Origin::Argument => (None, None, None),
            Origin::Lines(file) => (Some(&**file), Some(*number), None),
            Origin::Binary(file) => (Some(&**file), None, Some(*number)),
        };
        Placed { file, line, index, pointer: pointer.as_deref(), label: label.as_deref(), said }
    }
}

#[derive(Default)]
pub struct Report {
    valid: u64,
    invalid: u64,
    unchecked: u64,
    /// Whether a key came in a certificate, an SSH key or a JWK, of which the rest is not checked.
    has_carriers: bool,
    from_files: bool,
    failed: bool,
    /// The weakest claim among the valid keys.
    weakest: Option<(Option<i32>, Method)>,
}

impl Report {
    pub fn add(&mut self, place: &Place, verdict: &Verdict, output: &mut Output) -> io::Result<()> {
        let is_unchecked = verdict.reason == Some(Reason::NotChecked);
        *match verdict.valid {
            true => &mut self.valid,
            false if is_unchecked => &mut self.unchecked,
            false => &mut self.invalid,
        } += 1;
        let is_carried = verdict.curve.is_some() || verdict.owner.is_some() || verdict.audit.is_some();
        self.has_carriers |= is_carried;
        if verdict.valid && self.weakest.is_none_or(|(error_log2, _)| verdict.error_log2 > error_log2) {
            self.weakest = Some((verdict.error_log2, verdict.method));
        }
        let placed @ Placed { file, label, .. } = place.with(verdict);
        self.from_files |= file.is_some();
        if output.json {
            return output.json_line(&placed);
        }
        if file.is_some()
            && verdict.valid
            && verdict.warnings.is_empty()
            && verdict.certificate.is_none()
            && !is_carried
        {
            return Ok(());
        }

        let owner = verdict.owner.as_ref().filter(|_| label.is_none());
        let prefix = printable(&match (&place.origin, owner) {
            (Origin::OnlyArgument, None) => String::new(),
            (Origin::OnlyArgument, Some(owner)) => format!("{owner}: "),
            (_, None) => format!("{place}: "),
            (_, Some(owner)) => format!("{place} ({owner}): "),
        });
        let on_curve = match (verdict.curve, verdict.audit) {
            (Some(curve), None) => format!(" on {curve}"),
            (Some(curve), Some(_)) => format!(" on {curve}, which the key gives as explicit parameters"),
            (None, Some(audit)) if verdict.valid => {
                format!(" on an unlisted curve, which an audit finds {audit}")
            }
            (None, _) => String::new(),
        };
        match (verdict.reason, verdict.detail.as_deref().map(printable)) {
            (_, Some(detail)) if is_unchecked => writeln!(output, "{prefix}not checked: {detail}")?,
            (Some(reason @ (Reason::WrongCurve | Reason::WeakCurve)), Some(detail)) => {
                writeln!(output, "{prefix}invalid ({reason}): {detail}")?
            }
            (Some(reason), Some(detail)) => {
                writeln!(output, "{prefix}invalid{on_curve} ({reason}): {detail}")?
            }
            _ if verdict.method == Method::Subgroup => writeln!(output, "{prefix}valid{on_curve}")?,
            _ => writeln!(output, "{prefix}valid, {}", certainty(verdict.method, verdict.error_log2))?,
        }
        let warnings = verdict.warnings.iter().map(|&warning| key_warning_text(warning, verdict.method));
        for note in warnings.chain(verdict.valid_with.iter().map(hint_text)) {
            writeln!(output, "  {note}")?;
        }
        verdict.certificate.as_ref().map_or(Ok(()), |certificate| output.json_line(certificate))
    }

    pub fn add_failure(&mut self, failure: &Failure, output: &mut Output) {
        self.failed = true;
        output.report(failure);
    }

    pub fn tally(&self) -> String {
        let total = self.valid + self.invalid + self.unchecked;
        let unchecked =
            if self.unchecked == 0 { String::new() } else { format!(", {} not checked", self.unchecked) };
        format!(
            "{total} key{}: {} valid, {} invalid{unchecked}",
            if total == 1 { "" } else { "s" },
            self.valid,
            self.invalid
        )
    }

    pub fn finish(&self, output: &mut Output) -> io::Result<Outcome> {
        if !output.json && self.from_files {
            let claim = self
                .weakest
                .filter(|&(_, method)| method != Method::Subgroup)
                .map(|(error_log2, method)| format!("; the valid ones {}", certainty(method, error_log2)));
            writeln!(output, "{}{}", self.tally(), claim.unwrap_or_default())?;
        }
        if !output.json && self.has_carriers {
            writeln!(output, "Only the keys were checked: no signature, chain, name or date.")?;
        }
        Ok(match (self.failed, self.invalid, self.unchecked) {
            (true, ..) => Outcome::Error,
            (_, 0, 0) => Outcome::Yes,
            (_, 0, _) => Outcome::Undecided,
            _ => Outcome::No,
        })
    }
}
