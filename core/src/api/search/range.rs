//! The values that a search runs through, and one machine's share of them.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::Deserialize;

use super::SearchRequest;
use crate::api::Limits;
use isoscope_algebra::error::At;

/// One of `count` shares of a range: the values v with ⌊v/|step|⌋ ≡ `index` (mod `count`). A value's shard
/// does not depend on `from`, so a shard can go on from its `next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Shard {
    /// The number of this shard, counted from 0.
    pub index: u32,
    /// The number of shards that share the range.
    pub count: u32,
}

pub(super) struct Range {
    first: BigInt,
    stride: BigInt,
    /// How many values there are up to `to`, if that is given.
    length: Option<BigInt>,
    /// The number of values after which the curves repeat.
    period: BigInt,
}

fn invalid(detail: &str, pointer: &str) -> Error {
    Error::new(ErrorCode::InvalidRequest, detail).at(pointer)
}

impl Range {
    pub(super) fn new(request: &SearchRequest, p: &BigUint, limits: &Limits) -> Result<Self> {
        let from = request.from.evaluate(limits, "/from")?;
        let step = request.step.evaluate(limits, "/step")?;
        let to = request.to.as_ref().map(|to| to.evaluate(limits, "/to")).transpose()?;
        if (step.magnitude() % p).is_zero() {
            return Err(invalid("a step of 0, or of a multiple of p, never leaves the first curve", "/step"));
        }
        if to.as_ref().is_some_and(|to| (to - &from).div_floor(&step).is_negative()) {
            let cure = if step.is_negative() {
                "above the first, and the step is negative"
            } else {
                "below the first; to count down, make the step negative"
            };
            return Err(invalid(&format!("the range is empty: its last value is {cure}"), "/to"));
        }
        let Shard { index, count } = request.shard.unwrap_or(Shard { index: 0, count: 1 });
        if index >= count {
            return Err(invalid(
                "shards are numbered from 0, so the index must be below their count",
                "/shard",
            ));
        }
        let skipped = ((index - from.div_floor(&step.abs())) * step.signum()).mod_floor(&count.into());
        let first = from + skipped * &step;
        let stride = step * count;
        let length = to.map(|to| (to - &first).div_floor(&stride) + 1);
        Ok(Self { first, stride, length, period: p.clone().into() })
    }

    pub(super) fn value(&self, index: impl Into<BigInt>) -> BigInt {
        &self.first + &self.stride * index.into()
    }

    /// How many values are worth examining.
    pub(super) fn distinct(&self) -> u64 {
        self.length
            .as_ref()
            .map_or(&self.period, |length| length.min(&self.period))
            .to_u64()
            .unwrap_or(u64::MAX)
    }

    /// The first value past the range, once the distinct ones have all failed.
    pub(super) fn end(&self) -> BigInt {
        self.value(self.length.as_ref().unwrap_or(&self.period).clone())
    }
}
