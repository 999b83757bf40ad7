package rows

import (
	"context"
	"errors"
	"io"
	"sync"
)

// Worker is one goroutine of a [Pump]. Its two steps share whatever buffer they close over.
type Worker struct {
	// Take claims the next piece of the table, or returns [io.EOF]. One Take runs at a time.
	Take func() error
	// Work turns the piece just taken into batches and hands them to the worker's sink.
	Work func() error
}

// Pump runs up to workers workers until the table ends. It starts each only when the one before has
// found work, so a small table costs one buffer. Of several errors it returns the one from the
// earliest piece, which makes the message the same at any number of workers.
func Pump(ctx context.Context, workers int, newWorker func() Worker) error {
	p := &pump{ctx: ctx, idle: workers - 1, newWorker: newWorker}
	p.run(newWorker())
	p.running.Wait()
	return p.err
}

type pump struct {
	ctx       context.Context
	newWorker func() Worker
	running   sync.WaitGroup

	mu      sync.Mutex
	idle    int // workers not yet started
	taken   int // pieces handed out
	stopped bool
	err     error
	errAt   int // the piece that err came from
}

func (p *pump) run(w Worker) {
	for {
		piece, ok := p.take(w)
		if !ok {
			return
		}
		if err := w.Work(); err != nil {
			p.mu.Lock()
			p.stop(piece, err)
			p.mu.Unlock()
		}
	}
}

func (p *pump) take(w Worker) (piece int, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return 0, false
	}
	piece = p.taken
	p.taken++
	err := p.ctx.Err()
	if err == nil {
		err = w.Take()
	}
	switch {
	case err == io.EOF: //nolint:errorlint // a wrapped EOF is a file cut short, not the end
		p.stopped = true
	case err != nil:
		p.stop(piece, err)
	case p.idle > 0 && piece > 0:
		p.idle--
		next := p.newWorker()
		p.running.Go(func() { p.run(next) })
	}
	return piece, err == nil
}

func (p *pump) stop(piece int, err error) {
	p.stopped = true
	if p.err == nil || piece < p.errAt && !errors.Is(p.err, context.Canceled) {
		p.err, p.errAt = err, piece
	}
}
