//! The verifier of SQIsign 3.0. The input is a batch of edits to real signatures, most of which keep enough of one
//! to reach the hash. No signature may hold for another message, and none may feel its neighbours.

#![no_main]

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use isoscope_core::{Engine, Key, Message, SignatureReason, SignedMessage};

const PARAMS: &str = "SQIsign_p324_3";
/// Where each entry of the matrix has its top byte, of which six bits are in use.
const ENTRY_TOPS: [usize; 4] = [106, 131, 156, 181];

/// A key, a signature and a message.
type Parts = [Vec<u8>; 3];

static GENUINE: LazyLock<Vec<Parts>> = LazyLock::new(|| {
    let cases = include_str!("../../vectors/sqisign-3.jsonl")
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok());
    let honest = cases
        .filter(|case: &serde_json::Value| case["kind"] == "honest" && case["request"]["params"] == PARAMS);
    let decode =
        |digits: &serde_json::Value| isoscope_formats::bytes::hex(digits.as_str().unwrap()).unwrap().to_vec();
    honest
        .map(|case| ["public_key", "signature", "message"].map(|name| decode(&case["request"][name])))
        .collect()
});
static TRIED: AtomicU64 = AtomicU64::new(0);
static HASHED: AtomicU64 = AtomicU64::new(0);

/// Each edit is a kind, a place and a value.
fn edited(mut parts: Parts, edits: &[[u8; 3]]) -> Parts {
    for &[kind, place, value] in edits {
        let [key, signature, message] = &mut parts;
        let place = usize::from(place);
        let flip = |bytes: &mut Vec<u8>, place: usize, bits: u8| {
            bytes.iter_mut().skip(place).take(1).for_each(|byte| *byte ^= bits)
        };
        match kind % 16 {
            0 => flip(key, place % 83, value),
            1..=3 => flip(signature, place % 200, value),
            4 => flip(signature, 198 + place % 2, value),
            5 => key
                .iter_mut()
                .enumerate()
                .take(82)
                .for_each(|(index, byte)| *byte = if index == 0 { value % 8 } else { 0 }),
            6 => signature.iter_mut().skip(place).take(value.into()).for_each(|byte| *byte = 0),
            7 => parts[place % 2].resize(value.into(), 0),
            8..=9 => message.push(value),
            _ => flip(signature, ENTRY_TOPS[place % 4], [0x20, 0x20, 0x10, value][usize::from(value) % 4]),
        }
    }
    parts
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let originals =
        input.chunks(7).take(8).map(|bytes| (&GENUINE[usize::from(bytes[0]) % GENUINE.len()], &bytes[1..]));
    let cases: Vec<_> =
        originals.map(|(parts, edits)| (parts, edited(parts.clone(), edits.as_chunks().0))).collect();
    let signed = |(_, [key, signature, message]): &(_, Parts)| {
        SignedMessage::new(Key::from_bytes(&key[..]), Key::from_bytes(&signature[..]), Message::new(message))
    };
    let items: Vec<_> = cases.iter().map(signed).collect();
    let verifier = Engine::default().signature_verifier(Some(PARAMS)).unwrap();
    let answers = verifier.check(&items).expect("a bad signature is an answer");
    for ((original, changed), answer) in cases.iter().zip(&answers) {
        let is_of_the_original = changed[0] == original[0] && changed[2] == original[2];
        assert!(if answer.valid { is_of_the_original } else { changed != *original });
        let is_hashed = answer.valid || answer.reason == Some(SignatureReason::WrongChallenge);
        let hashed = HASHED.fetch_add(is_hashed.into(), Ordering::Relaxed);
        let tried = TRIED.fetch_add(1, Ordering::Relaxed);
        if tried % 64 == 63 {
            eprintln!("{hashed} of {tried} reached the hash");
        }
    }
    if items.len() > 2 {
        assert_eq!(verifier.check(&items[..1]).unwrap()[0], answers[0]);
    }
});
