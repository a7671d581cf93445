//! Many keys in a text: one a line, with blank lines, `#` comments and keys of several lines between.
//!
//! It takes a line at a time, and holds back no more than one key's worth of them. Every line that is not
//! blank or a comment goes into exactly one entry, and a whole END mark counts as the end of a line. The one
//! exception is a dump that shows the key of the block before it again, which that block's entry stands for.

mod group;

use std::ops::RangeInclusive;

use super::private::{self, Follower, Recogniser};
use super::{MAX_BYTES, dump, too_long};
use crate::{Result, content, lines, pem};
use group::{Group, Kind, Line};

const JOINED_TO_END: &str = "this text is joined to the END line of a PEM block; put it on a line of its own";
const STRAY_END: &str = "this END line has no matching BEGIN line";

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The first and the last that it takes, from 1.
    pub lines: RangeInclusive<u64>,
    /// The key's text, or why there is none.
    pub key: Result<String>,
    /// How much of the file it took.
    pub bytes: usize,
}

pub struct KeyList<'a> {
    is_key: &'a dyn Fn(&str) -> bool,
    recognise_private: Recogniser,
    follower: Follower,
    open: Option<Group>,
    /// A dump that the next PEM block may repeat, with its text.
    waiting_dump: Option<(Entry, String)>,
    /// A PEM block that the next dump may repeat.
    last_block: Option<String>,
    ready: Vec<Entry>,
}

impl<'a> KeyList<'a> {
    /// `is_key` tells whether a text is a well-formed public key, valid or not.
    pub fn new(is_key: &'a dyn Fn(&str) -> bool, recognise_private: Recogniser) -> Self {
        Self {
            is_key,
            recognise_private,
            follower: Follower::new(recognise_private),
            open: None,
            waiting_dump: None,
            last_block: None,
            ready: Vec::new(),
        }
    }

    /// Takes a line, which is `None` if it was too long to keep, and gives the entries that are complete.
    pub fn push(&mut self, number: u64, text: Option<&str>, bytes: usize) -> impl Iterator<Item = Entry> {
        match text.filter(|text| text.len() <= MAX_BYTES).map(content) {
            None => {
                self.close();
                self.emit(Entry { lines: number..=number, key: Err(too_long("line")), bytes });
            }
            Some("") => {}
            Some(text) => self.take_text(number, text, bytes),
        }
        self.ready.drain(..)
    }

    /// Takes a line as [`push`](Self::push) does, if it is known to be one whole key. A `#` in it starts no comment.
    pub fn push_key(&mut self, number: u64, text: String, bytes: usize) -> impl Iterator<Item = Entry> {
        self.close();
        self.emit(Entry { lines: number..=number, key: Ok(text), bytes });
        self.ready.drain(..)
    }

    /// Whether the next line may belong to a key of earlier lines.
    pub fn is_inside_key(&self) -> bool {
        self.open.is_some() || self.follower.is_following()
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.close();
        self.release_dump();
        self.ready
    }

    fn take_text(&mut self, number: u64, text: &str, bytes: usize) {
        let Some((mark, rest)) = pem::split_after_end(text) else {
            let line = self.line(number, text, bytes);
            return self.take(line);
        };
        let mark = self.line(number, mark, mark.len());
        let rest = self.line(number, content(rest), bytes.saturating_sub(mark.bytes));
        self.take(mark);
        if pem::has_begin_mark(&rest.text) {
            return self.take(rest);
        }
        // Nothing says that this is a public key, and a bare private key of X25519 would pass for one.
        let is_private = private::is_within(&rest.text, self.recognise_private);
        self.emit(rest.refused(if is_private { private::FOUND } else { JOINED_TO_END }));
    }

    fn line(&mut self, number: u64, text: &str, bytes: usize) -> Line {
        Line { number, text: text.into(), bytes, is_private: self.follower.continues(text) }
    }

    fn take(&mut self, line: Line) {
        if self.open.as_ref().is_some_and(|group| !group.takes(&line)) {
            self.close();
        }
        let kind = match (&self.open, &*line.text) {
            (Some(group), _) => group.kind,
            (_, text) if pem::has_begin_mark(text) => Kind::Block,
            (_, text) if pem::has_private_mark(text) => return self.emit(line.refused(private::FOUND)),
            (_, text) if pem::has_end_mark(text) => return self.emit(line.refused(STRAY_END)),
            (_, text) if text.contains(private::MARK) => Kind::Label,
            (_, text) if dump::begins(text) && !(self.is_key)(text) => Kind::Dump,
            _ => return self.emit(line.entry()),
        };
        let group = self.open.get_or_insert_with(|| Group::new(kind));
        group.push(line);
        if group.is_ended_block() {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(group) = self.open.take() else { return };
        match group.kind {
            Kind::Block if group.is_ended_block() => self.close_block(group),
            Kind::Block => self.close_unended(group),
            Kind::Dump => self.close_dump(&group),
            Kind::Label => self.emit(group.entry(Err(private::FOUND.into()))),
        }
    }

    fn close_dump(&mut self, group: &Group) {
        let text = group.text();
        if !self.last_block.take().is_some_and(|block| repeats(&text, &block)) {
            self.release_dump();
            self.waiting_dump = Some((group.entry(Ok(text.clone())), text));
        }
    }

    fn close_block(&mut self, group: Group) {
        let text = group.text();
        if !(self.is_key)(&text) && group.is_misjoined(self.is_key) {
            return self.close_unended(group);
        }
        let mut entry = group.entry(group.block_text());
        let dump = self.waiting_dump.take_if(|(_, dump)| repeats(dump, &text));
        if let Some((dump, _)) = &dump {
            entry.lines = *dump.lines.start()..=*entry.lines.end();
            entry.bytes += dump.bytes;
        }
        self.emit(entry);
        self.last_block = dump.is_none().then_some(text);
    }

    /// The lines after the block's body are read anew.
    fn close_unended(&mut self, mut group: Group) {
        let rest = group.split_after_body(self.is_key);
        let last = group.lines[group.lines.len() - 1].number;
        self.emit(group.entry(Err(format!("{}; it is taken to end with line {last}", pem::UNENDED))));
        rest.into_iter().for_each(|line| self.take(line));
        self.close();
    }

    fn release_dump(&mut self) {
        self.ready.extend(self.waiting_dump.take().map(|(entry, _)| entry));
    }

    fn emit(&mut self, entry: Entry) {
        self.last_block = None;
        self.release_dump();
        self.ready.push(entry);
    }
}

fn repeats(dump: &str, block: &str) -> bool {
    let block = lines(block);
    let bytes = pem::blocks(&block).ok().and_then(|(blocks, _)| blocks.first()?.bytes().ok());
    bytes.is_some_and(|bytes| dump::repeats(&lines(dump), &bytes))
}
