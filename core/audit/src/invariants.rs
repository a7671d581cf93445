//! What the trace and a few factorisations show, each with its bounds while a composite is left.

use isoscope_algebra::error::Result;
use isoscope_algebra::field::Field;
use isoscope_counting::orders;
use isoscope_factoring::{Factorer, Factorization, TRIAL_BOUND};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::One;

use crate::subgroup::{Subgroup, factored};
use crate::weakness::{Bounds, LargestPrime, PairingSplit};

/// While the verdict waits for the order's factors, they get this many times the time of any other number.
const VERDICT_WEIGHT: f64 = 8.0;

/// The points of the curve, or of its twist.
pub struct Group {
    pub order: BigUint,
    pub factorization: Factorization,
}

impl Group {
    /// The order is split wherever that takes no factoring: at `divisors`, and by embedding degree.
    fn new(order: BigUint, field: &Field, divisors: &[BigUint]) -> Self {
        let mut factorization = factored(&order, divisors);
        let splits = factorization.composites().iter().map(|part| PairingSplit::new(field, &part.value));
        let moved: Vec<_> = splits.flat_map(|split| split.moved).collect();
        moved.iter().for_each(|(_, divisor)| factorization.try_divisor(divisor));
        Self { order, factorization }
    }

    /// The largest prime of the subgroup whose order has just the primes and composites that `is_part` takes.
    pub(crate) fn largest_prime_of(&self, is_part: impl Fn(&BigUint) -> bool) -> LargestPrime {
        let primes = self.factorization.powers().iter().map(|power| &power.prime);
        let composites = self.factorization.composites().iter().map(|composite| &composite.value);
        LargestPrime::among(primes.filter(|part| is_part(part)), composites.filter(|part| is_part(part)))
    }

    pub(crate) fn largest_prime(&self) -> LargestPrime {
        self.largest_prime_of(|_| true)
    }
}

pub struct Invariants {
    pub(crate) field: Field,
    pub trace: BigInt,
    pub error_log2: Option<i32>,
    pub group: Group,
    pub twist: Group,
    /// The twist's largest subgroup of prime order.
    pub(crate) twist_subgroup: Option<Subgroup>,
    /// The factors of 4q − t², or of 1 if that is 0.
    pub(crate) discriminant: Factorization,
    /// The factors that come with a listed curve of this order. Each is tried, and none is believed.
    pub(crate) shipped: Vec<BigUint>,
}

impl Invariants {
    /// The invariants of a curve with this trace. The numbers in `claimed` may divide its order.
    pub(crate) fn new(
        field: &Field,
        trace: BigInt,
        error_log2: Option<i32>,
        claimed: &[BigUint],
        shipped_factors: fn(&BigUint) -> Vec<BigUint>,
    ) -> Self {
        let [order, twist_order] = orders(field.q(), &trace).expect("the trace has been checked");
        let shipped = shipped_factors(&order);
        let divisors = [claimed, &shipped, std::slice::from_ref(field.p())].concat();
        let gap = (field.q() * 4u32 - trace.magnitude().pow(2)).max(BigUint::one());
        let mut discriminant = factored(&gap, &divisors).ignoring_squares();
        // 4q − t² is (2√q − t)(2√q + t).
        if field.degree().is_multiple_of(2) {
            let twice_root = field.p().pow(field.degree() as u32 / 2) * 2u32;
            discriminant.try_divisor(&(twice_root + trace.magnitude()));
        }
        let mut invariants = Self {
            field: field.clone(),
            trace,
            error_log2,
            group: Group::new(order, field, &divisors),
            twist: Group::new(twist_order, field, &divisors),
            twist_subgroup: None,
            discriminant,
            shipped,
        };
        invariants.update();
        invariants
    }

    fn update(&mut self) {
        let earlier = self.twist_subgroup.take();
        self.twist_subgroup =
            Some(Subgroup::new(self.twist.largest_prime(), &self.field, earlier, &self.shipped));
    }

    pub fn twist_subgroup(&self) -> &Subgroup {
        self.twist_subgroup.as_ref().expect("it is set from the start")
    }

    pub(crate) fn is_supersingular(&self) -> bool {
        self.trace.magnitude().is_multiple_of(self.field.p())
    }

    /// Takes the cheapest step that is left, if one is, and tells whether it found a factor.
    pub(crate) fn factor_further(
        &mut self,
        used: &mut Subgroup,
        factorer: &Factorer,
    ) -> Result<Option<bool>> {
        let weight = if used.r.exact().is_none() { VERDICT_WEIGHT } else { 1.0 };
        let others = [&mut self.twist.factorization, &mut self.discriminant].into_iter();
        let others =
            others.chain(used.wanted()).chain(self.twist_subgroup.as_mut().and_then(Subgroup::wanted));
        let wanted =
            [(1.0, &mut self.group.factorization)].into_iter().chain(others.map(|number| (weight, number)));
        let priced = wanted.filter_map(|(weight, number)| Some((weight * number.price(factorer)?, number)));
        let Some((_, cheapest)) = priced.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(None) };
        let has_split = cheapest.step(factorer)?;
        if has_split {
            self.update();
        }
        Ok(Some(has_split))
    }

    /// The composites of 4q − t² that are not known to be squares.
    pub fn discriminant_composites(&self) -> impl Iterator<Item = &BigUint> {
        let odd = self.discriminant.composites().iter().filter(|composite| composite.exponent % 2 == 1);
        odd.map(|composite| &composite.value)
    }

    fn gap(&self) -> BigUint {
        self.field.q() * 4u32 - self.trace.magnitude().pow(2)
    }

    /// |D|, for the fundamental D with t² − 4q = f²D. There is none if Frobenius is an integer.
    pub fn cm_discriminant(&self) -> Option<Bounds> {
        let odd = self.discriminant.powers().iter().filter(|power| power.exponent % 2 == 1);
        let mut least: BigUint = odd.map(|power| &power.prime).product();
        let mut most = least.clone();
        // A composite is no square, so some prime divides it an odd number of times.
        for composite in self.discriminant_composites() {
            least *= TRIAL_BOUND;
            most *= composite;
        }
        // An odd square is 1 modulo 4, so `most` has the residue of the squarefree part.
        let factor = if &most % 4u32 == 3u32.into() { 1u32 } else { 4 };
        (self.gap().bits() > 0).then(|| Bounds { least: least * factor, most: most * factor })
    }

    pub fn frobenius_conductor(&self) -> Option<BigUint> {
        Some((self.gap() / self.cm_discriminant()?.exact()?).sqrt())
    }
}
