package csvscan

import (
	"bytes"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/format/chunk"
)

// prefilter tells cheaply that a row is neither blank nor a header, so that few rows need a closer look.
type prefilter struct {
	// lengths holds, for a cell's first byte, a bit for each length at which it deserves a closer look.
	lengths   [256]uint64
	names     map[string]bool // the header's, folded
	maxLength int             // a bound on the length of a cell that is a name
}

func newPrefilter(names []string, delimiter byte) *prefilter {
	p := &prefilter{names: map[string]bool{}}
	for _, b := range []byte{delimiter, ' ', '\t', '\r', '\n', '"', 0x1a, chunk.BOM[0]} {
		p.lengths[b] = ^uint64(0)
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		folded := foldASCII(nil, []byte(name))
		p.names[string(folded)] = true
		p.maxLength = max(p.maxLength, 2*len(name)+8)
		for length := len(folded); length <= len(name)+1; length++ {
			p.lengths[name[0]] |= 1 << (length % 64)
			p.lengths[name[0]^('a'-'A')] |= 1 << (length % 64)
		}
	}
	return p
}

// mayMatch reports whether a cell may be blank or a name of the header.
func (p *prefilter) mayMatch(data []byte, start, end uint32) bool {
	first := data[start]
	if first == ' ' {
		first, start = data[start+1], start+1
	}
	if first == '"' {
		first, end = data[start+1], end-2
	}
	return p.lengths[first]>>((end-start)%64)&1 != 0
}

// holdsNames reports whether a record has enough of the header's names to be a header.
func (p *prefilter) holdsNames(b *block, r record, width int) bool {
	var buffer [64]byte
	needed := min(2, len(p.names))
	for field := 0; field < width && needed > 0; field++ {
		cell := stripCell(b.raw(r, field))
		if len(cell) > 0 && len(cell) <= p.maxLength && p.lengths[cell[0]]>>(len(cell)%64)&1 != 0 &&
			p.names[string(foldASCII(buffer[:0], cell))] {
			needed--
		}
	}
	return needed == 0
}

// foldASCII appends the ASCII letters and digits of name in lower case. It is a coarse form of
// cell.Fold that needs no allocation and is the same in any encoding.
func foldASCII(out, name []byte) []byte {
	for _, b := range name {
		if b < utf8.RuneSelf && b > ' ' && b != '_' && b != '-' {
			out = append(out, b|('a'-'A'))
		}
	}
	return out
}

// stripCell removes padding, and the quotes around a cell.
func stripCell(cell []byte) []byte {
	cell = trim(bytes.TrimPrefix(cell, []byte(chunk.BOM)))
	if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return trim(cell[1 : len(cell)-1])
	}
	return cell
}

func trim(cell []byte) []byte {
	isPadding := func(b byte) bool { return b == ' ' || b == '\t' || b == 0x1a }
	for len(cell) > 0 && isPadding(cell[0]) {
		cell = cell[1:]
	}
	for len(cell) > 0 && isPadding(cell[len(cell)-1]) {
		cell = cell[:len(cell)-1]
	}
	return cell
}

func (b *block) isBlank(r record, width int) bool {
	for field := range width {
		if len(stripCell(b.raw(r, field))) > 0 {
			return false
		}
	}
	return true
}
