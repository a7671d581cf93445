//! The requests of the HTTP API: one, an array of them or a batch, as a document or as JSON lines.

use std::io::{self, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Entry, Signed, Sink, too_long};
use crate::Result;
use crate::key::file::json::{document, is_one_a_line};
use crate::key::json::members_of;
use crate::numbered::Lines;

const SIGNATURE: [&str; 2] = ["signature", "sig"];
const HIDDEN: &str = "the JSON has a signature in an unexpected member, where it would not be verified";

/// Other members are passed over, and a repeated one is refused.
#[derive(Deserialize)]
struct Item {
    #[serde(alias = "pk", alias = "key", alias = "public")]
    public_key: String,
    #[serde(alias = "sig")]
    signature: String,
    #[serde(alias = "msg")]
    message: String,
    mlen: Option<Box<RawValue>>,
    params: Option<String>,
}

#[derive(Deserialize)]
struct Batch<'a> {
    #[serde(borrow)]
    items: Vec<&'a RawValue>,
    params: Option<String>,
}

pub(super) fn read(mut lines: Lines<impl Read>, sink: Sink) -> io::Result<()> {
    if !is_one_a_line(&mut lines)? {
        let text = document(lines)?;
        serde_json::from_str::<IgnoredAny>(&text)
            .map_err(|cause| io::Error::other(format!("the JSON is damaged: {cause}")))?;
        read_value(&text, 1, sink);
        return Ok(());
    }
    while let Some(line) = lines.next_filled_line()? {
        let is_wanted = match line.whole() {
            Some(text) => read_value(text, line.number, sink),
            None => sink(Entry { signed: Err(too_long()), line: line.number, pointer: None, params: None }),
        };
        if !is_wanted {
            break;
        }
    }
    Ok(())
}

fn read_value(text: &str, first_line: u64, sink: Sink) -> bool {
    let (items, prefix, params) = match (serde_json::from_str(text), serde_json::from_str::<Batch>(text)) {
        (Ok(items), _) => (items, "", None),
        (_, Ok(batch)) => {
            if hides_signature(text, &["items"])
                && !sink(Entry {
                    signed: Err(HIDDEN.into()),
                    line: first_line,
                    pointer: None,
                    params: batch.params.clone(),
                })
            {
                return false;
            }
            (batch.items, "/items", batch.params)
        }
        _ => return sink(entry(text, first_line, None, None)),
    };
    let mut line = first_line;
    let mut counted = 0;
    items.into_iter().enumerate().all(|(index, item): (usize, &RawValue)| {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count() as u64;
        counted = offset;
        sink(entry(item.get(), line, Some(format!("{prefix}/{index}")), params.clone()))
    })
}

fn entry(text: &str, line: u64, pointer: Option<String>, params: Option<String>) -> Entry {
    // Serde's own words may quote the value.
    let expected = "expected an object with the strings public_key, signature and message, once each";
    let item: Result<Item> = serde_json::from_str(text).map_err(|_| expected.into());
    let params = item.as_ref().ok().and_then(|item| item.params.clone()).or(params);
    let signed = match item {
        Ok(_) if hides_signature(text, &SIGNATURE) => Err(HIDDEN.into()),
        item => item.and_then(|item| {
            let mlen = item.mlen.as_ref().map(|mlen| mlen.get().trim_matches('"'));
            Signed::new(&item.public_key, &item.signature, &item.message)?.with_mlen(mlen)
        }),
    };
    Entry { signed, line, pointer, params }
}

/// Whether an object has a signature outside the member from which signatures are read.
fn hides_signature(object: &str, read: &[&str]) -> bool {
    let holds_one = |name: &str, value: &str| {
        let is_inside = |name| value.starts_with(['{', '[']) && value.contains(&format!("\"{name}\""));
        SIGNATURE.contains(&name) || SIGNATURE.into_iter().any(is_inside)
    };
    members_of(object).is_some_and(|members| {
        members.0.iter().any(|(name, value)| !read.contains(&&**name) && holds_one(name, value.get()))
    })
}
