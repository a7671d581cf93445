//! The C library. Its header is generated from this file, and states once what all pointers must be.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod boundary;
mod peers;

use std::ffi::{CString, c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use boundary::{Failure, guarded, not_null, slice, text, write, write_each};
use isoscope_core::{Engine, Key, KeyExchange, KeyOptions, Message, Observer, PrivateKey, SigningKey};

#[global_allocator]
static ALLOCATOR: isoscope_core::WipingAllocator = isoscope_core::WipingAllocator;

/// The status that a call returns. Only `ISOSCOPE_OK` is success. Later versions may add more statuses.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Status {
    /// Success. For a validation or a verification, it means that the key or the signature is valid.
    IsoscopeOk = 0,
    /// The public key is invalid, or no key exchange may use it.
    IsoscopeInvalidPublicKey = 1,
    /// The private key has the wrong length, is outside its set's bounds, or is damaged.
    IsoscopeInvalidPrivateKey = 2,
    /// No parameter set of that name supports this operation.
    IsoscopeUnknownParams = 3,
    /// A pointer is null, a text is not UTF-8, or an output has the wrong length.
    IsoscopeBadArgument = 4,
    /// `isoscope_ask` refuses the request for another reason.
    IsoscopeRefused = 5,
    /// The system's random generator failed, or the library did.
    IsoscopeInternal = 6,
    /// The signature does not hold for this key and message.
    IsoscopeInvalidSignature = 7,
    /// `isoscope_cancel` stopped the work.
    IsoscopeCancelled = 8,
}

/// A handle that lets one thread stop the work of another.
#[derive(Default)]
pub struct Canceller(AtomicBool);

impl Observer for Canceller {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A callback that fills a buffer with random bytes, and returns 0 on success.
pub type Filler = Option<unsafe extern "C" fn(context: *mut c_void, buffer: *mut u8, length: usize) -> i32>;

/// Why this thread's latest call failed, for people, or an empty text. The text lasts until the next call.
///
/// A runtime that moves its tasks among threads must hold the thread from a call to this one.
#[unsafe(no_mangle)]
pub extern "C" fn isoscope_last_error() -> *const c_char {
    boundary::last_error()
}

/// Validates a public key of a named set, in the bytes that highctidh and CIRCL write, or of a listed curve such as
/// "P-256", in its usual encoding. With "auto", the key is a certificate, an SSH key or a JWK that names its own curve.
///
/// The base curve, whose private key everyone knows, is invalid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_validate(
    params: *const c_char,
    key: *const u8,
    key_length: usize,
) -> Status {
    guarded(|| {
        // SAFETY: the header's terms.
        let (params, key) = unsafe { (text(params)?, Key::from_bytes(slice(key, key_length)?)) };
        let verdict = Engine::default().validator(&KeyOptions::new(params))?.check(&[key])?.swap_remove(0);
        let invalid = || Failure(Status::IsoscopeInvalidPublicKey, verdict.detail.unwrap_or_default());
        verdict.valid.then_some(()).ok_or_else(invalid)
    })
}

/// Verifies a signature of SQIsign 3.0, for a set such as "SQIsign_p324_3". Such signatures are malleable.
///
/// To verify many at once, ask for "/v1/sqisign/verify-batch".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_verify_signature(
    params: *const c_char,
    public_key: *const u8,
    public_length: usize,
    signature: *const u8,
    signature_length: usize,
    message: *const u8,
    message_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let verifier = Engine::default().signature_verifier(Some(text(params)?))?;
        let public_key = Key::from_bytes(slice(public_key, public_length)?);
        let signature = Key::from_bytes(slice(signature, signature_length)?);
        let answer = verifier.check_reader(&public_key, &signature, slice(message, message_length)?);
        let answer = answer.expect("a slice can be read");
        let invalid = || Failure(Status::IsoscopeInvalidSignature, answer.detail.unwrap_or_default());
        answer.valid.then_some(()).ok_or_else(invalid)
    })
}

/// Writes the lengths in bytes of a private key, a public key and a signature, for a set of SQIsign 3.0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_signing_lengths(
    params: *const c_char,
    private_length: *mut usize,
    public_length: *mut usize,
    signature_length: *mut usize,
) -> Status {
    guarded(|| {
        let places = [private_length, public_length, signature_length];
        places.iter().try_for_each(|&place| not_null(place))?;
        // SAFETY: the header's terms.
        unsafe {
            places
                .into_iter()
                .zip(SigningKey::lengths(text(params)?)?)
                .for_each(|(place, length)| place.write(length));
        }
        Ok(())
    })
}

