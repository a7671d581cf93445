//! The bytes of keys and signatures. Integers are little-endian, and an element's real part is first.

use isoscope_algebra::field::lanes::fp2::Coordinates;
use num_bigint::BigUint;
use num_traits::Zero;

use super::ParameterSet;
use super::hint::{HintedCurve, Seed};

/// Why bytes are no key, or no signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    Length,
    /// A part of the coefficient A is not below p.
    Unreduced,
    /// A = ±2.
    Singular,
    /// The hint asks for a search, which finds no point.
    Hint,
    /// An entry of the matrix has more than e + 2 bits.
    LargeEntry,
    /// The matrix has the wrong sign: its negative is the one allowed.
    NegatedMatrix,
}

pub(super) struct Signature {
    pub(super) auxiliary: HintedCurve,
    /// The coordinates of two points on the challenge curve.
    pub(super) columns: [[BigUint; 2]; 2],
    pub(super) challenge: BigUint,
    pub(super) challenge_hint: u8,
}

pub(super) fn write_integer(bytes: &mut Vec<u8>, integer: &BigUint, length: usize) {
    bytes.extend(
        integer.iter_u32_digits().flat_map(u32::to_le_bytes).chain(std::iter::repeat(0)).take(length),
    );
}

impl ParameterSet {
    pub(super) fn decode(&self, bytes: &[u8]) -> Option<Coordinates> {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        let parts = [real, imaginary].map(BigUint::from_bytes_le);
        parts.iter().all(|part| part < self.p()).then_some(parts)
    }

    pub(super) fn encode(&self, element: &Coordinates) -> Vec<u8> {
        let mut bytes = Vec::new();
        element.iter().for_each(|part| write_integer(&mut bytes, part, self.element_length() / 2));
        bytes
    }

    fn read_curve(&self, coefficient: &[u8], hint: u8) -> Result<HintedCurve, Malformed> {
        let a = self.decode(coefficient).ok_or(Malformed::Unreduced)?;
        let two = BigUint::from(2u32);
        if a[1].is_zero() && (a[0] == two || &a[0] + two == *self.p()) {
            return Err(Malformed::Singular);
        }
        let seed = Seed::from_hint(self.p(), &a, hint).ok_or(Malformed::Hint)?;
        Ok(HintedCurve { a, seed })
    }

    pub(super) fn read_key(&self, bytes: &[u8]) -> Result<HintedCurve, Malformed> {
        match bytes.split_at_checked(self.element_length()) {
            Some((coefficient, &[hint])) => self.read_curve(coefficient, hint),
            _ => Err(Malformed::Length),
        }
    }

    pub(super) fn read_signature(&self, bytes: &[u8]) -> Result<Signature, Malformed> {
        if bytes.len() != self.signature_length() {
            return Err(Malformed::Length);
        }
        let (coefficient, rest) = bytes.split_at(self.element_length());
        let (matrix, rest) = rest.split_at(4 * self.entry_length());
        let (challenge, hints) = rest.split_at(self.challenge_length());
        let entries: Vec<_> = matrix.chunks(self.entry_length()).map(BigUint::from_bytes_le).collect();
        let bits = u64::from(self.response_bits());
        if entries.iter().any(|entry| entry.bits() > bits) {
            return Err(Malformed::LargeEntry);
        }
        let differs_from_its_negative =
            |entry: &&BigUint| entry.trailing_zeros().is_some_and(|zeros| zeros < bits - 1);
        if entries.iter().find(differs_from_its_negative).is_some_and(|entry| entry.bits() == bits) {
            return Err(Malformed::NegatedMatrix);
        }
        Ok(Signature {
            auxiliary: self.read_curve(coefficient, hints[0])?,
            columns: [0, 1].map(|column| [entries[column].clone(), entries[2 + column].clone()]),
            challenge: BigUint::from_bytes_le(challenge),
            challenge_hint: hints[1],
        })
    }
}
