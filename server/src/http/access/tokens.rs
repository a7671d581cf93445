//! Bearer tokens. Only their hashes are kept, and no message quotes one.

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use sha3::{Digest, Sha3_256};
use subtle::{ConditionallySelectable, ConstantTimeEq};

/// Refusals are not rate-limited, so a token must be too long to guess.
const LEAST_LENGTH: usize = 16;

#[derive(Default)]
pub struct Tokens(Vec<[u8; 32]>);

impl Tokens {
    /// Adds one source's entries. A source with none is an error: it must not leave the service open.
    pub fn add<'a>(&mut self, unit: &str, entries: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let before = self.0.len();
        for (number, token) in (1..).zip(entries.map(str::trim)).filter(|(_, token)| !token.is_empty()) {
            // RFC 6750's b64token.
            if !token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~+/=".contains(&byte)) {
                return Err(format!("{unit} {number}: a token has only letters, digits and -._~+/="));
            }
            if token.len() < LEAST_LENGTH {
                return Err(format!(
                    "{unit} {number}: a token has at least {LEAST_LENGTH} characters; \
                     `openssl rand -hex 32` makes one"
                ));
            }
            self.0.push(Sha3_256::digest(token).into());
        }
        if self.0.len() == before { Err("there is no token in it".into()) } else { Ok(()) }
    }

    /// The number of the request's token. Every hash is compared in full, so the time tells neither
    /// a token's length nor how much of it was right.
    pub(super) fn find(&self, headers: &HeaderMap) -> Option<usize> {
        let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        let (hash, mut found) = (<[u8; 32]>::from(Sha3_256::digest(token.trim())), 0u64);
        for (number, known) in (1..).zip(&self.0) {
            found.conditional_assign(&number, known.ct_eq(&hash));
        }
        (found != 0 && scheme.eq_ignore_ascii_case("bearer")).then_some(found as usize)
    }
}
