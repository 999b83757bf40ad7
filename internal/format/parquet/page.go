package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/thrift/lib/go/thrift"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message/limit"
)

// Page types, and a codec that Arrow has no name for, as numbered in parquet.thrift.
const (
	dataPage       = 0
	dictionaryPage = 2
	dataPageV2     = 3

	lz4Raw compress.Compression = 7
)

const (
	// pageBytes leaves room for the largest cell beside others.
	pageBytes = 2 * limit.RecordBytes
	// smallPageBytes is the size up to which a page is believed without regard to its chunk.
	smallPageBytes = 4 << 20
)

var errPageSize = errors.New("a page does not have the size that its header gives")

// page is a page header with the page's content, decompressed.
type page struct {
	kind               int
	size, storedSize   int
	crc                uint32
	hasCRC             bool
	entries            int // values, nulls and empty lists
	encoding           parquet.Encoding
	definitionEncoding parquet.Encoding // version 1
	repetitionEncoding parquet.Encoding
	definitionBytes    int // version 2
	repetitionBytes    int
	uncompressed       bool

	data []byte
}

// pageReader reads the pages of a column chunk. A page is valid until the next is read.
type pageReader struct {
	file        *parquetFile
	offset, end int64
	codec       compress.Compression
	chunkBytes  int64 // the size of all pages, decompressed

	stored, plain []byte
}

func (r *pageReader) next() (page, error) {
	p, err := r.readHeader()
	switch {
	case err != nil:
		return p, err
	case p.size < 0, p.entries < 0, p.definitionBytes < 0, p.repetitionBytes < 0,
		p.definitionBytes+p.repetitionBytes > min(p.size, p.storedSize),
		int64(p.storedSize) > r.end-r.offset, int64(p.size) > max(r.chunkBytes, smallPageBytes):
		return p, errPageSize
	case max(p.size, p.storedSize) > pageBytes:
		return p, limit.Errorf("a page is over %d MB; save the file with smaller pages", pageBytes>>20)
	}
	r.stored, err = nested.ReadAt(r.stored, r.file.data, r.offset, int64(p.storedSize))
	if err != nil {
		return p, err
	}
	r.offset += int64(p.storedSize)
	if p.hasCRC && crc32.ChecksumIEEE(r.stored) != p.crc {
		return p, errors.New("a page fails its checksum")
	}

	// The levels of a version 2 page are never compressed, and may be all that it holds.
	levelBytes := p.definitionBytes + p.repetitionBytes
	if r.codec == compress.Codecs.Uncompressed || p.uncompressed || levelBytes == p.storedSize {
		p.data = slices.Clip(r.stored)
		if p.size != p.storedSize {
			return p, errPageSize
		}
		return p, nil
	}
	r.plain = resize(r.plain, p.size)
	p.data = r.plain[:p.size:p.size]
	copy(p.data, r.stored[:levelBytes])
	return p, decompress(r.codec, p.data[levelBytes:], r.stored[levelBytes:])
}

// readHeader reads ever more until the header fits, for its statistics may quote long cells.
func (r *pageReader) readHeader() (page, error) {
	for window := int64(256); ; window *= 8 {
		encoded, err := nested.ReadAt(r.stored, r.file.data, r.offset, min(window, r.end-r.offset))
		if err != nil {
			return page{}, err
		}
		p, rest := page{kind: -1}, bytes.NewBuffer(encoded)
		if readStruct(thriftReader(rest), 0, p.set) == nil {
			r.offset += int64(len(encoded) - rest.Len())
			return p, nil
		}
		if window >= min(r.end-r.offset, 16<<20) {
			return page{}, errors.New("a page header is damaged")
		}
	}
}

