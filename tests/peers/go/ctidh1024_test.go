//go:build ctidh1024

package peers

import (
	"testing"

	their1024 "codeberg.org/vula/highctidh/src/ctidh1024"

	our1024 "isoscope/highctidh/ctidh1024"
)

func Test1024(t *testing.T) {
	compare(t, 8, transcript(our1024.GenerateKeyPairWithRNG, our1024.DeriveSecret, our1024.Blind),
		transcript(their1024.GenerateKeyPairWithRNG, their1024.DeriveSecret, their1024.Blind))
}
