//! From a request's curve to numbers.

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::expression::Coefficients;
use isoscope_algebra::field::Field;
use isoscope_algebra::observer::Observer;
use isoscope_formats::curve::{Claims, Equation, Extension};
use num_bigint::BigUint;

use super::field::{self, Outline};
use super::read::{Read, Shape, as_whole_curve};
use super::{Curve, equation, shortest};
use crate::algebra;
use crate::api::claimed::{ClaimedPoint, claimed_integer};
use crate::api::identity::Identity;
use crate::api::named::NamedCurve;
use crate::api::params::Candidate;
use crate::api::{Engine, Integer, Limits};
use isoscope_algebra::error::At;

/// A curve whose field has been tested.
pub(crate) struct Evaluated {
    pub(crate) curve: algebra::Curve,
    /// The curve's equation, with the codes of its coefficients.
    pub(in crate::api) equation: Equation<BigUint>,
    /// What its text and its name claim.
    pub(in crate::api) claims: Claims,
    /// What its text alone claims.
    pub(in crate::api) own_claims: Claims,
    /// Where the parts of its text are that were not read.
    pub(in crate::api) unread: Vec<String>,
    /// The listed curve that its text names.
    pub(in crate::api) named: Option<&'static NamedCurve>,
    /// The listed name or OID that stands for it in this form.
    pub(in crate::api) listed_as: Option<&'static str>,
    /// Where an error about the field's size belongs.
    pub(in crate::api) pointer: &'static str,
    /// Whether the request gave only a j-invariant, or only the degree of its field.
    is_chosen: bool,
}

impl Curve {
    /// What the limits and estimates need to know of the curve. It is always quick, since it tests no prime.
    pub(in crate::api) fn outline(&self, limits: &Limits) -> Result<Outline> {
        self.read()?.placing_errors(|read| {
            let modulus = read.modulus(limits)?;
            let p = &modulus.p;
            let degree =
                read.extension.as_ref().map_or(Ok(1), |extension| field::degree(extension, p, limits))?;
            // A j-invariant needs its field, which has not been tested yet.
            let equation =
                (degree == 1).then(|| read.equation(Coefficients::Modulo(p), limits)).transpose()?.flatten();
            let is_montgomery = match (&equation, &read.shape) {
                (Some(equation), _) => is_montgomery(equation),
                (None, Shape::Coefficients(equation)) => is_montgomery(equation),
                (None, _) => false,
            };
            let j = match &read.shape {
                Shape::Invariant(j) if degree == 1 => Some(j.element(p, limits, "/curve/j")?),
                _ => None,
            };
            let has_extra_automorphisms = p.bit(0)
                && p.bits() > 2
                && (j.is_some_and(|j| j.bits() == 0 || j == 1728u32 % p)
                    || equation.is_some_and(|equation| {
                        let ring =
                            algebra::Field::of_tables(Field::of_known_prime(p.clone()), limits.settings());
                        curve_over(&ring, &equation)
                            .is_ok_and(|curve| curve.equation().has_extra_automorphisms())
                    }));
            let claimed_points = 1 + read.own_claims.public_keys.len() + read.others.len();
            let q = p.pow(degree as u32);
            Ok(Outline { q, modulus, degree, has_extra_automorphisms, is_montgomery, claimed_points })
        })
    }

    pub(crate) fn evaluate(&self, engine: &Engine, observer: &dyn Observer) -> Result<Evaluated> {
        self.evaluate_beside(None, engine, observer)
    }

    /// Evaluates the curve. If its prime is that of `known`, the prime is not tested again, and the two fields share
    /// their tables.
    pub(in crate::api) fn evaluate_beside(
        &self,
        known: Option<&Field>,
        engine: &Engine,
        observer: &dyn Observer,
    ) -> Result<Evaluated> {
        self.read()?.placing_errors(|read| {
            let evaluated = read.evaluate(known, engine, observer)?;
            for other in &read.others {
                evaluated
                    .admit_as_same(&other.evaluate(Some(evaluated.field()), engine, observer)?, engine)?;
            }
            Ok(evaluated)
        })
    }
}

fn is_montgomery<T>(equation: &Equation<T>) -> bool {
    matches!(equation, Equation::Montgomery { .. } | Equation::Edwards { .. })
}

