package ipc

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message/limit"
)

// The places of fields in their tables, from Arrow's Message.fbs, Schema.fbs and File.fbs.
const (
	messageKind, messageHeader, messageBodyLength       = 1, 2, 3
	schemaFields, schemaMetadata                        = 1, 2
	fieldName, pairKey, pairValue                       = 0, 0, 1
	fieldTypeKind, fieldType, fieldDictionary           = 2, 3, 4
	fieldChildren, fieldMetadata                        = 5, 6
	unionTypeIDs, integerBits                           = 1, 0
	dictionaryID, dictionaryData, dictionaryIsDelta     = 0, 1, 2
	batchBuffers, batchCompression, batchVariadicCounts = 2, 3, 4
	footerSchema, footerDictionaries, footerRecords     = 1, 2, 3
)

// Members of the unions MessageHeader and Type.
const (
	schemaMessage, dictionaryMessage, recordMessage = 1, 2, 3
	integerType, unionType                          = 2, 14
	binaryViewType, stringViewType                  = 23, 24
)

const (
	// bufferBytes bounds one buffer of a compressed record.
	bufferBytes = 1 << 30
	// bestRatio is what zstd reaches on a constant buffer: 128 KB from 4 bytes.
	bestRatio = 1 << 15
)

const errWideIntegers = nested.Refusal("it has a column of 128-bit integers; drop that column, or save the table " +
	"as Parquet")

// checker checks the messages of one file or stream in their order. It is also the allocator of
// Arrow's reader, which can be led to buffers that a message does not list.
type checker struct {
	memory.GoAllocator
	schema  table
	room    int   // for the elements of the schema's vectors that are still to be checked
	largest int64 // of the buffers listed so far

	// How many fields of a view type, each with its own number of buffers, a record and each dictionary have.
	recordViews     int
	dictionaryViews map[int64]*int
	dictionaries    int  // messages so far
	extensions      int  // those of them that add to a dictionary
	anyOrder        bool // as in a file, where dictionaries may follow the records
}

// Allocate allows for padding, and for Arrow joining a dictionary from the messages that extend it.
func (c *checker) Allocate(size int) []byte {
	if int64(size) > 2*c.largest*int64(1+c.extensions)+1<<20 {
		panic(nested.ErrLength)
	}
	return c.GoAllocator.Allocate(size)
}

func (c *checker) Reallocate(size int, old []byte) []byte {
	grown := c.Allocate(size)
	copy(grown, old)
	return grown
}

// checkSchema checks that a schema's vectors, all together, fit in its bytes.
func (c *checker) checkSchema(schema table) error {
	c.schema, c.room, c.dictionaryViews = schema, len(schema.Bytes)/4, map[int64]*int{}
	return c.checkFields(schema, schemaFields, schemaMetadata, &c.recordViews, 0)
}

// fits takes the room of a vector, and reports whether there was enough.
func (c *checker) fits(t table, vector int) bool {
	_, length := t.vector(vector)
	c.room -= length
	return length >= 0 && c.room >= 0
}

// checkFields checks the vectors of fields and of metadata in parent. It adds the fields of a view type to views.
func (c *checker) checkFields(parent table, fields, metadata int, views *int, depth int) error {
	if !c.fits(parent, fields) || !c.fits(parent, metadata) {
		return nested.ErrLength
	}
	_, length := parent.vector(fields)
	for i := range length {
		if err := c.checkField(parent.element(fields, i), views, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkField(field table, views *int, depth int) error {
	if depth > limit.Nesting {
		return nested.ErrTooDeep
	}
	if field.has(fieldDictionary) {
		views = new(int)
		c.dictionaryViews[field.table(fieldDictionary).GetInt64Slot(slot(dictionaryID), 0)] = views
	}
	switch kind := field.GetByteSlot(slot(fieldTypeKind), 0); {
	case kind == binaryViewType, kind == stringViewType:
		*views++
	case kind == integerType && field.table(fieldType).GetInt32Slot(slot(integerBits), 0) == 128:
		return errWideIntegers
	case kind == unionType && !c.fits(field.table(fieldType), unionTypeIDs):
		return nested.ErrLength
	}
	return c.checkFields(field, fieldChildren, fieldMetadata, views, depth)
}

// checkMessage checks the lengths in a message against its body.
func (c *checker) checkMessage(message table, body *io.SectionReader) error {
	header := message.table(messageHeader)
	switch kind := message.GetByteSlot(slot(messageKind), 0); {
	case kind == schemaMessage && c.dictionaryViews == nil:
		return c.checkSchema(header)
	case kind == dictionaryMessage:
		if views := c.dictionaryViews[header.GetInt64Slot(slot(dictionaryID), 0)]; views != nil {
			c.dictionaries++
			if header.GetBoolSlot(slot(dictionaryIsDelta), false) {
				c.extensions++
			}
			return c.checkBatch(header.table(dictionaryData), *views, body)
		}
	case kind == recordMessage && (c.anyOrder || c.dictionaries >= len(c.dictionaryViews)):
		return c.checkBatch(header, c.recordViews, body)
	}
	return errors.New("a message is out of place")
}

func (c *checker) checkBatch(batch table, views int, body *io.SectionReader) error {
	buffers, err := batch.words(batchBuffers, 2)
	if err != nil {
		return err
	}
	counts, err := batch.words(batchVariadicCounts, 1)
	if err != nil || len(counts) < views {
		return nested.ErrLength
	}
	for _, count := range counts {
		if count < 0 || count > int64(len(buffers)) {
			return nested.ErrLength
		}
	}
	for i := 0; i < len(buffers); i += 2 {
		offset, size := buffers[i], buffers[i+1]
		if offset < 0 || size < 0 || size > body.Size()-offset {
			return nested.ErrLength
		}
		if size > 0 && batch.has(batchCompression) {
			size, err = plainSize(io.NewSectionReader(body, offset, size))
			if err != nil {
				return err
			}
		}
		c.largest = max(c.largest, size)
	}
	return nil
}

// plainSize reads the length that stands before a compressed buffer.
func plainSize(buffer *io.SectionReader) (int64, error) {
	var size int64
	switch err := binary.Read(buffer, binary.LittleEndian, &size); {
	case err != nil, size < -1, size > bestRatio*buffer.Size():
		return 0, nested.ErrLength
	case size == -1: // stored as it is
		return buffer.Size(), nil
	case size > bufferBytes:
		return 0, limit.Errorf("a compressed column of one record is over %d MB; save smaller records", bufferBytes>>20)
	}
	return size, nil
}
