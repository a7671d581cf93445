//! Frobenius and the multiples as isogenies, and the ring of an ordinary curve's endomorphisms.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::integer::primes::PrimePower;
use isoscope_algebra::integer::small_residue;
use isoscope_algebra::isogeny::graph::Graph;
use isoscope_algebra::isogeny::path::Path;
use isoscope_algebra::observer::Observer;
use isoscope_factoring::Factorization;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use crate::integers::{complete, invalid, prime_powers};
use crate::{Curve, Integer, Isogeny, MAX_FIELD_BITS, Model, Work};

/// The largest size of a degree or an order that a power of Frobenius may have.
const MAX_POWER_BITS: u64 = 128 * MAX_FIELD_BITS;

/// An ordinary curve's endomorphism ring, which is an order of an imaginary quadratic field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EndomorphismRing {
    /// The ring's discriminant: the quadratic field's discriminant times the square of the conductor.
    pub discriminant: Integer,
    /// The ring's conductor: its index in the maximal order.
    pub conductor: Integer,
}

fn admit_power(bits: u64, power: u32) -> Result<()> {
    let refusal = || {
        Error::new(
            ErrorCode::LimitExceeded,
            format!(
                "over this field, the limit on a power of Frobenius or on an extension's degree is {}",
                MAX_POWER_BITS / bits
            ),
        )
    };
    (bits * u64::from(power) <= MAX_POWER_BITS).then_some(()).ok_or_else(refusal)
}

/// The conductor of an order whose discriminant has these prime powers.
fn conductor(discriminant: &BigInt, powers: &[PrimePower]) -> Vec<PrimePower> {
    let halved = |PrimePower { prime, exponent }: &PrimePower| {
        let rest = discriminant / BigInt::from(prime.pow(exponent / 2 * 2));
        let keeps_four = *prime == 2u32.into() && small_residue(&rest, 4) > 1;
        PrimePower { prime: prime.clone(), exponent: exponent / 2 - u32::from(keeps_four) }
    };
    powers.iter().map(halved).filter(|power| power.exponent > 0).collect()
}

impl Curve {
    /// The trace t of Frobenius, whose characteristic polynomial is x² − tx + q. It counts the points if it must.
    pub fn trace(&self, observer: &dyn Observer) -> Result<Integer> {
        Ok(Integer(self.known_or_counted_trace(observer)?.clone()))
    }

    /// The number of points over the extension of this degree.
    pub fn order_over(&self, degree: u32, observer: &dyn Observer) -> Result<Integer> {
        Integer::from(degree).positive("the extension's degree")?;
        admit_power(self.field().bits(), degree)?;
        Ok(self.field().order().pow(degree) + 1
            - Integer(self.trace_over(self.known_or_counted_trace(observer)?, degree)))
    }

    /// The trace of a power of Frobenius, by the ladder of Lucas's sequence.
    pub(crate) fn trace_over(&self, trace: &BigInt, power: u32) -> BigInt {
        let q = BigInt::from(self.equation().q().clone());
        let (mut low, mut high, mut norm) = (BigInt::from(2), trace.clone(), BigInt::from(1));
        for bit in (0..u32::BITS - power.leading_zeros()).rev() {
            let middle = &low * &high - trace * &norm;
            (low, high, norm) = match power >> bit & 1 {
                0 => (&low * &low - &norm * 2, middle, &norm * &norm),
                _ => (middle, &high * &high - &norm * &q * 2, &norm * &norm * &q),
            };
        }
        low
    }

    /// The multiplication-by-n map, as an isogeny. n must not be 0.
    pub fn multiplication(&self, n: impl Into<Integer>) -> Result<Isogeny> {
        let Integer(n) = n.into();
        if n.is_zero() {
            return Err(invalid("multiplication by 0 is not an isogeny"));
        }
        let isogeny =
            Isogeny::onto(self, self, Path::identity(self.equation()).then_multiple(n.magnitude().clone()));
        if n.is_negative() { isogeny.negated() } else { Ok(isogeny) }
    }

