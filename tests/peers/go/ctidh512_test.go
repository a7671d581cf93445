//go:build !ctidh1024

package peers

import (
	"bytes"
	"context"
	"testing"

	their512 "codeberg.org/vula/highctidh/src/ctidh512"

	"isoscope"
	our512 "isoscope/highctidh/ctidh512"
)

func Test512(t *testing.T) {
	compare(t, 30, transcript(our512.GenerateKeyPairWithRNG, our512.DeriveSecret, our512.Blind),
		transcript(their512.GenerateKeyPairWithRNG, their512.DeriveSecret, their512.Blind))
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
