package votefile

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/btrank/btrank/internal/message"
)

// progress adds up the bytes read.
type progress struct {
	report func(done, total int64)
	total  int64

	mu      sync.Mutex
	done    int64
	fileEnd int64 // what done will be after the file in hand, or 0 if that is unknown
}

func newProgress(report func(done, total int64), entries []entry) *progress {
	p := &progress{report: report}
	for _, e := range entries {
		if !e.isRegular() {
			return &progress{report: report}
		}
		p.total += e.info.Size()
	}
	return p
}

func (p *progress) startFile(e entry) {
	p.fileEnd = 0
	if e.isRegular() {
		p.fileEnd = p.done + e.info.Size()
	}
}

// finishFile counts what a format had no need to read.
func (p *progress) finishFile() { p.add(max(0, p.fileEnd-p.done)) }

func (p *progress) add(n int64) {
	if p.report == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
	if p.fileEnd > 0 {
		p.done = min(p.done, p.fileEnd) // random access may read a part twice
	}
	p.report(p.done, p.total)
}

// readError is a failure of the file or stream itself, which the layers above pass on as it is.
type readError struct {
	name string
	err  error
}

func (e *readError) Error() string { return fmt.Sprintf("%s: %v", message.Printable(e.name), e.err) }
func (e *readError) Unwrap() error { return e.err }

// metered is the lowest layer: it reports progress, stops when the context ends, and names the file in errors.
type metered struct {
	ctx      context.Context
	name     string
	source   io.Reader
	progress *progress
}

func (m *metered) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, &readError{m.name, err}
	}
	n, err := m.source.Read(p)
	m.progress.add(int64(n))
	if err == nil || err == io.EOF {
		return n, err
	}
	return n, &readError{m.name, withoutPath(err)}
}

// meteredAt is [metered] for random access.
type meteredAt struct {
	ctx      context.Context
	source   io.ReaderAt
	progress *progress
}

func (m *meteredAt) ReadAt(p []byte, offset int64) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.source.ReadAt(p, offset)
	m.progress.add(int64(n))
	return n, err
}

// interruptible lets a cancelled context end a Read that is waiting on a pipe or a terminal.
// It reads into a buffer of its own, which an abandoned Read may fill at any later time.
type interruptible struct {
	ctx    context.Context
	source io.Reader
	buffer []byte
}

func (r *interruptible) Read(p []byte) (int, error) {
	buffer := r.buffer[:min(len(p), len(r.buffer))]
	n, err := unlessCancelled(r.ctx, func() (int, error) { return r.source.Read(buffer) })
	return copy(p, buffer[:n]), err
}

// openFile opens a file. Opening a named pipe waits for its writer.
func openFile(ctx context.Context, path string, regular bool) (*os.File, error) {
	if regular {
		return os.Open(path)
	}
	return unlessCancelled(ctx, func() (*os.File, error) { return os.Open(path) })
}

// unlessCancelled returns what call does, or abandons it when the context ends.
func unlessCancelled[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
