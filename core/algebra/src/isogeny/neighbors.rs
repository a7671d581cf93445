//! Every separable isogeny of one prime degree that is defined over the curve's field.

use num_bigint::BigUint;

use super::elkies::{self, Image};
use super::modular::Modular;
use super::velu::Isogeny;
use super::{from_points, torsion};
use crate::curve::division::Divisions;
use crate::curve::owned::OwnedCurve;
use crate::curve::short::Short;
use crate::curve::weierstrass::Weierstrass;
use crate::error::{Error, Result};
use crate::field::{Backend, Elem, Extension, Field, Ring, on_field};
use crate::observer::Observer;
use crate::poly::quotient::QuotientRing;
use crate::poly::{Coefficients, Poly, Polynomials};

/// Gives the trace of Frobenius modulo a degree. It is asked only where p ≤ 3(degree + 1).
pub type TraceModulo<'a> = &'a dyn Fn(u32) -> Result<u32>;

/// An isogeny over the curve's field.
#[derive(Clone, Debug)]
pub struct Neighbor {
    pub j_invariant: BigUint,
    /// Monic, with coefficients from the constant term up.
    pub kernel: Vec<BigUint>,
    pub image: OwnedCurve,
}

impl Neighbor {
    /// The neighbors that these isogenies lead to, by rising j-invariant.
    fn list<'a, F: Coefficients + 'a>(
        isogenies: impl Iterator<Item = Result<Isogeny<'a, F>>>,
        field: &Field,
    ) -> Result<Vec<Self>> {
        let mut neighbors = Vec::new();
        for isogeny in isogenies {
            let isogeny = isogeny?;
            let codomain = isogeny.codomain()?;
            let f = codomain.f;
            neighbors.push(Self {
                j_invariant: f.encode(&codomain.j_invariant()),
                kernel: isogeny.kernel.iter().map(|term| f.encode(term)).collect(),
                image: OwnedCurve::from_equation(field, &codomain).expect("a codomain is not singular"),
            });
        }
        neighbors.sort_by(|a, b| (&a.j_invariant, &a.kernel).cmp(&(&b.j_invariant, &b.kernel)));
        Ok(neighbors)
    }
}

/// The neighbors of a curve with trace 0, for a prime `degree` that divides q + 1, at any size. `None` otherwise,
/// but the degree 2 is quick on any curve.
pub fn supersingular_neighbors(
    curve: &OwnedCurve,
    degree: u32,
    backend: Backend,
    observer: &dyn Observer,
) -> Result<Option<Vec<Neighbor>>> {
    let field = &curve.field;
    if field.p().bits() <= 2 {
        return Ok(None);
    }
    let polynomials = Polynomials::general(field, backend, observer);
    let equation = curve.equation(polynomials.f);
    let kernels = match degree {
        2 => Some(torsion::linear_kernels(polynomials, &equation, degree)?),
        _ => from_points::kernels(polynomials, &equation, degree)?,
    };
    let isogeny = |kernel| Isogeny::new(polynomials, &equation, kernel);
    kernels.map(|kernels| Neighbor::list(kernels.into_iter().map(isogeny), field)).transpose()
}

/// The neighbors of any curve. `degree` is a prime of at most `LARGEST_COMPUTED_LEVEL`.
pub fn neighbors(
    curve: &OwnedCurve,
    degree: u32,
    trace: TraceModulo,
    backend: Backend,
    observer: &dyn Observer,
) -> Result<Vec<Neighbor>> {
    let field = &curve.field;
    on_field!(field, |f| {
        let equation = curve.equation(f);
        Neighbor::list(
            isogenies(Polynomials { f, field, backend, observer }, &equation, degree, trace)?,
            field,
        )
    })
}

/// The first of [`neighbors`] whose codomain is of a wanted class. Where Φ serves, no other's kernel is found.
pub(super) fn first_neighbor(
    polynomials: Polynomials<Extension>,
    curve: &OwnedCurve,
    degree: u32,
    trace: TraceModulo,
    is_wanted: &dyn Fn(&Short<Extension>) -> bool,
) -> Result<Option<Neighbor>> {
    let equation = curve.equation(polynomials.f);
    let kernels = match kernels_for_large_p(polynomials, &equation, degree, is_wanted)? {
        Some(kernels) => kernels,
        None => torsion::kernels(polynomials, &equation, degree, trace(degree)?.into())?,
    };
    let isogenies = kernels.into_iter().map(|kernel| checked(polynomials, &equation, degree, kernel));
    let found = Neighbor::list(isogenies, &curve.field)?;
    Ok(found.into_iter().find(|neighbor| is_wanted(&neighbor.image.short(polynomials.f))))
}

