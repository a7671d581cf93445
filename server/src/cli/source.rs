//! A file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Source {
    pub name: String,
    path: Option<PathBuf>,
}

impl Source {
    /// Standard input stands for `-`, and for an empty list.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let standard_input = || Self { name: "<stdin>".into(), path: None };
        let source = |path: &PathBuf| match path.to_str() {
            Some("-") => standard_input(),
            _ => Self { name: path.to_string_lossy().into(), path: Some(path.clone()) },
        };
        if paths.is_empty() { vec![standard_input()] } else { paths.iter().map(source).collect() }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }

    /// Known only for a regular file.
    pub fn size(&self) -> Option<u64> {
        let metadata = self.path.as_ref()?.metadata().ok()?;
        metadata.is_file().then_some(metadata.len())
    }
}

/// UTF-8, or what a byte order mark says, as UTF-8 without the mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}
