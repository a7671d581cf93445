//! Numbered lines of bounded length, ended by LF, CRLF or CR.

use std::io::{self, BufRead, BufReader, Read};

/// The longest line, PEM block or CSV row. A 9,216-bit key is under 3,000 characters.
pub const MOST_BYTES: usize = 1 << 16;

pub struct Line {
    pub number: u64,
    /// `None` if the line is too long.
    pub text: Option<String>,
    /// Its ending included.
    pub bytes: usize,
}

pub struct Lines<R> {
    reader: BufReader<R>,
    number: u64,
    after_carriage_return: bool,
}

pub fn too_long(what: &str) -> String {
    format!("the {what} is longer than {MOST_BYTES} bytes")
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::new(reader), number: 0, after_carriage_return: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let (mut kept, mut length) = (Vec::new(), 0usize);
        loop {
            let buffer = self.reader.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && length == 0 {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length = length.saturating_add(part.len());
            if length <= MOST_BYTES {
                kept.extend_from_slice(part);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (ended, used) = (end.is_some() || buffer.is_empty(), part.len() + usize::from(end.is_some()));
            self.reader.consume(used);
            if ended {
                self.number += 1;
                // Files joined with cat keep their byte order marks. A byte that is not UTF-8 can
                // only be in a comment or another column, or else makes its key malformed.
                let text = String::from_utf8_lossy(&kept).trim_start_matches('\u{feff}').to_owned();
                let text = (length <= MOST_BYTES).then_some(text);
                return Ok(Some(Line { number: self.number, text, bytes: length.saturating_add(1) }));
            }
        }
    }
}
