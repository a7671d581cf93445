//! An isogeny as a value: a series of links, each from one Weierstrass equation to the next.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use num_traits::One;

use super::chain::{self, Step};
use super::velu::{self, Isogeny, Part};
use crate::curve::owned::{OwnedCurve, OwnedPoint};
use crate::curve::short::Short;
use crate::curve::weierstrass::{Point, Weierstrass};
use crate::error::{Error, Result};
use crate::field::{Backend, Elem, Extension, Field, FiniteField, Ring, Value};
use crate::observer::Observer;
use crate::poly::{Poly, Polynomials};

pub struct Path {
    pub domain: OwnedCurve,
    pub degree: BigUint,
    pub links: Vec<Link>,
}

#[derive(Clone)]
pub struct Link {
    pub codomain: OwnedCurve,
    pub degree: BigUint,
    pub(super) map: Map,
}

#[derive(Clone)]
pub(super) enum Map {
    /// A kernel polynomial, and its parts once they have been needed.
    Polynomial(Poly<Extension>, Arc<OnceLock<[Part<Extension>; 2]>>),
    /// A kernel point, and the steps between the two short models. An equation that is short is its own.
    Chain(Point<Extension>, Arc<[Step]>),
    /// (x, y) ↦ (λ²x, λ³y) between the two of [`Weierstrass::short`].
    Scaling(Elem<Extension>),
    /// The product with an integer above 0.
    Multiple(BigUint),
    /// Each coordinate is raised to the power p this many times.
    Frobenius(u32),
    /// The dual of `Frobenius` with this count.
    Verschiebung(u32),
}

pub(super) fn owned(domain: &OwnedCurve, equation: &Weierstrass<Extension>) -> Result<OwnedCurve> {
    OwnedCurve::from_equation(&domain.field, equation)
        .ok_or_else(|| Error::self_check("an isogeny's image is singular"))
}

impl Path {
    pub fn identity(domain: &OwnedCurve) -> Self {
        Self { domain: domain.clone(), degree: BigUint::one(), links: Vec::new() }
    }

    fn then(self, codomain: OwnedCurve, degree: BigUint, map: Map) -> Self {
        self.then_link(Link { codomain, degree, map })
    }

    pub(super) fn then_link(mut self, link: Link) -> Self {
        self.degree *= &link.degree;
        self.links.push(link);
        self
    }

    /// Each link, and the curve that it starts from.
    pub(super) fn with_domains(&self) -> impl DoubleEndedIterator<Item = (&Link, &OwnedCurve)> {
        let domain =
            |index: usize| index.checked_sub(1).map_or(&self.domain, |last| &self.links[last].codomain);
        self.links.iter().enumerate().map(move |(index, link)| (link, domain(index)))
    }

