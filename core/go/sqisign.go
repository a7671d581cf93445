package isoscope

// #include <isoscope.h>
import "C"

import (
	"context"
	"encoding/hex"
	"fmt"
	"runtime"
)

// SQIsign is a parameter set of SQIsign 3.0, a candidate in NIST's process whose signatures are malleable.
//
// Making keys and signing are not constant-time. Do neither where another can measure the time, the cache or the power.
type SQIsign struct {
	params                                       string
	privateLength, publicLength, signatureLength int
}

// SignedMessage is one item of a batch to verify.
type SignedMessage struct {
	PublicKey, Signature, Message []byte
}

// NewSQIsign prepares the parameter set "SQIsign_p324_3", "SQIsign_p500_27" or "SQIsign_p664_17".
func NewSQIsign(params string) (*SQIsign, error) {
	var private, public, signature C.size_t
	err := call(func() C.isoscope_status {
		return C.isoscope_signing_lengths(cText(params), &private, &public, &signature)
	})
	if err != nil {
		return nil, err
	}
	return &SQIsign{params, int(private), int(public), int(signature)}, nil
}

// GenerateKey draws a pair of keys from the system's generator. Clear the private one after use.
func (s *SQIsign) GenerateKey() (public, private []byte, err error) {
	private, err = output(s.privateLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
		return C.isoscope_signing_keygen(cText(s.params), 1, out, length)
	})
	if err != nil {
		return nil, nil, err
	}
	return append([]byte(nil), private[:s.publicLength]...), private, nil
}

// Sign gives a fresh signature, which has been verified. A damaged private key is refused.
func (s *SQIsign) Sign(private, message []byte) ([]byte, error) {
	if err := s.checkLength(private); err != nil {
		return nil, err
	}
	return output(s.signatureLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
		return C.isoscope_sign(start(private), size(private), start(message), size(message), out, length)
	})
}

// SignAll gives a signature of each message, in order, on all processors and lanes.
func (s *SQIsign) SignAll(ctx context.Context, private []byte, messages [][]byte) ([][]byte, error) {
	if err := s.checkLength(private); err != nil {
		return nil, err
	}
	signatures := make([][]byte, len(messages))
	err := inParts(ctx, len(messages), lanes, func(from, to int) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		starts, sizes := make([]*C.uint8_t, to-from), make([]C.size_t, to-from)
		for index, message := range messages[from:to] {
			starts[index], sizes[index] = start(message), size(message)
			pinner.Pin(starts[index])
		}
		out, err := output((to-from)*s.signatureLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
			return C.isoscope_sign_all(start(private), size(private), &starts[0], &sizes[0], C.size_t(to-from), out, length)
		})
		for index := from; len(out) > 0; index, out = index+1, out[s.signatureLength:] {
			signatures[index] = out[:s.signatureLength:s.signatureLength]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return signatures, nil
}

// Verify gives nil only for a signature that holds.
func (s *SQIsign) Verify(public, signature, message []byte) error {
	return call(func() C.isoscope_status {
		return C.isoscope_verify_signature(cText(s.params), start(public), size(public), start(signature), size(signature),
			start(message), size(message))
	})
}

// VerifyAll gives a verdict for each item, in order: nil only for a signature that holds.
func (s *SQIsign) VerifyAll(ctx context.Context, items []SignedMessage) ([]error, error) {
	return askVerdicts(ctx, "/v1/sqisign/verify-batch", ErrInvalidSignature, len(items), func(from, to int) any {
		written := make([]map[string]string, to-from)
		for index, item := range items[from:to] {
			written[index] = map[string]string{
				"public_key": hex.EncodeToString(item.PublicKey),
				"signature":  hex.EncodeToString(item.Signature),
				"message":    hex.EncodeToString(item.Message),
			}
		}
		return map[string]any{"params": s.params, "items": written}
	})
}

func (s *SQIsign) checkLength(private []byte) error {
	if len(private) == s.privateLength {
		return nil
	}
	detail := fmt.Sprintf("the private key has %d bytes, and a private key of %s has %d", len(private), s.params, s.privateLength)
	return &Error{Detail: detail, kind: ErrInvalidPrivateKey}
}
