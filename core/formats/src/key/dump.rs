//! What OpenSSL prints with `-text`: a title, and under `priv:` and `pub:` lines of hex between colons.

use zeroize::Zeroizing;

use crate::Result;
use crate::bytes::{self, Bytes};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Private,
    Public,
}

impl Section {
    fn of(line: &str) -> Option<Self> {
        match line {
            "priv:" => Some(Self::Private),
            "pub:" => Some(Self::Public),
            _ => None,
        }
    }
}

/// The algorithm that a title names.
fn title(line: &str) -> Option<&str> {
    line.strip_suffix(" Public-Key:").or(line.strip_suffix(" Private-Key:"))
}

pub(super) fn is_heading(line: &str) -> bool {
    title(line).is_some() || Section::of(line).is_some()
}

fn is_hex(line: &str) -> bool {
    (line.len() == 2 || line.contains(':')) && bytes::hex(line).is_some()
}

pub(super) fn may_hold(line: &str) -> bool {
    is_heading(line) || is_hex(line)
}

/// Hex that goes on to another line counts, since people paste that alone.
pub(super) fn begins(line: &str) -> bool {
    line.ends_with(':') && may_hold(line)
}

/// Whether `line` belongs to the dump whose last line so far is `last`.
pub(super) fn continues(last: &str, has_private: bool, line: &str) -> bool {
    match Section::of(line) {
        Some(section) => title(last).is_some() || section == Section::Public && has_private,
        None => last.ends_with(':') && title(last).is_none() && is_hex(line),
    }
}

pub(super) fn bytes(lines: &[&str], wanted: Section) -> Result<Bytes> {
    let mut section = wanted;
    let mut digits = Zeroizing::new(String::with_capacity(lines.iter().map(|line| line.len()).sum()));
    for line in lines {
        match (title(line), Section::of(line)) {
            (Some("X25519"), _) => {}
            (Some("ED25519"), _) => return Err(super::x25519::ED25519.into()),
            (Some(_), _) => return Err("OpenSSL's text is for an algorithm other than X25519".into()),
            (_, Some(next)) => section = next,
            _ if section == wanted => digits.push_str(line),
            _ => {}
        }
    }
    if digits.is_empty() && section == Section::Public && wanted == Section::Private {
        return Err("it holds a public key".into());
    }
    bytes::hex(&digits).filter(|bytes| !bytes.is_empty()).ok_or_else(|| "OpenSSL's text is damaged".into())
}

/// Whether a dump only shows again the key that a PEM block ends with.
pub(super) fn repeats(lines: &[&str], block: &[u8]) -> bool {
    let digits = lines.iter().skip_while(|line| is_heading(line)).take_while(|line| !is_heading(line));
    let shown = bytes::hex(&Zeroizing::new(digits.copied().collect::<String>()));
    let sections = lines.iter().filter(|line| Section::of(line).is_some()).count();
    lines.first().is_some_and(|line| is_heading(line))
        && lines.iter().skip(1).all(|line| title(line).is_none())
        && lines.iter().all(|line| may_hold(line))
        && sections == 1 + usize::from(lines.contains(&"priv:"))
        && shown.is_some_and(|shown| shown.len() >= 32 && block.ends_with(&shown))
}