impl Read {
    fn placing_errors<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        work(self).map_err(|error| {
            if self.is_text && error.code != ErrorCode::Cancelled { as_whole_curve(error) } else { error }
        })
    }

    fn evaluate(&self, known: Option<&Field>, engine: &Engine, observer: &dyn Observer) -> Result<Evaluated> {
        let limits = engine.limits();
        let modulus = self.modulus(limits)?;
        let known = known.filter(|known| *known.p() == modulus.p);
        let base = known.map_or_else(|| modulus.prove(), |known| Ok(known.prime_field().clone()))?;
        let base = algebra::Field::of_tables(base, engine.settings());
        let field = match &self.extension {
            Some(extension) => field::field(extension, base, limits, observer)?,
            None => base,
        };
        if let Some(degree) = &self.stated_degree
            && degree.evaluate(limits, "")? != field.degree().into()
        {
            let detail =
                format!("the modulus has degree {}, which does not match the field's size", field.degree());
            return Err(Error::new(ErrorCode::InvalidRequest, detail));
        }
        let equation = match &self.shape {
            Shape::Invariant(j) => {
                let j = field.element_of_code(&j.code_in(field.tables(), limits, "/curve/j")?);
                shortest(algebra::Curve::with_j_invariant(&field, j)?.equation())
            }
            _ => self
                .equation(Coefficients::of(field.tables()), limits)?
                .expect("only a j-invariant has no equation"),
        };
        let evaluated = Evaluated {
            curve: curve_over(&field, &equation).map_err(|error| error.at("/curve"))?,
            equation,
            claims: self.claims(),
            own_claims: self.own_claims.clone(),
            unread: self.unread.clone(),
            named: self.named.map(|(named, _)| named),
            listed_as: self.named.map(|(named, is_oid)| named.oid.filter(|_| is_oid).unwrap_or(named.name)),
            pointer: modulus.pointer,
            is_chosen: matches!(self.shape, Shape::Invariant(_))
                || matches!(self.extension, Some(Extension::Degree(_))),
        };
        if let Some(order) = evaluated.claimed_order(limits) {
            evaluated.curve.claim_order(order);
        }
        Ok(evaluated)
    }

    fn modulus(&self, limits: &Limits) -> Result<Candidate> {
        Candidate::read(&self.p, limits, if self.is_text { "/curve" } else { "/curve/p" })
    }

    /// The codes of its coefficients, unless it is given by a j-invariant.
    fn equation(&self, coefficients: Coefficients, limits: &Limits) -> Result<Option<Equation<BigUint>>> {
        let code = |value: &Integer, name: &str| match coefficients {
            Coefficients::Extension(field) => value.code_in(field, limits, &format!("/curve/{name}")),
            Coefficients::Modulo(p) | Coefficients::Ignored(p) => {
                value.element(p, limits, &format!("/curve/{name}"))
            }
        };
        match &self.shape {
            Shape::Invariant(_) => Ok(None),
            Shape::Equation(text) => equation::read(text, coefficients, limits).map(Some),
            Shape::Coefficients(equation) => equation.try_map(code).map(Some),
        }
    }
}

impl Evaluated {
    pub(crate) fn weierstrass(&self) -> &OwnedCurve {
        self.curve.equation()
    }

    /// What its name or file says that the order is.
    fn claimed_order(&self, limits: &Limits) -> Option<BigUint> {
        let value = |claim: &Option<String>| claimed_integer(claim.as_deref()?, limits).ok()?.to_biguint();
        let order = value(&self.claims.subgroup_order).or(value(&self.claims.order));
        value(&self.claims.curve_order)
            .or(order.map(|order| order * value(&self.claims.cofactor).unwrap_or(1u32.into())))
    }

    pub(in crate::api) fn field(&self) -> &Field {
        self.curve.field().tables()
    }

    /// The parts of its text that only an audit would use, and those that nothing reads.
    pub(in crate::api) fn unused(&self) -> Vec<String> {
        self.unread.iter().cloned().chain(self.own_claims.listed().map(String::from)).collect()
    }

    /// Refuses a further PEM block unless it has this curve, with the same generator, order and cofactor.
    fn admit_as_same(&self, other: &Self, engine: &Engine) -> Result<()> {
        let limits = engine.limits();
        let generator = |curve: &Self| {
            curve.claims.generator.as_ref().map(|point| ClaimedPoint::read(point, &curve.curve)).transpose()
        };
        let agree =
            |first: &Option<String>, second: &Option<String>| match first.as_ref().zip(second.as_ref()) {
                Some((first, second)) => {
                    Result::<_>::Ok(claimed_integer(first, limits)? == claimed_integer(second, limits)?)
                }
                None => Ok(true),
            };
        if self.field() == other.field()
            && self.equation == other.equation
            && generator(self)? == generator(other)?
            && agree(&self.claims.subgroup_order, &other.claims.subgroup_order)?
            && agree(&self.claims.cofactor, &other.claims.cofactor)?
        {
            return Ok(());
        }
        let title = |curve: &Self| {
            let identity = Identity::of(curve, generator(curve)?.as_ref(), engine)?;
            Result::<_>::Ok(match (identity.standard(), identity.listed) {
                (Some(listed), _) => listed.name.into(),
                (None, Some(listed)) => format!("{} with another generator", listed.name),
                (None, None) => format!("an unlisted curve of {} bits", curve.field().q().bits()),
            })
        };
        let detail = format!(
            "the PEM blocks describe different curves, {} and {}; give one curve",
            title(self)?,
            title(other)?
        );
        Err(Error::new(ErrorCode::InvalidRequest, detail))
    }

    /// The curve in its own model, with its numbers written out.
    pub(in crate::api) fn plain(&self) -> Curve {
        Curve::of_numbers(self.field(), &self.equation)
    }

    /// The equation for an answer to show, if the request left its choice to us.
    pub(in crate::api) fn chosen(&self) -> Option<Curve> {
        self.is_chosen.then(|| self.plain())
    }
}

/// The curve over `field` whose coefficients have these codes.
pub(in crate::api) fn curve_over(
    field: &algebra::Field,
    equation: &Equation<BigUint>,
) -> Result<algebra::Curve> {
    let element = |code| field.element_of_code(code);
    match equation {
        Equation::Short { a, b } => algebra::Curve::new(field, element(a), element(b)),
        Equation::General(ainvs) => algebra::Curve::general(field, ainvs.each_ref().map(element)),
        Equation::Montgomery { a, b } => algebra::Curve::montgomery(field, element(a), element(b)),
        Equation::Edwards { a, d } => algebra::Curve::edwards(field, element(a), element(d)),
    }
}
