package ipc

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/rows"
)

const (
	fileMagic = "ARROW1"
	// maxGap is the most that can stand between messages: padding, and an end marker.
	maxGap = 64 + 8
)

var nativeEndian = ipc.WithEnsureNativeEndian(true)

// IsFile reports whether a file that starts with head is an IPC file, also known as Feather version 2.
func IsFile(head []byte) bool { return bytes.HasPrefix(head, []byte(fileMagic+"\x00")) }

// OpenFile returns the table of an IPC file.
func OpenFile(name string, data *io.SectionReader) (*rows.Table, error) {
	c := &checker{anyOrder: true}
	return newTable(name, c, func() (*arrow.Schema, nextRecord, error) {
		if err := c.checkFile(data); err != nil {
			return nil, nil, err
		}
		reader, err := ipc.NewFileReader(data, ipc.WithAllocator(c), nativeEndian)
		if err != nil {
			return nil, nil, err
		}
		read := 0
		return reader.Schema(), func() (arrow.Record, error) {
			if read == reader.NumRecords() {
				return nil, nil
			}
			read++
			return reader.RecordAt(read - 1)
		}, nil
	})
}

// block is the place of a message in a file.
type block struct{ offset, metadata, body int64 }

// checkFile checks every message that the footer lists, and that it leaves none out.
func (c *checker) checkFile(data *io.SectionReader) error {
	const tailSize = int64(4 + len(fileMagic))
	tail, err := nested.ReadAt(nil, data, data.Size()-tailSize, tailSize)
	if err != nil || string(tail[4:]) != fileMagic {
		return cmp.Or(err, errors.New("the footer is missing"))
	}
	footerSize := int64(binary.LittleEndian.Uint32(tail))
	footerStart := data.Size() - tailSize - footerSize
	encoded, err := nested.ReadAt(nil, data, footerStart, footerSize)
	if err != nil {
		return err
	}
	footer := rootTable(encoded)
	if err := c.checkSchema(footer.table(footerSchema)); err != nil {
		return err
	}
	blocks, err := listBlocks(footer)
	if err != nil {
		return err
	}

	// The schema comes first. Some writers put no length before it, and the footer holds a copy.
	end, slack := int64(8), footerSize
	if prefix, err := nested.ReadAt(nil, data, 8, 8); err == nil && IsStream(prefix) {
		end, slack = 16+int64(binary.LittleEndian.Uint32(prefix[4:])), 0
	}
	for i, b := range append(blocks, block{offset: footerStart}) {
		if b.offset < end || b.offset > end+slack+maxGap {
			return errors.New("the footer does not list the records that the file holds")
		}
		if i == len(blocks) {
			break
		}
		if err := c.checkBlock(b, data); err != nil {
			return err
		}
		end, slack = b.offset+b.metadata+b.body, 0
	}
	return nil
}

func listBlocks(footer table) ([]block, error) {
	var blocks []block
	for _, list := range []int{footerDictionaries, footerRecords} {
		words, err := footer.words(list, 3)
		if err != nil {
			return nil, err
		}
		for w := range slices.Chunk(words, 3) {
			blocks = append(blocks, block{offset: w[0], metadata: int64(int32(w[1])), body: w[2]})
		}
	}
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Compare(a.offset, b.offset) })
	return blocks, nil
}

func (c *checker) checkBlock(b block, data *io.SectionReader) error {
	metadata, err := nested.ReadAt(nil, data, b.offset, b.metadata)
	if err != nil {
		return err
	}
	if b.metadata < 8 || b.body < 0 || b.body > data.Size()-b.offset-b.metadata {
		return nested.ErrLength
	}
	metadata = bytes.TrimPrefix(metadata, []byte(continuation))[4:]
	c.largest = max(c.largest, b.metadata+b.body) // Arrow reads a message in one piece
	return c.checkMessage(rootTable(metadata), io.NewSectionReader(data, b.offset+b.metadata, b.body))
}
