//! A key file in each format. How its bytes arrive must not change what is read.

#![no_main]
#![allow(dead_code)]

#[path = "../../../server/src/cli/key_file/mod.rs"]
mod key_file;
#[path = "../../../server/src/cli/source.rs"]
mod source;

use std::io::Read;

use isoscope_core::Key;
use key_file::Format;

fn entries(file: impl Read, format: &Format) -> Option<Vec<(u64, Key)>> {
    let mut entries = Vec::new();
    let mut sink = |entry: key_file::Entry| {
        entries.push((entry.number, entry.key));
        true
    };
    key_file::read(file, format, &mut sink).ok().map(|()| entries)
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for format in [Format::Text, Format::Csv { column: "key".into() }, Format::Raw { length: 8 }] {
        let (whole, (front, back)) = (entries(file, &format), file.split_at(file.len() / 2));
        assert_eq!(whole, entries(front.chain(back), &format));
        assert!(whole.unwrap_or_default().is_sorted_by(|earlier, later| earlier.0 < later.0));
    }
});
