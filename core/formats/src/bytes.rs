//! Bytes as hex or base64. The digits are decoded in constant time; only their layout is not hidden.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use der::Decode;
use der::asn1::AnyRef;
use zeroize::Zeroizing;

pub type Bytes = Zeroizing<Vec<u8>>;

/// Exactly `length` bytes. Hex takes two characters a byte and base64 fewer, so the length of the
/// text tells them apart. For one byte, where it does not, base64 needs its padding.
pub fn of_length(text: &str, length: usize) -> Option<Bytes> {
    let fits = |bytes: &Bytes| bytes.len() == length;
    let may_be_base64 = text.len() <= padded_length(length) && (length > 1 || text.len() == 4);
    let may_be_hex = (2 * length..=8 * length).contains(&text.len());
    let hex = may_be_hex.then(|| hex(text)).flatten().filter(fits);
    hex.or_else(|| may_be_base64.then(|| base64(text)).flatten().filter(fits))
}

/// Decodes hex or base64 of any length. With no length to go by, a text that can be hex is read as hex.
pub fn of_any_length(text: &str) -> Option<Bytes> {
    hex(text).or_else(|| base64(text))
}

/// Plain, after `0x`, or between colons as OpenSSL prints it.
pub fn hex(text: &str) -> Option<Bytes> {
    let mut digits = Zeroizing::new(String::with_capacity(text.len()));
    if text.contains(':') {
        for pair in text.trim_end().trim_end_matches(':').split(':').map(str::trim) {
            digits.push_str((pair.len() == 2).then_some(pair)?);
        }
    } else {
        digits.push_str(without_0x(text));
    }
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits.as_bytes(), &mut bytes).ok()?;
    Some(bytes)
}

/// Decodes base64 in either alphabet, with or without padding.
pub fn base64(text: &str) -> Option<Bytes> {
    let digits = text.trim_end_matches('=');
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let length = match Base64Unpadded::decode(digits, &mut bytes) {
        Ok(decoded) => decoded.len(),
        Err(_) => Base64UrlUnpadded::decode(digits, &mut bytes).ok()?.len(),
    };
    bytes.truncate(length);
    Some(bytes)
}

/// Whether a text has only the characters of hex and base64.
pub fn are_digits(text: &str) -> bool {
    text.chars().all(is_base64_character)
}

pub(crate) fn is_base64_character(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "+/-_=".contains(letter)
}

/// Whether a title, a note or a spare cell has nearly as many digits in a row as the shortest real key, of 32 bytes.
pub fn may_hold_key(text: &str) -> bool {
    let mut hex_runs = text.split(|letter: char| !letter.is_ascii_hexdigit() && letter != ':');
    let mut base64_runs = text.split(|letter| !is_base64_character(letter));
    // A long name or path lacks one of these kinds, and base64 almost never does.
    let kinds = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
    hex_runs.any(|run| run.len() >= 48)
        || base64_runs.any(|run| run.len() >= 40 && kinds.iter().all(|kind| run.as_bytes().iter().any(kind)))
}

/// The whole bytes that hex or base64 stands for, even if it was cut in the middle of a byte.
pub fn leading(text: &str) -> Option<Bytes> {
    let cut = |unit: usize| text.get(..text.len() / unit * unit);
    // Base64 has far fewer decimal digits than hex, even hex that is damaged.
    let may_be_base64 = || 2 * text.bytes().filter(u8::is_ascii_digit).count() <= text.len();
    let as_base64 = || may_be_base64().then(|| base64(text).or_else(|| base64(cut(4)?)))?;
    hex(text).or_else(|| hex(cut(2)?)).or_else(as_base64)
}

/// Whether it is one ASN.1 value.
pub fn is_der(bytes: &[u8]) -> bool {
    may_start_der(bytes) && AnyRef::from_der(bytes).is_ok()
}

/// Every key and curve in DER has a control byte among its first twelve, which no text has.
pub fn may_start_der(bytes: &[u8]) -> bool {
    bytes.iter().take(12).any(|&byte| (2..=6).contains(&byte))
}

/// How a key of this length is written, for a message.
pub fn expected(length: usize) -> String {
    format!("{length} bytes, as {} hex digits or {} base64 characters", 2 * length, padded_length(length))
}

/// Why `of_length` refuses a public text. It quotes one character at most.
pub fn complaint(text: &str, length: usize) -> String {
    let expected = expected(length);
    if let Some(bytes) = hex(text).filter(|_| text.contains(':')) {
        return format!("found {} bytes separated by colons, not {length}", bytes.len());
    }
    let digits = without_0x(text);
    let stray = |allowed: &dyn Fn(char) -> bool, from: usize| {
        let (index, found) = text.chars().enumerate().skip(from).find(|&(_, found)| !allowed(found))?;
        Some(format!("{found:?} at character {}", index + 1))
    };
    let not_hex = stray(&|found| found.is_ascii_hexdigit(), text.len() - digits.len());
    let not_base64 = stray(&is_base64_character, 0);
    match (not_hex, not_base64) {
        _ if text.is_empty() => format!("the key is empty; expected {expected}"),
        (None, _) => format!("found {} hex digits; expected {expected}", digits.len()),
        (Some(stray), _) if digits.len() == 2 * length => format!("{stray} is not a hex digit"),
        (_, Some(stray)) => format!("{stray} is neither hex nor base64; expected {expected}"),
        _ if [padded_length(length), (4 * length).div_ceil(3)].contains(&text.len()) => {
            format!("the base64 has wrong padding or stray final bits; expected {expected}")
        }
        _ => format!("found {} characters; expected {expected}", text.len()),
    }
}

fn padded_length(length: usize) -> usize {
    4 * length.div_ceil(3)
}

fn without_0x(text: &str) -> &str {
    // One branch for both characters, since the first alone may be a secret digit.
    match text.as_bytes() {
        [first, second, ..] if (first ^ b'0') | ((second | 0x20) ^ b'x') == 0 => &text[2..],
        _ => text,
    }
}
