//! The linear operations on Montgomery elements, each written straight to its place.

use std::hint::black_box;

use super::Mask;
use super::dynamic::{Mix, Route};
use super::isa::{Isa, Shuffle, Word};
use super::montgomery::{Limbs, Montgomery};
use super::width::Width;

impl<I: Isa, W: Width> Montgomery<'_, I, W> {
    /// Slices of a length that the compiler can see is the same.
    #[inline(always)]
    fn limbs<'l>(&self, a: &'l Limbs<I, W>) -> &'l [I::Limb] {
        &W::slice(a)[..self.width.shape().limbs()]
    }

    #[inline(always)]
    fn fill(&self, out: &mut Limbs<I, W>, mut limb: impl FnMut(usize) -> I::Limb) {
        for (index, slot) in W::slice_mut(out)[..self.width.shape().limbs()].iter_mut().enumerate() {
            *slot = limb(index);
        }
    }

    /// Writes Σ column(i)·βⁱ mod R, and returns the quotient.
    #[inline(always)]
    fn carry_into(&self, out: &mut Limbs<I, W>, column: impl Fn(usize) -> I::Limb) -> I::Limb {
        let mut sum = self.isa.splat(0);
        self.fill(
            out,
            #[inline(always)]
            |index| {
                sum = column(index) + sum.shift_right(self.radix());
                self.isa.low(sum, self.radix())
            },
        );
        sum.shift_right(self.radix())
    }

    /// a + b, or a − b + Bp.
    #[inline]
    pub(super) fn sum_into<const MINUS: bool>(
        &self,
        out: &mut Limbs<I, W>,
        a: &Limbs<I, W>,
        b: &Limbs<I, W>,
    ) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (a, b, bias) = (self.limbs(a), self.limbs(b), self.limbs(&self.subtraction_bias));
                self.carry_into(
                    out,
                    #[inline(always)]
                    |index| a[index] + if MINUS { bias[index] - b[index] } else { b[index] },
                );
            },
        );
    }

    /// Brings a value below 2Bp under Bp. Adding R − Bp carries exactly when it is not.
    #[inline]
    pub(super) fn tighten_into(&self, out: &mut Limbs<I, W>, a: &Limbs<I, W>) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (isa, a) = (self.isa, self.limbs(a));
                let minus_bound = &self.layout.minus_bound[..a.len()];
                let carry = self.carry_into(
                    out,
                    #[inline(always)]
                    |index| a[index] + isa.splat(minus_bound[index]),
                );
                let is_lowered = black_box(isa.splat(0) - carry);
                for (lowered, &limb) in W::slice_mut(out).iter_mut().zip(a) {
                    *lowered = limb.blend(is_lowered, *lowered);
                }
            },
        );
    }

    #[inline]
    pub(super) fn select_into(
        &self,
        out: &mut Limbs<I, W>,
        mask: Mask,
        chosen: &Limbs<I, W>,
        other: &Limbs<I, W>,
    ) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (mask, chosen, other) = (self.isa.spread(mask), self.limbs(chosen), self.limbs(other));
                self.fill(
                    out,
                    #[inline(always)]
                    |index| other[index].blend(mask, chosen[index]),
                );
            },
        );
    }

    #[inline]
    pub(super) fn shuffle_into(&self, out: &mut Limbs<I, W>, a: &Limbs<I, W>, route: Route) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let a = self.limbs(a);
                self.fill(
                    out,
                    #[inline(always)]
                    |index| a[index].shuffle(route.0),
                );
            },
        );
    }

    #[inline]
    pub(super) fn mix_into(&self, out: &mut Limbs<I, W>, a: &Limbs<I, W>, mix: &Mix) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (a, bias, mix) = (self.limbs(a), self.limbs(&self.subtraction_bias), *mix);
                let (plus, minus) = (self.isa.spread(mix.plus), self.isa.spread(mix.minus));
                self.carry_into(
                    out,
                    #[inline(always)]
                    |index| {
                        let second = a[index].shuffle(mix.second.0);
                        a[index].shuffle(mix.first.0) + ((second & plus) | ((bias[index] - second) & minus))
                    },
                );
            },
        );
    }
}
