//! Numbered lines of bounded length, ended by LF, CRLF or CR. A Markdown fence reads as a blank line.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::key::MAX_BYTES;

pub struct Line {
    pub number: u64,
    /// Only its start, if it is too long.
    pub text: String,
    pub is_whole: bool,
    /// The line's length in bytes, its ending included.
    pub bytes: usize,
}

impl Line {
    pub fn whole(&self) -> Option<&str> {
        self.is_whole.then_some(&self.text)
    }
}

pub struct Lines<R> {
    pub most_bytes: usize,
    reader: BufReader<R>,
    number: u64,
    after_carriage_return: bool,
    returned: VecDeque<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let reader = BufReader::new(reader);
        Self {
            most_bytes: MAX_BYTES,
            reader,
            number: 0,
            after_carriage_return: false,
            returned: VecDeque::new(),
        }
    }

    /// Makes it the next line.
    pub fn put_back(&mut self, line: Line) {
        self.returned.push_front(line);
    }

    pub fn next_filled_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            match self.next_line()? {
                Some(line) if line.whole().is_some_and(|text| text.trim().is_empty()) => {}
                other => return Ok(other),
            }
        }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        if let Some(line) = self.returned.pop_front() {
            return Ok(Some(line));
        }
        let mut kept = Vec::new();
        let mut length = 0usize;
        loop {
            let buffer = self.reader.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && length == 0 {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length = length.saturating_add(part.len());
            if length <= self.most_bytes {
                kept.extend_from_slice(part);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let has_ended = end.is_some() || buffer.is_empty();
            let used = part.len() + usize::from(end.is_some());
            self.reader.consume(used);
            if has_ended {
                self.number += 1;
                // Files joined with cat keep their byte order marks. A byte that is not UTF-8 can
                // only be in a comment or another column, or else makes its key malformed.
                let mut text = String::from_utf8(kept)
                    .unwrap_or_else(|damaged| String::from_utf8_lossy(damaged.as_bytes()).into());
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                if crate::is_fence(&text) {
                    text.clear();
                }
                let is_whole = length <= self.most_bytes;
                return Ok(Some(Line {
                    number: self.number,
                    text,
                    is_whole,
                    bytes: length.saturating_add(1),
                }));
            }
        }
    }
}
