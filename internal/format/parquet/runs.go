package parquet

import (
	"encoding/binary"
	"errors"
	"math"
)

var errRuns = errors.New("a page holds fewer values than its header gives")

// runs decodes Parquet's mix of run-length encoding and bit packing, in which levels, dictionary
// indexes and booleans are kept. A copy of it reads on independently.
type runs struct {
	data  []byte
	width int // bits of a value, at most 32

	left   int // values left in the current run
	value  uint32
	packed []byte // the current run and all after it, if it is bit-packed
	bit    int
}

// packedRun returns the decoder of values that are bit-packed without a header.
func packedRun(data []byte, width int) runs {
	return runs{width: width, packed: data, left: 8 * len(data) / width}
}

func (r *runs) read(out []uint32) error {
	for len(out) > 0 {
		if r.left == 0 {
			if err := r.nextRun(); err != nil {
				return err
			}
		}
		part := out[:min(len(out), r.left)]
		if r.packed != nil {
			r.unpack(part)
		} else {
			for i := range part {
				part[i] = r.value
			}
		}
		r.left -= len(part)
		out = out[len(part):]
	}
	return nil
}

func (r *runs) nextRun() error {
	header, n := binary.Uvarint(r.data)
	if n <= 0 || header > math.MaxUint32 || r.width > 32 {
		return errRuns
	}
	r.data = r.data[n:]
	r.left, r.value, r.packed = int(header>>1), 0, nil
	size := (r.width + 7) / 8
	switch {
	case header&1 == 0 && size > len(r.data):
		return errRuns
	case header&1 == 0:
		for i, b := range r.data[:size] {
			r.value |= uint32(b) << (8 * i)
		}
	case r.width == 0:
		r.left *= 8
	default: // a writer may leave the padding off its last run
		size = min(r.left*r.width, len(r.data))
		r.left, r.packed, r.bit = 8*size/r.width, r.data, 0
	}
	r.data = r.data[size:]
	return nil
}

func (r *runs) unpack(out []uint32) {
	data, bit, width := r.packed, uint(r.bit), uint(r.width)
	mask := uint64(1)<<width - 1
	for i := range out {
		var word uint64
		if rest := data[bit/8:]; len(rest) >= 8 {
			word = binary.LittleEndian.Uint64(rest)
		} else {
			var tail [8]byte
			copy(tail[:], rest)
			word = binary.LittleEndian.Uint64(tail[:])
		}
		out[i] = uint32(word >> (bit % 8) & mask)
		bit += width
	}
	r.bit = int(bit)
}

// cutRuns takes runs that follow their length in bytes from the front of data.
func cutRuns(data []byte, width int) (decoder runs, rest []byte, err error) {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return runs{}, nil, errRuns
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return runs{data: data[4:end], width: width}, data[end:], nil
}
