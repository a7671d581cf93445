//! One key a line, with blank lines, `#` comments and PEM blocks between.

use std::io::{self, Read};

use isoscope_core::Key;

use super::lines::{Lines, MOST_BYTES, too_long};
use super::{Entry, Sink};

/// A PEM block whose END line has not come yet.
struct Block {
    number: u64,
    text: String,
    bytes: usize,
}

impl Block {
    fn entry(&self, key: Key) -> Entry {
        Entry { key, number: self.number, bytes: self.bytes }
    }

    fn unended(&self) -> Entry {
        self.entry(Key::unreadable("the PEM block has no END line"))
    }

    fn ended(&self) -> Entry {
        self.entry(match pem::parse(&self.text) {
            Ok(block) if block.tag().contains("PRIVATE") => {
                Key::unreadable("the PEM block holds a private key")
            }
            Ok(block) => Key::from_bytes(block.into_contents()),
            Err(cause) => Key::unreadable(format!("the PEM block is damaged: {:.200}", cause.to_string())),
        })
    }
}

pub fn read(mut lines: Lines<impl Read>, sink: Sink) -> io::Result<()> {
    let mut open: Option<Block> = None;
    while let Some(line) = lines.next_line()? {
        let content = line.text.as_deref().map(|text| text.split('#').next().unwrap_or_default().trim());
        let begins = content.is_some_and(|content| content.starts_with("-----BEGIN"));
        let interrupted = |block: &mut Block| begins || content.is_none() || block.bytes > MOST_BYTES;
        if open.take_if(interrupted).is_some_and(|block| !sink(block.unended())) {
            return Ok(());
        }
        if begins {
            open = Some(Block { number: line.number, text: String::new(), bytes: 0 });
        }
        let entry = |key| Entry { key, number: line.number, bytes: line.bytes };
        let entry = match (content, &mut open) {
            (None, _) => entry(Key::unreadable(too_long("line"))),
            (Some(content), Some(block)) => {
                // PEM needs the blank line after its headers, and can have no other.
                if !content.is_empty() || block.text.contains(':') && !block.text.contains("\n\n") {
                    block.text.extend([content, "\n"]);
                }
                block.bytes += line.bytes;
                match open.take_if(|_| content.starts_with("-----END")) {
                    Some(block) => block.ended(),
                    None => continue,
                }
            }
            (Some(""), None) => continue,
            (Some(content), None) => entry(content.into()),
        };
        if !sink(entry) {
            return Ok(());
        }
    }
    if let Some(block) = open {
        sink(block.unended());
    }
    Ok(())
}
