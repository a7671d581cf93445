//! F_p in Montgomery form, on any instruction set and width. `layout` states the bounds.

use std::cell::RefCell;

use num_bigint::BigUint;

use super::isa::{Isa, Word};
use super::kernel::{Dot, Product, Reducer, Scratch};
use super::layout::{self, Layout};
use super::width::Width;
use super::{Elem, Field, MAX_LANES, Mask, Modulus, PrimeField, Reduced};

pub(super) type Limbs<I, W> = <W as Width>::Limbs<<I as Isa>::Limb>;

/// One thread's context for one job.
pub(super) struct Montgomery<'a, I: Isa, W: Width> {
    pub(super) isa: I,
    pub(super) width: W,
    pub(super) layout: &'a Layout,
    modulus: &'a Modulus,
    reducer: Reducer<I>,
    scratch: RefCell<Scratch<I>>,
    /// Bp + R in limbs of at least β − 1, so that subtracting a limb from one cannot borrow.
    pub(super) subtraction_bias: Limbs<I, W>,
}

impl<'a, I: Isa, W: Width> Montgomery<'a, I, W> {
    pub(super) fn new(isa: I, width: W, modulus: &'a Modulus) -> Self {
        let layout = modulus.layout(I::MULTIPLIER);
        assert_eq!(layout.shape, width.shape());
        let mut subtraction_bias = width.filled(isa.splat(0));
        for (index, limb) in W::slice_mut(&mut subtraction_bias).iter_mut().enumerate() {
            *limb = isa.splat(layout.subtraction_bias(index));
        }
        let scratch = RefCell::new(Scratch::new(isa, layout.shape));
        Self { isa, width, layout, modulus, reducer: Reducer::new(isa, layout), scratch, subtraction_bias }
    }

    #[inline(always)]
    pub(super) fn radix(&self) -> u32 {
        I::MULTIPLIER.radix(self.width.shape().limbs())
    }

    /// The element whose limb i is `limb(i)`.
    #[inline(always)]
    pub(super) fn build(&self, mut limb: impl FnMut(usize) -> I::Limb) -> Limbs<I, W> {
        let mut out = self.width.filled(self.isa.splat(0));
        for (index, slot) in W::slice_mut(&mut out).iter_mut().enumerate() {
            *slot = limb(index);
        }
        out
    }

    /// Σ column(i)·βⁱ as its remainder and quotient by R.
    #[inline(always)]
    pub(super) fn carry(&self, column: impl Fn(usize) -> I::Limb) -> (Limbs<I, W>, I::Limb) {
        let mut carry = self.isa.splat(0);
        let limbs = self.build(
            #[inline(always)]
            |index| {
                let sum = column(index) + carry;
                carry = sum.shift_right(self.radix());
                self.isa.low(sum, self.radix())
            },
        );
        (limbs, carry)
    }

    /// `chosen` in the lanes where `mask` is all ones, `other` where it is zero.
    #[inline(always)]
    pub(super) fn blend(&self, mask: I::Limb, chosen: &Limbs<I, W>, other: &Limbs<I, W>) -> Limbs<I, W> {
        let (chosen, other) = (W::slice(chosen), W::slice(other));
        self.build(
            #[inline(always)]
            |index| other[index].blend(mask, chosen[index]),
        )
    }

    fn tighten(&self, a: &Limbs<I, W>) -> Elem<Self> {
        self.written(|out| self.tighten_into(&mut out.0, a))
    }

    /// Σ a·b over at most `layout.terms` pairs of reduced elements.
    #[inline]
    pub(super) fn dot_into<'t>(&self, out: &mut Elem<Self>, terms: impl Iterator<Item = [&'t Limbs<I, W>; 2]>)
    where
        Limbs<I, W>: 't,
        I::Limb: 't,
    {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.width.with_tile(Dot {
                    isa: self.isa,
                    width: self.width,
                    reducer: &self.reducer,
                    scratch: &mut self.scratch.borrow_mut(),
                    out: W::slice_mut(&mut out.0),
                    terms: terms.map(|[a, b]| [W::slice(a), W::slice(b)]),
                });
            },
        );
    }

    pub(super) fn wipe_scratch(&self) {
        self.scratch.borrow_mut().wipe(self.isa);
    }

    #[inline(always)]
    fn product(&self, out: &mut Elem<Self>, a: &Limbs<I, W>, b: Option<&Limbs<I, W>>) {
        self.width.with_tile(Product {
            isa: self.isa,
            width: self.width,
            reducer: &self.reducer,
            scratch: &mut self.scratch.borrow_mut(),
            out: W::slice_mut(&mut out.0),
            a: W::slice(a),
            b: b.map(W::slice),
        });
    }

    /// A new element, for `write` to fill.
    #[inline(always)]
    fn written(&self, write: impl FnOnce(&mut Elem<Self>)) -> Elem<Self> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let mut out = Reduced(self.width.filled(self.isa.splat(0)));
                write(&mut out);
                out
            },
        )
    }

    /// The limbs whose lanes are `lanes(i)`, with no change of form.
    pub(super) fn pack(&self, lanes: &mut dyn FnMut(usize) -> [u64; MAX_LANES]) -> Limbs<I, W> {
        self.isa.enter(
            #[inline(always)]
            || {
                self.build(
                    #[inline(always)]
                    |index| self.isa.pack(lanes(index)),
                )
            },
        )
    }

    /// Integers below R as they are, not in Montgomery form. Spare lanes repeat the last.
    pub(super) fn pack_integers(&self, values: &[BigUint]) -> Limbs<I, W> {
        let mut digits: Vec<_> = values.iter().map(|value| layout::split(value, self.radix())).collect();
        self.pack(&mut |_| {
            let mut digit = 0;
            std::array::from_fn(|lane| {
                digit = digits.get_mut(lane).and_then(Iterator::next).unwrap_or(digit);
                digit
            })
        })
    }

    /// The inverse of `pack_integers`.
    pub(super) fn unpack_integers(&self, a: &Limbs<I, W>) -> Vec<BigUint> {
        let limbs: Vec<_> = W::slice(a).iter().map(|&limb| self.isa.unpack(limb)).collect();
        (0..I::LANES).map(|lane| layout::join(limbs.iter().map(|limb| limb[lane]), self.radix())).collect()
    }

    fn splat(&self, limbs: &[u64]) -> Limbs<I, W> {
        self.pack(&mut |index| [limbs[index]; MAX_LANES])
    }
}