    /// Whether the two were made in the same way, from one domain.
    pub fn has_same_links(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&Link, &Link)| {
            own.codomain.ainvs == other.codomain.ainvs
                && match (&own.map, &other.map) {
                    (Map::Polynomial(own, _), Map::Polynomial(other, _)) => own == other,
                    (Map::Chain(own, _), Map::Chain(other, _)) => own == other,
                    (Map::Scaling(own), Map::Scaling(other)) => own == other,
                    (Map::Multiple(own), Map::Multiple(other)) => own == other,
                    (Map::Frobenius(own), Map::Frobenius(other))
                    | (Map::Verschiebung(own), Map::Verschiebung(other)) => own == other,
                    _ => false,
                }
        };
        self.links.len() == other.links.len() && self.links.iter().zip(&other.links).all(is_same)
    }

    /// Goes on by the product with an integer above 0.
    pub fn then_multiple(self, factor: BigUint) -> Self {
        let codomain = self.codomain().clone();
        self.then(codomain, factor.pow(2), Map::Multiple(factor))
    }

    /// Goes on by raising each coordinate to the power p this many times, which is at least once.
    pub fn then_frobenius(self, power: u32) -> Self {
        let OwnedCurve { field, ainvs, .. } = self.codomain();
        let ainvs = ainvs.each_ref().map(|a| field.general().frobenius_power(a, power.into()));
        let (codomain, degree) =
            (OwnedCurve::new(field, ainvs).expect("it is a conjugate"), field.p().pow(power));
        self.then(codomain, degree, Map::Frobenius(power))
    }

    /// This isogeny, embedded in a larger field.
    pub fn embedded(&self, field: &Field, embed: &dyn Fn(&Value) -> Value) -> Self {
        let curve = |curve: &OwnedCurve| {
            OwnedCurve::new(field, curve.ainvs.each_ref().map(embed)).expect("it is the same curve")
        };
        self.links.iter().fold(Self::identity(&curve(&self.domain)), |path, link| {
            let map = match &link.map {
                Map::Polynomial(kernel, _) => Map::of_kernel(kernel.iter().map(embed).collect()),
                Map::Chain(generator, steps) => Map::Chain(
                    generator.as_ref().map(|point| point.each_ref().map(embed)),
                    steps.iter().map(|step| step.embedded(embed)).collect(),
                ),
                Map::Scaling(lambda) => Map::Scaling(embed(lambda)),
                map @ (Map::Multiple(_) | Map::Frobenius(_) | Map::Verschiebung(_)) => map.clone(),
            };
            path.then(curve(&link.codomain), link.degree.clone(), map)
        })
    }

    /// Goes on by a path that starts where this one ends.
    pub fn then_path(mut self, next: &Self) -> Self {
        self.degree *= &next.degree;
        self.links.extend_from_slice(&next.links);
        self
    }

    pub fn codomain(&self) -> &OwnedCurve {
        self.links.last().map_or(&self.domain, |link| &link.codomain)
    }

    /// Goes on by an isogeny whose monic kernel polynomial and codomain are known.
    pub fn then_kernel(self, kernel: &[BigUint], degree: u32, codomain: OwnedCurve) -> Self {
        let f = codomain.field.general();
        let kernel = kernel.iter().map(|term| f.decode(term)).collect();
        self.then(codomain, degree.into(), Map::of_kernel(kernel))
    }

    /// Goes on by the isomorphism that scales the short model by λ.
    pub fn then_scaling(self, lambda: Elem<Extension>, codomain: OwnedCurve) -> Self {
        self.then(codomain, BigUint::one(), Map::Scaling(lambda))
    }

    /// The isogeny with this kernel polynomial, for odd p. `None` if the polynomial is not a kernel polynomial.
    pub fn from_polynomial(
        domain: &OwnedCurve,
        kernel: Poly<Extension>,
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<Option<Self>> {
        let polynomials = Polynomials::general(&domain.field, backend, observer);
        let f = polynomials.f;
        let kernel = polynomials.monic(polynomials.trimmed(kernel));
        if kernel.is_empty() {
            return Ok(None);
        }
        let isogeny = Isogeny::new(polynomials, &domain.equation(f), kernel)?;
        if !isogeny.is_isogeny()? {
            return Ok(None);
        }
        let codomain = owned(domain, &isogeny.codomain()?)?;
        Ok(Some(Self::identity(domain).then(
            codomain,
            isogeny.degree().into(),
            Map::Polynomial(isogeny.kernel, Arc::new(isogeny.parts.into())),
        )))
    }

    /// The isogeny with this kernel point, for p > 3. The point's order is the product of the rising primes `degrees`.
    pub fn from_point(
        domain: &OwnedCurve,
        kernel: &OwnedPoint,
        degrees: &[u32],
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let polynomials = Polynomials::general(&domain.field, backend, observer);
        let equation = domain.equation(polynomials.f);
        let (steps, end) = if equation.is_short() {
            let [.., a, b] = equation.ainvs;
            let (steps, end) = chain::split(polynomials, Short { a, b }, kernel.clone(), degrees)?;
            (steps, Weierstrass::from_short(polynomials.f, &end))
        } else {
            let kernel = kernel.as_ref().map(|point| equation.short_point(point));
            let (steps, end) = chain::split(polynomials, equation.short(), kernel, degrees)?;
            (steps, equation.with_short(&end))
        };
        let codomain = owned(domain, &end)?;
        Ok(Self::identity(domain).then(
            codomain,
            degrees.iter().map(|&degree| BigUint::from(degree)).product(),
            Map::Chain(kernel.clone(), steps.into()),
        ))
    }

    pub fn images(
        &self,
        mut points: Vec<OwnedPoint>,
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<Vec<OwnedPoint>> {
        let polynomials = Polynomials::general(&self.domain.field, backend, observer);
        let f = polynomials.f;
        let mut domain = self.domain.equation(f);
        for link in self.links.iter().take(if points.is_empty() { 0 } else { usize::MAX }) {
            let codomain = link.codomain.equation(f);
            link.map.apply(polynomials, [&domain, &codomain], &mut points)?;
            domain = codomain;
        }
        if points.iter().flatten().any(|point| !domain.contains(point)) {
            return Err(Error::self_check("an image is not on the codomain"));
        }
        Ok(points)
    }
}

impl Link {
    /// The codes of its kernel polynomial, if it was given by one.
    pub fn kernel(&self) -> Option<Vec<BigUint>> {
        let Map::Polynomial(kernel, _) = &self.map else { return None };
        Some(kernel.iter().map(|term| self.codomain.field.general().encode(term)).collect())
    }

    /// For an isomorphism from `domain`: the [u, r, s, t] with x = u²X + r and y = u³Y + su²X + t, as in Sage
    /// and PARI.
    pub fn change_of_variables(&self, domain: &OwnedCurve) -> Option<[BigUint; 4]> {
        let Map::Scaling(lambda) = &self.map else { return None };
        let f = domain.field.general();
        let [domain, codomain] = [domain, &self.codomain].map(|curve| curve.equation(f));
        Some(change_of_variables(&domain, &codomain, f.invert_vartime(lambda)).map(|value| f.encode(&value)))
    }
}

/// The [u, r, s, t] of the isomorphism with this u, for p > 3.
pub fn change_of_variables(
    domain: &Weierstrass<Extension>,
    codomain: &Weierstrass<Extension>,
    u: Value,
) -> [Value; 4] {
    let f = domain.f;
    let [r, t] = domain.own_point(&scale(f, &u, &codomain.short_point(&[f.zero(), f.zero()])));
    let s = f.mul(&f.sub(&f.mul(&u, &codomain.ainvs[0]), &domain.ainvs[0]), &f.half());
    [u, r, s, t]
}

fn scale(f: &Extension, lambda: &Elem<Extension>, [x, y]: &[Elem<Extension>; 2]) -> [Elem<Extension>; 2] {
    let square = f.square(lambda);
    [f.mul(x, &square), f.mul(y, &f.mul(&square, lambda))]
}

impl Map {
    pub(super) fn of_kernel(kernel: Poly<Extension>) -> Self {
        Self::Polynomial(kernel, Arc::default())
    }

    fn apply<'a>(
        &self,
        polynomials: Polynomials<'a, Extension>,
        [domain, codomain]: [&Weierstrass<'a, Extension>; 2],
        points: &mut [Point<Extension>],
    ) -> Result<()> {
        let each = |points: &mut [Point<Extension>], map: &dyn Fn(&Point<Extension>) -> Point<Extension>| {
            points.iter_mut().try_for_each(|point| polynomials.checkpoint().map(|()| *point = map(point)))
        };
        let conjugate = |point: &Point<Extension>, power: i64| {
            point
                .as_ref()
                .map(|point| point.each_ref().map(|value| polynomials.f.frobenius_power(value, power)))
        };
        let multiply = |points: &mut [Point<Extension>], factor: &BigUint| {
            let multiple =
                |point: &Point<Extension>| codomain.multiply_vartime(point, factor, polynomials.observer);
            points.iter_mut().try_for_each(|point| multiple(point).map(|multiple| *point = multiple))
        };
        match self {
            Self::Multiple(factor) => multiply(points, factor),
            Self::Frobenius(power) => each(points, &|point| conjugate(point, (*power).into())),
            // Frobenius is a bijection on the points over a finite field.
            Self::Verschiebung(power) => {
                each(points, &|point| conjugate(point, -i64::from(*power)))?;
                multiply(points, &polynomials.f.p().pow(*power))
            }
            Self::Polynomial(kernel, kept) => {
                let parts = match kept.get() {
                    Some(parts) => parts,
                    None => {
                        let parts = Isogeny::new(polynomials, domain, kernel.clone())?.parts;
                        kept.get_or_init(|| parts)
                    }
                };
                each(points, &|point| velu::image(domain, parts, point))
            }
            Self::Scaling(lambda) => each(points, &|point| {
                point.as_ref().map(|point| {
                    codomain.own_point(&scale(polynomials.f, lambda, &domain.short_point(point)))
                })
            }),
            Self::Chain(_, steps) => {
                if !domain.is_short() {
                    each(points, &|point| point.as_ref().map(|point| domain.short_point(point)))?;
                }
                let mut moved: Vec<_> = points.iter_mut().collect();
                for step in steps.iter() {
                    polynomials.checkpoint()?;
                    step.apply(polynomials, &mut moved)?;
                }
                if domain.is_short() {
                    return Ok(());
                }
                each(points, &|point| point.as_ref().map(|point| codomain.own_point(point)))
            }
        }
    }
}
