package csvscan

import (
	"bytes"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/rows"
)

// block is a chunk with the positions of its cells.
type block struct {
	index
	data       []byte
	cellEnds   []uint32
	recordEnds []uint32
}

// record is one row of a block.
type record struct {
	start uint32 // its first byte
	first uint32 // its first cell, as an index into cellEnds
}

// locate turns the bitmaps into positions.
func (b *block) locate() {
	b.cellEnds = positions(b.cellEnds, b.separators, countBits(b.separators))
	b.recordEnds = positions(b.recordEnds, b.ends, b.records)
}

func positions(buffer []uint32, bitmap []uint64, count int) []uint32 {
	buffer = slices.Grow(buffer[:0], count+flattenSlack)[:count+flattenSlack]
	flatten(buffer, bitmap)
	return buffer[:count]
}

// width counts the cells of the record that ends at position end.
func (b *block) width(r record, end uint32) int {
	return slices.Index(b.cellEnds[r.first:], end) + 1
}

// span returns the place of a cell, with its quotes.
func (b *block) span(r record, field int) rows.Span {
	at := int(r.first) + field
	if field == 0 {
		return rows.Span{Start: r.start, End: b.cellEnds[at]}
	}
	return rows.Span{Start: b.cellEnds[at-1] + 1, End: b.cellEnds[at]}
}

// raw returns a cell as it is written.
func (b *block) raw(r record, field int) []byte {
	span := b.span(r, field)
	return b.data[span.Start:span.End]
}

// texts returns the cells of a record after [cell.Clean], and leaves the block as it is.
func (b *block) texts(r record, width int) []string {
	cells := make([]string, width)
	for field := range cells {
		cells[field] = cell.Clean(string(unquote(bytes.Clone(b.raw(r, field)))))
	}
	return cells
}

// gather returns the text of one field of each record, unquoting it in place.
func (b *block) gather(spans []rows.Span, records []record, field int) []rows.Span {
	spans = slices.Grow(spans[:0], len(records))[:len(records)]
	for i, r := range records {
		spans[i] = b.span(r, field)
	}
	switch b.quoting {
	case simpleQuotes:
		for i, span := range spans {
			if b.data[span.Start] == '"' {
				spans[i] = rows.Span{Start: span.Start + 1, End: span.End - 1}
			}
		}
	case anyQuotes:
		for i, span := range spans {
			if first := b.data[span.Start]; first == '"' || first == ' ' || first == chunk.BOM[0] {
				cell := unquote(b.data[span.Start:span.End])
				start := uint32(cap(b.data) - cap(cell))
				spans[i] = rows.Span{Start: start, End: start + uint32(len(cell))}
			}
		}
	}
	return spans
}

// unquote returns the text of a cell, which it may overwrite.
// A cell that quotes do not enclose whole, such as `"Big" model`, stays as it is.
func unquote(cell []byte) []byte {
	inner := bytes.TrimLeft(bytes.TrimPrefix(cell, []byte(chunk.BOM)), " ")
	inner = bytes.TrimRight(inner, " \x1a")
	if len(inner) < 2 || inner[0] != '"' || inner[len(inner)-1] != '"' {
		return cell
	}
	inner = inner[1 : len(inner)-1]
	if quotes := bytes.Count(inner, []byte(`"`)); quotes > 0 {
		if quotes != 2*bytes.Count(inner, []byte(`""`)) {
			return cell
		}
		inner = dropFirstOf(inner, `""`)
	}
	return dropFirstOf(inner, "\r\n")
}

// dropFirstOf replaces each pair of bytes by its second, in place.
func dropFirstOf(data []byte, pair string) []byte {
	at := bytes.Index(data, []byte(pair))
	if at < 0 {
		return data
	}
	kept := data[:at]
	for ; at < len(data); at++ {
		if data[at] == pair[0] && at+1 < len(data) && data[at+1] == pair[1] {
			at++
		}
		kept = append(kept, data[at])
	}
	return kept
}
