//! Making and reading private keys.

use super::scheme::Scheme;
use super::{KeyExchange, PrivateKey, Secret};
use crate::api::mistakes::keys_of_this_length;
use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::random::Random;
use isoscope_csidh::exchange::label;
use isoscope_csidh::exchange::space::KeySpace;
use isoscope_csidh::exchange::stream::Stream;
use isoscope_formats::key::{private_bytes, x25519};
use isoscope_formats::{bytes, lines};

impl KeyExchange {
    /// A uniformly random private key, from the system's generator.
    pub fn generate(&self) -> Result<PrivateKey> {
        Ok(PrivateKey { params: self.scheme, secret: Secret(self.scheme.generate(&mut Random::secret()?)) })
    }

    /// The `ctidh` key that highctidh draws from the same stream. `fill` says whether it has filled its buffer.
    /// It is for our Python package, and not a stable interface.
    #[doc(hidden)]
    pub fn generate_from(&self, fill: &mut Stream) -> Result<PrivateKey> {
        let bytes = match self.scheme {
            Scheme::Action(space) if space.name.starts_with("ctidh") => space.generate_from(fill),
            _ => {
                return Err(Error::new(
                    ErrorCode::MethodNotApplicable,
                    "only a ctidh key can be generated from a stream of random bytes",
                ));
            }
        };
        let detail =
            "no key could be drawn; the generator must fill its buffer with fresh random bytes at each call";
        let bytes = bytes.ok_or_else(|| Error::new(ErrorCode::InvalidRequest, detail))?;
        Ok(PrivateKey { params: self.scheme, secret: Secret(bytes) })
    }

    /// A private key from its bytes, or for `x25519` from PKCS #8 in DER. Fails if it is outside the set's
    /// bounds, or labelled for another.
    pub fn private_key(&self, bytes: &[u8]) -> Result<PrivateKey> {
        let length = self.private_key_length();
        if matches!(self.scheme, Scheme::X25519) && bytes.len() != length && bytes::is_der(bytes) {
            return self
                .private_key(&x25519::private_from_bytes(bytes).map_err(|cause| self.not_private(&cause))?);
        }
        if bytes.len() != length {
            return Err(self.wrong_length(bytes.len(), length));
        }
        let params = match self.scheme {
            Scheme::Action(space) if space.strategy.is_some() => {
                self.labelled(label::of_bytes(bytes).unwrap_or_else(|| Err(label::missing(space))))?
            }
            scheme => scheme,
        };
        if matches!(params, Scheme::Action(space) if !space.contains(bytes)) {
            return Err(self.not_private("its exponents are outside the set's bounds"));
        }
        Ok(PrivateKey { params, secret: Secret(bytes.to_vec().into()) })
    }

    /// A private key from a file's text: hex, base64 or PEM, among blank lines and `#` comments. For `x25519`
    /// it may also be a JWK, or have OpenSSL's `-text` dump around it.
    ///
    /// For a set with strategies, the key follows a line with its label, as [`PrivateKey::to_text`] writes it.
    pub fn parse_private_key(&self, text: &str) -> Result<PrivateKey> {
        let refused = |cause: String| self.not_private(&cause);
        let lines = lines(text);
        if let Some(named) = lines.first().and_then(|line| label::of_line(line)) {
            let space = named.map_err(refused)?;
            self.admit(Scheme::Action(space))?;
            let length = space.exponents_length();
            let exponents = private_bytes(&lines[1..], length).map_err(refused)?;
            if exponents.len() != length {
                return Err(self.wrong_length(exponents.len(), length));
            }
            return self
                .private_key(&zeroize::Zeroizing::new([&space.label_bytes()[..], &exponents].concat()));
        }
        let bytes = match self.scheme {
            Scheme::X25519 => x25519::private_from_text(text),
            Scheme::Action(space) => match private_bytes(&lines, space.private_length()) {
                Ok(bytes) if bytes.len() == space.private_length() => Ok(bytes),
                _ if space.strategy.is_some() && !lines.is_empty() => Err(label::missing(space)),
                other => other,
            },
        };
        self.private_key(&bytes.map_err(refused)?)
    }

    fn wrong_length(&self, found: usize, length: usize) -> Error {
        self.not_private(&format!(
            "found {found} bytes; expected {length} bytes{}",
            keys_of_this_length(found)
        ))
    }

    fn labelled(&self, named: std::result::Result<&'static KeySpace, String>) -> Result<Scheme> {
        self.admit(Scheme::Action(named.map_err(|cause| self.not_private(&cause))?))
    }

    /// A key's own scheme, if its keys may be used here.
    pub(super) fn admit(&self, own: Scheme) -> Result<Scheme> {
        if own.name() != self.scheme.name() {
            return Err(self.not_private(&format!("it belongs to {}", own.name())));
        }
        match (own.strategy(), self.strategy) {
            (Some(its), Some(wanted)) if its != wanted => {
                Err(self.not_private(&format!("it belongs to the strategy {its}, not {wanted}")))
            }
            _ => Ok(own),
        }
    }

    fn not_private(&self, cause: &str) -> Error {
        Error::new(
            ErrorCode::InvalidPrivateKey,
            format!("this is not a private key of {}: {cause}", self.scheme.name()),
        )
    }
}
