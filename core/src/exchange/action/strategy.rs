//! The cheapest way from two points to a kernel for each of a round's isogenies.
//!
//! A run of isogenies is split in two. Multiplying by the later degrees gives points for the earlier
//! ones, and multiplying by the earlier degrees gives points that must be carried through them. A run of
//! one needs one point, on its own side. This is the optimal strategy of De Feo, Jao and Plût, with weights.

use std::ops::Range;

use super::lanes::Lanes;

pub(super) struct Strategy {
    length: usize,
    splits: Vec<u16>,
}

impl Strategy {
    /// For isogenies of at most these degrees, in this order.
    pub(super) fn new(lanes: &Lanes, degrees: &[usize]) -> Self {
        let running = |weight: &dyn Fn(usize) -> f32| {
            let sums = degrees.iter().scan(0.0, |sum, &degree| {
                *sum += weight(degree);
                Some(*sum)
            });
            [0.0].into_iter().chain(sums).collect::<Vec<f32>>()
        };
        let (bits, images) =
            (running(&|degree| (degree as f32).log2()), running(&|degree| lanes.image_cost(degree)));
        let (length, ladders) = (degrees.len() + 1, [0, 1, 2].map(|points| lanes.ladder_cost(points)));
        let (mut costs, mut splits) = (vec![0.0; length * length], vec![0; length * length]);
        for end in 2..length {
            for start in (0..end - 1).rev() {
                let mut best = (f32::INFINITY, 0);
                for split in start + 1..end {
                    let (earlier, later) = ((split - start).min(2), (end - split).min(2));
                    let cost = ladders[earlier] * (bits[end] - bits[split] + 1.0)
                        + ladders[later] * (bits[split] - bits[start] + 1.0)
                        + later as f32 * (images[split] - images[start])
                        + costs[start * length + split]
                        + costs[end * length + split];
                    if cost < best.0 {
                        best = (cost, split as u16);
                    }
                }
                // Both ways round, so that the loop above reads along rows.
                (costs[start * length + end], costs[end * length + start]) = (best.0, best.0);
                splits[start * length + end] = best.1;
            }
        }
        Self { length, splits }
    }

    pub(super) fn halves(&self, run: &Range<usize>) -> [Range<usize>; 2] {
        let split = self.splits[run.start * self.length + run.end].into();
        [run.start..split, split..run.end]
    }
}