    /// The Frobenius isogeny that raises each coordinate to the power p, `power` times. If `power` is the field's
    /// degree, it is the Frobenius endomorphism. Its codomain is in Weierstrass form, unless that is the curve itself.
    pub fn frobenius(&self, power: u32) -> Result<Isogeny> {
        admit_power(self.equation().p().bits(), power)?;
        let identity = Path::identity(self.equation());
        let path = if power == 0 { identity } else { identity.then_frobenius(power) };
        let codomain = match power.is_multiple_of(self.field().degree()) {
            true => self.clone(),
            false => self.isogenous(path.codomain().clone(), Model::Weierstrass),
        };
        Ok(Isogeny::onto(self, &codomain, path))
    }

    /// The ring of an ordinary curve's endomorphisms, for p > 3. Unless its discriminant is small, this factors t² − 4q,
    /// and takes the curve's height in the volcano of each prime whose square divides that (Kohel's thesis, 4.2).
    ///
    /// It fails where such a prime is too large for its isogenies to be found, and says what is left open.
    pub fn endomorphism_ring(&self, observer: &dyn Observer) -> Result<EndomorphismRing> {
        self.admit_characteristic()?;
        let frobenius = self.frobenius_discriminant(observer)?;
        if self.is_supersingular(observer)? {
            let detail = "the curve is supersingular, so its endomorphism ring is an order in a quaternion \
                algebra, and not in a quadratic field";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail));
        }
        if let Some(small) = self.small_discriminant(&frobenius) {
            let conductor = crate::product(&conductor(
                &small,
                &prime_powers(small.magnitude(), self.backend(), observer)?,
            ));
            return Ok(EndomorphismRing {
                discriminant: Integer(small),
                conductor: Integer::natural(conductor),
            });
        }
        let mut factorization = Factorization::new(frobenius.magnitude());
        complete(&mut factorization, self.backend(), observer)?;
        let (mut known, mut open) = (BigUint::from(1u32), BigUint::from(1u32));
        let powers = conductor(&frobenius, factorization.powers());
        for power in &powers {
            match self.height(&power.prime, observer)? {
                Some(height) => known *= power.prime.pow(power.exponent - height),
                None => open *= power.value(),
            }
        }
        let fundamental = frobenius / BigInt::from(crate::product(&powers).pow(2));
        if open.bits() > 1 {
            let detail = format!(
                "the endomorphism ring could not be determined: its CM field has discriminant \
                 {fundamental}, and its conductor is {known} times a divisor of {open}, whose prime \
                 factors are too large for isogenies of those degrees to be found"
            );
            return Err(Error::new(ErrorCode::LimitExceeded, detail));
        }
        Ok(EndomorphismRing {
            discriminant: Integer(fundamental * BigInt::from(known.pow(2))),
            conductor: Integer::natural(known),
        })
    }

    /// The ring's discriminant, if it is a small D whose class polynomial has j as a root. By Deuring, an ordinary
    /// curve then has that discriminant, unless p divides its conductor. That cannot be if D times a square is the
    /// discriminant of Frobenius.
    fn small_discriminant(&self, frobenius: &BigInt) -> Option<BigInt> {
        let (j, size) = (self.j_invariant(), frobenius.magnitude());
        let mut divisors = isoscope_counting::class_polynomials()
            .filter(|&(own, _)| small_residue(size, own) == 0 && (size / own).sqrt().pow(2) * own == *size);
        let is_root = |terms: Vec<BigInt>| {
            terms.into_iter().rfold(self.field().element(0), |sum, term| sum * &j + Integer(term)).is_zero()
        };
        divisors.find(|(_, terms)| is_root(terms())).map(|(own, _)| -BigInt::from(own))
    }

    /// The distance to the floor of a prime's volcano, or `None` if the prime is past the limits.
    fn height(&self, prime: &BigUint, observer: &dyn Observer) -> Result<Option<u32>> {
        let (field, settings) = (self.field(), self.field().settings());
        let is_within = |&degree: &u32| {
            degree <= 3
                || degree < 1 << 16
                    && settings.admit_neighbors(self.equation().p(), field.degree() as usize, degree).is_ok()
        };
        let Some(degree) = u32::try_from(prime).ok().filter(is_within) else { return Ok(None) };
        settings.admit(Work::Neighbors(field.tables(), degree))?;
        let graph =
            Graph { polynomials: field.polynomials(observer), degree, trace: &self.trace_modulo(observer) };
        graph
            .height_of(&self.equation().short(field.f()))?
            .map(Some)
            .ok_or_else(|| Error::self_check("a volcano has no floor"))
    }
}
