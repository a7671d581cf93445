//! The flags that say how a file's public keys are written, and which of them to accept.

use clap::builder::NonEmptyStringValueParser;
use isoscope_core::{Encoding, KeyOptions, Validator};
use isoscope_formats::key::file;

use super::key_file::{Format, Reader};
use super::one_of;
use super::output::Failure;

#[derive(clap::Args)]
pub struct KeyFlags {
    /// The encoding of public keys; the default is the one that highctidh and CIRCL use
    #[arg(long, default_value_t, value_parser = one_of::<Encoding>(Encoding::ALL.iter().map(|encoding| encoding.name())))]
    pub encoding: Encoding,
    /// Read keys as binary, and not as text
    #[arg(long)]
    pub raw: bool,
    /// Read public keys from this column of a CSV file
    #[arg(long, value_name = "NAME", group = "table", conflicts_with = "raw", value_parser = NonEmptyStringValueParser::new())]
    column: Option<String>,
    /// Read public keys from the members with this name in a file of JSON or JSON lines
    #[arg(long, value_name = "NAME", group = "table", conflicts_with = "raw", value_parser = NonEmptyStringValueParser::new())]
    field: Option<String>,
}

impl KeyFlags {
    pub fn reader(&self, options: &KeyOptions, validator: &Validator) -> Result<Reader, Failure> {
        if self.raw && validator.key_length().is_none() {
            return Err(Failure::Usage(match validator.file_kind() {
                file::Kind::Carried => "--raw needs --params; a file in DER needs no flag".into(),
                _ => "--raw needs --encoding montgomery-le, montgomery-be, le or be".into(),
            }));
        }
        let format = match (self.column.clone(), self.field.clone()) {
            (Some(column), _) => Format::Text(file::Format::Csv { column }),
            (_, Some(field)) => Format::Text(file::Format::Json { field }),
            _ if self.raw => Format::Raw,
            _ => Format::Text(file::Format::Text),
        };
        Ok(Reader::new(format, options, validator.clone()))
    }
}

#[derive(clap::Args)]
pub struct Strictness {
    /// Refuse the base curve, whose private key everyone knows; this is the default
    #[arg(long, overrides_with = "no_strict")]
    strict: bool,
    /// Accept the base curve as a key
    #[arg(long)]
    no_strict: bool,
}

impl Strictness {
    pub fn is_strict(&self) -> bool {
        !self.no_strict
    }
}
