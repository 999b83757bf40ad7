package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"github.com/btrank/btrank/internal/lists"
	"io"
	"slices"
	"strconv"
	"strings"
)

// merge is a cell that spans several rows, as pandas writes a repeated value of an index.
// The sheet holds the value in the first row alone.
type merge struct {
	column      int
	first, last int64
}

// merges returns the merged cells that start below a row, in order.
// A sheet lists them after its rows, so finding them takes a pass of its own.
func (a archive) merges(ctx context.Context, name string, below int64) ([]merge, error) {
	p, err := a.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer p.close()
	if !mentions(ctx, p.source, "mergeCell") { // far quicker than parsing, and the usual case
		return nil, nil
	}
	var found []merge
	err = a.each(ctx, name, func(_ *part, _ string, e xml.StartElement) error {
		if e.Name.Local == "mergeCell" {
			from, to, _ := strings.Cut(attribute(e, "ref"), ":")
			if m := (merge{columnOf(from), rowOf(from), rowOf(to)}); m.first > below && m.last > m.first {
				found = append(found, m)
			}
		}
		return nil
	})
	slices.SortFunc(found, func(a, b merge) int { return cmp.Compare(a.first, b.first) })
	return found, err
}

// mentions reports whether word is in source. It leaves a failed read for the parser to meet and report.
func mentions(ctx context.Context, source io.Reader, word string) bool {
	buffer := make([]byte, 64<<10)
	for ctx.Err() == nil {
		n, err := io.ReadFull(source, buffer[len(word):])
		if found := bytes.Contains(buffer[:len(word)+n], []byte(word)); found || err != nil {
			return found
		}
		copy(buffer, buffer[n:])
	}
	return false
}

// rowOf returns the row of a reference such as AB12, or 0.
func rowOf(reference string) int64 {
	row, _ := strconv.ParseInt(strings.TrimLeftFunc(reference, func(r rune) bool { return r > '9' }), 10, 32)
	return row
}

// mergedColumn reads a column as a person sees it, with a merged cell in each of its rows.
type mergedColumn struct {
	index  int
	merges []merge   // those that have not ended
	held   sheetCell // of the first of them
}

func newMergedColumn(index int, all []merge) mergedColumn {
	return mergedColumn{index: index, merges: lists.Filter(all, func(m merge) bool { return m.column == index })}
}

// cell must be given the rows in order.
func (c *mergedColumn) cell(r row) sheetCell {
	for len(c.merges) > 0 && c.merges[0].last < r.number {
		c.merges, c.held = c.merges[1:], sheetCell{}
	}
	if len(c.merges) == 0 || r.number < c.merges[0].first {
		return r.cell(c.index)
	}
	if r.number == c.merges[0].first {
		c.held = r.cell(c.index)
	}
	return c.held
}
