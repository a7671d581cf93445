package isoscope

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// The most keys or signatures that a vector holds.
const lanes = 8

// inParts runs work on each range of at most `most` of `count` items, on all processors, until one fails.
func inParts(ctx context.Context, count, most int, work func(from, to int) error) error {
	workers := runtime.GOMAXPROCS(0)
	each := min(most, (count/(workers*lanes)+1)*lanes)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(workers, (count+each-1)/each) {
		group.Add(1)
		go func() {
			defer group.Done()
			for ctx.Err() == nil {
				from := int(taken.Add(int64(each))) - each
				if from >= count {
					return
				}
				if err := work(from, min(from+each, count)); err != nil {
					stop(err)
				}
			}
		}()
	}
	group.Wait()
	return context.Cause(ctx)
}
