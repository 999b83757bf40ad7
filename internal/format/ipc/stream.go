package ipc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/rows"
)

// continuation stands before the length of every message.
const continuation = "\xff\xff\xff\xff"

var errNoEndMarker = errors.New("the stream stops before its end marker")

// IsStream reports whether a file that starts with head is an IPC stream.
func IsStream(head []byte) bool { return bytes.HasPrefix(head, []byte(continuation)) }

// OpenStream returns the table of an IPC stream.
func OpenStream(name string, stream io.Reader) (*rows.Table, error) {
	m := &messages{stream: stream}
	return newTable(name, &m.checker, func() (*arrow.Schema, nextRecord, error) {
		reader, err := ipc.NewReaderFromMessageReader(m, ipc.WithAllocator(&m.checker), nativeEndian)
		if err != nil {
			return nil, nil, err
		}
		return reader.Schema(), recordsOf(reader), nil
	})
}

// messages is an [ipc.MessageReader] that returns [io.EOF] only at an end marker that ends the stream.
type messages struct {
	checker
	stream io.Reader
	body   []byte // Arrow copies what it keeps
}

func (*messages) Retain()  {}
func (*messages) Release() {}

func (m *messages) Message() (*ipc.Message, error) {
	prefix, err := m.read(nil, 8)
	if err != nil {
		return nil, err
	}
	if !IsStream(prefix) {
		return nil, errors.New("a message does not start where the one before it ends")
	}
	size := int64(binary.LittleEndian.Uint32(prefix[4:]))
	if size == 0 {
		return nil, m.end()
	}
	metadata, err := m.read(nil, size)
	if err != nil {
		return nil, err
	}
	message := rootTable(metadata)
	m.body, err = m.read(m.body, message.GetInt64Slot(slot(messageBodyLength), 0))
	if err != nil {
		return nil, err
	}
	if err := m.checkMessage(message, io.NewSectionReader(bytes.NewReader(m.body), 0, int64(len(m.body)))); err != nil {
		return nil, err
	}
	return ipc.NewMessage(memory.NewBufferBytes(metadata), memory.NewBufferBytes(m.body)), nil
}

// end reads on, which also lets a decompressor beneath reach its checksum.
func (m *messages) end() error {
	if _, err := io.ReadFull(m.stream, make([]byte, 1)); err != nil {
		return err
	}
	return errors.New("more follows the end marker; give each stream as a file of its own")
}

// read grows its buffer only as the bytes arrive, so that a wrong size costs no more than the stream holds.
func (m *messages) read(buffer []byte, size int64) ([]byte, error) {
	if size < 0 {
		return nil, nested.ErrLength
	}
	for buffer = buffer[:0]; int64(len(buffer)) < size; {
		have := len(buffer)
		more := int(min(size-int64(have), int64(max(3*have, 1<<20))))
		buffer = slices.Grow(buffer, more)[:have+more]
		_, err := io.ReadFull(m.stream, buffer[have:])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errNoEndMarker
		} else if err != nil {
			return nil, fmt.Errorf("reading a message: %w", err)
		}
	}
	return buffer, nil
}
