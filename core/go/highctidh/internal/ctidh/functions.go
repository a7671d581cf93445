package ctidh

import "io"

// New gives an empty key.
func New[Key any]() *Key { return new(Key) }

// NewPublicKey reads a public key from its bytes. It panics for an invalid key.
func NewPublicKey[S Size](data []byte) *PublicKey[S] {
	key := new(PublicKey[S])
	return must(key, key.FromBytes(data))
}

// GeneratePrivateKey gives the key that highctidh draws from the same stream. It panics if the stream fails.
func GeneratePrivateKey[S Size](stream io.Reader) *PrivateKey[S] {
	return adopt[S](must(setOf[S]().GenerateKeyFrom(stream)))
}

// GenerateKeyPair draws a private key from the system's generator, and gives it with its public key.
func GenerateKeyPair[S Size]() (*PrivateKey[S], *PublicKey[S]) {
	key := adopt[S](must(setOf[S]().GenerateKey()))
	return key, key.Public()
}

// GenerateKeyPairWithRNG draws a private key as GeneratePrivateKey does, and gives it with its public key.
func GenerateKeyPairWithRNG[S Size](stream io.Reader) (*PrivateKey[S], *PublicKey[S]) {
	key := GeneratePrivateKey[S](stream)
	return key, key.Public()
}

// Blind applies a private key to a public key, which gives another public key.
func Blind[S Size](factor *PrivateKey[S], key *PublicKey[S]) (*PublicKey[S], error) {
	data, err := setOf[S]().Blind(factor.view(), key.view())
	if err != nil {
		return nil, err
	}
	defer clear(data)
	blinded := new(PublicKey[S])
	copy(blinded.view(), data)
	return blinded, nil
}

// GroupAction is Blind, with a panic in place of an error.
func GroupAction[S Size](factor *PrivateKey[S], key *PublicKey[S]) *PublicKey[S] {
	return must(Blind(factor, key))
}

func adopt[S Size](data []byte) *PrivateKey[S] {
	defer clear(data)
	key := new(PrivateKey[S])
	copy(key.view(), data)
	return key
}
