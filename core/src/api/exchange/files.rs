//! Keys as files for other programs.

use isoscope_algebra::error::{Error, ErrorCode, Result};
use isoscope_algebra::names::named_enum;
use isoscope_formats::key::x25519;
use isoscope_formats::pem;

use super::scheme::Scheme;
use super::{KeyExchange, PrivateKey, Secret};
use isoscope_algebra::error::At;

named_enum! {
    /// The form of a key's file. All but `hex` are for X25519 alone.
    #[derive(Default)]
    pub enum KeyFormat ("format") {
        /// A line of hex, after a private key's label if it has one.
        #[default]
        Hex = "hex",
        /// RFC 8410 in PEM, as OpenSSL writes it.
        Pem = "pem",
        /// DER: the content of a PEM file, in binary.
        Der = "der",
        /// A JSON Web Key of RFC 8037.
        Jwk = "jwk",
    }
}

impl KeyExchange {
    /// The contents of a private key's file.
    pub fn export_private_key(&self, private: &PrivateKey, format: KeyFormat) -> Result<Secret> {
        self.admit(private.params)?;
        self.admit_format(format)?;
        let key = private.secret.as_bytes();
        Ok(match format {
            KeyFormat::Pem => Secret(pem::encode("PRIVATE KEY", &x25519::private_to_der(key))),
            KeyFormat::Der => Secret(x25519::private_to_der(key)),
            KeyFormat::Jwk => Secret(x25519::to_jwk(&self.public_key(private)?, Some(key))),
            KeyFormat::Hex => private.to_text(),
        })
    }

    /// The contents of a public key's file, for a key from [`public_key`](Self::public_key) or [`blind`](Self::blind).
    pub fn export_public_key(&self, key: &[u8], format: KeyFormat) -> Result<Vec<u8>> {
        self.admit_format(format)?;
        if key.len() != self.public_key_length() {
            let detail = format!("the public key has {} bytes, not {}", key.len(), self.public_key_length());
            return Err(Error::new(ErrorCode::InvalidPublicKey, detail));
        }
        Ok(match format {
            KeyFormat::Pem => pem::encode("PUBLIC KEY", &x25519::public_to_der(key)).to_vec(),
            KeyFormat::Der => x25519::public_to_der(key).to_vec(),
            KeyFormat::Jwk => x25519::to_jwk(key, None).to_vec(),
            KeyFormat::Hex => (hex::encode(key) + "\n").into(),
        })
    }

    fn admit_format(&self, format: KeyFormat) -> Result<()> {
        if format != KeyFormat::Hex && !matches!(self.scheme, Scheme::X25519) {
            let detail = format!(
                "only x25519 keys have a standard form in {format}; those of {} are hex",
                self.scheme.name()
            );
            return Err(Error::new(ErrorCode::InvalidRequest, detail).at("/format"));
        }
        Ok(())
    }
}
