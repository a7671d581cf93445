//! A script as statements: what each assigns, what else it may change, and the blocks that it lies in.

use std::cell::Cell;

use super::text::{MAX_SHOWN_NAME, is_name, last_bracket, words};
use crate::Result;
use crate::curve::split_outside_brackets;

/// With the limit on a text, these bound the work.
const MAX_STATEMENTS: usize = 1024;
const MAX_BLOCKS: usize = 32;
/// What these run or import may assign any name.
const RUNS_CODE: [&str; 9] =
    ["exec", "eval", "globals", "locals", "vars", "load", "attach", "read", "setattr"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    /// A block that runs once at most.
    Branch,
    Loop,
    /// A block that runs at any later time, and has names of its own.
    Function,
}

/// The position of a block's header, and its kind.
pub(super) type Block = (usize, BlockKind);

/// A plain assignment of one name.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    /// The i of Sage's `F.<i> = ...`.
    pub(super) generators: &'a str,
    /// The name's index and the number of names, if the value is a list that several names share out.
    pub(super) item: Option<(usize, usize)>,
}

pub(super) struct Statement<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
    /// The parts of `a, b = b, a` are statements with one position.
    pub(super) position: usize,
    pub(super) assignment: Option<Assignment<'a>>,
    /// The blocks around it, the outermost first. A header lies in its own block.
    pub(super) blocks: Vec<Block>,
    /// PARI assigns inside brackets too, where Python has keyword arguments.
    pub(super) is_pari: bool,
    is_read: Cell<bool>,
}

/// The kind of block that a statement opens, its header, and the statement that follows on its line.
fn header(text: &str, is_pari: bool) -> Option<(BlockKind, &str, &str)> {
    if is_pari {
        let (head, body) = text.split_once('=').filter(|(_, body)| !body.starts_with('='))?;
        let is_function = last_bracket(head.trim(), ['(', ')']).is_some_and(|(name, _)| is_name(name))
            || body.contains("->");
        return is_function.then_some((BlockKind::Function, text, ""));
    }
    let kind = match words(text).next()? {
        "def" | "class" | "async" => BlockKind::Function,
        "for" | "while" => BlockKind::Loop,
        "if" | "elif" | "else" | "try" | "except" | "finally" | "with" | "case" => BlockKind::Branch,
        _ => return None,
    };
    let mut parts = split_outside_brackets(text, |letter| letter == ':').into_iter();
    let mut length = parts.next()?.len();
    // A := in its condition does not end the header.
    while text[length..].starts_with(":=") {
        length += 1 + parts.next()?.len();
    }
    Some((kind, &text[..length], text.get(length + 1..)?.trim()))
}

pub(super) fn split(code: &str, is_pari: bool) -> Result<Vec<Statement<'_>>> {
    let mut statements = Vec::new();
    let mut open: Vec<(usize, Block)> = Vec::new();
    let (mut line, mut indent) = (1, 0);
    let is_continued = Cell::new(false);
    let ends_line = |letter| letter == '\n' && !is_continued.get();
    for whole_line in
        split_outside_brackets(code, |letter| (ends_line(letter), is_continued.set(letter == '\\')).0)
    {
        // An open bracket would hide all that follows it.
        if whole_line.matches(['(', '[', '{']).count() > whole_line.matches([')', ']', '}']).count() {
            return Err(format!("a bracket opens on line {line} and does not close"));
        }
        if !whole_line.trim().is_empty() {
            indent = if is_pari { 0 } else { whole_line.len() - whole_line.trim_start().len() };
            open.retain(|&(header_indent, _)| header_indent < indent);
        }
        for text in split_outside_brackets(whole_line, |letter| letter == ';').into_iter().map(str::trim) {
            let position = statements.len();
            let opened = header(text, is_pari);
            open.extend(opened.map(|(kind, ..)| (indent, (position, kind))));
            if position > MAX_STATEMENTS || open.len() > MAX_BLOCKS {
                return Err(format!(
                    "the script has more than {MAX_STATEMENTS} statements, or nests too deep; give only \
                     the statements that define the curve"
                ));
            }
            let mut add = |text, position, assignment| {
                let blocks = open.iter().map(|&(_, block)| block).collect();
                statements.push(Statement {
                    text,
                    line,
                    position,
                    assignment,
                    blocks,
                    is_pari,
                    is_read: Cell::new(false),
                });
            };
            let (text, position) = opened.map_or((text, position), |(_, head, rest)| {
                add(head, position, None);
                (rest, position + 1)
            });
            match &assignments(text)[..] {
                [] if text.is_empty() => {}
                [] => add(text, position, None),
                parts => parts.iter().take(MAX_STATEMENTS).for_each(|&part| add(text, position, Some(part))),
            }
        }
        line += 1 + whole_line.matches('\n').count();
    }
    Ok(statements)
}

