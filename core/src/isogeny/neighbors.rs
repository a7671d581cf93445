//! Every separable isogeny of one prime degree that is defined over F_p.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::modular::Modular;
use super::{Short, elkies, torsion, velu};
use crate::curve::division::Divisions;
use crate::curve::model::{Model, ShortModel};
use crate::curve::naive;
use crate::error::{Error, Result};
use crate::field::words::Scalar;
use crate::field::{Field, PrimeField};
use crate::poly::ring::Ring;
use crate::poly::{Poly, Polynomials};

pub(crate) struct Neighbor {
    pub(crate) j_invariant: BigUint,
    /// Monic, with coefficients from the constant term up.
    pub(crate) kernel: Vec<BigUint>,
    pub(crate) image: Model,
}

/// By rising j-invariant. `degree` is a prime no larger than the table's levels.
pub(crate) fn neighbors(polynomials: Polynomials, curve: &Model, degree: u32) -> Result<Vec<Neighbor>> {
    let (kernels, mut neighbors) = (kernels(polynomials, curve, degree)?, Vec::new());
    let total = kernels.len() as u64;
    for kernel in kernels {
        polynomials.observer.progress(total + neighbors.len() as u64, 2 * total);
        if degree > 3 && !is_torsion(polynomials, curve, degree, &kernel)? {
            return Err(Error::self_check("a kernel polynomial does not divide the division polynomial"));
        }
        let kernel: Vec<_> = kernel.iter().map(|term| polynomials.f.value(term)).collect();
        let image = velu::image(curve, degree, &kernel)?;
        neighbors.push(Neighbor { j_invariant: image.j_invariant(), kernel, image });
    }
    neighbors.sort_by(|a, b| (&a.j_invariant, &a.kernel).cmp(&(&b.j_invariant, &b.kernel)));
    Ok(neighbors)
}

pub(crate) fn kernels(polynomials: Polynomials, curve: &Model, degree: u32) -> Result<Vec<Poly>> {
    if degree <= 3 {
        return torsion::linear_kernels(polynomials, curve, degree);
    }
    if let Some(modular) = Modular::new(polynomials, degree)
        && let Some(kernels) = from_roots(polynomials, &modular, &curve.short())?
    {
        return Ok(kernels);
    }
    let p = curve.p.to_u32().expect("the modular polynomial serves wherever p > 3(degree + 1)");
    torsion::kernels(polynomials, curve, degree, p, naive::trace(curve, polynomials.observer)?)
}

fn from_roots(polynomials: Polynomials, modular: &Modular, model: &ShortModel) -> Result<Option<Vec<Poly>>> {
    let (f, curve) = (polynomials.f, Short::new(polynomials.f, model));
    let (phi, mut kernels) = (modular.at(&curve), Vec::new());
    let short_x = [f.constant(&model.shift), f.small(36)];
    let roots = polynomials.roots(phi.clone())?;
    for (done, root) in roots.iter().enumerate() {
        // The second half is the check of each kernel.
        polynomials.observer.progress(done as u64, 2 * roots.len() as u64);
        let Some(found) = elkies::kernels(polynomials, modular, &curve, &phi, root)? else {
            return Ok(None);
        };
        kernels
            .extend(found.iter().map(|kernel| polynomials.monic(substitute(polynomials, kernel, &short_x))));
    }
    Ok(Some(kernels))
}

fn substitute(polynomials: Polynomials, a: &[Scalar], inner: &[Scalar]) -> Poly {
    let step = |sum: Poly, term| {
        polynomials.difference(&polynomials.product(&sum, inner), &[polynomials.f.neg(term)])
    };
    a.iter().rev().fold(Poly::new(), step)
}

fn is_torsion(polynomials: Polynomials, curve: &Model, degree: u32, kernel: &Poly) -> Result<bool> {
    let ring = Ring::new(polynomials, kernel.clone())?;
    let value = Divisions::at_x(&ring, curve)?.value(degree)?;
    Ok(kernel.len() == degree as usize / 2 + 1 && ring.is_zero(&value).has(0))
}
