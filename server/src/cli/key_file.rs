//! Key files as the command line gets them: binary, or text in any encoding.

use std::io::{self, BufRead, BufReader, Read};

use isoscope_core::{Encoding, Key, KeyOptions, Validator};
use isoscope_formats::bytes;
use isoscope_formats::key::file::{self, Kind, Position};
use isoscope_formats::key::{carrier, x25519};

use super::source::decoded;

/// Room for a bundle of ten thousand certificates.
const MAX_DER_BYTES: u64 = 1 << 24;
const DER_HEAD_BYTES: u64 = 12;

pub enum Format {
    /// For points also DER.
    Text(file::Format),
    /// Binary keys back to back.
    Raw,
}

pub struct Entry {
    pub key: Key,
    pub position: Position,
    /// How much of the file it took, for progress and to bound memory.
    pub bytes: usize,
    /// Whether it is no key, but a line of the explanatory text beside a PEM block.
    pub is_prose: bool,
    /// Whether its number counts the keys of a binary file, and not lines.
    pub is_binary: bool,
}

impl From<file::Entry> for Entry {
    fn from(file::Entry { key, position, bytes }: file::Entry) -> Self {
        let is_prose = key.as_ref().is_err_and(|cause| cause == carrier::PROSE);
        Self { key: key.map_or_else(Key::unreadable, Key::from), position, bytes, is_prose, is_binary: false }
    }
}

impl Entry {
    fn binary(key: Vec<u8>, number: u64) -> Self {
        Self {
            bytes: key.len(),
            key: Key::from_bytes(key),
            position: Position { number, ..Position::default() },
            is_prose: false,
            is_binary: true,
        }
    }
}

/// Takes each entry, and returns false to stop the reading.
type Sink<'a> = &'a mut dyn FnMut(Entry) -> bool;

/// Reads the keys of one parameter set.
pub struct Reader {
    pub format: Format,
    /// The column or the member that says whose key it is.
    pub label: Option<String>,
    validator: Validator,
    keys_are_integers: bool,
}

impl Reader {
    pub fn new(format: Format, options: &KeyOptions, validator: Validator) -> Self {
        Self { format, label: None, validator, keys_are_integers: options.encoding == Encoding::Integer }
    }

    pub fn read(&self, mut file: impl Read, sink: Sink) -> io::Result<()> {
        let mut start = Vec::new();
        let kind = self.validator.file_kind();
        let may_be_der = match self.format {
            Format::Text(_) => kind != Kind::Bare,
            Format::Raw => kind == Kind::X25519,
        };
        if may_be_der {
            // Text may be trickling in through a pipe, and is not waited for.
            file.by_ref().take(DER_HEAD_BYTES).read_to_end(&mut start)?;
            if start.first() == Some(&0x30) && bytes::may_start_der(&start) {
                file.by_ref().take(MAX_DER_BYTES).read_to_end(&mut start)?;
                if kind != Kind::X25519 {
                    return read_der(&start, sink);
                }
            }
            if kind == Kind::X25519 && start.len() != x25519::LENGTH && bytes::is_der(&start) {
                sink(Entry::binary(start, 1));
                return Ok(());
            }
        }
        let file = start.chain(file);
        let reader = file::Reader {
            label: self.label.as_deref(),
            is_key: &|text| self.validator.read(&text.into()).is_some(),
            recognise_private: Validator::RECOGNISE_PRIVATE,
            kind,
            keys_are_integers: self.keys_are_integers,
            how_to_name_a_field: "name the members that hold the keys with --field, as in --field public_key",
            how_to_name_params: "name its curve or parameter set with --params, as in --params P-256 or --params ctidh-512",
        };
        match &self.format {
            Format::Text(format) => reader.read(format, &mut decoded(file), &mut |entry| sink(entry.into())),
            Format::Raw => self.read_raw(BufReader::new(file), sink),
        }
    }

    fn read_raw(&self, mut file: impl BufRead, sink: Sink) -> io::Result<()> {
        for number in 1.. {
            let first = file.fill_buf()?.first().copied();
            let Some(length) = first.and_then(|first| self.validator.key_length_from(first)) else { break };
            let mut key = Vec::with_capacity(length);
            file.by_ref().take(length as u64).read_to_end(&mut key)?;
            if !sink(Entry::binary(key, number)) {
                break;
            }
        }
        Ok(())
    }
}

fn read_der(bytes: &[u8], sink: Sink) -> io::Result<()> {
    if bytes.len() as u64 > MAX_DER_BYTES {
        return Err(io::Error::other(format!(
            "the DER is longer than {MAX_DER_BYTES} bytes; write it as PEM"
        )));
    }
    carrier::bundle(bytes)
        .into_iter()
        .zip(1..)
        .all(|(value, number)| sink(Entry::binary(value.into(), number)));
    Ok(())
}
