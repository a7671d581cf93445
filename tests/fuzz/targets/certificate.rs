//! A certificate's JSON.

#![no_main]

#[path = "../common.rs"]
mod common;

libfuzzer_sys::fuzz_target!(|json: &[u8]| common::check_certificate(json));
