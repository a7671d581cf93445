//! A field that counts its operations, to reproduce the papers' tables.

use std::cell::Cell;

use num_bigint::BigUint;

use super::{Elem, Field, Mask, Modulus, PrimeField};

/// Operations in F_p. Conversions to and from integers are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    /// Products of two different values.
    pub products: u64,
    /// Squarings.
    pub squarings: u64,
    /// Additions and subtractions.
    pub additions: u64,
}

pub(crate) struct Counting<'a, F> {
    inner: &'a F,
    operations: Cell<Operations>,
}

impl<'a, F> Counting<'a, F> {
    pub(crate) fn new(inner: &'a F) -> Self {
        Self { inner, operations: Cell::default() }
    }

    pub(crate) fn operations(&self) -> Operations {
        self.operations.get()
    }

    fn count(&self, counter: fn(&mut Operations) -> &mut u64) -> &F {
        let mut operations = self.operations.get();
        *counter(&mut operations) += 1;
        self.operations.set(operations);
        self.inner
    }
}

impl<F: Field> Field for Counting<'_, F> {
    type Loose = F::Loose;
    const LANES: usize = F::LANES;

    fn zero(&self) -> Elem<F> {
        self.inner.zero()
    }

    fn one(&self) -> Elem<F> {
        self.inner.one()
    }

    fn add(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        self.count(|counts| &mut counts.additions).add(a, b)
    }

    fn sub(&self, a: &Elem<F>, b: &Elem<F>) -> Elem<F> {
        self.count(|counts| &mut counts.additions).sub(a, b)
    }

    fn add_loose(&self, a: &Elem<F>, b: &Elem<F>) -> F::Loose {
        self.count(|counts| &mut counts.additions).add_loose(a, b)
    }

    fn sub_loose(&self, a: &Elem<F>, b: &Elem<F>) -> F::Loose {
        self.count(|counts| &mut counts.additions).sub_loose(a, b)
    }

    fn mul(&self, a: &F::Loose, b: &F::Loose) -> Elem<F> {
        self.count(|counts| &mut counts.products).mul(a, b)
    }

    fn square(&self, a: &F::Loose) -> Elem<F> {
        self.count(|counts| &mut counts.squarings).square(a)
    }

    fn is_zero(&self, a: &Elem<F>) -> Mask {
        self.inner.is_zero(a)
    }

    fn select(&self, mask: Mask, chosen: &Elem<F>, other: &Elem<F>) -> Elem<F> {
        self.inner.select(mask, chosen, other)
    }
}

impl<F: PrimeField> PrimeField for Counting<'_, F> {
    fn modulus(&self) -> &Modulus {
        self.inner.modulus()
    }

    fn load(&self, values: &[BigUint]) -> Elem<F> {
        self.inner.load(values)
    }

    fn read(&self, a: &Elem<F>) -> Vec<BigUint> {
        self.inner.read(a)
    }
}
