// Package ctidh has the keys of every size, which the packages beside it name as highctidh's Go binding does.
package ctidh

import (
	"errors"

	"isoscope"
)

// The longest key of either kind.
const maxBytes = 256

// Set is one size of CTIDH, with its own errors.
type Set struct {
	*isoscope.Exchange
	Bits string

	ErrBlindDataSizeInvalid, ErrPublicKeyValidation, ErrPublicKeySize, ErrPrivateKeySize, ErrCTIDH error
}

// Size is a type that stands for a set, so that keys of different sizes have different types.
type Size interface{ Set() *Set }

// NewSet takes "511", "512", "1024" or "2048".
func NewSet(bits string) *Set {
	failure := func(text string) error { return errors.New("CTIDH-" + bits + ": " + text) }
	return &Set{
		Exchange:                must(isoscope.NewExchange("ctidh-" + bits)),
		Bits:                    bits,
		ErrBlindDataSizeInvalid: failure("the blinding factor has the wrong length"),
		ErrPublicKeyValidation:  failure("the public key is invalid"),
		ErrPublicKeySize:        failure("the public key has the wrong length"),
		ErrPrivateKeySize:       failure("the private key has the wrong length"),
		ErrCTIDH:                failure("the group action failed"),
	}
}

func setOf[S Size]() *Set {
	var size S
	return size.Set()
}

// must is for the functions to which the interface gives no error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
