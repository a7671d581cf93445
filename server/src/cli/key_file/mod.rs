//! Key files, read in constant memory. What cannot be read becomes a malformed key, in its place.

mod csv;
mod lines;
mod text;

use std::io::{self, BufReader, Read};

use isoscope_core::Key;

use super::source::decoded;
use lines::Lines;

pub const RAW_NEEDS_BYTES: &str = "--raw needs --encoding montgomery-le, le or be";

pub enum Format {
    /// A key a line, and PEM blocks.
    Text,
    Csv {
        column: String,
    },
    /// Binary keys back to back.
    Raw {
        length: usize,
    },
}

pub struct Entry {
    pub key: Key,
    /// The key's first line, or its index in a binary file; both from 1.
    pub number: u64,
    /// How much of the file it took, for progress and to bound memory.
    pub bytes: usize,
}

/// Takes each entry, and returns false to stop the reading.
type Sink<'a> = &'a mut dyn FnMut(Entry) -> bool;

pub fn read(file: impl Read, format: &Format, sink: Sink) -> io::Result<()> {
    match format {
        Format::Text => text::read(Lines::new(decoded(file)), sink),
        Format::Csv { column } => csv::read(Lines::new(decoded(file)), column, sink),
        Format::Raw { length } => read_raw(BufReader::new(file), *length, sink),
    }
}

fn read_raw(mut file: impl Read, length: usize, sink: Sink) -> io::Result<()> {
    for number in 1.. {
        let mut key = Vec::with_capacity(length);
        let bytes = file.by_ref().take(length as u64).read_to_end(&mut key)?;
        if bytes == 0 || !sink(Entry { key: Key::from_bytes(key), number, bytes }) {
            break;
        }
    }
    Ok(())
}
