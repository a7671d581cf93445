//! Private keys: the public key, then N, x and y of the private ideal, and then a matrix by rows.

use isoscope_algebra::field::Backend;
use isoscope_algebra::integer::primes::is_prime;
use num_bigint::{BigInt, Sign};
use num_traits::One;
use zeroize::Zeroizing;

use super::ideals::Route;
use super::streams::Seed;
use super::{chains, coordinates, in_passes};
use crate::matrix::Matrix;
use crate::quaternions::{Gaussian, InertIdeal};
use crate::v3::format::write_integer;
use crate::v3::{ParameterSet, Values};

pub(super) struct PrivateKey<'k> {
    pub(super) set: &'k ParameterSet,
    pub(super) public_key: &'k [u8],
    pub(super) ideal: InertIdeal,
    /// The public key's basis of order 2^λ, in terms of the image of E₀'s.
    pub(super) matrix: Matrix,
}

impl<'k> PrivateKey<'k> {
    /// Reads a private key. It checks only the length, and that the key's numbers give an ideal.
    pub(super) fn read(set: &'k ParameterSet, bytes: &'k [u8]) -> Option<Self> {
        let (public_key, rest) =
            bytes.split_at_checked(set.key_length()).filter(|_| bytes.len() == set.private_key_length)?;
        let (ideal, matrix) = rest.split_at(3 * set.element_length() / 2);
        let integers = |bytes: &[u8], count: usize| -> Vec<_> {
            bytes.chunks(bytes.len() / count).map(|bytes| BigInt::from_bytes_le(Sign::Plus, bytes)).collect()
        };
        let [norm, x, y] = integers(ideal, 3).try_into().ok()?;
        let [a, b, c, d] = integers(matrix, 4).try_into().ok()?;
        let ideal = Some(InertIdeal { norm, offset: Gaussian::new(x, y) })
            .filter(|ideal| ideal.is_sound(&set.signing().algebra))?;
        Some(Self { set, public_key, ideal, matrix: Matrix::new([[a, c], [b, d]], set.challenge_bits) })
    }
}

/// A private key for each seed. One is `None` with a chance too small to be seen.
pub fn generate(set: &ParameterSet, backend: Backend, seeds: &[Seed]) -> Vec<Option<Zeroizing<Vec<u8>>>> {
    in_passes(set, backend, seeds, |f, seeds| {
        let ideals: Option<Vec<_>> = seeds.iter().map(|seed| set.signing().private_ideal(seed)).collect();
        keys_of(f, set, &ideals?)
    })
}

/// Whether every byte is as it should be: the ideal has a prime norm, and leads to the public key and the matrix.
pub fn is_private_key(set: &ParameterSet, backend: Backend, bytes: &[u8]) -> bool {
    let made_again = in_passes(set, backend, &[bytes], |f, _| {
        let key = PrivateKey::read(set, bytes)
            .filter(|key| key.ideal.norm.bits() > 2 && is_prime(key.ideal.norm.magnitude()))?;
        keys_of(f, set, &[key.ideal])
    });
    made_again[0].as_ref().is_some_and(|key| **key == bytes)
}

fn keys_of<'a>(
    f: &'a Values<'a>,
    set: &ParameterSet,
    ideals: &[InertIdeal],
) -> Option<Vec<Zeroizing<Vec<u8>>>> {
    let algebra = &set.signing().algebra;
    let routes: Vec<_> =
        ideals.iter().map(|ideal| Route::new(set, &ideal.ideal(algebra))).collect::<Option<_>>()?;
    let model = chains::follow(f, set, &routes.iter().collect::<Vec<_>>())?;
    let [found] = coordinates::of_hinted_bases(f, set, [&model], set.challenge_bits + 2)?;
    let key = |lane: usize| {
        let (Route { correction, degree, .. }, (curve, coordinates)) = (&routes[lane], &found[lane]);
        let matrix = correction.times(degree).inverse()?.modulo(set.challenge_bits).after(coordinates);
        // A buffer that grew would leave a copy behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(set.private_key_length));
        bytes.extend(set.encode(&curve.a));
        bytes.push(curve.seed.hint());
        let InertIdeal { norm, offset } = &ideals[lane];
        for integer in [norm, &offset.re, &offset.im] {
            write_integer(&mut bytes, integer.magnitude(), set.element_length() / 2);
        }
        write_matrix(&mut bytes, &matrix, set.challenge_length());
        Some(bytes)
    };
    (0..ideals.len()).map(key).collect()
}

/// Writes a matrix by rows, with the sign that makes it least.
pub(super) fn write_matrix(bytes: &mut Vec<u8>, matrix: &Matrix, entry_length: usize) {
    let by_rows = |Matrix { columns: [[a, c], [b, d]], .. }| [a, b, c, d];
    for entry in by_rows(matrix.clone()).min(by_rows(matrix.times(&-BigInt::one()))) {
        write_integer(bytes, entry.magnitude(), entry_length);
    }
}
