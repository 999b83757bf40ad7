// Package parquet reads the wanted columns of a Parquet file as rows, a page at a time.
//
// Arrow's library parses the footer, and the column readers of its package parquet/file decode the values.
// The layer between them is here, since in version 17 it checks no CRC, believes every length, loops
// for ever on a run of levels that ends early, and does not give out dictionary indexes.
//
// From the outside in: a file has row groups, which workers read side by side. In a group each wanted
// leaf of the schema has a chunk, and a chunk is a series of pages, each with levels and values. An entry
// is a value, a null or an empty list. Its definition level counts the optional fields above it that are
// present, and its repetition level says which of the lists above it goes on.
package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/thrift/lib/go/thrift"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

const (
	magic          = "PAR1"
	encryptedMagic = "PARE"

	errEncrypted = nested.Refusal("it is encrypted; save a copy without encryption")
	errJoined    = nested.Refusal("it is several files joined end to end; give them as separate files")
)

// Recognizes reports whether a file that starts with head is Parquet, and not text that starts with the same letters.
func Recognizes(head []byte) bool {
	return len(head) > 4 && (string(head[:4]) == magic || string(head[:4]) == encryptedMagic) &&
		(head[4] < ' ' || head[4] > '~') && !bytes.ContainsAny(head[4:5], "\t\r\n")
}

type parquetFile struct {
	name   string
	table  *rows.Table
	data   *io.SectionReader
	footer metadata.FileMetaData // its Schema is nil: see readFooter
	root   *nested.Field
	nodes  map[*nested.Field]*node
}

// Open returns the table of a Parquet file.
func Open(name string, data *io.SectionReader) (*rows.Table, error) {
	f := &parquetFile{name: name, data: data}
	if err := f.guard(f.readFooter); err != nil {
		return nil, err
	}
	var err error
	f.table, err = nested.NewTable(name, f.root, f.metadata(nested.SchemaKey), f.scan)
	if err == nil && f.isOurs() {
		f.table.Stored, f.table.Sources = true, f.metadata(SourcesKey)
	}
	return f.table, err
}

// metadata returns the value of a key in the footer, or the empty text.
func (f *parquetFile) metadata(key string) string {
	for _, pair := range f.footer.FileMetaData.KeyValueMetadata {
		if pair.Key == key {
			return pair.GetValue()
		}
	}
	return ""
}

func (f *parquetFile) guard(step func() error) error { return nested.Guard(f.name, "Parquet", step) }

// readFooter stops short of [metadata.NewFileMetaData], which panics on a type that it does not know,
// such as VARIANT, even in a column that nobody wants.
func (f *parquetFile) readFooter() error {
	tail, err := nested.ReadAt(nil, f.data, f.data.Size()-8, 8)
	switch {
	case err != nil:
		return err
	case string(tail[4:]) == encryptedMagic:
		return errEncrypted
	case string(tail[4:]) != magic:
		return errors.New("the footer is missing")
	}
	size := int64(binary.LittleEndian.Uint32(tail))
	if size > limit.RecordBytes && size < f.data.Size() {
		return limit.Errorf("the footer is over %d MB; save the votes in fewer row groups", limit.RecordBytes>>20)
	}
	start := f.data.Size() - 8 - size
	encoded, err := nested.ReadAt(nil, f.data, start, size)
	if err != nil {
		return err
	}
	allocate(&f.footer.FileMetaData)
	if err := f.footer.Read(context.Background(), thriftReader(bytes.NewBuffer(encoded))); err != nil {
		return fmt.Errorf("footer: %w", err)
	}
	if err := f.readSchema(); err != nil {
		return err
	}

	total := int64(0)
	for _, group := range f.footer.RowGroups {
		if group.NumRows < 0 {
			return errors.New("a row group has a negative size")
		}
		total += group.NumRows
	}
	if total != f.footer.NumRows {
		return fmt.Errorf("the footer promises %s, and its row groups hold %s",
			message.Count(f.footer.NumRows, "row"), message.Integer(total))
	}
	if err := f.checkAlone(start); err != nil {
		return err
	}
	return f.checkDigest(encoded, start)
}

// checkAlone refuses files that cat has joined, where the last footer would be applied to the first pages.
// The earlier files then make a gap of at least their size between the pages and the footer, so the
// first seam lies within that many bytes of the start. In a sound file the gap holds just the indexes.
func (f *parquetFile) checkAlone(footerStart int64) error {
	const seam, piece = magic + magic, 1 << 20
	pagesEnd := int64(0)
	for _, group := range f.footer.RowGroups {
		for _, column := range group.Columns {
			if meta := column.MetaData; meta != nil {
				start := chunkStart(meta.DataPageOffset, meta.GetDictionaryPageOffset())
				pagesEnd = max(pagesEnd, start+meta.TotalCompressedSize)
			}
		}
	}
	for at, gap := int64(0), footerStart-pagesEnd; at < gap; at += piece {
		buffer, err := nested.ReadAt(nil, f.data, at, min(piece+int64(len(seam)), gap-at+int64(len(magic))))
		if err != nil {
			return err
		}
		if bytes.Contains(buffer, []byte(seam)) {
			return errJoined
		}
	}
	return nil
}

// chunkStart returns where a chunk starts, given the offsets of its first data page and of its dictionary.
func chunkStart(data, dictionary int64) int64 {
	if dictionary > 0 {
		return min(data, dictionary)
	}
	return data
}

// allocate makes a value of a type that Arrow exposes but does not let us name.
func allocate[T any](pointer **T) { *pointer = new(T) }

// thriftReader reads Thrift from encoded, and believes no length that is longer than it.
func thriftReader(encoded *bytes.Buffer) thrift.TProtocol {
	config := &thrift.TConfiguration{MaxMessageSize: int32(encoded.Len() + 1)}
	return thrift.NewTCompactProtocolConf(&thrift.TMemoryBuffer{Buffer: encoded}, config)
}

// resize returns a slice of the given length, and does not keep the contents.
func resize[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }
