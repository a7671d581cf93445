//! Sums across the four lanes of an element, for formulas that run four products at once.

use std::marker::PhantomData;

use super::isa::QuadIsa;
use super::montgomery::Montgomery;
use super::width::Width;
use super::{Elem, MAX_LANES, PrimeField};

/// A linear map, known at compile time so that it becomes plain shuffles.
pub(crate) trait Recipe<const TERMS: usize> {
    /// For each input and each output lane: the input's lane, and a weight in −2..=2.
    /// The sizes of the weights of one output lane sum to at most four.
    const TERMS: [[(u8, i8); 4]; TERMS];
}

/// The multiples of p that keep each lane of a recipe's result from going negative.
pub(crate) struct Bias<Loose, R>(Loose, PhantomData<R>);

impl<Loose, R> Bias<Loose, R> {
    pub(super) fn new(multiples: Loose) -> Self {
        Self(multiples, PhantomData)
    }
}

/// F_p on exactly four lanes.
pub(crate) trait Quad: PrimeField {
    fn bias<R: Recipe<TERMS>, const TERMS: usize>(&self) -> Bias<Self::Loose, R>;

    fn mix<R: Recipe<TERMS>, const TERMS: usize>(
        &self,
        bias: &Bias<Self::Loose, R>,
        inputs: [&Elem<Self>; TERMS],
    ) -> Self::Loose;

    /// Lane i takes lane `sources[i]`, in a time that does not depend on `sources`.
    fn permute(&self, a: &Self::Loose, sources: [u8; 4]) -> Self::Loose;

    /// Lane 0 of `first`, and lanes 1 to 3 of `rest`.
    fn splice(&self, first: &Self::Loose, rest: &Self::Loose) -> Self::Loose;
}

/// One input's part of a recipe, as the instructions take it.
#[derive(Clone, Copy)]
struct Term {
    sources: [u8; 4],
    shifts: [u8; 4],
    /// All ones where the weight is negative: −x = !x + 1, and the bias supplies the 1.
    flips: [u64; MAX_LANES],
}

const fn compile<const TERMS: usize>(recipe: [[(u8, i8); 4]; TERMS]) -> [Term; TERMS] {
    let mut terms = [Term { sources: [0; 4], shifts: [0; 4], flips: [0; MAX_LANES] }; TERMS];
    let mut lane = 0;
    while lane < 4 {
        let (mut index, mut total) = (0, 0);
        while index < TERMS {
            let (source, weight) = recipe[index][lane];
            terms[index].sources[lane] = source;
            terms[index].shifts[lane] = [64, 0, 1][weight.unsigned_abs() as usize];
            terms[index].flips[lane] = if weight < 0 { u64::MAX } else { 0 };
            total += weight.unsigned_abs();
            index += 1;
        }
        assert!(total <= 4, "a loose element is a sum of at most four reduced ones");
        lane += 1;
    }
    terms
}

impl<I: QuadIsa, W: Width> Quad for Montgomery<'_, I, W> {
    fn bias<R: Recipe<TERMS>, const TERMS: usize>(&self) -> Bias<Self::Loose, R> {
        let limbs = self.pack(&mut |index| {
            std::array::from_fn(|lane| {
                let weights = R::TERMS.map(|term| term[lane % 4].1);
                let negative = weights.into_iter().filter(|&weight| weight < 0);
                negative
                    .map(|weight| u64::from(weight.unsigned_abs()) * self.layout.subtraction_bias(index) + 1)
                    .sum()
            })
        });
        Bias::new(limbs)
    }

    #[inline]
    fn mix<R: Recipe<TERMS>, const TERMS: usize>(
        &self,
        bias: &Bias<Self::Loose, R>,
        inputs: [&Elem<Self>; TERMS],
    ) -> Self::Loose {
        let isa = self.isa;
        isa.enter(
            #[inline(always)]
            move || {
                self.carry(
                    #[inline(always)]
                    |index| {
                        let mut sum = W::slice(&bias.0)[index];
                        for (input, term) in inputs.iter().zip(const { compile(R::TERMS) }) {
                            let moved = isa.permute(W::slice(input)[index], term.sources);
                            sum = sum + (isa.shift_lanes(moved, term.shifts) ^ isa.pack(term.flips));
                        }
                        sum
                    },
                )
                .0
            },
        )
    }

    #[inline]
    fn permute(&self, a: &Self::Loose, sources: [u8; 4]) -> Self::Loose {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.build(
                    #[inline(always)]
                    |index| self.isa.permute(W::slice(a)[index], sources),
                )
            },
        )
    }

    #[inline]
    fn splice(&self, first: &Self::Loose, rest: &Self::Loose) -> Self::Loose {
        self.isa.enter(
            #[inline(always)]
            move || self.blend(self.isa.pack([u64::MAX, 0, 0, 0, 0, 0, 0, 0]), first, rest),
        )
    }
}
