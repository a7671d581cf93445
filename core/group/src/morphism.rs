//! Isogenies as maps: composition, negation, the dual, equality and the rational maps.

use isoscope_algebra::certainty::SECURITY_BITS;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, MAX_DEGREE, Value};
use isoscope_algebra::isogeny::path::Path;
use isoscope_algebra::observer::Observer;
use isoscope_algebra::random::Random;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::isogeny::LARGEST_MAPS;
use crate::{Curve, Element, Isogeny, Point, Polynomial, admit_maps};

/// In a field this much larger than the kernel of two isogenies' difference, a few points compare them.
const AMPLE_BITS: u64 = 16;

/// The rational maps of an isogeny: X = x_numerator/x_denominator and Y = (y·y_numerator + y_offset)/y_denominator,
/// between the Weierstrass equations of the two curves' [`ainvs`](Curve::ainvs). Both denominators are monic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the formulas name them")]
#[non_exhaustive]
pub struct RationalMaps {
    pub x_numerator: Polynomial,
    pub x_denominator: Polynomial,
    pub y_numerator: Polynomial,
    pub y_offset: Polynomial,
    pub y_denominator: Polynomial,
}

fn not_applicable(detail: impl Into<String>) -> Error {
    Error::new(ErrorCode::MethodNotApplicable, detail)
}

impl Curve {
    /// Vélu's isogeny whose kernel these points generate together, reporting to an observer that can cancel it.
    pub fn isogeny_from_points(&self, kernel: &[Point], observer: &dyn Observer) -> Result<Isogeny> {
        let Some((first, others)) = kernel.split_first() else {
            return self.isogeny_observed(&self.infinity(), observer);
        };
        others.iter().try_fold(self.isogeny_observed(first, observer)?, |isogeny, point| {
            let image = isogeny.images(std::slice::from_ref(point), observer)?.swap_remove(0);
            isogeny.then(&isogeny.codomain().isogeny_observed(&image, observer)?)
        })
    }
}

impl Isogeny {
    /// The isomorphism that scales the one short model to the other's by λ.
    pub(crate) fn scaling(domain: &Curve, codomain: &Curve, lambda: Value) -> Self {
        Self::onto(
            domain,
            codomain,
            Path::identity(domain.equation()).then_scaling(lambda, codomain.equation().clone()),
        )
    }

    /// The composition: this isogeny followed by `next`. It fails unless `next` starts where this one ends.
    pub fn then(&self, next: &Self) -> Result<Self> {
        if self.codomain() != next.domain() {
            let detail = format!(
                "the isogenies do not compose: the first ends on {}, and the second starts from {}",
                self.codomain(),
                next.domain()
            );
            return Err(not_applicable(detail));
        }
        let path = Path::identity(self.domain().equation()).then_path(self.path()).then_path(next.path());
        Ok(Self::onto(self.domain(), next.codomain(), path))
    }

    /// The negative of this isogeny, which takes each point to the negative of its image. For p > 3.
    pub fn negated(&self) -> Result<Self> {
        let codomain = self.codomain();
        codomain.admit_characteristic()?;
        self.then(&Self::scaling(codomain, codomain, codomain.field().f().small(-1)))
    }

    /// The dual isogeny, whose composition with this one is multiplication by the degree. It needs p > 3, and steps
    /// whose prime degrees are at most 4096 and are not p.
    pub fn dual(&self, observer: &dyn Observer) -> Result<Self> {
        let domain = self.domain();
        domain.admit_characteristic()?;
        for degree in self.path().step_degrees() {
            if degree > LARGEST_MAPS.into() {
                let detail = format!(
                    "a dual is computed only if every step has degree at most {LARGEST_MAPS}, and one \
                     step has degree {degree}"
                );
                return Err(Error::new(ErrorCode::LimitExceeded, detail));
            } else if (degree % domain.equation().p()).is_zero() {
                return Err(not_applicable(
                    "a dual is not computed for an isogeny with a step whose degree is a multiple of p",
                ));
            }
        }
        Ok(Self::onto(self.codomain(), domain, self.path().dual(domain.backend(), observer)?))
    }

    /// The factor by which the isogeny pulls back the invariant differential: 1 for Vélu's, and 0 for an inseparable
    /// one. It fails for a dual of Frobenius.
    pub fn scaling_factor(&self) -> Result<Element> {
        let factor = self.path().scaling_factor().ok_or_else(|| {
            not_applicable(
                "the dual of Frobenius can only be evaluated at points; its scaling factor and \
                 polynomials are not computed",
            )
        })?;
        Ok(Element::new(self.domain().field(), factor))
    }

