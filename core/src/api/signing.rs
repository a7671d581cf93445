//! SQIsign's private keys. They are no [`Request`](crate::Request), since they must never travel as JSON.

use super::ideal::unknown_level;
use super::{Message, Secret};
use crate::deuring::parameters::at_level;
use crate::deuring::signature::{self, Kind};
use crate::error::{Error, ErrorCode, Result};
use crate::random::Random;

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
    public: Vec<u8>,
    secret: Secret,
}

impl SigningKey {
    /// At level 1, 3 or 5, from the system's generator.
    pub fn generate(level: u8) -> Result<Self> {
        let bytes = at_level!(level, signature::generate(&mut Random::fresh()?));
        Self::from_bytes(&bytes.ok_or_else(|| unknown_level(level))??)
    }

    /// From what [`secret`](Self::secret) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refused = |cause: String| {
            Error::new(ErrorCode::InvalidPrivateKey, format!("this is no private key of SQIsign: {cause}"))
        };
        let level = signature::level_of(Kind::Private, bytes).map_err(refused)?;
        let public = at_level!(level, signature::public_key(bytes))
            .flatten()
            .ok_or_else(|| refused("it is damaged".into()))?;
        Ok(Self { level, public, secret: Secret(bytes.to_vec().into()) })
    }

    /// Its bytes, which carry its level and format version.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// The key to publish, which carries the same.
    pub fn public_key(&self) -> &[u8] {
        &self.public
    }

    /// A fresh signature, which has been verified.
    pub fn sign(&self, message: &Message) -> Result<Vec<u8>> {
        let signature =
            at_level!(self.level, signature::sign(self.secret.as_bytes(), &message.0, &mut Random::fresh()?));
        signature.ok_or_else(|| unknown_level(self.level))?
    }
}
