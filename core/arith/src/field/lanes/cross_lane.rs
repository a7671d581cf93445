//! Moves and sums across lanes, for formulas that run several products of one input at once.

use super::four_way::Known;
use crate::field::{Elem, MAX_LANES, PrimeField, Reduced};

/// Lane i takes the lane in byte i. It may be secret.
#[derive(Clone, Copy)]
pub struct Route(pub(super) u64);

impl Route {
    #[inline(always)]
    pub fn new(source: impl Fn(usize) -> usize) -> Self {
        Self(u64::from_le_bytes(std::array::from_fn(|lane| source(lane) as u8)))
    }

    /// The same moves within each group of four lanes.
    pub const fn in_fours(sources: [u8; 4]) -> Self {
        let low = u32::from_le_bytes(sources) as u64;
        Self(low | (low + 0x0404_0404) << 32)
    }

    /// With `bits` flipped in every source.
    #[inline]
    pub fn flipped(self, bits: u32) -> Self {
        Self(self.0 ^ u64::from(bits).wrapping_mul(0x0101_0101_0101_0101))
    }

    pub fn source(self, lane: usize) -> usize {
        self.0.to_le_bytes()[lane].into()
    }
}

/// A linear map from the lanes of several inputs, with small weights.
pub struct Combination<const TERMS: usize> {
    pub(super) terms: [Term; TERMS],
    pub(super) bias: Bias,
    pub(super) known: Option<Known>,
    weights: [[i8; MAX_LANES]; TERMS],
}

/// One input's part, as the instructions take it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Term {
    pub(super) shifts: [u64; MAX_LANES],
    /// All ones where the weight is negative: −x = !x + 1, and the bias supplies the 1.
    pub(super) flips: [u64; MAX_LANES],
    pub(super) route: Route,
}

/// What keeps each lane from going negative: Bp shifted by each of `shifts`, and a 1 for each flipped term.
#[repr(align(64))]
pub(super) struct Bias {
    pub(super) shifts: [[u64; MAX_LANES]; 2],
    pub(super) ones: [u64; MAX_LANES],
}

/// The shift that multiplies by 0, 1 or 2.
const SHIFTS: [u64; 3] = [64, 0, 1];

impl<const TERMS: usize> Combination<TERMS> {
    const fn compile(recipe: [[(u8, i8); MAX_LANES]; TERMS]) -> Self {
        let mut terms = [Term { shifts: [0; _], flips: [0; _], route: Route(0) }; TERMS];
        let mut bias = Bias { shifts: [[0; _]; 2], ones: [0; _] };
        let mut weights = [[0; _]; _];
        let mut lane = 0;
        while lane < MAX_LANES {
            let mut total = 0;
            let mut subtracted = 0;
            let mut index = 0;
            while index < TERMS {
                let (source, weight) = recipe[index][lane];
                let size = weight.unsigned_abs() as usize;
                weights[index][lane] = weight;
                terms[index].route.0 |= (source as u64) << (8 * lane);
                terms[index].shifts[lane] = SHIFTS[size];
                if weight < 0 {
                    terms[index].flips[lane] = u64::MAX;
                    bias.ones[lane] += 1;
                    subtracted += size;
                }
                total += size;
                index += 1;
            }
            assert!(total <= 4, "a loose element is a sum of at most four reduced ones");
            bias.shifts[0][lane] = SHIFTS[subtracted / 2];
            bias.shifts[1][lane] = SHIFTS[subtracted.div_ceil(2)];
            lane += 1;
        }
        Self { terms, bias, known: None, weights }
    }

    pub(super) const fn known(name: Known, recipe: [[(u8, i8); 4]; TERMS]) -> Self {
        Self { known: Some(name), ..Self::repeated(recipe) }
    }

    const fn repeated(recipe: [[(u8, i8); 4]; TERMS]) -> Self {
        let mut repeated = [[(0, 0); MAX_LANES]; TERMS];
        let mut slot = 0;
        while slot < TERMS * MAX_LANES {
            let index = slot / MAX_LANES;
            let lane = slot % MAX_LANES;
            let (source, weight) = recipe[index][lane % 4];
            repeated[index][lane] = (source + (lane as u8 & 4), weight);
            slot += 1;
        }
        Self::compile(repeated)
    }

    /// The lane of an input that reaches this output lane, and its weight.
    pub fn term(&self, input: usize, lane: usize) -> (usize, i8) {
        (self.terms[input].route.source(lane), self.weights[input][lane])
    }
}

impl Combination<2> {
    /// For each input and each output lane: the input's lane, and a weight in −2..=2. The map is the same within
    /// each group of four lanes.
    pub const fn in_fours(recipe: [[(u8, i8); 4]; 2]) -> Self {
        Self::repeated(recipe)
    }
}

/// The ladders across four lanes, by the form of their curve and their point.
#[derive(Clone, Copy)]
pub enum Climb {
    Affine,
    Projective,
}

/// F_p on lanes that can trade values.
pub trait CrossLane: PrimeField {
    fn shuffle_loose(&self, a: &Self::Loose, route: Route) -> Self::Loose;

    /// With the bits of `flip`, which may be secret, flipped in every source lane. It is 0 for the maps of
    /// the 4-way ladder.
    fn combine<const TERMS: usize>(
        &self,
        combination: &Combination<TERMS>,
        inputs: [&Elem<Self>; TERMS],
        flip: u32,
    ) -> Self::Loose;

    /// A ladder's state after a step for each of the `swaps`, which are 0 or 1 and may be secret. `None` if the
    /// field has no kernel for whole ladders.
    fn climb(
        &self,
        _: Climb,
        _state: &Self::Loose,
        _constants: &Elem<Self>,
        _swaps: &[u8],
    ) -> Option<Self::Loose> {
        None
    }

    fn shuffle(&self, a: &Elem<Self>, route: Route) -> Elem<Self> {
        Reduced(self.shuffle_loose(a, route))
    }
}
