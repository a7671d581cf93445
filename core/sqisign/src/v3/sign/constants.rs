//! What a signer needs of a parameter set, beyond what a verifier does.

use std::collections::BTreeMap;

use isoscope_algebra::field::Field;
use isoscope_algebra::field::lanes::fp2::Coordinates;
use num_bigint::{BigInt, BigUint};
use serde::Deserialize;

use crate::matrix::Matrix;
use crate::quaternions::{Algebra, Quaternion};
use crate::v3::ParameterSet;

/// An entry of `data/signing.json`. Elements are written as in a key, and P₀, Q₀ is the fixed basis of E₀.
#[derive(Deserialize)]
struct Stored {
    /// D − p·2^2λ, for the first prime D above that.
    walk_offset: u32,
    /// The prime m, as 2^bits + offset.
    auxiliary_cofactor: [u32; 2],
    search_radius: i64,
    /// The abscissas of P₀ + Q₀ and P₀ − Q₀.
    sum_and_difference: [String; 2],
    /// The reduced Tate pairing of P₀ and Q₀.
    pairing: String,
    /// The coordinates of the basis that [`Matrix::of`] acts on, in decimal.
    rational_basis: [[String; 2]; 2],
}

pub(in crate::v3) struct Constants {
    pub(super) algebra: Algebra,
    /// F_D. A random ideal of norm D leads to a random curve.
    pub(super) walk: Field,
    /// m. An auxiliary degree times m is large enough to be a norm.
    pub(super) auxiliary_cofactor: BigInt,
    /// The largest coefficient in the search for a private ideal.
    pub(super) search_radius: i64,
    /// The abscissas of P₀, Q₀, P₀ + Q₀ and P₀ − Q₀.
    pub(super) abscissas: [Coordinates; 4],
    pub(super) pairing: Coordinates,
    /// To the fixed basis, and from it.
    basis_changes: [Matrix; 2],
}

impl Constants {
    pub(in crate::v3) fn new(set: &ParameterSet) -> Self {
        const SOUND: &str = "the file is sound";
        let mut all: BTreeMap<&str, Stored> =
            serde_json::from_str(include_str!("../../../data/signing.json")).expect(SOUND);
        let stored = all.remove(set.name).expect(SOUND);
        let element =
            |text: String| hex::decode(text).ok().and_then(|bytes| set.decode(&bytes)).expect(SOUND);
        let ([p, q], [sum, difference]) = (set.fixed_basis(), stored.sum_and_difference.map(element));
        let columns = stored.rational_basis.map(|column| column.map(|entry| entry.parse().expect(SOUND)));
        let to_fixed = Matrix::new(columns, set.twos);
        let from_fixed = to_fixed.inverse().expect(SOUND);
        let [bits, offset] = stored.auxiliary_cofactor;
        Self {
            algebra: Algebra::new(set.p().clone().into()),
            walk: Field::of_known_prime((set.p() << (2 * set.challenge_bits)) + stored.walk_offset),
            auxiliary_cofactor: ((BigUint::from(1u32) << bits) + offset).into(),
            search_radius: stored.search_radius,
            abscissas: [p, q, sum, difference],
            pairing: element(stored.pairing),
            basis_changes: [to_fixed, from_fixed],
        }
    }

    /// An endomorphism of E₀, on the fixed basis.
    pub(super) fn action(&self, element: &Quaternion) -> Matrix {
        let [to_fixed, from_fixed] = &self.basis_changes;
        to_fixed.after(&Matrix::of(element)).after(from_fixed)
    }
}
