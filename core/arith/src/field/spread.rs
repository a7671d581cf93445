//! Rings whose lanes either hold an input each, or all serve one input.

use super::lanes::Route;
use super::{Elem, Ring};

pub trait Spread: Ring {
    /// 1, or else all the lanes, of which there are then four or eight.
    fn lanes_per_input(&self) -> usize {
        1
    }

    /// Only where an input has several lanes.
    fn shuffle(&self, _: &Self::Loose, _: Route) -> Self::Loose {
        unreachable!("each lane has its own input")
    }

    /// The low half of one's lanes, and the high half of the other's. Only where an input has several lanes.
    fn side_by_side(&self, _low: &Self::Loose, _high: &Self::Loose) -> Self::Loose {
        unreachable!("each lane has its own input")
    }

    /// The low half of the lanes in both halves, and the same for the high one. Only where an input has several lanes.
    fn halves(&self, _: &Self::Loose) -> [Self::Loose; 2] {
        unreachable!("each lane has its own input")
    }

    /// [a + b + c + d, a − b + c − d, a + b − c − d, a − b − c + d].
    fn hadamard_4(&self, [a, b, c, d]: [&Elem<Self>; 4]) -> [Self::Loose; 4] {
        let [first, third] = self.hadamard(&self.add(a, b), &self.add(c, d));
        let [second, fourth] = self.hadamard(&self.sub(a, b), &self.sub(c, d));
        [first, second, third, fourth]
    }

    /// The Hadamard transform of each four lanes, only where an input has several.
    fn hadamard_across(&self, _: &Elem<Self>) -> Self::Loose {
        unreachable!("each lane has its own input")
    }
}
