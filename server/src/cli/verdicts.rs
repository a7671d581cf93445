//! Printing verdicts: all of them as JSON, or for people those that need attention and a total.

use std::io::{self, Write};
use std::sync::Arc;

use isoscope_core::Verdict;
use serde::Serialize;

use super::output::{Failure, Outcome, Output, certainty, printable, warning_text};

/// Where a key came from, and so what its number counts.
#[derive(Clone)]
pub enum Place {
    OnlyArgument,
    Argument,
    Line(Arc<str>),
    Index(Arc<str>),
}

#[derive(Serialize)]
struct Placed<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

#[derive(Default)]
pub struct Report {
    valid: u64,
    invalid: u64,
    from_files: bool,
    failed: bool,
    /// The weakest claim among the valid keys.
    weakest: Option<(Option<i32>, isoscope_core::Method)>,
}

impl Report {
    pub fn add(
        &mut self,
        place: &Place,
        number: u64,
        verdict: &Verdict,
        output: &mut Output,
    ) -> io::Result<()> {
        *(if verdict.valid { &mut self.valid } else { &mut self.invalid }) += 1;
        if verdict.valid && self.weakest.is_none_or(|(error_log2, _)| verdict.error_log2 > error_log2) {
            self.weakest = Some((verdict.error_log2, verdict.method));
        }
        let (file, line, index) = match place {
            Place::OnlyArgument | Place::Argument => (None, None, None),
            Place::Line(file) => (Some(&**file), Some(number), None),
            Place::Index(file) => (Some(&**file), None, Some(number)),
        };
        self.from_files |= file.is_some();
        if output.json {
            return output.json_line(&Placed { file, line, index, verdict });
        }
        if file.is_some() && verdict.valid && verdict.warnings.is_empty() && verdict.certificate.is_none() {
            return Ok(());
        }

        let prefix = match place {
            Place::OnlyArgument => String::new(),
            Place::Argument => format!("key {number}: "),
            Place::Line(file) => format!("{}: line {number}: ", printable(file)),
            Place::Index(file) => format!("{}: key {number}: ", printable(file)),
        };
        match (verdict.reason, &verdict.detail) {
            (Some(reason), Some(detail)) => {
                writeln!(output, "{prefix}invalid ({reason}): {}", printable(detail))?
            }
            _ => writeln!(output, "{prefix}valid, {}", certainty(verdict.method, verdict.error_log2))?,
        }
        let warnings = verdict.warnings.iter().map(|&warning| warning_text(warning));
        for note in warnings.chain(verdict.hint.iter().map(|hint| format!("hint: {hint}"))) {
            writeln!(output, "  {note}")?;
        }
        verdict.certificate.as_ref().map_or(Ok(()), |certificate| output.json_line(certificate))
    }

    pub fn add_failure(&mut self, failure: &Failure, output: &mut Output) {
        self.failed = true;
        output.report(failure);
    }

    pub fn tally(&self) -> String {
        let total = self.valid + self.invalid;
        format!(
            "{total} key{}: {} valid, {} invalid",
            if total == 1 { "" } else { "s" },
            self.valid,
            self.invalid
        )
    }

    pub fn finish(&self, output: &mut Output) -> io::Result<Outcome> {
        if !output.json && self.from_files {
            let claim = self
                .weakest
                .map(|(error_log2, method)| format!("; the valid ones {}", certainty(method, error_log2)));
            writeln!(output, "{}{}", self.tally(), claim.unwrap_or_default())?;
        }
        Ok(if self.failed { Outcome::Error } else { Outcome::from(self.invalid == 0) })
    }
}