/// Generates `count` private keys of SQIsign 3.0, and writes them end to end. Each starts with its public key. The
/// caller should wipe them after use.
///
/// Neither this nor signing is constant-time. Do neither where another can measure the time, the cache or the power.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_signing_keygen(
    params: *const c_char,
    count: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let params = text(params)?;
        let [length, ..] = SigningKey::lengths(params)?;
        write_each(
            out,
            out_length,
            count,
            length,
            || {
                let keys = Engine::default().generate_signing_keys(params, count, &())?;
                Ok(keys.into_iter().map(|key| key.secret().clone()).collect())
            },
            |secret| secret.as_bytes(),
        )
    })
}

/// Signs a message with a private key of SQIsign 3.0. The key is checked first, and the signature is verified.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_sign(
    private_key: *const u8,
    private_length: usize,
    message: *const u8,
    message_length: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (key, _) = open_signing_key(private_key, private_length)?;
        let signature = key.sign_reader(std::io::Cursor::new(slice(message, message_length)?));
        write(
            &signature.map_err(|cause| Failure(Status::IsoscopeInternal, cause.to_string()))?,
            out,
            out_length,
        )
    })
}

/// Signs `count` messages, faster than one by one, and writes the signatures end to end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_sign_all(
    private_key: *const u8,
    private_length: usize,
    messages: *const *const u8,
    message_lengths: *const usize,
    count: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (key, length) = open_signing_key(private_key, private_length)?;
        let messages = slice(messages, count)?.iter().zip(slice(message_lengths, count)?);
        let messages = messages.map(|(&message, &length)| slice(message, length).map(Message::new));
        let messages = messages.collect::<Result<Vec<_>, _>>()?;
        write_each(out, out_length, count, length, || Ok(key.sign_all(&messages, &())?), Vec::as_slice)
    })
}

/// Writes the lengths in bytes of a key exchange's private and public keys. A shared key is as long as a public one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_key_lengths(
    params: *const c_char,
    private_length: *mut usize,
    public_length: *mut usize,
) -> Status {
    guarded(|| {
        not_null(private_length).and(not_null(public_length))?;
        // SAFETY: the header's terms.
        unsafe {
            let exchange = Engine::default().exchange(text(params)?)?;
            private_length.write(exchange.private_key_length());
            public_length.write(exchange.public_key_length());
        }
        Ok(())
    })
}

/// Generates a private key for key exchange. The caller should wipe it after use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_keygen(params: *const c_char, out: *mut u8, out_length: usize) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        write(Engine::default().exchange(text(params)?)?.generate()?.secret().as_bytes(), out, out_length)
    })
}

/// Generates the `ctidh` private key that highctidh draws from the same stream of bytes, for keys that come from seeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_keygen_from(
    params: *const c_char,
    fill: Filler,
    context: *mut c_void,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let fill = fill.ok_or_else(|| boundary::bad_argument("a pointer is null"))?;
        let stream = &mut |buffer: &mut [u8]| fill(context, buffer.as_mut_ptr(), buffer.len()) == 0;
        write(
            Engine::default().exchange(text(params)?)?.generate_from(stream)?.secret().as_bytes(),
            out,
            out_length,
        )
    })
}

/// Writes the public key that belongs to a private key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_pubkey(
    params: *const c_char,
    private_key: *const u8,
    private_length: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (exchange, private) = open(params, private_key, private_length)?;
        write(&exchange.public_key(&private)?, out, out_length)
    })
}

/// Writes SHAKE256 of the key shared with a peer, as highctidh's `dh` gives it. The peer's key is validated, and may
/// not be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_derive(
    params: *const c_char,
    private_key: *const u8,
    private_length: usize,
    peer: *const u8,
    peer_length: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (exchange, private) = open(params, private_key, private_length)?;
        let shared = exchange.derive(&private, &Key::from_bytes(slice(peer, peer_length)?))?;
        write(shared.hashed().as_bytes(), out, out_length)
    })
}

/// Writes the key shared with a peer without hashing it, as CIRCL and RFC 7748 give it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_derive_unhashed(
    params: *const c_char,
    private_key: *const u8,
    private_length: usize,
    peer: *const u8,
    peer_length: usize,
    out: *mut u8,
    out_length: usize,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (exchange, private) = open(params, private_key, private_length)?;
        let shared = exchange.derive(&private, &Key::from_bytes(slice(peer, peer_length)?))?;
        write(shared.unhashed().as_bytes(), out, out_length)
    })
}

/// Derives the keys that one private key shares with `count` peers. The peers' keys stand end to end, as the shared
/// keys do in `out`. The shared keys are hashed unless `unhashed` is set. It uses `threads` threads, or one for each
/// processor if that is 0.
///
/// Each peer gets its own status. A refused one has zeros in `out`, and the call then gives
/// `ISOSCOPE_INVALID_PUBLIC_KEY` with the first refusal as its error, though it has written all the other results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_derive_all(
    params: *const c_char,
    private_key: *const u8,
    private_length: usize,
    peers: *const u8,
    peers_length: usize,
    count: usize,
    unhashed: bool,
    threads: usize,
    out: *mut u8,
    out_length: usize,
    statuses: *mut Status,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (exchange, private) = open(params, private_key, private_length)?;
        let batch =
            peers::Batch::new(&exchange, slice(peers, peers_length)?, count, out, out_length, statuses)?;
        batch.run(threads, |keys| {
            let secret = |shared: isoscope_core::SharedKey| {
                if unhashed { shared.unhashed().clone() } else { shared.hashed() }
            };
            exchange
                .derive_all(&private, keys)
                .map(|shared| Ok(secret(shared?).as_bytes().to_vec().into()))
                .collect()
        })
    })
}

