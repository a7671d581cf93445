//! A path written out: its kernel polynomial, its rational maps and its action on the differential.

use super::maps::Maps;
use super::path::{Link, Map, Path, change_of_variables};
use super::velu::Isogeny;
use crate::curve::division::Divisions;
use crate::curve::jacobian::JacobianCurve;
use crate::curve::owned::OwnedCurve;
use crate::error::Result;
use crate::field::{Backend, Extension, FiniteField, Reduced, Ring, Value};
use crate::observer::Observer;
use crate::poly::{Poly, Polynomials};

impl Path {
    /// The factor by which it pulls back the invariant differential. It is not worked out for a dual of Frobenius.
    pub fn scaling_factor(&self) -> Option<Value> {
        let f = self.domain.field.general();
        let (mut numerator, mut denominator) = (f.one(), f.one());
        for link in &self.links {
            match &link.map {
                Map::Polynomial(..) | Map::Chain(..) => {}
                Map::Scaling(lambda) => denominator = f.mul(&denominator, lambda),
                Map::Multiple(factor) => numerator = f.mul(&numerator, &f.constant(factor)),
                Map::Frobenius(_) => numerator = f.zero(),
                Map::Verschiebung(_) => return None,
            }
        }
        Some(if denominator == f.one() {
            numerator
        } else {
            f.mul(&numerator, &f.invert_vartime(&denominator))
        })
    }

    /// The path's kernel polynomial, for a small degree and a `scaling_factor` that is not 0. With several links, p
    /// must be odd.
    pub fn kernel_polynomial(&self, backend: Backend, observer: &dyn Observer) -> Result<Poly<Extension>> {
        let ring = Polynomials::general(&self.domain.field, backend, observer);
        let mut kernel = ring.monomial(0);
        for (link, domain) in self.with_domains().rev() {
            if kernel.len() == 1 {
                kernel = link.kernel_polynomial(ring, domain)?;
                continue;
            }
            // The later kernel at N/D, over its denominator, times D for the link's own kernel.
            let [numerator, denominator] = link.abscissa(ring, domain)?;
            let (mut pulled, mut power) = (ring.zero(), denominator.clone());
            for term in kernel.iter().rev() {
                ring.checkpoint()?;
                pulled = ring.add(&ring.mul(&pulled, &numerator), &Reduced::exact(ring.scaled(term, &power)));
                power = ring.product(&power, &denominator);
            }
            kernel = ring.without_squares(ring.monic(pulled.into_loose()))?;
        }
        Ok(kernel)
    }

    /// The kernel polynomial and the maps, for odd p. They are Vélu's, and then an isomorphism.
    pub fn rational_maps(
        &self,
        backend: Backend,
        observer: &dyn Observer,
    ) -> Result<(Poly<Extension>, Maps)> {
        let ring = Polynomials::general(&self.domain.field, backend, observer);
        let f = ring.f;
        let velu = Isogeny::new(ring, &self.domain.equation(f), self.kernel_polynomial(backend, observer)?)?;
        let (maps, reached) = (velu.maps()?, velu.codomain()?);
        let factor = self.scaling_factor().expect("it has a kernel polynomial");
        if factor == f.one() && reached.ainvs == self.codomain().ainvs {
            return Ok((velu.kernel, maps));
        }
        let [u, r, s, t] = change_of_variables(&reached, &self.codomain().equation(f), factor);
        let less = |a: &[Value], factor: &Value, b: &[Value]| ring.difference(a, &ring.scaled(factor, b));
        let shifted = less(&maps.x_numerator, &r, &maps.x_denominator);
        let offset =
            less(&less(&maps.y_offset, &t, &maps.y_denominator), &s, &ring.product(&shifted, &velu.kernel));
        let lambda = f.invert_vartime(&u);
        let (square, cube) = (f.square(&lambda), f.mul(&lambda, &f.square(&lambda)));
        let maps = Maps {
            x_numerator: ring.scaled(&square, &shifted),
            y_numerator: ring.scaled(&cube, &maps.y_numerator),
            y_offset: ring.scaled(&cube, &offset),
            ..maps
        };
        Ok((velu.kernel, maps))
    }
}

impl Link {
    fn kernel_polynomial(
        &self,
        ring: Polynomials<Extension>,
        domain: &OwnedCurve,
    ) -> Result<Poly<Extension>> {
        let (f, equation) = (ring.f, domain.equation(ring.f));
        match &self.map {
            Map::Polynomial(kernel, _) => Ok(kernel.clone()),
            Map::Chain(generator, _) => {
                let half = usize::try_from(&self.degree).expect("it is small") / 2;
                let generator = generator.as_ref().map(|point| equation.short_point(point));
                let multiples = JacobianCurve { f, a: equation.short().a }.multiples(&generator, half);
                ring.with_roots(
                    &multiples.iter().flatten().map(|[x, _]| equation.own_x(x)).collect::<Vec<_>>(),
                )
            }
            _ => {
                let [_, denominator] = self.abscissa(ring, domain)?;
                ring.without_squares(ring.monic(denominator))
            }
        }
    }

    /// The numerator and the denominator of the image's x.
    fn abscissa(&self, ring: Polynomials<Extension>, domain: &OwnedCurve) -> Result<[Poly<Extension>; 2]> {
        let (f, equation) = (ring.f, domain.equation(ring.f));
        Ok(match &self.map {
            Map::Scaling(lambda) => {
                let square = f.square(lambda);
                let shift = self.codomain.equation(f).own_x(&f.mul(&square, &equation.short_x(&f.zero())));
                [vec![shift, square], ring.monomial(0)]
            }
            Map::Multiple(factor) => Divisions::of(&ring, &equation)
                .abscissa(factor.try_into().expect("it is small"), &Reduced::exact(ring.monomial(1)))?
                .map(Reduced::into_loose),
            Map::Polynomial(..) | Map::Chain(..) => {
                let maps = Isogeny::new(ring, &equation, self.kernel_polynomial(ring, domain)?)?.maps()?;
                [maps.x_numerator, maps.x_denominator]
            }
            Map::Frobenius(_) | Map::Verschiebung(_) => {
                unreachable!("its scaling factor is 0, or is not known")
            }
        })
    }
}
