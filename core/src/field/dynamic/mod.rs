//! F_p with its back end and width behind a table of functions, for long algorithms on secrets.
//!
//! Such an algorithm is then compiled once. An element is a counted handle to a register, so it is
//! never copied, and every register is wiped when the job ends. Lanes can also trade values, so that
//! one key can use them all.

mod bank;
mod pool;

use std::cell::{Cell, RefCell};

use num_bigint::BigUint;
use zeroize::Zeroizing;

use super::isa::Isa;
use super::layout::Layout;
use super::montgomery::Montgomery;
use super::width::Width;
use super::{Field, MAX_LANES, Mask, Modulus, PrimeField, Reduced};
use crate::random::Random;
use bank::{Bank, Operation, Registers};
pub(crate) use pool::Loose;
use pool::Pool;

pub(crate) type Value<'a> = Reduced<Loose<'a>>;

/// Lane i takes the lane in byte i. It may be secret.
#[derive(Clone, Copy)]
pub(crate) struct Route(pub(super) u64);

impl Route {
    pub(crate) fn new(source: impl Fn(usize) -> usize) -> Self {
        Self(u64::from_le_bytes(std::array::from_fn(|lane| source(lane) as u8)))
    }

    /// With `bits` flipped in every source.
    pub(crate) fn flipped(self, bits: u32) -> Self {
        Self(self.0 ^ (u64::from(bits) * 0x0101_0101_0101_0101))
    }
}

/// Lane i is `first`'s lane, plus or minus `second`'s if it is in one of the masks.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub(crate) first: Route,
    pub(crate) second: Route,
    pub(crate) plus: Mask,
    pub(crate) minus: Mask,
}

pub(crate) struct Dynamic<'a> {
    bank: &'a RefCell<dyn Bank + 'a>,
    pool: &'a Pool,
    modulus: &'a Modulus,
    layout: &'a Layout,
    lanes: usize,
    /// Zero and one.
    constants: &'a [Value<'a>; 2],
    multiplications: Cell<u64>,
}

/// The job that makes a [`Dynamic`] for its closure.
pub(super) struct Erase<'j>(pub(super) &'j mut dyn for<'a> FnMut(&'a Dynamic<'a>));

impl Erase<'_> {
    pub(super) fn run<I: Isa, W: Width>(self, f: &Montgomery<I, W>) {
        let (bank, pool) = (&RefCell::new(Registers::new(f)), &Pool::default());
        let (modulus, layout) = (f.modulus(), f.layout);
        let constants = [Reduced(pool.take()), Reduced(pool.take())];
        bank.borrow_mut().run(constants[0].register, Operation::Limbs(&mut |_| [0; _]));
        bank.borrow_mut().run(constants[1].register, Operation::Limbs(&mut |index| [layout.one[index]; _]));
        let (constants, multiplications) = (&constants, Cell::new(0));
        self.0(&Dynamic { bank, pool, modulus, layout, lanes: I::LANES, constants, multiplications });
    }
}

impl<'a> Dynamic<'a> {
    pub(crate) fn lanes(&self) -> usize {
        self.lanes
    }

    /// The products and squarings so far. Each term of a sum of products is one.
    pub(crate) fn multiplications(&self) -> u64 {
        self.multiplications.get()
    }

