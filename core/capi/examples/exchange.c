/* Two parties agree on a key, a damaged key is refused, and a curve's points are counted. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "isoscope.h"

enum { PRIVATE = 74, PUBLIC = 64 }; /* As isoscope_key_lengths gives them for this set. */
static const char PARAMS[] = "ctidh-512";

static void check(isoscope_status status) {
    if (status != ISOSCOPE_OK) {
        fprintf(stderr, "%s\n", isoscope_last_error());
        exit(1);
    }
}

int main(void) {
    uint8_t private_keys[2][PRIVATE], public_keys[2][PUBLIC], shared[2][PUBLIC];
    for (int party = 0; party < 2; party++) {
        check(isoscope_keygen(PARAMS, private_keys[party], PRIVATE));
        check(isoscope_pubkey(PARAMS, private_keys[party], PRIVATE, public_keys[party], PUBLIC));
    }
    for (int party = 0; party < 2; party++) {
        const uint8_t *peer = public_keys[1 - party];
        check(isoscope_derive(PARAMS, private_keys[party], PRIVATE, peer, PUBLIC, shared[party], PUBLIC));
    }
    printf("The parties %s.\n", memcmp(shared[0], shared[1], PUBLIC) == 0 ? "agree" : "differ");

    public_keys[0][0] ^= 1;
    if (isoscope_validate(PARAMS, public_keys[0], PUBLIC) == ISOSCOPE_INVALID_PUBLIC_KEY) {
        printf("With a bit flipped, %s.\n", isoscope_last_error());
    }

    char *answer;
    check(isoscope_ask("/v1/curves/count", "{\"curve\": {\"p\": 617, \"a\": 347, \"b\": 76}}", &answer));
    puts(answer);
    isoscope_free(answer);
    return 0;
}
