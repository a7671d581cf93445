//! F_p² = F_p(i) on the lanes of a back end, for a p that is one less than a multiple of a high power of 2.
//! Secret data must first [`hide_choices`](Fp2Lanes::hide_choices).
//!
//! As in [`FpLanes`](super::FpLanes), an element is a handle to a register and the kernels are behind a
//! table. Here a register holds both parts, so that a product reduces twice and not three times.

mod dispatch;
mod kernels;
mod layout;
mod product;
mod rows;

use std::cell::Cell;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::layout::{join, split};
use super::registers::{Loose, Pool};
use super::{Route, Value};
use crate::field::addition_chain::AdditionChain;
use crate::field::{FiniteField, MAX_LANES, Mask, Modulus, Reduced, Ring, Spread};
pub use dispatch::{Inputs, on_fp2_lanes};
use kernels::Kernels;
use layout::Layout;

/// The real and the imaginary part, each below p.
pub type Coordinates = [BigUint; 2];

/// A prime p ≡ 3 (mod 4), with what each kind of multiplier derives from it.
pub struct SparsePrime {
    modulus: Modulus,
    q: BigUint,
    /// For (p − 3)/4.
    inverse_sqrt: AdditionChain,
    layouts: [OnceLock<Option<Layout>>; 3],
}

impl SparsePrime {
    pub fn new(p: BigUint) -> Self {
        let inverse_sqrt = AdditionChain::new(&(&p >> 2));
        Self { q: p.pow(2), inverse_sqrt, modulus: Modulus::new(p), layouts: Default::default() }
    }

    pub fn p(&self) -> &BigUint {
        self.modulus.value()
    }
}

/// One thread's context for one job.
pub struct Fp2Lanes<'a> {
    kernels: &'a dyn Kernels,
    pool: &'a Pool,
    prime: &'a SparsePrime,
    layout: &'a Layout,
    lanes: usize,
    inputs: Inputs,
    hides_choices: Cell<bool>,
    zero: &'a Value<'a>,
    one: &'a Value<'a>,
}

/// With these limbs as the real part of every lane, and no change of form.
fn pack_real<'a>(kernels: &dyn Kernels, pool: &'a Pool, limbs: &[u64]) -> Value<'a> {
    Reduced(kernels.pack(pool, &mut |index| [limbs.get(index).copied().unwrap_or(0); _]))
}

impl<'a> Fp2Lanes<'a> {
    /// A value for each lane; spare lanes repeat the last.
    pub fn load(&self, values: &[Coordinates]) -> Value<'a> {
        let count = self.layout.shape.limbs();
        let limbs_of = |parts: &Coordinates| {
            debug_assert!(parts.iter().all(|part| part < self.p()));
            parts.iter().flat_map(|part| split(part, self.layout.radix).take(count)).collect::<Vec<_>>()
        };
        let limbs: Vec<_> = values.iter().map(limbs_of).collect();
        let plain = self.kernels.pack(self.pool, &mut |index| {
            std::array::from_fn::<_, MAX_LANES, _>(|lane| limbs[lane.min(limbs.len() - 1)][index])
        });
        self.mul(&plain, &pack_real(self.kernels, self.pool, &self.layout.r_squared))
    }

    /// The values of the first `count` lanes.
    pub fn read(&self, a: &Value<'a>, count: usize) -> Vec<Coordinates> {
        let limbs = self.kernels.unpack(&self.mul(a, &pack_real(self.kernels, self.pool, &[1])));
        let (real, imaginary) = limbs.split_at(limbs.len() / 2);
        let value = |lane: usize| {
            [real, imaginary]
                .map(|part| join(part.iter().map(|limb| limb[lane]), self.layout.radix) % self.p())
        };
        (0..count).map(value).collect()
    }

    /// From now on, a selection takes the same steps for every mask.
    pub fn hide_choices(&self) {
        self.hides_choices.set(true);
    }

    pub fn i(&self) -> Value<'a> {
        self.load(&[[0u32.into(), 1u32.into()]])
    }

    fn real_mul(&self, a: &Loose<'a>, b: &Loose<'a>) -> Value<'a> {
        Reduced(self.kernels.real_mul(a, b))
    }

    /// x^((p − 3)/4) for the real part x. Its square is 1/x for a square of F_p, and −1/x for any other.
    fn inverse_sqrt(&self, a: &Value<'a>) -> Value<'a> {
        let square_repeatedly = |a, times| (0..times).fold(a, |a: Value<'a>, _| self.real_mul(&a, &a));
        self.prime.inverse_sqrt.power_with(a, &|a, b| self.real_mul(a, b), &square_repeatedly)
    }

    /// The real part of one, and the imaginary part of the other.
    fn splice(&self, real: &Loose<'a>, imaginary: &Loose<'a>) -> Loose<'a> {
        self.kernels.select([self.all_lanes(), Mask::NONE], real, imaginary)
    }

    fn tighten(&self, a: &Loose<'a>) -> Value<'a> {
        self.mul(a, self.one)
    }
}

impl<'a> Ring for Fp2Lanes<'a> {
    type Loose = Loose<'a>;

    #[inline]
    fn lanes(&self) -> usize {
        self.lanes
    }

    fn zero(&self) -> Value<'a> {
        self.zero.clone()
    }

    fn one(&self) -> Value<'a> {
        self.one.clone()
    }

    /// This costs a product, so formulas keep their sums loose.
    fn add(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        self.tighten(&self.add_loose(a, b))
    }

    fn sub(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        self.tighten(&self.sub_loose(a, b))
    }

    #[inline]
    fn add_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        self.kernels.add(a, b)
    }

    #[inline]
    fn sub_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        self.kernels.sub(a, b)
    }

    #[inline]
    fn hadamard(&self, a: &Value<'a>, b: &Value<'a>) -> [Loose<'a>; 2] {
        self.kernels.hadamard(a, b)
    }

    #[inline]
    fn mul(&self, a: &Loose<'a>, b: &Loose<'a>) -> Value<'a> {
        Reduced(self.kernels.mul(a, b))
    }

    #[inline]
    fn square(&self, a: &Loose<'a>) -> Value<'a> {
        Reduced(self.kernels.square(a))
    }

    #[inline]
    fn is_zero(&self, a: &Value<'a>) -> Mask {
        self.kernels.is_zero(a)
    }

    #[inline]
    fn select_loose(&self, mask: Mask, chosen: &Loose<'a>, other: &Loose<'a>) -> Loose<'a> {
        match mask & self.all_lanes() {
            mask if self.hides_choices.get() => self.kernels.select([mask; 2], chosen, other),
            Mask::NONE => other.clone(),
            mask if mask == self.all_lanes() => chosen.clone(),
            mask => self.kernels.select([mask; 2], chosen, other),
        }
    }
}

