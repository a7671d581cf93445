//! Which statement gives a name its value at some place of a script.
//!
//! Only straight lines are followed. If a branch, a loop, a function or imported code may have changed a name, the
//! answer is the line that may have.

use std::collections::{BTreeMap, BTreeSet};

use super::statement::{Assignment, Block, BlockKind, Statement};
use super::text::{last_bracket, words};

/// A place in the script. What has an earlier position has run.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) position: usize,
    pub(super) blocks: &'a [Block],
}

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Assigned(&'a Statement<'a>, Assignment<'a>),
    /// The generator of the field that this assigns.
    Generator(&'a Statement<'a>, Assignment<'a>),
    /// The variable of a polynomial ring. It stays a name.
    Symbol(&'a Statement<'a>),
    /// This line may change it, in a way that is not followed.
    Lost(usize),
}

pub(super) struct Scope<'a> {
    pub(super) statements: &'a [Statement<'a>],
    /// For each name, the statements that may change it, in order.
    changers: BTreeMap<&'a str, Vec<&'a Statement<'a>>>,
    globals: BTreeSet<&'a str>,
    wild: Vec<&'a Statement<'a>>,
}

impl<'a> Statement<'a> {
    pub(super) fn start(&self) -> Place<'_> {
        Place { position: self.position, blocks: &self.blocks }
    }

    fn declares_symbols(&self) -> bool {
        let value = self.assignment.map_or(self.text, |assignment| assignment.value);
        let callee = last_bracket(value, ['(', ')']).map_or("", |(callee, _)| callee);
        value.ends_with("[]") && value != "[]"
            || ["polygen", "PolynomialRing", "var"].contains(&callee)
            || value.ends_with(").gen()") && value.starts_with("PolynomialRing(")
    }
}

impl<'a> Scope<'a> {
    pub(super) fn new(statements: &'a [Statement<'a>]) -> Self {
        let mut changers = BTreeMap::<_, Vec<_>>::new();
        for statement in statements {
            let names: BTreeSet<_> =
                statement.changed_names().chain(statement.name()).chain(statement.defined_name()).collect();
            names.into_iter().for_each(|name| changers.entry(name).or_default().push(statement));
        }
        Self {
            statements,
            changers,
            globals: statements.iter().flat_map(Statement::global_names).collect(),
            wild: statements.iter().filter(|statement| statement.may_change_any_name()).collect(),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.changers.keys().copied()
    }

    /// Whether a statement that changes the name changes what the name means at this place.
    fn reaches(&self, statement: &Statement, name: &str, place: Place) -> bool {
        statement.function().is_none_or(|function| place.blocks.contains(&function))
            || statement.is_pari
            || self.globals.contains(name)
            || statement.defined_name() == Some(name)
    }

    /// The statements that may change what the name means at this place.
    pub(super) fn changers(&self, name: &str, place: Place) -> Vec<&'a Statement<'a>> {
        let all = self.changers.get(name).into_iter().flatten().copied();
        all.filter(|statement| self.reaches(statement, name, place)).collect()
    }

    /// What a name stands for at a place. `None` for a name that the script has not assigned.
    pub(super) fn binding(&self, name: &str, place: Place) -> Option<Binding<'a>> {
        let changers = self.changers(name, place);
        let lost = |statement: &Statement| Some(Binding::Lost(statement.line));
        let repeats = |blocks: &[Block]| blocks.iter().any(|&(_, kind)| kind != BlockKind::Branch);
        let Some(&last) = changers.iter().rfind(|statement| statement.position < place.position) else {
            return changers.first().filter(|_| repeats(place.blocks)).and_then(|later| lost(later));
        };
        let Some(entered) = place.blocks.strip_prefix(&last.blocks[..]) else { return lost(last) };
        // What comes later has run too by a loop's second round, or when a function is called.
        let interferes = |other: &&&Statement| {
            let is_called = other.function().is_some_and(|function| !place.blocks.contains(&function));
            other.position != last.position
                && (repeats(entered) && other.position > last.position
                    || is_called && other.position < place.position && other.defined_name() != Some(name))
        };
        let is_between = |other: &&&Statement| (last.position + 1..place.position).contains(&other.position);
        let wild = self.wild.iter().find(|other| interferes(other) || is_between(other));
        if let Some(other) = changers.iter().find(interferes).or(wild) {
            return lost(other);
        }
        let is_generator = |assignment: &Assignment| words(assignment.generators).any(|word| word == name);
        Some(match last.assignment {
            Some(_) if last.declares_symbols() => Binding::Symbol(last),
            Some(assignment) if is_generator(&assignment) => Binding::Generator(last, assignment),
            Some(assignment) if assignment.name == name => Binding::Assigned(last, assignment),
            _ => Binding::Lost(last.line),
        })
    }

    /// The line that may change the items of the list that this statement assigns, before this place.
    pub(super) fn item_changer(&self, list: &Statement, name: &str, place: Place) -> Option<usize> {
        let may_run = |other: &&Statement| {
            let is_between = (list.position + 1..place.position).contains(&other.position);
            ![list.position, place.position].contains(&other.position)
                && (is_between || other.function().is_some() || place.blocks.len() > list.blocks.len())
        };
        self.statements
            .iter()
            .filter(may_run)
            .find(|other| other.may_change_items(name))
            .map(|other| other.line)
    }
}
