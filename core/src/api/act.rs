//! The group action of any exponents. It is no route of the service, since exponents may be a private key.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::engine::{Sealed, Token};
use super::{Engine, Integer, Key, KeyOptions, Limits, Params, Request, cost, json};
use isoscope_algebra::error::At;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::observer::{Muted, Observer};
use isoscope_csidh::exchange::action::{ActionInput, act_freely};
use isoscope_csidh::exchange::degrees::{DEGREE_BOUND, Degrees};
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::params::ParameterSet;

/// Which curve does the CSIDH group action with these exponents lead to?
///
/// Its time gives the exponents away. For private keys, use a [`KeyExchange`](crate::KeyExchange).
///
/// ```
/// use isoscope_core::{ActRequest, Engine};
///
/// let answer = Engine::default().run(&ActRequest::new("toy-419", [2, 3, 4]))?;
/// assert_eq!(answer.montgomery_a.to_string(), "404");
/// # Ok::<(), isoscope_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ActRequest {
    /// The parameter set.
    pub params: Params,
    /// The exponents: one for each prime factor of p + 1 below 4096, in rising order of the primes. The prime 2 has one
    /// only if p ≡ 7 (mod 8). A positive exponent steps along a kernel that has points over F_p. Each is at most 32,767
    /// in absolute value.
    pub exponents: Vec<Integer>,
    /// The curve to start from, as the coefficient of any valid public key; the base curve by default.
    #[serde(default, deserialize_with = "json::present")]
    pub from: Option<Integer>,
}

/// The curve that an action reaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ActAnswer {
    /// The resulting curve's coefficient A, in the parameter set's key model.
    pub montgomery_a: Integer,
}

impl ActRequest {
    /// A request to apply `exponents` to the base curve.
    pub fn new(params: impl Into<Params>, exponents: impl IntoIterator<Item = i64>) -> Self {
        Self {
            params: params.into(),
            exponents: exponents.into_iter().map(Integer::from).collect(),
            from: None,
        }
    }

    fn read_exponents(&self, degrees: &Degrees, limits: &Limits) -> Result<Vec<i16>> {
        if self.exponents.len() != degrees.primes.len() {
            return Err(wrong_count(self.exponents.len(), &degrees.primes).at("/exponents"));
        }
        let read = |(index, exponent): (usize, &Integer)| {
            let pointer = format!("/exponents/{index}");
            let value = exponent.evaluate(limits, &pointer)?.to_i16().filter(|&value| value != i16::MIN);
            let detail = format!("an exponent's absolute value must be at most {}", i16::MAX);
            value.ok_or_else(|| Error::new(ErrorCode::LimitExceeded, detail).at(&pointer))
        };
        self.exponents.iter().enumerate().map(read).collect()
    }

    fn start(&self, set: &ParameterSet, engine: &Engine, observer: &dyn Observer) -> Result<BigUint> {
        let Some(from) = &self.from else { return Ok(set.base.clone()) };
        let coefficient = from.element(set.prime.p(), engine.limits(), "/from")?;
        let options =
            KeyOptions { encoding: Encoding::Integer, strict: false, ..KeyOptions::new(self.params.clone()) };
        let key = Key::from(coefficient.to_string());
        let verdict = engine.validator(&options)?.check_observed(&[key], &Muted(observer))?.swap_remove(0);
        if let (Some(reason), Some(detail)) = (verdict.reason, verdict.detail) {
            let detail = format!("the action cannot start from this curve ({reason}): {detail}");
            return Err(Error::new(ErrorCode::InvalidPublicKey, detail).at("/from"));
        }
        Ok(coefficient)
    }
}

fn wrong_count(given: usize, primes: &[u32]) -> Error {
    let wanted = match primes {
        [] => format!("none, since p + 1 has no odd prime factor below {DEGREE_BOUND}"),
        [prime] => format!("one, for the prime {prime}"),
        [first, second, third, _, _, .., last] => {
            format!("{}, for the primes {first}, {second}, {third}, ..., {last}", primes.len())
        }
        _ => {
            let names: Vec<_> = primes.iter().map(u32::to_string).collect();
            format!("{}, for the primes {}", primes.len(), names.join(", "))
        }
    };
    Error::new(
        ErrorCode::InvalidRequest,
        format!("wrong number of exponents: the list has {given}, and this set takes {wanted}"),
    )
}

impl Sealed for ActRequest {
    fn from_json(json: &[u8], _: &Limits) -> Result<Self> {
        json::parse(json)
    }

    fn seconds(&self, engine: &Engine) -> Result<f64> {
        if self.params.is_x25519() {
            let detail = "x25519 has no group action; name a CSIDH set, or give a prime";
            return Err(Error::new(ErrorCode::MethodNotApplicable, detail).at("/params"));
        }
        let modulus = self.params.modulus(engine.limits())?;
        let degrees = Degrees::new(&modulus.p);
        // What is wrong with the prime comes first, and only the answer tests that.
        let exponents = self.read_exponents(&degrees, engine.limits()).unwrap_or_default();
        let step = |(&exponent, &prime): (&i16, &u32)| {
            f64::from(exponent).abs() * (20.0 * modulus.p.bits() as f64 + 8.0 * f64::from(prime))
        };
        let products = exponents.iter().zip(&degrees.primes).map(step).sum();
        Ok(modulus.primality_seconds() + cost::scalar_seconds(products, &modulus.p))
    }
}

impl Request for ActRequest {
    type Answer = ActAnswer;

    fn answer(&self, engine: &Engine, observer: &dyn Observer, _: Token) -> Result<ActAnswer> {
        let set = self.params.resolve(engine.limits())?;
        let degrees = Degrees::new(set.prime.p());
        let exponents = self.read_exponents(&degrees, engine.limits())?.into();
        let task = ActionInput { exponents, start: self.start(&set, engine, observer)? };
        let image = act_freely(engine.backend(), &set, &degrees, task, observer)?;
        let coefficient = Encoding::MontgomeryLe
            .decode(&Written::Bytes(image.to_vec()), &set)
            .map_err(|_| Error::self_check("an action's result is unreadable"))?;
        Ok(ActAnswer { montgomery_a: Integer::decimal(&coefficient) })
    }
}
