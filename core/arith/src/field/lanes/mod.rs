//! F_p of any size on the lanes of a back end, in constant time.
//!
//! The back end and the width are behind a table of kernels, so an algorithm on [`FpLanes`] is
//! compiled once. An element is a counted handle to a register, so it is never copied, and every
//! register is wiped when the job ends. Lanes can also trade values, so that one input can use them all.

mod cross_lane;
mod dispatch;
pub mod four_way;
pub mod fp2;
mod jacobi;
mod kernel;
pub(super) mod layout;
mod montgomery;
mod registers;
#[cfg(feature = "testing")]
pub mod suite;
pub mod walkers;
mod width;

use std::cell::Cell;

use num_bigint::BigUint;
use zeroize::Zeroizing;

use super::ring::FusedSum;
use super::{Elem, FiniteField, MAX_LANES, Mask, Modulus, PrimeField, Reduced, Ring, prime_field_methods};
use crate::integer::limbs::Limbs;
use crate::integer::{binary_gcd, inverse_vartime};
use crate::random::Random;
pub use cross_lane::{Climb, Combination, CrossLane, Route};
pub use dispatch::{on_lanes, on_quad, on_scalar};
use layout::Layout;
use montgomery::Kernels;
pub use registers::Loose;
use registers::Pool;

pub type Value<'a> = Reduced<Loose<'a>>;

/// Operations in F_p, to reproduce the papers' tables. Conversions to and from integers are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    /// Products of two different values. Each term of a sum of products is one.
    pub products: u64,
    /// Squarings.
    pub squarings: u64,
    /// Additions and subtractions.
    pub additions: u64,
}

/// One thread's context for one job.
pub struct FpLanes<'a> {
    kernels: &'a dyn Kernels,
    pool: &'a Pool,
    modulus: &'a Modulus,
    layout: &'a Layout,
    lanes: usize,
    has_differential_add: bool,
    zero: &'a Value<'a>,
    one: &'a Value<'a>,
    products: Cell<u64>,
    squarings: Cell<u64>,
    additions: Cell<u64>,
}

impl<'a> FpLanes<'a> {
    fn run(
        kernels: &dyn Kernels,
        modulus: &Modulus,
        layout: &Layout,
        lanes: usize,
        job: &mut dyn for<'j> FnMut(&'j FpLanes<'j>),
    ) {
        let pool = Pool::new(kernels.element_bytes());
        let zero = Reduced(kernels.pack(&pool, &mut |_| [0; _]));
        let one = Reduced(kernels.pack(&pool, &mut |index| [layout.one[index]; _]));
        job(&FpLanes {
            kernels,
            pool: &pool,
            modulus,
            layout,
            lanes,
            has_differential_add: kernels.has_differential_add(),
            zero: &zero,
            one: &one,
            products: Cell::new(0),
            squarings: Cell::new(0),
            additions: Cell::new(0),
        });
    }

    /// The operations that the job has done so far.
    pub fn operations(&self) -> Operations {
        Operations {
            products: self.products.get(),
            squarings: self.squarings.get(),
            additions: self.additions.get(),
        }
    }

    /// The products and squarings so far.
    pub fn multiplications(&self) -> u64 {
        self.products.get() + self.squarings.get()
    }

