package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// cache keeps the latest answer to one question, and works out one at a time.
type cache[T any] struct {
	latest atomic.Pointer[answer[T]]

	mu      sync.Mutex
	running chan struct{} // closed when the answer under way is in latest; nil if there is none
}

// answer is what a question gave at one moment.
type answer[T any] struct {
	value   T
	err     error
	version uint64
	taken   time.Time
}

// question works out an answer from the votes of a moment.
type question[T any] func(context.Context, *moment) (T, error)

// get returns an answer that holds every change made up to maxAge before the call.
func (c *cache[T]) get(ctx context.Context, arena *Arena, maxAge time.Duration, ask question[T]) (T, error) {
	version := arena.version.Load()
	oldest := time.Now().Add(-maxAge)
	for {
		seen := c.latest.Load()
		// An error is never served stale, as the next vote may have ended it.
		if seen != nil && (seen.version >= version || seen.err == nil && seen.taken.After(oldest)) {
			return seen.value, seen.err
		}
		select {
		case <-c.refresh(ctx, arena, seen, ask):
		case <-ctx.Done():
			var none T
			return none, ctx.Err()
		}
	}
}

// refresh returns a channel that is closed once there is a later answer than the one seen.
func (c *cache[T]) refresh(ctx context.Context, arena *Arena, seen *answer[T], ask question[T]) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest.Load() != seen {
		done := make(chan struct{})
		close(done)
		return done
	}
	if c.running == nil {
		c.running = make(chan struct{})
		// The work outlives its reader, or readers with short deadlines would never get an answer.
		go c.run(context.WithoutCancel(ctx), arena, ask)
	}
	return c.running
}

func (c *cache[T]) run(ctx context.Context, arena *Arena, ask question[T]) {
	m := arena.now()
	value, err := ask(ctx, m)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest.Store(&answer[T]{value: value, err: err, version: m.version, taken: m.taken})
	close(c.running)
	c.running = nil
}
