//! The structure of a curve's group: random points, its invariants and generators, and bases of its torsion.

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::{One, Zero};

use crate::cyclic::{self, Member};
use crate::integers::{complete, prime_powers, random, valuation};
use crate::{Curve, Integer, Point, Polynomial, logarithm};

/// The degree of the field of a torsion subgroup is looked for up to this.
const MAX_TORSION_DEGREE: u32 = 1000;
/// A round settles each prime with a chance of 1/8 at least, so that these fail with one below 2⁻¹²⁸.
const MAX_ROUNDS: usize = 1024;

/// A point whose order is a power of a prime, with that power's exponent and its multiple of the prime's order.
#[derive(Clone)]
struct Rung {
    point: Point,
    exponent: u32,
    bottom: Point,
}

/// The search for a basis of the points whose orders are powers of one prime.
struct Sylow {
    prime: BigUint,
    /// The exponent of the prime in the group's order.
    size: u32,
    /// Whether the two points of a basis are known to have the same order.
    is_square: bool,
    /// The point of the largest order so far.
    first: Rung,
    /// The other point of the basis and the exponent of its order, once the two are proven to be one.
    second: Option<(Point, u32)>,
}

impl Sylow {
    /// A power of the prime that kills all the points.
    fn bound(&self) -> PrimePower {
        PrimePower {
            prime: self.prime.clone(),
            exponent: if self.is_square { self.size / 2 } else { self.size },
        }
    }

    fn rung(&self, point: Point, observer: &dyn Observer) -> Result<Option<Rung>> {
        let bound = self.bound().exponent;
        if point.is_infinity() {
            return Ok(None);
        }
        if self.is_square {
            let bottom = point.power(&self.prime.pow(bound - 1), observer)?;
            return Ok((!bottom.is_infinity()).then_some(Rung { point, exponent: bound, bottom }));
        }
        let (bottom, below) = cyclic::last_power(&point, &self.prime, bound, observer)?;
        Ok(Some(Rung { point, exponent: below + 1, bottom }))
    }

    /// Two independent points whose orders multiply to the size are a basis, so nothing rests on chance.
    fn offer(&mut self, point: Point, observer: &dyn Observer) -> Result<()> {
        let Some(mut other) = self.rung(point, observer)? else { return Ok(()) };
        if other.exponent > self.first.exponent {
            std::mem::swap(&mut other, &mut self.first);
        }
        let (Rung { point: first, exponent: high, bottom }, prime) = (&self.first, &self.prime);
        let low = self.size - high;
        if low == 0 {
            self.second = Some((first.identity(), 0));
        }
        if low == 0 || other.exponent < low || !((first.curve().equation().q() - 1u32) % prime).is_zero() {
            return Ok(());
        }
        if *high > low {
            // A multiple of the first point is taken off, so that the other's order is no more than it must be.
            let [target, base] = [&other.point, first].map(|point| point.power(&prime.pow(low), observer));
            let order = PrimePower { prime: prime.clone(), exponent: high - low };
            let Some(excess) = logarithm::log(&target?, &base?, &[order], observer)? else { return Ok(()) };
            other.point = other.point - first.power(&excess, observer)?;
            other.bottom = other.point.power(&prime.pow(low - 1), observer)?;
        }
        let is_independent = match prime.bits() {
            2 => ![bottom.identity(), bottom.clone(), -bottom].contains(&other.bottom),
            _ => {
                !bottom.weil_pairing(&other.bottom, Integer::natural(prime.clone()), observer)?.is_identity()
            }
        };
        self.second = is_independent.then_some((other.point, low));
        Ok(())
    }

    /// Each point of the basis, and the exponent of its order.
    fn basis(&self) -> [(&Point, u32); 2] {
        let (second, low) = self.second.as_ref().expect("the search has ended");
        [(&self.first.point, self.first.exponent), (second, *low)]
    }
}

/// Gives each search its part of a point that their bounds kill.
fn share_out(point: Point, searches: &mut [&mut Sylow], observer: &dyn Observer) -> Result<()> {
    if let [search] = searches {
        return search.offer(point, observer);
    }
    let (low, high) = searches.split_at_mut(searches.len() / 2);
    let [low_bound, high_bound] = [&*low, &*high].map(bound);
    share_out(point.power(&high_bound, observer)?, low, observer)?;
    share_out(point.power(&low_bound, observer)?, high, observer)
}

fn bound(searches: &[&mut Sylow]) -> BigUint {
    searches.iter().map(|search| search.bound().value()).product()
}

impl Curve {
    /// A uniformly random point, which may be the identity. The same seed gives the same point.
    pub fn random_point(&self, seed: Option<u64>) -> Result<Point> {
        Ok(self.draw(&mut random(seed)?))
    }

