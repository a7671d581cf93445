//! Testing one curve of any model, in one lane.

use super::{
    Context, Method, TestResult, Witness, one_ladder, product_tree, random_point, sutherland_general,
};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::lanes::{FpLanes, on_scalar};
use isoscope_algebra::field::{FiniteField, PrimeField};

/// Tests a curve for p > 3, by a method from `Method::resolve` that needs no Montgomery form. A witness's x is an
/// abscissa of the model's own equation.
pub fn test(curve: &OwnedCurve, method: Method, context: &mut Context) -> Result<TestResult> {
    on_scalar(context.prime.field.modulus(), |f| test_in(f, curve, method, context))
}

pub fn test_in(f: &FpLanes, curve: &OwnedCurve, method: Method, context: &mut Context) -> Result<TestResult> {
    let line = curve.short(f).line(f);
    let found = match method {
        Method::Ladder => one_ladder::test(&line, 1, context)?.pop(),
        Method::ProductTree => product_tree::test(&line, 1, context)?.pop().flatten(),
        Method::RandomPoint => random_point::test(&line, 1, context)?.pop().flatten(),
        _ => None,
    };
    let Some(mut result) = found else {
        let supersingular = sutherland_general::is_supersingular(f, &curve.j_code(), context, None)?;
        return Ok(TestResult::proven(Method::SutherlandGeneral, supersingular));
    };
    if let Some(Witness { x, .. }) = &mut result.witness {
        *x = f.value(&curve.equation(f).own_x(&f.constant(x)));
    }
    Ok(result)
}
