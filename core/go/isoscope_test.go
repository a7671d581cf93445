package isoscope_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"isoscope"
	"isoscope/highctidh/ctidh511"
)

var background = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, holds bool, shown ...any) {
	t.Helper()
	if !holds {
		t.Error(append([]any{"unexpected: "}, shown...)...)
	}
}

// vector has what highctidh gave for ctidh-511.
func vector() map[string][]byte {
	for _, line := range strings.Split(string(must(os.ReadFile("../../tests/vectors/exchange.jsonl"))), "\n") {
		var fields map[string]string
		if json.Unmarshal([]byte(line), &fields) == nil && fields["params"] == "ctidh-511" {
			values := map[string][]byte{}
			for name, text := range fields {
				values[name], _ = hex.DecodeString(text)
			}
			return values
		}
	}
	panic("there is no such vector")
}

func TestABatchKeepsItsOrderAroundRefusedKeys(t *testing.T) {
	v, exchange := vector(), must(isoscope.NewExchange("ctidh-511"))
	ordinary := append([]byte{1}, make([]byte, 63)...)
	peers := [][]byte{v["peer"], nil, make([]byte, 64), v["peer"], ordinary, v["peer"][1:]}
	causes := []string{"", "0 bytes", "base_curve", "", "ordinary", "63 bytes"}
	peers = append(append(peers, peers...), peers...)
	verdicts := must(isoscope.ValidateAll(background, "ctidh-511", peers))
	for index, result := range must(exchange.DeriveAll(background, v["private"], peers)) {
		if cause := causes[index%len(causes)]; cause == "" {
			expect(t, result.Err == nil && bytes.Equal(result.Key, v["shared_shake256"]) && verdicts[index] == nil, index)
		} else {
			expect(t, result.Key == nil && strings.Contains(fmt.Sprint(result.Err), cause), index, result.Err)
			expect(t, errors.Is(result.Err, isoscope.ErrInvalidPublicKey) && errors.Is(verdicts[index], isoscope.ErrInvalidPublicKey))
		}
	}
	expect(t, bytes.Equal(must(exchange.PublicKey(v["private"])), v["public"]))
	expect(t, bytes.Equal(must(exchange.DeriveAllUnhashed(background, v["private"], peers[:1]))[0].Key, v["shared"]))
	_, err := exchange.DeriveAll(background, v["peer"], nil)
	expect(t, errors.Is(err, isoscope.ErrInvalidPrivateKey), err)
}

func TestEachGoroutineGetsItsOwnError(t *testing.T) {
	var group sync.WaitGroup
	for number := range 64 {
		group.Add(1)
		go func() {
			defer group.Done()
			name := fmt.Sprintf("set-%d-", number)
			for range 20 {
				err := isoscope.Validate(name, nil)
				expect(t, errors.Is(err, isoscope.ErrUnknownParams) && strings.Contains(err.Error(), name), err)
			}
		}()
	}
	group.Wait()
	expect(t, isoscope.Validate("ctidh-511\x00more", vector()["peer"]) != nil)
}

func TestAskAnswersRefusesAndStops(t *testing.T) {
	count := func(ctx context.Context, p string) (answer struct{ Order string }, err error) {
		curve := map[string]any{"model": "weierstrass", "p": p, "a": 347, "b": 76}
		err = isoscope.Ask(ctx, "/v1/curves/count", map[string]any{"curve": curve}, &answer)
		return answer, err
	}
	// PARI/GP's ellcard gives 654.
	expect(t, must(count(background, "617")).Order == "654")
	var refusal *isoscope.Error
	_, err := count(background, "1001")
	expect(t, errors.As(err, &refusal) && refusal.Code == "not_prime" && refusal.Pointer == "/curve/p", err)

	ctx, cancel := context.WithTimeout(background, 30*time.Millisecond)
	defer cancel()
	_, err = count(ctx, "2^521 - 1")
	expect(t, errors.Is(err, context.DeadlineExceeded), err)
	exchange := must(isoscope.NewExchange("x25519"))
	results, err := exchange.DeriveAll(ctx, must(exchange.GenerateKey()), make([][]byte, 100))
	expect(t, results == nil && errors.Is(err, context.DeadlineExceeded), err)
}

func TestSignaturesHoldForTheirOwnMessages(t *testing.T) {
	scheme := must(isoscope.NewSQIsign("SQIsign_p324_3"))
	public, private, err := scheme.GenerateKey()
	expect(t, err == nil && scheme.Verify(public, must(scheme.Sign(private, nil)), nil) == nil, err)
	var messages [][]byte
	for length := range 11 {
		messages = append(messages, make([]byte, length))
	}
	var items []isoscope.SignedMessage
	for index, signature := range must(scheme.SignAll(background, private, messages)) {
		items = append(items, isoscope.SignedMessage{PublicKey: public, Signature: signature, Message: messages[index]})
	}
	items[4].Message = nil
	for index, verdict := range must(scheme.VerifyAll(background, items)) {
		expect(t, (verdict == nil) == (index != 4) && errors.Is(verdict, isoscope.ErrInvalidSignature) == (index == 4), index)
	}
	private[200] ^= 1
	_, err = scheme.Sign(private, nil)
	expect(t, errors.Is(err, isoscope.ErrInvalidPrivateKey), err)
}

func TestHighctidhsInterfaceGivesItsResults(t *testing.T) {
	v, own := vector(), ctidh511.NewEmptyPrivateKey()
	expect(t, own.FromBytes(v["private"]) == nil && bytes.Equal(own.Public().Bytes(), v["public"]))
	peer, copied := ctidh511.NewPublicKey(v["peer"]), new(ctidh511.PublicKey)
	expect(t, bytes.Equal(ctidh511.DeriveSecret(own, peer), v["shared"]))
	expect(t, copied.UnmarshalText(must(peer.MarshalText())) == nil && copied.Equal(peer))
	expect(t, copied.FromBytes(make([]byte, 64)) == ctidh511.ErrPublicKeyValidation && copied.Equal(peer))
	expect(t, copied.FromBytes(nil) == ctidh511.ErrPublicKeySize && own.FromBytes(nil) == ctidh511.ErrPrivateKeySize)
	expect(t, copied.Blind(own) == nil && bytes.Equal(copied.Bytes(), v["shared"]))
	expect(t, own.FromBytes(bytes.Repeat([]byte{100}, 74)) != nil && fmt.Sprint(own, *own) == "Ctidh511_PrivateKey Ctidh511_PrivateKey")
	_, err := must(isoscope.NewExchange("ctidh-511")).GenerateKeyFrom(strings.NewReader("short"))
	expect(t, errors.Is(err, io.ErrUnexpectedEOF), err)
}
