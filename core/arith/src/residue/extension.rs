//! Coefficients in F_p[w]/m, of degree k, as their values at 2k − 1 small points w (Toom's method).
//!
//! Each point has its own copy of the planes, so products need no kernel of their own. Only a conversion
//! differs: it interpolates and reduces by m, converts the k coordinates, and evaluates again.

use num_bigint::{BigInt, BigUint};

use super::basis::{Basis, MAX_PRODUCTS, centered};
use super::planes::{Aligned, Planes};
use super::schoolbook::{TILE, add_row, store_tile};
use crate::field::words::MAX_BITS;
use crate::integer::{inverse_mod, small_residue};
use crate::isa::doubles::Lanes;

/// The coordinates of w^k, ..., w^(2k − 2), as the integers of least size. F_p itself has none.
#[derive(Default)]
pub struct Folding(pub Vec<Vec<BigInt>>);

impl Folding {
    pub(super) fn degree(&self) -> usize {
        self.0.len() + 1
    }

    /// A coordinate of a product is a sum of at most so many products of coordinates.
    pub(super) fn growth(&self) -> BigUint {
        let column = |index: usize| self.0.iter().map(|row| row[index].magnitude()).sum::<BigUint>();
        ((0..self.degree()).map(column).max().unwrap_or_default() + 1u32) * self.degree()
    }

    /// Whether a basis has enough primes.
    pub fn fits(&self, p: &BigUint) -> bool {
        p.bit(0) && (p * p * self.growth()).bits() <= 2 * MAX_BITS && 2 * self.degree() <= MAX_PRODUCTS
    }
}

/// A small matrix modulo each prime.
pub(super) struct Mixing {
    inputs: usize,
    outputs: usize,
    /// The matrix's entries by group, then output, then input.
    factors: Aligned,
}

impl Mixing {
    /// From the values to the coordinates, and back.
    pub(super) fn pair(folding: &Folding, primes: &[u32], lanes: usize) -> [Self; 2] {
        let degree = folding.degree();
        let points: Vec<i64> = (1 - degree as i64..degree as i64).collect();
        let interpolation = |prime: u32| {
            let columns: Vec<_> =
                points.iter().map(|&point| fold(folding, lagrange(&points, point, prime), prime)).collect();
            (0..degree).flat_map(|index| columns.iter().map(move |column| column[index])).collect()
        };
        let evaluation = |prime: u32| {
            let powers = |&point: &i64| {
                std::iter::successors(Some(1), move |power| Some(power * point % i64::from(prime)))
                    .take(degree)
            };
            points.iter().flat_map(powers).collect()
        };
        [
            Self::new(points.len(), degree, primes, lanes, &interpolation),
            Self::new(degree, points.len(), primes, lanes, &evaluation),
        ]
    }

    fn new(
        inputs: usize,
        outputs: usize,
        primes: &[u32],
        lanes: usize,
        matrix: &dyn Fn(u32) -> Vec<i64>,
    ) -> Self {
        let matrices: Vec<_> = primes.iter().map(|&prime| matrix(prime)).collect();
        let entries = inputs * outputs;
        let factors = Aligned::from_fn(primes.len() * entries, |index| {
            let vector = index / lanes;
            let prime = vector / entries * lanes + index % lanes;
            centered(small_residue(&matrices[prime][vector % entries], primes[prime]), primes[prime])
        });
        Self { inputs, outputs, factors }
    }
}

/// The polynomial that is 1 at `own` and 0 at the other points.
fn lagrange(points: &[i64], own: i64, prime: u32) -> Vec<i64> {
    let modulus = i64::from(prime);
    let others = points.iter().filter(|&&point| point != own);
    let denominator = others.clone().fold(1, |product, point| product * (own - point) % modulus);
    let mut terms = vec![i64::from(inverse_mod(small_residue(&denominator, prime), prime))];
    for point in others {
        terms.insert(0, 0);
        for index in 1..terms.len() {
            terms[index - 1] = (terms[index - 1] - point * terms[index]) % modulus;
        }
    }
    terms
}

fn fold(folding: &Folding, mut terms: Vec<i64>, prime: u32) -> Vec<i64> {
    for (high, row) in terms.split_off(folding.degree()).into_iter().zip(&folding.0) {
        for (term, factor) in terms.iter_mut().zip(row) {
            *term = (*term + high * i64::from(small_residue(factor, prime))) % i64::from(prime);
        }
    }
    terms
}

/// One call's operands. The coordinates of a list lie one after another in planes of their own.
pub(super) struct Mix<'a> {
    pub(super) basis: &'a Basis,
    pub(super) mixing: &'a Mixing,
    /// The planes to read, whose residues are reduced.
    pub(super) source: &'a Planes,
    pub(super) start: usize,
    pub(super) length: usize,
}

impl Mix<'_> {
    /// The vectors from one value or coordinate of a coefficient to its next.
    #[inline(always)]
    fn stride(&self, planes: &Planes) -> usize {
        let groups = self.basis.groups;
        if planes.groups == groups { self.length } else { planes.index(groups, 0) - planes.index(0, 0) }
    }

    #[inline(always)]
    pub(super) fn run<const W: usize, L: Lanes<W>>(&self, l: L, out: &mut Planes) {
        let Mixing { inputs, outputs, factors } = self.mixing;
        let source = self.source.values.vectors::<W>();
        let source_stride = self.stride(self.source);
        let out_stride = self.stride(out);
        for (group, matrix) in factors.vectors::<W>().chunks(inputs * outputs).enumerate() {
            let m = self.basis.primes(l, group);
            let first = self.source.index(group, self.start);
            for (output, row) in matrix.chunks(*inputs).enumerate() {
                let at = out.index(group, 0) + output * out_stride;
                let slots = &mut out.values.as_chunks_mut().0[at..at + self.length];
                for (tile, slots) in slots.chunks_mut(TILE).enumerate() {
                    let mut sums = [l.splat(0.0); TILE];
                    for (input, factor) in row.iter().enumerate() {
                        add_row(
                            l,
                            &mut sums,
                            factor,
                            &source[first + input * source_stride + tile * TILE..][..TILE],
                        );
                    }
                    store_tile(m, &sums, slots);
                }
            }
        }
    }
}
