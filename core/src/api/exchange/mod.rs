//! Key exchange. It is no [`Request`](crate::Request), since a private key must never travel as JSON.

mod scheme;
mod secrets;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::{Engine, Key};
use crate::error::{Error, ErrorCode, Result, quoted};
use crate::exchange::space::KeySpace;
use crate::exchange::{action, text, x25519};
use crate::keys::encoding::Encoding;
use crate::random::Random;
use scheme::{Bytes, Scheme, Start};
pub use secrets::{PrivateKey, Secret, SharedKey};

/// Key exchange for one parameter set.
///
/// Its time does not depend on a private key, but for [`blind_vartime`](Self::blind_vartime). Another's
/// key is always validated first. Public keys come out as `montgomery-le`, or as RFC 7748 has them.
///
/// ```
/// use isoscope_core::{Engine, Key};
///
/// let exchange = Engine::default().exchange("ctidh-512")?;
/// let (alice, bob) = (exchange.generate()?, exchange.generate()?);
/// let hers = exchange.derive(&alice, &Key::from_bytes(exchange.public_key(&bob)?))?;
/// let his = exchange.derive(&bob, &Key::from_bytes(exchange.public_key(&alice)?))?;
/// assert_eq!(hers.hashed().as_bytes(), his.hashed().as_bytes());
/// # Ok::<(), isoscope_core::Error>(())
/// ```
#[derive(Clone)]
pub struct KeyExchange {
    engine: Engine,
    scheme: Scheme,
    encoding: Encoding,
}

impl Engine {
    /// For `toy-419`, a `csidh` or `ctidh` set, or `x25519`, in any letter case.
    pub fn exchange(&self, params: &str) -> Result<KeyExchange> {
        let is_x25519 = params.trim().eq_ignore_ascii_case(Scheme::X25519.name());
        let scheme =
            if is_x25519 { Some(Scheme::X25519) } else { KeySpace::find(params).map(Scheme::Action) };
        let scheme = scheme.ok_or_else(|| {
            let known = KeySpace::names().collect::<Vec<_>>().join(", ");
            let detail = format!("no key exchange is named {}; use one of {known} or x25519", quoted(params));
            Error::new(ErrorCode::UnknownParams, detail).at("/params")
        })?;
        Ok(KeyExchange { engine: self.clone(), scheme, encoding: Encoding::default() })
    }

    /// X25519's ladder on any curve y² = x³ + Ax² + x over 2²⁵⁵ − 19, in the same constant time.
    ///
    /// All are little-endian, with the top bit ignored. The scalar is not clamped, nothing is validated,
    /// and infinity gives 0.
    pub fn ladder_25519(&self, a: &[u8; 32], scalar: &[u8; 32], x: &[u8; 32]) -> Secret {
        let task = x25519::Task { scalar: (*scalar).into(), x: *x };
        Secret(x25519::multiply(self.backend(), a, &[task])[0].to_vec().into())
    }
}

impl KeyExchange {
    /// Sets how others' keys are written. Fails for `x25519`, whose keys have one form.
    pub fn with_encoding(self, encoding: Encoding) -> Result<Self> {
        if matches!(self.scheme, Scheme::X25519) && encoding != self.encoding {
            let detail = "an x25519 key is always its 32 bytes; leave the encoding out";
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/encoding"));
        }
        Ok(Self { encoding, ..self })
    }

    /// In bytes.
    pub fn private_key_length(&self) -> usize {
        self.scheme.lengths()[0]
    }

    /// In bytes. A shared key has the same, hashed or not.
    pub fn public_key_length(&self) -> usize {
        self.scheme.lengths()[1]
    }

    /// A uniform private key, from the system's generator.
    pub fn generate(&self) -> Result<PrivateKey> {
        Ok(PrivateKey {
            params: self.scheme.name(),
            secret: Secret(self.scheme.generate(&mut Random::secret()?)),
        })
    }

    /// A private key from its bytes. Fails if it is outside the set's bounds.
    pub fn private_key(&self, bytes: &[u8]) -> Result<PrivateKey> {
        let (params, length) = (self.scheme.name(), self.private_key_length());
        if bytes.len() != length {
            return Err(self.not_private(&format!("it has {} bytes, not {length}", bytes.len())));
        }
        if matches!(self.scheme, Scheme::Action(space) if !space.contains(bytes)) {
            return Err(self.not_private("its exponents are outside the set's bounds"));
        }
        Ok(PrivateKey { params, secret: Secret(bytes.to_vec().into()) })
    }

