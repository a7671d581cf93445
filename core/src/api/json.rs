//! Strict JSON: an error names its field, and an object is never written as a list.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_path_to_error::Segment;

use isoscope_algebra::error::{Action, At, Error, ErrorCode, Result};

/// Serde quotes the offending value in full, and it may be megabytes long.
const MAX_MESSAGE_CHARS: usize = 400;

/// The JSON without the byte order mark that Windows programs write.
pub(super) fn body(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json)
}

pub(super) fn text(answer: &impl serde::Serialize) -> String {
    serde_json::to_string(answer).expect("an answer is JSON")
}

/// Reads a field that may be left out, but not be null. Serde would take null as absent, and so hide a lost value.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    parse_value(json).map(|Object(value)| value)
}

/// Reads a value that need not be an object.
pub(super) fn parse_value<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    let not_json = |cause: &dyn fmt::Display| {
        Error::new(
            ErrorCode::InvalidJson,
            format!("the text is not JSON ({cause}); send one JSON object in UTF-8"),
        )
    };
    let json = str::from_utf8(body(json)).map_err(|cause| not_json(&cause))?;
    // Syntax first, so that the code does not depend on which fault comes earlier in the text.
    serde_json::from_str::<IgnoredAny>(json).map_err(|cause| not_json(&cause))?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|failure| describe(&failure))
}

fn describe(failure: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    let mut path: Vec<String> = (failure.path().iter())
        .filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            Segment::Enum { .. } | Segment::Unknown => None,
        })
        .collect();
    let message = failure.inner().to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    // For these serde's path stops at the object, and only the message names the field.
    let named = |start: &str| message.strip_prefix(start)?.split_once('`');
    let [missing, repeated, unexpected] =
        ["missing field `", "duplicate field `", "unexpected field `"].map(named);
    path.extend(missing.or(repeated).or(unexpected).map(|(field, _)| field.to_owned()));

    let shorten = |text: &str| text.chars().take(MAX_MESSAGE_CHARS).collect::<String>();
    let pointer: String =
        path.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect();
    let error = Error::new(ErrorCode::InvalidRequest, shorten(message)).at(&shorten(&pointer));
    match (missing, unexpected.and_then(|(field, rest)| Some((field, rest.strip_prefix(": ")?)))) {
        (Some((field, _)), _) => error.advising("it is missing".into(), Action::Add, field, None),
        (_, Some((field, cause))) => error.advising(shorten(cause), Action::Remove, &shorten(field), None),
        _ => error,
    }
}

/// A struct read from a JSON object only. Serde would also take its fields from a list.
pub(super) struct Object<T>(pub(super) T);

/// A name, or an object.
pub(super) enum NameOr<T> {
    Name(String),
    Object(T),
}

struct NameOrVisitor<T> {
    names: bool,
    object: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for NameOrVisitor<T> {
    type Value = NameOr<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.names { "a name or an object" } else { "an object" })
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(NameOr::Name(name.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(NameOr::Object)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for NameOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrVisitor { names: true, object: PhantomData })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_map(NameOrVisitor { names: false, object: PhantomData })? {
            NameOr::Object(value) => Ok(Self(value)),
            NameOr::Name(_) => Err(de::Error::custom("expected an object")),
        }
    }
}

/// Reads a struct from a JSON object only, for `deserialize_with`.
pub(super) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    Object::deserialize(deserializer).map(|Object(value)| value)
}

/// A list that is refused at its first item too many. Stored whole, "1,1,1,..." would take thirty
/// times its length.
struct AtMost<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AtMost<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == self.0 {
                return Err(de::Error::custom(format!("the list has more than {} items", self.0)));
            }
            items.push(item);
        }
        Ok(items)
    }
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    most: usize,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(AtMost(most, PhantomData))
}

/// Reads [a₁, a₂, a₃, a₄, a₆], for `deserialize_with`.
pub(super) fn ainvs<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<[T; 5], D::Error> {
    list(deserializer, 5)?
        .try_into()
        .map_err(|_| de::Error::custom("expected the five of [a1, a2, a3, a4, a6]"))
}

/// A JSON string's content, or a bare integer's digits, read exactly whatever its length.
pub(super) enum Scalar {
    String(String),
    Integer(String),
}

impl Scalar {
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D, expected: &str) -> Result<Self, D::Error> {
        let raw = Box::<serde_json::value::RawValue>::deserialize(deserializer)?;
        let found = match raw.get().as_bytes() {
            [b'"', ..] => {
                return serde_json::from_str(raw.get()).map(Self::String).map_err(de::Error::custom);
            }
            [b'-' | b'0'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => {
                return Ok(Self::Integer(raw.get().into()));
            }
            [b'-' | b'0'..=b'9', ..] => "a number with a fraction or an exponent",
            [b'[', ..] => "a list",
            [b'{', ..] => "an object",
            _ => raw.get(),
        };
        Err(de::Error::custom(format!("expected {expected}, found {found}")))
    }
}
