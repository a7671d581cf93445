//! The pairings of Weil and Tate, and the ate pairing. Each has the value that Sage gives.

use isoscope_algebra::curve::jacobian::JacobianCurve;
use isoscope_algebra::curve::miller::Miller;
use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, on_scalars};
use isoscope_algebra::observer::Observer;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use crate::cyclic::Member;
use crate::integers::invalid;
use crate::{Element, Integer, Point};

/// One of Miller's functions at one point.
struct Quotient {
    parts: [Element; 2],
    is_torsion: bool,
    has_met_argument: bool,
}

fn wrong_order(which: &str, index: usize) -> Error {
    invalid(format!("the {which} point's order does not divide the pairing's order"))
        .at(&format!("/points/{index}"))
}

impl Point {
    /// This point's Miller function for an n other than 0, at another point. `None` if either point is the identity.
    fn miller(&self, n: &BigInt, argument: &Self, observer: &dyn Observer) -> Result<Option<Quotient>> {
        let (field, curve) = (self.curve().field(), self.curve().equation());
        on_scalars!(field.tables(), |f| {
            let equation = curve.equation(f);
            let is_short = equation.is_short();
            let load = |point: &Self| {
                let point = curve.load_point(f, &point.inner)?;
                Some(if is_short { point } else { equation.short_point(&point) })
            };
            let Some((point, argument)) = load(self).zip(load(argument)) else { return Ok(None) };
            let a = if is_short { curve.load(f, &curve.ainvs[3]) } else { equation.short().a };
            let group = JacobianCurve { f, a };
            let miller = Miller::new(&group, n.magnitude(), &point, &argument, observer)?;
            let miller = if n.is_negative() { miller.negated() } else { miller };
            let parts =
                [&miller.numerator, &miller.denominator].map(|part| Element::new(field, curve.read(f, part)));
            Ok(Some(Quotient {
                parts,
                is_torsion: miller.is_torsion(),
                has_met_argument: miller.has_met_argument,
            }))
        })
    }

    /// This point's Miller function for a multiple n of its order. `None` if n is not such a multiple.
    fn of_order(
        &self,
        n: &Integer,
        argument: &Self,
        observer: &dyn Observer,
    ) -> Result<Option<Option<Quotient>>> {
        Ok(match self.miller(&n.0, argument, observer)? {
            Some(quotient) => quotient.is_torsion.then_some(Some(quotient)),
            None => self.multiply_observed(n, observer)?.is_infinity().then_some(None),
        })
    }

    fn admit_pairing<'a>(&self, other: &Self, order: &'a Integer) -> Result<&'a BigUint> {
        self.curve().admit_characteristic()?;
        self.curve().admit_point(other)?;
        order.positive("a pairing's order").map_err(|error| error.at("/order"))
    }

    /// The Weil pairing of this point and `other`. `order` may be any multiple of both points' orders. The value is 1
    /// if one point is a multiple of the other.
    pub fn weil_pairing(
        &self,
        other: &Self,
        order: impl Into<Integer>,
        observer: &dyn Observer,
    ) -> Result<Element> {
        let order = order.into();
        let is_odd = self.admit_pairing(other, &order)?.bit(0);
        let first = self.of_order(&order, other, observer)?.ok_or_else(|| wrong_order("first", 0))?;
        let second = other.of_order(&order, self, observer)?.ok_or_else(|| wrong_order("second", 1))?;
        Ok(
            match first.zip(second).filter(|(first, second)| {
                !first.has_met_argument && !second.has_met_argument && self != other
            }) {
                Some((Quotient { parts: [a, b], .. }, Quotient { parts: [c, d], .. })) => {
                    let quotient = a * d / (b * c);
                    if is_odd { -quotient } else { quotient }
                }
                None => self.curve().field().element(1),
            },
        )
    }

    /// The reduced Tate pairing of this point and `other`, which may be any point of the curve. `order` must be a
    /// multiple of this point's order, and divide q − 1 for a field of q elements.
    pub fn tate_pairing(
        &self,
        other: &Self,
        order: impl Into<Integer>,
        observer: &dyn Observer,
    ) -> Result<Element> {
        let order = order.into();
        let n = self.admit_pairing(other, &order)?;
        self.admit_roots_of_unity(n)?;
        let quotient = self.of_order(&order, other, observer)?.ok_or_else(|| wrong_order("first", 0))?;
        self.reduced(quotient, n, observer)
    }

    /// The reduced ate pairing (Hess, Smart and Vercauteren, ePrint 2006/110), on a curve that comes from F_p and has
    /// the trace `trace` there. This point must lie over F_p, and Frobenius must multiply `other` by p.
    pub fn ate_pairing(
        &self,
        other: &Self,
        order: impl Into<Integer>,
        trace: impl Into<Integer>,
        observer: &dyn Observer,
    ) -> Result<Element> {
        let (order, steps, field) = (order.into(), trace.into() - 1, self.curve().field());
        let n = self.admit_pairing(other, &order)?;
        let is_constant = |value| field.f().is_constant(value);
        if field.degree() == 1 || !self.curve().equation().ainvs.iter().all(is_constant) {
            let detail = "the ate pairing needs a curve with coefficients in F_p, over an extension of F_p";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail));
        }
        self.admit_roots_of_unity(n)?;
        for (index, (which, point)) in [("first", self), ("second", other)].into_iter().enumerate() {
            point.power(n, observer)?.is_infinity().then_some(()).ok_or_else(|| wrong_order(which, index))?;
        }
        let conjugate =
            other.inner.as_ref().map(|point| point.each_ref().map(|value| field.f().frobenius(value)));
        if (&steps - field.characteristic()) % &order != 0 {
            return Err(invalid(
                "the given trace t is not the curve's trace over F_p, since the pairing's order does not \
                 divide p + 1 - t",
            ));
        } else if !self.inner.iter().flatten().all(is_constant) {
            return Err(invalid("the first point of an ate pairing must lie over F_p"));
        } else if other.multiply_observed(&steps, observer)?.inner != conjugate {
            return Err(invalid("Frobenius must multiply the second point of an ate pairing by p"));
        }
        let quotient = if steps == 0 { None } else { other.miller(&steps.0, self, observer)? };
        self.reduced(quotient, n, observer)
    }

    fn admit_roots_of_unity(&self, n: &BigUint) -> Result<()> {
        let detail = "the pairing's order does not divide q - 1, where q is the field's size; move the \
            curve to the extension whose degree is the embedding degree";
        let has_them = ((self.curve().equation().q() - 1u32) % n).is_zero();
        has_them.then_some(()).ok_or_else(|| Error::new(ErrorCode::MethodNotApplicable, detail).at("/order"))
    }

    /// The final exponentiation, by (q − 1)/n. Where n divides √q + 1, a conjugate and a quotient replace half of it.
    fn reduced(&self, quotient: Option<Quotient>, n: &BigUint, observer: &dyn Observer) -> Result<Element> {
        let field = self.curve().field();
        let Some(Quotient { parts: [a, b], .. }) = quotient else { return Ok(field.element(1)) };
        let half = field.degree() / 2;
        let beside_root = field.f().p().pow(half) + 1u32;
        if field.degree().is_multiple_of(2) && (&beside_root % n).is_zero() {
            let [a_bar, b_bar] = [&a, &b].map(|part| part.frobenius(half.into()));
            return (a_bar * b / (a * b_bar)).power(&(beside_root / n), observer);
        }
        (a / b).power(&((field.f().q() - 1u32) / n), observer)
    }
}
