//! The modulus that Sage gives a field by default: Conway's polynomial where Lübeck's table has one, and otherwise that of
//! Adleman and Lenstra (doi:10.1145/12130.12166), which is PARI's `ffinit`.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::{FiniteField, MAX_DEGREE};
use isoscope_algebra::integer::primes::{Factors, small_primes};
use isoscope_algebra::integer::{power_mod, small_residue};
use isoscope_algebra::observer::{Observer, checkpoint};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;

use crate::cyclic::Member;
use crate::{Element, Field, Integer};

/// The largest prime of Lübeck's table, for each degree from 2.
const LAST_TABULATED: [u32; MAX_DEGREE - 1] = [
    109_987, 109_987, 109_987, 10_993, 10_993, 3361, 997, 3361, 293, 293, 293, 257, 67, 73, 31, 257, 67, 257,
    19, 19, 11, 257, 19,
];
/// From this prime on, the table has gaps at the degrees 7 and 9.
const FIRST_GAP: u32 = 2689;
/// About so many polynomials, times a small factor, take a second to try.
const MAX_CANDIDATES: u32 = 20_000;

fn prime_powers(degree: u32) -> impl Iterator<Item = (u32, u32)> {
    let small = |value: BigUint| u32::try_from(value).expect("it divides the degree");
    let powers = Factors::unfactored(degree.into()).trial_divide(degree + 1).powers;
    powers.into_iter().map(move |power| (small(power.prime.clone()), small(power.value())))
}

impl Field {
    /// The extension of F_p with the modulus that Sage's `GF(p^degree, variable)` has. It fails where that is a Conway
    /// polynomial that would take long to find, as it does for most primes at the degrees 6, 8, 10 and 12.
    pub fn standard_extension(&self, degree: u32, variable: &str, observer: &dyn Observer) -> Result<Self> {
        self.settings().extension_degree(self.as_base()?.p(), &degree.into())?;
        let lower = match u32::try_from(self.f().p()) {
            _ if degree == 1 => return Ok(self.clone()),
            Ok(p) if p <= LAST_TABULATED[degree as usize - 2] => self.conway(p, degree, observer)?,
            _ => self.of_periods(degree),
        };
        self.extension_of_terms(lower, variable, observer)?
            .ok_or_else(|| Error::self_check("a standard modulus has a factor"))
    }

    /// The first primitive polynomial whose root has as its norms the roots of the subfields' own. Polynomials are ordered
    /// by their coefficients from the top down, with alternating signs.
    fn conway(&self, p: u32, degree: u32, observer: &dyn Observer) -> Result<Vec<BigUint>> {
        let least_root = self.multiplicative_generator(observer)?;
        let signed =
            |power: u32, value: Element| if (degree - power) % 2 == 1 { -value } else { value }.code();
        if degree == 1 {
            return Ok(vec![signed(0, least_root)]);
        }
        // The subfields fix all but φ(degree) coefficients, and the constant term is known.
        let free: u32 = prime_powers(degree).map(|(prime, power)| power - power / prime).product();
        if p.checked_pow(degree - free - 1).is_none_or(|tries| tries > MAX_CANDIDATES)
            || degree == 7 && p >= FIRST_GAP
        {
            let detail = format!(
                "the Conway polynomial of degree {degree} is not known here for this p; give a modulus"
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        let subfields = prime_powers(degree).map(|(prime, _)| degree / prime).filter(|&own| own > 1);
        let subfields = subfields.map(|own| self.conway(p, own, observer)).collect::<Result<Vec<_>>>()?;
        let (mut units, size) = (None, |degree: usize| BigUint::from(p).pow(degree as u32) - 1u32);
        for index in 0u64.. {
            checkpoint(observer)?;
            let digits = std::iter::successors(Some(index), |rest| Some(rest / u64::from(p)));
            let values = [least_root.clone()].into_iter().chain(digits.map(|rest| self.element(rest)));
            let lower: Vec<_> = (0..degree).zip(values).map(|(power, value)| signed(power, value)).collect();
            let Some(field) = self.extension_of_terms(lower.clone(), "w", observer)? else { continue };
            let root = field.generator();
            let agrees = |terms: &Vec<BigUint>| {
                let norm =
                    root.power(&(size(lower.len()) / size(terms.len())), &()).expect("nothing cancels it");
                terms
                    .iter()
                    .rfold(field.element(1), |sum, term| sum * &norm + Integer::natural(term.clone()))
                    .is_zero()
            };
            if subfields.iter().all(agrees) {
                let order = units.take().map_or_else(|| field.unit_order(observer), Ok)?;
                if root.generates(units.insert(order), observer)? {
                    return Ok(lower);
                }
            }
        }
        unreachable!("Conway's polynomials exist")
    }

    /// The minimal polynomial of a sum of Gaussian periods, one for each prime power of the degree, for a p above the
    /// degree. It is found from the sums of its roots' powers.
    fn of_periods(&self, degree: u32) -> Vec<BigUint> {
        let p = self.f().p();
        let is_prime = |n: u32| small_primes().find(|&prime| prime >= n) == Some(n);
        // The period of the prime n has the degree d over F_p if p is no ℓ-th power modulo n, for any ℓ that divides d.
        let serves = |n: u32, d: u32| {
            let residue = small_residue(p, n);
            is_prime(n)
                && residue != 0
                && prime_powers(d).all(|(prime, _)| power_mod(residue, (n - 1) / prime, n) != 1)
        };
        let parts = match serves(degree + 1, degree) {
            true => vec![degree],
            false => prime_powers(degree).map(|(_, power)| power).collect(),
        };
        let sums = parts.into_iter().map(|d| {
            period_sums(
                (1..).map(|k| k * d + 1).find(|&n| serves(n, d)).expect("there are such primes"),
                d,
                degree,
            )
        });
        let of_sum = |first: Vec<BigInt>, second: Vec<BigInt>| {
            let term = |k: usize, i: usize| num_integer::binomial(k, i) * &first[i] * &second[k - i];
            (0..first.len()).map(|k| (0..=k).map(|i| term(k, i)).sum()).collect()
        };
        let sums: Vec<BigInt> = sums.reduce(of_sum).expect("the degree is above 1");
        // Newton's identities give the coefficients from the top down.
        let mut terms = vec![BigInt::from(1)];
        for k in 1..=degree as usize {
            terms.push(-(0..k).map(|i| &terms[i] * &sums[k - i]).sum::<BigInt>() / k);
        }
        terms[1..].iter().rev().map(|term| term.mod_floor(&p.clone().into()).into_parts().1).collect()
    }
}

/// For the d periods of the n-th roots of 1: the sum of their k-th powers, for each k up to `last`.
fn period_sums(n: u32, d: u32, last: u32) -> Vec<BigInt> {
    let subgroup: Vec<_> = (1..n).filter(|&h| power_mod(h, (n - 1) / d, n) == 1).collect();
    // The period's power, as the number of times that it has each root.
    let mut counts: Vec<BigInt> = (0..n).map(|index| u32::from(index == 0).into()).collect();
    let sum = |k: u32| {
        let sum = (&counts[0] * n - BigInt::from(subgroup.len()).pow(k)) / subgroup.len();
        counts =
            (0..n).map(|index| subgroup.iter().map(|h| &counts[((index + h) % n) as usize]).sum()).collect();
        sum
    };
    (0..=last).map(sum).collect()
}
