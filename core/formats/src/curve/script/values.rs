//! The numbers, lists and fields that the expressions of a script stand for.
//!
//! A variable is evaluated only when the curve or a claim needs it, so the rest are known to be unread.

use std::cell::Cell;

use super::scope::{Binding, Place, Scope};
use super::statement::{Assignment, Statement};
use super::text::{assignment, is_name, last_bracket, words};
use crate::Result;
use crate::curve::{FieldText, MAX_BYTES, split_outside_brackets};

const FIELDS: [&str; 2] = ["GF", "FiniteField"];
/// The integers modulo n, which are no field of n elements unless n is a prime.
const RINGS: [&str; 3] = ["Zmod", "Integers", "IntegerModRing"];
/// The options of `GF` that do not change the field.
const HINTS: [&str; 5] = ["proof", "impl", "implementation", "check_prime", "check_irreducible"];
/// These bound the stack, and the work of writing variables out.
const MAX_DEPTH: usize = 48;
const MAX_WORK: usize = 16 * MAX_BYTES;
const NEEDS_MODULUS: &str =
    "the script does not give the field's modulus; add it, as in GF(p^2, modulus=x^2+1)";

/// An expression with no variable of the script in it, and the field that it was put in.
pub(super) struct Number {
    pub(super) text: String,
    pub(super) field: Option<FieldText>,
}

pub(super) enum Value {
    Number(Number),
    Field(FieldText),
    List(Vec<Number>),
}

/// Evaluates expressions at one place of a script.
#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) place: Place<'a>,
    depth: usize,
    work: &'a Cell<usize>,
}

/// The field in which elements of these two meet. One may be the other's prime field.
pub(super) fn common_field(first: Option<FieldText>, second: Option<FieldText>) -> Result<Option<FieldText>> {
    match (first, second) {
        (Some(first), Some(second)) if first == second || first == FieldText::modulo(&second.p) => {
            Ok(Some(second))
        }
        (Some(first), Some(second)) if second == FieldText::modulo(&first.p) => Ok(Some(first)),
        (Some(_), Some(_)) => Err("the script writes the curve's field in two ways; use one".into()),
        (first, second) => Ok(first.or(second)),
    }
}

