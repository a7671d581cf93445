//! Sage's `EllipticCurve` and PARI's `ellinit`, with the assignments that they depend on. Nothing is run: a statement
//! that could change the curve in a way that is not followed here is refused, and any other is listed as unread.

mod claims;
mod scope;
mod statement;
mod text;
mod values;

use std::cell::Cell;

use super::{Definition, Equation, FieldText, Written};
use crate::Result;
use scope::{Place, Scope};
use statement::Statement;
pub(super) use text::words;
use text::{MAX_SHOWN_NAME, is_name, last_bracket};
use values::{Evaluator, Value, common_field, names, on_line};

const CONSTRUCTORS: [&str; 2] = ["EllipticCurve", "ellinit"];
const MAX_LISTED_CURVES: usize = 8;

pub(super) fn defines_curve(text: &str) -> bool {
    CONSTRUCTORS.iter().any(|name| text.contains(name))
}

pub(super) fn assigns(line: &str) -> bool {
    text::assignment(line).0.is_some()
}

fn with_statements<T>(text: &str, work: impl FnOnce(&[Statement]) -> Result<T>) -> Result<T> {
    let is_pari = crate::lines(text).iter().any(|line| line.contains("ellinit"));
    work(&statement::split(&text::code(text, is_pari), is_pari)?)
}

/// The statements that make a curve. Those inside a function count only if there is no other.
fn curves<'a>(statements: &'a [Statement<'a>]) -> Vec<&'a Statement<'a>> {
    let makes_curve = |statement: &&Statement| {
        let words: Vec<_> = words(call(statement)).collect();
        words.windows(2).any(|pair| CONSTRUCTORS.contains(&pair[0]) && pair[1].trim_start().starts_with('('))
            && !statement.is_import()
    };
    let (inner, outer): (Vec<_>, Vec<_>) =
        statements.iter().filter(makes_curve).partition(|statement| statement.function().is_some());
    if outer.is_empty() { inner } else { outer }
}

fn call<'a>(statement: &Statement<'a>) -> &'a str {
    statement.assignment.map_or(statement.text.trim_start_matches("return "), |assignment| assignment.value)
}

/// How many curves a text makes, if it is a script.
pub(super) fn count(text: &str) -> usize {
    if defines_curve(text) {
        with_statements(text, |statements| Ok(curves(statements).len())).unwrap_or(0)
    } else {
        0
    }
}

/// `choice` is the name or the number of one of its curves.
pub(super) fn read(text: &str, choice: Option<&str>) -> Result<Written> {
    with_statements(text, |statements| {
        let curves = curves(statements);
        let index = choose(&curves, choice)?;
        let (curve, scope, work) = (curves[index], Scope::new(statements), Cell::new(0));
        let evaluator = Evaluator::new(&scope, curve.start(), &work);
        let (field, equation) = constructed(evaluator, call(curve)).map_err(on_line(curve))?;
        curve.mark_read();

        let replaces = |name| {
            let mut changers = scope.changers(name, curve.start()).into_iter();
            changers.find(|other| other.position > curve.position && other.rebinds(name))
        };
        let replacement = curve.name().and_then(replaces);
        if let Some(other) = replacement.filter(|_| choice.is_none()) {
            return Err(format!(
                "line {} may replace the curve, so the script has more than one curve; remove that line, or select 1",
                other.line
            ));
        }
        // With several curves, what is claimed of one stands between it and the next.
        let first = if curves.len() > 1 && index > 0 { curve.position } else { 0 };
        let end = curves.get(index + 1).into_iter().chain(&replacement).map(|other| other.position).min();
        let end = Place { position: end.unwrap_or(usize::MAX), ..curve.start() };
        let evaluator = Evaluator::new(&scope, end, &work);
        let claims = claims::Reader { evaluator, first, curve, field: &field }.read().admit()?;

        let is_listed = |statement: &&Statement| {
            let is_in_sight = statement.function().is_none_or(|function| {
                curve.blocks.contains(&function) != (function.0 == statement.position)
            });
            !statement.is_read() && !statement.is_import() && is_in_sight
        };
        let unread = statements.iter().filter(is_listed).map(Statement::place).collect();
        Ok(Written { claims, unread, ..Definition::Coefficients(field, equation).into() })
    })
}

fn choose(curves: &[&Statement], choice: Option<&str>) -> Result<usize> {
    let is_chosen = |&index: &usize| {
        choice.is_none_or(|choice| curves[index].name() == Some(choice) || choice.parse() == Ok(index + 1))
    };
    let places =
        || curves.iter().take(MAX_LISTED_CURVES).map(|curve| curve.place()).collect::<Vec<_>>().join(", ");
    match (0..curves.len()).filter(is_chosen).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        _ if curves.is_empty() => Err("the script defines no curve".into()),
        [] => Err(format!("no curve of the script has that name or number; it has {}", places())),
        _ => Err(format!(
            "the script defines more than one curve: {}; select one by its name or number",
            places()
        )),
    }
}

fn constructed(evaluator: Evaluator, call: &str) -> Result<(FieldText, Equation<String>)> {
    let usage = "write EllipticCurve(GF(p), [a, b]) or ellinit([a, b], p), with two coefficients or five";
    let (_, arguments) = last_bracket(call, ['(', ')'])
        .filter(|(name, arguments)| CONSTRUCTORS.contains(name) && arguments.len() <= 2)
        .filter(|(name, _)| evaluator.binding(name).is_none())
        .ok_or(usage)?;
    let mut field = None;
    let mut stated = None;
    let mut ainvs = Vec::new();
    for argument in arguments {
        match evaluator.value(argument)? {
            Value::List(items) if ainvs.is_empty() && !items.is_empty() => {
                for item in items {
                    ainvs.push(item.text);
                    field = common_field(field, item.field)?;
                }
            }
            Value::Field(own) if stated.is_none() => stated = Some(own),
            Value::Number(number) if !ainvs.is_empty() => {
                stated = Some(number.field.unwrap_or_else(|| FieldText::modulo(&number.text)));
            }
            _ => return Err(usage.into()),
        }
    }
    let field =
        common_field(field, stated.clone())?.ok_or("the curve has no finite field; give it a prime")?;
    if stated.is_some_and(|stated| stated != field) {
        return Err("the script writes the curve's field in two ways; use one".into());
    }
    // Over a prime field no name stands for an element.
    let is_prime_field = field == FieldText::modulo(&field.p);
    let of_coefficients = ainvs.iter().filter(|_| is_prime_field).flat_map(|text| names(text));
    if let Some(name) = words(&field.p).filter(|word| is_name(word)).chain(of_coefficients).next() {
        let name = if name.len() <= MAX_SHOWN_NAME { name } else { "a name" };
        return Err(format!(
            "{name} has no value in the script; assign it before the curve, and write hex with 0x"
        ));
    }
    Ok((field, Equation::of_ainvs(ainvs).ok_or(usage)?))
}
