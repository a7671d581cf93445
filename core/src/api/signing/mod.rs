//! SQIsign's private keys. They are no [`Request`](crate::Request), since they must never travel as JSON.

mod checked;
mod hedge;
#[cfg(test)]
mod tests;

use std::io::{self, Cursor, Read, Seek};

use isoscope_algebra::error::{At, Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::observer::{Observer, checkpoint};
use isoscope_algebra::random::Random;
use isoscope_algebra::wiping;
use isoscope_sqisign::Level;
use isoscope_sqisign::signature::{self, Kind};
use isoscope_sqisign::v3::{self, ParameterSet, Seed};
use zeroize::Zeroizing;

use super::signature::lengths::{Part, not_a_private_key, set_of_private_length};
use super::signature::version_3::find;
use super::{Engine, Message, Secret, jobs};

/// A private key of SQIsign 3.0, or of Onuki and Nakagawa's research variant, which no other program reads.
///
/// Making and using one is not constant-time. Do neither where another can measure the time, the cache or the power:
/// on a shared machine, or in a service that signs on request. Name [`WipingAllocator`](crate::WipingAllocator) as the
/// program's allocator, so that what signing frees is wiped.
///
/// ```
/// use isoscope_core::{Engine, Key, Message, SignatureRequest, SigningKey};
///
/// let (key, message) = (SigningKey::generate_for("SQIsign_p324_3")?, Message::new(b"Hello"));
/// let signature = Key::from_bytes(key.sign(&message)?);
/// let request = SignatureRequest::new(Key::from_bytes(key.public_key()), signature, message);
/// assert!(Engine::default().run(&request)?.valid);
/// # Ok::<(), isoscope_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SigningKey {
    scheme: Scheme,
    backend: Backend,
    public: Vec<u8>,
    secret: Secret,
}

#[derive(Clone, Copy, Debug)]
enum Scheme {
    Version3(&'static ParameterSet),
    Research { level: u8 },
}

impl SigningKey {
    /// Generates a key of SQIsign 3.0, for `SQIsign_p324_3`, `SQIsign_p500_27` or `SQIsign_p664_17`, on the fastest
    /// back end.
    pub fn generate_for(params: &str) -> Result<Self> {
        Ok(Engine::default().generate_signing_keys(params, 1, &())?.swap_remove(0))
    }

    /// Generates a key of the research variant, at level 1, 3 or 5, on the fastest back end.
    pub fn generate(level: u8) -> Result<Self> {
        Engine::default().generate_signing_key(level)
    }

    /// Reads a key from the bytes that [`secret`](Self::secret) gave, on the fastest back end. A damaged key is
    /// refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Engine::default().signing_key(bytes)
    }

    /// The name of the key's parameter set of SQIsign 3.0, or `None` for the research variant.
    pub fn params(&self) -> Option<&'static str> {
        match self.scheme {
            Scheme::Version3(set) => Some(set.name),
            Scheme::Research { .. } => None,
        }
    }

    /// The private key's bytes, which identify its scheme and level.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// The public key's bytes, which identify its scheme and level.
    pub fn public_key(&self) -> &[u8] {
        &self.public
    }

    /// A fresh signature, which has been verified.
    pub fn sign(&self, message: &Message) -> Result<Vec<u8>> {
        Ok(self.sign_all(std::slice::from_ref(message), &())?.swap_remove(0))
    }

    /// A signature of each message, in order. SQIsign 3.0 signs up to eight at once, in the lanes of a vector.
    pub fn sign_all(&self, messages: &[Message], observer: &dyn Observer) -> Result<Vec<Vec<u8>>> {
        let most = if self.params().is_some() { self.backend.lanes() } else { 1 };
        jobs::run(messages, self.backend, most, observer, |messages, observer| {
            checkpoint(observer)?;
            let random = &mut Random::fresh()?;
            match self.scheme {
                Scheme::Version3(set) => {
                    let readers = messages.iter().map(|message| message.bytes().map(Cursor::new));
                    let mut readers = readers.collect::<Result<Vec<_>>>()?;
                    hedge::sign(set, self, &mut readers, random).map_err(|_| not_verified())
                }
                Scheme::Research { level } => {
                    let level = find_level(level, self.backend)?;
                    let sign = |message: &Message| {
                        signature::sign(level, self.secret.as_bytes(), &message.digest(), random)
                    };
                    wiping::scope(|| messages.iter().map(sign).collect())
                }
            }
        })
    }

    /// A signature of all that is left in a reader, of any length. SQIsign 3.0 reads it twice, and fails if it changes.
    pub fn sign_reader(&self, message: impl Read + Seek) -> io::Result<Vec<u8>> {
        let Scheme::Version3(set) = self.scheme else {
            return self.sign(&Message::read(message)?).map_err(io::Error::other);
        };
        let random = &mut Random::fresh().map_err(|cause| io::Error::other(Error::from(cause)))?;
        Ok(hedge::sign(set, self, &mut [message], random)?.swap_remove(0))
    }

    /// Whether the bytes have the form of a signature, of any scheme and by anyone.
    #[doc(hidden)]
    pub fn is_signature(bytes: &[u8]) -> bool {
        signature::is_signature(bytes) || v3::is_signature(bytes)
    }

    /// The lengths of a private key, a public key and a signature of SQIsign 3.0, in bytes.
    #[doc(hidden)]
    pub fn lengths(params: &str) -> Result<[usize; 3]> {
        find(params).map(|set| [set.private_key_length, Part::Key.length(set), Part::Signature.length(set)])
    }

    fn of_version_3(set: &'static ParameterSet, backend: Backend, bytes: Zeroizing<Vec<u8>>) -> Self {
        Self {
            scheme: Scheme::Version3(set),
            backend,
            public: bytes[..set.key_length()].to_vec(),
            secret: Secret(bytes),
        }
    }
}

