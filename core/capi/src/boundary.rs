//! What crosses between C and Rust: pointers one way, and statuses the other.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use isoscope_core::{Error, ErrorCode};

use crate::Status;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub struct Failure(pub Status, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.code {
            ErrorCode::InvalidPublicKey => Status::IsoscopeInvalidPublicKey,
            ErrorCode::InvalidPrivateKey => Status::IsoscopeInvalidPrivateKey,
            ErrorCode::UnknownParams => Status::IsoscopeUnknownParams,
            ErrorCode::Cancelled => Status::IsoscopeCancelled,
            ErrorCode::Internal => Status::IsoscopeInternal,
            _ => Status::IsoscopeRefused,
        };
        Self(status, error.detail)
    }
}

pub fn bad_argument(detail: impl Into<String>) -> Failure {
    Failure(Status::IsoscopeBadArgument, detail.into())
}

/// Runs an exported function's body. A panic ends here.
pub fn guarded(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let panicked =
        |_| Err(Failure(Status::IsoscopeInternal, "the computation failed; please report it".into()));
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked);
    let Failure(status, detail) = outcome.err().unwrap_or(Failure(Status::IsoscopeOk, String::new()));
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(detail).unwrap_or_default()));
    status
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn not_null<T>(pointer: *const T) -> Result<(), Failure> {
    if pointer.is_null() { Err(bad_argument("a pointer is null")) } else { Ok(()) }
}

/// # Safety
/// `pointer` must be null or a C string that outlives the result.
pub unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str, Failure> {
    not_null(pointer)?;
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad_argument("a string is not valid UTF-8"))
}

/// # Safety
/// `pointer` must be null or readable for `length` items, as long as the result lives.
pub unsafe fn slice<'a, T>(pointer: *const T, length: usize) -> Result<&'a [T], Failure> {
    not_null(pointer)?;
    // SAFETY: the caller vouches for it.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// # Safety
/// `pointer` must be null or writable for `length` bytes.
pub unsafe fn write(result: &[u8], pointer: *mut u8, length: usize) -> Result<(), Failure> {
    not_null(pointer)?;
    if length != result.len() {
        return Err(bad_argument(format!("the output's length is {length}, and must be {}", result.len())));
    }
    // SAFETY: the caller vouches for it, and `result` is our own memory.
    unsafe { pointer.copy_from_nonoverlapping(result.as_ptr(), length) };
    Ok(())
}

pub fn has_room(name: &str, length: usize, count: usize, each: usize) -> Result<(), Failure> {
    let wrong = || bad_argument(format!("the {name}'s length is {length}, and must be {count} times {each}"));
    (count.checked_mul(each) == Some(length)).then_some(()).ok_or_else(wrong)
}

/// Writes what `make` gives end to end: `count` results of `each` bytes. It checks the room before any work.
///
/// # Safety
/// `pointer` must be null or writable for `length` bytes.
pub unsafe fn write_each<T>(
    pointer: *mut u8,
    length: usize,
    count: usize,
    each: usize,
    make: impl FnOnce() -> Result<Vec<T>, Failure>,
    bytes: impl Fn(&T) -> &[u8],
) -> Result<(), Failure> {
    not_null(pointer).and(has_room("output", length, count, each))?;
    // SAFETY: each piece is within the caller's `length` bytes.
    let write_one = |(index, result)| unsafe { write(bytes(result), pointer.add(index * each), each) };
    make()?.iter().take(count).enumerate().try_for_each(write_one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert!(matches!(guarded(|| panic!("expected by this test")), Status::IsoscopeInternal));
        assert!(LAST_ERROR.with_borrow(|last| last.to_str().unwrap().contains("failed")));
    }

    #[test]
    fn the_stored_header_is_the_generated_one() {
        let (root, mut generated) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
        let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(root));
        builder.with_src(root.join("src/lib.rs")).generate().unwrap().write(&mut generated);
        let path = root.join("include/isoscope.h");
        if std::env::var_os("ISOSCOPE_WRITE_HEADER").is_some() {
            std::fs::write(&path, &generated).unwrap();
        }
        assert!(std::fs::read(path).unwrap() == generated, "the interface has changed: run `make header`");
    }
}
