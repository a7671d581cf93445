//! Keys, signatures and curves as other programs write them. Nothing here computes, and nothing is run.
//!
//! An error is a clause for people. None quotes text that could be a private key.

#![expect(missing_docs, reason = "the crate is internal")]

pub mod bytes;
pub mod curve;
pub mod key;
pub mod names;
mod numbered;
pub mod pem;
pub mod signature;
#[cfg(test)]
mod tests;

pub type Result<T> = std::result::Result<T, String>;

/// Without blank lines, `#` comments, and the space around each.
pub fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(content).filter(|line| !line.is_empty()).collect()
}

/// Files joined with cat keep their byte order marks.
fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim()
}
