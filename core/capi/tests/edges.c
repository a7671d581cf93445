/* Bad arguments get a status. Given a line of exchange.jsonl as arguments, it prints our results. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "isoscope.h"

static size_t decode(const char *hex, uint8_t *out) {
    size_t length = 0;
    while (sscanf(hex + 2 * length, "%2hhx", out + length) == 1) length++;
    return length;
}

static void print(isoscope_status status, const uint8_t *bytes, size_t length) {
    assert(status == ISOSCOPE_OK && !*isoscope_last_error());
    for (size_t index = 0; index < length; index++) printf("%02x", bytes[index]);
    puts("");
}

/* The first of sqisign-3.jsonl, whose message is empty. */
static void check_a_signature(void) {
    const char *set = "SQIsign_p324_3";
    uint8_t key[83], signature[200];
    decode("86ec94e8c8cab84279413080804f9dfecc6b119c5c47d3dee66a2f16ac7208f3b803c2894445baa3094ca3cc7d88f846"
           "52a5f4cd8eee24f4d34dc15f259d0aefae4c5ac14378a98a073003f0731d1dd02d2902", key);
    decode("6e3241eb474c0a1e7fff19265303abfaa21bfa2940c33a6a2c0dceaf73a847a656444edc4a439f4b21c9bf04aafabe08"
           "9d83c886157e5c4d32a498c3a2566e8da589340534bc494ae03e302dc73dab0c2b2c5f4bef99411e1f06388bc603481c"
           "48f5d8e647b8d41e324a0530b8e6cbb48c3366804ed25b89f8258eb1fd643b29322b462f1b74f83711c570963768051a"
           "1afc3b68afad1e37fd78d0502265f1d731e49b7bc78ac0f90e2cdbc252f21b4d5c611d9d58051c92eeb89afe9545017e"
           "7295b3cf04440404", signature);
    assert(isoscope_validate(set, key, 83) == ISOSCOPE_OK);
    assert(isoscope_validate(set, (uint8_t[83]){0}, 83) == ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(isoscope_verify_signature(set, key, 83, signature, 200, key, 0) == ISOSCOPE_OK);
    assert(isoscope_verify_signature(set, key, 83, signature, 200, key, 1) == ISOSCOPE_INVALID_SIGNATURE);
    assert(isoscope_verify_signature(set, key, 82, signature, 200, key, 0) == ISOSCOPE_INVALID_SIGNATURE);
    assert(strstr(isoscope_last_error(), "82 bytes"));
    assert(isoscope_verify_signature(set, key, 83, NULL, 200, key, 0) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_verify_signature("none", key, 83, signature, 200, key, 0) == ISOSCOPE_UNKNOWN_PARAMS);
}

static void sign(void) {
    const char *set = "SQIsign_p324_3";
    uint8_t keys[2 * 270], signatures[3 * 200], *key = keys + 270;
    const uint8_t *messages[] = {(const uint8_t *)"one", (const uint8_t *)"", (const uint8_t *)"three"};
    size_t lengths[] = {3, 0, 5}, private, public, length;
    assert(isoscope_signing_lengths(set, &private, &public, &length) == ISOSCOPE_OK);
    assert(private == 270 && public == 83 && length == 200);
    assert(isoscope_signing_keygen(set, 2, keys, 270) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_signing_keygen("csidh-512", 2, keys, 540) == ISOSCOPE_UNKNOWN_PARAMS);
    assert(isoscope_signing_keygen(set, 2, keys, 540) == ISOSCOPE_OK);
    assert(isoscope_sign_all(key, 270, messages, lengths, 3, signatures, 600) == ISOSCOPE_OK);
    assert(isoscope_sign(key, 270, messages[0], 3, signatures, 200) == ISOSCOPE_OK);
    for (size_t index = 0; index < 3; index++) {
        const uint8_t *signature = signatures + 200 * index, *message = messages[index];
        assert(isoscope_verify_signature(set, key, 83, signature, 200, message, lengths[index]) == ISOSCOPE_OK);
        assert(isoscope_verify_signature(set, keys, 83, signature, 200, message, lengths[index]) != ISOSCOPE_OK);
    }
    messages[1] = NULL;
    assert(isoscope_sign_all(key, 270, messages, lengths, 3, signatures, 600) == ISOSCOPE_BAD_ARGUMENT);
    key[269] ^= 1;
    assert(isoscope_sign(key, 270, messages[0], 3, signatures, 200) == ISOSCOPE_INVALID_PRIVATE_KEY);
}

enum { PEERS = 1200 };

static void derive_with_many(void) {
    static uint8_t peers[PEERS][32], out[PEERS][32];
    static isoscope_status statuses[PEERS];
    uint8_t key[32], one[32], zero[32] = {0};
    assert(isoscope_keygen("x25519", key, 32) == ISOSCOPE_OK);
    for (size_t index = 1; index < PEERS; index++) peers[index][2] = index, peers[index][3] = index >> 8;
    assert(isoscope_derive_all("x25519", key, 32, *peers, 64, 3, false, 0, *out, 96, statuses) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_derive_all("x25519", key, 32, *peers, sizeof peers, PEERS, false, 0, *out, sizeof out, statuses) ==
           ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(strstr(isoscope_last_error(), "small_order") && !memcmp(out[0], zero, 32));
    for (size_t index = 0; index < PEERS; index += 109) {
        assert(isoscope_derive("x25519", key, 32, peers[index], 32, one, 32) == statuses[index]);
        assert(index == 0 || !memcmp(one, out[index], 32));
    }
    assert(isoscope_derive_unhashed("x25519", key, 32, peers[2], 32, one, 32) == ISOSCOPE_OK);
    assert(isoscope_blind_all("x25519", key, 32, peers[1], 64, 2, 1, peers[1], 64, statuses) == ISOSCOPE_OK);
    assert(!memcmp(one, peers[2], 32));
}

static void cancel(void) {
    char *answer;
    isoscope_canceller *canceller = isoscope_canceller_new();
    isoscope_cancel(canceller);
    const char *request = "{\"curve\": {\"model\": \"weierstrass\", \"p\": \"2^255 - 19\", \"a\": 5, \"b\": 7}}";
    assert(isoscope_ask_until("/v1/curves/count", request, canceller, &answer) == ISOSCOPE_CANCELLED);
    isoscope_free(answer);
    isoscope_canceller_free(canceller);
}

int main(int count, char **arguments) {
    assert(count == 4);
    const char *params = arguments[1];
    uint8_t key[256], peer[256], out[256] = {7}, zero[256] = {0};
    size_t n, m;
    assert(isoscope_key_lengths(params, &n, &m) == ISOSCOPE_OK);
    assert(decode(arguments[2], key) == n && decode(arguments[3], peer) == m);

    assert(isoscope_validate(params, peer, m) == ISOSCOPE_OK);
    assert(isoscope_validate(params, peer, m - 1) == ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(isoscope_validate(params, zero, m) == ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(isoscope_validate(params, NULL, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate(NULL, peer, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate("\xff", peer, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate("none", peer, m) == ISOSCOPE_UNKNOWN_PARAMS);
    check_a_signature();
    sign();
    derive_with_many();
    cancel();
    assert(isoscope_key_lengths(params, NULL, &m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_keygen(params, out, n + 1) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_keygen(params, NULL, n) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_pubkey(params, key, 0, out, m) == ISOSCOPE_INVALID_PRIVATE_KEY);
    assert(isoscope_derive(params, key, n, zero, m, out, m) == ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(strstr(isoscope_last_error(), "base_curve") && out[0] == 7);

    char *answer;
    assert(isoscope_ask("/v1/nothing", "", &answer) == ISOSCOPE_REFUSED && strstr(answer, "not_found"));
    isoscope_free(answer);
    assert(isoscope_ask("/v1/ladder", "{", &answer) == ISOSCOPE_REFUSED && strstr(answer, "invalid_json"));
    isoscope_free(answer);
    assert(isoscope_ask("/v1/ladder", NULL, &answer) == ISOSCOPE_BAD_ARGUMENT && !answer);
    isoscope_free(answer);
    assert(isoscope_ask("/v1/info", "", NULL) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_ask("/v1/info", "", &answer) == ISOSCOPE_OK);
    puts(answer);
    isoscope_free(answer);

    print(isoscope_pubkey(params, key, n, out, m), out, m);
    print(isoscope_derive_unhashed(params, key, n, peer, m, out, m), out, m);
    print(isoscope_derive(params, key, n, peer, m, peer, m), peer, m);
    return 0;
}
