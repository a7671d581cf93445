//! Many keys in a text: one a line, with blank lines, `#` comments and keys of several lines between.
//!
//! It takes a line at a time, and holds back no more than one key's worth of them. A line that reads as a
//! key is never lost inside another entry.

use super::{MOST_BYTES, PRIVATE_MARK, dump, too_long};
use crate::{Result, content, lines, pem};

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The first that it takes, from 1.
    pub line: u64,
    /// The key's text, or why there is none.
    pub key: Result<String>,
    /// How much of the file it took.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Block,
    Dump,
    /// A private key's label, which its digits follow.
    Label,
}

struct Line {
    number: u64,
    text: String,
    bytes: usize,
}

impl Line {
    fn entry(self) -> Entry {
        Entry { line: self.number, key: Ok(self.text), bytes: self.bytes }
    }
}

/// The lines so far of a key that takes several.
struct Group {
    kind: Kind,
    lines: Vec<Line>,
    bytes: usize,
}

impl Group {
    fn takes(&self, text: &str) -> bool {
        let last = &self.lines[self.lines.len() - 1].text;
        self.bytes <= MOST_BYTES
            && match self.kind {
                Kind::Block => !pem::begins(text),
                Kind::Dump => {
                    let heading = self.lines.iter().rfind(|line| dump::is_heading(&line.text));
                    dump::continues(last, heading.is_some_and(|line| line.text == "priv:"), text)
                }
                Kind::Label => self.lines.len() == 1 && text.bytes().all(|byte| byte.is_ascii_hexdigit()),
            }
    }

    fn text(&self) -> String {
        self.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n")
    }
}

pub struct KeyList<'a> {
    is_key: &'a dyn Fn(&str) -> bool,
    open: Option<Group>,
    /// A dump that the next PEM block may repeat.
    waiting_dump: Option<Entry>,
    /// A PEM block that the next dump may repeat.
    last_block: Option<String>,
    ready: Vec<Entry>,
}

impl<'a> KeyList<'a> {
    /// `is_key` tells whether a text is a well-formed key, valid or not.
    pub fn new(is_key: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_key, open: None, waiting_dump: None, last_block: None, ready: Vec::new() }
    }

    /// Takes a line, which is `None` if it was too long to keep, and gives the entries that are complete.
    pub fn push(&mut self, number: u64, text: Option<&str>, bytes: usize) -> impl Iterator<Item = Entry> {
        match text.filter(|text| text.len() <= MOST_BYTES).map(content) {
            None => {
                self.close();
                self.emit(Entry { line: number, key: Err(too_long("line")), bytes });
            }
            Some("") => {}
            Some(text) => self.take(Line { number, text: text.into(), bytes }),
        }
        self.ready.drain(..)
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.close();
        self.ready.extend(self.waiting_dump);
        self.ready
    }

    fn take(&mut self, line: Line) {
        if let Some(group) = self.open.as_mut().filter(|group| group.takes(&line.text)) {
            let is_last = pem::ends(&line.text);
            group.bytes += line.bytes;
            group.lines.push(line);
            if is_last {
                self.close();
            }
            return;
        }
        self.close();
        let kind = match &*line.text {
            text if pem::begins(text) => Kind::Block,
            text if text.starts_with(PRIVATE_MARK) => Kind::Label,
            text if dump::begins(text) && !(self.is_key)(text) => Kind::Dump,
            _ => return self.emit(line.entry()),
        };
        self.open = Some(Group { kind, bytes: line.bytes, lines: vec![line] });
    }

    fn close(&mut self) {
        let Some(group) = self.open.take() else { return };
        let text = group.text();
        let entry = Entry { line: group.lines[0].number, key: Ok(text.clone()), bytes: group.bytes };
        match group.kind {
            Kind::Dump if self.last_block.take().is_some_and(|block| repeats(&text, &block)) => {}
            Kind::Dump => self.ready.extend(self.waiting_dump.replace(entry)),
            Kind::Label => self.emit(entry),
            Kind::Block if !pem::ends(&group.lines[group.lines.len() - 1].text) => self.unended(group),
            Kind::Block => {
                let dump = self
                    .waiting_dump
                    .take_if(|dump| dump.key.as_ref().is_ok_and(|dump| repeats(dump, &text)));
                let is_sound = (self.is_key)(&text) || super::is_marked_private(&text);
                self.emit(entry);
                if !is_sound {
                    // Its BEGIN and its END may be of two blocks, with whole keys between them.
                    let keys = group.lines.into_iter().filter(|line| (self.is_key)(&line.text));
                    self.ready.extend(keys.map(Line::entry));
                }
                self.last_block = dump.is_none().then_some(text);
            }
        }
    }

    /// The block is its BEGIN line and what follows up to the first key. The other lines are read anew.
    fn unended(&mut self, mut group: Group) {
        let first_key = group.lines.iter().skip(1).position(|line| (self.is_key)(&line.text));
        let rest = group.lines.split_off(first_key.map_or(group.lines.len(), |index| index + 1));
        let bytes = group.lines.iter().map(|line| line.bytes).sum();
        self.emit(Entry { line: group.lines[0].number, key: Ok(group.text()), bytes });
        rest.into_iter().for_each(|line| self.take(line));
        self.close();
    }

    fn emit(&mut self, entry: Entry) {
        self.last_block = None;
        self.ready.extend(self.waiting_dump.take());
        self.ready.push(entry);
    }
}

fn repeats(dump: &str, block: &str) -> bool {
    let block = lines(block);
    let bytes = pem::blocks(&block).ok().and_then(|(blocks, _)| blocks.first()?.bytes().ok());
    bytes.is_some_and(|bytes| dump::repeats(&lines(dump), &bytes))
}
