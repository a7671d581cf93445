//! Two elements of an ideal whose degrees are odd and sum to 2^e: the norm equation of Qlapoti (ePrint 2025/1604), in
//! the form that SQIsign 3.0 solves. A signature does not depend on which solution is found.
//!
//! Let N be the least norm in the ideal's class, and α = (a + bi + …)/2 an element of degree r. For the elements
//! Nz₁ + μα and Nz₂ + μα, with z₁ + z₂ = s + ti and κ = |z₁|² + |z₂|², the equation is
//!
//! ```text
//! Nκ + μ(as + bt) + 2μ²r = 2^e
//! ```
//!
//! Modulo 4N, each μ puts (s, t) in a coset of one lattice. If it has a point so short that 2κ − s² − t² is
//! positive, and that is a prime, then Cornacchia's algorithm gives z₁ − z₂.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::ideal::{Gaussian, LeftIdeal, inverse};
use super::minkowski::{self, approximate, round};
use super::{Quaternion, solve_binary_form};
use isoscope_algebra::integer::{inverse_mod, small_residue};

/// A solution takes a few hundred values of μ at level 1, and a few thousand above.
const MAX_MULTIPLIER: u32 = 1 << 17;
/// For one α, the second vector of the lattice may be this much longer than the first.
const MAX_SKEW: f64 = 3.0;

impl LeftIdeal {
    /// Two elements whose degrees are odd and sum to 2^bits. The basis must be reduced. It fails only if the ideal has
    /// an element far shorter than is usual.
    pub(crate) fn two_degrees(&self, bits: u32) -> Option<[Quaternion; 2]> {
        let shortest = &self.basis[0];
        let ideal = self.equivalent(shortest)?;
        let generator = ideal.generator(&shortest.algebra);
        // Multiplying by 1 + 2ki shakes the lattice, the more the larger k is.
        let sizes = std::iter::successors(Some(0u64), |k| k.checked_add(k / 4 + 1));
        let solution = sizes
            .map(|k| generator.turned(&Gaussian::new(BigInt::one(), BigInt::from(k) << 1)))
            .find_map(|alpha| {
            let equation = Equation::new(alpha, &ideal.norm, bits)?;
            (1..MAX_MULTIPLIER).step_by(2).find_map(|multiplier| equation.solve(multiplier))
        })?;
        Some(solution.map(|element| (&element * shortest).over(&ideal.norm)))
    }
}

/// A point (s, t), and what is left of a target when as + bt is taken from it, over N.
struct Term {
    point: [BigInt; 2],
    rest: BigInt,
}

/// μ(s, t) is `fixed` − μ²·`moving` plus a point of the lattice.
struct Equation<'a> {
    alpha: Quaternion,
    norm: &'a BigInt,
    /// A basis of the lattice of (s, t) with as + bt ≡ 0 (mod 4N).
    lattice: [Term; 2],
    determinant: BigInt,
    /// A term with as + bt ≡ 2^e − εN, where the residue ε of κ makes both degrees odd.
    fixed: Term,
    /// The coordinates of `fixed` in the lattice's basis, times the determinant.
    fixed_coordinates: [BigInt; 2],
    /// A term with as + bt ≡ 2r.
    moving: Term,
    rough: Rough,
}

/// Enough to turn away most μ.
struct Rough {
    lattice: [[f64; 2]; 2],
    fixed: [f64; 2],
    moving: [f64; 2],
    /// About 2κ.
    limit: f64,
}