    /// Draws a uniformly random point from a list in which each abscissa has two places, and the identity has one.
    pub(crate) fn draw(&self, random: &mut Random) -> Point {
        let (field, places) = (self.field(), self.equation().q() * 2u32 + 1u32);
        loop {
            let place = random.below(&places);
            if &place + 1u32 == places {
                return self.infinity();
            }
            let x = field.element_of_code(&(&place >> 1)).value().clone();
            let mut ordinates = self.equation().ordinates(&x);
            ordinates.sort_by(|a, b| field.f().compare(a, b));
            if let Some(y) = ordinates.into_iter().nth(place.bit(0).into()) {
                return self.known_point(Some([x, y]));
            }
        }
    }

    /// The discriminant of Frobenius, t² − 4q.
    pub(crate) fn frobenius_discriminant(&self, observer: &dyn Observer) -> Result<BigInt> {
        Ok(self.known_or_counted_trace(observer)?.pow(2) - BigInt::from(self.equation().q() * 4u32))
    }

    /// Two points that generate the group over its doubles, on a curve with three points of order 2. A point's class there
    /// is told by which of x − e₁, x − e₂ and x − e₃ are squares (Silverman, The Arithmetic of Elliptic Curves, X.1.4), so
    /// no multiple is wasted on a point that would fail.
    fn generators_modulo_doubles(&self, random: &mut Random, observer: &dyn Observer) -> Result<[Point; 2]> {
        let mut terms = self.division_polynomial(2, observer)?.coefficients();
        let zero = terms[0].is_zero().then(|| terms.remove(0));
        let others = Polynomial::new(self.field(), terms)?.roots(observer)?;
        let roots: Vec<_> = zero.into_iter().chain(others.into_iter().map(|(root, _)| root)).collect();
        let mut found: Vec<(Vec<bool>, Point)> = Vec::new();
        while found.len() < 2 {
            checkpoint(observer)?;
            let x = self.field().draw(random);
            let class: Vec<_> = roots.iter().map(|root| (&x - root).is_square()).collect();
            // With one square the product is a square too, and the class is not that of the doubles.
            let is_new = class.iter().filter(|&&is_square| is_square).count() == 1
                && found.iter().all(|(other, _)| *other != class);
            if is_new && !roots.contains(&x) {
                let mut ordinates = self.equation().ordinates(x.value());
                ordinates.sort_by(|a, b| self.field().f().compare(a, b));
                let y = ordinates.swap_remove(random.word() as usize % 2);
                found.push((class, self.known_point(Some([x.value().clone(), y]))));
            }
        }
        Ok([0, 1].map(|index| found[index].1.clone()))
    }

    /// A basis of the Sylow subgroup of each of these primes, which divide the order.
    fn sylow_bases(
        &self,
        primes: &[PrimePower],
        random: &mut Random,
        observer: &dyn Observer,
    ) -> Result<Vec<Sylow>> {
        let order = self.order_observed(observer)?.0.into_parts().1;
        // If Frobenius is an integer, the group is the square of a cyclic one.
        let is_square = self.frobenius_discriminant(observer)?.is_zero();
        let first = Rung { point: self.infinity(), exponent: 0, bottom: self.infinity() };
        let search = |PrimePower { prime, .. }: &PrimePower| Sylow {
            prime: prime.clone(),
            size: valuation(&order, prime),
            is_square,
            first: first.clone(),
            second: None,
        };
        let mut searches: Vec<_> = primes.iter().map(search).collect();
        let exponent = if is_square { order.sqrt() } else { order };
        if let Some(search) = searches.first_mut().filter(|search| is_square && search.prime == 2u32.into()) {
            let (power, pair) = (search.bound(), self.generators_modulo_doubles(random, observer)?);
            let [first, second] = pair.map(|point| point.power(&(&exponent >> power.exponent), observer));
            (search.first.point, search.first.exponent) = (first?, power.exponent);
            search.second = Some((second?, power.exponent));
        }
        for _ in 0..MAX_ROUNDS {
            checkpoint(observer)?;
            let mut open: Vec<_> = searches.iter_mut().filter(|search| search.second.is_none()).collect();
            if open.is_empty() {
                return Ok(searches);
            }
            share_out(self.draw(random).power(&(&exponent / bound(&open)), observer)?, &mut open, observer)?;
        }
        Err(Error::self_check("random points do not generate the group"))
    }

