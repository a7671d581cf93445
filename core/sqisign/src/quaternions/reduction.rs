//! Lattice reduction (Lenstra, Lenstra and Lovász, doi:10.1007/BF01457454), and drawing short elements.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Lattice, Quaternion, nearest};
use isoscope_algebra::random::Random;

/// A lattice whose basis is LLL-reduced.
pub struct LllBasis {
    pub lattice: Lattice,
    /// The Gram determinants of its first 0 to 4 elements, for twice the degree.
    minors: [BigInt; 5],
}

impl Lattice {
    /// De Weger's LLL in integers, which is exact at any size. `mu` is the Gram-Schmidt
    /// coefficients, each times its column's minor.
    pub fn reduced(mut self) -> LllBasis {
        let (mut minors, mut mu): ([BigInt; 5], [[BigInt; 4]; 4]) = Default::default();
        minors[0] = 1.into();
        for row in 0..4 {
            for column in 0..=row {
                let gram = self.basis[row].dot(&self.basis[column]) / &self.norm;
                let project =
                    |value, i: usize| (&minors[i + 1] * value - &mu[row][i] * &mu[column][i]) / &minors[i];
                mu[row][column] = (0..column).fold(gram, project);
            }
            minors[row + 1] = mu[row][row].clone();
        }

        let mut k = 1;
        while k < 4 {
            self.shorten(&mut mu, &minors, k, k - 1);
            let overlap = mu[k][k - 1].clone();
            let swapped = (&minors[k - 1] * &minors[k + 1] + &overlap * &overlap) / &minors[k];
            if &swapped * 8 >= &minors[k] * 7 {
                (0..k - 1).rev().for_each(|earlier| self.shorten(&mut mu, &minors, k, earlier));
                k += 1;
                continue;
            }
            self.basis.swap(k - 1, k);
            let (before, after) = mu.split_at_mut(k);
            before[k - 1][..k - 1].swap_with_slice(&mut after[0][..k - 1]);
            for row in &mut after[1..] {
                let last = (&minors[k + 1] * &row[k - 1] - &overlap * &row[k]) / &minors[k];
                (row[k - 1], row[k]) = ((&swapped * &row[k] + &overlap * &last) / &minors[k + 1], last);
            }
            minors[k] = swapped;
            k = k.max(2) - 1;
        }
        LllBasis { lattice: self, minors }
    }

    fn shorten(&mut self, mu: &mut [[BigInt; 4]; 4], minors: &[BigInt; 5], row: usize, by: usize) {
        if mu[row][by].bits() + 1 < minors[by + 1].bits() {
            return;
        }
        let times = nearest(&mu[row][by], &minors[by + 1]);
        let (before, after) = self.basis.split_at_mut(row);
        after[0].subtract(&times, &before[by]);
        let (before, after) = mu.split_at_mut(row);
        after[0][by] -= &times * &minors[by + 1];
        after[0].iter_mut().zip(&before[by][..by]).for_each(|(entry, other)| *entry -= &times * other);
    }
}

impl LllBasis {
    /// About the least degree below which the elements span it: √p, unless it has a very short one.
    pub fn size(&self) -> BigInt {
        self.minors.windows(2).map(|pair| &pair[1] / &pair[0] / 2 + 1).max().expect("there are four")
    }

    /// Draws `tries` random elements, and keeps those whose degrees are below `bound`, as about a third are, and that
    /// `test` makes something of. Most fail, so an element is built only then.
    pub fn draw<T>(
        &self,
        bound: &BigInt,
        tries: usize,
        random: &mut Random,
        test: impl Fn(&BigInt) -> Option<T>,
    ) -> impl Iterator<Item = (Quaternion, BigInt, T)> {
        let Lattice { basis, norm } = &self.lattice;
        let radius = |index: usize| {
            (bound * 2u32 * &self.minors[index] / &self.minors[index + 1]).sqrt().min(i32::MAX.into())
        };
        let radii = [0, 1, 2, 3].map(|index| radius(index).to_i64().unwrap_or_default());
        let pairs = (0..4).flat_map(|row| (0..=row).map(move |column| (row, column)));
        let form: Vec<_> = pairs
            .map(|(row, column)| {
                (row, column, (basis[row].dot(&basis[column]) / norm) >> u8::from(row == column))
            })
            .collect();
        (0..tries).filter_map(move |_| {
            let times = radii.map(|radius| (random.word() >> 1) as i64 % (2 * radius + 1) - radius);
            let degree: BigInt =
                form.iter().map(|(row, column, entry)| entry * (times[*row] * times[*column])).sum();
            let found = (degree.bits() > 0 && degree < *bound).then(|| test(&degree))??;
            let mut element = Quaternion::integer(&basis[0].algebra, 0.into());
            times
                .iter()
                .zip(basis)
                .for_each(|(&times, direction)| element.subtract(&times.into(), direction));
            Some((element, degree, found))
        })
    }

    /// The first drawn element whose degree `is_fit`, and that degree.
    pub fn find(
        &self,
        bound: &BigInt,
        tries: usize,
        random: &mut Random,
        is_fit: impl Fn(&BigInt) -> bool,
    ) -> Option<(Quaternion, BigInt)> {
        let (element, degree, ()) =
            self.draw(bound, tries, random, |degree| is_fit(degree).then_some(())).next()?;
        Some((element, degree))
    }
}
