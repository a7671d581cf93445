//! Algorithm 2: a full ladder for each prime power of p + 1, the largest first.

use super::point_order::{Multiple, decide};
use super::{Context, Method, TestResult};
use isoscope_algebra::curve::ladder::ladder_vartime;
use isoscope_algebra::curve::line::XLine;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::{PrimeField, Ring};

pub(super) fn test<L: XLine<Field: PrimeField>>(
    line: &L,
    count: usize,
    context: &mut Context,
) -> Result<Vec<Option<TestResult>>> {
    let Context { prime, observer, .. } = *context;
    decide(line, count, Method::RandomPoint, context, |tally, x| {
        let factors = prime.all_factors();
        for leaf in &factors.leaves {
            if tally.undecided.is_empty() {
                break;
            }
            tally.record(
                line,
                ladder_vartime(line, x, None, &(&prime.order / &leaf.value), observer)?,
                leaf,
            )?;
        }
        Ok(Multiple {
            point: line.point(x.clone(), line.field().one()),
            cofactor: factors.cofactor.clone(),
            leaves: &factors.leaves,
        })
    })
}
