// The Go package beside highctidh's own Go binding, on fresh keys.
package peers

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	seeded "math/rand/v2"
	"testing"

	their1024 "codeberg.org/vula/highctidh/src/ctidh1024"
	their512 "codeberg.org/vula/highctidh/src/ctidh512"

	"isoscope"
	our1024 "isoscope/highctidh/ctidh1024"
	our512 "isoscope/highctidh/ctidh512"
)

type key interface {
	MarshalText() ([]byte, error)
	FromBytes([]byte) error
	Bytes() []byte
	String() string
}

// transcript is one source text for both libraries. It gives all that they make from a seed.
func transcript[Private, Public key](
	generate func(io.Reader) (Private, Public),
	derive func(Private, Public) []byte,
	blind func(Private, Public) (Public, error),
) func([32]byte) []byte {
	return func(seed [32]byte) []byte {
		stream := seeded.NewChaCha8(seed)
		own, public := generate(stream)
		other, peer := generate(stream)
		blinded, _ := blind(other, public)
		text, _ := own.MarshalText()
		parts := [][]byte{text, public.Bytes(), derive(own, peer), blinded.Bytes(), []byte(own.String() + peer.String())}
		damaged := peer.Bytes()
		damaged[seed[0]%60] ^= 1
		if peer.FromBytes(damaged) != nil {
			parts = append(parts, []byte("refused"))
		}
		return bytes.Join(parts, nil)
	}
}

func compare(t *testing.T, count int, ours, theirs func([32]byte) []byte) {
	t.Parallel()
	for range count {
		var seed [32]byte
		rand.Read(seed[:])
		if !bytes.Equal(ours(seed), theirs(seed)) {
			t.Fatalf("the libraries differ for the seed %x", seed)
		}
	}
}

func Test512(t *testing.T) {
	compare(t, 30, transcript(our512.GenerateKeyPairWithRNG, our512.DeriveSecret, our512.Blind),
		transcript(their512.GenerateKeyPairWithRNG, their512.DeriveSecret, their512.Blind))
}

func Test1024(t *testing.T) {
	compare(t, 8, transcript(our1024.GenerateKeyPairWithRNG, our1024.DeriveSecret, our1024.Blind),
		transcript(their1024.GenerateKeyPairWithRNG, their1024.DeriveSecret, their1024.Blind))
}

func TestOneKeyAgainstMany(t *testing.T) {
	own, public := their512.GenerateKeyPair()
	var peers, expected [][]byte
	for range 19 {
		other, peer := their512.GenerateKeyPair()
		peers, expected = append(peers, peer.Bytes()), append(expected, other.DeriveSecret(public))
	}
	exchange, _ := isoscope.NewExchange("ctidh-512")
	results, err := exchange.DeriveAllUnhashed(context.Background(), own.Bytes(), peers)
	if err != nil || len(results) != len(peers) {
		t.Fatal(err)
	}
	for index, result := range results {
		if !bytes.Equal(result.Key, expected[index]) {
			t.Errorf("peer %x: %v", peers[index], result.Err)
		}
	}
}
