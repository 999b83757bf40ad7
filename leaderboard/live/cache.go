package live

import (
	"context"
	"sync"
	"time"
)

// question tells apart the requests that have different answers.
type question struct {
	kind                    string // the name of the method that asks it
	wanted                  string // for each of the arena's dimensions, 1 if its boards are
	noIntervals, headToHead bool
}

// A solver works out an answer from the votes of a moment.
type solver[T any] func(*moment, context.Context) (T, error)

// answer is what a question gave at one moment.
type answer[T any] struct {
	value   T
	err     error
	version uint64
	taken   time.Time
}

// cache keeps the latest answer to one question, and works out one at a time.
type cache[T any] struct {
	mu      sync.Mutex
	latest  *answer[T]
	running chan struct{} // closed when the answer under way is in latest; nil if there is none
}

// ask returns an answer that holds every change made up to maxAge before the call.
func ask[T any](ctx context.Context, a *Arena, q question, maxAge time.Duration, solve solver[T]) (none T, err error) {
	if err := a.check(); err != nil {
		return none, err
	}
	version, oldest := a.version.Load(), time.Now().Add(-maxAge)
	found, ok := a.caches.Load(q)
	if !ok {
		found, _ = a.caches.LoadOrStore(q, new(cache[T]))
	}
	c := found.(*cache[T])
	for {
		c.mu.Lock()
		// An error is never served stale, as the next vote may have ended it.
		if seen := c.latest; seen != nil && (seen.version >= version || seen.err == nil && seen.taken.After(oldest)) {
			c.mu.Unlock()
			return seen.value, seen.err
		}
		if c.running == nil {
			c.running = make(chan struct{})
			// The work outlives its reader, or readers with short deadlines would never get an answer.
			go c.refresh(context.WithoutCancel(ctx), a, solve)
		}
		running := c.running
		c.mu.Unlock()

		select {
		case <-running:
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
}

func (c *cache[T]) refresh(ctx context.Context, a *Arena, solve solver[T]) {
	m := a.now()
	value, err := solve(m, ctx)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = &answer[T]{value: value, err: err, version: m.version, taken: m.taken}
	close(c.running)
	c.running = nil
}
