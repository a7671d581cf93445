//! What our own benchmarks and generators need. This is not a stable interface.

use num_bigint::BigUint;

use crate::field::PrimeField;
use crate::field::counting::Counting;
pub use crate::field::counting::Operations;
use crate::field::dispatch::{Job, on_scalar};
use crate::isogeny::modular;
use crate::keys::encoding::{Encoding, Written};
use crate::keys::params::NamedSet;
use crate::random::Random;
use crate::supersingular::montgomery::InLanes;
use crate::supersingular::{Context, Method};

/// The total for testing each `montgomery-le` key alone. Panics on an unknown set or a malformed key.
pub fn operations(params: &str, keys: &[String], method: Method) -> Operations {
    let set = NamedSet::find(params).expect("a named set").set();
    let decode =
        |key: &String| Encoding::MontgomeryLe.decode(&Written::Text(key.clone()), set).expect("a key");
    let coefficients: Vec<BigUint> = keys.iter().map(decode).collect();
    let context =
        &mut Context { prime: &set.prime, random: &mut Random::seeded(1), observer: &(), witnesses: false };
    on_scalar(&set.prime.modulus, Counted(InLanes { coefficients: &coefficients, method, context }))
}

struct Counted<J>(J);

impl<J: Job> Job for Counted<J> {
    type Output = Operations;

    fn run<F: PrimeField>(self, f: &F) -> Operations {
        let counting = Counting::new(f);
        self.0.run(&counting);
        counting.operations()
    }
}

/// From now on `mark` hears of bytes that become secret (true) or public (false).
pub fn mark_secrets(mark: fn(&mut [u8], bool)) {
    crate::secret::MARK.get_or_init(|| mark);
}

/// The levels of the modular polynomials that are built in.
pub fn modular_levels() -> Vec<u32> {
    modular::levels().collect()
}

/// The file of each level, which is a prime above 3, computed afresh.
pub fn generate_modular(levels: &[u32]) -> Vec<Vec<u8>> {
    modular::generate::generate(levels).collect()
}
