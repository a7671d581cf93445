//! Keys among the members of a JSON document.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{MAX_BYTES, private, too_long};
use crate::Result;
use crate::bytes::may_hold_key;

/// The longest document, or line of JSON.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;
/// Each level reads its members once more, so this bounds the work as well as the stack.
const MAX_DEPTH: usize = 64;
/// The most characters of a label, and of a name in a pointer.
const MAX_NAME_CHARS: usize = 200;

/// Whether a text that starts with these two characters, space aside, is JSON.
pub fn starts(first: char, second: char) -> bool {
    match first {
        '{' => "\"}".contains(second),
        '[' => "\"{[]".contains(second) || second.is_ascii_digit(),
        _ => false,
    }
}

pub fn shortened(name: &str) -> String {
    name.chars().take(MAX_NAME_CHARS).collect()
}

#[derive(Clone, Copy)]
pub struct Selector<'a> {
    /// The name of the members that hold keys. Without one, the keys are the JWKs.
    pub field: Option<&'a str>,
    /// The name of a sibling that says whose key it is.
    pub label: Option<&'a str>,
    /// Whether a bare number is a key. If not, it is refused, since to read its digits as hex would be a guess.
    pub keys_are_integers: bool,
}

impl Selector<'_> {
    /// The cause for a record that has no key where the others have one.
    pub fn missing(&self) -> String {
        self.field.map_or("this is not a JWK".into(), |field| format!("no member is named {field:?}"))
    }
}

#[derive(Debug, PartialEq)]
pub struct Member {
    /// Where its value starts, from 1.
    pub line: u64,
    pub pointer: String,
    pub label: Option<String>,
    /// The key's text, or why there is none.
    pub key: Result<String>,
}

/// Gives `take` the keys of one or more JSON values, in order. A value with no key is given too, as is an
/// object with none in a list whose other objects have one.
pub fn read(text: &str, selector: Selector, take: &mut dyn FnMut(Member)) -> Result<()> {
    if text.len() > MAX_DOCUMENT_BYTES {
        return Err(format!("the JSON is longer than {MAX_DOCUMENT_BYTES} bytes; write it as JSON lines"));
    }
    let mut walk = Walk { selector, take, unseen: text, line: 1, holders: 0 };
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|cause| format!("it is not JSON: {cause}"))?;
        walk.visit_record(value.get(), &Place::default())?;
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Place {
    pointer: String,
    depth: usize,
    label: Option<String>,
    /// Whether it is the field, or an item of the field's list.
    holds_keys: bool,
}

impl Place {
    fn inside(&self, name: &str) -> Self {
        let pointer = format!("{}/{}", self.pointer, shortened(name).replace('~', "~0").replace('/', "~1"));
        Self { pointer, depth: self.depth + 1, label: self.label.clone(), holds_keys: self.holds_keys }
    }
}

struct Walk<'a> {
    selector: Selector<'a>,
    take: &'a mut dyn FnMut(Member),
    /// The text from the last key on, whose lines are not yet counted.
    unseen: &'a str,
    line: u64,
    /// How many members with keys have been met.
    holders: u64,
}

