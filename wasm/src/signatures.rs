//! The signatures of a list's text.

use isoscope_formats::signature::{Entry, read_list, written_bytes};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::keys::invalid;
use crate::refusal;

/// The JSON of each entry: an item for a batch, or why there is none.
#[wasm_bindgen]
pub fn read_signatures(text: &str) -> Result<String, String> {
    let mut entries = Vec::new();
    let read = read_list(&mut text.as_bytes(), &mut |entry| {
        entries.push(described(entry));
        true
    });
    read.map_err(|cause| refusal(invalid(cause.to_string(), "")))?;
    Ok(Value::from(entries).to_string())
}

fn described(Entry { signed, line, pointer, params }: Entry) -> Value {
    let in_hex = |text: String| written_bytes(&text).map_or(text, hex::encode);
    let mut entry = match signed {
        Ok(signed) => json!({ "line": line, "item": {
            "public_key": in_hex(signed.public_key),
            "signature": in_hex(signed.signature),
            "message": hex::encode(signed.message),
        } }),
        Err(cause) => json!({ "line": line, "cause": cause }),
    };
    for (name, value) in [("pointer", pointer), ("params", params)] {
        if let Some(value) = value {
            entry[name] = value.into();
        }
    }
    entry
}
