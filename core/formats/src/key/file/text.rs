//! A file for which no flag names a format.

use std::io::{self, Read};

use super::carried::Carriers;
use super::{Entry, Kind, Reader, Sink, json};
use crate::key::list::{self, KeyList};
use crate::key::private;
use crate::numbered::{Line, Lines};

/// The words that the header of a column of keys is made of, besides any that have a digit.
const HEADER_WORDS: [&str; 14] = [
    "public",
    "pub",
    "peer",
    "validator",
    "host",
    "hex",
    "point",
    "csidh",
    "ctidh",
    "sqisign",
    "bls",
    "ssh",
    "ec",
    "",
];
const KEY_WORDS: [&str; 7] = ["key", "keys", "pubkey", "pubkeys", "publickey", "publickeys", "pk"];

pub fn read(mut lines: Lines<impl Read>, reader: &Reader, sink: Sink) -> io::Result<()> {
    let usual_limit = lines.most_bytes;
    if reader.kind != Kind::Bare {
        // A set of JWKs may be one long line.
        lines.most_bytes = crate::key::json::MAX_DOCUMENT_BYTES;
    }
    if json::is_next(&mut lines)? {
        return if reader.kind == Kind::Bare {
            Err(reader.needs_field())
        } else {
            json::read(lines, None, reader, sink)
        };
    }
    lines.most_bytes = usual_limit;
    let is_column = take_header(&mut lines, reader)?;
    let next_line = |lines: &mut Lines<_>| {
        let unquoted =
            |line: Line| match line.text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(cell) if is_column => Line { text: cell.into(), ..line },
                _ => line,
            };
        io::Result::Ok(lines.next_line()?.map(unquoted))
    };

    let mut list = KeyList::new(reader.is_key, reader.recognise_private);
    if matches!(reader.kind, Kind::Points | Kind::Carried) {
        let mut carriers = Carriers::new(reader, sink);
        while carriers.is_wanted
            && let Some(line) = next_line(&mut lines)?
        {
            carriers.push(line, &mut lines, &mut list)?;
        }
        return carriers.finish(list);
    }
    let mut take = |entry: list::Entry| sink(Entry::new(entry.key, *entry.lines.start(), entry.bytes));
    while let Some(line) = next_line(&mut lines)? {
        if !list.push(line.number, line.whole(), line.bytes).all(&mut take) {
            return Ok(());
        }
    }
    list.finish().into_iter().all(take);
    Ok(())
}

/// Takes the first line if it is the header of a CSV file of one column.
fn take_header(lines: &mut Lines<impl Read>, reader: &Reader) -> io::Result<bool> {
    let Some(line) = lines.next_filled_line()? else { return Ok(false) };
    let name = line.text.trim().trim_matches('"').to_ascii_lowercase();
    let is_name = name.len() <= 32 && !(reader.is_key)(&line.text) && name.bytes().all(|byte| byte != b'#');
    if is_name
        && private::is_named(&name)
        && !name.contains([':', '='])
        && !name.contains(private::MARK)
        && !name.starts_with('-')
    {
        return Err(io::Error::other(format!("{name:?} names private keys, which are not read here")));
    }
    let words = || name.split([' ', '_', '-']);
    let is_known = |word: &str| {
        HEADER_WORDS.contains(&word)
            || KEY_WORDS.contains(&word)
            || word.ends_with(|last: char| last.is_ascii_digit())
    };
    let is_header = is_name && words().all(is_known) && words().any(|word| KEY_WORDS.contains(&word));
    if !is_header {
        lines.put_back(line);
    }
    Ok(is_header)
}
