package ctidh

import (
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"slices"

	"isoscope"
)

// kind tells what differs between public and private keys.
type kind interface {
	length() int
	check(data []byte) error
}

// key is all that the two kinds share. Its zero value is the key of all zeros.
type key[K kind] struct{ bytes [maxBytes]byte }

func (k *key[K]) view() []byte {
	var of K
	return k.bytes[:of.length()]
}

func (k *key[K]) equal(other *key[K]) bool {
	return subtle.ConstantTimeCompare(k.bytes[:], other.bytes[:]) == 1
}

// Bytes gives a copy of the key.
func (k *key[K]) Bytes() []byte { return slices.Clone(k.view()) }

// FromBytes sets the key from its bytes, once they have passed their check.
func (k *key[K]) FromBytes(data []byte) error {
	var of K
	if err := of.check(data); err != nil {
		return err
	}
	copy(k.view(), data)
	return nil
}

// Reset sets every byte to zero.
func (k *key[K]) Reset() { clear(k.bytes[:]) }

// MarshalBinary is Bytes.
func (k *key[K]) MarshalBinary() ([]byte, error) { return k.Bytes(), nil }

// UnmarshalBinary is FromBytes.
func (k *key[K]) UnmarshalBinary(data []byte) error { return k.FromBytes(data) }

// MarshalText gives the key in base64.
func (k *key[K]) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, k.view()), nil
}

// UnmarshalText sets the key from base64.
func (k *key[K]) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	defer clear(data)
	if err != nil {
		return err
	}
	return k.FromBytes(data)
}

type public[S Size] struct{}

func (public[S]) length() int { return setOf[S]().PublicKeySize() }

// check refuses the key 0 too, with which DeriveSecret would give away the secret.
func (of public[S]) check(data []byte) error {
	set := setOf[S]()
	if len(data) != of.length() {
		return set.ErrPublicKeySize
	}
	err := isoscope.Validate("ctidh-"+set.Bits, data)
	if errors.Is(err, isoscope.ErrInvalidPublicKey) {
		return set.ErrPublicKeyValidation
	}
	return err
}

type private[S Size] struct{}

func (private[S]) length() int { return setOf[S]().PrivateKeySize() }

func (of private[S]) check(data []byte) error {
	if len(data) != of.length() {
		return setOf[S]().ErrPrivateKeySize
	}
	return setOf[S]().CheckPrivateKey(data)
}

// PublicKey is a valid public key, or else empty.
type PublicKey[S Size] struct{ key[public[S]] }

// String names the type, and not the key.
func (k PublicKey[S]) String() string { return "Ctidh" + setOf[S]().Bits + "_PublicKey" }

// Equal tells whether two public keys are equal, in constant time.
func (k *PublicKey[S]) Equal(other *PublicKey[S]) bool { return k.equal(&other.key) }

// Blind applies a private key to this public key, in place.
func (k *PublicKey[S]) Blind(factor *PrivateKey[S]) error {
	blinded, err := Blind(factor, k)
	if err == nil {
		*k = *blinded
	}
	return err
}

// PrivateKey is a private key within its set's bounds.
type PrivateKey[S Size] struct{ key[private[S]] }

// String names the type, and not the key.
func (k PrivateKey[S]) String() string { return "Ctidh" + setOf[S]().Bits + "_PrivateKey" }

// Equal tells whether two private keys are equal, in constant time.
func (k *PrivateKey[S]) Equal(other *PrivateKey[S]) bool { return k.equal(&other.key) }

// Public gives the public key that belongs to this private key.
func (k *PrivateKey[S]) Public() *PublicKey[S] { return GroupAction(k, new(PublicKey[S])) }

// DeriveSecret gives the shared key, which is not hashed. It panics for an empty public key.
func (k *PrivateKey[S]) DeriveSecret(peer *PublicKey[S]) []byte {
	return must(setOf[S]().DeriveUnhashed(k.view(), peer.view()))
}
