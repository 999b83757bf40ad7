// Package parallel runs numbered jobs on several goroutines.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// Each runs jobs 0 to n-1 on up to workers goroutines. Jobs start in order and stop at an error.
// The error returned is that of the lowest job, so it does not depend on the workers.
func Each(ctx context.Context, n, workers int, run func(job int) error) error {
	return PerWorker(ctx, n, workers, func() func(int) error { return run })
}

// PerWorker is [Each] for jobs that need scratch space. newWorker is called on each goroutine, and
// the function that it returns runs that goroutine's jobs.
func PerWorker(ctx context.Context, n, workers int, newWorker func() func(job int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		first    error
		firstJob int
	)
	work := func() {
		run := newWorker()
		for job := int(next.Add(1) - 1); job < n; job = int(next.Add(1) - 1) {
			err := ctx.Err()
			if err == nil {
				err = run(job)
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if first == nil || job < firstJob {
					first, firstJob = err, job
				}
				mu.Unlock()
			}
		}
	}

	var others sync.WaitGroup
	for range min(workers, n) - 1 {
		others.Go(work)
	}
	if n > 0 {
		work()
	}
	others.Wait()
	return first
}
