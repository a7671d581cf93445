//! A list of signatures. How its bytes arrive must not change what is read.

#![no_main]

use std::io::Read;

use isoscope_formats::signature::{Entry, read_list};

fn entries(mut file: impl Read) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    let read = read_list(&mut file, &mut |entry| {
        entries.push(entry);
        true
    });
    read.ok().map(|()| entries)
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let whole = entries(file);
    let (front, back) = file.split_at(file.len() / 2);
    assert_eq!(whole, entries(front.chain(back)));
    assert!(whole.unwrap_or_default().is_sorted_by_key(|entry| entry.line));
});
