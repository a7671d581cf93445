//! Column sums of products of several blocks: Karatsuba where a factor has a spare bit for the
//! sum of its halves, schoolbook otherwise.
//!
//! Karatsuba's middle term may wrap. That is harmless: the true columns fit, and the arithmetic
//! is exact modulo the size of a sum.

use super::{Columns, Factor, Work, splits, tile, window};
use crate::isa::{Isa, Word};

impl<I: Isa, const T: usize> Work<'_, I, T> {
    /// out = a·b, for factors of two blocks or more. It is out of line: two copies serve every level.
    #[inline(always)]
    pub(super) fn multiply(&mut self, out: &mut Columns<I, T>, a: &Factor<I, T>, b: &Factor<I, T>) {
        let isa = self.isa;
        if a.len() == 2 {
            isa.enter(
                #[inline(always)]
                move || self.multiply_halves::<true>(&mut out[..4], &a[..2], &b[..2]),
            );
        } else {
            isa.enter(
                #[inline(always)]
                move || self.multiply_halves::<false>(out, a, b),
            );
        }
    }

    /// out = a², likewise.
    #[inline(always)]
    pub(super) fn square(&mut self, out: &mut Columns<I, T>, a: &Factor<I, T>) {
        let isa = self.isa;
        if a.len() == 2 {
            isa.enter(
                #[inline(always)]
                move || self.square_halves::<true>(&mut out[..4], &a[..2]),
            );
        } else {
            isa.enter(
                #[inline(always)]
                move || self.square_halves::<false>(out, a),
            );
        }
    }

    /// One level of `multiply`. With `TILES`, each half is one block.
    #[inline(always)]
    pub(super) fn multiply_halves<const TILES: bool>(
        &mut self,
        out: &mut Columns<I, T>,
        a: &Factor<I, T>,
        b: &Factor<I, T>,
    ) {
        debug_assert!(!TILES || a.len() == 2);
        let half = a.len() / 2;
        let (a_low, a_high) = a.split_at(half);
        let (b_low, b_high) = b.split_at(half);
        let (low, high) = out.split_at_mut(a.len());
        self.multiply_part::<TILES>(low, a_low, b_low);
        self.multiply_part::<TILES>(high, a_high, b_high);
        if !self.takes_karatsuba::<TILES>(a.len()) {
            self.multiply_add(&mut out[half..], a_low, b_high);
            self.multiply_add(&mut out[half..], a_high, b_low);
            return;
        }
        let (middle, factors, mut rest) = self.take(a.len(), a.len());
        let (a_sum, b_sum) = factors.split_at_mut(half);
        add(a_sum, a_low, a_high);
        add(b_sum, b_low, b_high);
        rest.multiply_part::<TILES>(middle, a_sum, b_sum);
        add_middle(out, middle);
    }

    /// One level of `square`.
    #[inline(always)]
    pub(super) fn square_halves<const TILES: bool>(&mut self, out: &mut Columns<I, T>, a: &Factor<I, T>) {
        let half = a.len() / 2;
        let (a_low, a_high) = a.split_at(half);
        let (low, high) = out.split_at_mut(a.len());
        self.square_part::<TILES>(low, a_low);
        self.square_part::<TILES>(high, a_high);
        let takes_karatsuba = self.takes_karatsuba::<TILES>(a.len());
        let (middle, a_sum, mut rest) = self.take(a.len(), half);
        if takes_karatsuba {
            add(a_sum, a_low, a_high);
            rest.square_part::<TILES>(middle, a_sum);
            add_middle(out, middle);
        } else {
            rest.multiply_part::<TILES>(middle, a_low, a_high);
            for (column, &cross) in out[half..].as_flattened_mut().iter_mut().zip(middle.as_flattened()) {
                *column = *column + cross + cross;
            }
        }
    }

    #[inline(always)]
    fn takes_karatsuba<const TILES: bool>(&self, blocks: usize) -> bool {
        !splits::<I>() && (TILES || blocks <= self.karatsuba_blocks)
    }

    /// out += a·b, for factors of equal length.
    #[inline(always)]
    pub(super) fn multiply_add(&mut self, out: &mut Columns<I, T>, a: &Factor<I, T>, b: &Factor<I, T>) {
        if splits::<I>() || a.len() == 1 {
            for (i, a) in a.iter().enumerate() {
                for (j, b) in b.iter().enumerate() {
                    add_tile(self.isa, window(out, i + j), a, b);
                }
            }
            return;
        }
        let (product, _, mut rest) = self.take(2 * a.len(), 0);
        rest.multiply(product, a, b);
        for (column, &term) in out.as_flattened_mut().iter_mut().zip(product.as_flattened()) {
            *column = *column + term;
        }
    }

    #[inline(always)]
    fn multiply_part<const TILE: bool>(
        &mut self,
        out: &mut Columns<I, T>,
        a: &Factor<I, T>,
        b: &Factor<I, T>,
    ) {
        if TILE && I::SHARES_TILES {
            let out = window(out, 0);
            *out = [[self.isa.zero_sum(); T]; 2];
            add_tile(self.isa, out, &a[0], &b[0]);
        } else if TILE {
            tile::multiply_narrow::<I, T, false>(self.isa, window(out, 0), &a[0], &b[0]);
        } else {
            self.multiply(out, a, b);
        }
    }

    #[inline(always)]
    fn square_part<const TILE: bool>(&mut self, out: &mut Columns<I, T>, a: &Factor<I, T>) {
        if TILE {
            square_tile(self.isa, window(out, 0), &a[0]);
        } else {
            self.square(out, a);
        }
    }
}

#[inline(always)]
fn square_tile<I: Isa, const T: usize>(isa: I, out: &mut [[I::Sum; T]; 2], a: &[I::Limb; T]) {
    isa.enter(
        #[inline(always)]
        move || tile::square(isa, out, a),
    );
}

/// out += a·b. Its many callers share one copy, which spares the instruction cache.
#[inline(always)]
fn add_tile<I: Isa, const T: usize>(isa: I, out: &mut [[I::Sum; T]; 2], a: &[I::Limb; T], b: &[I::Limb; T]) {
    isa.enter(
        #[inline(always)]
        move || tile::multiply_narrow::<I, T, true>(isa, out, a, b),
    );
}

#[inline(always)]
fn add<W: Word, const T: usize>(out: &mut [[W; T]], a: &[[W; T]], b: &[[W; T]]) {
    for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
        for limb in 0..T {
            out[limb] = a[limb] + b[limb];
        }
    }
}

/// With the low and the high product in `out`, adds middle − low − high at the halfway point.
/// The two inner quarters share one difference (Bernstein, Batch binary Edwards, CRYPTO 2009).
#[inline(always)]
fn add_middle<W: Word, const T: usize>(out: &mut [[W; T]], middle: &[[W; T]]) {
    let half = middle.len() / 2;
    let (low, high) = out.split_at_mut(2 * half);
    let (first, second) = low.split_at_mut(half);
    let (third, fourth) = high.split_at_mut(half);
    for block in 0..half {
        let first = &first[block];
        let second = &mut second[block];
        let third = &mut third[block];
        let fourth = &fourth[block];
        let middle_low = &middle[block];
        let middle_high = &middle[half + block];
        for column in 0..T {
            let shared = second[column] - third[column];
            second[column] = middle_low[column] - first[column] + shared;
            third[column] = middle_high[column] - fourth[column] - shared;
        }
    }
}