impl<I: Isa, W: Width> Field for Montgomery<'_, I, W> {
    type Loose = Limbs<I, W>;
    const LANES: usize = I::LANES;

    fn zero(&self) -> Elem<Self> {
        Reduced(self.pack(&mut |_| [0; MAX_LANES]))
    }

    fn one(&self) -> Elem<Self> {
        Reduced(self.splat(&self.layout.one))
    }

    fn add(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        self.tighten(&self.add_loose(a, b))
    }

    fn sub(&self, a: &Elem<Self>, b: &Elem<Self>) -> Elem<Self> {
        self.tighten(&self.sub_loose(a, b))
    }

    #[inline]
    fn add_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (a, b) = (W::slice(a), W::slice(b));
                self.carry(
                    #[inline(always)]
                    |index| a[index] + b[index],
                )
                .0
            },
        )
    }

    #[inline]
    fn sub_loose(&self, a: &Elem<Self>, b: &Elem<Self>) -> Self::Loose {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (a, b, bias) = (W::slice(a), W::slice(b), W::slice(&self.subtraction_bias));
                self.carry(
                    #[inline(always)]
                    |index| a[index] + (bias[index] - b[index]),
                )
                .0
            },
        )
    }

    #[inline]
    fn hadamard_into(&self, [sum, difference]: &mut [Self::Loose; 2], a: &Elem<Self>, b: &Elem<Self>) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (isa, radix, n) = (self.isa, self.radix(), self.width.shape().limbs());
                let (a, b, bias) =
                    (&W::slice(a)[..n], &W::slice(b)[..n], &W::slice(&self.subtraction_bias)[..n]);
                let (sum, difference) = (&mut W::slice_mut(sum)[..n], &mut W::slice_mut(difference)[..n]);
                let (mut plus, mut minus) = (isa.splat(0), isa.splat(0));
                for index in 0..n {
                    let (a, b) = (a[index], b[index]);
                    plus = a + b + plus.shift_right(radix);
                    minus = a + (bias[index] - b) + minus.shift_right(radix);
                    (sum[index], difference[index]) = (isa.low(plus, radix), isa.low(minus, radix));
                }
            },
        );
    }

    #[inline]
    fn mul(&self, a: &Self::Loose, b: &Self::Loose) -> Elem<Self> {
        self.written(|out| self.mul_into(out, a, b))
    }

    #[inline]
    fn square(&self, a: &Self::Loose) -> Elem<Self> {
        self.written(|out| self.square_into(out, a))
    }

    #[inline]
    fn mul_into(&self, out: &mut Elem<Self>, a: &Self::Loose, b: &Self::Loose) {
        self.isa.enter(
            #[inline(always)]
            move || self.product(out, a, Some(b)),
        );
    }

    #[inline]
    fn square_into(&self, out: &mut Elem<Self>, a: &Self::Loose) {
        self.isa.enter(
            #[inline(always)]
            move || self.product(out, a, None),
        );
    }

    fn is_zero(&self, a: &Elem<Self>) -> Mask {
        self.isa.enter(
            #[inline(always)]
            || {
                // Limbs below β are unique, so zero is one of 0, p, 2p, ... limb for limb.
                let (isa, limbs) = (self.isa, W::slice(a));
                let mut bits = isa.splat(0);
                for &limb in limbs {
                    bits = bits | limb;
                }
                let mut zero = isa.zero_lanes(bits);
                for multiple in self.layout.multiples.chunks_exact(limbs.len()) {
                    let mut difference = isa.splat(0);
                    for (&limb, &expected) in limbs.iter().zip(multiple) {
                        difference = difference | (limb ^ isa.splat(expected));
                    }
                    zero |= isa.zero_lanes(difference);
                }
                zero
            },
        )
    }

    fn select(&self, mask: Mask, chosen: &Elem<Self>, other: &Elem<Self>) -> Elem<Self> {
        self.written(|out| self.select_into(&mut out.0, mask, chosen, other))
    }
}

impl<I: Isa, W: Width> PrimeField for Montgomery<'_, I, W> {
    fn modulus(&self) -> &Modulus {
        self.modulus
    }

    fn load(&self, values: &[BigUint]) -> Elem<Self> {
        debug_assert!((1..=I::LANES).contains(&values.len()));
        debug_assert!(values.iter().all(|value| value < self.modulus.value()));
        self.mul(&self.pack_integers(values), &self.splat(&self.layout.r_squared))
    }

    fn read(&self, a: &Elem<Self>) -> Vec<BigUint> {
        let plain = self.mul(a, &self.pack_integers(&[1u32.into()]));
        self.unpack_integers(&plain).into_iter().map(|value| value % self.modulus.value()).collect()
    }
}
