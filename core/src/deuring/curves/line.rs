//! Points up to sign, by their abscissas on y² = x³ + Ax² + x.

use super::Fp2;

/// (X : Z).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<const N: usize> {
    pub(crate) x: Fp2<N>,
    pub(crate) z: Fp2<N>,
}

impl<const N: usize> Line<N> {
    pub(crate) fn at(x: Fp2<N>) -> Self {
        Self { x, z: Fp2::ONE }
    }

    /// Zero for the same point.
    pub(crate) fn cross(&self, other: &Self) -> Fp2<N> {
        self.x * other.z - self.z * other.x
    }

    /// Neither may be infinity.
    pub(crate) fn is(&self, other: &Self) -> bool {
        !self.z.is_zero() && !other.z.is_zero() && self.cross(other).is_zero()
    }

    pub(crate) fn abscissas(points: &[Self]) -> Option<Vec<Fp2<N>>> {
        let inverses = Fp2::inverses(&points.iter().map(|point| point.z).collect::<Vec<_>>())?;
        Some(points.iter().zip(inverses).map(|(point, inverse)| point.x * inverse).collect())
    }

    /// On the curve with (A + 2)/4 = a/c. A `c` of `None` is 1, and saves a product.
    pub(super) fn doubled(&self, times: u32, a: Fp2<N>, c: Option<Fp2<N>>) -> Self {
        (0..times).fold(*self, |Self { x, z }, _| {
            let (plus, minus) = ((x + z).square(), (x - z).square());
            let (gap, scaled) = (plus - minus, c.map_or(minus, |c| c * minus));
            Self { x: scaled * plus, z: gap * (scaled + a * gap) }
        })
    }

    /// Plus a point of order 2.
    pub(crate) fn translated(&self, by: &Self) -> Self {
        if by.x.is_zero() {
            return Self { x: self.z, z: self.x };
        }
        Self { x: by.x * self.x - by.z * self.z, z: self.cross(by) }
    }
}
