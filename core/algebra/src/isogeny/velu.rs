//! An isogeny from its kernel polynomial ψ, in any characteristic.
//!
//! Vélu's formulas (Isogénies entre courbes elliptiques, 1971) are sums over the kernel's abscissas xQ.
//! As in Kohel's thesis (1996) they are taken from ψ alone: Σ g(xQ)/(x − xQ) = (gψ′ mod ψ)/ψ.

use crate::curve::division::seeds;
use crate::curve::weierstrass::{Point, Weierstrass};
use crate::error::{Error, Result};
use crate::field::{Elem, Ring};
use crate::poly::{Coefficients, Poly, Polynomials};

/// Vélu's isogeny, which is normalised: it keeps the invariant differential.
pub struct Isogeny<'a, F: Ring> {
    pub(super) polynomials: Polynomials<'a, F>,
    pub domain: Weierstrass<'a, F>,
    /// The monic kernel polynomial.
    pub kernel: Poly<F>,
    /// The kernel's two parts: the points of order 2, and the others.
    pub(super) parts: [Part<F>; 2],
}

/// A factor ψ of the kernel polynomial.
pub(super) struct Part<F: Ring> {
    pub(super) psi: Poly<F>,
    /// gψ′ mod ψ, for g = Vélu's uQ and vQ, and wQ = a₁uQ − gˣgʸ − vQ·yQ, as polynomials in xQ.
    pub(super) u: Poly<F>,
    pub(super) v: Poly<F>,
    w: Poly<F>,
    /// gψ′ mod ψ, for g = xQ·vQ.
    xv: Poly<F>,
}

impl<F: Coefficients> Part<F> {
    fn new(polynomials: Polynomials<F>, psi: Poly<F>, [u, v, w]: [Poly<F>; 3]) -> Result<Self> {
        if psi.len() <= 1 {
            return Ok(Self { psi, u: Vec::new(), v: Vec::new(), w: Vec::new(), xv: Vec::new() });
        }
        let derivative = polynomials.derivative(&psi);
        let numerator = |g: &[Elem<F>]| polynomials.remainder(&polynomials.product(g, &derivative), &psi);
        let xv = numerator(&polynomials.product(&v, &polynomials.monomial(1)))?;
        Ok(Self { u: numerator(&u)?, v: numerator(&v)?, w: numerator(&w)?, xv, psi })
    }
}

type Terms<F, const COUNT: usize> = [Elem<F>; COUNT];

impl<F: Coefficients> Part<F> {
    /// u/ψ, v/ψ and w/ψ at x + ε, unless x is a root. With d = x − xQ, the terms of g/ψ are Σ g/d, −Σ g/d² and Σ g/d³.
    pub(super) fn poles_near(&self, f: &F, x: &Elem<F>) -> Option<(Terms<F, 3>, Terms<F, 2>, Terms<F, 2>)> {
        let psi: Terms<F, 3> = near(f, &self.psi, x);
        let inverse = (!f.is_zero_vartime(&psi[0])).then(|| f.invert_vartime(&psi[0]))?;
        let (mut u, mut v, mut w) =
            (near::<F, 3>(f, &self.u, x), near::<F, 2>(f, &self.v, x), near::<F, 2>(f, &self.w, x));
        for series in [&mut u[..], &mut v[..], &mut w[..]] {
            if series.iter().all(|term| f.is_zero_vartime(term)) {
                continue;
            }
            for order in 0..series.len() {
                let known = (0..order).map(|lower| f.mul(&series[lower], &psi[order - lower]));
                let rest = known.fold(series[order].clone(), |rest, term| f.sub(&rest, &term));
                series[order] = f.mul(&rest, &inverse);
            }
        }
        Some((u, v, w))
    }
}

