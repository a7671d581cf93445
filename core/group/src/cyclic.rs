//! Orders, written once for the points of a curve and the units of a field.

use isoscope_algebra::curve::jacobian::JacobianCurve;
use isoscope_algebra::error::{At, Error, Result};
use isoscope_algebra::field::{Ring, Scalars, on_scalars};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_factoring::{Factorer, Factorization};
use num_bigint::BigUint;
use num_traits::One;

use crate::integers::invalid;
use crate::{Element, Field, Integer, Point, product};

/// A member of a finite abelian group, which is written as a product.
pub(crate) trait Member: Clone + Eq {
    fn times(&self, other: &Self) -> Self;
    fn power(&self, exponent: &BigUint, observer: &dyn Observer) -> Result<Self>;
    fn inverted(&self) -> Self;
    fn identity(&self) -> Self;
    fn is_identity(&self) -> bool;
    /// A word in which nearly all unequal members differ.
    fn fingerprint(&self) -> u64;
    fn field(&self) -> &Field;
    /// Lets the curve or the field keep what is known of the factors of the whole group's order.
    fn keep(&self, factorization: &Factorization);

    /// Each of the members, times this one.
    fn times_each(&self, members: &[Self]) -> Vec<Self> {
        members.iter().map(|member| member.times(self)).collect()
    }

    /// This one times each of the first `count` powers of `step`.
    fn progression(&self, step: &Self, count: usize) -> Vec<Self> {
        let (mut members, mut stride) = (vec![self.clone()], step.clone());
        while members.len() < count {
            let batch = [&members[..members.len().min(count - members.len())], &[stride.clone()]].concat();
            members.extend(stride.times_each(&batch));
            stride = members.pop().expect("the batch has the stride");
        }
        members
    }
}

impl Member for Point {
    fn times(&self, other: &Self) -> Self {
        self + other
    }

    fn power(&self, exponent: &BigUint, observer: &dyn Observer) -> Result<Self> {
        if exponent.is_one() {
            return Ok(self.clone());
        }
        Ok(self.curve().known_point(self.curve().equation().multiply_observed(
            &self.inner,
            exponent,
            observer,
        )?))
    }

    fn inverted(&self) -> Self {
        -self
    }

    fn identity(&self) -> Self {
        self.curve().infinity()
    }

    fn is_identity(&self) -> bool {
        self.is_infinity()
    }

    fn fingerprint(&self) -> u64 {
        let f = self.curve().field().f();
        self.inner.as_ref().map_or(0, |[x, y]| f.fingerprint(x) ^ f.fingerprint(y).rotate_left(32))
    }

    fn field(&self) -> &Field {
        self.curve().field()
    }

    fn keep(&self, factorization: &Factorization) {
        self.curve().keep(factorization);
    }

    /// Adds this point to each of the others. On a short equation the sums share one inversion.
    fn times_each(&self, points: &[Self]) -> Vec<Self> {
        let (curve, equation) = (self.curve(), self.curve().equation());
        if !curve.is_short() {
            return points.iter().map(|point| point + self).collect();
        }
        on_scalars!(&equation.field, |f| {
            let group = JacobianCurve { f, a: equation.load(f, &equation.ainvs[3]) };
            let points: Vec<_> = points.iter().map(|point| equation.load_point(f, &point.inner)).collect();
            let sums = group.sums(&points, &[equation.load_point(f, &self.inner)]);
            sums.into_iter().map(|sum| curve.known_point(equation.read_point(f, sum))).collect()
        })
    }
}

/// An element is a member of the group of units only if it is not 0.
impl Member for Element {
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn power(&self, exponent: &BigUint, observer: &dyn Observer) -> Result<Self> {
        checkpoint(observer)?;
        Ok(Self::new(self.field(), self.field().f().pow_vartime(self.value(), exponent)))
    }

    fn inverted(&self) -> Self {
        self.inverse().expect("a unit is not 0")
    }

    fn identity(&self) -> Self {
        Self::new(self.field(), self.field().f().one())
    }