/// Adds the line to a cause that has none.
pub(super) fn on_line(statement: &Statement) -> impl Fn(String) -> String {
    let line = statement.line;
    move |cause| if cause.starts_with("line ") { cause } else { format!("line {line}: {cause}") }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, place: Place<'a>, work: &'a Cell<usize>) -> Self {
        Self { scope, place, depth: 0, work }
    }

    pub(super) fn at(self, statement: &'a Statement<'a>) -> Self {
        Self { place: statement.start(), ..self }
    }

    pub(super) fn binding(self, name: &str) -> Option<Binding<'a>> {
        self.work.set(self.work.get() + self.scope.statements.len() / 8);
        self.scope.binding(name, self.place)
    }

    /// Evaluates a text, and marks the statements that it needs as read.
    pub(super) fn value(self, text: &str) -> Result<Value> {
        self.value_in(text, None)
    }

    /// `generator` is the name that the statement gives the generator of a field.
    fn value_in(self, text: &str, generator: Option<&str>) -> Result<Value> {
        self.work.set(self.work.get() + text.len() + 1);
        if self.depth == MAX_DEPTH || self.work.get() > MAX_WORK {
            return Err("the script nests too deep".into());
        }
        Self { depth: self.depth + 1, ..self }
            .evaluate(text.trim_matches(|c: char| c == '\\' || c.is_whitespace()), generator)
    }

    fn assigned(
        self,
        statement: &'a Statement<'a>,
        Assignment { value, generators, item, .. }: Assignment,
    ) -> Result<Value> {
        statement.mark_read();
        let generator = Some(generators.trim()).filter(|name| !name.is_empty());
        let value = match (self.at(statement).value_in(value, generator), item) {
            (Ok(Value::List(mut items)), Some((index, count))) if items.len() == count => {
                Ok(Value::Number(items.swap_remove(index)))
            }
            (Ok(_), Some(_)) => Err("the assignment does not have one value for each name".into()),
            (value, _) => value,
        };
        value.map_err(on_line(statement))
    }

    fn variable(self, name: &str) -> Result<Value> {
        let changed = |line| {
            Err(format!(
                "line {line} may change {name:.16}, in a way that cannot be evaluated without running \
                 the script; write its value"
            ))
        };
        match self.binding(name) {
            Some(Binding::Assigned(statement, assignment)) => match self.assigned(statement, assignment)? {
                list @ Value::List(_) => {
                    self.work.set(self.work.get() + MAX_BYTES / 4);
                    self.scope.item_changer(statement, name, self.place).map_or(Ok(list), changed)
                }
                value => Ok(value),
            },
            Some(Binding::Generator(statement, assignment)) => match self.assigned(statement, assignment)? {
                Value::Field(field) => Ok(Value::Number(Number { text: name.into(), field: Some(field) })),
                _ => changed(statement.line),
            },
            Some(Binding::Lost(line)) => changed(line),
            symbol => {
                if let Some(Binding::Symbol(statement)) = symbol {
                    statement.mark_read();
                }
                Ok(Value::Number(Number { text: name.into(), field: None }))
            }
        }
    }

    fn evaluate(self, text: &str, generator: Option<&str>) -> Result<Value> {
        if is_name(text) {
            return self.variable(text);
        }
        let list = |items: &[&str]| {
            items.iter().map(|item| self.number(item)).collect::<Result<_>>().map(Value::List)
        };
        match (last_bracket(text, ['[', ']']), last_bracket(text, ['(', ')'])) {
            (Some(("", items)), _) => list(&items),
            (_, Some(("", items))) if items.len() > 1 => list(&items),
            (_, Some((callee, arguments))) if operand(text) == text => {
                self.call(callee, &arguments, generator)
            }
            (Some((list, index)), _) if operand(text) == text => {
                match (self.value(list)?, index.concat().parse::<usize>()) {
                    // PARI counts from 1.
                    (Value::List(items), Ok(index)) => {
                        let index = index.wrapping_sub(usize::from(self.scope.statements[0].is_pari));
                        items
                            .into_iter()
                            .nth(index)
                            .map(Value::Number)
                            .ok_or("the list has no such item".into())
                    }
                    _ => Err("only a list of numbers may have an index, which must be written out".into()),
                }
            }
            _ => self.scaled_list(text).unwrap_or_else(|| self.expanded(text)),
        }
    }

    /// PARI's `[a, b]*Mod(1, p)`.
    fn scaled_list(self, text: &str) -> Option<Result<Value>> {
        let [first, second] = split_outside_brackets(text, |letter| letter == '*')[..] else { return None };
        let is_list = |text: &str| matches!(last_bracket(text.trim(), ['[', ']']), Some(("", _)));
        let (list, unit) =
            if is_list(first) { (first, second) } else { is_list(second).then_some((second, first))? };
        Some(self.number(unit).and_then(|unit| match self.value(list)? {
            Value::List(items) if unit.text == "1" && unit.field.is_some() => {
                let within = |item: Number| {
                    Ok(Number { field: common_field(item.field, unit.field.clone())?, ..item })
                };
                items.into_iter().map(within).collect::<Result<_>>().map(Value::List)
            }
            _ => Err("a list may only be multiplied by Mod(1, p)".into()),
        }))
    }

    fn call(self, callee: &str, arguments: &[&str], generator: Option<&str>) -> Result<Value> {
        let field_of = |text: &str| match self.value(text)? {
            Value::Field(field) => Ok(field),
            _ => Err(format!(
                "{:.24} cannot be evaluated, since the script is read and never run; write its value",
                callee.rsplit('.').next().unwrap_or(callee)
            )),
        };
        let modulo = |p| Ok::<_, String>(FieldText::modulo(unbracketed(&self.plain(p)?)));
        // A name that the script has assigned no longer stands for Sage's function.
        let function = if self.binding(callee).is_none() { callee } else { "" };
        match (function, callee.rsplit_once('.').filter(|(_, method)| is_name(method)), arguments) {
            ("Mod" | "mod", _, &[value, p]) => self.element(modulo(p)?, value),
            ("Integer" | "ZZ" | "int", _, &[value]) => self.value(value),
            ("pow", _, &[base, exponent]) => self.expanded(&format!("({base})^({exponent})")),
            (_, _, &[p]) if RINGS.contains(&function) => modulo(p).map(Value::Field),
            (_, _, [order, options @ ..]) if FIELDS.contains(&function) => {
                self.field(order, options, generator).map(Value::Field)
            }
            (_, Some((base, "extension")), [modulus, options @ ..]) => {
                self.extension(field_of(base)?, modulus, options, generator).map(Value::Field)
            }
            (_, Some((field, "gen")), []) => {
                let field = field_of(field)?;
                Ok(Value::Number(Number { text: generator_of(&field)?.into(), field: Some(field) }))
            }
            (_, None, &[value]) => self.element(field_of(callee)?, value),
            _ => field_of("").and(Err("a field must be called with one value, as in F(3)".into())),
        }
    }

    /// `F(5)`, or `F([1, 2])` for 1 + 2i.
    fn element(self, field: FieldText, value: &str) -> Result<Value> {
        let (text, own) = match self.value(value)? {
            Value::Number(Number { text, field }) => (text, field),
            Value::List(terms) => {
                let own = terms.iter().try_fold(None, |own, term| common_field(own, term.field.clone()))?;
                (polynomial(&terms, generator_of(&field)?), own)
            }
            Value::Field(_) => return Err("a field must be called with a number or a list".into()),
        };
        Ok(Value::Number(Number { text, field: common_field(own, Some(field))? }))
    }

    /// An expression, with the value of each variable and call in brackets in its place.
    fn expanded(self, expression: &str) -> Result<Value> {
        let mut number = Number { text: String::new(), field: None };
        let mut rest = expression;
        while let Some(word) = words(rest).next() {
            let operand = if is_name(word) { operand(rest) } else { word };
            rest = &rest[operand.len()..];
            if !is_name(word) || operand == expression && operand != word {
                number.text += &operand.replace("\\\n", " ");
                continue;
            }
            let Number { text, field } = self.number(operand)?;
            number.text.extend(if text == operand { ["", &text, ""] } else { ["(", &text, ")"] });
            number.field = common_field(number.field, field)?;
        }
        if self.scope.statements[0].is_pari {
            number.text = number.text.replace('\\', "//");
        }
        if number.field.is_some()
            && (expression.contains("//") || expression.contains(['%', '\\']) && !expression.contains("\\\n"))
        {
            return Err(
                "// and % can be evaluated only on integers, and not on the elements of a field".into()
            );
        }
        Ok(Value::Number(number))
    }

    pub(super) fn number(self, text: &str) -> Result<Number> {
        match self.value(text)? {
            Value::Number(number) => Ok(number),
            _ => Err("a list or a field stands where a number is needed".into()),
        }
    }

    /// A number that is in no field.
    pub(super) fn plain(self, text: &str) -> Result<String> {
        match self.value(text)? {
            Value::Number(Number { text, field: None }) => Ok(text),
            _ => Err(
                "inside a field's definition or Mod, a number must be an integer, and not a field element"
                    .into(),
            ),
        }
    }

    /// From the arguments of `GF`.
    fn field(self, order: &str, options: &[&str], generator: Option<&str>) -> Result<FieldText> {
        let (name, modulus) = field_options(options, generator)?;
        let field = match self.value(order)? {
            Value::Number(Number { text, field: None }) => FieldText::of_size(&unbracketed_exponent(&text)),
            Value::List(pair) if pair.len() == 2 => {
                FieldText { degree: Some(pair[1].text.clone()), ..FieldText::modulo(&pair[0].text) }
            }
            _ => return Err("a field's size must be a plain number".into()),
        };
        // Only one spelling of a prime compares equal to the others, that without the brackets of its variable.
        let field = FieldText { p: unbracketed(&field.p).into(), ..field };
        modulus.map_or(Ok(field.clone()), |modulus| field.with_modulus(self.modulus(modulus, name)?))
    }

    /// From the arguments of `extension`, of which the first is a modulus or a degree.
    fn extension(
        self,
        base: FieldText,
        modulus: &str,
        options: &[&str],
        generator: Option<&str>,
    ) -> Result<FieldText> {
        let (name, None) = field_options(options, generator)? else {
            return Err("the extension has two moduli".into());
        };
        if base != FieldText::modulo(&base.p) {
            return Err(
                "an extension of an extension is not supported; give one modulus over the prime field".into(),
            );
        }
        Ok(match self.plain(modulus).ok().filter(|degree| names(degree).next().is_none()) {
            Some(degree) => FieldText { degree: Some(degree), ..base },
            None => FieldText { modulus: Some(self.modulus(modulus, name)?), ..base },
        })
    }

    /// A modulus is rewritten in the generator's name, which the coefficients use.
    fn modulus(self, text: &str, generator: Option<&str>) -> Result<String> {
        let generator = generator
            .filter(|name| is_name(name))
            .ok_or("give the field's generator a name, as in F.<i> = GF(...)")?;
        let unclear = || "write the modulus out, as a polynomial in one variable".to_owned();
        match self.value(text)? {
            Value::List(terms) if terms.iter().all(|term| names(&term.text).next().is_none()) => {
                Ok(polynomial(&terms, generator))
            }
            Value::Number(Number { text, .. }) if !text.contains(['\'', '"']) => {
                let mut variables = names(&text);
                let variable = variables.next().filter(|first| variables.all(|other| other == *first));
                let variable = variable.ok_or_else(unclear)?;
                Ok(words(&text).map(|word| if word == variable { generator } else { word }).collect())
            }
            _ => Err(unclear()),
        }
    }
}