    #[inline]
    fn run(&self, operation: Operation) -> Loose<'a> {
        match operation {
            Operation::Multiply(..) | Operation::Square(_) => self.multiplications.update(|count| count + 1),
            Operation::Dot(pairs) => self.multiplications.update(|count| count + pairs.len() as u64),
            _ => {}
        }
        let out = self.pool.take();
        self.bank.borrow_mut().run(out.register, operation);
        out
    }

    fn raw(&self, limbs: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Value<'a> {
        Reduced(self.run(Operation::Limbs(limbs)))
    }

    pub(crate) fn select_loose(&self, mask: Mask, chosen: &Loose, other: &Loose) -> Loose<'a> {
        self.run(Operation::Select(mask, chosen.register, other.register))
    }

    pub(crate) fn shuffle(&self, a: &Value, route: Route) -> Value<'a> {
        Reduced(self.run(Operation::Shuffle(a.register, route)))
    }

    pub(crate) fn mix(&self, a: &Value, mix: &Mix) -> Loose<'a> {
        self.run(Operation::Mix(a.register, mix))
    }

    /// Σ a·b, with as few reductions as the columns have room for. There must be a term.
    pub(crate) fn dot<'t>(&self, terms: impl IntoIterator<Item = (&'t Value<'a>, &'t Value<'a>)>) -> Value<'a>
    where
        'a: 't,
    {
        let (mut terms, mut sum) = (terms.into_iter().peekable(), None);
        while terms.peek().is_some() {
            let (mut pairs, mut count) = ([[0; 2]; Layout::MOST_TERMS], 0);
            for (a, b) in terms.by_ref().take(self.layout.terms) {
                pairs[count] = [a.register, b.register];
                count += 1;
            }
            let part = Reduced(self.run(match pairs[..count] {
                [[a, b]] => Operation::Multiply(a, b),
                _ => Operation::Dot(&pairs[..count]),
            }));
            sum = Some(sum.map_or(part.clone(), |sum| self.add(&sum, &part)));
        }
        sum.expect("a sum has a term")
    }

    /// In products, of which the reduction is half.
    pub(crate) fn dot_cost(&self, terms: f32) -> f32 {
        (terms + (terms / self.layout.terms as f32).max(1.0)) / 2.0
    }

    /// In each lane, one of at least half of the field's elements.
    pub(crate) fn random(&self, random: &mut Random) -> Value<'a> {
        let (bits, radix) = (self.modulus.bits() - 1, u64::from(self.layout.radix));
        self.raw(&mut |index| {
            let bits = bits.saturating_sub(index as u64 * radix).min(radix);
            std::array::from_fn(|_| random.word() & ((1 << bits) - 1))
        })
    }

    /// Each lane's value, below p, as `length` little-endian bytes. Unlike `read`, in constant time.
    pub(crate) fn bytes(&self, a: &Value<'a>, length: usize) -> Vec<Zeroizing<Vec<u8>>> {
        let plain = self.mul(a, &self.raw(&mut |index| [u64::from(index == 0); _]));
        let limbs = Zeroizing::new(self.bank.borrow().limbs(plain.register));
        let bytes = |lane: usize| {
            let mut limbs = Zeroizing::new(limbs.iter().map(|limb| limb[lane]).collect::<Vec<_>>());
            self.layout.canonical_bytes(&mut limbs, length)
        };
        (0..self.lanes).map(bytes).collect()
    }
}

impl<'a> Field for Dynamic<'a> {
    type Loose = Loose<'a>;
    /// At most; see `lanes`.
    const LANES: usize = MAX_LANES;

    fn zero(&self) -> Value<'a> {
        self.constants[0].clone()
    }

    fn one(&self) -> Value<'a> {
        self.constants[1].clone()
    }

    fn add(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        Reduced(self.run(Operation::Tighten(self.add_loose(a, b).register)))
    }

    fn sub(&self, a: &Value<'a>, b: &Value<'a>) -> Value<'a> {
        Reduced(self.run(Operation::Tighten(self.sub_loose(a, b).register)))
    }

    fn add_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        self.run(Operation::Add(a.register, b.register))
    }

    fn sub_loose(&self, a: &Value<'a>, b: &Value<'a>) -> Loose<'a> {
        self.run(Operation::Subtract(a.register, b.register))
    }

    fn mul(&self, a: &Loose<'a>, b: &Loose<'a>) -> Value<'a> {
        Reduced(self.run(Operation::Multiply(a.register, b.register)))
    }

    fn square(&self, a: &Loose<'a>) -> Value<'a> {
        Reduced(self.run(Operation::Square(a.register)))
    }

    fn is_zero(&self, a: &Value<'a>) -> Mask {
        self.bank.borrow().is_zero(a.register)
    }

    fn select(&self, mask: Mask, chosen: &Value<'a>, other: &Value<'a>) -> Value<'a> {
        Reduced(self.select_loose(mask, chosen, other))
    }
}

impl<'a> PrimeField for Dynamic<'a> {
    fn modulus(&self) -> &Modulus {
        self.modulus
    }

    fn load(&self, values: &[BigUint]) -> Value<'a> {
        Reduced(self.run(Operation::Load(values)))
    }

    fn read(&self, a: &Value<'a>) -> Vec<BigUint> {
        let length = self.modulus.bits().div_ceil(8) as usize;
        self.bytes(a, length).iter().map(|bytes| BigUint::from_bytes_le(bytes)).collect()
    }
}
