package isoscope

// #include <isoscope.h>
import "C"

import (
	"context"
	"errors"
	"fmt"
)

// Exchange is key exchange for one parameter set. Its time does not depend on a private key, and a peer's key is always
// validated first. The quantum security of the sets of 512 bits is disputed.
type Exchange struct {
	params                      string
	privateLength, publicLength int
}

// Result is the outcome for one key of a batch: the resulting key's bytes, or why the key is refused.
type Result struct {
	Key []byte
	Err error
}

// NewExchange prepares key exchange for a named set, such as "ctidh-512", or for "x25519".
func NewExchange(params string) (*Exchange, error) {
	var private, public C.size_t
	if err := call(func() C.isoscope_status { return C.isoscope_key_lengths(cText(params), &private, &public) }); err != nil {
		return nil, err
	}
	return &Exchange{params, int(private), int(public)}, nil
}

// PrivateKeySize gives the length of a private key, in bytes.
func (e *Exchange) PrivateKeySize() int { return e.privateLength }

// PublicKeySize gives the length of a public key, in bytes. A shared key has the same length.
func (e *Exchange) PublicKeySize() int { return e.publicLength }

// GenerateKey draws a private key from the system's generator. Clear it after use.
func (e *Exchange) GenerateKey() ([]byte, error) {
	return output(e.privateLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
		return C.isoscope_keygen(cText(e.params), out, length)
	})
}

// CheckPrivateKey gives nil if a private key has its set's length, and is within its bounds.
func (e *Exchange) CheckPrivateKey(private []byte) error {
	_, err := e.BlindAll(context.Background(), private, nil)
	return err
}

// PublicKey gives the public key that belongs to a private key.
func (e *Exchange) PublicKey(private []byte) ([]byte, error) {
	return output(e.publicLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
		return C.isoscope_pubkey(cText(e.params), start(private), size(private), out, length)
	})
}

// Derive gives SHAKE256 of the shared key, as highctidh for Python does.
func (e *Exchange) Derive(private, peer []byte) ([]byte, error) {
	return e.one(hashed, private, peer)
}

// DeriveUnhashed gives the shared key itself, as highctidh for Go, CIRCL and RFC 7748 do.
func (e *Exchange) DeriveUnhashed(private, peer []byte) ([]byte, error) {
	return e.one(unhashed, private, peer)
}

// Blind applies a private key to any valid public key, which gives another public key.
func (e *Exchange) Blind(private, key []byte) ([]byte, error) {
	return e.one(blinded, private, key)
}

// DeriveAll is Derive for many peers, in order, on all processors and lanes. A refused peer spoils no other.
func (e *Exchange) DeriveAll(ctx context.Context, private []byte, peers [][]byte) ([]Result, error) {
	return e.all(ctx, hashed, private, peers)
}

// DeriveAllUnhashed is DeriveUnhashed for many peers.
func (e *Exchange) DeriveAllUnhashed(ctx context.Context, private []byte, peers [][]byte) ([]Result, error) {
	return e.all(ctx, unhashed, private, peers)
}

// BlindAll is Blind for many keys.
func (e *Exchange) BlindAll(ctx context.Context, private []byte, keys [][]byte) ([]Result, error) {
	return e.all(ctx, blinded, private, keys)
}

type action int

const (
	hashed action = iota
	unhashed
	blinded
)

// act takes keys end to end, and gives their results in the same way.
func (e *Exchange) act(how action, private, keys []byte) ([]byte, []C.isoscope_status, error) {
	count := C.size_t(len(keys) / e.publicLength)
	out, statuses := make([]byte, len(keys)), make([]C.isoscope_status, count+1)
	return out, statuses, call(func() C.isoscope_status {
		if how == blinded {
			return C.isoscope_blind_all(cText(e.params), start(private), size(private), start(keys), size(keys),
				count, 1, start(out), size(out), &statuses[0])
		}
		return C.isoscope_derive_all(cText(e.params), start(private), size(private), start(keys), size(keys),
			count, how == unhashed, 1, start(out), size(out), &statuses[0])
	})
}

func (e *Exchange) one(how action, private, key []byte) ([]byte, error) {
	if len(key) != e.publicLength {
		detail := fmt.Sprintf("the public key has %d bytes, and a public key of %s has %d", len(key), e.params, e.publicLength)
		return nil, &Error{Detail: detail, kind: ErrInvalidPublicKey}
	}
	out, _, err := e.act(how, private, key)
	if err != nil {
		return nil, err
	}
	return out, nil
}

func (e *Exchange) all(ctx context.Context, how action, private []byte, keys [][]byte) ([]Result, error) {
	if _, _, err := e.act(how, private, nil); err != nil {
		return nil, err
	}
	results := make([]Result, len(keys))
	err := inParts(ctx, len(keys), 4*lanes, func(from, to int) error {
		joined := make([]byte, 0, (to-from)*e.publicLength)
		for _, key := range keys[from:to] {
			if len(key) == e.publicLength {
				joined = append(joined, key...)
			}
		}
		out, statuses, err := e.act(how, private, joined)
		if err != nil && !errors.Is(err, ErrInvalidPublicKey) {
			return err
		}
		for index := from; index < to; index++ {
			result := &results[index]
			if len(keys[index]) == e.publicLength {
				if statuses[0] == C.ISOSCOPE_OK {
					result.Key = out[:e.publicLength:e.publicLength]
				}
				out, statuses = out[e.publicLength:], statuses[1:]
			}
			if result.Key == nil {
				// Alone, a key is refused in its own words.
				result.Key, result.Err = e.one(how, private, keys[index])
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
