package tally

import (
	"bytes"

	"github.com/zeebo/xxh3"

	"github.com/btrank/btrank/internal/cell"
)

// The two columns of ids. Votes that share one may depend on each other.
const (
	Prompts = iota
	Voters
)

// NoID stands for a missing id.
const NoID uint64 = 0

// HashID returns XXH3's 64 bits of an id, or [NoID] if it is missing. Spaces around it do not count, and 8.0 is 8.
// Counts files and saved tallies hold these hashes, so they must never change.
func HashID(text []byte) uint64 {
	text = bytes.TrimSpace(text)
	if bytes.HasSuffix(text, []byte(".0")) {
		text = []byte(cell.Key(string(text)))
	}
	if cell.IsNobody(text) {
		return NoID
	}
	return max(xxh3.Hash(text), NoID+1)
}

// ID returns a row's id in one column.
func (b *Block) ID(column, row int) uint64 { return valueOr(b.IDs[column], row, NoID) }

// HasIDs reports whether the block has a column of ids.
func (b *Block) HasIDs() bool { return b.IDs[Prompts] != nil || b.IDs[Voters] != nil }
