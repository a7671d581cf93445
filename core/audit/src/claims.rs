//! What a request, a name or a file says of a curve, and whether it is so.

use isoscope_algebra::curve::owned::{OwnedCurve, OwnedPoint};
use isoscope_algebra::error::Result;
use isoscope_algebra::integer::primes::is_prime;
use isoscope_algebra::observer::Observer;
use isoscope_counting::{cofactor, has_trace};
use isoscope_group::{Curve, Point};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::One;

use crate::checks::Finding;
use crate::invariants::Group;
use crate::weakness::{LargestPrime, resists_rho};

/// With more multiples of a claimed prime within Hasse's bound, a count is the quicker way.
const MAX_COFACTORS: u32 = 16;

pub enum Generator {
    Unread,
    OffCurve,
    OnCurve(Box<Point>),
}

/// What came with a curve. None of it is believed.
pub struct Given {
    /// The check of its name against the list of named curves, and the order of the listed curve that it is.
    pub name: Option<Finding>,
    pub listed_order: Option<BigUint>,
    pub generator: Option<Generator>,
    /// The public keys, with `None` for one that was not read.
    pub public_keys: Vec<Option<Point>>,
    pub subgroup_order: Option<BigUint>,
    pub cofactor: Option<BigUint>,
    /// The subgroup's order if it is a prime, and otherwise the number of points.
    pub order: Option<BigUint>,
    pub curve_order: Option<BigUint>,
}

pub(crate) struct Claims {
    curve: OwnedCurve,
    pub(crate) name: Option<Finding>,
    listed_order: Option<BigUint>,
    generator: Option<Generator>,
    /// The largest prime factor of the generator's order, if that was found without a count.
    generator_prime: Option<BigUint>,
    public_keys: Vec<Option<Point>>,
    pub(crate) subgroup_order: Option<BigUint>,
    has_prime_order: bool,
    pub(crate) cofactor: Option<BigUint>,
    /// Each claim of the number of points.
    orders: Vec<BigUint>,
    /// Whether the number of points that the claims give has been shown to be wrong.
    is_refuted: bool,
}

impl Claims {
    pub(crate) fn new(curve: &Curve, given: Given) -> Result<Self> {
        let Given {
            name,
            listed_order,
            generator,
            public_keys,
            subgroup_order,
            cofactor,
            mut order,
            curve_order,
        } = given;
        let is_subgroups =
            |order: &mut BigUint| subgroup_order.as_ref().map_or_else(|| is_prime(order), |r| r == order);
        let subgroup_order = order.take_if(is_subgroups).or(subgroup_order);
        let mut claims = Self {
            curve: curve.equation().clone(),
            name,
            listed_order,
            generator,
            generator_prime: None,
            public_keys,
            has_prime_order: subgroup_order.as_ref().is_some_and(is_prime),
            subgroup_order,
            cofactor,
            orders: order.into_iter().chain(curve_order).collect(),
            is_refuted: false,
        };
        claims.generator_prime = match (claims.point(), claims.prime_order()) {
            (Some(point), Some(r)) if claims.kills(r, point) => Some(r.clone()),
            (Some(point), _) => {
                let powers = curve.known_point(point.clone()).order_at_once(&())?;
                powers.and_then(|mut powers| powers.pop()).map(|power| power.prime)
            }
            (None, _) => None,
        };
        Ok(claims)
    }

    /// The generator on the Weierstrass equation, if it is on the curve and is not the zero.
    pub(crate) fn point(&self) -> Option<&OwnedPoint> {
        match &self.generator {
            Some(Generator::OnCurve(point)) if !point.is_infinity() => Some(point.on_equation()),
            _ => None,
        }
    }

    fn prime_order(&self) -> Option<&BigUint> {
        self.subgroup_order.as_ref().filter(|_| self.has_prime_order)
    }

    fn kills(&self, scalar: &BigUint, point: &OwnedPoint) -> bool {
        self.curve.multiply_vartime(point, scalar).is_none()
    }

    /// The numbers that are claimed to divide the order.
    pub(crate) fn divisors(&self) -> Vec<BigUint> {
        self.subgroup_order.iter().chain(&self.cofactor).cloned().collect()
    }

    /// The trace and the bound on its error, if the claims or the list of curves give the order.
    pub(crate) fn confirm_order(&mut self, observer: &dyn Observer) -> Result<Option<(BigInt, Option<i32>)>> {
        let product = self.subgroup_order.as_ref().zip(self.cofactor.as_ref()).map(|(r, h)| r * h);
        let claimed = self.orders.first().cloned().or(product);
        let guessed = match (&claimed, &self.subgroup_order) {
            (None, Some(r)) => {
                Some(r * cofactor(&self.curve, r, MAX_COFACTORS, observer)?.unwrap_or(BigUint::one()))
            }
            _ => None,
        };
        for (order, is_claimed) in [(claimed, true), (guessed, false), (self.listed_order.clone(), false)] {
            let Some(order) = order else { continue };
            let trace = BigInt::from(self.curve.q() + 1u32) - BigInt::from(order);
            match has_trace(&self.curve, &trace, observer)? {
                (true, error_log2) => return Ok(Some((trace, error_log2))),
                (false, _) => self.is_refuted |= is_claimed,
            }
        }
        Ok(None)
    }

    /// The largest prime factor of the order of the subgroup that will be used: the generator's, or the one that
    /// an order or a cofactor claims, or else the whole group.
    pub(crate) fn used_prime(&self, group: Option<&Group>) -> Option<LargestPrime> {
        if let Some(prime) = &self.generator_prime {
            return Some(LargestPrime::among([prime], []));
        }
        let Some(group) = group else { return self.prime_order().map(|r| LargestPrime::among([r], [])) };
        if let Some(point) = self.point() {
            return Some(self.largest_prime_of(point, group));
        }
        let divides = |divisor: &&BigUint| group.order.is_multiple_of(divisor);
        let order = (self.subgroup_order.as_ref().filter(divides).cloned()).or(self
            .cofactor
            .as_ref()
            .filter(divides)
            .map(|cofactor| &group.order / cofactor));
        Some(group.largest_prime_of(|part| order.as_ref().is_none_or(|order| !order.gcd(part).is_one())))
    }

    /// Whether the subgroup of `used_prime` is known to exist, though the points have not been counted.
    pub(crate) fn has_witness(&self) -> bool {
        self.generator_prime.is_some()
    }

    /// The largest prime of a point's order, which the composites of the curve's order need not be factored for.
    fn largest_prime_of(&self, point: &OwnedPoint, group: &Group) -> LargestPrime {
        let composites = group.factorization.composites();
        let is_needed = |value: &BigUint, exponent| !self.kills(&(&group.order / value.pow(exponent)), point);
        let needed = composites.iter().filter(|composite| is_needed(&composite.value, composite.exponent));
        let mut rest = self.curve.multiply_vartime(point, &group.factorization.factors().cofactor);
        // The primes are taken out by rising size, until nothing is left.
        let primes = group.factorization.powers().iter().map_while(|power| {
            rest.as_ref()?;
            rest = self.curve.multiply_vartime(&rest, &power.value());
            Some(&power.prime)
        });
        LargestPrime::among(primes, needed.map(|composite| &composite.value))
    }

    pub(crate) fn check_parameters(&self, group: Option<&Group>) -> Option<Finding> {
        let claims = (self.subgroup_order.as_ref(), self.cofactor.as_ref());
        let wrong_order = "The claimed order is not the number of points, so the parameters are wrong.";
        Some(match (claims, group.map(|group| &group.order)) {
            ((None, None), _) if self.orders.is_empty() => return None,
            ((Some(_), _), _) if !self.has_prime_order => Finding::fail(
                "The claimed subgroup order is not a prime, so logarithms split into smaller ones.",
            ),
            (_, Some(order)) if self.orders.iter().any(|claimed| claimed != order) => {
                Finding::fail(wrong_order)
            }
            ((None, None), Some(_)) => Finding::pass("The claimed order is the number of points."),
            ((Some(r), None), Some(order)) if order.is_multiple_of(r) => {
                Finding::pass("The claimed subgroup order is a prime that divides the number of points.")
            }
            ((Some(r), Some(h)), Some(order)) if r * h == *order => Finding::pass(
                "The claimed subgroup order is a prime, and with the cofactor gives the number of points.",
            ),
            ((Some(r), _), Some(order)) if order.is_multiple_of(r) => Finding::fail(format!(
                "The claimed cofactor is wrong: for the claimed subgroup order, the cofactor is {}.",
                order / r
            )),
            ((Some(_), _), Some(_)) => Finding::fail(
                "The claimed subgroup order does not divide the number of points, so the parameters are wrong.",
            ),
            ((None, Some(h)), Some(order)) if order.is_multiple_of(h) && is_prime(&(order / h)) => {
                Finding::pass("The number of points is the claimed cofactor times a prime.")
            }
            ((None, Some(_)), Some(_)) => {
                Finding::fail("The number of points is not the claimed cofactor times a prime.")
            }
            (_, None) if self.is_refuted && !self.orders.is_empty() => Finding::fail(wrong_order),
            (_, None) if self.is_refuted => Finding::fail(
                "The claimed subgroup order and cofactor do not give the number of points, so the parameters are wrong.",
            ),
            (_, None) => Finding::uncounted(),
        })
    }

    /// Checks the generator. `used` is the answer of `used_prime`.
    pub(crate) fn check_generator(
        &self,
        group: Option<&Group>,
        used: Option<&LargestPrime>,
    ) -> Option<Finding> {
        let point = match self.generator.as_ref()? {
            Generator::Unread => {
                return Some(Finding::unknown(
                    "The text has a generator in a form that cannot be read; give its coordinates.",
                ));
            }
            Generator::OffCurve => {
                return Some(Finding::fail(
                    "The generator is not on the curve, so arithmetic with it happens on a different curve.",
                ));
            }
            Generator::OnCurve(point) if point.is_infinity() => {
                return Some(Finding::fail(
                    "The generator is the identity element, so it generates only the trivial subgroup.",
                ));
            }
            Generator::OnCurve(point) => point.on_equation(),
        };
        let on_curve = |rest: &str| format!("The generator is on the curve, {rest}.");
        if let Some(claimed) = &self.subgroup_order {
            return Some(match self.has_order(claimed, group) {
                Some(true) => Finding::pass(on_curve("and has the claimed order")),
                Some(false) => Finding::fail(on_curve("but does not have the claimed order")),
                None => Finding::unknown(on_curve(
                    "and its order divides the claimed one, which is not factored yet",
                )),
            });
        }
        let Some(r) = used.and_then(LargestPrime::exact) else {
            return Some(Finding::unknown(on_curve("but its order is not known yet")));
        };
        let is_largest = group.is_some_and(|group| group.largest_prime().exact() == Some(r));
        Some(if !self.kills(r, point) {
            Finding::fail(on_curve(
                "but its order is not a prime, so a public key gives a part of its private key away",
            ))
        } else if group
            .zip(self.cofactor.as_ref())
            .is_some_and(|(group, cofactor)| cofactor * r != group.order)
        {
            Finding::fail(on_curve("but does not have the order that the claimed cofactor implies"))
        } else if is_largest || resists_rho(r) {
            Finding::pass(on_curve("and has a prime order"))
        } else {
            Finding::fail(on_curve(&format!("but generates only a small subgroup, of order {r}")))
        })
    }

    /// Whether the generator has exactly this order.
    pub(crate) fn has_order(&self, order: &BigUint, group: Option<&Group>) -> Option<bool> {
        let point = self.point()?;
        if !self.kills(order, point) {
            return Some(false);
        }
        if self.prime_order() == Some(order) || is_prime(order) {
            return Some(true);
        }
        let group = group?;
        let primes = group.factorization.powers().iter().map(|power| &power.prime);
        if !group.order.is_multiple_of(order)
            || primes
                .filter(|prime| order.is_multiple_of(prime))
                .any(|prime| self.kills(&(order / prime), point))
        {
            return Some(false);
        }
        group
            .factorization
            .composites()
            .iter()
            .all(|composite| composite.value.gcd(order).is_one())
            .then_some(true)
    }

    pub(crate) fn check_public_keys(&self, used: Option<&LargestPrime>) -> Option<Finding> {
        let check = |key: &Option<Point>| match (
            key.as_ref().map(Point::on_equation),
            used.and_then(LargestPrime::exact),
        ) {
            (None, _) => Finding::unknown(
                "The text has a key in a form that cannot be read; give its coordinates, or a PUBLIC KEY \
                 block.",
            ),
            (Some(None), _) => {
                Finding::fail("The public key is the identity element, whose private key is 0.")
            }
            (Some(_), None) => {
                Finding::unknown("The public key is on the curve, but the subgroup's order is not known yet.")
            }
            (Some(point), Some(r)) if self.kills(r, point) => {
                Finding::pass("The public key is on the curve, and has the subgroup's order.")
            }
            (Some(_), Some(_)) => Finding::fail(
                "The public key is on the curve but outside the subgroup, so using it can give a private key away.",
            ),
        };
        let findings: Vec<_> = self.public_keys.iter().map(check).collect();
        Finding::worst(findings.clone()).or(findings.into_iter().next())
    }
}
