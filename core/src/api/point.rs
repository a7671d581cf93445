//! Points as requests write them.

use std::fmt;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::names::named_enum;
use isoscope_formats::bytes;
use isoscope_group::Fault;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::claimed::ClaimedPoint;
use super::curve::Evaluated;
use super::{Integer, Limits, json};
use crate::algebra::{self, Model};

const INFINITY: &str = "infinity";
const GENERATOR: &str = "G";
pub(super) const MAX_POINTS: usize = 1000;
/// In a smaller field, the hex of an encoding may be a number that was meant as an x.
const MIN_UNMARKED_BITS: u64 = 64;

/// A point in its curve's own model. In JSON it is `[x, y]`, `"infinity"`, `"G"`, or the hex of its encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Point {
    /// The coordinates x and y, which are elements of the field.
    Affine([Integer; 2]),
    /// The identity of the group, which on an Edwards curve is also (0, 1).
    Infinity,
    /// The generator of the curve's name or file.
    Generator,
    /// The hex of the bytes that [`algebra::Curve::decode`] reads.
    Encoded(String),
}

named_enum! {
    /// The encoding in which an answer gives its points, as hex.
    pub enum PointForm ("form of a point") {
        /// One coordinate and a sign, as in SEC 1, RFC 8032 or Zcash. On a Montgomery curve it is the x of RFC 7748.
        Compressed = "compressed",
        /// Both coordinates, as in SEC 1 or Zcash. Only a Weierstrass curve has this form.
        Uncompressed = "uncompressed",
    }
}

impl Point {
    /// The affine point (x, y).
    pub fn new(x: impl Into<Integer>, y: impl Into<Integer>) -> Self {
        Self::Affine([x.into(), y.into()])
    }

    /// The point, which need not be on the curve.
    pub(super) fn claimed(
        &self,
        evaluated: &Evaluated,
        limits: &Limits,
        pointer: &str,
    ) -> Result<ClaimedPoint> {
        let (curve, field) = (&evaluated.curve, evaluated.field());
        let refuse = |detail: &str| Error::new(ErrorCode::InvalidRequest, detail).at(pointer);
        match self {
            Self::Affine([x, y]) => {
                let at_x = &format!("{pointer}/0");
                let x = x.abscissa(field.p(), at_x)?.code_in(field, limits, at_x)?;
                Ok(ClaimedPoint::Coordinates([x, y.code_in(field, limits, &format!("{pointer}/1"))?]))
            }
            Self::Infinity => Ok(ClaimedPoint::Infinity),
            Self::Generator => {
                let generator =
                    evaluated.claims.generator.as_ref().map(|point| ClaimedPoint::read(point, curve));
                let generator = generator.transpose().map_err(|error| error.at("/curve"))?;
                let missing = "G stands for the generator of a named curve or of a file, but this curve \
                    came with no generator that can be read";
                generator.filter(|point| *point != ClaimedPoint::Unread).ok_or_else(|| refuse(missing))
            }
            Self::Encoded(text) => {
                let may_be_number =
                    text.bytes().all(|digit| digit.is_ascii_digit()) && *curve.model() != Model::Weierstrass;
                if may_be_number && field.q().bits() < MIN_UNMARKED_BITS {
                    return Err(refuse(
                        "a single number is not a point, so give two coordinates; if this is a point's \
                         encoding in hex, put 0x before it",
                    ));
                }
                match curve.decode_coordinates(&bytes::hex(text.trim()).ok_or_else(|| refuse(SHAPES))?) {
                    Ok(coordinates) => {
                        Ok(coordinates.map_or(ClaimedPoint::Infinity, ClaimedPoint::Coordinates))
                    }
                    Err(Fault::NotOnCurve) => Ok(ClaimedPoint::Missing),
                    Err(fault) => Err(refuse(&format!(
                        "{}; give the hex of an encoded point, or its two coordinates",
                        fault.detail()
                    ))),
                }
            }
        }
    }

