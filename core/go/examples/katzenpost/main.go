// CTIDH-1024 as a nike.Scheme of Katzenpost's hpqc, and one hop of Sphinx's blinding with it.
package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"

	"github.com/katzenpost/hpqc/nike"

	ctidh "isoscope/highctidh/ctidh1024"
)

// The keys have every method that hpqc asks for. Only those that name its own types are wrapped.
type (
	publicKey  struct{ *ctidh.PublicKey }
	privateKey struct{ *ctidh.PrivateKey }
	scheme     struct{}
)

func (k publicKey) Blind(factor nike.PrivateKey) error {
	return k.PublicKey.Blind(factor.(privateKey).PrivateKey)
}

func (k privateKey) Public() nike.PublicKey { return publicKey{k.PrivateKey.Public()} }

func (scheme) Name() string                                       { return "ctidh1024" }
func (scheme) PublicKeySize() int                                 { return ctidh.PublicKeySize }
func (scheme) PrivateKeySize() int                                { return ctidh.PrivateKeySize }
func (scheme) NewEmptyPublicKey() nike.PublicKey                  { return publicKey{new(ctidh.PublicKey)} }
func (scheme) NewEmptyPrivateKey() nike.PrivateKey                { return privateKey{new(ctidh.PrivateKey)} }
func (scheme) DerivePublicKey(key nike.PrivateKey) nike.PublicKey { return key.Public() }

func (scheme) GeneratePrivateKey(stream io.Reader) nike.PrivateKey {
	return privateKey{ctidh.GeneratePrivateKey(stream)}
}

func (s scheme) GenerateKeyPairFromEntropy(stream io.Reader) (nike.PublicKey, nike.PrivateKey, error) {
	key := s.GeneratePrivateKey(stream)
	return key.Public(), key, nil
}

func (s scheme) GenerateKeyPair() (nike.PublicKey, nike.PrivateKey, error) {
	return s.GenerateKeyPairFromEntropy(rand.Reader)
}

func (scheme) DeriveSecret(own nike.PrivateKey, peer nike.PublicKey) []byte {
	return own.(privateKey).DeriveSecret(peer.(publicKey).PublicKey)
}

func (scheme) Blind(key nike.PublicKey, factor nike.PrivateKey) nike.PublicKey {
	return publicKey{ctidh.GroupAction(factor.(privateKey).PrivateKey, key.(publicKey).PublicKey)}
}

func (s scheme) UnmarshalBinaryPublicKey(data []byte) (nike.PublicKey, error) {
	return read(s.NewEmptyPublicKey(), data)
}

func (s scheme) UnmarshalBinaryPrivateKey(data []byte) (nike.PrivateKey, error) {
	return read(s.NewEmptyPrivateKey(), data)
}

func read[Key nike.Key](key Key, data []byte) (none Key, err error) {
	if err = key.FromBytes(data); err != nil {
		return none, err
	}
	return key, nil
}

func main() {
	var s nike.Scheme = scheme{}
	client, mix, factor := s.GeneratePrivateKey(rand.Reader), s.GeneratePrivateKey(rand.Reader), s.GeneratePrivateKey(rand.Reader)
	ofMix := s.DeriveSecret(mix, s.Blind(client.Public(), factor))
	ofClient := s.DeriveSecret(factor, s.Blind(mix.Public(), client))
	fmt.Println("The client and the mix agree:", bytes.Equal(ofMix, ofClient))
}
