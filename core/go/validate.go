package isoscope

// #include <isoscope.h>
import "C"

import (
	"context"
	"encoding/hex"
)

// Validate gives nil only for a valid public key. The params are a set such as "ctidh-512", or a curve such as "P-256".
// With "auto", the key is a certificate, an SSH key or a JWK that names its own curve.
func Validate(params string, key []byte) error {
	return call(func() C.isoscope_status { return C.isoscope_validate(cText(params), start(key), size(key)) })
}

// ValidateAll gives a verdict for each binary key, in order: nil only for a valid one. It uses all processors and lanes.
func ValidateAll(ctx context.Context, params string, keys [][]byte) ([]error, error) {
	return askVerdicts(ctx, "/v1/keys/validate-batch", ErrInvalidPublicKey, len(keys), func(from, to int) any {
		written := make([]string, to-from)
		for index, key := range keys[from:to] {
			written[index] = hex.EncodeToString(key)
		}
		return map[string]any{"params": params, "keys": written}
	})
}
