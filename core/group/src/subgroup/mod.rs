//! A curve's subgroup of prime order, and the exact test that a public key lies in it. Each key takes one lane.
//!
//! A point and its opposite have one verdict, so no test needs the coordinate that a compressed key leaves out.

pub(crate) mod bls12;
mod descent;
mod fields;
mod verdicts;

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::field::lanes::on_lanes;
use isoscope_algebra::field::quadratic::Quadratic;
use isoscope_algebra::integer::hasse_width;
use isoscope_algebra::observer::{Muted, Observer, checkpoint};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::{Curve, Fault, Integer, Parts, Point};
use bls12::Endomorphism;
use descent::Descent;
use verdicts::Line;

/// With a cofactor of 8, none of this many abscissas serves with a chance of 2^-24.
const MAX_SMALL_ABSCISSA: u32 = 256;

/// The points of a prime order r, on a curve whose cofactor r does not divide.
pub struct PrimeSubgroup {
    curve: Curve,
    order: BigUint,
    cofactor: BigUint,
    line: Line,
    test: Test,
}

/// What shows that a point of the curve is in the subgroup.
enum Test {
    /// No test is needed, since the cofactor is 1.
    Nothing,
    Endomorphism(Endomorphism),
    Descent(Descent),
    /// A ladder shows that the subgroup's order times the point is the identity.
    Ladder,
}

impl PrimeSubgroup {
    /// Checks that the order is a prime that divides the curve's, with this cofactor if one is given. An error points to
    /// `/curve`, `/subgroup_order` or `/cofactor`.
    pub fn checked(
        curve: &Curve,
        order: BigUint,
        cofactor: Option<BigUint>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let refuse = |detail: &str, pointer| Err(Error::new(ErrorCode::InvalidRequest, detail).at(pointer));
        let (q, observer) = (curve.field().tables().q(), &Muted(observer));
        if curve.field().tables().p().bits() <= 2 {
            return Err(
                Error::new(ErrorCode::MethodNotApplicable, "validating a point needs p above 3").at("/curve")
            );
        }
        if !order.bit(0) || order.bits() > q.bits() + 1 || !Integer::natural(order.clone()).is_prime() {
            return refuse(
                "the subgroup's order must be an odd prime that divides the curve's number of points",
                "/subgroup_order",
            );
        }
        // Hasse's interval has room for only one multiple of a large order.
        let points = match &cofactor {
            Some(cofactor) => cofactor * &order,
            None if order > hasse_width(q) * 2u32 => (q + 1u32 + hasse_width(q)) / &order * &order,
            None => curve.order_observed(observer)?.0.into_parts().1,
        };
        if !(&points % &order).is_zero() || !curve.has_order(Integer::natural(points.clone()), observer)? {
            return match cofactor {
                Some(_) => refuse(
                    "the subgroup's order times the cofactor is not the curve's number of points",
                    "/cofactor",
                ),
                None => refuse(
                    "the subgroup's order does not divide the curve's number of points",
                    "/subgroup_order",
                ),
            };
        }
        let cofactor = points / &order;
        if (&cofactor % &order).is_zero() {
            let detail = "the subgroup's order divides the cofactor too, so a key's order would not show \
                whether it lies in the subgroup";
            return refuse(detail, "/subgroup_order");
        }
        Self::of_known(curve, order, cofactor, observer)
    }

    /// The subgroup, for an order and a cofactor that are known to pass [`Self::checked`].
    pub fn of_known(
        curve: &Curve,
        order: BigUint,
        cofactor: BigUint,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let test = if cofactor.is_one() {
            Test::Nothing
        } else if let Some(descent) = Descent::new(curve, &cofactor) {
            Test::Descent(descent)
        } else {
            Endomorphism::new(curve, &order, &cofactor, observer)?.map_or(Test::Ladder, Test::Endomorphism)
        };
        Ok(Self { curve: curve.clone(), order, cofactor, line: Line::new(curve), test })
    }

    /// The curve that the subgroup lies in.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The subgroup's prime order r.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    /// For each key, why it is not a point of the subgroup's order.
    pub fn judge(
        &self,
        backend: Backend,
        keys: &[Parts],
        observer: &dyn Observer,
    ) -> Result<Vec<Option<Fault>>> {
        let field = self.curve.field().tables();
        let backend = if keys.len() == 1 { Backend::Portable } else { backend };
        let is_complex = matches!(field.polynomial(), [one, zero] if one.is_one() && zero.is_zero());
        match field.degree() {
            1 => on_lanes(backend, field.modulus(), |f| verdicts::judge(self, f, keys, observer)),
            2 if is_complex => on_lanes(backend, field.modulus(), |f| {
                verdicts::judge(self, &Quadratic::new(f), keys, observer)
            }),
            _ => verdicts::judge(self, field.general(), keys, observer),
        }
    }
}

impl Curve {
    /// A point whose order is this prime, which must divide the number of `points`. It has the least positive x, as in
    /// RFC 7748, unless the cofactor is so large that no small x serves.
    #[doc(hidden)]
    pub fn point_of_order(
        &self,
        prime: &BigUint,
        points: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Point> {
        let field = self.field();
        let times =
            |point: &Point, k: &BigUint| point.multiply_observed(Integer::natural(k.clone()), observer);
        let lifted =
            |x| checkpoint(observer).and_then(|()| self.lift_x(x)).map(|points| points.into_iter().next());
        let abscissas = if *points <= prime * MAX_SMALL_ABSCISSA / 16u32 { MAX_SMALL_ABSCISSA } else { 0 };
        for x in 1..=abscissas {
            if let Some(point) = lifted(field.element(x))?.filter(|point| !point.is_infinity())
                && times(&point, prime)?.is_infinity()
            {
                return Ok(point);
            }
        }
        let mut rest = points.clone();
        while (&rest % prime).is_zero() {
            rest /= prime;
        }
        // The codes go down from q, since the points over a subfield may all have another order.
        let mut code = field.tables().q().clone();
        while !code.is_zero() {
            code -= 1u32;
            let Some(point) = lifted(field.element_of_code(&code))? else { continue };
            let mut point = times(&point, &rest)?;
            for _ in 0..points.bits() {
                match times(&point, prime)? {
                    _ if point.is_infinity() => break,
                    next if next.is_infinity() => return Ok(point),
                    next => point = next,
                }
            }
        }
        Err(Error::new(
            ErrorCode::MethodNotApplicable,
            "no point of that order has coordinates in this model",
        ))
    }
}
