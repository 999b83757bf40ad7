package ipc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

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
func OpenStream(name string, stream *io.SectionReader) (*rows.Table, error) {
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
	stream *io.SectionReader
	offset int64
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
	if size == 0 && m.offset == m.stream.Size() {
		return nil, io.EOF
	} else if size == 0 {
		return nil, errors.New("more follows the end marker; give each stream as a file of its own")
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

// read returns the next size bytes, in buffer if they fit.
func (m *messages) read(buffer []byte, size int64) ([]byte, error) {
	buffer, err := nested.ReadAt(buffer, m.stream, m.offset, size)
	if size > m.stream.Size()-m.offset || errors.Is(err, io.EOF) { // Arrow would take a wrapped EOF for the end
		return nil, errNoEndMarker
	}
	m.offset += size
	return buffer, err
}