impl Engine {
    /// Generates `count` keys of SQIsign 3.0, from the system's generator. A vector makes up to eight at once.
    pub fn generate_signing_keys(
        &self,
        params: &str,
        count: usize,
        observer: &dyn Observer,
    ) -> Result<Vec<SigningKey>> {
        let (set, backend) = (find(params)?, self.backend());
        self.limits().admit_batch(count, "count")?;
        jobs::run(&vec![(); count], backend, backend.lanes(), observer, |part, observer| {
            checkpoint(observer)?;
            let mut seeds = Zeroizing::new(vec![[0; _]; part.len()]);
            Random::fresh()?.fill(seeds.as_flattened_mut());
            keys_of_seeds(set, backend, &seeds)
        })
    }

    /// Generates a key of the research variant as [`SigningKey::generate`] does, on this engine's back end.
    pub fn generate_signing_key(&self, level: u8) -> Result<SigningKey> {
        let (level, random) = (find_level(level, self.backend())?, &mut Random::fresh()?);
        self.signing_key(&wiping::scope(|| signature::generate(level, random))?)
    }

    /// Reads a private key as [`SigningKey::from_bytes`] does, on this engine's back end.
    pub fn signing_key(&self, bytes: &[u8]) -> Result<SigningKey> {
        let refused = |cause: String| {
            Error::new(ErrorCode::InvalidPrivateKey, format!("this is not a private key of SQIsign: {cause}"))
        };
        let backend = self.backend();
        if let Some(set) = set_of_private_length(bytes.len()) {
            return checked::once(bytes, || v3::is_private_key(set, backend, bytes))
                .then(|| SigningKey::of_version_3(set, backend, bytes.to_vec().into()))
                .ok_or_else(|| {
                    refused(format!("it has the length of a private key of {}, but is damaged", set.name))
                });
        }
        let level = signature::level_of(Kind::Private, bytes)
            .map_err(|cause| refused(not_a_private_key(bytes, cause)))?;
        let found = find_level(level, backend)?;
        let public = wiping::scope(|| signature::public_key(found, bytes))
            .ok_or_else(|| refused("it is damaged".into()))?;
        Ok(SigningKey {
            scheme: Scheme::Research { level },
            backend,
            public,
            secret: Secret(bytes.to_vec().into()),
        })
    }

    /// A key and a signature from raw seeds, for NIST's known answers alone. A seed that signs twice gives the key away.
    #[doc(hidden)]
    pub fn known_answer(
        &self,
        params: &str,
        [of_key, of_signature]: [Seed; 2],
        message: &[u8],
    ) -> Result<(SigningKey, Vec<u8>)> {
        let set = find(params)?;
        let key = keys_of_seeds(set, self.backend(), &[of_key])?.swap_remove(0);
        let absorb = &mut |_, hash: &mut v3::Commitment| hash.absorb(message).is_ok();
        let signature =
            v3::sign(set, self.backend(), key.secret.as_bytes(), &[of_signature], absorb).swap_remove(0);
        Ok((key, signature.ok_or_else(not_verified)?))
    }
}

fn keys_of_seeds(set: &'static ParameterSet, backend: Backend, seeds: &[Seed]) -> Result<Vec<SigningKey>> {
    let key = |bytes: Option<_>| Some(SigningKey::of_version_3(set, backend, bytes?));
    let keys: Option<_> = v3::generate(set, backend, seeds).into_iter().map(key).collect();
    keys.ok_or_else(|| Error::self_check("the search for a private key ended without finding one"))
}

fn not_verified() -> Error {
    Error::self_check("signing gave no signature that verifies")
}

fn find_level(level: u8, backend: Backend) -> Result<&'static Level> {
    Level::new(level, backend).ok_or_else(|| unknown_level(level))
}

pub(super) fn unknown_level(level: u8) -> Error {
    Error::new(ErrorCode::UnknownParams, format!("there is no level {level}; use 1, 3 or 5")).at("/level")
}
