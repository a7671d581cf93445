//! The verifier of the crate `sqisign-rs`, for a program and as a WebAssembly module.

use sqisign_verify::{Level, Level1, Level3, Level5, PublicKey, Signature};

fn holds_at<L: Level>(key: &[u8], signature: &[u8], message: &[u8]) -> bool {
    match (PublicKey::<L>::from_bytes(key), Signature::<L>::from_bytes(signature)) {
        (Ok(key), Ok(signature)) => key.verify(message, &signature).is_ok(),
        _ => false,
    }
}

pub fn holds(level: u8, key: &[u8], signature: &[u8], message: &[u8]) -> bool {
    match level {
        1 => holds_at::<Level1>(key, signature, message),
        3 => holds_at::<Level3>(key, signature, message),
        _ => holds_at::<Level5>(key, signature, message),
    }
}

/// Memory for the module's caller, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// # Safety
/// `bytes` holds a key, a signature and a message of these lengths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn verify(
    level: u8,
    bytes: *const u8,
    key: usize,
    signature: usize,
    message: usize,
) -> bool {
    // SAFETY: the caller vouches for it.
    let all = unsafe { std::slice::from_raw_parts(bytes, key + signature + message) };
    holds(level, &all[..key], &all[key..key + signature], &all[key + signature..])
}