impl<'a> Equation<'a> {
    fn new(alpha: Quaternion, norm: &'a BigInt, bits: u32) -> Option<Self> {
        let (modulus, power, degree) = (4 * norm, BigInt::one() << bits, alpha.norm() / norm);
        if degree.bits() + 2 * u64::from(MAX_MULTIPLIER.ilog2()) + 4 > bits.into() {
            return None;
        }
        let [a, b, ..] = &alpha.twice;
        let of_b = inverse(b, &modulus)?;
        let basis = [[BigInt::one(), (-a * &of_b).mod_floor(&modulus)], [0.into(), modulus.clone()]];
        let [first, second] = minkowski::reduce(basis, [1.0; 2]);
        let rough_lattice = [&first, &second].map(|point| point.each_ref().map(|part| approximate(part, 0)));
        let [short, long] = rough_lattice.map(|[s, t]| s * s + t * t);
        if long > MAX_SKEW * MAX_SKEW * short {
            return None;
        }

        let determinant = &first[0] * &second[1] - &first[1] * &second[0];
        let term = |point: [BigInt; 2], target: &BigInt| Term {
            rest: (target - a * &point[0] - b * &point[1]) / norm,
            point,
        };
        let short_point = |residue: &BigInt| {
            let t = residue * &of_b;
            let coordinates = [-&t * &second[0], t * &first[0]].map(|part| part.mod_floor(&determinant));
            let part = |index: usize| {
                (&coordinates[0] * &first[index] + &coordinates[1] * &second[index]) / &determinant
            };
            ([0, 1].map(part), coordinates)
        };
        let residue_of_kappa = if degree.is_even() { 3 } else { 1 };
        let (fixed, fixed_coordinates) = short_point(&(&power - residue_of_kappa * norm));
        let (moving, moving_coordinates) = short_point(&(2 * &degree));
        let fractions = |coordinates: &[BigInt; 2]| {
            coordinates.each_ref().map(|part| approximate(part, 0) / approximate(&determinant, 0))
        };
        let rough = Rough {
            lattice: rough_lattice,
            fixed: fractions(&fixed_coordinates),
            moving: fractions(&moving_coordinates),
            limit: 2.0 * approximate(&power, 0) / approximate(norm, 0),
        };
        let (fixed, moving) = (term(fixed, &power), term(moving, &(2 * degree)));
        let lattice = [first, second].map(|point| term(point, &0.into()));
        Some(Self { alpha, norm, lattice, determinant, fixed, fixed_coordinates, moving, rough })
    }

    /// The point of the lattice that makes μ(s, t) a multiple of μ, and short. It must leave s + t odd.
    fn steps(&self, multiplier: u32) -> Option<[i64; 2]> {
        let determinant = small_residue(&self.determinant, multiplier);
        let scale = u64::from(inverse_mod(determinant, multiplier));
        if (scale * u64::from(determinant) + u64::from(multiplier) - 1) % u64::from(multiplier) != 0 {
            return None;
        }
        let (mu, Rough { lattice, fixed, moving, limit }) = (f64::from(multiplier), &self.rough);
        let [(first, x), (second, y)] = [0, 1].map(|index| {
            let part = u64::from(small_residue(&self.fixed_coordinates[index], multiplier));
            let step = -((part * scale % u64::from(multiplier)) as i64);
            let coordinate = (fixed[index] + step as f64) / mu - mu * moving[index];
            (step - round(coordinate) as i64 * i64::from(multiplier), coordinate - round(coordinate))
        });
        let [s, t] = [0, 1].map(|index| x * lattice[0][index] + y * lattice[1][index]);
        let is_odd = |Term { point: [s, t], .. }: &Term| s.is_odd() != t.is_odd();
        let sum_is_odd = is_odd(&self.fixed)
            ^ is_odd(&self.moving)
            ^ (first.is_odd() && is_odd(&self.lattice[0]))
            ^ (second.is_odd() && is_odd(&self.lattice[1]));
        (sum_is_odd && s * s + t * t < *limit).then_some([first, second])
    }

    fn solve(&self, multiplier: u32) -> Option<[Quaternion; 2]> {
        let [first, second] = self.steps(multiplier)?;
        let terms = [
            (&self.fixed, 1),
            (&self.moving, -i64::from(multiplier).pow(2)),
            (&self.lattice[0], first),
            (&self.lattice[1], second),
        ];
        let sum = |part: &dyn Fn(&Term) -> &BigInt| {
            terms.iter().map(|(term, times)| part(term) * times).sum::<BigInt>()
        };
        let [s, t] = [0, 1].map(|index| sum(&|term| &term.point[index]) / multiplier);
        let target: BigInt = 2 * sum(&|term| &term.rest) - &s * &s - &t * &t;
        let [x, y] = solve_binary_form(1, Some(&target).filter(|target| target.is_positive())?)?;
        let difference = if x.is_odd() == s.is_odd() { Gaussian::new(x, y) } else { Gaussian::new(y, x) };
        let sum = Gaussian::new(s, t);
        let shared = self.alpha.times(&multiplier.into());
        let norm = Quaternion::integer(&shared.algebra, self.norm.clone());
        let elements = [&sum + &difference, sum - difference]
            .map(|twice| &norm.turned(&(twice / BigInt::from(2))) + &shared);
        (elements[0].norm() / self.norm).is_odd().then_some(elements)
    }
}
