//! How keys share the lanes: one each, or all of them for a key alone.
//!
//! A value that belongs to a key is the same in all of that key's lanes, unless it is *packed*: then
//! those lanes hold different values of a list.

use isoscope_algebra::field::lanes::{CrossLane, FpLanes, Route, Value};
use isoscope_algebra::field::{Mask, Ring};
use isoscope_algebra::secret::Choice;

pub(super) struct Lanes<'a> {
    pub(super) f: &'a FpLanes<'a>,
    pub(super) keys: usize,
    /// The lanes that a key has.
    pub(super) width: usize,
}

impl<'a> Lanes<'a> {
    pub(super) fn new(f: &'a FpLanes<'a>, keys: usize) -> Self {
        Self { f, keys, width: if keys == 1 { f.lanes() } else { 1 } }
    }

    /// From a secret condition on a key and a place among its lanes. Spare lanes follow the last key.
    pub(super) fn mask(&self, condition: impl Fn(usize, usize) -> Choice) -> Mask {
        let of_lane =
            |lane| if self.width > 1 { condition(0, lane) } else { condition((self.keys - 1).min(lane), 0) };
        Mask::from_conditions(self.f.lanes(), of_lane)
    }

    pub(super) fn places(&self, is_member: impl Fn(usize) -> bool) -> Mask {
        Mask::from_fn(self.f.lanes(), is_member)
    }

    /// Packs up to `width` values.
    pub(super) fn pack<'v>(&self, mut values: impl Iterator<Item = &'v Value<'a>>) -> Value<'a>
    where
        'a: 'v,
    {
        let first = values.next().expect("there is a value").clone();
        (1..).zip(values).fold(first, |packed, (place, value)| {
            self.f.select(self.places(|lane| lane == place), value, &packed)
        })
    }

    pub(super) fn unpack(&self, packed: &Value<'a>, place: usize) -> Value<'a> {
        if self.width == 1 { packed.clone() } else { self.f.shuffle(packed, Route::new(|_| place)) }
    }

    /// `operation` on each row, as many at once as a key has lanes.
    pub(super) fn map(
        &self,
        rows: &[Vec<Value<'a>>],
        operation: impl Fn(&[Value<'a>]) -> Vec<Value<'a>>,
    ) -> Vec<Vec<Value<'a>>> {
        let mut results = Vec::with_capacity(rows.len());
        for rows in rows.chunks(self.width) {
            let column = |index| self.pack(rows.iter().map(|row| &row[index]));
            let packed = operation(&(0..rows[0].len()).map(column).collect::<Vec<_>>());
            results.extend(
                (0..rows.len()).map(|place| packed.iter().map(|value| self.unpack(value, place)).collect()),
            );
        }
        results
    }

    /// The product of each packed value's parts. Two values at a time share a multiplication.
    pub(super) fn multiply_out(&self, mut packed: Vec<Value<'a>>) -> Vec<Value<'a>> {
        let f = self.f;
        let count = packed.len();
        for distance in (0..self.width.ilog2()).map(|level| 1 << level) {
            let upper = self.places(|lane| lane & distance != 0);
            let partner = Route::new(|lane| lane ^ distance);
            let merge = |pair: &[Value<'a>]| {
                let low = &pair[0];
                let high = &pair[pair.len() - 1];
                f.mul(&f.select(upper, high, low), &f.shuffle(&f.select(upper, low, high), partner))
            };
            packed = packed.chunks(2).map(merge).collect();
        }
        (0..count).map(|index| self.unpack(&packed[index / self.width], index % self.width)).collect()
    }
}
