//! Two curves over one field, as requests write them.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::observer::Observer;
use serde::{Deserializer, de};

use super::curve::{Evaluated, Outline};
use super::{Curve, Engine, Limits, json};
use isoscope_algebra::error::At;

/// Reads a list of exactly two items, for `deserialize_with`.
pub(super) fn two<'de, D: Deserializer<'de>, T: serde::Deserialize<'de>>(
    deserializer: D,
) -> Result<[T; 2], D::Error> {
    json::list(deserializer, 2)?.try_into().map_err(|_| de::Error::custom("expected a list of two"))
}

pub(super) fn in_list(index: usize) -> impl Fn(Error) -> Error {
    move |mut error| {
        error.pointer = error.pointer.replacen("/curve", &format!("/curves/{index}"), 1);
        error
    }
}

fn mismatch(cure: &str) -> Error {
    Error::new(
        ErrorCode::FieldMismatch,
        format!("the curves are over different fields; give both the same {cure}"),
    )
    .at("/curves/1")
}

/// The outline of the first curve.
pub(super) fn outline([first, second]: &[Curve; 2], limits: &Limits) -> Result<Outline> {
    let first = first.outline(limits).map_err(in_list(0))?;
    let second = second.outline(limits).map_err(in_list(1))?;
    if first.q != second.q {
        return Err(mismatch(if first.modulus.p == second.modulus.p { "modulus" } else { "p" }));
    }
    Ok(Outline { has_extra_automorphisms: false, ..first })
}

pub(super) fn evaluate(
    [first, second]: &[Curve; 2],
    engine: &Engine,
    observer: &dyn Observer,
) -> Result<[Evaluated; 2]> {
    let first = first.evaluate(engine, observer).map_err(in_list(0))?;
    let second = second.evaluate_beside(Some(first.field()), engine, observer).map_err(in_list(1))?;
    if first.field() != second.field() {
        return Err(mismatch("modulus"));
    }
    Ok([first, second])
}
