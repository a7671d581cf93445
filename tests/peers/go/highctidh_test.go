// The Go package beside highctidh's own Go binding, on fresh keys.
// Each size has its own build, since two of that binding's packages in one program draw both their seeded keys for one size.
package peers

import (
	"bytes"
	"crypto/rand"
	"io"
	seeded "math/rand/v2"
	"testing"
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
	for range count {
		var seed [32]byte
		rand.Read(seed[:])
		if own, other := ours(seed), theirs(seed); !bytes.Equal(own, other) {
			t.Fatalf("the seed %x gives\n%x\nand in highctidh\n%x", seed, own, other)
		}
	}
}
