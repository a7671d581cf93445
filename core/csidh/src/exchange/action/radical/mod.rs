//! Radical isogenies (Castryck, Decru and Vercauteren, ePrint 2020/1108), made projective after Chi-Domínguez
//! and Reijnders (doi:10.1007/978-3-030-95312-6_4): a step is one exponentiation, with no inversion and no new
//! point.
//!
//! A chain always takes as many steps as its bound, and keeps the result of as many as the exponent.
//! A negative exponent walks forwards on the twist. `docs/action.md` lists the paper's errors.

mod even;
mod models;
mod odd;
#[cfg(test)]
mod tests;

use super::curve::{Curve, Point};
use super::lanes::Lanes;
use crate::exchange::exponents::Exponents;
use isoscope_algebra::field::addition_chain::AdditionChain;
use isoscope_algebra::field::lanes::{FpLanes, Value};
use isoscope_algebra::field::{FiniteField, Mask, Ring};
use isoscope_algebra::secret::{Choice, less, nonzero, sign_and_size};
pub(super) use models::{ascend, descend, to_floor, to_surface};

/// One prime's exponent in each key, of a size within the public `bound`.
pub(super) struct Chain<'c, 'a> {
    pub(super) lanes: &'c Lanes<'a>,
    pub(super) exponents: &'c [Exponents],
    pub(super) index: usize,
    pub(super) bound: u32,
}

impl<'a> Chain<'_, 'a> {
    /// For the prime 2, which needs no point.
    pub(super) fn even(&self, curve: &Curve<'a>) -> Curve<'a> {
        self.forwards(curve, |curve| even::walk(self, curve))
    }

    /// `kernel` has the exact order `degree`, of 5, 7 or 9, and lies on the exponent's side.
    /// With 9, the exponent is that of 3.
    pub(super) fn odd(&self, curve: &Curve<'a>, kernel: &Point<'a>, degree: u32) -> Curve<'a> {
        let f = self.lanes.f;
        let x = f.select(self.is_negative(), &f.neg(&kernel.x), &kernel.x);
        self.forwards(curve, |curve| odd::walk(self, curve, &[x, kernel.z.clone()], degree))
    }

    fn forwards(&self, curve: &Curve<'a>, walk: impl FnOnce(&Curve<'a>) -> Curve<'a>) -> Curve<'a> {
        let f = self.lanes.f;
        let turn = |curve: &Curve<'a>| Curve {
            a: f.select(self.is_negative(), &f.sub(&curve.c, &curve.a), &curve.a),
            c: curve.c.clone(),
        };
        turn(&walk(&turn(curve)))
    }

    fn mask(&self, condition: impl Fn((Choice, u32)) -> Choice) -> Mask {
        self.lanes.mask(|key, _| condition(sign_and_size(self.exponents[key][self.index])))
    }

    fn is_negative(&self) -> Mask {
        self.mask(|(is_negative, _)| is_negative)
    }

    /// `step` where the exponent is odd.
    fn single(&self, state: Pair<'a>, step: impl FnOnce(&Pair<'a>) -> Pair<'a>) -> Pair<'a> {
        self.select(self.mask(|(_, size)| nonzero(size & 1)), &step(&state), &state)
    }

    /// `step` once for each whole `stride` in the exponent.
    fn repeat(&self, stride: u32, state: Pair<'a>, step: impl Fn(&Pair<'a>) -> Pair<'a>) -> Pair<'a> {
        (1..=self.bound / stride).fold(state, |state, count| {
            self.select(self.mask(|(_, size)| less(size, count * stride)), &state, &step(&state))
        })
    }

    fn select(&self, mask: Mask, chosen: &Pair<'a>, other: &Pair<'a>) -> Pair<'a> {
        [0, 1].map(|index| self.lanes.f.select(mask, &chosen[index], &other[index]))
    }
}

/// A fraction, or two coefficients of a curve.
type Pair<'a> = [Value<'a>; 2];

/// The root that keeps a chain's direction, as a power.
struct Root<'r, 'a>(&'r FpLanes<'a>, AdditionChain);

impl<'r, 'a> Root<'r, 'a> {
    /// The square root is the one that is itself a square; the other gives a twist. For degree 4 it is
    /// a fourth root of ±x, whichever has one. An odd root is unique, since the degree divides p + 1.
    fn new(f: &'r FpLanes<'a>, degree: u32) -> Self {
        let p = f.p();
        let exponent = match degree {
            2 | 4 => (p + 1u32) / (2 * degree),
            _ => ((p >> 1u32) * (degree + 1) + 1u32) / degree,
        };
        Self(f, AdditionChain::new(&exponent))
    }

    fn of(&self, x: &Value<'a>) -> Value<'a> {
        self.1.power(self.0, x)
    }
}

/// Σ n·value for small public integers, by additions alone.
fn sum<'a, const N: usize>(f: &FpLanes<'a>, terms: [(i32, &Value<'a>); N]) -> Value<'a> {
    let top = terms.iter().fold(1, |bits, (n, _)| bits | n.unsigned_abs()).ilog2();
    (0..=top).rev().fold(f.zero(), |total, bit| {
        let present = terms.iter().filter(|(n, _)| n.unsigned_abs() >> bit & 1 == 1);
        present
            .fold(f.double(&total), |total, &(n, x)| if n > 0 { f.add(&total, x) } else { f.sub(&total, x) })
    })
}
