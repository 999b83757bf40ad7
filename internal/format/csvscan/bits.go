package csvscan

import (
	"encoding/binary"
	"math/bits"
)

// wordBytes is how many bytes of text one word of a bitmap stands for, the first in the lowest bit.
const wordBytes = 64

// classes marks the bytes of one word that give CSV its structure.
type classes struct{ delimiter, quote, cr, lf uint64 }

// classifyPortable fills out from the first wordBytes × len(out) bytes of data.
func classifyPortable(out []classes, data []byte, delimiter byte) {
	for i := range out {
		var c classes
		for shift := 0; shift < wordBytes; shift += 8 {
			eight := binary.LittleEndian.Uint64(data[i*wordBytes+shift:])
			c.delimiter |= equalBytes(eight, delimiter) << shift
			c.quote |= equalBytes(eight, '"') << shift
			c.cr |= equalBytes(eight, '\r') << shift
			c.lf |= equalBytes(eight, '\n') << shift
		}
		out[i] = c
	}
}

// equalBytes returns a bit for each of eight bytes, set where it equals b.
func equalBytes(eight uint64, b byte) uint64 {
	const low7 = 0x7f7f7f7f7f7f7f7f
	x := eight ^ 0x0101010101010101*uint64(b)
	zero := ^((x&low7 + low7) | x | low7)
	return (zero >> 7) * 0x0102040810204080 >> 56
}

// flattenSlack is how far flatten may write past the last position.
const flattenSlack = 4

// flattenPortable writes the position of each set bit to out.
func flattenPortable(out []uint32, bitmap []uint64) {
	n := 0
	for i, word := range bitmap {
		for ; word != 0; word &= word - 1 {
			out[n] = uint32(i*wordBytes + bits.TrailingZeros64(word))
			n++
		}
	}
}

func countBits(bitmap []uint64) int {
	n := 0
	for _, word := range bitmap {
		n += bits.OnesCount64(word)
	}
	return n
}

// countBetween counts the set bits from position start up to, but without, end.
func countBetween(bitmap []uint64, start, end int) int {
	below := func(at int) int { return bits.OnesCount64(bitmap[at/wordBytes] & (1<<(at%wordBytes) - 1)) }
	return countBits(bitmap[start/wordBytes:end/wordBytes]) + below(end) - below(start)
}

// prefixXor sets each bit that has an odd number of set bits at or below it.
func prefixXor(x uint64) uint64 {
	x ^= x << 1
	x ^= x << 2
	x ^= x << 4
	x ^= x << 8
	x ^= x << 16
	return x ^ x<<32
}
