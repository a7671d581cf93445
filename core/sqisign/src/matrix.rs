//! Maps between the 2^f-torsion of curves, as 2 × 2 matrices that act on columns.

use num_bigint::BigInt;

use super::quaternions::Quaternion;

/// The residue in 0..2^bits.
pub(super) fn low_bits(value: &BigInt, bits: u32) -> BigInt {
    value & ((BigInt::from(1) << bits) - 1)
}

/// Modulo 2^bits, by Newton's method. It is `None` for an even value.
pub(super) fn inverse(value: &BigInt, bits: u32) -> Option<BigInt> {
    let improve = |inverse: BigInt, _| low_bits(&((2 - value * &inverse) * inverse), bits);
    value.bit(0).then(|| (0..=bits.ilog2()).fold(1.into(), improve))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matrix {
    /// The images of a basis, modulo 2^f.
    pub(super) columns: [[BigInt; 2]; 2],
    /// The f of the 2^f-torsion.
    pub(super) twos: u32,
}

impl Matrix {
    pub(super) fn new(columns: [[BigInt; 2]; 2], twos: u32) -> Self {
        Self { columns: columns.map(|column| column.map(|entry| low_bits(&entry, twos))), twos }
    }

    /// An element of O₀ on E₀'s basis P, wP, where w = (i + j)/2 and jP = P.
    ///
    /// Then i = 2w − j, w² = −n and wi = −1 − iw give every entry, with n = (p + 1)/4 and 4n = 0.
    pub(super) fn of(element: &Quaternion) -> Self {
        let n: BigInt = (element.algebra.p() + 1) >> 2;
        let twos = element.algebra.p().magnitude().trailing_ones() as u32;
        let [a, b, c, d] = element.coordinates();
        // The last element of O₀'s basis is 1 + iw.
        let first = [&a - &b + &d * (2 * &n), 2 * &b + &c + &d];
        Self::new([first, [&b * (2 * &n - 1) + (&d - &c) * &n, a + b + &d * (1 - 2 * &n)]], twos)
    }

    /// Modulo a lower power of 2.
    pub(super) fn modulo(self, bits: u32) -> Self {
        Self::new(self.columns, bits)
    }

    pub(super) fn apply(&self, [x, y]: &[BigInt; 2]) -> [BigInt; 2] {
        [0, 1].map(|row| low_bits(&(&self.columns[0][row] * x + &self.columns[1][row] * y), self.twos))
    }

    /// First `other`, and then this.
    pub(super) fn after(&self, other: &Self) -> Self {
        Self { columns: other.columns.each_ref().map(|column| self.apply(column)), twos: self.twos }
    }

    pub(super) fn times(&self, scalar: &BigInt) -> Self {
        Self::new(
            self.columns.each_ref().map(|column| column.each_ref().map(|entry| entry * scalar)),
            self.twos,
        )
    }

    pub(super) fn over(&self, odd: &BigInt) -> Option<Self> {
        Some(self.times(&inverse(odd, self.twos)?))
    }

    pub(super) fn inverse(&self) -> Option<Self> {
        let [[a, c], [b, d]] = &self.columns;
        Self { columns: [[d.clone(), -c], [-b, a.clone()]], twos: self.twos }.over(&(a * d - b * c))
    }
}