    pub(super) fn place(
        &self,
        evaluated: &Evaluated,
        limits: &Limits,
        pointer: &str,
    ) -> Result<algebra::Point> {
        let detail = "the point is not on the curve; check its coordinates, and that they are for this model";
        let point = self.claimed(evaluated, limits, pointer)?.placed(&evaluated.curve);
        point.ok_or_else(|| Error::new(ErrorCode::NotOnCurve, detail).at(pointer))
    }

    pub(super) fn place_all(
        points: &[Self],
        evaluated: &Evaluated,
        limits: &Limits,
    ) -> Result<Vec<algebra::Point>> {
        points
            .iter()
            .enumerate()
            .map(|(index, point)| point.place(evaluated, limits, &format!("/points/{index}")))
            .collect()
    }

    /// The products that placing these takes, for each bit of the field. A compressed point needs a square root.
    pub(super) fn products_a_bit(points: &[Self]) -> f64 {
        4.0 * points.iter().filter(|point| matches!(point, Self::Encoded(_) | Self::Generator)).count() as f64
    }

    /// A point for an answer, in the form that the request asks for.
    pub(super) fn present_as(point: &algebra::Point, form: Option<PointForm>) -> Result<Self> {
        let Some(form) = form else { return Self::present(point) };
        let bytes = point.encode(form == PointForm::Compressed).map_err(|error| error.at("/encode"))?;
        let is_small =
            point.curve().field().bits() < MIN_UNMARKED_BITS && *point.curve().model() != Model::Weierstrass;
        Ok(Self::Encoded(format!("{}{}", if is_small { "0x" } else { "" }, hex::encode(bytes))))
    }

    /// A point for an answer, as its coordinates. It is the inverse of `place`.
    pub(super) fn present(point: &algebra::Point) -> Result<Self> {
        let detail = "a result is a point at infinity, which has no coordinates on this incomplete Edwards \
            curve; convert the curve to another model";
        match point.coordinates() {
            Some((x, y)) => Ok(Self::new(x.to_string(), y.to_string())),
            None if point.is_infinity() => Ok(Self::Infinity),
            None => Err(Error::new(ErrorCode::MethodNotApplicable, detail)),
        }
    }

    pub(super) fn present_all(points: &[algebra::Point]) -> Result<Vec<Self>> {
        points.iter().map(Self::present).collect()
    }
}

/// Reads a list of up to `MAX_POINTS` points, for `deserialize_with`.
pub(super) fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Point>, D::Error> {
    json::list(deserializer, MAX_POINTS)
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Affine([x, y]) => write!(formatter, "({x}, {y})"),
            Self::Infinity => formatter.write_str(INFINITY),
            Self::Generator => formatter.write_str(GENERATOR),
            Self::Encoded(text) => formatter.write_str(text),
        }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Affine(coordinates) => coordinates.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}

struct PointVisitor;

const SHAPES: &str = "a point must be two coordinates, the hex of its encoding, \"G\" or \"infinity\"";

fn misshapen<E: de::Error>() -> E {
    E::custom(SHAPES)
}

impl<'de> Visitor<'de> for PointVisitor {
    type Value = Point;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("[x, y], the hex of a point, \"G\" or \"infinity\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Point, E> {
        match text {
            INFINITY => Ok(Point::Infinity),
            GENERATOR => Ok(Point::Generator),
            _ if bytes::hex(text.trim()).is_some_and(|bytes| !bytes.is_empty()) => {
                Ok(Point::Encoded(text.into()))
            }
            _ => Err(misshapen()),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Point, A::Error> {
        let x = list.next_element()?.ok_or_else(misshapen)?;
        let y = list.next_element()?.ok_or_else(misshapen)?;
        match list.next_element::<de::IgnoredAny>()? {
            None => Ok(Point::Affine([x, y])),
            Some(_) => Err(misshapen()),
        }
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PointVisitor)
    }
}
