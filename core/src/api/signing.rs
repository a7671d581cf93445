//! SQIsign's private keys. They are no [`Request`](crate::Request), since they must never travel as JSON.

use super::ideal::unknown_level;
use super::{Engine, Message, Secret};
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::field::Backend;
use isoscope_algebra::random::Random;
use isoscope_sqisign::Level;
use isoscope_sqisign::signature::{self, Kind};

/// A private key of Onuki and Nakagawa's research variant of SQIsign.
///
/// It is not constant-time, and not compatible with the NIST submission.
///
/// ```
/// use isoscope_core::{Engine, Key, Message, SignatureRequest, SigningKey};
///
/// let (key, message) = (SigningKey::generate(1)?, Message::new(b"Hello"));
/// let signature = Key::from_bytes(key.sign(&message)?);
/// let request = SignatureRequest::new(Key::from_bytes(key.public_key()), signature, message);
/// assert!(Engine::default().run(&request)?.valid);
/// # Ok::<(), isoscope_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SigningKey {
    level: u8,
    backend: Backend,
    public: Vec<u8>,
    secret: Secret,
}

impl SigningKey {
    /// At level 1, 3 or 5, from the system's generator, on the fastest back end.
    pub fn generate(level: u8) -> Result<Self> {
        Engine::default().generate_signing_key(level)
    }

    /// From what [`secret`](Self::secret) gave, on the fastest back end.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Engine::default().signing_key(bytes)
    }

    /// Its bytes, which carry its level and format version.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// The key to publish, which carries the same.
    pub fn public_key(&self) -> &[u8] {
        &self.public
    }

    /// Whether the bytes have the form of a signature, of any level and by anyone.
    #[doc(hidden)]
    pub fn is_signature(bytes: &[u8]) -> bool {
        signature::is_signature(bytes)
    }

    /// A fresh signature, which has been verified.
    pub fn sign(&self, message: &Message) -> Result<Vec<u8>> {
        let level = find_level(self.level, self.backend)?;
        signature::sign(level, self.secret.as_bytes(), &message.digest(), &mut Random::fresh()?)
    }
}

impl Engine {
    /// [`SigningKey::generate`], on this engine's back end.
    pub fn generate_signing_key(&self, level: u8) -> Result<SigningKey> {
        self.signing_key(&signature::generate(find_level(level, self.backend())?, &mut Random::fresh()?)?)
    }

    /// [`SigningKey::from_bytes`], on this engine's back end.
    pub fn signing_key(&self, bytes: &[u8]) -> Result<SigningKey> {
        let refused = |cause: String| {
            Error::new(ErrorCode::InvalidPrivateKey, format!("this is no private key of SQIsign: {cause}"))
        };
        let backend = self.backend();
        let level = signature::level_of(Kind::Private, bytes).map_err(refused)?;
        let public = signature::public_key(find_level(level, backend)?, bytes)
            .ok_or_else(|| refused("it is damaged".into()))?;
        Ok(SigningKey { level, backend, public, secret: Secret(bytes.to_vec().into()) })
    }
}

fn find_level(level: u8, backend: Backend) -> Result<&'static Level> {
    Level::new(level, backend).ok_or_else(|| unknown_level(level))
}
