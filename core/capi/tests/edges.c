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

int main(int count, char **arguments) {
    assert(count == 4);
    const char *params = arguments[1];
    uint8_t key[256], peer[256], out[256] = {7}, zero[256] = {0};
    size_t n, m;
    assert(isoscope_key_lengths(params, &n, &m) == ISOSCOPE_OK);
    assert(decode(arguments[2], key) == n && decode(arguments[3], peer) == m);

    assert(isoscope_validate(params, peer, m) == ISOSCOPE_OK);
    assert(isoscope_validate(params, peer, m - 1) == ISOSCOPE_INVALID_PUBLIC_KEY);
    assert(isoscope_validate(params, NULL, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate(NULL, peer, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate("\xff", peer, m) == ISOSCOPE_BAD_ARGUMENT);
    assert(isoscope_validate("none", peer, m) == ISOSCOPE_UNKNOWN_PARAMS);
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