/// Vélu's codomain of each isogeny, in the order of [`kernels`]. It finds no kernel polynomial where Φ serves.
pub(super) fn codomains<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Short<F>,
    degree: u32,
    trace: TraceModulo,
) -> Result<Vec<Short<F>>> {
    let f = polynomials.f;
    let equation = Weierstrass::from_short(f, curve);
    let kernels = if degree <= 3 {
        torsion::linear_kernels(polynomials, &equation, degree)?
    } else if let Some(images) = images_for_large_p(polynomials, &equation.short(), degree)? {
        // An equation's short model has its coordinates scaled by 6.
        let sixth = f.ratio(1, 6);
        return Ok(images.iter().map(|image| image.curve.scaled(f, &sixth)).collect());
    } else {
        torsion::kernels(polynomials, &equation, degree, trace(degree)?.into())?
    };
    let codomain = |kernel| {
        let [.., a, b] = Isogeny::new(polynomials, &equation, kernel)?.codomain()?.ainvs;
        Ok(Short { a, b })
    };
    kernels.into_iter().map(codomain).collect()
}

pub(super) fn kernels<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Weierstrass<F>,
    degree: u32,
    trace: TraceModulo,
) -> Result<Vec<Poly<F>>> {
    match kernels_for_large_p(polynomials, curve, degree, &|_| true)? {
        Some(kernels) => Ok(kernels),
        None => torsion::kernels(polynomials, curve, degree, trace(degree)?.into()),
    }
}

/// Each kernel is checked. An isogeny is several times the size of its kernel, so they come one at a time.
pub fn isogenies<'a, F: Coefficients>(
    polynomials: Polynomials<'a, F>,
    curve: &Weierstrass<'a, F>,
    degree: u32,
    trace: TraceModulo,
) -> Result<impl Iterator<Item = Result<Isogeny<'a, F>>>> {
    let kernels = kernels(polynomials, curve, degree, trace)?;
    let total = kernels.len() as u64;
    Ok(kernels.into_iter().zip(0..).map(move |(kernel, done)| {
        polynomials.observer.progress(total + done, 2 * total);
        checked(polynomials, curve, degree, kernel)
    }))
}

fn checked<'a, F: Coefficients>(
    polynomials: Polynomials<'a, F>,
    curve: &Weierstrass<'a, F>,
    degree: u32,
    kernel: Poly<F>,
) -> Result<Isogeny<'a, F>> {
    if degree > 3 && !is_torsion(polynomials, curve, degree, &kernel)? {
        return Err(Error::self_check("a kernel polynomial does not divide the division polynomial"));
    }
    Isogeny::new(polynomials, curve, kernel)
}

/// The kernel polynomials of the wanted isogenies. `None` if p is too small for the modular polynomial, which it never
/// is above 3(degree + 1).
pub(super) fn kernels_for_large_p<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Weierstrass<F>,
    degree: u32,
    is_wanted: &dyn Fn(&Short<F>) -> bool,
) -> Result<Option<Vec<Poly<F>>>> {
    if degree <= 3 {
        return torsion::linear_kernels(polynomials, curve, degree).map(Some);
    }
    let short = curve.short();
    let to_short = curve.to_short();
    let Some(images) = images_for_large_p(polynomials, &short, degree)? else { return Ok(None) };
    let mut kernels = Vec::new();
    for (done, image) in images.iter().enumerate().filter(|(_, image)| is_wanted(&image.curve)) {
        // The second half is the check of each kernel.
        polynomials.observer.progress(done as u64, 2 * images.len() as u64);
        polynomials.checkpoint()?;
        let kernel = image.kernel(polynomials, degree, &short);
        kernels.push(polynomials.monic(substitute(polynomials, &kernel, &to_short)));
    }
    Ok(Some(kernels))
}

/// The images of the isogenies of a degree above 3. `None` if p is too small for the modular polynomial.
fn images_for_large_p<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Short<F>,
    degree: u32,
) -> Result<Option<Vec<Image<F>>>> {
    let Some(modular) = Modular::of_any_level(polynomials, degree)? else { return Ok(None) };
    let phi = modular.at(curve);
    elkies::images(polynomials, &modular, curve, &phi, &polynomials.roots(phi.clone())?)
}

fn substitute<F: Coefficients>(polynomials: Polynomials<F>, a: &[Elem<F>], inner: &[Elem<F>]) -> Poly<F> {
    let step = |sum: Poly<F>, term| {
        polynomials.difference(&polynomials.product(&sum, inner), &[polynomials.f.neg(term)])
    };
    a.iter().rev().fold(Vec::new(), step)
}

fn is_torsion<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Weierstrass<F>,
    degree: u32,
    kernel: &Poly<F>,
) -> Result<bool> {
    let ring = QuotientRing::new(polynomials, kernel.clone())?;
    let value = Divisions::at_x(&ring, curve)?.value(degree)?;
    Ok(kernel.len() == degree as usize / 2 + 1 && ring.is_zero(&value).has(0))
}