    /// Σ a·b, with as few reductions as the columns have room for. There must be a term.
    pub fn sum_of_products<'t>(
        &self,
        terms: impl IntoIterator<Item = (&'t Value<'a>, &'t Value<'a>)>,
    ) -> Value<'a>
    where
        'a: 't,
    {
        let mut terms = terms.into_iter().peekable();
        let mut sum = None;
        while let Some(&(a, b)) = terms.peek() {
            let mut pairs = [[&a.0, &b.0]; Layout::MAX_TERMS];
            let mut count = 0;
            for (a, b) in terms.by_ref().take(self.layout.terms) {
                pairs[count] = [a, b];
                count += 1;
            }
            add_to(&self.products, count as u64);
            let part =
                Reduced(if count == 1 { self.kernels.mul(a, b) } else { self.kernels.dot(&pairs[..count]) });
            sum = Some(match sum {
                Some(sum) => self.add(&sum, &part),
                None => part,
            });
        }
        sum.expect("a sum has a term")
    }

    /// Of `sum_of_products`, in products, of which the reduction is half.
    pub fn sum_cost(&self, terms: f32) -> f32 {
        (terms + (terms / self.layout.terms as f32).max(1.0)) / 2.0
    }

    /// In each lane, one of at least half of the field's elements.
    pub fn random(&self, random: &mut Random) -> Value<'a> {
        let radix = u64::from(self.layout.radix);
        Reduced(self.kernels.pack(self.pool, &mut |index| {
            let bits = (self.modulus.bits() - 1).saturating_sub(index as u64 * radix).min(radix);
            std::array::from_fn(|_| random.word() & ((1 << bits) - 1))
        }))
    }

    /// Each lane's value, below p, as `length` little-endian bytes. Unlike `read`, in constant time.
    pub fn bytes(&self, a: &Value<'a>, length: usize) -> Vec<Zeroizing<Vec<u8>>> {
        let limbs = Zeroizing::new(self.kernels.unpack(&self.over_r(a)));
        let bytes = |lane: usize| {
            let mut limbs = Zeroizing::new(limbs.iter().map(|limb| limb[lane]).collect::<Vec<_>>());
            self.layout.canonical_bytes(&mut limbs, length)
        };
        (0..self.lanes).map(bytes).collect()
    }

    /// Out of Montgomery form.
    fn over_r(&self, a: &Loose<'a>) -> Loose<'a> {
        self.kernels.mul(a, &self.kernels.pack(self.pool, &mut |index| [u64::from(index == 0); _]))
    }

    /// Integers below R as they are, not in Montgomery form. Spare lanes repeat the last.
    fn pack_integers(&self, values: &[BigUint]) -> Loose<'a> {
        let mut digits: Vec<_> = values.iter().map(|value| layout::split(value, self.layout.radix)).collect();
        self.kernels.pack(self.pool, &mut |_| {
            let mut digit = 0;
            std::array::from_fn::<_, MAX_LANES, _>(|lane| {
                digit = digits.get_mut(lane).and_then(Iterator::next).unwrap_or(digit);
                digit
            })
        })
    }

    /// The inverse of `pack_integers`.
    fn unpack_integers(&self, a: &Loose<'a>) -> Vec<BigUint> {
        let limbs = self.kernels.unpack(a);
        (0..self.lanes)
            .map(|lane| layout::join(limbs.iter().map(|limb| limb[lane]), self.layout.radix))
            .collect()
    }
}

#[inline]
fn add_to(counter: &Cell<u64>, operations: u64) {
    counter.set(counter.get() + operations);
}

impl<'a> Ring for FpLanes<'a> {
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

    fn add(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        Reduced(self.kernels.tighten(&self.add_loose(a, b)))
    }

    fn sub(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        Reduced(self.kernels.tighten(&self.sub_loose(a, b)))
    }

    #[inline]
    fn add_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        add_to(&self.additions, 1);
        self.kernels.add(a, b)
    }

    #[inline]
    fn sub_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        add_to(&self.additions, 1);
        self.kernels.sub(a, b)
    }

    #[inline]
    fn hadamard(&self, a: &Value<'a>, b: &Value<'a>) -> [Loose<'a>; 2] {
        add_to(&self.additions, 2);
        self.kernels.hadamard(a, b)
    }

    #[inline]
    fn mul(&self, a: &Loose<'a>, b: &Loose<'a>) -> Value<'a> {
        add_to(&self.products, 1);
        Reduced(self.kernels.mul(a, b))
    }

    #[inline]
    fn square(&self, a: &Loose<'a>) -> Value<'a> {
        add_to(&self.squarings, 1);
        Reduced(self.kernels.square(a))
    }

    #[inline(always)]
    fn differential_add(&self, inputs: [&Loose<'a>; 6]) -> Option<FusedSum<Self>> {
        if !self.has_differential_add {
            return None;
        }
        let mut out = [self.pool.take(), self.pool.take(), self.pool.take(), self.pool.take()];
        self.kernels.differential_add(inputs, &mut out);
        let [x, z, plus, minus] = out;
        add_to(&self.products, 4);
        add_to(&self.squarings, 2);
        add_to(&self.additions, 4);
        Some(([Reduced(x.finish()), Reduced(z.finish())], [plus.finish(), minus.finish()]))
    }

    fn is_zero(&self, a: &Value<'a>) -> Mask {
        self.kernels.is_zero(a)
    }

    #[inline]
    fn select_loose(&self, mask: Mask, chosen: &Loose<'a>, other: &Loose<'a>) -> Loose<'a> {
        self.kernels.select(mask, chosen, other)
    }
}

