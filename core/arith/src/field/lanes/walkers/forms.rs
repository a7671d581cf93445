//! Walks on the general forms of F_p: the lanes of any back end, and one word.

use num_bigint::BigUint;

use super::limbs::{Conversion, Weights};
use super::{Keyed, PerLane, Value};
use crate::field::lanes::{CrossLane, FpLanes};
use crate::field::words::{ExtensionKernels, WordFp};
use crate::field::{Elem, FiniteField, Reduced, Ring};

pub(super) struct Wide<'a> {
    f: &'a FpLanes<'a>,
    conversion: Conversion<'a>,
}

impl<'a> Wide<'a> {
    pub(super) fn new(f: &'a FpLanes<'a>, source: &'a ExtensionKernels) -> Self {
        Self { f, conversion: Conversion::new(source, f.p(), f.layout.multiplier, f.layout.shape.limbs()) }
    }
}

impl<'a> Keyed for Wide<'a> {
    type Ring = FpLanes<'a>;
    type Table = Vec<u64>;
    type Probe = Weights;

    fn ring(&self) -> &FpLanes<'a> {
        self.f
    }

    fn table(&self, values: &[Value]) -> Vec<u64> {
        self.conversion.table(values)
    }

    fn gather(&self, table: &Vec<u64>, indices: &[u16]) -> Elem<FpLanes<'a>> {
        Reduced(self.f.kernels.gather(self.f.pool, table, indices))
    }

    fn probe(&self, factor: &Value) -> Weights {
        self.conversion.weights(factor)
    }

    fn keys(&self, probe: &Weights, a: &Elem<FpLanes<'a>>) -> PerLane<u64> {
        self.f.kernels.fractions(a, probe)
    }

    fn invert(&self, a: &Elem<FpLanes<'a>>) -> Option<Elem<FpLanes<'a>>> {
        let first_lane =
            |a: &Elem<FpLanes<'a>>| self.f.kernels.unpack(a).iter().map(|lanes| lanes[0]).collect();
        self.conversion.invert(self, a, |a, route| self.f.shuffle(a, route), first_lane)
    }
}

impl Keyed for WordFp {
    type Ring = Self;
    type Table = Vec<Elem<Self>>;
    /// 2¹²⁸ times the fraction that a held word of 1 has.
    type Probe = u128;

    fn ring(&self) -> &Self {
        self
    }

    fn table(&self, values: &[Value]) -> Self::Table {
        values.iter().map(|value| Reduced(value[0])).collect()
    }

    fn gather(&self, table: &Self::Table, indices: &[u16]) -> Elem<Self> {
        table[usize::from(indices[0])]
    }

    fn probe(&self, factor: &Value) -> u128 {
        let share = self.to_word(&self.mul(&factor[0], &1));
        ((BigUint::from(share) << 128u32) / self.p()).try_into().expect("the share is below p")
    }

    fn keys(&self, probe: &u128, a: &Elem<Self>) -> PerLane<u64> {
        [(probe.wrapping_mul(a.0.into()) >> 64) as u64; _]
    }

    fn invert(&self, a: &Elem<Self>) -> Option<Elem<Self>> {
        (a.0 != 0).then(|| self.invert_vartime(a))
    }
}
