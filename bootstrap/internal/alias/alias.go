// Package alias draws whole numbers from many alias tables at a time, which is the inner loop of resampling.
// The loop has an AVX2 form, and a portable one that draws the same numbers.
package alias

const (
	// Bits is enough to index the widest table.
	Bits = 11
	mask = 1<<Bits - 1
)

// Table locates an alias table of Mask+1 entries, a power of two, whose first stands for the value Low.
// An entry has the chance of keeping its own index in the high 53 bits, and the index to take otherwise
// in the low bits.
type Table struct {
	Start     uint32
	Mask, Low uint16
}

// Draw fills into with a value from each table, and returns their sum. All the tables must lie within entries.
func Draw(random *Stream, into []int64, tables []Table, entries []uint64) int64 {
	into = into[:len(tables)]
	done, sum := drawFast(*random, into, tables, entries)
	local := *random + Stream(done)*golden
	for category := done; category < len(tables); category++ {
		local += golden
		r, t := scramble(local), tables[category]
		index := r & uint64(t.Mask)
		entry := entries[uint64(t.Start)+index]
		// All ones to keep the index, without a branch that would be mispredicted half the time.
		keep := uint64(int64(r>>Bits-entry>>Bits) >> 63)
		value := int64(t.Low) + int64(index&keep|entry&mask&^keep)
		into[category] = value
		sum += value
	}
	*random = local
	return sum
}
