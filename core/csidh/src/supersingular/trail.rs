//! A record of the walks that Sutherland's tests take, for drawing them.

use num_bigint::BigUint;

use super::{Context, Method, sutherland, sutherland_general};
use isoscope_algebra::curve::owned::OwnedCurve;
use isoscope_algebra::error::Result;
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::field::words::Fp;
use isoscope_algebra::field::{Elem, FiniteField, PrimeField};
use isoscope_algebra::names::named_enum;

/// a + bu in F_p², as [a, b].
pub type Invariant = [BigUint; 2];

named_enum! {
    /// The event that decided Sutherland's test of supersingularity.
    pub enum Ending ("ending") {
        /// A walk reached the floor, where it cannot go on over F_p², so the curve is ordinary.
        Floor = "floor",
        /// Every walk outlasted the depth of any volcano, so the curve is supersingular.
        Bound = "bound",
        /// For `sutherland`, p is 1 mod 4, and then every Montgomery curve is ordinary.
        PIs1Mod4 = "p_is_1_mod_4",
        /// For `sutherland`, p is 3 mod 8 and A² − 4 is a square, so the curve is ordinary.
        FullTwoTorsion = "full_two_torsion",
        /// For `sutherland`, A is 0 and p is 3 mod 4, so the curve is supersingular.
        BaseCurve = "base_curve",
    }
}

pub struct Trail {
    /// For each walk, the curves that it reaches, each with the one that it passes over.
    pub walks: Vec<Vec<(Invariant, Option<Invariant>)>>,
    /// The most steps that a walk takes.
    pub bound: u64,
    pub ending: Ending,
    /// The walk that met the floor.
    pub deciding_walk: Option<usize>,
}

impl Trail {
    pub(super) fn step<F: PrimeField>(
        &mut self,
        k: &Quadratic<F>,
        walk: usize,
        j: &Elem<Quadratic<F>>,
        other: Option<&Elem<Quadratic<F>>>,
    ) {
        let read = |j: &Elem<Quadratic<F>>| j.each_ref().map(|part| k.base.read(part).swap_remove(0));
        self.walks.resize(self.walks.len().max(walk + 1), Vec::new());
        self.walks[walk].push((read(j), other.map(read)));
    }
}

/// The verdict and the walks, for p > 3. `Method::Sutherland` needs a Montgomery form.
pub fn walk(f: &Fp, curve: &OwnedCurve, method: Method, context: &mut Context) -> Result<(bool, Trail)> {
    let mut trail = Trail { walks: Vec::new(), bound: 0, ending: Ending::Floor, deciding_walk: None };
    let supersingular = match (method, &curve.montgomery) {
        (Method::Sutherland, Some(a)) => {
            sutherland::test(f, &f.constant(a), 1, context, Some(&mut trail))?[0].supersingular
        }
        _ => sutherland_general::is_supersingular(f, &curve.j_code(), context, Some(&mut trail))?,
    };
    Ok((supersingular, trail))
}
