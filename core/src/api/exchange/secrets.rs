//! Bytes that are wiped when dropped, and that `Debug` does not show.

use std::fmt;

use shake::{ExtendableOutput, Shake256, Update};
use zeroize::Zeroizing;

use super::scheme::Scheme;

/// Secret bytes. They are wiped when dropped, and `Debug` does not show them.
#[derive(Clone)]
pub struct Secret(pub(in crate::api) Zeroizing<Vec<u8>>);

/// A private key within the bounds of its parameter set.
#[derive(Clone, Debug)]
pub struct PrivateKey {
    pub(super) params: Scheme,
    pub(super) secret: Secret,
}

/// The shared secret that both parties of a key exchange compute.
#[derive(Clone, Debug)]
pub struct SharedKey(pub(super) Secret);

impl Secret {
    /// The bytes. A copy of them is the caller's to wipe.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The bytes as lower-case hex digits, written in constant time.
    pub fn to_hex(&self) -> Self {
        let mut digits = Zeroizing::new(vec![0; 2 * self.0.len()]);
        base16ct::lower::encode(&self.0, &mut digits).expect("there is room");
        Self(digits)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

impl PrivateKey {
    /// The private key's bytes, in the form of CIRCL, highctidh or RFC 7748. A key with a strategy starts with a label.
    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// The text of the private key's file: a line of hex, after a line for its label if it has one.
    pub fn to_text(&self) -> Secret {
        let (label, length) = match self.params {
            Scheme::Action(space) => (space.label().map(|label| label + "\n"), space.label_length()),
            Scheme::X25519 => (None, 0),
        };
        let digits = &self.secret.to_hex().0[2 * length..];
        Secret([label.unwrap_or_default().as_bytes(), digits, b"\n"].concat().into())
    }
}

impl SharedKey {
    /// SHAKE256 of the key, at the key's length, as highctidh's `dh` gives it.
    pub fn hashed(&self) -> Secret {
        let mut digest = Zeroizing::new(vec![0; self.0.0.len()]);
        Shake256::default().chain(self.0.as_bytes()).finalize_xof_into(&mut digest);
        Secret(digest)
    }

    /// The raw shared key, as CIRCL and RFC 7748 give it. It is not uniform, so hash it before use.
    pub fn unhashed(&self) -> &Secret {
        &self.0
    }
}
