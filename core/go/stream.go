package isoscope

// #include <isoscope.h>
// extern int32_t isoscopeFill(void *, uint8_t *, size_t);
import "C"

import (
	"io"
	"runtime/cgo"
	"unsafe"
)

// GenerateKeyFrom gives the ctidh key that highctidh draws from the same stream. The key is as secret as the stream.
func (e *Exchange) GenerateKeyFrom(stream io.Reader) ([]byte, error) {
	var failure error
	var panicked any
	handle := cgo.NewHandle(func(buffer []byte) (isFull bool) {
		// A panic must not unwind through the library.
		defer func() { panicked = recover() }()
		_, failure = io.ReadFull(stream, buffer)
		return failure == nil
	})
	defer handle.Delete()
	key, err := output(e.privateLength, func(out *C.uint8_t, length C.size_t) C.isoscope_status {
		return C.isoscope_keygen_from(cText(e.params), C.isoscope_filler(C.isoscopeFill), unsafe.Pointer(&handle), out, length)
	})
	if panicked != nil {
		panic(panicked)
	}
	if failure != nil {
		return nil, failure
	}
	return key, err
}

//export isoscopeFill
func isoscopeFill(handle unsafe.Pointer, buffer *C.uint8_t, length C.size_t) C.int32_t {
	fill := (*cgo.Handle)(handle).Value().(func([]byte) bool)
	if fill(unsafe.Slice((*byte)(unsafe.Pointer(buffer)), length)) {
		return 0
	}
	return 1
}
