//! Parameters under their labels, as in `p = 1019` or in what `openssl ecparam -text` prints.

use std::cell::Cell;

use super::script::words;
use super::{
    BINARY_FIELD, Claims, Definition, Equation, FieldText, MAX_BYTES, Point, Written, split_outside_brackets,
};
use crate::names::folded;
use crate::{Result, bytes, content};

/// The most items in a listing. With the limit on a value's length, this bounds the work.
const MAX_ITEMS: usize = 128;
/// A longer label is not shown, since it could be the hex of a private key.
const MAX_LABEL_BYTES: usize = 16;
const SQUARES: [&str; 6] = ["y^2", "y²", "y**2", "Y^2", "Y²", "Y**2"];

struct Item<'a> {
    /// The item's label, which is empty for a line that has none.
    label: &'a str,
    value: String,
    line: usize,
    is_read: Cell<bool>,
}

struct Listing<'a>(Vec<Item<'a>>);

/// Reads a listing of parameters. `None` unless the text labels a prime, or a name as OpenSSL does.
pub(super) fn read(text: &str) -> Option<Result<Written>> {
    let listing = Listing::new(text);
    let is_listing =
        listing.0.iter().any(|item| ["p", "prime", "asn1oid", "fieldtype"].contains(&&*folded(item.label)));
    is_listing.then(|| listing.written())
}

impl<'a> Listing<'a> {
    fn new(text: &'a str) -> Self {
        let mut items: Vec<Item> = Vec::new();
        let lines = text
            .split('\n')
            .enumerate()
            .flat_map(|(index, line)| line.split('\r').map(move |line| (index + 1, line)));
        for (line, text) in lines {
            let parts = split_outside_brackets(content(text), |letter| ",;".contains(letter));
            for part in parts.into_iter().map(str::trim).filter(|part| !part.is_empty()) {
                let is_hex = part.bytes().all(|byte| byte.is_ascii_hexdigit() || b" :".contains(&byte));
                let goes_on = |last: &&mut Item| match &*last.value {
                    "" => !part.contains([':', '=']) || is_hex && part.find(':') == Some(2),
                    value if value.ends_with(':') => is_hex,
                    value => is_hex && !part.contains(':') && value.starts_with("0x"),
                };
                if let Some(last) = items.last_mut().filter(goes_on) {
                    last.value += part;
                    continue;
                }
                // OpenSSL remarks on a label in brackets, as in "Generator (compressed)".
                let labelled = part.split_once([':', '=']).and_then(|(label, value)| {
                    let label = label.split(" (").next()?.trim();
                    let is_word =
                        label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _-".contains(&byte));
                    (is_word && label.starts_with(char::is_alphabetic)).then_some((label, value.trim()))
                });
                let (label, value) = labelled.unwrap_or(("", part));
                items.push(Item { label, value: value.into(), line, is_read: Cell::new(false) });
            }
        }
        Self(items)
    }

    /// The index of the item with one of these labels, in any case. Where both p and P are there, P is something else.
    fn find(&self, labels: &[&str]) -> Result<Option<usize>> {
        let matching = |is_match: &dyn Fn(&str) -> bool| {
            (0..self.0.len()).filter(|&index| is_match(self.0[index].label)).collect::<Vec<_>>()
        };
        let exact = matching(&|label| labels.contains(&label));
        match (if exact.is_empty() { matching(&|label| labels.contains(&&*folded(label))) } else { exact })[..]
        {
            [] => Ok(None),
            [index] => Ok(Some(index)),
            [first, second, ..] => Err(format!(
                "lines {} and {} both give {}; keep one",
                self.0[first].line, self.0[second].line, labels[0]
            )),
        }
    }

    /// An item's value, with each label of one of the first `known` items replaced by that one's value.
    fn value(&self, index: usize, known: usize) -> Result<String> {
        let item = &self.0[index];
        item.is_read.set(true);
        let is_operator = |letter: char| "+-*/^\\".contains(letter);
        let continues = |next: &&Item| {
            next.label.is_empty()
                && next.value.starts_with(|first| is_operator(first) || first.is_ascii_digit())
        };
        if let Some(next) = self.0.get(index + 1).filter(continues) {
            return Err(format!(
                "line {} may belong to the value before it; write each value on one line",
                next.line
            ));
        }
        // OpenSSL repeats a small number in hex.
        let text = item
            .value
            .split_once(" (0x")
            .filter(|(number, _)| number.bytes().all(|digit| digit.is_ascii_digit()));
        let text = text.map_or(&*item.value, |(number, _)| number);
        if text.contains(':') {
            return Ok(text.into());
        }
        let mut value = String::new();
        for word in words(text) {
            // An equation has its coefficients joined to its unknowns, as in ax.
            let name = word.trim_end_matches(['x', 'y']);
            let name = if known > index { name } else { word };
            let earlier =
                self.0[..known].iter().rposition(|earlier| earlier.label == name && !name.is_empty());
            match earlier.filter(|&earlier| earlier != index) {
                Some(earlier) => {
                    value.extend(["(", &self.value(earlier, earlier)?, ")", &word[name.len()..]])
                }
                None => value += word,
            }
            if value.len() > MAX_BYTES {
                return Err(format!(
                    "the value on line {} is too long once the names in it are replaced by their values",
                    item.line
                ));
            }
        }
        Ok(value)
    }

