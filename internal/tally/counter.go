package tally

import (
	"iter"
	"maps"
	"math"
	"slices"
)

// A counter gives its cells an array once it has filled one in this many, when that is as small as the map.
const cellsPerEntry = 32

// counter holds one slice's count for each cell. A thin slice keeps a map and a full one an array, so that
// neither ten thousand thin slices nor a few full ones waste memory. The array has 16 bits for each cell,
// which lets those of two dozen slices stay in the processor's cache.
type counter struct {
	near   []uint16        // the first cells
	rest   map[int32]int64 // the later cells, and what the first have beyond 16 bits
	beyond int             // how many cells past near the map holds
}

// add adds to one cell, of which there are now cells in all.
func (c *counter) add(cell int32, n int64, cells int) {
	if int(cell) < len(c.near) {
		sum := int64(c.near[cell]) + n
		c.near[cell] = uint16(sum)
		n = sum &^ math.MaxUint16 // what does not fit
		if n == 0 {
			return
		}
	}
	if c.rest == nil {
		c.rest = map[int32]int64{}
	}
	before := len(c.rest)
	c.rest[cell] += n
	if int(cell) >= len(c.near) {
		c.beyond += len(c.rest) - before
		if cellsPerEntry*c.beyond > cells-len(c.near) {
			c.widen(cells)
		}
	}
}

// countNear adds 1 to a cell of each tag's counter, until one is not in its array or is full, and returns how many
// it did. The loop is apart from that slow case, so that it is short and overlaps many cache misses.
//
//go:noinline
func countNear(counters []counter, tags, cells []int32) int {
	cells = cells[:len(tags)]
	for row, tag := range tags {
		near, cell := counters[tag].near, uint(cells[row])
		if cell >= uint(len(near)) || near[cell] == math.MaxUint16 {
			return row
		}
		near[cell]++
	}
	return len(tags)
}

// addAll adds a multiple of another counter of the same cells.
func (c *counter) addAll(other *counter, times int64, cells int) {
	for cell, n := range other.all() {
		c.add(cell, times*n, cells)
	}
}

func (c *counter) isEmpty() bool {
	for range c.all() {
		return false
	}
	return true
}

func (c *counter) widen(cells int) {
	first := len(c.near)
	c.near, c.beyond = extend(c.near, cells), 0
	if len(c.rest) > cells-first {
		return // they are mostly overflows, and moving the few others would mean passing over them all
	}
	rest := c.rest
	c.rest = nil
	for cell, n := range rest {
		c.add(cell, n, cells)
	}
}

func (c *counter) get(cell int32) int64 {
	if int(cell) < len(c.near) {
		return int64(c.near[cell]) + c.rest[cell]
	}
	return c.rest[cell]
}

// all yields the cells whose count is not 0.
func (c *counter) all() iter.Seq2[int32, int64] {
	return func(yield func(int32, int64) bool) {
		overflowed := len(c.rest) > c.beyond
		for cell, low := range c.near {
			n := int64(low)
			if overflowed {
				n += c.rest[int32(cell)]
			}
			if n != 0 && !yield(int32(cell), n) {
				return
			}
		}
		for cell, n := range c.rest {
			if int(cell) >= len(c.near) && n != 0 && !yield(cell, n) {
				return
			}
		}
	}
}

func (c *counter) clone() counter { return counter{slices.Clone(c.near), maps.Clone(c.rest), c.beyond} }
