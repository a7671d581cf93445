//! Longer cyclic kernels, by walking on through rational isogenies of one odd prime degree
//! (the isogeny cycles of Couveignes and Morain).

use super::elkies::kernel_between;
use super::{Short, neighbors, velu};
use crate::curve::model::Model;
use crate::error::Result;
use crate::field::words::Scalar;
use crate::field::{Field, PrimeField};
use crate::poly::{Poly, Polynomials};

/// A normalised isogeny from the first curve.
#[derive(Clone)]
struct Path {
    degree: u32,
    end: Model,
    /// The sum of the abscissas of its kernel.
    trace: Scalar,
}

/// For a short equation and p above 4·`most`: the largest order up to `most` that a walk from this
/// kernel reaches, and the polynomial of the abscissas of that order. `None` if it cannot go on.
pub(crate) fn extend(
    polynomials: Polynomials,
    curve: &Model,
    prime: u32,
    kernel: &Poly,
    most: u32,
) -> Result<Option<(u32, Poly)>> {
    let f = polynomials.f;
    let step = |path: &Path, kernel: &Poly| {
        let end =
            velu::image(&path.end, prime, &kernel.iter().map(|term| f.value(term)).collect::<Vec<_>>())?;
        let trace = f.sub(&f.times(prime.into(), &path.trace), &f.double(&kernel[kernel.len() - 2]));
        Ok(Path { degree: path.degree * prime, end, trace })
    };
    let mut previous = Path { degree: 1, end: curve.clone(), trace: Scalar::ZERO };
    let mut path: Path = step(&previous, kernel)?;
    while path.degree * prime <= most {
        // The dual leads back, to the previous equation with its coordinates scaled by the degree.
        let back = [(3, 4), (4, 6)]
            .map(|(index, weight)| &previous.end.ainvs[index] * u64::from(prime).pow(weight) % &curve.p);
        let steps = neighbors::kernels(polynomials, &path.end, prime)?
            .iter()
            .map(|kernel| step(&path, kernel))
            .collect::<Result<Vec<_>>>()?;
        let Some(next) = steps.into_iter().find(|next| next.end.ainvs[3..] != back) else { break };
        previous = std::mem::replace(&mut path, next);
    }
    if path.degree == prime {
        return Ok(None);
    }
    let short = |model: &Model| Short { a: f.constant(&model.ainvs[3]), b: f.constant(&model.ainvs[4]) };
    let [whole, inner] = [&path, &previous]
        .map(|path| kernel_between(polynomials, path.degree, &short(curve), &short(&path.end), path.trace));
    Ok(Some((path.degree, polynomials.quotient(&whole, &inner)?)))
}
