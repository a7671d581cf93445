//! Testing one curve of any model, in one lane.

use super::{Context, Finding, Method, Witness, one_ladder, product_tree, random_point, sutherland_general};
use crate::curve::model::Model;
use crate::curve::weierstrass::WeierstrassLine;
use crate::error::Result;
use crate::field::PrimeField;
use crate::field::dispatch::{Job, on_scalar};

/// For p > 3, and a method from `Method::resolve` that needs no Montgomery form.
/// A witness's x is an abscissa of the model's own equation.
pub(crate) fn test(model: &Model, method: Method, context: &mut Context) -> Result<Finding> {
    on_scalar(&context.prime.modulus, General { model, method, context })
}

pub(crate) struct General<'a, 'b> {
    pub(crate) model: &'a Model,
    pub(crate) method: Method,
    pub(crate) context: &'a mut Context<'b>,
}

impl Job for General<'_, '_> {
    type Output = Result<Finding>;

    fn run<F: PrimeField>(self, f: &F) -> Self::Output {
        let Self { model, method, context } = self;
        let short = model.short();
        let line = WeierstrassLine::new(f, f.constant(&short.a), &f.constant(&short.b));
        let found = match method {
            Method::Ladder => one_ladder::test(&line, 1, context)?.pop(),
            Method::ProductTree => product_tree::test(&line, 1, context)?.pop().flatten(),
            Method::RandomPoint => random_point::test(&line, 1, context)?.pop().flatten(),
            _ => None,
        };
        let Some(mut finding) = found else {
            let supersingular = sutherland_general::is_supersingular(f, &model.j_invariant(), context, None)?;
            return Ok(Finding::proven(Method::SutherlandGeneral, supersingular));
        };
        finding.witness =
            finding.witness.map(|witness| Witness { x: short.general_x(&witness.x), ..witness });
        Ok(finding)
    }
}
