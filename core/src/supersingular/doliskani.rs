//! Algorithm 6: Doliskani's identity test, with the division polynomial read off a ladder.
//!
//! ψ_p² = 1 exactly for supersingular curves. For an ordinary one ψ_p is the p-th power of a
//! polynomial of degree (p − 1)/2, so it is ±1 at no more than p − 1 of the p² − 1 points. (The
//! paper's 1/(2p + 2) counts one sign only.)

use num_traits::Zero;

use super::{Context, Finding, Method, Repetition};
use crate::curve::ladder::ladder_vartime;
use crate::curve::line::XLine;
use crate::curve::montgomery::{MontgomeryLine, a24};
use crate::error::Result;
use crate::field::quadratic::Quadratic;
use crate::field::{Elem, Field, Mask, PrimeField};
use crate::observer::checkpoint;

pub(super) fn test<F: PrimeField>(
    f: &F,
    a: &Elem<F>,
    count: usize,
    context: &mut Context,
) -> Result<Vec<Finding>> {
    let (p, extension) = (context.prime.p(), Quadratic::new(f));
    let repetition = Repetition::new(&1u32.into(), &context.prime.order);
    let mut passing = Mask::first(count);
    for _ in 0..repetition.runs {
        if passing.is_empty() {
            break;
        }
        let draws = std::iter::repeat_with(|| (context.random.below(p), context.random.below(p)));
        let (real, imaginary): (Vec<_>, Vec<_>) =
            draws.filter(|(real, imaginary)| !(real.is_zero() && imaginary.is_zero())).take(count).unzip();
        let u = extension.element(f.load(&real), f.load(&imaginary));
        passing = passes(&extension, a, &u, passing, context)?;
    }
    Ok((0..count).map(|lane| repetition.finding(Method::Doliskani, passing.has(lane))).collect())
}

/// Those of the `wanted` lanes that pass at the point u ≠ 0.
pub(super) fn passes<'a, F: PrimeField>(
    extension: &Quadratic<'a, F>,
    a: &Elem<F>,
    u: &Elem<Quadratic<'a, F>>,
    wanted: Mask,
    context: &Context,
) -> Result<Mask> {
    let p = context.prime.p();
    let line = MontgomeryLine::new(extension, extension.embed(a24(extension.base, a)));
    let multiple = ladder_vartime(&line, u, None, p, context.observer)?;
    let (x, z) = MontgomeryLine::coordinates(&multiple);
    let fixed = wanted & extension.equal(x, &extension.mul(u, z));
    if fixed.is_empty() {
        return Ok(fixed);
    }
    // Z = ψ_p(u)² · (4ū)^(2^len(p)) / 4u, by the paper's Proposition 2.
    let four_u = extension.double(&extension.double(u));
    let mut factor = extension.conjugate(&four_u);
    for _ in 0..p.bits() {
        checkpoint(context.observer)?;
        factor = extension.square(&factor);
    }
    Ok(fixed & extension.equal(&extension.mul(&four_u, z), &factor))
}