/// The generator's name and the modulus among the options of a field.
fn field_options<'t>(
    options: &[&'t str],
    generator: Option<&'t str>,
) -> Result<(Option<&'t str>, Option<&'t str>)> {
    let (mut name, mut modulus) = (generator, None);
    for (index, option) in options.iter().enumerate() {
        match (index, assignment(option)) {
            (_, (Some("name" | "names"), value)) | (0, (None, value)) if value.contains(['\'', '"']) => {
                name = generator.or(Some(value.trim_matches(['\'', '"', '(', ')', ','])));
            }
            (_, (Some("modulus"), value)) | (1, (None, value)) if modulus.is_none() => modulus = Some(value),
            (_, (Some(hint), _)) if HINTS.contains(&hint) => {}
            _ => {
                return Err(
                    "GF takes a size, a name and a modulus, as in GF(431^2, \"i\", modulus=x^2+1)".into()
                );
            }
        }
    }
    Ok((name, modulus))
}

fn generator_of(field: &FieldText) -> Result<&str> {
    field.modulus.as_deref().and_then(|modulus| names(modulus).next()).ok_or(NEEDS_MODULUS.into())
}

fn polynomial(terms: &[Number], variable: &str) -> String {
    let term = |(degree, term): (usize, &Number)| format!("+({})*{variable}^{degree}", term.text);
    terms.iter().enumerate().map(term).collect()
}

/// The name that a text starts with, and the calls, indices and members that follow it.
fn operand(text: &str) -> &str {
    let parts =
        split_outside_brackets(text, |letter| !letter.is_ascii_alphanumeric() && !"_.".contains(letter));
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) { parts[0] } else { "" }
}

/// The names in an expression, but for p.
pub(super) fn names(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| is_name(word) && *word != "p")
}

fn unbracketed(text: &str) -> &str {
    match last_bracket(text, ['(', ')']) {
        Some(("", items)) if items.len() == 1 => items[0],
        _ => text,
    }
}

/// p^(2) as p^2, which is how a variable in the exponent was expanded.
fn unbracketed_exponent(text: &str) -> String {
    match last_bracket(text, ['(', ')']) {
        Some((base, items)) if base.ends_with('^') || base.ends_with("**") => match items[..] {
            [exponent] if exponent.bytes().all(|digit| digit.is_ascii_digit()) => format!("{base}{exponent}"),
            _ => text.into(),
        },
        _ => text.into(),
    }
}
