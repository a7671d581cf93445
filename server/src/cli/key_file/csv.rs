//! One column of a CSV file. The header is the first row with a cell of the column's name, and
//! the separator is the one that sets that cell apart.

use std::io::{self, Read};

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use isoscope_core::Key;

use super::lines::{Line, Lines, MOST_BYTES, too_long};
use super::{Entry, Sink};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Titles and notes may come before the header, but not without end.
const MOST_LINES_TO_HEADER: u64 = 100;

pub fn read(mut lines: Lines<impl Read>, column: &str, sink: Sink) -> io::Result<()> {
    let Some((mut rows, index)) = find_header(&mut lines, column)? else { return Ok(()) };
    // The first line and the size so far of a row with a quoted cell that is still open.
    let mut open: Option<(u64, usize)> = None;
    while let Some(Line { number, text, bytes }) = lines.next_line()? {
        if open.is_none() && text.as_deref().is_some_and(|text| rows.is_blank_or_comment(text)) {
            continue;
        }
        let (number, bytes) =
            open.take().map_or((number, bytes), |(first, so_far)| (first, so_far.saturating_add(bytes)));
        let key = match text.filter(|_| bytes <= MOST_BYTES).map(|text| rows.feed(&text)) {
            None => {
                rows.reset();
                Key::unreadable(too_long("row") + "; is a quote left open?")
            }
            Some(None) => {
                open = Some((number, bytes));
                continue;
            }
            Some(Some(cells)) if cells.iter().all(String::is_empty) => continue,
            Some(Some(mut cells)) if index < cells.len() => cells.swap_remove(index).into(),
            Some(Some(_)) => {
                Key::unreadable(format!("the row ends before column {}, which holds the keys", index + 1))
            }
        };
        if !sink(Entry { key, number, bytes }) {
            return Ok(());
        }
    }
    if let Some((number, bytes)) = open {
        let key = Key::unreadable("a quote opens in this row and never closes, so no later row was read");
        sink(Entry { key, number, bytes });
    }
    Ok(())
}

/// The reader and the column's index, or `None` for a file with nothing in it.
fn find_header(lines: &mut Lines<impl Read>, column: &str) -> io::Result<Option<(Rows, usize)>> {
    let (wanted, mut first_line) = (column.trim().to_lowercase(), None);
    while let Some(line) = lines.next_line()?.filter(|line| line.number <= MOST_LINES_TO_HEADER) {
        let Some(text) = line.text.filter(|text| !text.trim().is_empty()) else { continue };
        for separator in SEPARATORS {
            let mut rows = Rows::new(separator);
            let cells = rows.feed(&text).unwrap_or_default();
            let named = |exact: bool| -> Vec<usize> {
                let matches =
                    |cell: &String| if exact { cell == column } else { cell.to_lowercase() == wanted };
                (0..cells.len()).filter(|&index| matches(&cells[index])).collect()
            };
            match *Some(named(true)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| named(false)) {
                [] => {}
                [index] => return Ok(Some((rows, index))),
                _ => {
                    return Err(io::Error::other(format!(
                        "line {}: several columns are named {column:?}",
                        line.number
                    )));
                }
            }
        }
        first_line.get_or_insert(text);
    }
    match first_line {
        Some(text) => Err(io::Error::other(format!(
            "no column is named {column:?}; the file starts with \"{text:.80}\""
        ))),
        None => Ok(None),
    }
}

/// Splits lines into cells.
struct Rows {
    separator: u8,
    reader: Reader,
    content: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
}

impl Rows {
    fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        // Lossy decoding makes at most three bytes of one, and every byte may end a cell.
        let (content, ends) = (vec![0; 3 * MOST_BYTES + 1], vec![0; MOST_BYTES + 2]);
        Self { separator, reader, content, ends, filled: (0, 0) }
    }

    fn reset(&mut self) {
        self.reader.reset();
        self.filled = (0, 0);
    }

    /// A line with a separator is a row even after a `#`: skipping it could pass a bad key.
    fn is_blank_or_comment(&self, line: &str) -> bool {
        let line = line.trim();
        line.is_empty() || line.starts_with('#') && !line.as_bytes().contains(&self.separator)
    }

    /// The row's trimmed cells, or `None` while a quoted cell goes on to the next line.
    fn feed(&mut self, line: &str) -> Option<Vec<String>> {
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