    /// Refuses an isogeny whose polynomials are not written out.
    pub(crate) fn admit_polynomials(&self) -> Result<()> {
        admit_maps(&self.path().degree)?;
        if self.scaling_factor()?.is_zero() {
            return Err(not_applicable(
                "the isogeny is inseparable, so a kernel polynomial does not describe it",
            ));
        }
        // Only a kernel polynomial that was given needs no division by 2 or 3.
        self.domain().admit_characteristic().or_else(|refusal| match &self.path().links[..] {
            [link] if link.kernel().is_some() => Ok(()),
            _ => Err(refusal),
        })
    }

    /// The isogeny's rational maps. It must be separable, with a degree of up to 4096, and p > 3.
    pub fn rational_maps(&self, observer: &dyn Observer) -> Result<RationalMaps> {
        self.domain().admit_characteristic()?;
        self.admit_polynomials()?;
        let (_, maps) = self.path().rational_maps(self.domain().backend(), observer)?;
        let [x_numerator, x_denominator, y_numerator, y_offset, y_denominator] =
            [maps.x_numerator, maps.x_denominator, maps.y_numerator, maps.y_offset, maps.y_denominator]
                .map(|terms| Polynomial::of_values(self.domain().field(), terms));
        Ok(RationalMaps { x_numerator, x_denominator, y_numerator, y_offset, y_denominator })
    }

    /// Whether the two isogenies are the same map over every extension. False is proven, and true is wrong with a
    /// chance of at most 2⁻¹²⁸. It fails if their degree is larger than any extension that is within the limits.
    pub fn equals(&self, other: &Self, observer: &dyn Observer) -> Result<bool> {
        let (own, field) = (self.path(), self.domain().field());
        if (self.domain(), self.codomain(), &own.degree)
            != (other.domain(), other.codomain(), &other.path().degree)
        {
            return Ok(false);
        } else if own.has_same_links(other.path()) {
            return Ok(true);
        }
        // Their difference has at most this degree, unless it is 0.
        let bound = &own.degree * 4u32;
        if let Some((first, second)) = own.scaling_factor().zip(other.path().scaling_factor()) {
            // With one factor the difference is inseparable, and so p divides its degree.
            if first != second || bound < *field.f().p() {
                return Ok(first == second);
            }
            if self.admit_polynomials().is_ok() && other.admit_polynomials().is_ok() {
                return Ok(self.kernel_polynomial()? == other.kernel_polynomial()?);
            }
        }
        if !self.agrees_on_points(other, 2, observer)? {
            return Ok(false);
        }
        let Some((degree, margin)) = self.extension_beyond(&bound) else {
            let detail = "the isogenies agree on the points that were tried, but their degree is too large \
                for this field to show that they are equal";
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        };
        let count = SECURITY_BITS.div_ceil(margin);
        if degree == field.degree() {
            return self.agrees_on_points(other, count, observer);
        }
        let larger = field.prime_field().extension_of_degree_observed(&degree.into(), observer)?;
        let embedding = field.embeddings(&larger, observer)?.swap_remove(0);
        embedding.isogeny(self)?.agrees_on_points(&embedding.isogeny(other)?, count, observer)
    }

    /// The degree over F_p of an extension with more points than this, and log₂ of how many times more at least.
    fn extension_beyond(&self, bound: &BigUint) -> Option<(u32, u64)> {
        let field = self.domain().field();
        let is_allowed = |&degree: &u32| {
            degree == field.degree()
                || field.settings().extension_degree(field.f().p(), &degree.into()).is_ok()
        };
        let degrees =
            (field.degree()..=MAX_DEGREE as u32).step_by(field.degree() as usize).take_while(is_allowed);
        // Past 11 elements, a curve has more than half as many points.
        let margin =
            |degree: u32| (degree, field.f().p().pow(degree).bits().saturating_sub(bound.bits() + 2));
        let margins: Vec<_> = degrees.map(margin).filter(|&(_, margin)| margin > 0).collect();
        margins.iter().find(|&&(_, margin)| margin >= AMPLE_BITS).or(margins.last()).copied()
    }

    fn agrees_on_points(&self, other: &Self, count: u64, observer: &dyn Observer) -> Result<bool> {
        let mut random = Random::fresh()?;
        let points: Vec<_> = (0..count).map(|_| self.domain().draw(&mut random)).collect();
        Ok(self.images(&points, observer)? == other.images(&points, observer)?)
    }
}