    fn take(&self, labels: &[&str]) -> Result<Option<String>> {
        self.find(labels)?.map(|index| self.value(index, index)).transpose()
    }

    fn take_text(&self, labels: &[&str]) -> Result<Option<String>> {
        let item = self.find(labels)?.map(|index| &self.0[index]);
        Ok(item
            .inspect(|item| item.is_read.set(true))
            .map(|item| item.value.trim_matches(['"', '\'']).into()))
    }

    /// Reads a point from its two coordinates, a pair, or the hex of its encoding.
    fn point(&self, whole: &[&str], [xs, ys]: [&[&str]; 2]) -> Result<Option<Point>> {
        if let Some(text) = self.take(whole)? {
            let inside = text.trim_start_matches(|first: char| first.is_alphabetic());
            let inside = inside.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
            return Ok(Some(
                match inside.map(|inside| split_outside_brackets(inside, |letter| letter == ',')).as_deref() {
                    Some([x, y]) => Point::Affine([x, y].map(|coordinate| coordinate.trim().into())),
                    _ => bytes::hex(&text.replace(' ', ""))
                        .map_or(Point::Unread, |bytes| Point::Encoded(bytes.to_vec())),
                },
            ));
        }
        Ok(match (self.take(xs)?, self.take(ys)?) {
            (Some(x), Some(y)) => Some(Point::Affine([x, y])),
            (None, None) => None,
            _ => Some(Point::Unread),
        })
    }

    fn definition(&self) -> Result<Definition> {
        if self.take_text(&["fieldtype"])?.is_some_and(|kind| kind != "prime-field") {
            return Err(BINARY_FIELD.into());
        }
        let Some(p) = self.take(&["p", "prime"])? else {
            return Ok(Definition::Name(self.take_text(&["asn1oid"])?.ok_or("the listing has no prime")?));
        };
        let field = FieldText::modulo(&p);
        let is_equation = |item: &Item| SQUARES.iter().any(|square| item.value.contains(square));
        let mut equations = (0..self.0.len()).filter(|&index| is_equation(&self.0[index]));
        if let Some(index) = equations.next() {
            if equations.next().is_some() {
                return Err("it has several equations; give one".into());
            }
            let equation = self.value(index, self.0.len())?.replace('X', "x").replace('Y', "y");
            let modulo_p = [format!("(mod ({p}))"), format!("mod ({p})")];
            let equation =
                modulo_p.iter().find_map(|suffix| equation.strip_suffix(suffix)).unwrap_or(&equation);
            return Ok(Definition::Equation(field, equation.into()));
        }
        let names_model = |item: &&Item| {
            let text = format!("{} {}", item.label, item.value).to_ascii_lowercase();
            ["montgomery", "edwards", "hessian", "extension"].iter().any(|model| text.contains(model))
                || ["a1", "a2", "a3", "degree", "modulus"].contains(&&*folded(item.label))
        };
        if let Some(item) = self.0.iter().find(names_model) {
            return Err(format!(
                "line {} may describe a curve other than y^2 = x^3 + ax + b modulo p; add the equation",
                item.line
            ));
        }
        let is_unit_b = |item: &Item| item.label == "B" && item.value == "1";
        match (self.take(&["a"])?, self.take(&["b"])?) {
            _ if self.0.iter().any(is_unit_b) && self.find(&["fieldtype"])?.is_none() => {
                Err("A and B = 1 may mean a Montgomery curve; add the equation".into())
            }
            (Some(a), Some(b)) => Ok(Definition::Coefficients(field, Equation::Short { a, b })),
            _ => Err("the listing has a prime, and needs a and b, or an equation".into()),
        }
    }

    fn written(&self) -> Result<Written> {
        if self.0.len() > MAX_ITEMS {
            return Err(format!(
                "the listing has more than {MAX_ITEMS} items; give only those that define the curve"
            ));
        }
        let definition = self.definition()?;
        let generator = self.point(&["g", "generator", "basepoint"], [&["gx", "x"], &["gy", "y"]])?;
        let cofactor = self.take(&["cofactor", "h"])?;
        // Alone, an n is as often a private key, and an order that of the whole curve.
        let is_subgroup = generator.is_some() || cofactor.is_some();
        let orders: &[_] = if is_subgroup { &["subgrouporder", "order", "n"] } else { &["subgrouporder"] };
        let mut claims = Claims {
            name: self.take_text(&["name", "nistcurve"])?,
            oid: self.take_text(&["oid"])?,
            subgroup_order: self.take(orders)?,
            order: if is_subgroup { None } else { self.take(&["order"])? },
            public_keys: self.point(&["pub", "publickey"], [&["qx"], &["qy"]])?.into_iter().collect(),
            generator,
            cofactor,
            ..Claims::default()
        };
        // Any other pair may be a point that is off the curve.
        for item in self.0.iter().filter(|item| !item.is_read.get() && !item.label.is_empty()) {
            if item.value.contains(',') && item.value.ends_with([')', ']']) {
                claims.public_keys.extend(self.point(&[item.label], [&[], &[]])?);
            }
        }
        let place = |item: &Item| match item.label.len() {
            1..=MAX_LABEL_BYTES => format!("{} on line {}", item.label, item.line),
            _ => format!("the text on line {}", item.line),
        };
        let unread = self.0.iter().filter(|item| !item.is_read.get()).map(place).collect();
        Ok(Written { claims: claims.admit()?, unread, ..definition.into() })
    }
}
