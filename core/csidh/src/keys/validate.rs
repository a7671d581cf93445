//! Judging keys: decode, refuse singular curves, test supersingularity, check the level.

use num_bigint::BigUint;

use super::encoding::{Encoding, Written};
use super::params::{KeyModel, ParameterSet};
use super::{Reason, Rejection, certificate, surface};
use crate::supersingular::{self, Context, Method, TestResult};
use isoscope_algebra::error::Result;
use isoscope_algebra::field::Backend;
use isoscope_algebra::integer::jacobi_vartime;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;

/// How to judge. The method must come from `Method::resolve`.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub backend: Backend,
    pub set: &'a ParameterSet,
    pub encoding: Encoding,
    pub method: Method,
    pub strict: bool,
    pub witnesses: bool,
}

pub struct Judgement {
    pub rejection: Option<Rejection>,
    /// The coefficient and its test, for a key that is an elliptic curve.
    pub tested: Option<(BigUint, TestResult)>,
}

impl Rules<'_> {
    pub fn judge(&self, keys: &[&Written], observer: &dyn Observer) -> Result<Vec<Judgement>> {
        let decoded = keys.iter().map(|key| checkpoint(observer).map(|()| self.coefficient(key)));
        let decoded = decoded.collect::<Result<Vec<_>>>()?;
        // Only real curves take up lanes.
        let coefficients: Vec<_> = decoded.iter().flatten().cloned().collect();
        let random = &mut Random::fresh()?;
        let mut context = Context { prime: &self.set.prime, random, observer, witnesses: self.witnesses };
        let mut results = self.test(&coefficients, &mut context)?.into_iter();

        let judge = |decoded: Result<BigUint, Rejection>| match decoded {
            Err(rejection) => Judgement { rejection: Some(rejection), tested: None },
            Ok(coefficient) => {
                let result = results.next().expect("each curve has a result");
                Judgement {
                    rejection: self.set.rejection(&coefficient, result.supersingular, self.strict),
                    tested: Some((coefficient, result)),
                }
            }
        };
        Ok(decoded.into_iter().map(judge).collect())
    }

    fn coefficient(&self, key: &Written) -> Result<BigUint, Rejection> {
        let a = self.encoding.decode(key, self.set)?;
        // B² + 4 is never zero for p ≡ 3 (mod 4).
        let singular = a == 2u32.into() || &a + 2u32 == *self.set.prime.p();
        if singular && self.set.key_model != KeyModel::MontgomeryMinus {
            return Err(Rejection::new(
                Reason::Singular,
                "A is 2 or -2, so the equation is not an elliptic curve",
            ));
        }
        Ok(a)
    }

    fn test(&self, coefficients: &[BigUint], context: &mut Context) -> Result<Vec<TestResult>> {
        if self.set.key_model != KeyModel::MontgomeryMinus {
            return certificate::test_montgomery(self.backend, coefficients, self.method, context);
        }
        // A witness must lie on the key's own curve, not on the isogenous one.
        let witnesses = std::mem::take(&mut context.witnesses);
        let isogenous =
            surface::isogenous_montgomery(self.backend, context.prime.field.modulus(), coefficients);
        let tested: Vec<_> = isogenous.iter().flatten().cloned().collect();
        let mut tested =
            supersingular::montgomery::test(self.backend, &tested, self.method, context)?.into_iter();
        context.witnesses = witnesses;
        let result = |(a, b): (&Option<BigUint>, &BigUint)| {
            let result =
                a.as_ref().and_then(|_| tested.next()).unwrap_or(TestResult::proven(self.method, false));
            match witnesses.then(|| self.set.curve(b)).flatten() {
                Some(curve) => certificate::add_witness(result, &curve, context),
                None => Ok(result),
            }
        };
        isogenous.iter().zip(coefficients).map(result).collect()
    }
}

impl ParameterSet {
    /// Why an elliptic curve that is known to be supersingular, or not to be, is no key of this set.
    pub fn rejection(&self, a: &BigUint, is_supersingular: bool, strict: bool) -> Option<Rejection> {
        let (reason, detail) = if !is_supersingular {
            (Reason::Ordinary, "the curve is not supersingular")
        } else if let Some(detail) = self.wrong_level(a) {
            (Reason::WrongLevel, detail)
        } else if strict && *a == self.base {
            (Reason::BaseCurve, "the key is the base curve, whose private key everyone knows")
        } else {
            return None;
        };
        Some(Rejection::new(reason, detail))
    }

    /// Why a supersingular curve is no key, if it is none.
    fn wrong_level(&self, a: &BigUint) -> Option<&'static str> {
        let p = self.prime.p();
        let is_square = |value: BigUint| jacobi_vartime(&value, p) > 0;
        match self.key_model {
            KeyModel::MontgomeryMinus => None,
            // Every supersingular Montgomery curve is then on the floor (CSIDH, Proposition 8).
            KeyModel::MontgomeryPlus if self.prime.field.modulus().mod_8() == 3 => None,
            KeyModel::MontgomeryPlus => is_square(a * a + p - 4u32).then_some(
                "the curve is supersingular, but on the surface; this set's keys lie on the floor",
            ),
            KeyModel::MontgomeryPlusSurface => match [a + 2u32, a + p - 2u32].map(is_square) {
                [true, true] => None,
                [false, false] => {
                    Some("the curve is supersingular and on the surface, but A + 2 and A - 2 are not squares")
                }
                _ => Some("the curve is supersingular, but on the floor; this set's keys lie on the surface"),
            },
        }
    }
}
