package parquet

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/pierrec/lz4/v4"
)

// Whole files from other programs are read in the tests of package votearrow.

// referenceRuns decodes one bit at a time, up to count values or the first that is not all there.
func referenceRuns(data []byte, width, count int) []uint32 {
	var values []uint32
	bits := func(start, length int) (value uint32) {
		for i := range length {
			value |= uint32(data[(start+i)/8]>>((start+i)%8)&1) << i
		}
		return value
	}
	for len(values) < count {
		header, n := binary.Uvarint(data)
		if n <= 0 || header>>32 > 0 {
			break
		}
		data = data[n:]
		length, size, step, valueBits := int(header/2), (width+7)/8, 0, (width+7)/8*8
		if header%2 == 1 {
			length, size, step, valueBits = 8*length, length*width, width, width
		}
		for i := 0; i < length && len(values) < count && i*step+valueBits <= 8*len(data); i++ {
			values = append(values, bits(i*step, valueBits))
		}
		data = data[min(size, len(data)):]
	}
	return values
}

func FuzzRuns(f *testing.F) {
	f.Add([]byte{3, 0x88, 0xc6, 0xfa, 10, 5}, uint8(3), uint8(13))
	f.Add([]byte{3, 0x88, 0xc6}, uint8(3), uint8(8))
	f.Add([]byte{5, 4}, uint8(0), uint8(18))
	f.Add(append([]byte{3}, bytes.Repeat([]byte{0xa5, 0x3c, 0x01}, 11)...), uint8(31), uint8(8))
	f.Fuzz(func(t *testing.T, data []byte, width, count uint8) {
		width %= 33
		want := referenceRuns(data, int(width), int(count))
		decoder, got := runs{data: data, width: int(width)}, make([]uint32, count)
		err := decoder.read(got[:count/3])
		if err == nil {
			err = decoder.read(got[count/3:])
		}
		if whole := len(want) == len(got); whole != (err == nil) || whole && !slices.Equal(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestLZ4WithAndWithoutHadoopsFrames(t *testing.T) {
	plain := bytes.Repeat([]byte("model_a,"), 100)
	block := make([]byte, lz4.CompressBlockBound(len(plain)))
	size, err := lz4.CompressBlock(plain, block, nil)
	if err != nil {
		t.Fatal(err)
	}
	frame := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(len(plain))), uint32(size))
	frame = append(frame, block[:size]...)
	for copies, stored := range map[int][]byte{1: block[:size], 2: bytes.Repeat(frame, 2)} {
		got := make([]byte, copies*len(plain))
		if err := decompress(compress.Codecs.Lz4, got, stored); err != nil || !bytes.Equal(got, bytes.Repeat(plain, copies)) {
			t.Errorf("%d copies: error %v", copies, err)
		}
		if decompress(compress.Codecs.Lz4, append(got, 0), stored) == nil {
			t.Errorf("%d copies: a page that is too short is no error", copies)
		}
	}
}
