//! The JSON that ecgen writes (github.com/J08nY/ecgen, `docs/output.md`).

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{BINARY_FIELD, Claims, Definition, Equation, FieldText, Point, Written};
use crate::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Curve {
    field: Field,
    a: String,
    b: String,
    order: Option<String>,
    #[serde(default)]
    subgroups: Vec<Subgroup>,
    seed: Option<IgnoredAny>,
    meta: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    p: Option<String>,
    /// The degree of a binary field, and the exponents of its modulus.
    #[serde(rename = "m")]
    _degree: Option<IgnoredAny>,
    #[serde(rename = "e1")]
    _first: Option<IgnoredAny>,
    #[serde(rename = "e2")]
    _second: Option<IgnoredAny>,
    #[serde(rename = "e3")]
    _third: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Subgroup {
    x: String,
    y: String,
    order: String,
    cofactor: Option<String>,
    points: Option<IgnoredAny>,
}

/// Reads a curve of ecgen. `None` for an entry of std-curves, whose coefficients are in a member of their own.
pub(super) fn read(json: &str) -> Option<Result<Written>> {
    let super::claims::Members(members) = serde_json::from_str(json).ok()?;
    let curve = members.contains_key("a").then(|| serde_json::from_str::<Curve>(json))?;
    Some(
        curve
            .map_err(|cause| format!("it is not a curve in ecgen's format: {:.200}", cause.to_string()))
            .and_then(Curve::written),
    )
}

impl Curve {
    fn written(self) -> Result<Written> {
        let field = FieldText::modulo(&self.field.p.ok_or(BINARY_FIELD)?);
        let parts = [
            (self.seed.is_some(), "the member seed"),
            (self.meta.is_some(), "the member meta"),
            (self.subgroups.len() > 1, "the subgroups after the first"),
            (self.subgroups.iter().any(|subgroup| subgroup.points.is_some()), "the points of each subgroup"),
        ];
        let mut claims = Claims { curve_order: self.order, ..Claims::default() };
        if let Some(Subgroup { x, y, order, cofactor, .. }) = self.subgroups.into_iter().next() {
            claims = Claims {
                generator: Some(Point::Affine([x, y])),
                subgroup_order: Some(order),
                cofactor,
                ..claims
            };
        }
        let unread =
            parts.into_iter().filter(|(is_there, _)| *is_there).map(|(_, part)| part.into()).collect();
        Ok(Written {
            claims,
            unread,
            ..Definition::Coefficients(field, Equation::Short { a: self.a, b: self.b }).into()
        })
    }
}
