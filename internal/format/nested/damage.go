package nested

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// ErrTooDeep reports a schema that is nested past the limit.
var ErrTooDeep = limit.Errorf("fields are nested more than %s deep", message.Integer(limit.Nesting))

// ErrLength reports a length or an offset that cannot be true.
var ErrLength = errors.New("a length is larger than what holds it")

// ErrIndex reports a value that its dictionary lacks.
var ErrIndex = errors.New("an index is outside the dictionary")

// Refusal is an error about content that is sound but cannot be read. [Guard] does not call it damage.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Guard runs a step of decoding the named file, and words its error. Arrow panics on much damage,
// so a panic is an error too. The format is "Parquet" or "Arrow".
func Guard(name, format string, step func() error) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case Refusal:
			err = fault
		default:
			err = fmt.Errorf("%v", fault)
		}
		switch _, refused := errors.AsType[Refusal](err); {
		case err == nil:
		case refused, errors.Is(err, limit.Err),
			errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
			err = fmt.Errorf("%s: %w", message.Printable(name), err)
		default:
			err = fmt.Errorf("%s: cannot read the %s data, which may be cut short or corrupt: %w",
				message.Printable(name), format, printable{err})
		}
	}()
	return step()
}

// printable is for Arrow's errors, which quote the file as it is.
type printable struct{ error }

func (p printable) Error() string { return message.Printable(p.error.Error()) }
func (p printable) Unwrap() error { return p.error }

// ReadAt returns size bytes of data, in buffer if they fit. It believes no size that data cannot hold.
func ReadAt(buffer []byte, data *io.SectionReader, offset, size int64) ([]byte, error) {
	if offset < 0 || size < 0 || size > data.Size()-offset {
		return nil, ErrLength
	}
	buffer = slices.Grow(buffer[:0], int(size))[:size]
	if n, err := data.ReadAt(buffer, offset); n < len(buffer) {
		return nil, fmt.Errorf("at byte %d: %w", offset+int64(n), err)
	}
	return buffer, nil
}