impl Walk<'_> {
    /// Visits a value that should have a key somewhere inside.
    fn visit_record(&mut self, value: &str, place: &Place) -> Result<()> {
        let before = self.holders;
        self.visit(value, place)?;
        if self.holders == before {
            let label = members_of(value).and_then(|members| self.label(&members));
            self.found(value, &Place { label, ..place.clone() }, Err(self.selector.missing()));
        }
        Ok(())
    }

    fn visit_list(&mut self, list: &str, place: &Place) -> Result<()> {
        let items: Vec<&RawValue> = parse(list)?;
        let holder = self.selector.field.unwrap_or("kty");
        let has_key =
            |item: &&RawValue| members_of(item.get()).is_some_and(|members| members.get(holder).is_some());
        let are_records = !place.holds_keys && items.iter().any(has_key);
        items.iter().enumerate().try_for_each(|(index, item)| {
            let place = place.inside(&index.to_string());
            if are_records { self.visit_record(item.get(), &place) } else { self.visit(item.get(), &place) }
        })
    }

    fn label(&self, members: &Members) -> Option<String> {
        let name = self.selector.label?;
        let value = members.get(name)?;
        let may_be_private = members.is_private(name) || value.starts_with(['{', '[']) && may_hold_key(value);
        Some(if may_be_private { private::WITHHELD.into() } else { label_text(value) })
    }

    fn visit(&mut self, value: &str, place: &Place) -> Result<()> {
        if place.depth > MAX_DEPTH {
            return Err(format!("the JSON nests more than {MAX_DEPTH} deep"));
        }
        if value.starts_with('{') {
            return self.visit_object(value, place);
        }
        if value.starts_with('[') {
            return self.visit_list(value, place);
        }
        if place.holds_keys {
            self.found(value, place, self.scalar(value));
        }
        Ok(())
    }

    fn visit_object(&mut self, object: &str, place: &Place) -> Result<()> {
        let members: Members = parse(object)?;
        let place = Place { label: self.label(&members).or_else(|| place.label.clone()), ..place.clone() };
        let field = self.selector.field;

        if members.get("kty").is_some() && (place.holds_keys || field.is_none()) {
            self.found(object, &place, Ok(object.into()));
        } else if field.is_some_and(|field| members.is_private(field)) {
            self.found(object, &place, Err(private::FOUND.into()));
        } else if place.holds_keys && field.and_then(|field| members.get(field)).is_none() {
            self.found(object, &place, Err("the member is an object, not a key".into()));
        } else {
            for (name, value) in &members.0 {
                let holds_keys = Some(&**name) == field;
                self.holders += u64::from(holds_keys);
                if !holds_keys && field.is_some_and(|field| field.eq_ignore_ascii_case(name)) {
                    let cause = "the member's name differs in case from the one that was given".into();
                    self.found(value.get(), &place.inside(name), Err(cause));
                } else if holds_keys || value.get().starts_with(['{', '[']) {
                    self.visit(value.get(), &Place { holds_keys, ..place.inside(name) })?;
                }
            }
        }
        Ok(())
    }

    fn scalar(&self, value: &str) -> Result<String> {
        let is_integer = value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        match value {
            "null" | "true" | "false" => Err(format!("the member is {value}, not a key")),
            _ if value.starts_with('"') => parse(value),
            _ if is_integer && self.selector.keys_are_integers => Ok(value.into()),
            _ if is_integer => Err("a key must be a string; a bare number needs the integer encoding".into()),
            _ => Err("the member is a number with a fraction or an exponent, not a key".into()),
        }
    }

    fn found(&mut self, value: &str, place: &Place, key: Result<String>) {
        // Every value is a slice of the document, and they come in order.
        let (passed, unseen) = self.unseen.split_at(value.as_ptr().addr() - self.unseen.as_ptr().addr());
        self.line += passed.matches('\n').count() as u64;
        self.unseen = unseen;
        self.holders += 1;
        let key = if key.is_ok() && value.len() > MAX_BYTES { Err(too_long("key")) } else { key };
        (self.take)(Member {
            line: self.line,
            pointer: place.pointer.clone(),
            label: place.label.clone(),
            key,
        });
    }
}

fn label_text(value: &str) -> String {
    shortened(&parse::<String>(value).unwrap_or_else(|_| shortened(value)))
}

fn parse<'a, T: Deserialize<'a>>(value: &'a str) -> Result<T> {
    serde_json::from_str(value).map_err(|_| "a string in the JSON is not Unicode".into())
}

/// An object's members in order, and with repeats: a map would let a second member of one name hide the first.
pub(crate) struct Members<'a>(pub(crate) Vec<(String, &'a RawValue)>);

/// The members of a value, or `None` unless it is an object.
pub(crate) fn members_of(value: &str) -> Option<Members<'_>> {
    value.trim_start().starts_with('{').then(|| parse(value).ok())?
}

impl Members<'_> {
    fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.get())
    }

    /// Whether this member is the private key of a JWK.
    fn is_private(&self, name: &str) -> bool {
        name == "d" && self.get("kty").is_some()
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
