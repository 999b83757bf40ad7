package jsonscan

import (
	"encoding/binary"
	"math/bits"
)

// skipPlainPortable returns the position of the first quote, backslash or control character from
// position i on. Near the end of data it may stop short of it.
func skipPlainPortable(data []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(data); i += 8 {
		x := binary.LittleEndian.Uint64(data[i : i+8])
		// Flipping one bit makes the quote the byte just above the control characters.
		if special := ((x ^ 0x02*ones - 0x21*ones) | (x ^ '\\'*ones - ones)) &^ x & highs; special != 0 {
			return i + bits.TrailingZeros64(special)/8
		}
	}
	return i
}
