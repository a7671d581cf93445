//! Signing with SQIsign. Private keys cross as bytes, and every copy in the module's memory is wiped.

use isoscope_core::{Engine, Message, SigningKey};
use wasm_bindgen::prelude::*;

use crate::host::Uint8Array;
use crate::refusal;

/// Fresh private keys of SQIsign 3.0.
#[wasm_bindgen]
pub fn generate_signing_keys(params: &str, count: usize) -> Result<Vec<Uint8Array>, String> {
    let keys = Engine::default().generate_signing_keys(params, count, &()).map_err(refusal)?;
    Ok(keys.iter().map(|key| Uint8Array::new(key.secret().as_bytes())).collect())
}

/// The public key of a private one, which is checked.
#[wasm_bindgen]
pub fn verifying_key(private: &Uint8Array) -> Result<Vec<u8>, String> {
    Ok(SigningKey::from_bytes(&private.to_secret()).map_err(refusal)?.public_key().into())
}

/// A signature of each message.
#[wasm_bindgen]
pub fn sign(private: &Uint8Array, messages: Vec<Uint8Array>) -> Result<Vec<Uint8Array>, String> {
    let messages: Vec<_> = messages.iter().map(|message| Message::new(&message.to_secret())).collect();
    let signatures =
        SigningKey::from_bytes(&private.to_secret()).and_then(|key| key.sign_all(&messages, &()));
    Ok(signatures.map_err(refusal)?.iter().map(|signature| Uint8Array::new(signature)).collect())
}