impl FiniteField for FpLanes<'_> {
    prime_field_methods!();

    fn sqrt_vartime(&self, a: &Elem<Self>) -> Option<Elem<Self>> {
        super::sqrt::of_first_lane(self, a)
    }

    fn is_square_vartime(&self, a: &Elem<Self>) -> Mask {
        // It is below Bp, which has at most four bits more than p.
        let (value, bits) = (self.over_r(a), self.modulus.bits() as usize + 4);
        let [found, negative] = self.kernels.symbols_vartime(&value, bits);
        if found == self.all_lanes() {
            return found - negative;
        }
        let (limbs, length) = (self.kernels.unpack(&value), bits.div_ceil(64));
        let p = Limbs::from_words(length, self.p().iter_u64_digits());
        Mask::from_fn(self.lanes, |lane| match found.has(lane) {
            true => !negative.has(lane),
            false => {
                let words = layout::words(limbs.iter().map(|limb| limb[lane]), self.layout.radix);
                binary_gcd::jacobi(&Limbs::from_words(length, words)[..length], &p[..length]) >= 0
            }
        })
    }

    fn modulus(&self) -> &Modulus {
        self.modulus
    }

    fn invert_vartime(&self, a: &Elem<Self>) -> Elem<Self> {
        let invert = |value: &BigUint| inverse_vartime(value, self.p()).unwrap_or_default();
        self.load(&self.read(a).iter().map(invert).collect::<Vec<_>>())
    }
}

impl<'a> PrimeField for FpLanes<'a> {
    fn load(&self, values: &[BigUint]) -> Value<'a> {
        debug_assert!((1..=self.lanes).contains(&values.len()));
        debug_assert!(values.iter().all(|value| value < self.p()));
        let r_squared = self.kernels.pack(self.pool, &mut |index| [self.layout.r_squared[index]; _]);
        Reduced(self.kernels.mul(&self.pack_integers(values), &r_squared))
    }

    fn read(&self, a: &Value<'a>) -> Vec<BigUint> {
        self.unpack_integers(&self.over_r(a)).into_iter().map(|value| value % self.p()).collect()
    }
}

impl<'a> CrossLane for FpLanes<'a> {
    #[inline]
    fn shuffle_loose(&self, a: &Loose<'a>, route: Route) -> Loose<'a> {
        self.kernels.shuffle(a, route)
    }

    fn climb(
        &self,
        curve: Climb,
        state: &Loose<'a>,
        constants: &Value<'a>,
        swaps: &[u8],
    ) -> Option<Loose<'a>> {
        let end = self.kernels.climb(curve, state, constants, swaps)?;
        let squarings = u64::from(matches!(curve, Climb::Affine));
        add_to(&self.products, (3 - squarings) * swaps.len() as u64);
        add_to(&self.squarings, squarings * swaps.len() as u64);
        Some(end)
    }

    #[inline]
    fn combine<const TERMS: usize>(
        &self,
        combination: &Combination<TERMS>,
        inputs: [&Value<'a>; TERMS],
        flip: u32,
    ) -> Loose<'a> {
        self.kernels.combine(
            combination.known,
            &combination.terms,
            &combination.bias,
            &inputs.map(|input| &input.0),
            flip,
        )
    }
}