    /// A private key from a file's text: hex, base64 or PEM, among blank lines and `#` comments.
    pub fn parse_private_key(&self, text: &str) -> Result<PrivateKey> {
        let bytes =
            text::private_bytes(text, self.private_key_length()).map_err(|cause| self.not_private(&cause))?;
        let is_wrapped =
            matches!(self.scheme, Scheme::X25519) && bytes.len() == x25519::PRIVATE_PREFIX.len() + 32;
        self.private_key(
            is_wrapped.then(|| bytes.strip_prefix(x25519::PRIVATE_PREFIX)).flatten().unwrap_or(&bytes),
        )
    }

    /// The key to publish.
    pub fn public_key(&self, private: &PrivateKey) -> Result<Vec<u8>> {
        Ok(self.apply_one(private, Start::Base)?.to_vec())
    }

    /// Many at once, each in a lane of its own.
    pub fn public_keys(&self, privates: &[PrivateKey]) -> Result<Vec<Vec<u8>>> {
        let images = self.apply(privates.iter().map(|private| (private, Start::Base)))?;
        images.into_iter().map(|image| Ok(image?.to_vec())).collect()
    }

    /// Fails with [`ErrorCode::InvalidPublicKey`] if the peer's key is invalid or 0, or has small order.
    pub fn derive(&self, private: &PrivateKey, peer: &Key) -> Result<SharedKey> {
        self.apply_one(private, Start::Peer(peer)).map(|bytes| SharedKey(Secret(bytes)))
    }

    /// Many at once, each in a lane of its own. A refused peer fails only its own pair.
    pub fn derive_batch(&self, pairs: &[(&PrivateKey, &Key)]) -> Result<Vec<Result<SharedKey>>> {
        let images = self.apply(pairs.iter().map(|&(private, peer)| (private, Start::Peer(peer))))?;
        Ok(images.into_iter().map(|image| image.map(|bytes| SharedKey(Secret(bytes)))).collect())
    }

    /// The action of a private key on any valid public key, 0 included. It gives another public key.
    pub fn blind(&self, private: &PrivateKey, key: &Key) -> Result<Vec<u8>> {
        Ok(self.apply_one(private, Start::Any(key))?.to_vec())
    }

    /// The same by Algorithm 2 of the CSIDH paper, whose time gives the private key away. It is for study.
    pub fn blind_vartime(&self, private: &PrivateKey, key: &Key) -> Result<Vec<u8>> {
        let Scheme::Action(space) = self.scheme else {
            return Err(Error::new(
                ErrorCode::MethodNotApplicable,
                "x25519 has only its constant-time ladder",
            ));
        };
        let pair = (self.own(private)?, Start::Any(key));
        let task = scheme::action_tasks(&self.engine, space, self.encoding, &[pair])?.swap_remove(0)?;
        Ok(action::act_vartime(self.engine.backend(), space, task)?.to_vec())
    }

    fn not_private(&self, cause: &str) -> Error {
        Error::new(
            ErrorCode::InvalidPrivateKey,
            format!("this is no private key of {}: {cause}", self.scheme.name()),
        )
    }

    fn own<'k>(&self, private: &'k PrivateKey) -> Result<&'k [u8]> {
        if private.params != self.scheme.name() {
            return Err(self.not_private(&format!("it belongs to {}", private.params)));
        }
        Ok(private.secret.as_bytes())
    }

    fn apply_one(&self, private: &PrivateKey, start: Start) -> Result<Bytes> {
        self.scheme.apply(&self.engine, self.encoding, &[(self.own(private)?, start)])?.swap_remove(0)
    }

    fn apply<'k>(
        &self,
        pairs: impl Iterator<Item = (&'k PrivateKey, Start<'k>)>,
    ) -> Result<Vec<Result<Bytes>>> {
        let pairs =
            pairs.map(|(private, start)| Ok((self.own(private)?, start))).collect::<Result<Vec<_>>>()?;
        #[cfg(feature = "parallel")]
        let passes = pairs.par_chunks(self.engine.backend().lanes());
        #[cfg(not(feature = "parallel"))]
        let passes = pairs.chunks(self.engine.backend().lanes());
        let passes: Result<Vec<_>> =
            passes.map(|pairs| self.scheme.apply(&self.engine, self.encoding, pairs)).collect();
        Ok(passes?.into_iter().flatten().collect())
    }
}

impl std::fmt::Debug for KeyExchange {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("KeyExchange").field(&self.scheme.name()).finish()
    }
}
