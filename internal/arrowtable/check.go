package arrowtable

import (
	"encoding/binary"
	"errors"
	"io"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/btrank/btrank/internal/columnar"
	"github.com/btrank/btrank/internal/limit"
)

// The places of fields in their tables, and the members of unions, from Arrow's Message.fbs, Schema.fbs and File.fbs.
const (
	messageKind, messageHeader, messageBodyLength                   = 1, 2, 3
	schemaFields, schemaMetadata                                    = 1, 2
	fieldTypeKind, fieldType, fieldChildren, fieldMetadata          = 2, 3, 5, 6
	unionTypeIDs                                                    = 1
	dictionaryData                                                  = 1
	batchBuffers, batchCompression, batchVariadicCounts             = 2, 3, 4
	footerSchema, footerDictionaries, footerRecords                 = 1, 2, 3
	schemaMessage, dictionaryMessage, recordMessage, unionType byte = 1, 2, 3, 14
)

const (
	// bufferBytes bounds one buffer of a compressed record.
	bufferBytes = 1 << 30
	// bestRatio is what zstd reaches on a constant buffer: 128 KB from 4 bytes.
	bestRatio = 1 << 15
)

var errLength = errors.New("a length is larger than what holds it")

// table is a FlatBuffers table. Its methods panic where an offset is out of range.
type table struct{ flatbuffers.Table }

func rootTable(data []byte) table {
	return table{flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}}
}

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (t table) has(field int) bool { return t.Offset(slot(field)) != 0 }

func (t table) at(position flatbuffers.UOffsetT) table {
	return table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(position)}}
}

func (t table) table(field int) table {
	return t.at(t.Pos + flatbuffers.UOffsetT(t.Offset(slot(field))))
}

// vector returns where a vector's elements start, and their number.
func (t table) vector(field int) (start flatbuffers.UOffsetT, length int) {
	offset := flatbuffers.UOffsetT(t.Offset(slot(field)))
	if offset == 0 {
		return 0, 0
	}
	return t.Vector(offset), t.VectorLen(offset)
}

// words returns a vector whose elements are each so many 64-bit words.
func (t table) words(field, perElement int) ([]int64, error) {
	start, length := t.vector(field)
	if length < 0 || length > len(t.Bytes)/8/perElement {
		return nil, errLength
	}
	words := make([]int64, length*perElement)
	for i := range words {
		words[i] = t.GetInt64(start + flatbuffers.UOffsetT(8*i))
	}
	return words, nil
}

// checkSchema checks that a schema's vectors, all together, fit in its bytes.
func checkSchema(schema table) error {
	room := len(schema.Bytes) / 4
	fits := func(t table, field int) bool {
		_, length := t.vector(field)
		room -= length
		return length >= 0 && room >= 0
	}
	var check func(parent table, fields, metadata, depth int) error
	check = func(parent table, fields, metadata, depth int) error {
		if depth > limit.Nesting {
			return columnar.ErrTooDeep()
		}
		if !fits(parent, fields) || !fits(parent, metadata) {
			return errLength
		}
		start, length := parent.vector(fields)
		for i := range length {
			field := parent.at(start + flatbuffers.UOffsetT(4*i))
			if field.GetByteSlot(slot(fieldTypeKind), 0) == unionType && !fits(field.table(fieldType), unionTypeIDs) {
				return errLength
			}
			if err := check(field, fieldChildren, fieldMetadata, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return check(schema, schemaFields, schemaMetadata, 0)
}

// checkMessage checks the lengths in a message against its body.
func checkMessage(message table, body *io.SectionReader) error {
	header := message.table(messageHeader)
	switch message.GetByteSlot(slot(messageKind), 0) {
	case schemaMessage:
		return checkSchema(header)
	case dictionaryMessage:
		return checkBatch(header.table(dictionaryData), body)
	case recordMessage:
		return checkBatch(header, body)
	}
	return errors.New("a message is neither a schema, a dictionary nor a record")
}

func checkBatch(batch table, body *io.SectionReader) error {
	buffers, err := batch.words(batchBuffers, 2)
	if err != nil {
		return err
	}
	counts, err := batch.words(batchVariadicCounts, 1)
	if err != nil {
		return err
	}
	for _, count := range counts {
		if count < 0 || count > int64(len(buffers)) {
			return errLength
		}
	}
	for i := 0; i < len(buffers); i += 2 {
		offset, size := buffers[i], buffers[i+1]
		if offset < 0 || size < 0 || size > body.Size()-offset {
			return errLength
		}
		if size > 0 && batch.has(batchCompression) {
			if err := checkCompressed(io.NewSectionReader(body, offset, size)); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkCompressed checks the length that stands before a compressed buffer. It is -1 for one stored as it is.
func checkCompressed(buffer *io.SectionReader) error {
	var size int64
	switch err := binary.Read(buffer, binary.LittleEndian, &size); {
	case err != nil, size < -1, size > bestRatio*buffer.Size():
		return errLength
	case size > bufferBytes:
		return limit.Errorf("a compressed column of one record is over %d MB; save smaller records", bufferBytes>>20)
	}
	return nil
}
