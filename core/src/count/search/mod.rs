//! Atkin's match-and-sort: finds the trace among the candidates by meeting in the middle, on one
//! random point. With nothing known, it is Shanks's baby-step giant-step.

mod layout;
mod table;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigInt;

use super::check::{self, MOST_CHECKS_LOG2};
use super::knowledge::Knowledge;
use super::sea::PROGRESS_TOTAL;
use crate::curve::affine::Point;
use crate::curve::jacobian::JacobianCurve;
use crate::curve::model::ShortModel;
use crate::error::{Error, Result};
use crate::field::PrimeField;
use crate::field::words::Fp;
use crate::observer::{Observer, checkpoint};
use crate::random::Random;
use crate::threads;
use layout::{BLOCK, EXPECTED_SHARE, Layout, Steps, Terms};
use table::Table;

/// A point of small order matches many false traces, and is given up after this many.
const MOST_MATCHES: usize = 16;
/// On one of the two sides, a sixth or more of the points are of use.
const MOST_POINTS: usize = (1 << MOST_CHECKS_LOG2) / MOST_MATCHES;

/// How many additions of points a search is expected to take.
pub(super) fn additions(candidates: f64) -> f64 {
    let baby = layout::baby_steps(candidates);
    baby + EXPECTED_SHARE * candidates / (2.0 * baby)
}

/// For p above Mestre's bound: the trace, which has passed `check`, and log2 of the chance that it
/// is wrong. Progress runs from `reported`.
pub(super) fn find_trace(
    f: &Fp,
    curve: &ShortModel,
    knowledge: &Knowledge,
    reported: u64,
    observer: &dyn Observer,
) -> Result<(BigInt, i32)> {
    let (layout, mut random) = (Layout::new(knowledge), Random::fresh()?);
    let reported = AtomicUsize::new(reported as usize);
    for side in [1, -1].into_iter().cycle().take(MOST_POINTS) {
        let x = check::abscissa(curve, side, &mut random);
        let (group, point) =
            JacobianCurve::through(f, &f.constant(&curve.a), &f.constant(&x), &f.constant(&curve.cubic(&x)));
        // [p + 1]P = [t]P on the curve, and [−t]P on its twist.
        let target = group.times(&(BigInt::from(&curve.p + 1u32) * side - &layout.base), &Some(point))?;
        let (matches, found) = Default::default();
        let attempt = Attempt {
            curve,
            layout: &layout,
            group,
            point: Some(point),
            observer,
            reported: &reported,
            matches,
            found,
        };
        attempt.run(target)?;
        if let Some((trace, error_log2)) = attempt.found.into_inner() {
            return Ok((trace, error_log2 + MOST_CHECKS_LOG2));
        }
        if attempt.matches.into_inner() < MOST_MATCHES {
            break;
        }
    }
    Err(Error::self_check("no candidate is the curve's order"))
}

/// The search on one point.
struct Attempt<'a> {
    curve: &'a ShortModel,
    layout: &'a Layout,
    group: JacobianCurve<'a, Fp>,
    point: Point,
    observer: &'a dyn Observer,
    reported: &'a AtomicUsize,
    matches: AtomicUsize,
    found: OnceLock<(BigInt, i32)>,
}

impl Attempt<'_> {
    /// Looks for giant − target = ±baby.
    fn run(&self, target: Point) -> Result<()> {
        let Layout { base, baby, giant } = self.layout;
        let (babies, giants) = (self.grid(baby, None)?, self.grid(giant, self.group.negate(&target))?);
        let table = Table::new(babies[0].len() * babies[1].len());
        let start = self.reported.load(Relaxed);
        let middle = (start + PROGRESS_TOTAL as usize) / 2;
        self.scan(&babies, start..middle, &|key, index| {
            if !table.insert(key, index) {
                self.matches.store(MOST_MATCHES, Relaxed);
            }
            Ok(())
        })?;
        self.scan(&giants, middle..PROGRESS_TOTAL as usize, &|key, index| {
            table.find(key).try_for_each(|other| {
                let (center, offset) = (base + giant.value(index), baby.value(other));
                self.consider(&center + &offset)?;
                self.consider(center - offset)
            })
        })
    }

    fn consider(&self, trace: BigInt) -> Result<()> {
        if self.found.get().is_none()
            && check::orders(&self.curve.p, &trace).is_some()
            && self.matches.fetch_add(1, Relaxed) < MOST_MATCHES
            && let Some(error_log2) = check::check(self.curve, &trace, self.observer)?
        {
            self.found.get_or_init(|| (trace, error_log2));
        }
        Ok(())
    }

    /// Two lists whose sums are the steps' multiples of the point, plus `start`.
    fn grid(&self, steps: &Steps, start: Point) -> Result<[Vec<Point>; 2]> {
        let sums = |lists: &[Terms], start: Point| {
            lists
                .iter()
                .try_fold(vec![start], |sums, terms| Ok(self.group.sums(&sums, &self.multiples(terms)?)))
        };
        let (inner, outer) = threads::both(|| sums(&steps.inner, None), || sums(&steps.outer, start));
        Ok([inner?, outer?])
    }

    fn multiples(&self, Terms { unit, factors }: &Terms) -> Result<Vec<Point>> {
        checkpoint(self.observer)?;
        let Some(largest @ 1..) = factors.iter().map(|factor| factor.unsigned_abs() as usize).max() else {
            return Ok(vec![None]);
        };
        let multiples = self.group.multiples(&self.group.times(&unit.clone().into(), &self.point)?, largest);
        let signed = |&factor: &i32| match &multiples[factor.unsigned_abs() as usize] {
            multiple if factor < 0 => self.group.negate(multiple),
            multiple => *multiple,
        };
        Ok(factors.iter().map(signed).collect())
    }

    /// Visits the key and index of each sum, block by block on every thread, until the attempt ends.
    fn scan(
        &self,
        [inner, outer]: &[Vec<Point>; 2],
        progress: std::ops::Range<usize>,
        visit: &(dyn Fn(u64, usize) -> Result<()> + Sync),
    ) -> Result<()> {
        let (rows, next) = (BLOCK.div_ceil(inner.len()), AtomicUsize::new(0));
        threads::share(outer.len().div_ceil(rows), || {
            let mut keys = Vec::new();
            while self.found.get().is_none() && self.matches.load(Relaxed) < MOST_MATCHES {
                checkpoint(self.observer)?;
                let row = next.fetch_add(rows, Relaxed);
                let Some(block) = outer.get(row..).and_then(|rest| rest.chunks(rows).next()) else { break };
                // Gathered first, so that the table's cache misses overlap.
                keys.clear();
                self.group.each_abscissa(inner, block, |index, x| {
                    keys.push((table::key(x), row * inner.len() + index))
                });
                keys.iter().try_for_each(|&(key, index)| visit(key, index))?;
                let done = progress.start + progress.len() * row / outer.len();
                if self.reported.fetch_max(done, Relaxed) < done {
                    self.observer.progress(done as u64, PROGRESS_TOTAL);
                }
            }
            Ok(())
        })
    }
}