/// The parts between the `=` signs that lie outside brackets and are no part of a comparison.
fn around_assignments(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut start, mut end) = (0, 0);
    for part in split_outside_brackets(text, |letter| letter == '=') {
        end += part.len();
        let (before, after) = text.split_at(end);
        let compares = before.ends_with(['=', '!'])
            || before.ends_with('<') && !before.ends_with("<<")
            || before.ends_with('>') && !before.ends_with(">>") && !before.contains(".<");
        if after.is_empty() || !after.starts_with("==") && !compares {
            parts.push(text[start..end].trim());
            start = end + 1;
        }
        end += 1;
    }
    parts
}

/// The items of `a, b`, `(a, b)` or `[a, b]`, or else the text itself.
fn tuple(text: &str) -> Vec<&str> {
    match last_bracket(text, ['(', ')']).or(last_bracket(text, ['[', ']'])) {
        Some(("", items)) if items.len() > 1 => items,
        _ => split_outside_brackets(text, |letter| letter == ',').into_iter().map(str::trim).collect(),
    }
}

/// What a statement assigns, if all of its targets are plain names.
fn assignments(text: &str) -> Vec<Assignment<'_>> {
    let mut parts = around_assignments(text);
    let value = parts.pop().unwrap_or_default();
    let mut assignments = Vec::new();
    for target in parts {
        let declared = target.strip_suffix('>').and_then(|target| target.split_once(".<"));
        // A type may follow the name.
        let (target, generators) =
            declared.unwrap_or((target.split(':').next().unwrap_or(target).trim(), ""));
        let (names, values) = (tuple(target), tuple(value));
        for (index, &name) in names.iter().enumerate() {
            assignments.push(match names.len() {
                1 => Assignment { name, value, generators, item: None },
                count if count == values.len() => {
                    Assignment { name, value: values[index], generators, item: None }
                }
                count => Assignment { name, value, generators, item: Some((index, count)) },
            });
        }
    }
    if assignments.iter().all(|assignment| is_name(assignment.name)) { assignments } else { Vec::new() }
}

