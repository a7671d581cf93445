//! Relations, and the factor that a square among them gives.

use std::collections::hash_map::{Entry, HashMap};

use num_bigint::BigUint;

use super::base::FactorBase;
use super::lanczos;
use crate::proper_factor;
use isoscope_algebra::error::Result;
use isoscope_algebra::observer::{Observer, checkpoint};

pub(super) const SIGN_COLUMN: u16 = 0;
pub(super) const TWO_COLUMN: u16 = 1;
pub(super) const FIRST_ODD_COLUMN: u16 = 2;

/// root² is the product of the columns' primes, times the large prime, modulo n.
pub(super) struct Relation {
    pub(super) root: BigUint,
    /// The columns of the relation's primes, with repeats.
    pub(super) columns: Box<[u16]>,
    /// The relation's large prime, or 1 if there is none.
    pub(super) large_prime: u32,
}

#[derive(Default)]
pub(super) struct Relations {
    /// The full relations, in which the large prime comes twice.
    full: Vec<Relation>,
    /// The first that had each large prime.
    partial: HashMap<u32, Relation>,
}

impl Relations {
    pub(super) fn len(&self) -> usize {
        self.full.len()
    }

    pub(super) fn add(&mut self, relation: Relation, n: &BigUint) {
        match self.partial.entry(relation.large_prime) {
            _ if relation.large_prime == 1 => self.full.push(relation),
            Entry::Vacant(place) => drop(place.insert(relation)),
            Entry::Occupied(first) if first.get().root != relation.root => self.full.push(Relation {
                root: &first.get().root * relation.root % n,
                columns: [&*first.get().columns, &relation.columns].concat().into(),
                large_prime: relation.large_prime,
            }),
            Entry::Occupied(_) => {}
        }
    }

    pub(super) fn factor(
        &self,
        n: &BigUint,
        base: &FactorBase,
        observer: &dyn Observer,
    ) -> Result<Option<BigUint>> {
        let odd_columns = |relation: &Relation| {
            let mut columns = relation.columns.to_vec();
            columns.sort_unstable();
            columns.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()
        };
        let rows: Vec<_> = self.full.iter().map(odd_columns).collect();
        let primes: Vec<_> = [1, 2].into_iter().chain(base.primes.iter().copied()).collect();
        let dependencies = lanczos::dependencies(&rows, primes.len(), observer)?;
        for dependency in 0..u64::BITS {
            checkpoint(observer)?;
            let mut left = BigUint::from(1u32);
            let mut right = BigUint::from(1u32);
            let mut is_odd = vec![false; primes.len()];
            for (relation, _) in
                self.full.iter().zip(&dependencies).filter(|(_, bits)| *bits >> dependency & 1 == 1)
            {
                left = left * &relation.root % n;
                for column in relation.columns.iter().map(|&column| usize::from(column)) {
                    is_odd[column] = !is_odd[column];
                    if is_odd[column] {
                        right *= primes[column];
                    }
                }
                right = right * relation.large_prime % n;
            }
            if let Some(factor) = proper_factor(&(left + right), n) {
                return Ok(Some(factor));
            }
        }
        Ok(None)
    }
}
