//! An integer expression, read back as the x of one times a point.

#![no_main]

#[path = "../common.rs"]
mod common;

use isoscope_core::{Curve, LadderRequest};

const P: i128 = (1 << 61) - 1;

fn residue(text: &str) -> Option<i128> {
    let answer = common::answer(&LadderRequest::new(Curve::montgomery(P as i64, 0, 1), text, 1))?;
    Some(answer.x?.to_string().parse().unwrap())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(value) = residue(text) else { return };
    if let Ok(plain) = text.parse::<i128>() {
        assert_eq!(value, plain.rem_euclid(P));
    }
    // The longer one may pass a limit.
    if let Some(changed) = residue(&format!("7 - 3 * ({text})")) {
        assert_eq!(changed, (7 - 3 * value).rem_euclid(P));
    }
});
