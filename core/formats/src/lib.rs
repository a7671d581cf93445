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

/// A text's lines, without blank ones, `#` comments, and the space around each.
pub fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(content).filter(|line| !line.is_empty()).collect()
}

/// Whether a line opens or closes a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    let is_language =
        |word: &str| word.len() <= 12 && word.bytes().all(|letter| letter.is_ascii_alphabetic());
    line.trim().strip_prefix("```").is_some_and(|rest| is_language(rest.trim_start_matches('`').trim_start()))
}

/// Files joined with cat keep their byte order marks.
fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim()
}
