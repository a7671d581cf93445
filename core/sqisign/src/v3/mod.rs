//! SQIsign 3.0, the submission to the third round of NIST's process. `docs/sqisign.md` gives the steps. Signing is in
//! `sign`, and the rest is verification.
//!
//! ```text
//! E_key ──challenge──▶ E_chall × E_aux ──(2, 2)-chain──▶ E_com × E′
//! ```
//!
//! It is written once, on bundles. A batch has a signature in each lane, and one alone fills the lanes with its
//! own points and coordinates.

mod basis;
mod canonical;
mod challenge;
mod commitment;
mod format;
mod hint;
mod key;
mod matrix;
mod parameters;
mod passes;
mod sign;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use isoscope_algebra::curve::montgomery::{MontgomeryLine, XPoint};
use isoscope_algebra::field::Backend;
use isoscope_algebra::field::bundle::Bundles;
use isoscope_algebra::field::lanes::fp2::Fp2Lanes;
use shake::{ExtendableOutput, Shake256, Update};

use crate::survivors::Survivors;
pub use crate::theta::Flaw;
pub use format::Malformed;
pub use key::{KeyFlaw, ValidKey, check_keys};
pub use parameters::{PARAMETER_SETS, ParameterSet};
pub use sign::{Seed, generate, is_private_key, sign};

type Values<'a> = Bundles<'a, Fp2Lanes<'a>>;
type Line<'a> = MontgomeryLine<'a, Values<'a>>;
type Points<'a> = XPoint<Values<'a>>;

const UNWATCHED: &str = "nothing cancels it";

/// Why a signature is invalid whatever the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Key(Malformed),
    Signature(Malformed),
    /// The key's curve has j = 1728, so anyone can sign for it.
    BaseCurve,
    /// The key's basis gives no challenge of the right order.
    KeyOrder,
    Kernel(Flaw),
    /// The chain does not end on a product of two curves.
    NotSplit,
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        Self::Kernel(flaw)
    }
}

/// A signature that holds in all but its message, which the hash takes last.
pub struct Commitment {
    curve: Vec<u8>,
    hash: Shake256,
    challenge: Vec<u8>,
}

impl Commitment {
    fn new(key: &[u8], curve: Vec<u8>, challenge: Vec<u8>) -> Self {
        Self { hash: Shake256::default().chain(b"SQI").chain(key).chain(&curve), curve, challenge }
    }

    /// The bytes of the curve's coefficient A.
    pub fn curve(&self) -> &[u8] {
        &self.curve
    }

    pub fn absorb(&mut self, message: impl Read) -> io::Result<()> {
        crate::hash::absorb(&mut self.hash, message)
    }

    /// Sets the challenge to the hash of what was absorbed.
    fn draw_challenge(&mut self) {
        std::mem::take(&mut self.hash).finalize_xof_into(&mut self.challenge);
    }

    fn agrees_with(&self, other: &Self) -> bool {
        (&self.curve, &self.challenge) == (&other.curve, &other.challenge)
    }

    pub fn signs(mut self, message: impl Read) -> io::Result<bool> {
        let claimed = self.challenge.clone();
        self.absorb(message)?;
        self.draw_challenge();
        Ok(self.challenge == claimed)
    }
}

/// Whether the bytes are a signature in form, of any level.
pub fn is_signature(bytes: &[u8]) -> bool {
    // A file of zeros would be in form.
    !bytes.is_ascii() && PARAMETER_SETS.iter().any(|set| set.read_signature(bytes).is_ok())
}

/// For each key and signature, in order.
pub fn commitments(
    set: &ParameterSet,
    backend: Backend,
    items: &[[&[u8]; 2]],
) -> Vec<Result<Commitment, Refusal>> {
    let read = |[key, signature]: &[&[u8]; 2]| {
        let key = set.read_key(key).map_err(Refusal::Key)?;
        let signature = set.read_signature(signature).map_err(Refusal::Signature)?;
        if key::has_j_1728(set, &key) { Err(Refusal::BaseCurve) } else { Ok((key, signature)) }
    };
    // One alone takes about a quarter of a pass on eight lanes, and a third on four.
    let most_alone = if backend.lanes() > 4 { 3 } else { 2 };
    let outcomes = passes::run(set, backend, items.iter().map(read).collect(), most_alone, |f, inputs| {
        let mut survivors = Survivors::new(inputs.len());
        let curves = commitment::curves(f, set, inputs, &mut survivors).unwrap_or_default();
        let outcome = |lane: usize| match survivors.flaw(lane) {
            Some(refusal) => Err(refusal),
            None => Ok((set.encode(&curves[lane]), inputs[lane].1.challenge.clone())),
        };
        (0..inputs.len()).map(outcome).collect()
    });
    let commit = |key: &[u8], (curve, challenge)| {
        let mut bytes = Vec::new();
        format::write_integer(&mut bytes, &challenge, set.challenge_length());
        Commitment::new(key, curve, bytes)
    };
    outcomes
        .into_iter()
        .zip(items)
        .map(|(outcome, [key, _])| outcome.map(|found| commit(key, found)))
        .collect()
}
