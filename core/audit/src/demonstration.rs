//! A weakness, shown by recovering a fresh secret.

use isoscope_algebra::error::Result;
use isoscope_algebra::observer::{Muted, Observer};
use isoscope_algebra::random::Random;
use isoscope_group::{Integer, LogOptions, Logarithm, Point, Timer};
use num_bigint::BigUint;
use num_traits::One;

use crate::{Audit, Subgroup};

/// A random point has a part of the order r with a chance of 1/2 at least.
const MAX_DRAWS: usize = 128;

/// A fresh key pair, and what the search made of its public half.
pub struct Demonstrated {
    pub base: Point,
    pub secret: Integer,
    pub public_key: Point,
    pub search: Logarithm,
    pub seconds: f64,
}

impl Audit {
    /// Draws a secret in the subgroup that is judged, and looks for it for this long. `None` while that subgroup's
    /// largest prime is not known.
    pub fn demonstrate(&self, seconds: f64, observer: &dyn Observer) -> Result<Option<Demonstrated>> {
        let Some((known, r)) = self.invariants.as_ref().zip(self.used.as_ref().and_then(Subgroup::prime))
        else {
            return Ok(None);
        };
        let natural = |value: BigUint| Integer(value.into());
        let powers = known.group.factorization.powers();
        let part = |is_in: &dyn Fn(&BigUint) -> bool| -> BigUint {
            powers.iter().filter(|power| is_in(&power.prime)).map(|power| power.value()).product()
        };
        let (multiple, smaller) = (part(&|prime| prime <= r), natural(part(&|prime| prime < r)));
        let has_order_r = |point: &Point| {
            !(point * &smaller).is_infinity() && (point * natural(multiple.clone())).is_infinity()
        };
        let generator = self.claims.point().map(|point| Ok(self.curve.known_point(point.clone())));
        let draw = || Ok(self.curve.random_point(None)? * natural(&known.group.order / &multiple));
        let mut candidates = generator.into_iter().chain(std::iter::repeat_with(draw).take(MAX_DRAWS));
        let Some(base) =
            candidates.find(|point: &Result<Point>| point.as_ref().map_or(true, has_order_r)).transpose()?
        else {
            return Ok(None);
        };
        let order = base.order_among(powers, &())?;
        let secret = natural(Random::fresh()?.below(&(&order - BigUint::one())) + 1u32);
        let public_key = &base * &secret;
        let mut options = LogOptions::default();
        (options.order, options.seconds) = (Some(natural(order)), Some(seconds));
        let timer = Timer::start(f64::INFINITY, observer);
        let search = public_key.search_log(&base, &options, &Muted(observer))?;
        Ok(Some(Demonstrated { base, secret, public_key, search, seconds: timer.elapsed() }))
    }
}
