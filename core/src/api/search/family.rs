//! A curve with one coefficient left open, and whether any of its members can qualify.

use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{Backend, Field};
use isoscope_algebra::names::named_enum;
use isoscope_algebra::observer::Observer;
use isoscope_counting::family::{self, Goal};
use isoscope_formats::curve::Equation;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use serde::Deserialize;

use crate::api::curve::curve_over;
use crate::api::params::Candidate;
use crate::api::{Curve, Integer, Limits, json};
use isoscope_algebra::error::At;

named_enum! {
    /// The form of a curve's equation.
    #[derive(Default)]
    pub enum Model ("model") {
        /// The short Weierstrass form y² = x³ + ax + b.
        #[default]
        Weierstrass = "weierstrass",
        /// The Montgomery form by² = x³ + ax² + x.
        Montgomery = "montgomery",
        /// The twisted Edwards form ax² + y² = 1 + dx²y².
        Edwards = "edwards",
    }
}

named_enum! {
    /// The coefficient that a search varies.
    pub enum Coefficient ("coefficient") {
        /// The coefficient a, which every model has.
        A = "a",
        /// The coefficient b of a Weierstrass or Montgomery curve.
        B = "b",
        /// The coefficient d of an Edwards curve.
        D = "d",
    }
}

/// A family of curves over F_p: an equation without the coefficient that a search varies.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Family {
    /// The form of the curves' equation; `weierstrass` by default.
    #[serde(default)]
    pub model: Model,
    /// The field's prime, which must be above 3, or the name of a parameter set.
    pub p: Integer,
    /// The coefficient a, unless it varies; 1 by default for an Edwards curve.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub a: Option<Integer>,
    /// The coefficient b of a Weierstrass or Montgomery curve, unless it varies; 1 by default for a Montgomery curve.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub b: Option<Integer>,
    /// The coefficient d of an Edwards curve, unless it varies.
    #[serde(default, deserialize_with = "json::present")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub d: Option<Integer>,
}

fn invalid(detail: impl Into<String>, pointer: &str) -> Error {
    Error::new(ErrorCode::InvalidRequest, detail).at(pointer)
}

impl Family {
    /// A family of this model over F_p, with no coefficient set.
    pub fn new(model: Model, p: impl Into<Integer>) -> Self {
        Self { model, p: p.into(), a: None, b: None, d: None }
    }

    pub(super) fn evaluate(&self, varied: Coefficient, limits: &Limits) -> Result<Pencil> {
        use Coefficient::{A, B, D};
        let model = self.model;
        let modulus = Candidate::read(&self.p, limits, "/curve/p")?;
        if modulus.p.bits() <= 2 {
            return Err(Error::new(ErrorCode::MethodNotApplicable, "a search needs p above 3").at("/curve/p"));
        }
        modulus.admit_size(limits, "a search")?;
        let [second, foreign] = if model == Model::Edwards { [D, B] } else { [B, D] };
        let given = |coefficient| match coefficient {
            A => self.a.as_ref(),
            B => self.b.as_ref(),
            D => self.d.as_ref(),
        };
        let has_only = format!("the {model} model has the coefficients a and {second}, and no {foreign}");
        if varied == foreign {
            return Err(invalid(has_only, "/vary"));
        }
        if given(foreign).is_some() {
            return Err(invalid(has_only, &format!("/curve/{foreign}")));
        }
        if given(varied).is_some() {
            let detail = format!(
                "{varied} is the coefficient that varies; leave it out, and give its value as the start \
                 of the search instead"
            );
            return Err(invalid(detail, &format!("/curve/{varied}")));
        }
        let other = if varied == A { second } else { A };
        let pointer = format!("/curve/{other}");
        let fixed = match (given(other), model, other) {
            (Some(value), ..) => value.element(&modulus.p, limits, &pointer)?,
            (None, Model::Montgomery, B) | (None, Model::Edwards, A) => BigUint::one(),
            _ => {
                return Err(invalid(
                    format!("{other} is missing; it stays fixed while {varied} varies"),
                    &pointer,
                ));
            }
        };
        Ok(Pencil { modulus, model, varied, fixed })
    }
}

/// A family as numbers.
pub(super) struct Pencil {
    pub(super) modulus: Candidate,
    model: Model,
    varied: Coefficient,
    fixed: BigUint,
}

