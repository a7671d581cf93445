//! The lines of a key that takes several: a PEM block, OpenSSL's dump, or a private key under its label.

use super::Entry;
use crate::key::carrier::{ssh, x509};
use crate::key::{MAX_BYTES, dump, private};
use crate::{Result, bytes, pem};

/// PEM wraps base64 at the first of these widths, and MIME at the second.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 64..=76;

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) bytes: usize,
    /// Whether it belongs to a private key that earlier lines began.
    pub(super) is_private: bool,
}

impl Line {
    pub(super) fn refused(&self, cause: &str) -> Entry {
        Entry { lines: self.number..=self.number, key: Err(cause.into()), bytes: self.bytes }
    }

    pub(super) fn entry(self) -> Entry {
        if self.is_private {
            return self.refused(private::FOUND);
        }
        Entry { lines: self.number..=self.number, key: Ok(self.text), bytes: self.bytes }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Block,
    Dump,
    /// A private key's label, which its digits follow.
    Label,
}

pub(super) struct Group {
    pub(super) kind: Kind,
    /// The key's lines, of which there is at least one.
    pub(super) lines: Vec<Line>,
    bytes: usize,
}

impl Group {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, lines: Vec::new(), bytes: 0 }
    }

    pub(super) fn push(&mut self, line: Line) {
        self.bytes += line.bytes;
        self.lines.push(line);
    }

    fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    pub(super) fn takes(&self, line: &Line) -> bool {
        self.bytes <= MAX_BYTES
            && match self.kind {
                Kind::Block => !pem::has_begin_mark(&line.text),
                Kind::Dump => {
                    let heading = self.lines.iter().rfind(|line| dump::is_heading(&line.text));
                    let has_private = heading.is_some_and(|line| line.text == "priv:");
                    line.is_private || dump::continues(&self.last().text, has_private, &line.text)
                }
                Kind::Label => line.is_private,
            }
    }

    pub(super) fn is_ended_block(&self) -> bool {
        self.kind == Kind::Block && pem::has_end_mark(&self.last().text)
    }

    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn is_private(&self) -> bool {
        self.lines.iter().any(|line| private::is_marked(&line.text))
            || self.lines.iter().any(|line| line.is_private) && !self.is_public_der()
    }

    /// A line of a certificate may look like anything: a notice in UTF-16 has the shape of small exponents.
    fn is_public_der(&self) -> bool {
        let lines: Vec<_> = self.lines.iter().map(|line| &*line.text).collect();
        pem::blocks(&lines).is_ok_and(|(blocks, _)| {
            blocks.first().and_then(|block| block.bytes().ok()).is_some_and(|der| x509::is_public(&der))
        })
    }

    /// The entry for all of its lines, unless they hold a private key.
    pub(super) fn entry(&self, key: Result<String>) -> Entry {
        let key = if self.is_private() { Err(private::FOUND.into()) } else { key };
        let bytes = self.lines.iter().map(|line| line.bytes).sum();
        Entry { lines: self.lines[0].number..=self.last().number, key, bytes }
    }

    /// A block's text, or what is wrong with its BEGIN and END lines.
    pub(super) fn block_text(&self) -> Result<String> {
        let (first, last) = (&self.lines[0].text, &self.last().text);
        if ssh::is_block(first, last) { Ok(()) } else { pem::check_marks(first, last) }.map(|()| self.text())
    }

    /// Whether a block's BEGIN and END seem to be those of two public blocks, with whole keys between them.
    /// A block with one line between its marks is taken to be one, since that line is its body.
    pub(super) fn is_misjoined(&self, is_key: &dyn Fn(&str) -> bool) -> bool {
        let [first, inner @ .., last] = &self.lines[..] else { return false };
        ![first, last].iter().any(|line| pem::has_private_mark(&line.text))
            && inner.len() > 1
            && inner.iter().any(|line| is_key(&line.text))
            && !self.is_public_der()
    }

    /// Leaves a block that has no END line with its headers and one run of wrapped base64, and gives the rest.
    pub(super) fn split_after_body(&mut self, is_key: &dyn Fn(&str) -> bool) -> Vec<Line> {
        let is_private = pem::has_private_mark(&self.lines[0].text);
        let start = 1 + self.lines[1..].iter().take_while(|line| pem::is_header(&line.text)).count();
        let body = &self.lines[start..];
        let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let belongs = |&(index, Line { text, .. }): &(usize, &Line)| {
            let is_in_run = match body[..index].last() {
                None => is_private || text.len() <= *WRAP_WIDTHS.end(),
                Some(Line { text: previous, .. }) => {
                    WRAP_WIDTHS.contains(&previous.len())
                        && !previous.ends_with('=')
                        && text.len() <= previous.len()
                }
            };
            // A private key may read as a public one, and must stay in its block.
            let may_be_private = is_private && (index == 0 || is_hex(&body[0].text));
            is_in_run && bytes::are_digits(text) && (may_be_private || !is_hex(text) && !is_key(text))
        };
        let length = body.iter().enumerate().take_while(belongs).count();
        self.lines.split_off(start + length)
    }
}
