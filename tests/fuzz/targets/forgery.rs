//! Well-formed certificates over small fields, which reach the mathematics far more often than raw bytes do.

#![no_main]

#[path = "../common.rs"]
mod common;

use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: (u16, [i8; 5], u16, bool, u8, Vec<u8>)| {
    let (p, ainvs, x, supersingular, cofactor, listed) = input;
    let p = p % 2048;
    let curve = json!({"p": p, "ainvs": ainvs});
    let mut certificate =
        json!({"version": 1, "curve": curve, "supersingular": supersingular, "x": x % p.max(1)});
    if supersingular {
        let order = (p + 1) / u16::from(cofactor % 16 + 1);
        let primes = (2..=order).filter(|&n| order % n == 0 && (2..n).all(|divisor| n % divisor != 0));
        certificate["order"] = json!(order);
        certificate["primes"] = if listed.is_empty() { primes.collect() } else { json!(listed) };
    }
    common::check_certificate(json!({"certificate": certificate}).to_string().as_bytes());
});
