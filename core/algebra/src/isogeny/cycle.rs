//! Longer cyclic kernels, by walking on through rational isogenies of one odd prime degree
//! (the isogeny cycles of Couveignes and Morain, doi:10.1007/3-540-58691-1_42).

use super::elkies::kernel_between;
use super::neighbors::kernels_for_large_p;
use super::velu::Isogeny;
use crate::curve::short::Short;
use crate::curve::weierstrass::Weierstrass;
use crate::error::{Error, Result};
use crate::field::{Elem, Ring};
use crate::poly::{Coefficients, Poly, Polynomials};

/// A normalised isogeny from the first curve.
struct Path<F: Ring> {
    degree: u32,
    end: Short<F>,
    /// The sum of the abscissas of its kernel.
    trace: Elem<F>,
}

/// For p above 4·`most`: the largest order up to `most` that a walk from this kernel reaches, and the
/// polynomial of the abscissas of that order. `None` if it cannot go on.
pub fn extend<F: Coefficients>(
    polynomials: Polynomials<F>,
    curve: &Short<F>,
    prime: u32,
    kernel: &[Elem<F>],
    most: u32,
) -> Result<Option<(u32, Poly<F>)>> {
    let f = polynomials.f;
    let step = |path: &Path<F>, kernel: Poly<F>| {
        let trace = f.sub(&f.times(prime.into(), &path.trace), &f.double(&kernel[kernel.len() - 2]));
        let isogeny = Isogeny::new(polynomials, &Weierstrass::from_short(f, &path.end), kernel)?;
        let [.., a, b] = isogeny.codomain()?.ainvs;
        Ok::<_, Error>(Path { degree: path.degree * prime, end: Short { a, b }, trace })
    };
    let mut previous =
        Path { degree: 1, end: Short { a: curve.a.clone(), b: curve.b.clone() }, trace: f.zero() };
    let mut path = step(&previous, kernel.to_vec())?;
    while path.degree * prime <= most {
        // The dual leads back, to the previous equation with its coordinates scaled by the degree.
        let back_a = f.times(i64::from(prime).pow(4), &previous.end.a);
        let back_b = f.times(i64::from(prime).pow(6), &previous.end.b);
        let leads_back =
            |next: &Path<F>| (f.equal(&next.end.a, &back_a) & f.equal(&next.end.b, &back_b)).has(0);
        let kernels =
            kernels_for_large_p(polynomials, &Weierstrass::from_short(f, &path.end), prime, &|_| true)?;
        let steps =
            kernels.into_iter().flatten().map(|kernel| step(&path, kernel)).collect::<Result<Vec<_>>>()?;
        let Some(next) = steps.into_iter().find(|next| !leads_back(next)) else { break };
        previous = std::mem::replace(&mut path, next);
    }
    if path.degree == prime {
        return Ok(None);
    }
    let [whole, inner] = [&path, &previous]
        .map(|path| kernel_between(polynomials, path.degree, curve, &path.end, path.trace.clone()));
    Ok(Some((path.degree, polynomials.quotient(&whole, &inner)?)))
}
