// Package isoscope validates public keys, exchanges keys, signs with SQIsign 3.0, and asks questions of elliptic
// curves, through Isoscope's C library. It is unaudited. Everything here is safe for concurrent use.
package isoscope

// #cgo pkg-config: isoscope-static
// #include <isoscope.h>
import "C"

import (
	"errors"
	"runtime"
	"strings"
	"unsafe"
)

// The kinds of failure, for errors.Is.
var (
	ErrInvalidPublicKey  = errors.New("isoscope: invalid public key")
	ErrInvalidPrivateKey = errors.New("isoscope: invalid private key")
	ErrInvalidSignature  = errors.New("isoscope: invalid signature")
	ErrUnknownParams     = errors.New("isoscope: unknown parameter set")
	ErrRefused           = errors.New("isoscope: request refused")
	ErrInternal          = errors.New("isoscope: internal failure")
)

var kinds = map[C.isoscope_status]error{
	C.ISOSCOPE_INVALID_PUBLIC_KEY:  ErrInvalidPublicKey,
	C.ISOSCOPE_INVALID_PRIVATE_KEY: ErrInvalidPrivateKey,
	C.ISOSCOPE_INVALID_SIGNATURE:   ErrInvalidSignature,
	C.ISOSCOPE_UNKNOWN_PARAMS:      ErrUnknownParams,
	C.ISOSCOPE_BAD_ARGUMENT:        ErrRefused,
	C.ISOSCOPE_REFUSED:             ErrRefused,
}

// Error is a failure that the library reports. It wraps one of the kinds of failure.
type Error struct {
	// Detail describes the failure for people, and may change between versions.
	Detail string `json:"detail"`
	// Code is the HTTP API's error code, for a refused request. For an invalid key or signature of a batch, it is the
	// reason.
	Code string `json:"code"`
	// Pointer is a JSON pointer to the field at fault in a refused request.
	Pointer string `json:"pointer"`
	kind    error
}

func (e *Error) Error() string { return "isoscope: " + e.Detail }

// Unwrap gives the kind of failure.
func (e *Error) Unwrap() error { return e.kind }

// call holds the thread, since the library keeps its last error there.
func call(function func() C.isoscope_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	status := function()
	if status == C.ISOSCOPE_OK {
		return nil
	}
	kind, isKnown := kinds[status]
	if !isKnown {
		kind = ErrInternal
	}
	return &Error{Detail: C.GoString(C.isoscope_last_error()), kind: kind}
}

// cText does not let a zero byte cut a text short: the library refuses what stands in its place.
func cText(text string) *C.char {
	return (*C.char)(unsafe.Pointer(start([]byte(strings.ReplaceAll(text, "\x00", "\xff") + "\x00"))))
}

// start is never nil, which the library refuses.
func start(bytes []byte) *C.uint8_t {
	if len(bytes) == 0 {
		return new(C.uint8_t)
	}
	return (*C.uint8_t)(unsafe.Pointer(&bytes[0]))
}

func size(bytes []byte) C.size_t { return C.size_t(len(bytes)) }

// output gives what a function writes to a buffer of this length.
func output(length int, function func(out *C.uint8_t, length C.size_t) C.isoscope_status) ([]byte, error) {
	out := make([]byte, length)
	if err := call(func() C.isoscope_status { return function(start(out), size(out)) }); err != nil {
		return nil, err
	}
	return out, nil
}
