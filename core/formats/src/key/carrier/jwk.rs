//! JSON Web Keys: RFC 7518, section 6.2, and RFC 8037.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Carried, Public, RSA};
use crate::key::private;
use crate::{Result, bytes};

/// A repeated member is refused, since readers differ on which one counts.
#[derive(Deserialize)]
struct Jwk {
    kty: String,
    kid: Option<serde_json::Value>,
    crv: Option<String>,
    x: Option<String>,
    y: Option<String>,
    d: Option<IgnoredAny>,
    k: Option<IgnoredAny>,
    r#priv: Option<IgnoredAny>,
}

pub(super) fn read(text: &str) -> Carried {
    match serde_json::from_str::<Jwk>(text) {
        Ok(key) => Carried::new(key.kid.as_ref().and_then(|id| id.as_str()), key.public()),
        // Serde's own words may quote a value.
        Err(_) => Carried::refused("it is not one JWK, with the strings kty, crv and x once each"),
    }
}

impl Jwk {
    fn public(&self) -> Result<Public> {
        if self.d.or(self.k).or(self.r#priv).is_some() {
            return Err(private::FOUND.into());
        }
        let curve = || self.crv.as_deref().ok_or("the JWK has no crv");
        let member = |digits: &Option<String>, name: &str| {
            digits
                .as_deref()
                .and_then(bytes::base64)
                .ok_or_else(|| format!("the JWK has no {name} in base64url"))
        };
        match &*self.kty {
            "EC" => {
                let [x, y] = [member(&self.x, "x")?, member(&self.y, "y")?];
                if x.len() != y.len() {
                    let lengths = format!("the JWK's x has {} bytes and its y {}", x.len(), y.len());
                    return Err(lengths + "; RFC 7518 wants each at full length, with its leading zeros");
                }
                Ok(Public::named(curve()?, &[&[4], &x[..], &y[..]].concat(), true))
            }
            "OKP" if self.y.is_some() => Err("the JWK has a y, which a key of type OKP must not have".into()),
            "OKP" => Ok(Public::named(curve()?, &member(&self.x, "x")?, false)),
            "RSA" => Ok(Public::Other(RSA.into())),
            _ => Ok(Public::Other("it is a JWK of an unsupported type".into())),
        }
    }
}
