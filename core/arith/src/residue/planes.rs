//! Storage for the residues of a list of coefficients.

use std::ops::{Deref, DerefMut};

/// Doubles that start on a cache line, so that no vector straddles two.
pub(super) struct Aligned {
    storage: Vec<f64>,
    start: usize,
}

impl Aligned {
    const LINE: usize = 8;

    pub(super) fn zeros(length: usize) -> Self {
        let mut storage = vec![0.0; length + Self::LINE - 1];
        let start = storage.as_ptr().addr().wrapping_neg() / size_of::<f64>() % Self::LINE;
        storage.truncate(start + length);
        Self { storage, start }
    }

    pub(super) fn from_fn(length: usize, mut value: impl FnMut(usize) -> f64) -> Self {
        let mut aligned = Self::zeros(length);
        aligned.iter_mut().enumerate().for_each(|(index, slot)| *slot = value(index));
        aligned
    }

    #[inline(always)]
    pub(super) fn vectors<const W: usize>(&self) -> &[[f64; W]] {
        self.as_chunks().0
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [f64];

    #[inline(always)]
    fn deref(&self) -> &[f64] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.start..]
    }
}

/// The zeros on either side of a plane, which let a kernel read whole tiles.
pub(super) const MARGIN: usize = 7;

/// One plane for each group of primes, and in it one vector for each coefficient.
#[derive(Clone)]
pub struct Planes {
    pub(super) values: Aligned,
    pub(super) groups: usize,
    length: usize,
}

impl Planes {
    pub(super) fn zeros(groups: usize, lanes: usize, length: usize) -> Self {
        Self { values: Aligned::zeros((groups * (MARGIN + length) + MARGIN) * lanes), groups, length }
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.length
    }

    /// Which vector holds a coefficient.
    #[inline(always)]
    pub(super) fn index(&self, group: usize, coefficient: usize) -> usize {
        group * (MARGIN + self.length) + MARGIN + coefficient
    }

    #[inline(always)]
    pub(super) fn plane<const W: usize>(&self, group: usize) -> &[[f64; W]] {
        &self.values.vectors()[self.index(group, 0)..][..self.length]
    }

    #[inline(always)]
    pub(super) fn with_margins<const W: usize>(&self, group: usize) -> &[[f64; W]] {
        &self.values.vectors()[self.index(group, 0) - MARGIN..][..self.length + 2 * MARGIN]
    }

    #[inline(always)]
    pub(super) fn plane_mut<const W: usize>(&mut self, group: usize) -> &mut [[f64; W]] {
        let start = self.index(group, 0);
        &mut self.values.as_chunks_mut().0[start..][..self.length]
    }

    /// Whether all coefficients are 0. They must be converted ones, which are too small to be any multiple of p but 0.
    pub fn vanishes(&self) -> bool {
        self.values.iter().all(|&residue| residue == 0.0)
    }
}
