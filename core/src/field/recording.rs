//! A field that keeps every operation's operands and result, for drawing formulas as they ran.

use std::array;
use std::cell::RefCell;

use num_bigint::BigUint;

use super::quad::{Bias, Quad, Recipe};
use super::words::{Fp, Scalar};
use super::{Elem, Field, Mask, Modulus, PrimeField, Reduced};

/// The two operands and the result, in each lane.
pub(crate) type Record<const N: usize> = [[Scalar; N]; 3];

/// F_p on N lanes.
pub(crate) struct Recording<'a, const N: usize> {
    f: &'a Fp,
    records: RefCell<Vec<Record<N>>>,
}

impl<'a, const N: usize> Recording<'a, N> {
    pub(crate) fn new(f: &'a Fp) -> Self {
        Self { f, records: RefCell::default() }
    }

    /// The sums, differences and products since the last call.
    pub(crate) fn take(&self) -> Vec<Record<N>> {
        self.records.take()
    }

    fn apply(
        &self,
        operation: fn(&Fp, &Scalar, &Scalar) -> Scalar,
        a: &[Scalar; N],
        b: &[Scalar; N],
    ) -> [Scalar; N] {
        let result = array::from_fn(|lane| operation(self.f, &a[lane], &b[lane]));
        self.records.borrow_mut().push([*a, *b, result]);
        result
    }
}

impl<const N: usize> Field for Recording<'_, N> {
    type Loose = [Scalar; N];
    const LANES: usize = N;

    fn zero(&self) -> Elem<Self> {
        Reduced([Scalar::ZERO; N])
    }

    fn one(&self) -> Elem<Self> {
        Reduced([self.f.one(); N])
    }

    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced(self.add_loose(a, b))
    }

    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        Reduced(self.sub_loose(a, b))
    }

    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.apply(Fp::add, a, b)
    }

    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.apply(Fp::sub, a, b)
    }

    fn mul(&self, a: &Self::Loose, b: &Self::Loose) -> Elem<Self> {
        Reduced(self.apply(|f, a, b| f.mul(a, b), a, b))
    }

    fn square(&self, a: &Self::Loose) -> Elem<Self> {
        self.mul(a, a)
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        Mask((0..N).map(|lane| u8::from(a[lane].vanishes()) << lane).sum())
    }

    fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
        Reduced(array::from_fn(|lane| if mask.has(lane) { chosen[lane] } else { other[lane] }))
    }
}

impl<const N: usize> PrimeField for Recording<'_, N> {
    fn modulus(&self) -> &Modulus {
        self.f.modulus()
    }

    fn load(&self, values: &[BigUint]) -> Elem<Self> {
        Reduced(array::from_fn(|lane| self.f.load(&values[lane.min(values.len() - 1)..])))
    }

    fn read(&self, a: &Elem<Self>) -> Vec<BigUint> {
        a.iter().map(|lane| self.f.value(lane)).collect()
    }
}

/// Shuffles and sums across lanes are not recorded: they are the products' operands.
impl Quad for Recording<'_, 4> {
    fn bias<R: Recipe<TERMS>, const TERMS: usize>(&self) -> Bias<Self::Loose, R> {
        Bias::new(*self.zero())
    }

    fn mix<R: Recipe<TERMS>, const TERMS: usize>(
        &self,
        _: &Bias<Self::Loose, R>,
        inputs: [&Elem<Self>; TERMS],
    ) -> Self::Loose {
        array::from_fn(|lane| {
            inputs.iter().zip(R::TERMS).fold(Scalar::ZERO, |sum, (input, term)| {
                let (source, weight) = term[lane];
                self.f.add(&sum, &self.f.times(weight.into(), &input[usize::from(source)]))
            })
        })
    }

    fn permute(&self, a: &Self::Loose, sources: [u8; 4]) -> Self::Loose {
        sources.map(|source| a[usize::from(source)])
    }

    fn splice(&self, first: &Self::Loose, rest: &Self::Loose) -> Self::Loose {
        [first[0], rest[1], rest[2], rest[3]]
    }
}
