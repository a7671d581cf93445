//! What a text says of its curve, and the JSON that holds a curve together with that.

use std::collections::BTreeMap;

use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Definition, Extension, Written};
use crate::{Result, bytes};

/// Each costs an audit a multiplication.
pub const MAX_PUBLIC_KEYS: usize = 16;
/// The members of a request's `curve`.
const CURVE_MEMBERS: [&str; 9] = ["model", "p", "modulus", "extension", "a", "b", "d", "j", "ainvs"];
const INFINITY: &str = "infinity";
const UNREAD: &str = "unread";

/// A point as a text gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Point {
    Affine([String; 2]),
    /// Either point with this x, as Sage's `lift_x` gives it.
    Abscissa(String),
    /// The point's bytes, in the usual encoding of the curve's model: SEC 1, RFC 7748 or RFC 8032.
    Encoded(Vec<u8>),
    Infinity,
    /// The text has a point, in a form that is not followed here.
    Unread,
}

/// What a text says of its curve, which nothing has checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Claims {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subgroup_order: Option<String>,
    /// The subgroup's order if it is a prime, and otherwise the number of points. People call both the order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// The number of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve_order: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cofactor: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub public_keys: Vec<Point>,
}

impl Claims {
    pub(super) fn admit(self) -> Result<Self> {
        match self.public_keys.len() {
            0..=MAX_PUBLIC_KEYS => Ok(self),
            count => Err(format!("it has {count} public keys, and the limit is {MAX_PUBLIC_KEYS}")),
        }
    }

    /// Each claim that there is, in words for people.
    pub fn listed(&self) -> impl Iterator<Item = &'static str> {
        let claims = [
            (self.generator.is_some(), "the claimed generator"),
            (
                self.subgroup_order.is_some() || self.order.is_some() || self.curve_order.is_some(),
                "the claimed order",
            ),
            (self.cofactor.is_some(), "the claimed cofactor"),
            (!self.public_keys.is_empty(), "the public key"),
        ];
        claims.into_iter().filter_map(|(is_given, words)| is_given.then_some(words))
    }

    /// The JSON that [`read`](super::read) takes back as this curve with these claims.
    pub fn beside(&self, curve: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Claimed<'a, C> {
            curve: C,
            #[serde(flatten)]
            claims: &'a Claims,
        }
        serde_json::to_string(&Claimed { curve, claims: self }).expect("a curve and its claims are JSON")
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Affine(coordinates) => coordinates.serialize(serializer),
            Self::Abscissa(x) => BTreeMap::from([("x", x)]).serialize(serializer),
            Self::Encoded(bytes) => serializer.serialize_str(&super::parameters::hex_digits(bytes)),
            Self::Infinity => serializer.serialize_str(INFINITY),
            Self::Unread => serializer.serialize_str(UNREAD),
        }
    }
}

/// A string, or a bare integer of any length.
struct Number(String);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let is_integer = raw.get().trim_start_matches('-').bytes().all(|digit| digit.is_ascii_digit());
        let text = if is_integer { Ok(raw.get().into()) } else { serde_json::from_str(raw.get()) };
        text.map(Self).map_err(|_| de::Error::custom("expected an integer, bare or in a string"))
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Coordinates {
            x: Number,
            y: Option<Number>,
        }
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let point = match serde_json::from_str::<String>(raw.get()).as_deref() {
            Ok(INFINITY) => Some(Self::Infinity),
            Ok(UNREAD) => Some(Self::Unread),
            Ok(text) => bytes::hex(text).map(|bytes| Self::Encoded(bytes.to_vec())),
            // Serde reads the two fields from a list too.
            Err(_) => serde_json::from_str(raw.get()).ok().map(|Coordinates { x, y }| match y {
                Some(y) => Self::Affine([x.0, y.0]),
                None => Self::Abscissa(x.0),
            }),
        };
        point.ok_or_else(|| de::Error::custom("a point is [x, y], or the hex of its encoding"))
    }
}

/// An object's members, of which none may come twice.
pub(super) struct Members(pub(super) BTreeMap<String, Box<RawValue>>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Members;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<Members, A::Error> {
                let mut members = BTreeMap::new();
                while let Some((name, value)) = map.next_entry::<String, _>()? {
                    if members.insert(name.clone(), value).is_some() {
                        return Err(de::Error::custom(format!("the member {name:.20?} comes twice")));
                    }
                }
                Ok(Members(members))
            }
        }
        deserializer.deserialize_map(Visitor)
    }
}