impl<'a> Spread for Fp2Lanes<'a> {
    #[inline]
    fn lanes_per_input(&self) -> usize {
        match self.inputs {
            Inputs::OneALane => 1,
            Inputs::Alone => self.lanes,
        }
    }

    #[inline]
    fn shuffle(&self, a: &Loose<'a>, route: Route) -> Loose<'a> {
        self.kernels.shuffle(a, route)
    }

    #[inline]
    fn side_by_side(&self, low: &Loose<'a>, high: &Loose<'a>) -> Loose<'a> {
        self.kernels.side_by_side(low, high)
    }

    #[inline]
    fn halves(&self, a: &Loose<'a>) -> [Loose<'a>; 2] {
        self.kernels.halves(a)
    }

    #[inline]
    fn hadamard_4(&self, [a, b, c, d]: [&Value<'a>; 4]) -> [Loose<'a>; 4] {
        self.kernels.hadamard_4([a, b, c, d])
    }

    #[inline]
    fn hadamard_across(&self, a: &Value<'a>) -> Loose<'a> {
        self.kernels.hadamard_across(a)
    }
}

impl<'a> FiniteField for Fp2Lanes<'a> {
    fn modulus(&self) -> &Modulus {
        &self.prime.modulus
    }

    fn degree(&self) -> usize {
        2
    }

    fn q(&self) -> &BigUint {
        &self.prime.q
    }

    fn element(&self, coordinates: &[BigUint]) -> Value<'a> {
        self.load(&[[coordinates[0].clone(), coordinates[1].clone()]])
    }

    fn coordinates(&self, a: &Value<'a>) -> Vec<BigUint> {
        self.read(a, 1).swap_remove(0).into()
    }

    fn constant(&self, value: &BigUint) -> Value<'a> {
        self.load(&[[value % self.p(), BigUint::ZERO]])
    }

    fn frobenius(&self, a: &Value<'a>) -> Value<'a> {
        Reduced(self.splice(a, &self.neg(a)))
    }

    /// The conjugate over the norm n, where 1/n = n^(4·(p − 3)/4 + 1).
    fn invert(&self, a: &Value<'a>) -> Value<'a> {
        let conjugate = self.frobenius(a);
        let norm = self.mul(a, &conjugate);
        let power = self.square_repeatedly(self.inverse_sqrt(&norm), 2);
        self.mul(&conjugate, &self.real_mul(&power, &norm))
    }

    fn sqrt_vartime(&self, a: &Value<'a>) -> Option<Value<'a>> {
        let (root, is_square) = self.sqrt(a);
        is_square.has(0).then_some(root)
    }

    fn is_square_vartime(&self, a: &Value<'a>) -> Mask {
        self.sqrt(a).1
    }
}

impl<'a> Fp2Lanes<'a> {
    /// The root of Aardal and others (ePrint 2024/1563), whose sign is part of SQIsign 3.0. With δ the root of
    /// the norm that is itself a square, or else a if that is real, (a + δ)/√(2·Re(a + δ)) is a root of ±a.
    pub fn sqrt(&self, a: &Value<'a>) -> (Value<'a>, Mask) {
        let conjugate = self.frobenius(a);
        let norm = self.mul(a, &conjugate);
        let delta = self.real_mul(&self.inverse_sqrt(&norm), &norm);
        let sum = self.add(a, &self.select(self.equal(a, &conjugate), a, &delta));
        let root = self.mul(&sum, &self.inverse_sqrt(&self.double(&sum)));
        let turned = self.neg(&self.mul(&root, &self.i()));
        let root = self.select(self.equal(&self.square(&root), a), &root, &turned);
        let is_square = self.equal(&self.square(&root), a);
        (root, is_square)
    }
}