    fn is_identity(&self) -> bool {
        *self.value() == self.field().f().one()
    }

    fn fingerprint(&self) -> u64 {
        self.field().f().fingerprint(self.value())
    }

    fn field(&self) -> &Field {
        self.field()
    }

    fn keep(&self, factorization: &Factorization) {
        self.field().keep(factorization);
    }
}

/// The member's order, if it divides the product of these. It is found by halves.
pub(crate) fn order_dividing<M: Member>(
    member: &M,
    powers: &[PrimePower],
    observer: &dyn Observer,
) -> Result<Option<Vec<PrimePower>>> {
    match powers {
        _ if member.is_identity() => Ok(Some(Vec::new())),
        [] => Ok(None),
        [PrimePower { prime, exponent }] => {
            let (last, known) = last_power(member, prime, *exponent, observer)?;
            let power = PrimePower { prime: prime.clone(), exponent: known + 1 };
            Ok(last.power(prime, observer)?.is_identity().then(|| vec![power]))
        }
        [PrimePower { exponent, .. }, ..] => {
            // The kernel of a long chain is often a power of the first prime alone.
            if *exponent > 32
                && let Some(found) = order_dividing(member, &powers[..1], observer)?
            {
                return Ok(Some(found));
            }
            let (low, high) = powers.split_at(powers.len() / 2);
            let Some(first) = order_dividing(&member.power(&product(high), observer)?, low, observer)? else {
                return Ok(None);
            };
            let second = order_dividing(&member.power(&product(&first), observer)?, high, observer)?;
            Ok(second.map(|second| [first, second].concat()))
        }
    }
}

/// The last member^(prime^k) for k below `bound` that is not the identity, and its k.
pub(crate) fn last_power<M: Member>(
    member: &M,
    prime: &BigUint,
    bound: u32,
    observer: &dyn Observer,
) -> Result<(M, u32)> {
    let (mut last, mut known, mut spare) = (member.clone(), 0, bound - 1);
    while spare > 0 {
        let half = spare.div_ceil(2);
        match last.power(&prime.pow(half), observer)? {
            power if power.is_identity() => spare = half - 1,
            power => (last, known, spare) = (power, known + half, spare - half),
        }
    }
    Ok((last, known))
}

/// A multiple of a member's order, with the factors that are known.
pub(crate) enum Multiple {
    /// The member's exact order.
    Exact(Vec<PrimePower>),
    /// The whole group's order. The curve or the field keeps the factors that are found.
    Group(Factorization),
    Other(Factorization),
}

impl Multiple {
    /// What a caller says is a multiple. It fails if that is false.
    pub(crate) fn claimed<M: Member>(member: &M, claim: &Integer, observer: &dyn Observer) -> Result<Self> {
        let multiple = claim.positive("the order").map_err(|error| error.at("/order"))?;
        if !member.power(multiple, observer)?.is_identity() {
            return Err(
                invalid("the order that was given is not a multiple of the base's order").at("/order")
            );
        }
        Ok(Self::Other(Factorization::new(multiple)))
    }

    /// The member's order. The factors that the member does without are not looked for, and those that are found outlast
    /// a cancellation.
    pub(crate) fn order_of<M: Member>(
        &mut self,
        member: &M,
        observer: &dyn Observer,
    ) -> Result<Vec<PrimePower>> {
        let (is_kept, multiple) = match self {
            Self::Exact(powers) => return Ok(powers.clone()),
            Self::Group(multiple) => (true, multiple),
            Self::Other(multiple) => (false, multiple),
        };
        let backend = member.field().settings().backend;
        loop {
            if let Some(powers) = order_dividing(member, multiple.powers(), observer)? {
                return Ok(powers);
            }
            if multiple.composites().is_empty() {
                return Err(Error::self_check("an element's order does not divide its group's order"));
            }
            while !multiple.step(&Factorer { backend, observer, seconds_left: observer.seconds_left() })? {}
            if is_kept {
                member.keep(multiple);
            }
        }
    }
}
