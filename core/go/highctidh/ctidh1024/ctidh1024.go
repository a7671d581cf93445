// Package ctidh1024 has the interface of highctidh's package of this name, and gives the same keys.
package ctidh1024

import "isoscope/highctidh/internal/ctidh"

var set = ctidh.NewSet("1024")

type size struct{}

func (size) Set() *ctidh.Set { return set }

// Name is "CTIDH-1024".
func Name() string { return "CTIDH-" + set.Bits }

// The keys.
type (
	PublicKey  = ctidh.PublicKey[size]
	PrivateKey = ctidh.PrivateKey[size]
)

// The lengths in bytes, the errors and the functions.
var (
	PublicKeySize, PrivateKeySize = set.PublicKeySize(), set.PrivateKeySize()

	ErrPublicKeySize, ErrPrivateKeySize = set.ErrPublicKeySize, set.ErrPrivateKeySize
	ErrPublicKeyValidation              = set.ErrPublicKeyValidation
	ErrBlindDataSizeInvalid, ErrCTIDH   = set.ErrBlindDataSizeInvalid, set.ErrCTIDH

	NewEmptyPublicKey, NewEmptyPrivateKey   = ctidh.New[PublicKey], ctidh.New[PrivateKey]
	NewPublicKey, GeneratePrivateKey        = ctidh.NewPublicKey[size], ctidh.GeneratePrivateKey[size]
	GenerateKeyPair, GenerateKeyPairWithRNG = ctidh.GenerateKeyPair[size], ctidh.GenerateKeyPairWithRNG[size]
	DerivePublicKey, DeriveSecret           = (*PrivateKey).Public, (*PrivateKey).DeriveSecret
	GroupAction, Blind                      = ctidh.GroupAction[size], ctidh.Blind[size]
)