/// Blinds `count` public keys: applies one private key to each, which gives another public key. Any valid key may be
/// blinded, the base curve included. The layout, threads and statuses are those of `isoscope_derive_all`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_blind_all(
    params: *const c_char,
    private_key: *const u8,
    private_length: usize,
    keys: *const u8,
    keys_length: usize,
    count: usize,
    threads: usize,
    out: *mut u8,
    out_length: usize,
    statuses: *mut Status,
) -> Status {
    // SAFETY: the header's terms.
    guarded(|| unsafe {
        let (exchange, private) = open(params, private_key, private_length)?;
        let batch =
            peers::Batch::new(&exchange, slice(keys, keys_length)?, count, out, out_length, statuses)?;
        batch.run(threads, |keys| {
            exchange.blind_all(&private, keys).map(|blinded| Ok(blinded?.into())).collect()
        })
    })
}

/// Answers a JSON request for a route of the HTTP API, such as "/v1/curves/count".
///
/// `*answer` becomes the answer's JSON, or that of the refusal, or else null. Give it to `isoscope_free`.
/// An invalid key is an answer here, with `ISOSCOPE_OK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_ask(
    path: *const c_char,
    request: *const c_char,
    answer: *mut *mut c_char,
) -> Status {
    // SAFETY: the header's terms.
    unsafe { isoscope_ask_until(path, request, &Canceller::default(), answer) }
}

/// Makes a canceller for `isoscope_ask_until`. Give it to `isoscope_canceller_free` once no call uses it.
#[unsafe(no_mangle)]
pub extern "C" fn isoscope_canceller_new() -> *mut Canceller {
    Box::into_raw(Box::default())
}

/// Stops every call that has this canceller, now or later. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_cancel(canceller: *const Canceller) {
    // SAFETY: the header's terms.
    if let Some(canceller) = unsafe { canceller.as_ref() } {
        canceller.0.store(true, Ordering::Relaxed);
    }
}

/// Frees a canceller from `isoscope_canceller_new`. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_canceller_free(canceller: *mut Canceller) {
    if !canceller.is_null() {
        // SAFETY: it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(canceller) });
    }
}

/// Answers a request as `isoscope_ask` does, but another thread can stop it through `canceller`. Work that has a
/// partial answer, such as a logarithm, then gives that answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_ask_until(
    path: *const c_char,
    request: *const c_char,
    canceller: *const Canceller,
    answer: *mut *mut c_char,
) -> Status {
    guarded(|| {
        not_null(answer)?;
        // SAFETY: the header's terms.
        let (path, request, canceller) = unsafe {
            answer.write(std::ptr::null_mut());
            (text(path)?, text(request)?, &slice(canceller, 1)?[0])
        };
        let (json, outcome) = match Engine::default().ask(path, request.as_bytes(), canceller) {
            Ok(json) => (json, Ok(())),
            Err(refusal) => (serde_json::json!(refusal).to_string(), Err(refusal.into())),
        };
        // SAFETY: the header's terms.
        unsafe { answer.write(CString::new(json).expect("JSON escapes a zero").into_raw()) };
        outcome
    })
}

/// Frees an answer of `isoscope_ask`, which must be unchanged. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoscope_free(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: it came from `CString::into_raw`.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// Reads a private key of SQIsign 3.0, and gives it with the length of its signatures.
///
/// # Safety
/// The header's terms.
unsafe fn open_signing_key(key: *const u8, length: usize) -> Result<(SigningKey, usize), Failure> {
    // SAFETY: the caller vouches for them.
    let key = SigningKey::from_bytes(unsafe { slice(key, length)? })?;
    let detail = "this is a key of the research variant, and not of SQIsign 3.0";
    let [.., length] = SigningKey::lengths(
        key.params().ok_or_else(|| Failure(Status::IsoscopeInvalidPrivateKey, detail.into()))?,
    )?;
    Ok((key, length))
}

/// # Safety
/// The header's terms.
unsafe fn open(
    params: *const c_char,
    key: *const u8,
    length: usize,
) -> Result<(KeyExchange, PrivateKey), Failure> {
    // SAFETY: the caller vouches for them.
    let (params, key) = unsafe { (text(params)?, slice(key, length)?) };
    let exchange = Engine::default().exchange(params)?;
    let private = exchange.private_key(key)?;
    Ok((exchange, private))
}