impl<'a, F: Coefficients> Isogeny<'a, F> {
    pub fn new(
        polynomials: Polynomials<'a, F>,
        domain: &Weierstrass<'a, F>,
        kernel: Poly<F>,
    ) -> Result<Self> {
        let f = polynomials.f;
        let [a1, _, a3, ..] = &domain.ainvs;
        let [b2, b4, ..] = domain.b_invariants();
        let [u, ..] = seeds(polynomials, domain);
        let cubic = domain.cubic();
        let derivative = polynomials.derivative(&cubic);
        let linear = [a3.clone(), a1.clone()];
        let even = polynomials.gcd(kernel.clone(), u.clone())?;
        let odd = if even.len() == 1 { kernel.clone() } else { polynomials.quotient(&kernel, &even)? };

        // Such a point is its own negative. In F_2 that says nothing of y, but y = y² is the cubic.
        let minus_y = match f.p().bit(0) {
            true => polynomials.scaled(&f.half(), &linear),
            false => vec![domain.cubic_at(&even[0])],
        };
        let v = polynomials.difference(&derivative, &polynomials.scaled(&f.neg(a1), &minus_y));
        let w = polynomials.product(&v, &minus_y);
        let even = Part::new(polynomials, even, [Vec::new(), v, w])?;

        let excess = polynomials.difference(&polynomials.scaled(&f.small(2), &cubic), &u);
        let w = polynomials
            .difference(&polynomials.product(&derivative, &linear), &polynomials.scaled(a1, &excess));
        let odd = Part::new(polynomials, odd, [u, vec![b4, b2, f.small(6)], w])?;
        Ok(Self { polynomials, domain: domain.clone(), kernel, parts: [even, odd] })
    }

    pub fn degree(&self) -> usize {
        let [even, odd] = &self.parts;
        even.psi.len() + 2 * (odd.psi.len() - 1)
    }

    /// Σ g(xQ): the coefficient of 1/x in gψ′/ψ.
    fn sum(&self, numerator: fn(&Part<F>) -> &Poly<F>) -> Elem<F> {
        let f = self.polynomials.f;
        let terms = self.parts.iter().filter_map(|part| numerator(part).get(part.psi.len().checked_sub(2)?));
        terms.fold(f.zero(), |sum, term| f.add(&sum, term))
    }

    /// The codomain that Vélu's formulas give. It is singular only if the polynomial is not a kernel polynomial.
    pub(super) fn formal_codomain(&self) -> Weierstrass<'a, F> {
        let f = self.polynomials.f;
        let sum_v = self.sum(|part| &part.v);
        let sum_w = f.add(&self.sum(|part| &part.u), &self.sum(|part| &part.xv));
        let [b2, ..] = self.domain.b_invariants();
        let [a1, a2, a3, a4, a6] = self.domain.ainvs.clone();
        let new_a4 = f.sub(&a4, &f.times(5, &sum_v));
        let new_a6 = f.sub(&a6, &f.add(&f.mul(&b2, &sum_v), &f.times(7, &sum_w)));
        Weierstrass { f, ainvs: [a1, a2, a3, new_a4, new_a6] }
    }

    pub fn codomain(&self) -> Result<Weierstrass<'a, F>> {
        let codomain = self.formal_codomain();
        if codomain.is_singular() {
            return Err(Error::self_check("an isogeny's image is singular"));
        }
        Ok(codomain)
    }

    pub fn image(&self, point: &Point<F>) -> Point<F> {
        image(&self.domain, &self.parts, point)
    }
}

/// A point's image: with d = x − xQ, X = x + Σ v/d + u/d², and Y = y − Σ (2y + a₁x + a₃)u/d³ + a₁v/d + (yv + w)/d².
pub(super) fn image<F: Coefficients>(
    domain: &Weierstrass<F>,
    parts: &[Part<F>; 2],
    point: &Point<F>,
) -> Point<F> {
    let f = domain.f;
    let [x, y] = point.as_ref()?;
    let psi_2 = f.add(&f.double(y), &domain.linear_at(x));
    let [mut new_x, mut new_y] = [x.clone(), y.clone()];
    for part in parts.iter().filter(|part| part.psi.len() > 1) {
        let (u, v, w) = part.poles_near(f, x)?;
        let lowered = f.add(&f.mul(&psi_2, &u[2]), &f.mul(&domain.ainvs[0], &v[0]));
        let raised = f.add(&f.mul(y, &v[1]), &w[1]);
        new_x = f.sub(&f.add(&new_x, &v[0]), &u[1]);
        new_y = f.sub(&f.add(&new_y, &raised), &lowered);
    }
    Some([new_x, new_y])
}

/// The first terms of a(x + ε), by Horner's rule.
fn near<F: Ring, const TERMS: usize>(f: &F, a: &[Elem<F>], x: &Elem<F>) -> [Elem<F>; TERMS] {
    let mut series: [Elem<F>; TERMS] = std::array::from_fn(|_| f.zero());
    for (known, coefficient) in a.iter().rev().enumerate() {
        for order in (0..TERMS.min(known + 1)).rev() {
            let carried = if order == 0 { coefficient } else { &series[order - 1] };
            series[order] =
                if order == known { carried.clone() } else { f.add(&f.mul(&series[order], x), carried) };
        }
    }
    series
}
