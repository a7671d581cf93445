//! Verifying any number of signatures of one scheme.

use std::io::{self, Read};

use isoscope_algebra::error::Result;
use isoscope_algebra::field::Backend;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::threads;
use isoscope_sqisign::v3::{PARAMETER_SETS, ParameterSet};

use super::lengths::Part;
use super::{Message, SignatureAnswer, SignedMessage, bytes, research, version_3};
use crate::api::{Engine, Key, jobs};

/// Enough to fill lanes after the unreadable ones leave, and few enough to be cancelled soon.
const MAX_VECTORS_A_JOB: usize = 4;

/// Verifies signatures of SQIsign. Version 3.0 is a candidate in NIST's process, and not yet a standard. Its
/// signatures are malleable, so their bytes must not serve as an identifier.
///
/// ```
/// use isoscope_core::{Engine, Key, SignatureReason};
///
/// let verifier = Engine::default().signature_verifier(Some("SQIsign_p324_3"))?;
/// let key = Key::from_bytes([0; 83]);
/// let answer = verifier.check_reader(&key, &Key::from_bytes([0; 199]), &b"Hello"[..])?;
/// assert_eq!(answer.reason, Some(SignatureReason::MalformedSignature));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SignatureVerifier {
    backend: Backend,
    /// The parameter set of all keys, or `None` if each key decides its own scheme.
    set: Option<&'static ParameterSet>,
}

impl Engine {
    /// A verifier for a parameter set of SQIsign 3.0: `SQIsign_p324_3`, `SQIsign_p500_27` or `SQIsign_p664_17`. With
    /// none, each public key decides: it belongs to one of these sets, or to Onuki and Nakagawa's research variant,
    /// which no other program reads.
    pub fn signature_verifier(&self, params: Option<&str>) -> Result<SignatureVerifier> {
        Ok(SignatureVerifier { backend: self.backend(), set: params.map(version_3::find).transpose()? })
    }
}

impl SignatureVerifier {
    /// The name of the verifier's parameter set of SQIsign 3.0, if one was named.
    pub fn params(&self) -> Option<&'static str> {
        self.set.map(|set| set.name)
    }

    /// The parameter set of SQIsign 3.0 whose public keys have this one's length.
    pub fn params_of(public_key: &Key) -> Option<&'static str> {
        set_of(public_key).map(|set| set.name)
    }

    fn set_for(&self, public_key: &Key) -> Option<&'static ParameterSet> {
        self.set.or_else(|| set_of(public_key))
    }

    fn conclude(&self, set: &ParameterSet, answer: SignatureAnswer) -> SignatureAnswer {
        SignatureAnswer { params: self.set.is_none().then(|| set.name.into()), ..answer }
    }

    /// Verifies signatures, and answers in their order. Pass many at once: a vector holds up to eight, whatever their
    /// keys.
    pub fn check(&self, items: &[SignedMessage]) -> Result<Vec<SignatureAnswer>> {
        self.check_observed(items, &())
    }

    /// Verifies signatures as [`check`](Self::check) does, reporting to an observer that can cancel the work.
    pub fn check_observed(
        &self,
        items: &[SignedMessage],
        observer: &dyn Observer,
    ) -> Result<Vec<SignatureAnswer>> {
        let has_lanes = items.iter().all(|item| self.set_for(&item.public_key).is_some());
        let most = if has_lanes { MAX_VECTORS_A_JOB * self.backend.lanes() } else { 1 };
        jobs::run(items, self.backend, most, observer, |items, observer| {
            checkpoint(observer)?;
            self.check_job(items)
        })
    }

    /// Verifies the signature of one message of any length, from a reader. Version 3.0 reads the message last, and only
    /// if every other check passes.
    pub fn check_reader(
        &self,
        public_key: &Key,
        signature: &Key,
        message: impl Read,
    ) -> io::Result<SignatureAnswer> {
        let Some(set) = self.set_for(public_key) else {
            return Ok(research::verify(
                self.backend,
                public_key,
                signature,
                &Message::read(message)?.digest(),
            ));
        };
        let commitment = version_3::commitments(set, self.backend, &[[public_key, signature]]).swap_remove(0);
        Ok(self.conclude(set, version_3::conclude(set, commitment, message)?))
    }

    fn check_job(&self, items: &[SignedMessage]) -> Result<Vec<SignatureAnswer>> {
        let names: Vec<_> =
            items.iter().map(|item| self.set_for(&item.public_key).map(|set| set.name)).collect();
        let mut answers = vec![None; items.len()];
        for set in &PARAMETER_SETS {
            let places: Vec<_> = (0..items.len()).filter(|&place| names[place] == Some(set.name)).collect();
            let pairs: Vec<_> =
                places.iter().map(|&place| [&items[place].public_key, &items[place].signature]).collect();
            for (place, commitment) in
                places.into_iter().zip(version_3::commitments(set, self.backend, &pairs))
            {
                let answer = version_3::conclude(set, commitment, items[place].message.bytes()?);
                answers[place] = Some(self.conclude(set, answer.expect("a slice can be read")));
            }
        }
        let of_research = |item: &SignedMessage| {
            research::verify(self.backend, &item.public_key, &item.signature, &item.message.digest())
        };
        Ok(answers
            .into_iter()
            .zip(items)
            .map(|(answer, item)| answer.unwrap_or_else(|| of_research(item)))
            .collect())
    }

    pub(super) fn seconds<'a>(&self, keys: impl ExactSizeIterator<Item = &'a Key>) -> f64 {
        let each_thread = keys.len().div_ceil(threads::count());
        let as_if_all = |key: &Key| match self.set_for(key) {
            Some(set) => version_3::seconds(set, self.backend, Part::Signature, each_thread),
            None => each_thread as f64 * research::seconds(key),
        };
        keys.take(if self.set.is_some() { 1 } else { usize::MAX }).map(as_if_all).fold(0.0, f64::max)
    }
}

fn set_of(public_key: &Key) -> Option<&'static ParameterSet> {
    Part::Key.set_of_length(bytes(&public_key.0).ok()?.len())
}