impl Pencil {
    fn equation(&self, value: BigUint) -> Equation<BigUint> {
        let fixed = self.fixed.clone();
        let [a, second] = if self.varied == Coefficient::A { [value, fixed] } else { [fixed, value] };
        match self.model {
            Model::Weierstrass => Equation::Short { a, b: second },
            Model::Montgomery => Equation::Montgomery { a, b: second },
            Model::Edwards => Equation::Edwards { a, d: second },
        }
    }

    /// The family's curve for a coefficient below p, or `None` if that curve is singular.
    pub(super) fn member(&self, field: &Field, value: BigUint) -> Option<OwnedCurve> {
        let field = crate::algebra::Field::of_tables(field.clone(), Default::default());
        Some(curve_over(&field, &self.equation(value)).ok()?.equation().clone())
    }

    pub(super) fn curve(&self, value: BigUint) -> Curve {
        Curve::of_numbers(&Field::of_known_prime(self.modulus.p.clone()), &self.equation(value))
    }

    /// The power of 2 that divides every order.
    pub(super) fn known_twos(&self) -> u64 {
        if self.model == Model::Weierstrass { 0 } else { 2 }
    }

    /// If the members are all twists of one curve, how many twists they can be.
    fn twists(&self) -> Option<u32> {
        match (self.model, self.varied) {
            (Model::Montgomery, Coefficient::B) => Some(2),
            (Model::Weierstrass, Coefficient::A) if self.fixed.is_zero() => Some(4),
            (Model::Weierstrass, Coefficient::B) if self.fixed.is_zero() => Some(6),
            _ => None,
        }
    }

    /// Refuses a search that could never succeed.
    pub(super) fn admit(
        &self,
        goal: &Goal,
        field: &Field,
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<()> {
        let p = field.p();
        // A discriminant that is not always 0 has at most three roots.
        if (1..=4u32).all(|value| self.member(field, value.into()).is_none()) {
            let detail = "every curve of this family is singular; check the coefficient that is fixed";
            return Err(Error::new(ErrorCode::SingularCurve, detail).at("/curve"));
        }
        let cofactors =
            [(Some(&goal.cofactor), "/cofactor"), (goal.twist_cofactor.as_ref(), "/twist_cofactor")];
        // In a tiny field the prime may be 2.
        let least_twos = self.known_twos().saturating_sub(u64::from(!goal.has_primes_above(2, p)));
        if let Some((_, pointer)) = cofactors
            .iter()
            .find(|(cofactor, _)| cofactor.is_some_and(|h| h.trailing_zeros() < Some(least_twos)))
        {
            let detail = format!(
                "4 divides the order of every curve in the {} model, and of its twist, so a cofactor must be a multiple of 4",
                self.model
            );
            return Err(invalid(detail, pointer));
        }
        if !goal.has_matching_sides(p) {
            let detail = "a curve and its twist have 2p + 2 points together, which these two cofactors cannot give; \
                          for a multiple of 4, try 8 and 4 if p is 1 mod 4, or 4 and 4 if it is 3 mod 4";
            return Err(invalid(detail, "/twist_cofactor"));
        }
        if !goal.may_fit_hasse(p) {
            return Err(invalid(
                "no curve over this field has an order that is this cofactor times a prime",
                "/cofactor",
            ));
        }
        self.twists().map_or(Ok(()), |twists| self.admit_twists(twists, goal, field, backend, observer))
    }

    fn admit_twists(
        &self,
        twists: u32,
        goal: &Goal,
        field: &Field,
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<()> {
        let p = field.p();
        let units = p - 1u32;
        let is_power = |value: &BigUint, prime: u32| {
            (&units % prime).is_zero() && value.modpow(&(&units / prime), p).is_one()
        };
        let mut values = (2u32..).map(BigUint::from);
        let generator =
            values.find(|value| !is_power(value, 2) && !is_power(value, 3)).expect("the units are cyclic");
        let member = |index: u64| self.member(field, generator.modpow(&index.into(), p));
        let outcome = family::Family { field, member: &member, length: twists.into() }.search(
            goal,
            backend,
            observer,
            &|_| {},
        )?;
        if outcome.found.is_none() && outcome.next == u64::from(twists) {
            let detail = format!(
                "as {} varies, this family holds only the twists of one curve, and none of them qualifies; vary or change the other coefficient",
                self.varied
            );
            return Err(invalid(detail, "/vary"));
        }
        Ok(())
    }
}
