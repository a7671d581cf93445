/* Isoscope: CSIDH and CTIDH keys, X25519, point counting and isogenies. It is unaudited.
 *
 * Every function may be called from any thread. Text is UTF-8 and ends with a zero byte. A pointer must be
 * null, which is refused, or good for its stated length. An output may overlap an input, and is written
 * only on success, unless a function says otherwise.
 *
 * `make header` generates this file. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The status that a call returns. Only `ISOSCOPE_OK` is success. Later versions may add more statuses.
typedef enum {
  // Success. For a validation or a verification, it means that the key or the signature is valid.
  ISOSCOPE_OK = 0,
  // The public key is invalid, or no key exchange may use it.
  ISOSCOPE_INVALID_PUBLIC_KEY = 1,
  // The private key has the wrong length, is outside its set's bounds, or is damaged.
  ISOSCOPE_INVALID_PRIVATE_KEY = 2,
  // No parameter set of that name supports this operation.
  ISOSCOPE_UNKNOWN_PARAMS = 3,
  // A pointer is null, a text is not UTF-8, or an output has the wrong length.
  ISOSCOPE_BAD_ARGUMENT = 4,
  // `isoscope_ask` refuses the request for another reason.
  ISOSCOPE_REFUSED = 5,
  // The system's random generator failed, or the library did.
  ISOSCOPE_INTERNAL = 6,
  // The signature does not hold for this key and message.
  ISOSCOPE_INVALID_SIGNATURE = 7,
  // `isoscope_cancel` stopped the work.
  ISOSCOPE_CANCELLED = 8,
} isoscope_status;

// A handle that lets one thread stop the work of another.
typedef struct isoscope_canceller isoscope_canceller;

// A callback that fills a buffer with random bytes, and returns 0 on success.
typedef int32_t (*isoscope_filler)(void *context, uint8_t *buffer, size_t length);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's latest call failed, for people, or an empty text. The text lasts until the next call.
//
// A runtime that moves its tasks among threads must hold the thread from a call to this one.
const char *isoscope_last_error(void);

// Validates a public key of a named set, in the bytes that highctidh and CIRCL write, or of a listed curve such as
// "P-256", in its usual encoding. With "auto", the key is a certificate, an SSH key or a JWK that names its own curve.
//
// The base curve, whose private key everyone knows, is invalid.
isoscope_status isoscope_validate(const char *params,
                                  const uint8_t *key,
                                  size_t key_length);

// Verifies a signature of SQIsign 3.0, for a set such as "SQIsign_p324_3". Such signatures are malleable.
//
// To verify many at once, ask for "/v1/sqisign/verify-batch".
isoscope_status isoscope_verify_signature(const char *params,
                                          const uint8_t *public_key,
                                          size_t public_length,
                                          const uint8_t *signature,
                                          size_t signature_length,
                                          const uint8_t *message,
                                          size_t message_length);

// Writes the lengths in bytes of a private key, a public key and a signature, for a set of SQIsign 3.0.
isoscope_status isoscope_signing_lengths(const char *params,
                                         size_t *private_length,
                                         size_t *public_length,
                                         size_t *signature_length);

// Generates `count` private keys of SQIsign 3.0, and writes them end to end. Each starts with its public key. The
// caller should wipe them after use.
//
// Neither this nor signing is constant-time. Do neither where another can measure the time, the cache or the power.
isoscope_status isoscope_signing_keygen(const char *params,
                                        size_t count,
                                        uint8_t *out,
                                        size_t out_length);

// Signs a message with a private key of SQIsign 3.0. The key is checked first, and the signature is verified.
isoscope_status isoscope_sign(const uint8_t *private_key,
                              size_t private_length,
                              const uint8_t *message,
                              size_t message_length,
                              uint8_t *out,
                              size_t out_length);

// Signs `count` messages, faster than one by one, and writes the signatures end to end.
isoscope_status isoscope_sign_all(const uint8_t *private_key,
                                  size_t private_length,
                                  const uint8_t *const *messages,
                                  const size_t *message_lengths,
                                  size_t count,
                                  uint8_t *out,
                                  size_t out_length);

// Writes the lengths in bytes of a key exchange's private and public keys. A shared key is as long as a public one.
isoscope_status isoscope_key_lengths(const char *params,
                                     size_t *private_length,
                                     size_t *public_length);

// Generates a private key for key exchange. The caller should wipe it after use.
isoscope_status isoscope_keygen(const char *params, uint8_t *out, size_t out_length);

// Generates the `ctidh` private key that highctidh draws from the same stream of bytes, for keys that come from seeds.
isoscope_status isoscope_keygen_from(const char *params,
                                     isoscope_filler fill,
                                     void *context,
                                     uint8_t *out,
                                     size_t out_length);

// Writes the public key that belongs to a private key.
isoscope_status isoscope_pubkey(const char *params,
                                const uint8_t *private_key,
                                size_t private_length,
                                uint8_t *out,
                                size_t out_length);

// Writes SHAKE256 of the key shared with a peer, as highctidh's `dh` gives it. The peer's key is validated, and may
// not be 0.
isoscope_status isoscope_derive(const char *params,
                                const uint8_t *private_key,
                                size_t private_length,
                                const uint8_t *peer,
                                size_t peer_length,
                                uint8_t *out,
                                size_t out_length);

// Writes the key shared with a peer without hashing it, as CIRCL and RFC 7748 give it.
isoscope_status isoscope_derive_unhashed(const char *params,
                                         const uint8_t *private_key,
                                         size_t private_length,
                                         const uint8_t *peer,
                                         size_t peer_length,
                                         uint8_t *out,
                                         size_t out_length);

// Derives the keys that one private key shares with `count` peers. The peers' keys stand end to end, as the shared
// keys do in `out`. The shared keys are hashed unless `unhashed` is set. It uses `threads` threads, or one for each
// processor if that is 0.
//
// Each peer gets its own status. A refused one has zeros in `out`, and the call then gives
// `ISOSCOPE_INVALID_PUBLIC_KEY` with the first refusal as its error, though it has written all the other results.
isoscope_status isoscope_derive_all(const char *params,
                                    const uint8_t *private_key,
                                    size_t private_length,
                                    const uint8_t *peers,
                                    size_t peers_length,
                                    size_t count,
                                    bool unhashed,
                                    size_t threads,
                                    uint8_t *out,
                                    size_t out_length,
                                    isoscope_status *statuses);

// Blinds `count` public keys: applies one private key to each, which gives another public key. Any valid key may be
// blinded, the base curve included. The layout, threads and statuses are those of `isoscope_derive_all`.
isoscope_status isoscope_blind_all(const char *params,
                                   const uint8_t *private_key,
                                   size_t private_length,
                                   const uint8_t *keys,
                                   size_t keys_length,
                                   size_t count,
                                   size_t threads,
                                   uint8_t *out,
                                   size_t out_length,
                                   isoscope_status *statuses);

// Answers a JSON request for a route of the HTTP API, such as "/v1/curves/count".
//
// `*answer` becomes the answer's JSON, or that of the refusal, or else null. Give it to `isoscope_free`.
// An invalid key is an answer here, with `ISOSCOPE_OK`.
isoscope_status isoscope_ask(const char *path,
                             const char *request,
                             char **answer);

// Makes a canceller for `isoscope_ask_until`. Give it to `isoscope_canceller_free` once no call uses it.
isoscope_canceller *isoscope_canceller_new(void);

// Stops every call that has this canceller, now or later. Null is ignored.
void isoscope_cancel(const isoscope_canceller *canceller);

// Frees a canceller from `isoscope_canceller_new`. Null is ignored.
void isoscope_canceller_free(isoscope_canceller *canceller);

// Answers a request as `isoscope_ask` does, but another thread can stop it through `canceller`. Work that has a
// partial answer, such as a logarithm, then gives that answer.
isoscope_status isoscope_ask_until(const char *path,
                                   const char *request,
                                   const isoscope_canceller *canceller,
                                   char **answer);

// Frees an answer of `isoscope_ask`, which must be unchanged. Null is ignored.
void isoscope_free(char *answer);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
