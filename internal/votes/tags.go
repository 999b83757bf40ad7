package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// dimension finds each row's tag in one dimension.
type dimension struct {
	name    string
	parts   []sides
	columns []Column // the distinct ones that the table has
	tags    *tally.Interner[tally.Tag]

	// With one column, a code leads straight to its tag. With more, each text has an id,
	// and a row's ids lead through a tree to its tag.
	ids    []rows.Memo[int32]
	values tally.Interner[string]
	tree   tally.Interner[[2]int32] // (node so far, next id) → node
	leaves []int32                  // the tag of each node, or unresolved
}

func newDimension(name string, parts []sides, tags *tally.Interner[tally.Tag]) dimension {
	d := dimension{name: name, parts: parts, tags: tags}
	for _, part := range parts {
		for _, c := range []Column{part.a, part.b} {
			if c != Absent && !slices.Contains(d.columns, c) {
				d.columns = append(d.columns, c)
			}
		}
	}
	d.ids = make([]rows.Memo[int32], len(d.columns))
	return d
}

func (p *Part) readTags() error {
	for i := range p.dimensions {
		d := &p.dimensions[i]
		if !slices.ContainsFunc(d.columns, func(c Column) bool { return !p.unused(c) }) {
			p.Votes.Tags[i] = nil
			continue
		}
		p.Votes.Tags[i] = tally.Sized(p.Votes.Tags[i], p.Len)
		if len(d.columns) == 1 {
			p.readSimpleTags(d, p.Votes.Tags[i])
		} else {
			p.readCompoundTags(d, p.Votes.Tags[i])
		}
		if !p.reader.needs.Unlimited && len(d.tags.Values) > tally.MaxTags(len(d.columns) > len(d.parts)) {
			return tally.ErrTooManyBoards(d.name)
		}
	}
	return nil
}

func (p *Part) readSimpleTags(d *dimension, out []int32) {
	cells := &p.Columns[d.columns[0]]
	tags := d.ids[0].Update(cells, unresolvedID)
	for row, code := range cells.Codes {
		if tags[code] < 0 && !p.Dropped[row] {
			tags[code] = p.tag(d, row)
		}
		out[row] = tags[code]
	}
}

func (p *Part) readCompoundTags(d *dimension, out []int32) {
	for row := range out {
		out[row] = unresolved
	}
	for i, c := range d.columns {
		cells := &p.Columns[c]
		ids := d.ids[i].Update(cells, unresolvedID)
		for row, code := range cells.Codes {
			if p.Dropped[row] {
				continue
			}
			if ids[code] < 0 {
				ids[code] = d.values.ID(string(cells.Text(code)))
			}
			out[row] = d.tree.ID([2]int32{out[row], ids[code]})
		}
	}
	for len(d.leaves) < len(d.tree.Values) {
		d.leaves = append(d.leaves, unresolved)
	}
	for row, node := range out {
		if p.Dropped[row] {
			continue
		}
		if d.leaves[node] < 0 {
			d.leaves[node] = p.tag(d, row)
		}
		out[row] = d.leaves[node]
	}
}

// tag reads a row's tag from its cells. If they are bad it rejects the row, and the tag is unresolved.
func (p *Part) tag(d *dimension, row int) int32 {
	a, b := make([]string, len(d.parts)), make([]string, len(d.parts))
	for i, name := range tally.Crossed(d.name) {
		part := d.parts[i]
		if part.a == Absent {
			continue
		}
		a[i], b[i] = rows.CleanCell(p.Cell(row, part.a)), rows.CleanCell(p.Cell(row, part.b))
		switch {
		case cell.IsZeroed(p.Cell(row, part.a)):
			p.Reject(row, part.a, zeroedName)
		case cell.IsZeroed(p.Cell(row, part.b)):
			p.Reject(row, part.b, zeroedName)
		case len(a[i]) > limit.NameBytes:
			p.Reject(row, part.a, longName)
		case len(b[i]) > limit.NameBytes:
			p.Reject(row, part.b, longName)
		case a[i] != "" || b[i] != "":
			p.reader.markValued(name)
		}
	}
	if p.Dropped[row] {
		return unresolved
	}
	return d.tags.ID(tally.Tag{A: tally.NewValue(a), B: tally.NewValue(b)})
}
