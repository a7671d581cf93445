//! Arithmetic on small secrets, and the places where one is made public on purpose.
//!
//! A condition is a [`Choice`], which has no `==` and is no `bool`. Each is hidden from the optimiser as it is made.

use std::hint::black_box;

pub use crypto_bigint::Choice;

#[inline]
pub fn less(a: u32, b: u32) -> Choice {
    black_box(Choice::from_u32_lt(a, b))
}

#[inline]
pub fn less_wide(a: u64, b: u64) -> Choice {
    black_box(Choice::from_u64_lt(a, b))
}

#[inline]
pub fn nonzero(a: u32) -> Choice {
    black_box(Choice::from_u32_nz(a))
}

#[inline]
pub fn equal(a: u32, b: u32) -> Choice {
    black_box(Choice::from_u32_eq(a, b))
}

#[inline]
pub fn choose(condition: Choice, chosen: u32, other: u32) -> u32 {
    condition.select_u32(other, chosen)
}

/// Whether `value` is negative, and its size.
#[inline]
pub fn sign_and_size(value: i16) -> (Choice, u32) {
    let word = i32::from(value) as u32;
    let is_negative = nonzero(word >> 31);
    (is_negative, choose(is_negative, word.wrapping_neg(), word))
}

/// Tells a checker whether some bytes are secret from now on.
#[cfg(feature = "tools")]
pub static MARK: std::sync::OnceLock<fn(&mut [u8], bool)> = std::sync::OnceLock::new();

pub fn conceal(_bytes: &mut [u8]) {
    #[cfg(feature = "tools")]
    MARK.get().inspect(|mark| mark(_bytes, true));
}

/// Marks bytes that anyone may see, though they are random or came from a secret.
pub(crate) fn publish(_bytes: &mut [u8]) {
    #[cfg(feature = "tools")]
    MARK.get().inspect(|mark| mark(_bytes, false));
}

/// Every branch on what came from a secret goes through here. Each caller says why that is safe.
pub fn reveal(condition: Choice) -> bool {
    let byte = &mut [condition.to_u8()];
    publish(byte);
    byte[0] == 1
}

/// Whether all words are 0. It is for an assertion, which gives nothing away since it holds for every secret.
pub(crate) fn are_all_zero(words: impl IntoIterator<Item = u64>) -> bool {
    !reveal(Choice::from_u64_nz(words.into_iter().fold(0, |bits, word| bits | word)))
}
