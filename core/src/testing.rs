//! What the tests share: seeds, and brute force as the source of truth.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn proptest_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(419), failure_persistence: None, ..Config::default() }
}
