//! What a ladder or an isogeny costs, in vector products, to choose between ways. All of it is public.

use super::lanes::Lanes;
use crate::exchange::space::KeySpace;

/// More never win below `DEGREE_BOUND`.
const MAX_BABY_STEPS: usize = 24;
/// At any size, since both it and a product take quadratic time.
const LEGENDRE_COST: f32 = 100.0;

impl Lanes<'_> {
    fn vectors(&self, count: usize) -> f32 {
        count.div_ceil(self.width) as f32
    }

    /// For each bit of the scalar.
    pub(super) fn ladder_cost(&self, space: &KeySpace, points: usize) -> f32 {
        match self.width {
            1 if space.hides_degrees() => 10.0 * points as f32,
            1 => 9.0 * points as f32,
            4 if points == 2 && space.hides_degrees() => 5.3,
            // On four lanes, the sums and shuffles cost half a product or more.
            _ => 3.5 * self.vectors(4 * points),
        }
    }

    /// Drawing points and multiplying them by all of p + 1.
    pub(super) fn fresh_cost(&self, space: &KeySpace, points: usize) -> f32 {
        let bits = space.set.prime.field.modulus().bits() as f32;
        let doublings = if self.width == 1 { space.degrees.cofactors.len() as f32 } else { 0.0 };
        let symbols = LEGENDRE_COST * self.keys as f32;
        // A doubling is two thirds of a chain's bit.
        symbols + 100.0 + self.ladder_cost(space, points) * (bits - doublings / 3.0)
    }

    fn multiples_cost(&self, count: usize) -> f32 {
        12.0 * self.width.min(count).next_power_of_two().ilog2() as f32 + 6.0 * self.vectors(count)
    }

    fn isogeny_cost(&self, degree: usize, points: usize, baby_steps: usize) -> f32 {
        let b = baby_steps as f32;
        let k = points as f32;
        if baby_steps == 0 {
            return self.multiples_cost(degree / 2) + self.vectors(degree / 2) * (2.0 + 4.0 * k);
        }
        let dot = |terms: f32| self.f.sum_cost(terms);
        let giants = degree / (4 * baby_steps);
        let rest = self.multiples_cost(2 * baby_steps) + self.vectors(2 * baby_steps - 1) * (8.0 + 4.0 * k);
        let polynomial = 3.0 + 4.0 * b + (b - 1.0) * 6.0 * dot((b + 3.0) / 3.0);
        let building =
            8.0 * self.vectors(baby_steps) + polynomial * (self.vectors(points) + 0.3 * self.vectors(2));
        let packing = if self.width > 1 { 0.3 * b * (k + 5.0) } else { 0.0 };
        let evaluation = 2.3 * b + 2.0 * dot(b + 1.0) + 2.0 + k * (2.0 * dot(b + 0.5) + 4.0);
        rest + building + packing + self.multiples_cost(giants) + self.vectors(giants) * evaluation
    }

    /// The best number of baby steps, 0 for Vélu's formulas, and its cost.
    pub(super) fn best_isogeny(&self, degree: usize, points: usize) -> (usize, f32) {
        let choices = (0..=MAX_BABY_STEPS.min(degree / 8))
            .map(|steps| (steps, self.isogeny_cost(degree, points, steps)));
        choices.min_by(|first, second| first.1.total_cmp(&second.1)).expect("Vélu's formulas always apply")
    }

    /// For each further point that an isogeny takes along.
    pub(super) fn image_cost(&self, degree: usize) -> f32 {
        (self.best_isogeny(degree, 6).1 - self.best_isogeny(degree, 2).1) / 4.0 + 2.0
    }
}
