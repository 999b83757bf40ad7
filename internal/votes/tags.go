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
	next   []int32                  // by row, the ids in one column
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
			p.resolve(p.Votes.Tags[i], d.columns[0], &d.ids[0], func(row int) int32 { return p.tag(d, row) })
		} else {
			p.readCompoundTags(d, p.Votes.Tags[i])
		}
		if !p.reader.needs.Unlimited && len(d.tags.Values) > tally.MaxTags(len(d.columns) > len(d.parts)) {
			return tally.ErrTooManyBoards(d.name)
		}
	}
	return nil
}

func (p *Part) readCompoundTags(d *dimension, out []int32) {
	fill(out, unresolved)
	d.next = tally.Sized(d.next, p.Len)
	for i, c := range d.columns {
		p.resolve(d.next, c, &d.ids[i], func(row int) int32 { return d.values.ID(string(p.Cell(row, c))) })
		for row := range p.Kept() {
			out[row] = d.tree.ID([2]int32{out[row], d.next[row]})
		}
	}
	for len(d.leaves) < len(d.tree.Values) {
		d.leaves = append(d.leaves, unresolved)
	}
	for row := range p.Kept() {
		node := out[row]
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
			p.report.Valued[name] = true
		}
	}
	if p.Dropped[row] {
		return unresolved
	}
	return d.tags.ID(tally.Tag{A: tally.NewValue(a), B: tally.NewValue(b)})
}

var emptyCluster = EmptyCell("empty cluster", "with {Cluster} every row needs one")

func (p *Part) readClusters() {
	if p.cluster == Absent {
		return
	}
	p.Votes.Cluster = tally.Sized(p.Votes.Cluster, p.Len)
	p.resolve(p.Votes.Cluster, p.cluster, &p.clusterIDs, func(row int) int32 {
		key := cell.Key(rows.CleanCell(p.Cell(row, p.cluster)))
		if key == "" {
			p.Reject(row, p.cluster, emptyCluster)
			return unresolved
		}
		return p.Clusters.ID(key)
	})
}
