//! A key, a signature and a message on each line. A header may name the columns, in any order and among others.

use std::io::{self, Read};

use super::{Entry, Signed, Sink, set_in_title, too_long};
use crate::Result;
use crate::bytes::may_hold_key;
use crate::key::file::csv::{ABOVE_HEADER, IN_HEADER, MAX_LINES_TO_HEADER, Rows, SEPARATORS, overflow};
use crate::names::are_same;
use crate::numbered::{Line, Lines};

const COLUMNS: [&[&str]; 3] =
    [&["public_key", "pk", "key", "public"], &["signature", "sig"], &["message", "msg"]];
/// Any signature takes more, so no entry is passed over as a title.
const MAX_TITLE_BYTES: usize = 200;
const MAX_LINES_OF_A_CELL: usize = 100;

fn separator(line: &str) -> Option<u8> {
    let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
    SEPARATORS.into_iter().max_by_key(count).filter(|separator| count(separator) > 0)
}

/// The cells of a row. Without a separator, spaces part them. `None` while a quoted cell is open.
fn cells(separator: Option<u8>, text: &str) -> Option<Vec<String>> {
    match separator {
        Some(separator) => Rows::new(separator).feed(text),
        None => Some(text.split_whitespace().map(String::from).collect()),
    }
}

/// The cells of the row that starts with `first`. A quoted note may go on over lines, unless it would hide a key.
fn row(separator: Option<u8>, first: &Line, lines: &mut Lines<impl Read>) -> io::Result<Result<Vec<String>>> {
    let Some(text) = first.whole() else { return Ok(Err(too_long())) };
    if let Some(cells) = cells(separator, text) {
        return Ok(Ok(cells));
    }
    let mut later: Vec<Line> = Vec::new();
    while later.len() < MAX_LINES_OF_A_CELL
        && let Some(line) = lines.next_filled_line()?
    {
        let undoubled = line.text.replace("\"\"", "");
        let quoted = undoubled.split('"').next().unwrap_or_default();
        let is_note = line.is_whole && quoted.len() <= MAX_TITLE_BYTES && !may_hold_key(quoted);
        let is_last = quoted.len() < undoubled.len();
        later.push(line);
        if is_note && is_last {
            let parts: Vec<_> = [first].into_iter().chain(&later).map(|line| &*line.text).collect();
            if let Some(cells) = cells(separator, &parts.join(" ")) {
                return Ok(Ok(cells));
            }
        }
        if !is_note || is_last {
            break;
        }
    }
    later.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(Err("a quote opens in its line and does not close".into()))
}

struct Header {
    /// The columns of the key, the signature and the message.
    places: [usize; 3],
    params: Option<usize>,
    mlen: Option<usize>,
    width: usize,
}

impl Header {
    /// Reads a header, or gives `None` if the line names none of the columns.
    fn read(line: &str) -> io::Result<Option<Self>> {
        let cells = cells(separator(line), line).unwrap_or_default();
        let place =
            |names: &[&str]| names.iter().find_map(|name| cells.iter().position(|cell| are_same(cell, name)));
        let is_repeated =
            |&place: &usize| cells[place + 1..].iter().any(|cell| are_same(cell, &cells[place]));
        match COLUMNS.map(place) {
            [None, None, None] => Ok(None),
            _ if may_hold_key(line) => Err(io::Error::other(IN_HEADER)),
            [Some(key), Some(signature), Some(message)]
                if ![key, signature, message].iter().any(is_repeated) =>
            {
                Ok(Some(Self {
                    places: [key, signature, message],
                    params: place(&["params"]),
                    mlen: place(&["mlen"]),
                    width: cells.len(),
                }))
            }
            _ => Err(io::Error::other(
                "its header must name the columns public_key, signature and message, once each",
            )),
        }
    }

    fn signed(&self, cells: &[String]) -> Result<Signed> {
        let mut unread = cells.to_vec();
        let [key, signature, message] =
            self.places.map(|place| unread.get_mut(place).map(std::mem::take).unwrap_or_default());
        overflow(&unread, self.width)?;
        // The message may be the cell that a stray separator has pushed out.
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(format!("the row has {} cells and the header {}", cells.len(), self.width));
        }
        Signed::new(&key, &signature, &message)?
            .with_mlen(self.mlen.and_then(|place| cells.get(place)).map(String::as_str))
    }

    fn params(&self, cells: &[String]) -> Option<String> {
        cells.get(self.params?).filter(|cell| !cell.is_empty()).cloned()
    }
}

fn signed_without_header(cells: &[String]) -> Result<Signed> {
    match cells {
        [key, signature] => Signed::new(key, signature, ""),
        [key, signature, message] => Signed::new(key, signature, message),
        _ => Err("expected a public key, a signature and the message's hex on its line".into()),
    }
}

/// Takes the titles and notes above a header. Without a header it takes nothing.
fn take_titles(lines: &mut Lines<impl Read>) -> io::Result<Vec<Line>> {
    let mut taken: Vec<Line> = Vec::new();
    while let Some(line) = lines.next_filled_line()? {
        if matches!(Header::read(&line.text), Ok(Some(_))) {
            lines.put_back(line);
            return Ok(taken);
        }
        let is_title = line.bytes <= MAX_TITLE_BYTES && line.number < MAX_LINES_TO_HEADER;
        taken.push(line);
        if !is_title {
            break;
        }
    }
    taken.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(Vec::new())
}

fn is_comment(line: &Line) -> bool {
    line.text.trim_start().starts_with('#')
}

pub(super) fn read(mut lines: Lines<impl Read>, sink: Sink) -> io::Result<()> {
    let entry = |signed, line: &Line, params| Entry { signed, line: line.number, pointer: None, params };
    let mut params = None;
    for title in take_titles(&mut lines)? {
        params = set_in_title(&title.text).or(params);
        if !is_comment(&title)
            && may_hold_key(&title.text)
            && !sink(entry(Err(ABOVE_HEADER.into()), &title, None))
        {
            return Ok(());
        }
    }
    let Some(first) = lines.next_filled_line()? else { return Ok(()) };
    let separator = separator(&first.text);
    let header = Header::read(&first.text)?;
    if header.is_none() {
        lines.put_back(first);
    }
    while let Some(line) = lines.next_filled_line()? {
        // Under a header, a row may start with a label that starts with #.
        let is_row =
            header.is_some() && separator.is_some_and(|separator| line.text.as_bytes().contains(&separator));
        if is_comment(&line) && !is_row {
            params = set_in_title(&line.text).or(params);
            continue;
        }
        let (signed, own_params) = match (row(separator, &line, &mut lines)?, &header) {
            (Err(cause), _) => (Err(cause), None),
            (Ok(cells), _) if cells.iter().all(String::is_empty) => continue,
            (Ok(cells), Some(header)) => (header.signed(&cells), header.params(&cells)),
            (Ok(cells), None) => (signed_without_header(&cells), None),
        };
        if !sink(entry(signed, &line, own_params.or_else(|| params.clone()))) {
            break;
        }
    }
    Ok(())
}
