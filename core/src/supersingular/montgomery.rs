//! Testing many Montgomery curves: one a lane, and the odd ones out by the fastest route for one.

use num_bigint::BigUint;

use super::{
    Context, Finding, Method, Repetition, doliskani, one_ladder, product_tree, random_point, sutherland,
};
use crate::curve::montgomery::{MontgomeryLine, a24};
use crate::error::Result;
use crate::field::dispatch::{Job, QuadJob, on_lanes, on_quad, on_scalar};
use crate::field::quad::Quad;
use crate::field::{Backend, PrimeField};

/// Tests y² = x³ + Ax² + x for each A, which must be below p and not ±2.
/// The method must come from `Method::resolve`, and not be `SutherlandGeneral`.
pub(crate) fn test(
    backend: Backend,
    coefficients: &[BigUint],
    method: Method,
    context: &mut Context,
) -> Result<Vec<Finding>> {
    let (prime, remainder) = (context.prime, coefficients.len() % backend.lanes());
    let four_way = prime.ladder_repetition.filter(|_| method == Method::Ladder);
    // A pass over all lanes costs about three 4-way ladders, or two scalar tests.
    let most_alone = if four_way.is_some() { 2 } else { 1 };
    let (together, alone) =
        coefficients.split_at(coefficients.len() - if remainder <= most_alone { remainder } else { 0 });

    let mut findings = Vec::with_capacity(coefficients.len());
    if !together.is_empty() {
        findings.extend(on_lanes(
            backend,
            &prime.modulus,
            InLanes { coefficients: together, method, context },
        )?);
    }
    if !alone.is_empty() {
        let job = four_way.map(|repetition| FourWay { coefficients: alone, repetition, context });
        findings.extend(match job.and_then(|job| on_quad(backend, &prime.modulus, job)) {
            Some(findings) => findings?,
            None => on_scalar(&prime.modulus, InLanes { coefficients: alone, method, context })?,
        });
    }
    Ok(findings)
}

pub(crate) struct InLanes<'a, 'b> {
    pub(crate) coefficients: &'a [BigUint],
    pub(crate) method: Method,
    pub(crate) context: &'a mut Context<'b>,
}

impl Job for InLanes<'_, '_> {
    type Output = Result<Vec<Finding>>;

    fn run<F: PrimeField>(self, f: &F) -> Self::Output {
        let Self { coefficients, method, context } = self;
        let mut findings = Vec::with_capacity(coefficients.len());
        for group in coefficients.chunks(F::LANES) {
            let (a, count) = (f.load(group), group.len());
            let line = MontgomeryLine::new(f, a24(f, &a));
            findings.extend(match method {
                Method::Auto | Method::Ladder => one_ladder::test(&line, count, context)?,
                Method::Doliskani => doliskani::test(f, &a, count, context)?,
                Method::Sutherland | Method::SutherlandGeneral => {
                    sutherland::test(f, &a, count, context, None)?
                }
                Method::ProductTree | Method::RandomPoint => {
                    let search =
                        if method == Method::ProductTree { product_tree::test } else { random_point::test };
                    let found = search(&line, count, context)?;
                    // On a tiny prime no point may be large enough; the walk always decides.
                    let walked = if found.iter().any(Option::is_none) {
                        sutherland::test(f, &a, count, context, None)?
                    } else {
                        vec![]
                    };
                    let or_walked = |(lane, found): (usize, Option<Finding>)| {
                        found.unwrap_or_else(|| walked[lane].clone())
                    };
                    found.into_iter().enumerate().map(or_walked).collect()
                }
            });
        }
        Ok(findings)
    }
}

struct FourWay<'a, 'b> {
    coefficients: &'a [BigUint],
    repetition: Repetition,
    context: &'a mut Context<'b>,
}

impl QuadJob for FourWay<'_, '_> {
    type Output = Result<Vec<Finding>>;

    fn run<F: Quad>(self, f: &F) -> Self::Output {
        self.coefficients
            .iter()
            .map(|a| one_ladder::test_four_way(f, a, self.repetition, self.context))
            .collect()
    }
}
