//! The dual of an isogeny, link by link, for p > 3.

use num_bigint::BigUint;

use super::chain::Step;
use super::path::{Link, Map, Path, owned};
use super::velu::Isogeny;
use crate::curve::division::Divisions;
use crate::curve::jacobian::JacobianCurve;
use crate::curve::owned::OwnedCurve;
use crate::curve::short::Short;
use crate::curve::weierstrass::Weierstrass;
use crate::error::Result;
use crate::field::{Backend, Extension, FiniteField, Ring};
use crate::observer::Observer;
use crate::poly::quotient::QuotientRing;
use crate::poly::{Poly, Polynomials};

impl Path {
    /// The degree of each kernel that the dual must find a polynomial for.
    pub fn step_degrees(&self) -> impl Iterator<Item = BigUint> {
        self.links.iter().flat_map(|link| match &link.map {
            Map::Polynomial(..) => vec![link.degree.clone()],
            Map::Chain(_, steps) => steps.iter().map(|step| step.degree.into()).collect(),
            _ => Vec::new(),
        })
    }

    /// The dual isogeny. The `step_degrees` must be small, and prime to p.
    pub fn dual(&self, backend: Backend, observer: &dyn Observer) -> Result<Self> {
        let polynomials = Polynomials::general(&self.domain.field, backend, observer);
        self.with_domains().rev().try_fold(Self::identity(self.codomain()), |dual, (link, domain)| {
            dual.then_dual(polynomials, link, domain)
        })
    }

    /// Goes on from a link's codomain to its domain.
    fn then_dual(
        self,
        polynomials: Polynomials<Extension>,
        link: &Link,
        domain: &OwnedCurve,
    ) -> Result<Self> {
        let f = polynomials.f;
        let (mut dual, mut scale) = (self, f.constant(&link.degree));
        let opposite = |map| Link { codomain: domain.clone(), degree: link.degree.clone(), map };
        match &link.map {
            Map::Scaling(lambda) => scale = lambda.clone(),
            Map::Multiple(_) => return Ok(dual.then_link(link.clone())),
            Map::Frobenius(power) => return Ok(dual.then_link(opposite(Map::Verschiebung(*power)))),
            Map::Verschiebung(power) => return Ok(dual.then_link(opposite(Map::Frobenius(*power)))),
            Map::Polynomial(kernel, _) => {
                let degree = u32::try_from(&link.degree).expect("it is small");
                dual = dual.then_dual_step(polynomials, &domain.equation(f), kernel.clone(), degree)?;
            }
            Map::Chain(_, steps) => {
                if !domain.equation(f).is_short() {
                    let short = Weierstrass::from_short(f, &link.codomain.short(f));
                    dual = dual.then_scaling(f.small(6), owned(domain, &short)?);
                    scale = f.times(6, &scale);
                }
                // Each of Vélu's steps back ends on the step's own domain, scaled by the degree so far.
                let mut so_far = f.one();
                for Step { curve, generator, degree, .. } in steps.iter().rev() {
                    polynomials.checkpoint()?;
                    let group = JacobianCurve { f, a: curve.a.clone() };
                    let multiples = group.multiples(&Some(generator.clone()), *degree as usize / 2);
                    let square = f.square(&so_far);
                    let roots: Vec<_> = multiples.iter().flatten().map(|[x, _]| f.mul(x, &square)).collect();
                    let start = Weierstrass::from_short(f, &curve.scaled(f, &so_far));
                    dual =
                        dual.then_dual_step(polynomials, &start, polynomials.with_roots(&roots)?, *degree)?;
                    so_far = f.times((*degree).into(), &so_far);
                }
            }
        }
        Ok(dual.then_scaling(f.invert_vartime(&scale), domain.clone()))
    }

    /// For Vélu's isogeny from `start` to this path's end: goes on by Vélu's isogeny with the dual's kernel.
    fn then_dual_step<'a>(
        self,
        polynomials: Polynomials<'a, Extension>,
        start: &Weierstrass<'a, Extension>,
        kernel: Poly<Extension>,
        degree: u32,
    ) -> Result<Self> {
        let (f, factor) = (polynomials.f, i64::from(degree));
        let kernel = match &kernel[..] {
            [_] => kernel,
            // On a short equation the one root is multiplied by minus the degree.
            [constant, _] if start.is_short() => vec![f.times(-factor, constant), f.one()],
            _ => dual_kernel(polynomials, start, kernel, degree)?,
        };
        let end = match start.is_short() {
            true => {
                let [.., a, b] = start.ainvs.clone();
                Weierstrass::from_short(f, &Short { a, b }.scaled(f, &f.small(factor)))
            }
            false => start.with_short(&start.short().scaled(f, &f.small(factor))),
        };
        let codomain = owned(&self.domain, &end)?;
        Ok(self.then_link(Link { codomain, degree: degree.into(), map: Map::of_kernel(kernel) }))
    }
}

/// If x maps to N/D, and the dual's denominator is D̂, then D̂(N/D)·Dⁿ = ψₙ²/n². The n highest terms of that identity
/// give D̂ one term at a time, in any characteristic that does not divide n.
fn dual_kernel<'a>(
    polynomials: Polynomials<'a, Extension>,
    curve: &Weierstrass<'a, Extension>,
    kernel: Poly<Extension>,
    degree: u32,
) -> Result<Poly<Extension>> {
    let (f, length) = (polynomials.f, degree as usize);
    let padded = |mut terms: Poly<Extension>| {
        terms.resize(length, f.zero());
        terms
    };
    // From here on each polynomial is reversed, as a series in 1/x.
    let maps = Isogeny::new(polynomials, curve, kernel)?.maps()?;
    let [numerator, denominator] =
        [maps.x_numerator, maps.x_denominator].map(|part| padded(part.into_iter().rev().collect()));
    let series = QuotientRing::new(polynomials, polynomials.monomial(length))?;
    let [_, square] = Divisions::at_infinity(&series, curve)?.abscissa(degree, &series.zero())?;
    let power = series.power(&series.load(&numerator)?, &(degree - 1).into())?;
    let divisor = series.mul(&power, &*series.load(&denominator)?);
    let mut rest = polynomials.series_quotient(&padded(series.read(&square)), &padded(series.read(&divisor)));
    let ratio = polynomials.series_quotient(&numerator, &denominator);
    let mut terms = Vec::new();
    while let Some((first, later)) = rest.split_first() {
        polynomials.checkpoint()?;
        terms.push(first.clone());
        let mut next = polynomials.product(later, &ratio[..later.len()]);
        next.resize(later.len(), f.zero());
        rest = next;
    }
    terms.reverse();
    polynomials.without_squares(polynomials.monic(terms))
}
