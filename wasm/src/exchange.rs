//! Key exchange. Private keys cross as bytes, and every copy in the module's memory is wiped.

use isoscope_core::{Engine, Error, Key, KeyExchange, PrivateKey};
use isoscope_formats::bytes::is_der;
use wasm_bindgen::prelude::*;

use crate::host::Uint8Array;
use crate::refusal;

/// `names` are the set's, the encoding's and, if there is one, the strategy's.
fn open(names: &[String]) -> Result<KeyExchange, Error> {
    let exchange = Engine::default().exchange(&names[0])?.with_encoding(names[1].parse()?)?;
    names[2..].iter().try_fold(exchange, |exchange, strategy| exchange.with_strategy(strategy.parse()?))
}

fn private(exchange: &KeyExchange, bytes: &Uint8Array) -> Result<PrivateKey, Error> {
    exchange.private_key(&bytes.to_secret())
}

/// The lengths of a private key and of a public key. Like the other functions here, it fails with an error's JSON.
#[wasm_bindgen]
pub fn key_lengths(names: Vec<String>) -> Result<Vec<usize>, String> {
    let exchange = open(&names).map_err(refusal)?;
    Ok(vec![exchange.private_key_length(), exchange.public_key_length()])
}

/// A fresh private key.
#[wasm_bindgen]
pub fn generate(names: Vec<String>) -> Result<Uint8Array, String> {
    let private = open(&names).and_then(|exchange| exchange.generate());
    Ok(Uint8Array::new(private.map_err(refusal)?.secret().as_bytes()))
}

/// A private key's bytes, from those of its file.
#[wasm_bindgen]
pub fn import_private_key(names: Vec<String>, file: &Uint8Array) -> Result<Uint8Array, String> {
    let file = file.to_secret();
    let private = open(&names).and_then(|exchange| match str::from_utf8(&file) {
        Ok(text) if !is_der(&file) && file.len() != exchange.private_key_length() => {
            exchange.parse_private_key(text)
        }
        _ => exchange.private_key(&file),
    });
    Ok(Uint8Array::new(private.map_err(refusal)?.secret().as_bytes()))
}

/// The bytes of a private key's file.
#[wasm_bindgen]
pub fn export_private_key(
    names: Vec<String>,
    bytes: &Uint8Array,
    format: &str,
) -> Result<Uint8Array, String> {
    let file = open(&names)
        .and_then(|exchange| exchange.export_private_key(&private(&exchange, bytes)?, format.parse()?));
    Ok(Uint8Array::new(file.map_err(refusal)?.as_bytes()))
}

/// The bytes of a public key's file.
#[wasm_bindgen]
pub fn export_public_key(names: Vec<String>, key: &[u8], format: &str) -> Result<Vec<u8>, String> {
    open(&names).and_then(|exchange| exchange.export_public_key(key, format.parse()?)).map_err(refusal)
}

/// The action on `key`, or without one the public key.
#[wasm_bindgen]
pub fn act(names: Vec<String>, bytes: &Uint8Array, key: Option<String>) -> Result<Vec<u8>, String> {
    let image = open(&names).and_then(|exchange| match (private(&exchange, bytes)?, key) {
        (private, Some(key)) => exchange.blind(&private, &key.into()),
        (private, None) => exchange.public_key(&private),
    });
    image.map_err(refusal)
}

/// For each pair, the shared key's bytes, or the JSON of why its peer is refused.
#[wasm_bindgen]
pub fn derive(
    names: Vec<String>,
    privates: Vec<Uint8Array>,
    peers: Vec<String>,
    unhashed: bool,
) -> Result<Vec<JsValue>, String> {
    let outcomes = open(&names).and_then(|exchange| {
        let privates =
            privates.iter().map(|bytes| private(&exchange, bytes)).collect::<Result<Vec<_>, _>>()?;
        let peers: Vec<_> = peers.into_iter().map(Key::from).collect();
        exchange.derive_batch(&privates.iter().zip(&peers).collect::<Vec<_>>())
    });
    let values = outcomes.map_err(refusal)?.into_iter().map(|outcome| match outcome {
        Ok(shared) if unhashed => Uint8Array::new(shared.unhashed().as_bytes()).into(),
        Ok(shared) => Uint8Array::new(shared.hashed().as_bytes()).into(),
        Err(error) => refusal(error).into(),
    });
    Ok(values.collect())
}
