//! SQIsign's verifier. The input is laid over a real key and signature, so that it gets past the parser.

#![no_main]

use isoscope_core::{Engine, Key, Message, SignatureRequest};

fn genuine(field: &str) -> Vec<u8> {
    let line = include_str!("../../vectors/sqisign-v1.jsonl").lines().next().unwrap();
    let digits = serde_json::from_str::<serde_json::Value>(line).unwrap()[field].as_str().unwrap().to_owned();
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [signature, key, message] = ["signature", "public_key", "message"].map(genuine);
    let is_valid = |signature: &[u8], key: &[u8]| {
        let request =
            SignatureRequest::new(Key::from_bytes(key), Key::from_bytes(signature), Message::new(&message));
        Engine::default().run(&request).expect("a bad signature is an answer").valid
    };
    let both = [&signature[..], &key].concat();
    let changes = input.iter().chain(std::iter::repeat(&0));
    let changed: Vec<_> = both.iter().zip(changes).map(|(byte, change)| byte ^ change).collect();
    assert_eq!(is_valid(&changed[..signature.len()], &changed[signature.len()..]), changed == both);
    assert!(!is_valid(&signature, input) || input == key);
    assert!(!is_valid(input, &key) || input == signature);
});
