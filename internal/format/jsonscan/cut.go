package jsonscan

import (
	"bytes"

	"github.com/btrank/btrank/internal/message/limit"
)

// layout is how records are laid out in a text.
type layout int

const (
	lines  layout = iota // each on a line of its own, so that a bad one spoils no other
	stream               // one after another, across lines
	array                // in a list, or in several lists joined by cat
)

// cutter finds where the last whole record of a chunk ends.
type cutter struct {
	layout layout

	// What [cutter.cut] found out about its chunk.
	first, last bool
	records     int // those that start in it, unless the layout is lines
}

// cut is a chunk.Cut. Outside the lines layout it follows only strings and brackets. If those make no
// sense it takes all of data, and leaves it to the parser to say what is wrong.
func (c *cutter) cut(data []byte, last bool) (int, error) {
	c.last, c.records = last, 0
	if last {
		return len(data), nil
	}
	if c.layout == lines {
		return bytes.LastIndexByte(data, '\n') + 1, nil
	}
	outer, depth := 0, 0 // outer is the depth around a record
	if c.layout == array {
		outer = 1
		if !c.first {
			depth = 1
		}
	}
	p := parser{data: data}
	end, records := 0, 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			next := p.text(i)
			if next == failed && p.faultAt >= len(data) {
				return end, nil
			} else if next == failed {
				return len(data), nil
			}
			i = next - 1
		case '{', '[':
			if depth == outer {
				records++
			}
			depth++
			if depth > outer+limit.Nesting {
				return len(data), nil
			}
		case '}', ']':
			depth--
			if depth == outer {
				end, c.records = i+1, records
			} else if depth < 0 {
				return len(data), nil
			}
		}
	}
	return end, nil
}
