//! A key, a signature and a message on each line. A header may name the columns, in any order and among others.

use std::io::{self, Read};

use super::{Entry, Signed, Sink, too_long};
use crate::Result;
use crate::key::file::csv::{MOST_LINES_TO_HEADER, Rows, SEPARATORS};
use crate::names::are_same;
use crate::numbered::{Line, Lines};

const COLUMNS: [&[&str]; 3] =
    [&["public_key", "pk", "key", "public"], &["signature", "sig"], &["message", "msg"]];
/// Any signature takes more, so no entry is passed over as a title.
const MOST_TITLE_BYTES: usize = 200;

fn separator(line: &str) -> Option<u8> {
    let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
    SEPARATORS.into_iter().max_by_key(count).filter(|separator| count(separator) > 0)
}

/// Without a separator, spaces part the cells.
fn cells(separator: Option<u8>, line: &str) -> Result<Vec<String>> {
    match separator {
        Some(separator) => Rows::new(separator)
            .feed(line)
            .ok_or_else(|| "a quote opens in its line and does not close".into()),
        None => Ok(line.split_whitespace().map(String::from).collect()),
    }
}

/// The places of the three columns, if this line is a header.
fn header(line: &str) -> io::Result<Option<[usize; 3]>> {
    let cells = cells(separator(line), line).unwrap_or_default();
    let place =
        |names: &[&str]| names.iter().find_map(|name| cells.iter().position(|cell| are_same(cell, name)));
    match COLUMNS.map(place) {
        [Some(key), Some(signature), Some(message)] => Ok(Some([key, signature, message])),
        [None, None, None] => Ok(None),
        _ => Err(io::Error::other("its header must name the columns public_key, signature and message")),
    }
}

fn signed(cells: &[String], places: Option<[usize; 3]>) -> Result<Signed> {
    match (places, cells) {
        (Some(places), _) => {
            let [key, signature, message] = places.map(|place| cells.get(place).map_or("", String::as_str));
            Signed::new(key, signature, message)
        }
        (None, [key, signature]) => Signed::new(key, signature, ""),
        (None, [key, signature, message]) => Signed::new(key, signature, message),
        _ => Err("expected a public key, a signature and the message's hex on its line".into()),
    }
}

/// Passes over the titles and notes above a header. Without a header it takes nothing.
fn skip_titles(lines: &mut Lines<impl Read>) -> io::Result<()> {
    let mut taken: Vec<Line> = Vec::new();
    while let Some(line) = lines.next_filled_line()? {
        if matches!(header(&line.text), Ok(Some(_))) {
            lines.put_back(line);
            return Ok(());
        }
        let is_title = line.bytes <= MOST_TITLE_BYTES && line.number < MOST_LINES_TO_HEADER;
        taken.push(line);
        if !is_title {
            break;
        }
    }
    taken.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(())
}

pub(super) fn read(mut lines: Lines<impl Read>, sink: Sink) -> io::Result<()> {
    skip_titles(&mut lines)?;
    let Some(first) = lines.next_filled_line()? else { return Ok(()) };
    let separator = separator(&first.text);
    let places = header(&first.text)?;
    if places.is_none() {
        lines.put_back(first);
    }
    while let Some(line) = lines.next_filled_line()? {
        // Under a header, a row may start with a label that starts with #.
        let is_row =
            places.is_some() && separator.is_some_and(|separator| line.text.as_bytes().contains(&separator));
        let cells = line.whole().ok_or_else(too_long).and_then(|text| cells(separator, text));
        let is_blank = cells.as_ref().is_ok_and(|cells| cells.iter().all(String::is_empty));
        if is_blank || !is_row && line.text.trim_start().starts_with('#') {
            continue;
        }
        let signed = cells.and_then(|cells| signed(&cells, places));
        if !sink(Entry { signed, line: line.number, pointer: None, params: None }) {
            break;
        }
    }
    Ok(())
}
