//! Results on standard output, failures on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use isoscope_core::Warning;
use serde::Serialize;

/// The exit status. Of several, the greatest stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Yes = 0,
    No = 1,
    Error = 2,
}

impl From<bool> for Outcome {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

pub enum Failure {
    Refused(isoscope_core::Error),
    /// The flags do not make a request.
    Usage(String),
    /// A file, a socket or the system failed; the text says which.
    System(String),
    Writing(io::Error),
}

impl From<isoscope_core::Error> for Failure {
    fn from(error: isoscope_core::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}

pub struct Output {
    pub json: bool,
    stdout: BufWriter<Stdout>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stdout: BufWriter::with_capacity(1 << 16, io::stdout()) }
    }

    pub fn json_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stdout, value)?;
        writeln!(self.stdout)
    }

    pub fn report(&mut self, failure: &Failure) -> Outcome {
        // Results come first, and nothing is left to do if either stream is closed.
        let _ = self.flush();
        let own = |code: &str, detail: String| {
            (serde_json::json!({ "code": code, "detail": detail, "pointer": "" }), detail)
        };
        let (json, text) = match failure {
            Failure::Refused(error) if error.pointer.is_empty() => {
                (serde_json::json!(error), error.to_string())
            }
            Failure::Refused(error) => {
                (serde_json::json!(error), format!("{}: {error}", &error.pointer[1..]))
            }
            Failure::Usage(detail) => own("invalid_request", detail.clone()),
            Failure::System(detail) => own("io_error", detail.clone()),
            Failure::Writing(error) if error.kind() == io::ErrorKind::BrokenPipe => return Outcome::Error,
            Failure::Writing(error) => own("io_error", format!("cannot write the results: {error}")),
        };
        let line = if self.json { json.to_string() } else { format!("error: {}", printable(&text)) };
        let _ = writeln!(io::stderr(), "{line}");
        Outcome::Error
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

/// Escapes control characters, so that a file's name or content cannot drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

pub fn certainty(method: impl Display, error_log2: Option<i32>) -> String {
    match error_log2 {
        Some(_) => format!("by {method}, {}", sureness(error_log2)),
        None => format!("proven by {method}"),
    }
}

pub fn sureness(error_log2: Option<i32>) -> String {
    error_log2.map_or("proven".into(), |bound| format!("with a chance of error of at most 2^{bound}"))
}

pub fn warning_text(warning: Warning) -> String {
    let explanation = match warning {
        Warning::BaseCurve => "everyone knows this key's private key",
        Warning::CertificateUnavailable => "p is tiny, or too little of p + 1 could be factored",
        _ => "see the manual",
    };
    format!("warning ({warning}): {explanation}")
}
