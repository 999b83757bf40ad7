package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/btrank/btrank/internal/format/nested"
)

const byteStreamSplit parquet.Encoding = 9 // as numbered in parquet.thrift

const valuesAtOnce = 1024

var errDelta = errors.New("a page of differences is damaged")

// valueReader hands the texts of the next count values to emit, which must not keep them.
type valueReader func(count int, emit func(text []byte)) error

// newValueReader returns the reader of count values, none of them null, that are not in a dictionary.
func (l *leaf) newValueReader(encoding parquet.Encoding, data []byte, count int) (valueReader, error) {
	physical := l.physical
	if physical == parquet.Types.Int96 {
		physical = parquet.Types.FixedLenByteArray
	}
	var err error
	switch encoding {
	case parquet.Encodings.Plain:
	case byteStreamSplit:
		data, err = interleave(data, count, l.width)
		encoding = parquet.Encodings.Plain
	case parquet.Encodings.DeltaBinaryPacked, parquet.Encodings.DeltaLengthByteArray:
		_, err = skipDeltas(data, count)
	case parquet.Encodings.DeltaByteArray:
		physical = parquet.Types.ByteArray // also if the length is fixed
		var suffixes []byte
		suffixes, err = skipDeltas(data, count)
		if err == nil {
			_, err = skipDeltas(suffixes, count)
		}
	default:
		err = nested.Refusal(fmt.Sprintf("its encoding, %s, is not supported; save it with the default one", encoding))
	}
	if err != nil {
		return nil, err
	}

	node, err := schema.NewPrimitiveNode("", parquet.Repetitions.Required, physical, -1, int32(l.width))
	if err != nil {
		return nil, err
	}
	only := file.NewDataPageV1(memory.NewBufferBytes(data), int32(count), encoding,
		parquet.Encodings.RLE, parquet.Encodings.RLE, int32(len(data)))
	column := schema.NewColumn(node, 0, 0)
	switch reader := file.NewColumnReader(column, &onePage{page: only}, memory.DefaultAllocator, nil).(type) {
	case *file.Int32ColumnChunkReader:
		return textsOf(reader.ReadBatch, func(dst []byte, n int32) []byte { return l.integer(dst, int64(n)) }), nil
	case *file.Int64ColumnChunkReader:
		return textsOf(reader.ReadBatch, l.integer), nil
	case *file.Float32ColumnChunkReader:
		return textsOf(reader.ReadBatch, nested.AppendFloat[float32]), nil
	case *file.Float64ColumnChunkReader:
		return textsOf(reader.ReadBatch, nested.AppendFloat[float64]), nil
	case *file.ByteArrayColumnChunkReader:
		return textsOf(reader.ReadBatch, bytesFormat[parquet.ByteArray](l)), nil
	case *file.FixedLenByteArrayColumnChunkReader:
		return textsOf(reader.ReadBatch, bytesFormat[parquet.FixedLenByteArray](l)), nil
	}
	return nil, errors.New("a page does not suit its column's type")
}

func bytesFormat[T ~[]byte](l *leaf) func(dst []byte, value T) []byte {
	if l.bytes == nil {
		return func(_ []byte, value T) []byte { return value }
	}
	return func(dst []byte, value T) []byte { return l.bytes(dst, value) }
}

// batchReader is the ReadBatch method of one of Arrow's column readers.
type batchReader[T any] = func(count int64, values []T, definitions, repetitions []int16) (int64, int, error)

func textsOf[T any](read batchReader[T], format func([]byte, T) []byte) valueReader {
	var values []T
	var text []byte
	return func(count int, emit func([]byte)) error {
		for ; count > 0; count -= len(values) {
			values = resize(values, min(count, valuesAtOnce))
			_, n, err := read(int64(len(values)), values, nil, nil)
			if err != nil || n != len(values) {
				return errRuns
			}
			for _, value := range values {
				text = format(text[:0], value)
				emit(text)
			}
		}
		return nil
	}
}

// interleave undoes BYTE_STREAM_SPLIT, which keeps all first bytes, then all second bytes, and so on.
func interleave(data []byte, count, width int) ([]byte, error) {
	if width <= 0 || len(data) != count*width {
		return nil, errPageSize
	}
	plain := make([]byte, len(data))
	for place := range width {
		for i, b := range data[place*count : (place+1)*count] {
			plain[i*width+place] = b
		}
	}
	return plain, nil
}

// skipDeltas checks that data starts with count integers in DELTA_BINARY_PACKED, and returns what follows.
// Arrow allocates whatever the header asks for, and ignores a block that is cut short.
func skipDeltas(data []byte, count int) ([]byte, error) {
	const maxBlock = 1 << 20
	sound := true
	varint := func() uint64 {
		value, n := binary.Uvarint(data)
		sound = sound && n > 0
		data = data[max(n, 0):]
		return value
	}
	block, parts, total := varint(), varint(), varint()
	varint() // the first value
	if !sound || total != uint64(count) || block == 0 || block > maxBlock ||
		parts == 0 || parts > block || block%(8*parts) != 0 {
		return nil, errDelta
	}
	perPart := int(block / parts)
	for left := count - 1; left > 0; {
		varint() // the least difference
		if !sound || int(parts) > len(data) {
			return nil, errDelta
		}
		widths := data[:parts]
		data = data[parts:]
		for i := 0; i < len(widths) && left > 0; i, left = i+1, left-perPart {
			size := perPart / 8 * int(widths[i])
			if widths[i] > 64 || size > len(data) {
				return nil, errDelta
			}
			data = data[size:]
		}
	}
	return data, nil
}

// onePage is a [file.PageReader] of a single page.
type onePage struct {
	page file.Page
	read bool
}

func (p *onePage) Next() bool {
	first := !p.read
	p.read = true
	return first
}

func (p *onePage) Page() file.Page        { return p.page }
func (*onePage) Err() error               { return nil }
func (*onePage) SetMaxPageHeaderSize(int) {}

func (*onePage) Reset(parquet.BufferedReader, int64, compress.Compression, *file.CryptoContext) {}
