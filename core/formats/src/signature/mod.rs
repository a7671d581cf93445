//! Lists of signatures, read in bounded memory: NIST's known-answer files, JSON, and rows of text.

mod json;
mod known_answers;
mod rows;

use std::io::{self, Read};

use crate::key::json::MAX_DOCUMENT_BYTES;
use crate::key::{file, private};
use crate::numbered::Lines;
use crate::{Result, bytes};

/// The key and the signature are as they were written.
#[derive(Debug, PartialEq, Eq)]
pub struct Signed {
    pub public_key: String,
    pub signature: String,
    pub message: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub signed: Result<Signed>,
    /// The number of the entry's first line, from 1.
    pub line: u64,
    /// The entry's place in a JSON document.
    pub pointer: Option<String>,
    /// The parameter set that the file names for it.
    pub params: Option<String>,
}

/// Takes each entry, and returns false to stop the reading.
type Sink<'a> = &'a mut dyn FnMut(Entry) -> bool;

impl Signed {
    fn new(public_key: &str, signature: &str, message: &str) -> Result<Self> {
        let is_private = |text| {
            private::is_marked(text) || written_bytes(text).is_some_and(|bytes| private::are_marked(&bytes))
        };
        if is_private(public_key) || is_private(signature) {
            return Err(private::FOUND.into());
        }
        let message = bytes::hex(message.trim()).ok_or("its message is not written in hex")?.to_vec();
        Ok(Self { public_key: public_key.into(), signature: signature.into(), message })
    }

    fn with_mlen(self, stated: Option<&str>) -> Result<Self> {
        check_length("mlen", stated, "message", 2 * self.message.len()).map(|()| self)
    }
}

/// Refuses hex of another length in bytes than its entry states for it, as NIST's `mlen` and `smlen` do.
fn check_length(length_name: &str, stated: Option<&str>, name: &str, digits: usize) -> Result<()> {
    match stated.map(str::parse::<usize>) {
        Some(Err(_)) => Err(format!("its {length_name} is not a number")),
        Some(Ok(length)) if length.checked_mul(2) != Some(digits) => {
            Err(format!("its {length_name} says {length} bytes, and its {name} has {digits} hex digits"))
        }
        _ => Ok(()),
    }
}

/// The file is UTF-8. What cannot be read becomes an entry that says why, in its place.
pub fn read_list(file: &mut dyn Read, sink: Sink) -> io::Result<()> {
    let mut lines = Lines::new(file);
    lines.most_bytes = MAX_DOCUMENT_BYTES;
    let mut params = None;
    let first = loop {
        let Some(line) = lines.next_filled_line()? else { return Ok(()) };
        if !line.text.trim_start().starts_with('#') {
            break line;
        }
        params = set_in_title(&line.text).or(params);
    };
    if first.text.contains(|letter: char| letter.is_control() && letter != '\t' || letter == '\u{fffd}') {
        return Err(io::Error::other("it is not text, so it is not a list of signatures"));
    }
    file::json::refuse_markup(&first)?;
    let is_known_answers = known_answers::starts(&first.text);
    lines.put_back(first);
    let sink = &mut |entry: Entry| sink(Entry { params: entry.params.or_else(|| params.clone()), ..entry });
    if is_known_answers {
        known_answers::read(lines, sink)
    } else if file::json::is_next(&mut lines)? {
        json::read(lines, sink)
    } else {
        rows::read(lines, sink)
    }
}

/// The parameter set that a comment such as `# SQIsign_p324_3` names for the entries below it.
fn set_in_title(line: &str) -> Option<String> {
    let title = line.trim().strip_prefix('#')?.trim();
    title.starts_with("SQIsign_").then(|| title.into())
}

fn too_long() -> String {
    format!("its line is longer than {MAX_DOCUMENT_BYTES} bytes; give a long message as a file of its own")
}

/// The bytes of a file that holds one key or signature as hex or base64, on any number of lines.
pub fn written_bytes(text: &str) -> Option<Vec<u8>> {
    let bytes = crate::key::likely_bytes(text)
        .or_else(|| bytes::of_any_length(&crate::lines(text).concat().replace(' ', "")));
    bytes.filter(|bytes| !bytes.is_empty()).map(|bytes| bytes.to_vec())
}
