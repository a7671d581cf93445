//! A JSON document, which is read whole, or JSON lines, which are read one at a time.

use std::io::{self, Read};

use crate::key::json::{self, MAX_DOCUMENT_BYTES, Member, Selector};
use serde::de::IgnoredAny;

use super::{Entry, Reader, Sink};
use crate::numbered::{Line, Lines};

/// Records without a key wait for the first with one, so that a misspelt name gets one error and no verdicts.
const MAX_HELD_RECORDS: usize = 10_000;

/// Whether the lines to come are JSON. It takes none of them but the blank ones.
pub fn is_next(lines: &mut Lines<impl Read>) -> io::Result<bool> {
    let Some(first) = lines.next_filled_line()? else { return Ok(false) };
    // JSON lines may have lost the start of their first.
    let is_tail = first.text.contains("\":") && first.text.trim_end().ends_with('}');
    let second =
        if is_tail || ["{", "["].contains(&first.text.trim()) { lines.next_filled_line()? } else { None };
    let letters = [&first].into_iter().chain(&second).flat_map(|line| line.text.chars());
    let start: Vec<_> = letters.filter(|letter| !letter.is_whitespace()).take(2).collect();
    let is_json = matches!(start[..], [first, second] if json::starts(first, second))
        || is_tail && second.as_ref().is_some_and(is_record);
    second.into_iter().chain([first]).for_each(|line| lines.put_back(line));
    Ok(is_json)
}

fn is_record(line: &Line) -> bool {
    line.text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(&line.text).is_ok()
}

/// Whether the JSON to come has a value on each line. If the first is damaged, the next two show it: one of them is a
/// record, and no document starts as the three do.
pub fn is_one_a_line(lines: &mut Lines<impl Read>) -> io::Result<bool> {
    let mut taken = Vec::from_iter(lines.next_filled_line()?);
    let parsed = |text: &str| serde_json::from_str::<IgnoredAny>(text);
    let mut is_one_a_line = taken.first().is_none_or(|first| parsed(&first.text).is_ok());
    if !is_one_a_line {
        taken.extend(lines.next_filled_line()?.into_iter().chain(lines.next_filled_line()?));
        let joined = taken.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        is_one_a_line = !taken[0].text.trim_end().ends_with('[')
            && taken.iter().any(is_record)
            && parsed(&joined).is_err_and(|cause| !cause.is_eof());
    }
    taken.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(is_one_a_line)
}

/// Refuses a first line that was copied along with the data, from a program.
pub fn refuse_markup(line: &Line) -> io::Result<()> {
    if ["```", "// ", "/* "].iter().any(|mark| line.text.trim_start().starts_with(mark)) {
        let cause = format!("line {} is markup or a code comment, so remove it", line.number);
        return Err(io::Error::other(cause));
    }
    Ok(())
}

pub fn read(mut lines: Lines<impl Read>, field: Option<&str>, reader: &Reader, sink: Sink) -> io::Result<()> {
    lines.most_bytes = MAX_DOCUMENT_BYTES;
    let selector = Selector { field, label: reader.label, keys_are_integers: reader.keys_are_integers };
    let Some(first) = lines.next_filled_line()? else { return Ok(()) };
    refuse_markup(&first)?;
    lines.put_back(first);
    let is_one_a_line = is_one_a_line(&mut lines)?;

    let mut found = false;
    let missing = Err(selector.missing());
    let mut held = Vec::new();
    let mut sink = |entry: Entry| {
        found |= entry.key != missing;
        held.push(entry);
        !found && held.len() <= MAX_HELD_RECORDS || held.drain(..).all(&mut *sink)
    };
    if is_one_a_line {
        read_lines(lines, selector, &mut sink)?;
    } else {
        read_document(lines, selector, &mut sink)?;
    }
    match field {
        _ if found => Ok(()),
        Some(field) => Err(io::Error::other(format!("no member named {field:?} holds a key"))),
        None => Err(reader.needs_field()),
    }
}

fn read_lines(mut lines: Lines<impl Read>, selector: Selector, sink: Sink) -> io::Result<()> {
    let mut is_wanted = true;
    while is_wanted && let Some(line) = lines.next_filled_line()? {
        let mut take = |member| is_wanted = is_wanted && sink(entry(Member { line: line.number, ..member }));
        let read = match line.whole() {
            Some(text) => json::read(text, selector, &mut take),
            None => Err(format!("the line is longer than {MAX_DOCUMENT_BYTES} bytes")),
        };
        if let Err(cause) = read {
            is_wanted =
                is_wanted && sink(Entry::new(Err(cause.replace("line 1 ", "")), line.number, line.bytes));
        }
    }
    Ok(())
}

/// All the lines to come, with their numbers kept.
pub fn document(mut lines: Lines<impl Read>) -> io::Result<String> {
    let mut document = String::new();
    let mut last_number = 1;
    while let Some(Line { number, text, bytes, .. }) = lines.next_line()? {
        if document.len().saturating_add(bytes) > MAX_DOCUMENT_BYTES {
            let detail =
                format!("the JSON is longer than {MAX_DOCUMENT_BYTES} bytes; write it as JSON lines");
            return Err(io::Error::other(detail));
        }
        document.extend((last_number..number).map(|_| '\n'));
        document += &text;
        last_number = number;
    }
    Ok(document)
}

fn read_document(lines: Lines<impl Read>, selector: Selector, sink: Sink) -> io::Result<()> {
    let document = document(lines)?;
    let mut is_wanted = true;
    json::read(&document, selector, &mut |member| is_wanted = is_wanted && sink(entry(member)))
        .map_err(io::Error::other)
}

fn entry(Member { line, pointer, label, key }: Member) -> Entry {
    let bytes = key.as_ref().map_or(0, String::len) + pointer.len();
    let mut entry = Entry::new(key, line, bytes);
    entry.position.pointer = Some(pointer);
    entry.position.label = label;
    entry
}
