package isoscope

// #include <isoscope.h>
import "C"

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
)

// Ask answers a request for a route of the HTTP API, such as "/v1/curves/count". The request and the answer go through
// encoding/json; a json.RawMessage passes as it is. An invalid key is an answer here, and no error.
func Ask(ctx context.Context, path string, request, answer any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	canceller := C.isoscope_canceller_new()
	cancelled := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		C.isoscope_cancel(canceller)
		close(cancelled)
	})
	var text *C.char
	err = call(func() C.isoscope_status {
		return C.isoscope_ask_until(cText(path), cText(string(body)), canceller, &text)
	})
	defer C.isoscope_free(text)
	defer C.isoscope_canceller_free(canceller)
	if !stop() {
		<-cancelled
		return ctx.Err()
	}

	decoder := json.NewDecoder(strings.NewReader(C.GoString(text)))
	decoder.UseNumber()
	var refusal *Error
	if errors.As(err, &refusal) {
		// A failure that has no JSON keeps its detail.
		_ = decoder.Decode(refusal)
		return refusal
	}
	return decoder.Decode(answer)
}

// askVerdicts asks for a batch in parts, and gives nil or an error of this kind for each item.
func askVerdicts(ctx context.Context, path string, kind error, count int, request func(from, to int) any) ([]error, error) {
	verdicts := make([]error, count)
	err := inParts(ctx, count, 32*lanes, func(from, to int) error {
		var answer struct {
			Results []struct {
				Valid          bool
				Reason, Detail string
			}
		}
		if err := Ask(ctx, path, request(from, to), &answer); err != nil {
			return err
		}
		if len(answer.Results) != to-from {
			return ErrInternal
		}
		for index, result := range answer.Results {
			if !result.Valid {
				verdicts[from+index] = &Error{Detail: result.Detail, Code: result.Reason, kind: kind}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return verdicts, nil
}
