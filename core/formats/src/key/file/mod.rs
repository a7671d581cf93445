//! Key files of text, read in bounded memory. What cannot be read becomes an entry that says why, in its place.

mod carried;
pub(crate) mod csv;
pub(crate) mod json;
mod text;

use std::io::{self, Read};

use crate::Result;
use crate::key::private::{self, Recogniser};
use crate::numbered::Lines;

#[derive(Clone)]
pub enum Format {
    /// A key a line, and keys of several lines. For points also JWKs.
    Text,
    Csv {
        column: String,
    },
    Json {
        field: String,
    },
}

/// What the keys are, and so which forms a file may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Bytes or integers, with nothing around them.
    Bare,
    /// Keys of X25519, which may be bare, or in DER or a JWK.
    X25519,
    /// The points of one curve: bare, or in any carrier.
    Points,
    /// Only carriers, each of which names its curve.
    Carried,
}

pub struct Entry {
    pub key: Result<String>,
    pub position: Position,
    /// How much of the file it took, for progress and to bound memory.
    pub bytes: usize,
}

#[derive(Clone, Default)]
pub struct Position {
    /// The key's first line, or its index in a binary file; both from 1.
    pub number: u64,
    pub pointer: Option<String>,
    pub label: Option<String>,
}

impl Entry {
    pub fn new(key: Result<String>, number: u64, bytes: usize) -> Self {
        Self { key, position: Position { number, ..Position::default() }, bytes }
    }
}

/// Takes each entry, and returns false to stop the reading.
type Sink<'a> = &'a mut dyn FnMut(Entry) -> bool;

/// Reads the keys of one parameter set.
pub struct Reader<'a> {
    /// The column or the member that says whose key it is.
    pub label: Option<&'a str>,
    pub is_key: &'a dyn Fn(&str) -> bool,
    pub recognise_private: Recogniser,
    pub kind: Kind,
    pub keys_are_integers: bool,
    /// How the user names the members of JSON that hold the keys, as a clause.
    pub how_to_name_a_field: &'a str,
    /// How the user says what bare keys are, as a clause.
    pub how_to_name_params: &'a str,
}

impl Reader<'_> {
    /// The file is UTF-8.
    pub fn read(&self, format: &Format, file: &mut dyn Read, sink: Sink) -> io::Result<()> {
        let name = match format {
            Format::Text => None,
            Format::Csv { column: name } | Format::Json { field: name } => Some(&**name),
        };
        if let Some(name) = name.into_iter().chain(self.label).find(|name| private::is_named(name)) {
            return Err(io::Error::other(format!("{name:?} names private keys, which are not read here")));
        }
        let lines = Lines::new(file);
        let sink = &mut |mut entry: Entry| {
            self.withhold_private(&mut entry.position);
            sink(entry)
        };
        match format {
            Format::Text => text::read(lines, self, sink),
            Format::Csv { column } => csv::read(lines, column, self, sink),
            Format::Json { field } => json::read(lines, Some(field), self, sink),
        }
    }

    /// A label and the names in a pointer are the file's own text, and are printed.
    fn withhold_private(&self, position: &mut Position) {
        let is_private = |text: &str| private::is_within(text, self.recognise_private);
        if let Some(label) = position.label.as_mut().filter(|label| is_private(label)) {
            *label = private::WITHHELD.into();
        }
        position
            .pointer
            .take_if(|pointer| pointer.split('/').any(|name| is_private(&name.replace("~1", "/"))));
    }

    fn needs_field(&self) -> io::Error {
        io::Error::other(format!("this is JSON; {}", self.how_to_name_a_field))
    }
}