// set takes a field of PageHeader, or of the header of one page type that is its field outer.
func (p *page) set(outer, field int16, value int) {
	switch [2]int16{outer, field} {
	case [2]int16{0, 1}:
		p.kind = value
	case [2]int16{0, 2}:
		p.size = value
	case [2]int16{0, 3}:
		p.storedSize = value
	case [2]int16{0, 4}:
		p.crc, p.hasCRC = uint32(value), true
	case [2]int16{5, 1}, [2]int16{7, 1}, [2]int16{8, 1}:
		p.entries = value
	case [2]int16{5, 2}, [2]int16{7, 2}, [2]int16{8, 4}:
		p.encoding = parquet.Encoding(value)
	case [2]int16{5, 3}:
		p.definitionEncoding = parquet.Encoding(value)
	case [2]int16{5, 4}:
		p.repetitionEncoding = parquet.Encoding(value)
	case [2]int16{8, 5}:
		p.definitionBytes = value
	case [2]int16{8, 6}:
		p.repetitionBytes = value
	case [2]int16{8, 7}:
		p.uncompressed = value == 0
	}
}

// readStruct passes on the integers and booleans of a Thrift struct, and of the structs directly in it.
func readStruct(in thrift.TProtocol, outer int16, set func(outer, field int16, value int)) error {
	ctx := context.Background()
	if _, err := in.ReadStructBegin(ctx); err != nil {
		return err
	}
	for {
		_, kind, field, err := in.ReadFieldBegin(ctx)
		switch {
		case err != nil:
		case kind == thrift.STOP:
			return in.ReadStructEnd(ctx)
		case kind == thrift.STRUCT && outer == 0 && field > 0:
			err = readStruct(in, field, set)
		case kind == thrift.I32:
			var value int32
			value, err = in.ReadI32(ctx)
			set(outer, field, int(value))
		case kind == thrift.BOOL:
			var truth bool
			truth, err = in.ReadBool(ctx)
			if !truth {
				set(outer, field, 0)
			}
		default:
			err = in.Skip(ctx, kind)
		}
		if err != nil {
			return err
		}
	}
}

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
})

// decompress fills dst exactly, and allocates nothing on the word of src.
func decompress(codec compress.Compression, dst, src []byte) (err error) {
	var size int
	switch codec {
	case compress.Codecs.Snappy:
		size, err = snappy.DecodedLen(src)
		if err == nil && size == len(dst) {
			_, err = snappy.Decode(dst, src)
		}
	case compress.Codecs.Zstd:
		size, err = unzstd(dst, src)
	case lz4Raw:
		size, err = lz4.UncompressBlock(src, dst)
	case compress.Codecs.Lz4:
		size, err = unlz4Hadoop(dst, src)
	case compress.Codecs.Gzip, compress.Codecs.Brotli:
		size, err = unstream(codec, dst, src)
	default:
		return nested.Refusal(fmt.Sprintf("its compression, %s, is not supported; save it with snappy or zstd", codec))
	}
	if err == nil && size != len(dst) {
		return errPageSize
	}
	return err
}

func unzstd(dst, src []byte) (int, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return 0, err
	}
	plain, err := decoder.DecodeAll(src, dst[:0])
	return copy(dst, plain) + max(0, len(plain)-len(dst)), err
}

// unlz4Hadoop reads blocks that each follow their two sizes, as Spark writes them.
// Some writers give a bare block under the same codec.
func unlz4Hadoop(dst, src []byte) (int, error) {
	size, rest := 0, src
	for len(rest) >= 8 {
		stored := int64(binary.BigEndian.Uint32(rest[4:]))
		if stored > int64(len(rest)-8) {
			break
		}
		n, err := lz4.UncompressBlock(rest[8:8+stored], dst[size:])
		if err != nil || uint32(n) != binary.BigEndian.Uint32(rest) {
			break
		}
		size, rest = size+n, rest[8+stored:]
	}
	if len(rest) == 0 {
		return size, nil
	}
	return lz4.UncompressBlock(src, dst)
}

// unstream reads on to the end of the stream, where gzip keeps its checksum.
func unstream(codec compress.Compression, dst, src []byte) (int, error) {
	decoder, err := compress.GetCodec(codec)
	if err != nil {
		return 0, err
	}
	stream := decoder.NewReader(bytes.NewReader(src))
	size, err := io.ReadFull(stream, dst)
	if err != nil {
		return 0, err
	}
	surplus, err := io.Copy(io.Discard, io.LimitReader(stream, 1))
	return size + int(surplus), err
}