    /// The orders of the group's cyclic factors: none, one, or two of which the second divides the first. It counts the
    /// points, and factors only the gcd of their number and q − 1, for a field of q elements.
    pub fn invariants(&self, observer: &dyn Observer) -> Result<Vec<Integer>> {
        let order = self.order_observed(observer)?.0.into_parts().1;
        let smaller = if self.frobenius_discriminant(observer)?.is_zero() {
            order.sqrt()
        } else {
            let shared = order.gcd(&(self.equation().q() - 1u32));
            let primes = prime_powers(&shared, self.backend(), observer)?;
            let primes: Vec<_> =
                primes.into_iter().filter(|power| valuation(&order, &power.prime) > 1).collect();
            let bases = self.sylow_bases(&primes, &mut Random::seeded(0), observer)?;
            bases.iter().map(|sylow| sylow.prime.pow(sylow.basis()[1].1)).product()
        };
        Ok([order / &smaller, smaller]
            .into_iter()
            .filter(|order| !order.is_one())
            .map(Integer::natural)
            .collect())
    }

    /// A basis of the group, whose orders are its [`invariants`](Self::invariants). It counts the points, and factors
    /// their number. The same seed gives the same basis.
    pub fn generators(&self, seed: Option<u64>, observer: &dyn Observer) -> Result<Vec<Point>> {
        Ok(self.generators_with_orders(seed, observer)?.into_iter().map(|(point, _)| point).collect())
    }

    #[doc(hidden)]
    pub fn generators_with_orders(
        &self,
        seed: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<Vec<(Point, Integer)>> {
        let mut factorization = self.factorization(observer)?;
        complete(&mut factorization, self.backend(), observer)?;
        self.keep(&factorization);
        let bases = self.sylow_bases(factorization.powers(), &mut random(seed)?, observer)?;
        let sum =
            |index: usize| bases.iter().fold(self.infinity(), |sum, sylow| sum + sylow.basis()[index].0);
        let order =
            |index: usize| bases.iter().map(|sylow| sylow.prime.pow(sylow.basis()[index].1)).product();
        let basis = [0, 1].map(|index| (sum(index), Integer::natural(order(index))));
        Ok(basis.into_iter().filter(|(point, _)| !point.is_infinity()).collect())
    }

    /// A basis of the n-torsion subgroup `E[n]`. It fails unless all n² of its points lie over the curve's field, and
    /// then says over which extension they do. The same seed gives the same basis.
    pub fn torsion_basis(
        &self,
        n: impl Into<Integer>,
        seed: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<[Point; 2]> {
        let n = n.into();
        let n = n.positive("the order").map_err(|error| error.at("/order"))?;
        if (n % self.equation().p()).is_zero() {
            let detail = "the order is a multiple of p, and the p-torsion is cyclic over every field, so \
                there is no basis of two points";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/order"));
        }
        let order = self.order_observed(observer)?.0.into_parts().1;
        if !(order % n.pow(2)).is_zero() || !((self.equation().q() - 1u32) % n).is_zero() {
            return Err(self.not_rational(n, observer)?);
        }
        let powers = prime_powers(n, self.backend(), observer)?;
        let mut basis = [self.infinity(), self.infinity()];
        for (sylow, power) in self.sylow_bases(&powers, &mut random(seed)?, observer)?.iter().zip(&powers) {
            for (sum, (point, exponent)) in basis.iter_mut().zip(sylow.basis()) {
                let Some(spare) = exponent.checked_sub(power.exponent) else {
                    return Err(self.not_rational(n, observer)?);
                };
                *sum = &*sum + point.power(&power.prime.pow(spare), observer)?;
            }
        }
        Ok(basis)
    }

    /// The error for n-torsion outside the curve's field. A power of Frobenius that is 1 modulo n fixes all of it.
    fn not_rational(&self, n: &BigUint, observer: &dyn Observer) -> Result<Error> {
        let (n, trace) = (BigInt::from(n.clone()), self.known_or_counted_trace(observer)?);
        let (q, is_integer) =
            (BigInt::from(self.equation().q().clone()), self.frobenius_discriminant(observer)?.is_zero());
        // The power is a + bπ.
        let times_frobenius = |[a, b]: &[BigInt; 2]| match is_integer {
            true => Some([(a * (trace / 2u32)).mod_floor(&n), BigInt::ZERO]),
            false => Some([(-b * &q).mod_floor(&n), (a + b * trace).mod_floor(&n)]),
        };
        let one = [BigInt::one(), BigInt::ZERO];
        let mut powers =
            std::iter::successors(times_frobenius(&one), times_frobenius).take(MAX_TORSION_DEGREE as usize);
        let place = match powers.position(|power| power == one) {
            Some(index) => format!("; they all lie over its extension of degree {}", index + 1),
            None if is_integer || self.frobenius_discriminant(observer)?.gcd(&n).is_one() => {
                format!(", or over any extension of degree up to {MAX_TORSION_DEGREE}")
            }
            None => String::new(),
        };
        let detail = format!("not all the points of that order lie over the curve's field{place}");
        Ok(Error::new(ErrorCode::MethodNotApplicable, detail).at("/order"))
    }
}
