//! Division polynomials, and the division of a point by an integer.

use isoscope_algebra::curve::division::Divisions;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Reduced;
use isoscope_algebra::integer::inverse_vartime;
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::Observer;
use num_bigint::BigUint;
use num_traits::Signed;

use crate::cyclic::Member;
use crate::integers::{invalid, prime_powers};
use crate::units::MAX_LISTED;
use crate::{Curve, Integer, Point, Polynomial};

/// Past this prime, a division first asks whether the curve's order makes it a multiple.
const MAX_QUICK_DIVISOR: u32 = 13;

impl Curve {
    /// The n-th division polynomial, whose roots are the x-coordinates of the n-torsion points on the curve of
    /// [`Self::ainvs`]. As in PARI and Sage, it is ψₙ for an odd n, and ψₙψ₂ for an even one.
    pub fn division_polynomial(&self, n: u32, observer: &dyn Observer) -> Result<Polynomial> {
        let field = self.field();
        field.admit_degree(u64::from(n).pow(2) / 2 + 1)?;
        let ring = field.polynomials(observer);
        let mut divisions = Divisions::of(&ring, &self.equation().equation(ring.f));
        let value = divisions.value(n)?.into_loose();
        let [_, two_torsion] = divisions.abscissa(2 - n % 2, &Reduced::exact(Vec::new()))?;
        Ok(Polynomial::of_values(field, ring.product(&value, &two_torsion)))
    }
}

impl Point {
    /// Every point Q such that n·Q is this point, in rising order of coordinates. There may be up to 65,536. A prime
    /// factor of n that divides the curve's order may be up to 181.
    pub fn division_points(&self, n: impl Into<Integer>, observer: &dyn Observer) -> Result<Vec<Self>> {
        let (n, curve) = (n.into(), self.curve());
        if n == 0 {
            return Err(invalid("a point cannot be divided by 0"));
        }
        let mut points = vec![if n.0.is_negative() { -self } else { self.clone() }];
        for PrimePower { prime, exponent } in prime_powers(n.0.magnitude(), curve.backend(), observer)? {
            let order = if prime > MAX_QUICK_DIVISOR.into() {
                Some(curve.order_observed(observer)?)
            } else {
                curve.known_order()
            };
            if let Some(inverse) =
                order.and_then(|order| inverse_vartime(&prime.pow(exponent), order.0.magnitude()))
            {
                points = points.iter().map(|point| point.power(&inverse, observer)).collect::<Result<_>>()?;
                continue;
            }
            for _ in 0..exponent {
                points = divided(&points, &prime, observer)?;
            }
        }
        points
            .sort_by_cached_key(|point| point.weierstrass().coordinates().map(|(x, y)| [x.code(), y.code()]));
        Ok(points)
    }
}

fn divided(points: &[Point], prime: &BigUint, observer: &dyn Observer) -> Result<Vec<Point>> {
    let Some(curve) = points.first().map(Point::curve) else { return Ok(Vec::new()) };
    let field = curve.field();
    field.admit_degree(prime.pow(2))?;
    let (ring, small) = (field.polynomials(observer), prime.try_into().expect("it is within the limit"));
    let [numerator, denominator] = Divisions::of(&ring, &curve.equation().equation(ring.f))
        .abscissa(small, &Reduced::exact(ring.monomial(1)))?;
    let mut found = Vec::new();
    for point in points {
        let equation = match &point.inner {
            Some([x, _]) => ring.difference(&numerator, &ring.scaled(x, &denominator)),
            None => denominator.to_vec(),
        };
        found.extend(point.is_infinity().then(|| point.clone()));
        for (x, _) in Polynomial::of_values(field, equation).roots(observer)? {
            let candidates = curve.equation().ordinates(x.value()).into_iter();
            for candidate in candidates.map(|y| curve.known_point(Some([x.value().clone(), y]))) {
                found.extend((candidate.power(prime, observer)? == *point).then_some(candidate));
            }
        }
        if found.len() > MAX_LISTED as usize {
            return Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("there are more than {MAX_LISTED} such points"),
            ));
        }
    }
    Ok(found)
}
