// Package chunk cuts a stream of text into runs of whole records, for workers to take apart in parallel.
//
// A record is the text of one row, which may span lines, and a chunk is a run of them. Only the format
// knows where a record ends, so it supplies a [Cut].
package chunk

import (
	"bytes"
	"io"
	"slices"

	"github.com/btrank/btrank/internal/message/limit"
)

const (
	// Padding is the spare capacity after all data that a [Reader] returns, for loads that overshoot.
	Padding = 128

	// defaultSize weighs two costs. Workers take chunks in turn, and each wait for a turn costs a sleep and a waking.
	// But a larger chunk leaves the processor's cache before it has been taken apart.
	defaultSize = 640 << 10
)

// BOM is the byte-order mark in UTF-8, which cat leaves in the middle of a file.
const BOM = "\ufeff"

// ErrTooLong is the error for a record past [limit.RecordBytes].
var ErrTooLong = limit.Errorf("a record is longer than %d MB", limit.RecordBytes>>20)

// Reader reads chunks. The text that it returns always ends in a line feed, and never in Ctrl-Z.
type Reader struct {
	// Size is the usual length of a chunk.
	Size int

	source  io.Reader
	drained bool   // source has ended
	done    bool   // the last chunk is out
	peeked  []byte // read from source, and not yet part of a chunk
	carry   []byte // what followed the last cut, which comes before peeked
}

// NewReader returns a reader of the chunks of source.
func NewReader(source io.Reader) *Reader { return &Reader{Size: defaultSize, source: source} }

// Peek returns at least the first n bytes, or the whole text. It must not follow [Reader.Next].
func (r *Reader) Peek(n int) (head []byte, whole bool, err error) {
	if !r.drained && len(r.peeked) < n {
		err = r.extend(&r.peeked, n)
		if r.drained {
			r.peeked = finish(r.peeked)
		}
	}
	return r.peeked, r.drained, err
}

// Discard drops the first n of the bytes that were peeked at.
func (r *Reader) Discard(n int) { r.peeked = r.peeked[n:] }

// Cut returns the length of the whole records that data starts with, or 0 to see more.
// If last is set, no more will come. It is called again with any bytes that it leaves.
type Cut func(data []byte, last bool) (int, error)

// Next returns the next chunk, stored in buffer if that suits, or else [io.EOF].
func (r *Reader) Next(buffer []byte, cut Cut) ([]byte, error) {
	if r.done {
		return nil, io.EOF
	}
	if cap(buffer) > 8*defaultSize {
		buffer = nil // one huge record should not hold memory for good
	}
	data := buffer[:0]
	data = append(data, r.carry...)
	for {
		// Growing by a share keeps the repeated cuts of a huge record linear.
		want := min(max(r.Size, len(data)+len(data)/2+1), limit.RecordBytes+2)
		n := max(0, min(want-len(data), len(r.peeked)))
		data = append(slices.Grow(data, max(0, want-len(data))+Padding+1), r.peeked[:n]...)
		r.Discard(n)
		if len(r.peeked) == 0 {
			r.peeked = nil
		}
		if err := r.extend(&data, want); err != nil {
			return nil, err
		}
		last := r.drained && r.peeked == nil
		if last {
			data = finish(data)
		}
		switch n, err := cut(data, last); {
		case err != nil:
			return nil, err
		case n > 0:
			r.carry, r.done = append(r.carry[:0], data[n:]...), last && n == len(data)
			return data[:n], nil
		case last:
			return nil, io.ErrUnexpectedEOF
		case len(data) > limit.RecordBytes+1:
			return nil, ErrTooLong
		}
	}
}

// extend reads until data has n bytes, or the source ends.
func (r *Reader) extend(data *[]byte, n int) error {
	*data = slices.Grow(*data, max(0, n-len(*data))+Padding+1)
	for len(*data) < n && !r.drained {
		count, err := r.source.Read((*data)[len(*data):n])
		*data = (*data)[:len(*data)+count]
		r.drained = err == io.EOF
		if err != nil && !r.drained {
			return err
		}
	}
	return nil
}

// finish drops the Ctrl-Z that DOS programs end a file with, and ends the last line.
func finish(data []byte) []byte {
	data = bytes.TrimRight(data, "\x1a")
	if !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	return data
}
