//! The registers of one back end and width, and the operations on them.

use num_bigint::BigUint;

use super::{Mix, Route};
use crate::field::isa::Isa;
use crate::field::montgomery::{Limbs, Montgomery};
use crate::field::width::Width;
use crate::field::{Field, MAX_LANES, Mask, PrimeField, Reduced};

/// Each number is a register.
pub(super) enum Operation<'o> {
    Multiply(usize, usize),
    Square(usize),
    Dot(&'o [[usize; 2]]),
    Add(usize, usize),
    Subtract(usize, usize),
    Tighten(usize),
    Select(Mask, usize, usize),
    Shuffle(usize, Route),
    Mix(usize, &'o Mix),
    Load(&'o [BigUint]),
    Limbs(&'o mut dyn FnMut(usize) -> [u64; MAX_LANES]),
}

pub(super) trait Bank {
    /// `out` is no operand, and is at most one past the registers so far.
    fn run(&mut self, out: usize, operation: Operation);
    fn is_zero(&self, register: usize) -> Mask;
    fn limbs(&self, register: usize) -> Vec<[u64; MAX_LANES]>;
}

/// The handles' types say which are really reduced.
type Register<I, W> = Option<Box<Reduced<Limbs<I, W>>>>;

pub(super) struct Registers<'a, I: Isa, W: Width> {
    f: &'a Montgomery<'a, I, W>,
    /// Boxed, so that growing leaves no copy behind. The one being written is taken out.
    registers: Vec<Register<I, W>>,
}

impl<'a, I: Isa, W: Width> Registers<'a, I, W> {
    pub(super) fn new(f: &'a Montgomery<'a, I, W>) -> Self {
        Self { f, registers: Vec::new() }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.registers.push(Some(self.f.zero().into()));
    }

    #[inline(always)]
    fn get(&self, register: usize) -> &Reduced<Limbs<I, W>> {
        self.registers[register].as_ref().expect("an operand is not being written")
    }

    /// The rare operations, kept out of the common ones' stack frame.
    #[inline(never)]
    fn convert(&self, out: &mut Reduced<Limbs<I, W>>, operation: Operation) {
        match operation {
            Operation::Load(values) => *out = self.f.load(values),
            Operation::Limbs(limbs) => out.0 = self.f.pack(limbs),
            _ => unreachable!("`run` has the rest"),
        }
    }
}

impl<I: Isa, W: Width> Bank for Registers<'_, I, W> {
    fn run(&mut self, register: usize, operation: Operation) {
        if register == self.registers.len() {
            self.grow();
        }
        let (f, mut out) = (self.f, self.registers[register].take().expect("it was put back"));
        let get = |register| self.get(register);
        match operation {
            Operation::Multiply(a, b) => f.mul_into(&mut out, get(a), get(b)),
            Operation::Square(a) => f.square_into(&mut out, get(a)),
            Operation::Dot(pairs) => f.dot_into(&mut out, pairs.iter().map(|&[a, b]| [&get(a).0, &get(b).0])),
            Operation::Add(a, b) => f.sum_into::<false>(&mut out.0, get(a), get(b)),
            Operation::Subtract(a, b) => f.sum_into::<true>(&mut out.0, get(a), get(b)),
            Operation::Tighten(a) => f.tighten_into(&mut out.0, get(a)),
            Operation::Select(mask, a, b) => f.select_into(&mut out.0, mask, get(a), get(b)),
            Operation::Shuffle(a, route) => f.shuffle_into(&mut out.0, get(a), route),
            Operation::Mix(a, mix) => f.mix_into(&mut out.0, get(a), mix),
            rare => self.convert(&mut out, rare),
        }
        self.registers[register] = Some(out);
    }

    fn is_zero(&self, register: usize) -> Mask {
        self.f.is_zero(self.get(register))
    }

    fn limbs(&self, register: usize) -> Vec<[u64; MAX_LANES]> {
        W::slice(self.get(register)).iter().map(|&limb| self.f.isa.unpack(limb)).collect()
    }
}

impl<I: Isa, W: Width> Drop for Registers<'_, I, W> {
    fn drop(&mut self) {
        for register in self.registers.iter_mut().flatten() {
            let limbs = W::slice_mut(&mut register.0);
            limbs.fill(self.f.isa.splat(0));
            zeroize::optimization_barrier(limbs);
        }
        self.f.wipe_scratch();
    }
}
