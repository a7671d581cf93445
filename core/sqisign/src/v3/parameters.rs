//! The three parameter sets, with p = c·2^f − 1.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use isoscope_algebra::field::lanes::fp2::{Coordinates, SparsePrime};
use num_bigint::BigUint;

use super::sign::Constants;

pub struct ParameterSet {
    pub name: &'static str,
    /// NIST's security level.
    pub level: u8,
    /// The c of p = c·2^f − 1.
    pub(super) cofactor: u32,
    /// The f of p = c·2^f − 1.
    pub(super) twos: u32,
    /// The challenge's length in bits, λ.
    pub(super) challenge_bits: u32,
    /// The length e of the response's chain.
    pub(super) chain_length: u32,
    pub private_key_length: usize,
    prime: OnceLock<SparsePrime>,
    signing: OnceLock<Constants>,
}

pub static PARAMETER_SETS: [ParameterSet; 3] = [
    ParameterSet {
        name: "SQIsign_p324_3",
        level: 1,
        cofactor: 3,
        twos: 324,
        challenge_bits: 128,
        chain_length: 196,
        private_key_length: 270,
        prime: OnceLock::new(),
        signing: OnceLock::new(),
    },
    ParameterSet {
        name: "SQIsign_p500_27",
        level: 3,
        cofactor: 27,
        twos: 500,
        challenge_bits: 192,
        chain_length: 302,
        private_key_length: 417,
        prime: OnceLock::new(),
        signing: OnceLock::new(),
    },
    ParameterSet {
        name: "SQIsign_p664_17",
        level: 5,
        cofactor: 17,
        twos: 664,
        challenge_bits: 256,
        chain_length: 400,
        private_key_length: 549,
        prime: OnceLock::new(),
        signing: OnceLock::new(),
    },
];

impl std::fmt::Debug for ParameterSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

impl ParameterSet {
    pub(super) fn prime(&self) -> &SparsePrime {
        self.prime.get_or_init(|| SparsePrime::new((BigUint::from(self.cofactor) << self.twos) - 1u32))
    }

    pub(super) fn signing(&self) -> &Constants {
        self.signing.get_or_init(|| Constants::new(self))
    }

    /// The length of the chain that follows an ideal.
    pub(super) fn ideal_chain_length(&self) -> u32 {
        self.twos - 2
    }

    pub fn p(&self) -> &BigUint {
        self.prime().p()
    }

    /// A basis has two bits more than the kernel that it gives.
    pub(super) fn response_bits(&self) -> u32 {
        self.chain_length + 2
    }

    /// The length of an element of F_p², in bytes.
    pub(super) fn element_length(&self) -> usize {
        2 * (self.twos + self.cofactor.ilog2() + 1).div_ceil(8) as usize
    }

    pub(super) fn entry_length(&self) -> usize {
        self.response_bits().div_ceil(8) as usize
    }

    pub(super) fn challenge_length(&self) -> usize {
        self.challenge_bits as usize / 8
    }

    pub fn key_length(&self) -> usize {
        self.element_length() + 1
    }

    pub fn signature_length(&self) -> usize {
        self.element_length() + 4 * self.entry_length() + self.challenge_length() + 2
    }

    /// The abscissas of the basis of order 2^f on A = 0. They are constants of the SQIsign team's specification.
    pub(super) fn fixed_basis(&self) -> [Coordinates; 2] {
        let bases: BTreeMap<&str, [&str; 2]> =
            serde_json::from_str(include_str!("../../data/fixed-bases.json")).expect("the file is sound");
        bases[self.name]
            .map(|text| hex::decode(text).ok().and_then(|bytes| self.decode(&bytes)).expect("it is sound"))
    }
}
