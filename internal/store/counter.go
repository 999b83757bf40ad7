package store

import (
	"iter"
	"maps"
	"slices"
)

// counter holds one slice's count for each cell. A thin slice keeps a map, and one that fills an eighth of
// its cells an array, so that neither ten thousand thin slices nor a few full ones waste memory.
type counter struct {
	dense  []int64         // the first cells
	sparse map[int32]int64 // the later ones
}

// add adds to one cell, of which there are now cells in all.
func (c *counter) add(cell int32, n int64, cells int) {
	if int(cell) < len(c.dense) {
		c.dense[cell] += n
		return
	}
	if c.sparse == nil {
		c.sparse = map[int32]int64{}
	}
	c.sparse[cell] += n
	if 8*len(c.sparse) > cells-len(c.dense) {
		c.dense = extend(c.dense, cells)
		for cell, n := range c.sparse {
			c.dense[cell] = n
		}
		c.sparse = nil
	}
}

func (c counter) get(cell int32) int64 {
	if int(cell) < len(c.dense) {
		return c.dense[cell]
	}
	return c.sparse[cell]
}

// all yields the cells whose count is not 0.
func (c counter) all() iter.Seq2[int32, int64] {
	return func(yield func(int32, int64) bool) {
		for cell, n := range c.dense {
			if n != 0 && !yield(int32(cell), n) {
				return
			}
		}
		for cell, n := range c.sparse {
			if n != 0 && !yield(cell, n) {
				return
			}
		}
	}
}

func (c counter) clone() counter { return counter{slices.Clone(c.dense), maps.Clone(c.sparse)} }