impl<'a> Statement<'a> {
    pub(super) fn name(&self) -> Option<&'a str> {
        self.assignment.map(|assignment| assignment.name)
    }

    pub(super) fn is_import(&self) -> bool {
        self.text.starts_with("from ") || self.text.starts_with("import ")
    }

    /// The innermost function that it lies in.
    pub(super) fn function(&self) -> Option<Block> {
        self.blocks.iter().copied().rfind(|&(_, kind)| kind == BlockKind::Function)
    }

    /// The name of the function or class that it is the header of.
    pub(super) fn defined_name(&self) -> Option<&'a str> {
        let is_header = self.blocks.last() == Some(&(self.position, BlockKind::Function));
        words(self.text).find(|word| is_header && is_name(word) && !["def", "class", "async"].contains(word))
    }

    /// The parts of it that are changed in some other way than by its plain assignment.
    fn other_targets(&self) -> Vec<&'a str> {
        let text = self.text;
        let before_value = |part: &'a str| {
            around_assignments(part).split_last().map_or(Vec::new(), |(_, targets)| targets.into())
        };
        let after = |keyword: &'a str| text.split(keyword).skip(1);
        let mut targets: Vec<_> = self.assignment.iter().map(|assignment| assignment.generators).collect();
        if self.is_pari {
            let mut depth = 0usize;
            let parts_arguments = |letter: char| {
                depth =
                    if letter == '[' { depth + 1 } else { depth.saturating_sub(usize::from(letter == ']')) };
                depth == 0 && "(),;{}".contains(letter)
            };
            let nested = text.split(parts_arguments).skip(usize::from(self.assignment.is_some()));
            targets.extend(nested.flat_map(before_value));
            let steps = ["++", "--"].into_iter().flat_map(|step| text.match_indices(step));
            targets.extend(steps.filter_map(|(end, _)| words(text[..end].trim_end()).last()));
            return targets;
        }
        match words(text).next().unwrap_or_default() {
            "def" | "async" | "del" | "case" => targets.push(text),
            "for" => targets.extend(after("for ").take(1).filter_map(|rest| rest.split(" in ").next())),
            "from" | "import" if !text.starts_with("from sage") => targets.extend(after("import ")),
            "with" | "except" => targets.extend(after(" as ")),
            _ if self.assignment.is_none() => targets.extend(before_value(text)),
            _ => {}
        }
        targets.extend(text.match_indices(":=").filter_map(|(end, _)| words(text[..end].trim_end()).last()));
        targets
    }

    /// Every name that it may change, apart from the one that it plainly assigns.
    pub(super) fn changed_names(&self) -> impl Iterator<Item = &'a str> {
        self.other_targets().into_iter().flat_map(words).filter(|word| is_name(word))
    }

    /// The names that it lets a function assign outside itself.
    pub(super) fn global_names(&self) -> impl Iterator<Item = &'a str> {
        let names = ["global ", "nonlocal "].into_iter().find_map(|keyword| self.text.strip_prefix(keyword));
        words(names.unwrap_or_default()).filter(|word| is_name(word))
    }

    pub(super) fn may_change_any_name(&self) -> bool {
        let words: Vec<_> = [""].into_iter().chain(words(self.text)).chain([""]).collect();
        let runs_code = |call: &[&str]| {
            call[2].starts_with('(')
                && (call[1] == "inject_variables" || !call[0].ends_with('.') && RUNS_CODE.contains(&call[1]))
        };
        self.is_import() && self.text.ends_with('*') && !self.text.starts_with("from sage")
            || words.windows(3).any(runs_code)
    }

    /// Whether it may give the name another value. Setting a part of it, as PARI's `E[16][1] = n` does, is not that.
    pub(super) fn rebinds(&self, name: &str) -> bool {
        self.name() == Some(name)
            || self.other_targets().into_iter().any(|target| {
                let words: Vec<_> = words(target).chain([""]).collect();
                words.windows(2).any(|pair| pair[0] == name && !pair[1].starts_with(['[', '.', '(']))
            })
    }

    /// Whether it lets a list of Python out of sight, so that its items may change.
    pub(super) fn may_change_items(&self, list: &str) -> bool {
        let words: Vec<_> = words(self.text).chain([""]).collect();
        let only_reads = ["print", "assert"].contains(&words[0]) && !self.text.contains(&format!("{list}."));
        !self.is_pari
            && !only_reads
            && self.assignment.is_none_or(|assignment| assignment.item.is_none() || assignment.value != list)
            && words.windows(2).any(|pair| pair[0] == list && !pair[1].starts_with('['))
    }

    pub(super) fn mentions(&self, name: &str) -> bool {
        let text = self.assignment.map_or([self.text, ""], |assignment| [assignment.name, assignment.value]);
        text.into_iter().flat_map(words).any(|word| word == name)
    }

    /// Whether it makes a point of this curve from coordinates.
    pub(super) fn makes_point_of(&self, curve: &str) -> bool {
        let text = self.assignment.map_or(self.text, |assignment| assignment.value);
        let words: Vec<_> = words(text).chain(["", ""]).collect();
        words.windows(3).any(|call| {
            call[0] == curve
                && (call[1].starts_with('(') || call[1] == "." && ["point", "lift_x"].contains(&call[2]))
        })
    }

    pub(super) fn mark_read(&self) {
        self.is_read.set(true);
    }

    pub(super) fn mark_unread(&self) {
        self.is_read.set(false);
    }

    pub(super) fn is_read(&self) -> bool {
        self.is_read.get()
    }

    /// Where it is, for people.
    pub(super) fn place(&self) -> String {
        match self.name().or(self.defined_name()).filter(|name| name.len() <= MAX_SHOWN_NAME) {
            Some(name) => format!("{name} on line {}", self.line),
            None => format!("a statement on line {}", self.line),
        }
    }
}
