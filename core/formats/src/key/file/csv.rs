//! One column of a CSV file. The header is the first row with a cell of the column's name, and
//! the separator is the one that sets that cell apart.

use std::io::{self, Read};

use crate::bytes::may_hold_key;
use crate::key::json::shortened;
use crate::key::{MAX_BYTES, too_long};
use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Entry, Reader, Sink};
use crate::numbered::{Line, Lines};

pub const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Titles and notes may come before the header, but not without end.
pub(crate) const MAX_LINES_TO_HEADER: u64 = 100;

pub(crate) const ABOVE_HEADER: &str =
    "this line stands above the header, and seems to hold a key; move it below";
pub(crate) const IN_HEADER: &str = "the header seems to hold a key; is a line break missing?";
const MAX_NAME_BYTES: usize = 32;

pub fn read(mut lines: Lines<impl Read>, column: &str, reader: &Reader, sink: Sink) -> io::Result<()> {
    let mut titles = Vec::new();
    let Some(mut table) = Table::find(&mut lines, &mut titles, column, reader)? else { return Ok(()) };
    for line in titles {
        if table.may_hold_key(&line) && !sink(Entry::new(Err(ABOVE_HEADER.into()), line.number, line.bytes)) {
            return Ok(());
        }
    }
    while let Some(first) = lines.next_line()? {
        if first.whole().is_some_and(|text| table.rows.is_blank_or_comment(text)) {
            continue;
        }
        let mut later = Vec::new();
        let entry = match table.row(&first, &mut later, &mut lines)? {
            Ok(cells) if cells.iter().all(String::is_empty) => continue,
            Ok(cells) => table.entry(
                cells,
                first.number,
                first.bytes + later.iter().map(|line| line.bytes).sum::<usize>(),
            ),
            Err(cause) => {
                // The quote may be a stray one, and the lines after it rows with keys.
                table.rows.reset();
                table.doubted_until = table.doubted_until.max(later.last().map_or(0, |line| line.number));
                later.into_iter().rev().for_each(|line| lines.put_back(line));
                Entry::new(Err(cause), first.number, first.bytes)
            }
        };
        if !sink(entry) {
            break;
        }
    }
    Ok(())
}

struct Table<'a> {
    reader: &'a Reader<'a>,
    rows: Rows,
    /// Reads the later lines of a row as if each were a row.
    single_rows: Rows,
    width: usize,
    key_index: usize,
    label_index: Option<usize>,
    /// A line before this one is being read again, and may not go on to another. That keeps the work linear.
    doubted_until: u64,
}

impl<'a> Table<'a> {
    /// Finds the header, or gives `None` for a file with nothing in it. The lines above the header go into `titles`.
    fn find(
        lines: &mut Lines<impl Read>,
        titles: &mut Vec<Line>,
        column: &str,
        reader: &'a Reader,
    ) -> io::Result<Option<Self>> {
        while let Some(line) = lines.next_line()?.filter(|line| line.number <= MAX_LINES_TO_HEADER) {
            let text = line.whole().unwrap_or_default();
            let faulty = |cause: String| io::Error::other(format!("line {}: {cause}", line.number));
            for separator in SEPARATORS {
                let mut rows = Rows::new(separator);
                let header = rows.feed(text).unwrap_or_default();
                let Some(key_index) = index_of(column, &header).map_err(faulty)? else { continue };
                if may_hold_key(text) {
                    return Err(faulty(IN_HEADER.into()));
                }
                let label_index =
                    |label: &str| index_of(label, &header)?.ok_or(format!("no column is named {label:?}"));
                let label_index = reader.label.map(label_index).transpose().map_err(faulty)?;
                let single_rows = Rows::new(separator);
                let width = header.len();
                return Ok(Some(Self {
                    reader,
                    rows,
                    single_rows,
                    width,
                    key_index,
                    label_index,
                    doubted_until: 0,
                }));
            }
            titles.extend((!line.is_whole || !text.trim().is_empty()).then_some(line));
        }
        match titles.first().map(|line| &line.text) {
            Some(text) if text.trim_start().starts_with(['{', '[']) => {
                Err(io::Error::other(format!("no column is named {column:?}; {}", reader.needs_field())))
            }
            Some(text) if are_names(text) => Err(io::Error::other(format!(
                "no column is named {column:?}; the file starts with \"{text:.80}\""
            ))),
            Some(_) => {
                Err(io::Error::other(format!("no column is named {column:?}; does the file have a header?")))
            }
            None => Ok(None),
        }
    }

    /// Whether a line above the header is more than a title or a note.
    fn may_hold_key(&mut self, line: &Line) -> bool {
        let Some(text) = line.whole() else { return true };
        let cells = self.single_rows.feed(text).filter(|cells| cells.len() == self.width);
        self.single_rows.reset();
        let is_row = cells.is_some_and(|cells| (self.reader.is_key)(&cells[self.key_index]));
        !self.rows.is_blank_or_comment(text) && (is_row || may_hold_key(text))
    }

