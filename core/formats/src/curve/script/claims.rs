//! The generator, the order, the cofactor and the public keys that a script gives beside its curve.

use super::scope::Binding;
use super::statement::Statement;
use super::text::{assignment, last_bracket};
use super::values::{Evaluator, Number, Value, common_field, names};
use crate::curve::{Claims, FieldText, Point};
use crate::names::folded;

/// The names of a generator, in any case and with any underscores.
const GENERATORS: [&str; 5] = ["g", "gen", "generator", "base", "basepoint"];

pub(super) struct Reader<'a> {
    /// An evaluator that stands where the curve's claims end.
    pub(super) evaluator: Evaluator<'a>,
    /// The position at which they start.
    pub(super) first: usize,
    pub(super) curve: &'a Statement<'a>,
    pub(super) field: &'a FieldText,
}

fn is_public_key(name: &str) -> bool {
    let words = folded(name);
    ["P", "Q"].contains(&name)
        || (words.contains("pub") || words == "pk") && !words.contains("priv") && !words.contains("secret")
}

impl<'a> Reader<'a> {
    fn statements(&self) -> impl Iterator<Item = &'a Statement<'a>> {
        let range = self.first..self.evaluator.place.position;
        self.evaluator.scope.statements.iter().filter(move |statement| range.contains(&statement.position))
    }

    /// The statement that gives a name its last value, and that value's text.
    fn assigned(&self, name: &str) -> Option<(&'a Statement<'a>, &'a str)> {
        match self.evaluator.binding(name)? {
            Binding::Assigned(statement, assignment) if assignment.item.is_none() => {
                Some((statement, assignment.value))
            }
            _ => None,
        }
    }

    pub(super) fn read(&self) -> Claims {
        // What the curve itself needed is no claim, whatever its name.
        let is_free = |name: &&str| {
            let changers = self.evaluator.scope.changers(name, self.evaluator.place);
            let last =
                changers.into_iter().rfind(|statement| statement.position < self.evaluator.place.position);
            last.is_some_and(|last| {
                last.position >= self.first
                    && !last.is_import()
                    && (!last.is_read() || last.name() != Some(name) && last.position == self.curve.position)
            })
        };
        let free: Vec<_> = self.evaluator.scope.names().filter(is_free).collect();
        let named = |wanted: &str| free.iter().copied().find(|name| folded(name) == wanted);
        let integer = |name: Option<&str>| self.attempt(|| self.integer(name?));

        let mut claims = Claims {
            subgroup_order: integer(named("subgrouporder")),
            order: integer(named("order")),
            cofactor: integer(named("cofactor")),
            ..Claims::default()
        };
        // An n is as often a private key, and an h a hash. They are those of SEC 1 if nothing computes with them.
        let is_listed_alone = |name: &str| {
            let uses = self
                .statements()
                .filter(|statement| statement.mentions(name) && !statement.mentions("set_order"));
            free.contains(&name) && uses.count() == 1
        };
        if claims.subgroup_order.is_none()
            && claims.cofactor.is_none()
            && is_listed_alone("n")
            && is_listed_alone("h")
        {
            (claims.subgroup_order, claims.cofactor) =
                self.attempt(|| self.integer("n").zip(self.integer("h"))).unzip();
        }
        claims.curve_order = self.statements().find_map(|statement| self.set_order(statement));
        self.read_points(&free, &mut claims);
        claims
    }

    /// A point that cannot be read is still a claim, so that an audit does not pass without it.
    fn read_points(&self, free: &[&str], claims: &mut Claims) {
        let (mut has_unread_generator, mut has_unread_key) = (false, false);
        for &name in free {
            let is_generator = GENERATORS.contains(&&*folded(name));
            match self.attempt(|| self.point(name, is_generator || is_public_key(name))) {
                Some(point) if is_generator && claims.generator.is_none() => claims.generator = Some(point),
                // A name for the zero claims nothing.
                Some(Point::Infinity) if !is_public_key(name) => {}
                Some(point) => claims.public_keys.push(point),
                None if name != "G" && self.is_integer(name) => {}
                None if is_generator => has_unread_generator = true,
                None => has_unread_key |= is_public_key(name),
            }
        }
        let is_unread = |name: &&&str| self.assigned(name).is_none_or(|(statement, _)| !statement.is_read());
        let of_coordinates = |letter: &str| {
            let [x, y] = ["x", "y"].map(|axis| {
                free.iter().filter(is_unread).find(|name| folded(name) == letter.to_owned() + axis)
            });
            let point = |(x, y): (&&str, &&str)| {
                self.affine(vec![self.evaluator.number(x).ok()?, self.evaluator.number(y).ok()?])
            };
            x.zip(y).map(|pair| self.attempt(|| point(pair)).unwrap_or(Point::Unread))
        };
        if claims.generator.is_none() {
            claims.generator = has_unread_generator.then_some(Point::Unread).or_else(|| of_coordinates("g"));
        }
        claims.public_keys.extend(["p", "q", "pub"].into_iter().filter_map(of_coordinates));
        let hides_point = |statement: &Statement| {
            !statement.is_read() && self.curve.name().is_some_and(|curve| statement.makes_point_of(curve))
        };
        if has_unread_key || claims.generator != Some(Point::Unread) && self.statements().any(hides_point) {
            claims.public_keys.push(Point::Unread);
        }
    }

