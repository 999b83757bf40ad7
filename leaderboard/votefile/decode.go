package votefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/btrank/btrank/internal/format/charset"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/format/jsonscan"
)

// compression recognizes a compressed file, and returns nil for any other.
func compression(head []byte) (method string, unpack func(io.Reader) (io.ReadCloser, error)) {
	skippable := len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18" // as pzstd starts
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return "gzip", func(r io.Reader) (io.ReadCloser, error) {
			return gzip.NewReader(bufio.NewReaderSize(r, 64<<10))
		}
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")), skippable:
		return "zstd", func(r io.Reader) (io.ReadCloser, error) {
			decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
			if err != nil {
				return nil, err
			}
			return decoder.IOReadCloser(), nil
		}
	}
	return "", nil
}

// unpacker words the errors of a decompressor.
type unpacker struct {
	io.ReadCloser
	name, method string
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a file cut short
		err = u.explain(err)
	}
	return n, err
}

func (u *unpacker) explain(err error) error {
	if below, ok := errors.AsType[*readError](err); ok {
		return below
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		err = fmt.Errorf("the %s data is cut short; copy or download the file again: %w", u.method, io.ErrUnexpectedEOF)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		err = fmt.Errorf("%w; pipe it through zstd -dc --long=31", err)
	default:
		err = fmt.Errorf("the %s data is corrupt: %w", u.method, err)
	}
	return &readError{u.name, err}
}

// decode returns text as UTF-8 without a byte-order mark, and its first bytes.
func (r *reading) decode(head []byte, content io.Reader) ([]byte, io.Reader, error) {
	encoding := r.options.Encoding
	if jsonscan.Recognizes(head) {
		encoding = "" // JSON is UTF-8 by its standard
	}
	content, err := charset.NewReader(head, content, encoding)
	if err != nil {
		return nil, nil, r.errorf("%w", err)
	}
	head, content, err = peek(content)
	if err != nil {
		return nil, nil, err
	}
	for bytes.HasPrefix(head, []byte(chunk.BOM)) {
		if _, err := io.CopyN(io.Discard, content, int64(len(chunk.BOM))); err != nil {
			return nil, nil, err
		}
		head = head[len(chunk.BOM):]
	}
	return head, content, nil
}
