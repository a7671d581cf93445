//! What our own benchmarks and generators need. This is not a stable interface.

use num_bigint::BigUint;

pub use isoscope_algebra::field::lanes::Operations;
use isoscope_algebra::field::lanes::on_scalar;
use isoscope_algebra::isogeny::modular;
pub use isoscope_algebra::random::Random;
use isoscope_csidh::keys::encoding::{Encoding, Written};
use isoscope_csidh::keys::params::NamedSet;
use isoscope_csidh::supersingular::{Context, Method, montgomery};
use isoscope_factoring::{Factorer, Factorization};

/// The total field operations for testing each `montgomery-le` key alone. Panics on an unknown set or a malformed key.
pub fn operations(params: &str, keys: &[String], method: Method) -> Operations {
    let set = NamedSet::find(params).expect("a named set").set();
    let decode =
        |key: &String| Encoding::MontgomeryLe.decode(&Written::Text(key.clone()), set).expect("a key");
    let coefficients: Vec<BigUint> = keys.iter().map(decode).collect();
    let context =
        &mut Context { prime: &set.prime, random: &mut Random::seeded(1), observer: &(), witnesses: false };
    on_scalar(set.prime.field.modulus(), |f| {
        montgomery::test_in(f, &coefficients, method, context).expect("nothing cancels it");
        f.operations()
    })
}

/// From now on `mark` hears of bytes that become secret (true) or public (false).
pub fn mark_secrets(mark: fn(&mut [u8], bool)) {
    isoscope_algebra::secret::MARK.get_or_init(|| mark);
}

/// The levels of the modular polynomials that are built in.
pub fn modular_levels() -> Vec<u32> {
    modular::levels().collect()
}

/// The file of each level, which is a prime above 3, computed afresh.
pub fn generate_modular(levels: &[u32]) -> Vec<Vec<u8>> {
    modular::generate::generate(levels).collect()
}

/// The distinct primes of a positive decimal number, rising.
pub fn prime_factors(number: &str) -> Vec<String> {
    let factorer =
        Factorer { backend: crate::Backend::fastest(), observer: &(), seconds_left: f64::INFINITY };
    let mut factorization = Factorization::new(&number.parse().expect("a decimal number"));
    while factorization.price(&factorer).is_some() {
        factorization.step(&factorer).expect("nothing cancels it");
    }
    factorization.powers().iter().map(|power| power.prime.to_string()).collect()
}