    /// Whether a variable is a plain integer. That leaves it unread.
    fn is_integer(&self, name: &str) -> bool {
        let mut is_integer = false;
        self.attempt(|| {
            is_integer = self.integer(name).is_some();
            None::<()>
        });
        is_integer
    }

    /// If the claim cannot be read, the statements that it needed stay unread.
    fn attempt<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let unread: Vec<_> =
            self.evaluator.scope.statements.iter().filter(|statement| !statement.is_read()).collect();
        let claim = read();
        if claim.is_none() {
            unread.into_iter().for_each(Statement::mark_unread);
        }
        claim
    }

    fn integer(&self, name: &str) -> Option<String> {
        integer(self.evaluator, name)
    }

    /// Sage's `E.set_order(n)`.
    fn set_order(&self, statement: &'a Statement<'a>) -> Option<String> {
        let (callee, arguments) = last_bracket(statement.text, ['(', ')'])?;
        let order = arguments.first().filter(|_| {
            callee.strip_suffix(".set_order").is_some_and(|curve| Some(curve) == self.curve.name())
        })?;
        self.attempt(|| integer(self.evaluator.at(statement), order)).inspect(|_| statement.mark_read())
    }

    /// A plain pair is a point only under a name that says so.
    fn point(&self, name: &str, may_be_pair: bool) -> Option<Point> {
        let (statement, value) = self.assigned(name)?;
        let evaluator = self.evaluator.at(statement);
        let call = last_bracket(value, ['(', ')']);
        let method = call
            .as_ref()
            .and_then(|(callee, arguments)| Some((callee.strip_prefix(self.curve.name()?)?, &arguments[..])));
        // Sage's `check=False` is how a point off the curve is written.
        let method = method.map(|(method, arguments)| match arguments {
            [coordinates @ .., last] if assignment(last).0 == Some("check") => (method, coordinates),
            _ => (method, arguments),
        });
        statement.mark_read();
        let coordinates = match method {
            Some((".lift_x", &[x])) => {
                return self.coordinate(evaluator.number(x).ok()?).map(Point::Abscissa);
            }
            Some(("" | ".point", &["0"])) => return Some(Point::Infinity),
            Some(("" | ".point", &[list])) => evaluator.value(list).ok()?,
            Some(("", arguments)) => Value::List(
                arguments.iter().map(|argument| evaluator.number(argument).ok()).collect::<Option<_>>()?,
            ),
            _ if may_be_pair => evaluator.value(value).ok()?,
            _ => return None,
        };
        match coordinates {
            Value::List(coordinates) => {
                match coordinates.iter().map(|number| &*number.text).collect::<Vec<_>>()[..] {
                    ["0"] | ["0", "1", "0"] => Some(Point::Infinity),
                    _ => self.affine(coordinates),
                }
            }
            _ => None,
        }
    }

    /// From x and y, and a z of 1 if any.
    fn affine(&self, mut coordinates: Vec<Number>) -> Option<Point> {
        if coordinates.len() == 3 {
            coordinates.pop_if(|z| z.text == "1");
        }
        let [x, y] = <[Number; 2]>::try_from(coordinates).ok()?;
        Some(Point::Affine([self.coordinate(x)?, self.coordinate(y)?]))
    }

    fn coordinate(&self, Number { text, field }: Number) -> Option<String> {
        let generator = self.field.modulus.as_deref().and_then(|modulus| names(modulus).next());
        (common_field(field, Some(self.field.clone())).is_ok_and(|field| field.as_ref() == Some(self.field))
            && is_literal(&text, generator))
        .then_some(text)
    }
}

fn integer(evaluator: Evaluator, text: &str) -> Option<String> {
    evaluator.plain(text).ok().filter(|text| is_literal(text, None) && !text.contains('p'))
}

/// Whether it is arithmetic on numbers and the field's generator, and so no call, string or unknown name.
fn is_literal(text: &str, generator: Option<&str>) -> bool {
    let is_arithmetic = |letter: char| {
        letter.is_ascii_alphanumeric() || letter.is_whitespace() || "_+-*/%^()<".contains(letter)
    };
    !text.is_empty() && text.chars().all(is_arithmetic) && names(text).all(|name| Some(name) == generator)
}
