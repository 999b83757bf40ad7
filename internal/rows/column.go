package rows

import (
	"bytes"
	"hash/maphash"
)

// A dictionary starts afresh past these sizes, so that a column of ids or prompts
// does not make memory follow the rows.
const (
	dictionaryEntries = 1 << 17
	dictionaryBytes   = 8 << 20
)

// Column is one column of a batch: a code for each row, and the dictionary that gives each code's text.
// The dictionary outlives the batch. Two codes may have the same text. The zero Column is empty.
type Column struct {
	Codes []uint32

	arena    []byte   // the texts, end to end
	ends     []int    // where each code's text ends in arena
	slots    []uint32 // open-addressed: code + 1, or 0 if free
	epoch    int
	distinct bool
}

var hashSeed = maphash.MakeSeed()

// Append adds a row. It copies text.
func (c *Column) Append(text []byte) { c.Codes = append(c.Codes, c.Intern(text)) }

// Intern returns a code for text without adding a row.
func (c *Column) Intern(text []byte) uint32 {
	if c.distinct {
		return c.add(text)
	}
	if 2*len(c.ends) >= len(c.slots) {
		c.grow()
	}
	slot := c.find(text)
	if *slot == 0 {
		*slot = c.add(text) + 1
	}
	return *slot - 1
}

// Text returns the text of a code, valid until the batch is reset.
func (c *Column) Text(code uint32) []byte {
	start := 0
	if code > 0 {
		start = c.ends[code-1]
	}
	return c.arena[start:c.ends[code]]
}

// Size returns the number of codes in the dictionary.
func (c *Column) Size() int { return len(c.ends) }

// Epoch changes whenever the dictionary starts afresh.
func (c *Column) Epoch() int { return c.epoch }

func (c *Column) add(text []byte) uint32 {
	c.arena = append(c.arena, text...)
	c.ends = append(c.ends, len(c.arena))
	return uint32(len(c.ends) - 1)
}

func (c *Column) find(text []byte) *uint32 {
	mask := uint64(len(c.slots) - 1)
	for i := maphash.Bytes(hashSeed, text); ; i++ {
		slot := &c.slots[i&mask]
		if *slot == 0 || bytes.Equal(c.Text(*slot-1), text) {
			return slot
		}
	}
}

func (c *Column) grow() {
	c.slots = make([]uint32, max(64, 4*len(c.slots)))
	for code := range uint32(len(c.ends)) {
		*c.find(c.Text(code)) = code + 1
	}
}

func (c *Column) reset() {
	c.Codes = c.Codes[:0]
	if c.distinct || len(c.ends) > dictionaryEntries || len(c.arena) > dictionaryBytes {
		c.arena, c.ends = c.arena[:0], c.ends[:0]
		clear(c.slots)
		c.epoch++
	}
}
