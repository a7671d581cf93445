//! Polynomials over any field: on the residue planes if it fits them, and otherwise by long division.

use std::borrow::Cow;

use isoscope_arith::residue::Planes;

use super::coefficients::{Decoder, Remainders};
use super::long_division::{LongDivision, decoded_rows};
use super::planes::{self, OnPlanes, OnWords};
use super::{Coefficients, Poly, Polynomials};
use crate::error::Result;
use crate::field::words::{Fp, Scalar};
use crate::field::{Extension, FiniteField, ModularRows, Value};

impl OnWords for Extension {
    fn words(&self) -> &Fp {
        Self::words(self)
    }

    fn flatten<'a>(&self, values: &'a [Value]) -> Cow<'a, [Scalar]> {
        Cow::Owned(self.to_scalars(values))
    }

    fn gather(&self, coordinates: Vec<Scalar>) -> Vec<Value> {
        coordinates.chunks(self.degree()).map(|scalars| self.of_scalars(scalars)).collect()
    }
}

impl Coefficients for Extension {
    type Remainders = Either;

    fn product(polynomials: Polynomials<Self>, a: &[Value], b: &[Value]) -> Poly<Self> {
        match polynomials.f.folding {
            Some(_) => planes::product(polynomials, a, b),
            None => polynomials.schoolbook_product(a, b),
        }
    }

    /// No rows are kept over an extension, since they would take k times the room of those of F_p.
    fn kept_modular_rows(_: Polynomials<Self>, _: u32) -> Option<ModularRows<Self>> {
        None
    }

    fn modular_rows(polynomials: Polynomials<Self>, _: u32, decode: Decoder<Self>) -> ModularRows<Self> {
        let f = polynomials.f;
        if f.folding.is_some() {
            let mut read = planes::integer_reader(f.words());
            return decode(&mut |words, is_negative| f.of_scalars(&[read(words, is_negative)]));
        }
        decoded_rows(f, decode)
    }
}

#[expect(clippy::large_enum_variant, reason = "a ring has one, and never moves it")]
pub enum Either {
    Planes(OnPlanes),
    Lists(LongDivision<Extension>),
}

/// Always in the form of its ring.
#[derive(Clone)]
pub enum EitherForm {
    Planes(Planes),
    Lists(Vec<Value>),
}

/// Evaluates an expression with `ring` as the one in use, and each form as its own. `wrap` makes a form again.
macro_rules! on_either {
    ($either:expr, [$($form:ident),*], |$ring:ident: $kind:ident, $wrap:pat_param| $body:expr) => {
        match ($either, $($form,)*) {
            (Either::Planes($ring), $(EitherForm::Planes($form),)*) => {
                type $kind = OnPlanes;
                let $wrap = EitherForm::Planes;
                $body
            }
            (Either::Lists($ring), $(EitherForm::Lists($form),)*) => {
                type $kind = LongDivision<Extension>;
                let $wrap = EitherForm::Lists;
                $body
            }
            #[allow(unreachable_patterns)]
            _ => unreachable!("a remainder has the form of its ring"),
        }
    };
}

impl Remainders<Extension> for Either {
    type Form = EitherForm;

    fn new(polynomials: Polynomials<Extension>, modulus: &[Value]) -> Result<Self> {
        Ok(match polynomials.f.folding {
            Some(_) if modulus.len() > 2 => Self::Planes(OnPlanes::new(polynomials, modulus)?),
            _ => Self::Lists(LongDivision::new(polynomials, modulus)?),
        })
    }

    fn import(&self, f: &Extension, coefficients: &[Value], length: usize) -> EitherForm {
        on_either!(self, [], |ring: R, wrap| wrap(R::import(ring, f, coefficients, length)))
    }

    fn export(&self, f: &Extension, a: &EitherForm) -> Vec<Value> {
        on_either!(self, [a], |ring: R, _| R::export(ring, f, a))
    }

    fn is_zero(&self, f: &Extension, a: &EitherForm) -> bool {
        on_either!(self, [a], |ring: R, _| R::is_zero(ring, f, a))
    }

    fn sum(&self, f: &Extension, a: &EitherForm, b: &EitherForm, subtracts: bool) -> EitherForm {
        on_either!(self, [a, b], |ring: R, wrap| wrap(R::sum(ring, f, a, b, subtracts)))
    }

    fn prepare(&self, b: &EitherForm) -> Option<EitherForm> {
        on_either!(self, [b], |ring: R, wrap| <R as Remainders<Extension>>::prepare(ring, b).map(wrap))
    }

    fn product(
        &self,
        polynomials: Polynomials<Extension>,
        a: &EitherForm,
        b: Option<&EitherForm>,
    ) -> EitherForm {
        match b {
            Some(b) => {
                on_either!(self, [a, b], |ring: R, wrap| wrap(R::product(ring, polynomials, a, Some(b))))
            }
            None => on_either!(self, [a], |ring: R, wrap| wrap(R::product(ring, polynomials, a, None))),
        }
    }

    fn square_in_place(&self, polynomials: Polynomials<Extension>, a: &mut EitherForm, times_x: bool) {
        on_either!(self, [a], |ring: R, _| R::square_in_place(ring, polynomials, a, times_x));
    }

    fn combine(
        &self,
        f: &Extension,
        weights: &EitherForm,
        start: usize,
        terms: &[&EitherForm],
        addend: &EitherForm,
    ) -> EitherForm {
        match (self, weights, addend) {
            (Self::Planes(ring), EitherForm::Planes(weights), EitherForm::Planes(addend)) => {
                let terms = terms
                    .iter()
                    .filter_map(|term| if let EitherForm::Planes(term) = term { Some(term) } else { None });
                EitherForm::Planes(ring.combine(f, weights, start, &terms.collect::<Vec<_>>(), addend))
            }
            (Self::Lists(ring), EitherForm::Lists(weights), EitherForm::Lists(addend)) => {
                let terms = terms
                    .iter()
                    .filter_map(|term| if let EitherForm::Lists(term) = term { Some(term) } else { None });
                EitherForm::Lists(ring.combine(f, weights, start, &terms.collect::<Vec<_>>(), addend))
            }
            _ => unreachable!("a remainder has the form of its ring"),
        }
    }

    fn shifted_quotient(&self, polynomials: Polynomials<Extension>, a: &EitherForm) -> Vec<Value> {
        on_either!(self, [a], |ring: R, _| R::shifted_quotient(ring, polynomials, a))
    }
}