impl Members {
    /// The member that has one of these names.
    fn take<T: de::DeserializeOwned>(&mut self, names: &[&str]) -> Result<Option<T>> {
        let found: Vec<_> = names.iter().filter_map(|name| Some((name, self.0.remove(*name)?))).collect();
        match &found[..] {
            [] => Ok(None),
            [(name, value)] => serde_json::from_str(value.get()).map(Some).map_err(|cause| {
                let cause = cause.to_string();
                format!("the member {name}: {:.200}", cause.split(" at line ").next().unwrap_or_default())
            }),
            [(first, _), (second, _), ..] => {
                Err(format!("{first} and {second} are the same claim; give one"))
            }
        }
    }

    fn number(&mut self, names: &[&str]) -> Result<Option<String>> {
        Ok(self.take(names)?.map(|Number(text)| text))
    }

    /// One of the curves of a text, or a curve over an extension.
    fn derived(&mut self, curve: &str, depth: usize) -> Result<Option<Written>> {
        if let Some(choice) = self.number(&["select"])? {
            let text: String =
                serde_json::from_str(curve).map_err(|_| "select needs the curve to be given as a string")?;
            return super::list::read_selected(&text, &choice, depth + 1).map(Some);
        }
        let extension = match self.number(&["modulus"])? {
            Some(modulus) => Some(Extension::Modulus(modulus)),
            None => self.number(&["extension"])?.map(Extension::Degree),
        };
        Ok(extension.map(|extension| Definition::Extended(curve.into(), extension).into()))
    }

    fn claims(&mut self) -> Result<Claims> {
        let mut public_keys: Vec<_> = self.take(&["public_keys"])?.unwrap_or_default();
        public_keys.extend(self.take(&["public_key"])?);
        Ok(Claims {
            name: self.take(&["name"])?,
            oid: self.take(&["oid"])?,
            generator: self.take(&["generator", "G"])?,
            subgroup_order: self.number(&["subgroup_order"])?,
            order: self.number(&["order"])?,
            curve_order: self.number(&["curve_order"])?,
            cofactor: self.number(&["cofactor"])?,
            public_keys,
        })
    }
}

/// Whether a JSON object is meant as a request's `curve`. That has no claim, no curve in a member, and is no key.
pub fn is_request_curve(json: &str) -> bool {
    !serde_json::from_str::<Members>(json).is_ok_and(|mut members| {
        ["curve", "kty", "keys"].iter().any(|name| members.0.contains_key(*name))
            || members.claims() != Ok(Claims::default())
    })
}

/// A request's `curve`; or an object with claims, beside a `curve` or among that one's own members.
pub(super) fn read_json(json: &str, depth: usize) -> Result<Written> {
    if !json.starts_with('{') || serde_json::from_str::<IgnoredAny>(json).is_err() {
        return Ok(Definition::Json(json.into()).into());
    }
    let mut members: Members = serde_json::from_str(json).map_err(|cause| cause.to_string())?;
    let claims = members.claims()?.admit()?;
    let curve = members.0.remove("curve");
    if let Some(written) =
        curve.as_deref().map(|curve| members.derived(curve.get(), depth)).transpose()?.flatten()
    {
        return match members.0.keys().next() {
            None if claims == Claims::default() => Ok(written),
            _ => Err("when curve comes with select, extension or modulus, the object can have no other \
                members"
                .into()),
        };
    }
    let is_own = |name: &str| curve.is_none() && CURVE_MEMBERS.contains(&name);
    if let Some(name) = members.0.keys().find(|name| !is_own(name)) {
        return Err(format!(
            "unexpected field `{}`: beside a curve there may be name, oid, generator, subgroup_order, order, \
             curve_order, cofactor and public_key",
            name.chars().take(20).collect::<String>()
        ));
    }
    let own_members = || serde_json::to_string(&members.0).expect("the members are JSON");
    let curve = curve.map_or_else(own_members, |curve| curve.get().into());
    Ok(Written { claims, ..Definition::Json(curve).into() })
}