    /// The cells of the row that starts with `first`, whose other lines go into `later`.
    fn row(
        &mut self,
        first: &Line,
        later: &mut Vec<Line>,
        lines: &mut Lines<impl Read>,
    ) -> io::Result<Result<Vec<String>, String>> {
        let Some(text) = first.whole() else { return Ok(Err(too_long("row"))) };
        let mut cells = self.rows.feed(text);
        let mut bytes = first.bytes;
        while cells.is_none() {
            let next = if first.number < self.doubted_until { None } else { lines.next_line()? };
            let Some(line) = next else {
                return Ok(Err("a quote opens in this row and does not close".into()));
            };
            bytes = bytes.saturating_add(line.bytes);
            let doubt = if bytes > MAX_BYTES {
                Some(too_long("row") + "; is a quote left open?")
            } else {
                self.doubt(&line)
            };
            if doubt.is_none() {
                cells = self.rows.feed(&line.text);
            }
            later.push(line);
            if let Some(doubt) = doubt {
                return Ok(Err(doubt));
            }
        }
        Ok(Ok(cells.unwrap_or_default()))
    }

    /// Why a line that starts inside a quoted cell may be no part of that cell.
    fn doubt(&mut self, line: &Line) -> Option<String> {
        let alone = self.single_rows.feed(&line.text).filter(|cells| cells.len() >= self.width);
        self.single_rows.reset();
        let undoubled = line.text.replace("\"\"", "");
        let closed = undoubled.split_once('"');
        let after_quote = closed.and_then(|(_, rest)| rest.trim_start_matches(' ').bytes().next());
        let is_separator = |byte: &u8| *byte == self.rows.separator;
        let is_key_quoted =
            closed.is_none_or(|(quoted, _)| quoted.bytes().filter(is_separator).count() >= self.key_index);
        // In a table of one column, each line of a quoted PEM block would read as a row with a damaged key.
        let is_key = |cell: &str| (self.reader.is_key)(cell) || self.width > 1 && may_hold_key(cell);
        let sign = if is_key_quoted && alone.is_some_and(|cells| is_key(&cells[self.key_index])) {
            "would hide the key on"
        } else if after_quote.is_some_and(|byte| byte != self.rows.separator) {
            "ends in the middle of a cell on"
        } else {
            return None;
        };
        Some(format!("a quote opens in this row and {sign} line {}; is it a stray one?", line.number))
    }

    fn entry(&self, mut cells: Vec<String>, number: u64, bytes: usize) -> Entry {
        let label = self.label_index.and_then(|index| cells.get(index)).map(|cell| shortened(cell));
        let key = cells.get_mut(self.key_index).map(std::mem::take);
        let overflow = overflow(&cells, self.width);
        let too_short = || format!("the row ends before column {}, which holds the keys", self.key_index + 1);
        let mut entry = Entry::new(overflow.and(key.ok_or_else(too_short)), number, bytes);
        entry.position.label = label;
        entry
    }
}

/// Refuses a row that is wider than its header and has a second key, as when `cat` joins two rows.
pub(crate) fn overflow(cells: &[String], width: usize) -> Result<(), String> {
    if cells.len() <= width || !cells.iter().any(|cell| may_hold_key(cell)) {
        return Ok(());
    }
    Err(format!(
        "the row has {} cells and the header {width}, so a key may be unread; is a line break missing?",
        cells.len()
    ))
}

/// Whether a line reads as the names of columns, and so may be quoted. Any other may hold a private key.
fn are_names(line: &str) -> bool {
    let mut cells = line.split(SEPARATORS.map(char::from)).map(|cell| cell.trim_matches([' ', '"']));
    cells.all(|cell| cell.len() <= MAX_NAME_BYTES && !cell.starts_with(|first: char| first.is_ascii_digit()))
}

/// The cell of exactly this name, or else the one that has it in another case.
fn index_of(name: &str, header: &[String]) -> Result<Option<usize>, String> {
    let indices = |matches: &dyn Fn(&String) -> bool| -> Vec<usize> {
        (0..header.len()).filter(|&index| matches(&header[index])).collect()
    };
    let exact = indices(&|cell| cell == name);
    let lower_case = name.trim().to_lowercase();
    let found = if exact.is_empty() { indices(&|cell| cell.to_lowercase() == lower_case) } else { exact };
    if found.len() > 1 {
        Err(format!("several columns are named {name:?}"))
    } else {
        Ok(found.first().copied())
    }
}

/// Splits lines into cells.
pub struct Rows {
    separator: u8,
    reader: csv_core::Reader,
    content: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
}

impl Rows {
    pub fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, reader, content: Vec::new(), ends: Vec::new(), filled: (0, 0) }
    }

    pub fn reset(&mut self) {
        self.reader.reset();
        self.filled = (0, 0);
    }

    /// A line with a separator is a row even after a `#`: skipping it could pass a bad key.
    fn is_blank_or_comment(&self, line: &str) -> bool {
        let line = line.trim();
        line.is_empty() || line.starts_with('#') && !line.as_bytes().contains(&self.separator)
    }

    /// The row's trimmed cells, or `None` while a quoted cell goes on to the next line.
    pub fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        // Every byte may end a cell.
        self.content.resize(self.filled.0 + line.len() + 2, 0);
        self.ends.resize(self.filled.1 + line.len() + 2, 0);
        let (content, ends) = (&mut self.content[self.filled.0..], &mut self.ends[self.filled.1..]);
        let (result, _, written, cells) =
            self.reader.read_record(format!("{line}\n").as_bytes(), content, ends);
        self.filled = (self.filled.0 + written, self.filled.1 + cells);
        if result != ReadRecordResult::Record {
            return None;
        }
        let ends = &self.ends[..std::mem::take(&mut self.filled).1];
        let cell = |(&start, &end): (&usize, &usize)| {
            String::from_utf8_lossy(&self.content[start..end]).trim().into()
        };
        Some([0].iter().chain(ends).zip(ends).map(cell).collect())
    }
}
