//! An engine for the targets, and brute force to hold it to.

#![allow(dead_code)]

use std::time::Duration;

use isoscope_core::{Backend, Engine, ErrorCode, Limits, Request, VerifyRequest};
use serde_json::Value;

pub fn engine() -> Engine {
    let mut limits = Limits::default();
    limits.deadline = Some(Duration::from_millis(100));
    Engine::new(Backend::Portable, limits).unwrap()
}

/// A refusal is fine, but not a failed self-check.
pub fn answer<R: Request>(request: &R) -> Option<R::Answer> {
    engine().run(request).inspect_err(|error| assert_ne!(error.code, ErrorCode::Internal, "{error}")).ok()
}

/// Whether a curve over a small prime above 3 has p + 1 points.
pub fn is_supersingular(p: i64, [a1, a2, a3, a4, a6]: [i64; 5]) -> bool {
    let mut roots = vec![0; p as usize];
    (0..p).for_each(|y| roots[(y * y % p) as usize] += 1);
    let completed_square = |x: i64| 4 * (((x + a2) * x + a4) * x + a6) + (a1 * x + a3).pow(2);
    (0..p).map(|x| roots[completed_square(x).rem_euclid(p) as usize]).sum::<i64>() == p
}

/// Whatever verifies over a small field must be true.
pub fn check_certificate(json: &[u8]) {
    let Ok(request) = engine().parse::<VerifyRequest>(json) else { return };
    let Some(claim) = answer(&request).and_then(|answer| answer.supersingular) else { return };
    let curve = &serde_json::to_value(&request.certificate).unwrap()["curve"];
    let small = |value: &Value| value.as_str()?.parse::<i16>().ok().map(i64::from);
    let ainvs: Option<Vec<_>> = curve["ainvs"].as_array().unwrap().iter().map(small).collect();
    if let (Some(p), Some(ainvs)) = (small(&curve["p"]), ainvs) {
        assert!(p > 3 && (2..p).all(|divisor| p % divisor != 0));
        assert_eq!(claim, is_supersingular(p, ainvs.try_into().unwrap()));
    }
}
