//! The research variant's verdicts.

use isoscope_algebra::field::Backend;
use isoscope_csidh::keys::encoding::Written;
use isoscope_sqisign::Level;
use isoscope_sqisign::signature::{self, Digest, Kind, Refusal};

use super::answer::{base_curve, malformed_key, malformed_signature, wrong_challenge};
use super::lengths::Part;
use super::{SignatureAnswer, SignatureReason, bytes};
use crate::api::Key;

pub(super) fn seconds(public_key: &Key) -> f64 {
    let level = bytes(&public_key.0).and_then(|key| signature::level_of(Kind::Public, &key));
    0.01 * f64::from(level.unwrap_or(0))
}

pub(super) fn verify(
    backend: Backend,
    public_key: &Key,
    signature: &Key,
    message: &Digest,
) -> SignatureAnswer {
    // An entry of a list that could not be read has no key either.
    if let (Written::Unreadable(cause), Err(_)) = (&signature.0, bytes(&public_key.0)) {
        return SignatureAnswer::new(None, Err(malformed_signature(cause.clone())));
    }
    let key = bytes(&public_key.0).and_then(|key| match signature::level_of(Kind::Public, &key) {
        Ok(level) => Ok((level, key)),
        Err(cause) => Err(cause + &Part::Key.meaning_in_version_3(key.len())),
    });
    let level = key.as_ref().ok().map(|key| key.0);
    let outcome = key.map_err(malformed_key).and_then(|(level, key)| {
        let signature = bytes(&signature.0).map_err(malformed_signature)?;
        let level = Level::new(level, backend).expect("a header names a level");
        signature::verify(level, &key, &signature, message).map_err(|refusal| match refusal {
            Refusal::MalformedKey(cause) => malformed_key(cause),
            Refusal::NotSupersingular => {
                (SignatureReason::NotSupersingular, "the public key's curve is not supersingular".into())
            }
            Refusal::MalformedSignature(cause) => {
                malformed_signature(cause + &Part::Signature.meaning_in_version_3(signature.len()))
            }
            Refusal::BaseCurve => base_curve(),
            Refusal::NotCyclic => (
                SignatureReason::NotCyclic,
                "the signature's isogeny is not cyclic, so the signature was not made with this key".into(),
            ),
            Refusal::WrongChallenge => wrong_challenge(),
        })
    });
    SignatureAnswer::new(level, outcome)
}
