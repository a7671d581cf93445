//! Checking a private key costs as much as making one, and a binding hands over the key's bytes for every signature.
//! So each thread remembers the hashes of the last keys that passed.

use std::cell::RefCell;
use std::collections::VecDeque;

use shake::{ExtendableOutput, Shake256, Update};

const REMEMBERED: usize = 16;

thread_local! {
    static PASSED: RefCell<VecDeque<[u8; 32]>> = const { RefCell::new(VecDeque::new()) };
}

pub(super) fn once(key: &[u8], check: impl FnOnce() -> bool) -> bool {
    let mut hash = [0; 32];
    Shake256::default().chain(b"Isoscope: a checked key").chain(key).finalize_xof_into(&mut hash);
    if PASSED.with_borrow(|passed| passed.contains(&hash)) {
        return true;
    }
    let passes = check();
    if passes {
        PASSED.with_borrow_mut(|passed| {
            passed.truncate(REMEMBERED - 1);
            passed.push_front(hash);
        });
    }
    passes
}
