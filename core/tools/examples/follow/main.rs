//! Follows a key exchange through the processor one instruction at a time, for two private keys, and compares every
//! branch and every address. It runs on any back end of x86-64 Linux, AVX-512 included.
//!
//!     follow PARAMS BACKEND WAY [STEPS]
//!
//! PARAMS is a set, or SET/STRATEGY. WAY is `alone`, `batch`, `all` or `seeded`, as for `exchange`; or one that leaks:
//! `vartime`, `branch` or `lookup`.
//! Once STEPS of a function's own instructions have been followed, its later calls are stepped over. The exit status
//! is 1 if the two runs differ.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod linux;

fn main() -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    return linux::run();
    #[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
    Err("this needs x86-64 Linux".into())
}
