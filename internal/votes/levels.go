package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// dimension finds each row's level in one dimension.
type dimension struct {
	name    string
	parts   []sides
	columns []column // the distinct ones that the table has
	levels  *tally.Interner[tally.Level]

	// With one column, a code leads straight to its level. With more, each text has an id,
	// and a row's ids lead through a tree to its level.
	ids    []rows.Memo[int32]
	values tally.Interner[string]
	tree   tally.Interner[[2]int32] // (node so far, next id) → node
	leaves []int32                  // the level of each node, or unresolved
}

func newDimension(name string, parts []sides, levels *tally.Interner[tally.Level]) dimension {
	m := dimension{name: name, parts: parts, levels: levels}
	for _, part := range parts {
		for _, c := range []column{part.a, part.b} {
			if c != absent && !slices.Contains(m.columns, c) {
				m.columns = append(m.columns, c)
			}
		}
	}
	m.ids = make([]rows.Memo[int32], len(m.columns))
	return m
}

func (d *decoder) readLevels() error {
	for i := range d.dimensions {
		m := &d.dimensions[i]
		if !slices.ContainsFunc(m.columns, func(c column) bool { return !d.unused(c) }) {
			d.all.Levels[i] = nil
			continue
		}
		d.all.Levels[i] = tally.Sized(d.all.Levels[i], d.part.Len)
		if len(m.columns) == 1 {
			d.readSimpleLevels(m, d.all.Levels[i])
		} else {
			d.readCompoundLevels(m, d.all.Levels[i])
		}
		if !d.reader.needs.Unlimited && len(m.levels.Values) > tally.MostLevels(len(m.columns) > len(m.parts)) {
			return tally.ErrTooManyBoards(m.name)
		}
	}
	return nil
}

func (d *decoder) readSimpleLevels(m *dimension, out []int32) {
	cells := &d.part.Columns[m.columns[0]]
	levels := m.ids[0].Update(cells, unresolvedID)
	for row, code := range cells.Codes {
		if levels[code] < 0 && !d.part.Dropped[row] {
			levels[code] = d.level(m, row)
		}
		out[row] = levels[code]
	}
}

func (d *decoder) readCompoundLevels(m *dimension, out []int32) {
	for row := range out {
		out[row] = unresolved
	}
	for i, c := range m.columns {
		cells := &d.part.Columns[c]
		ids := m.ids[i].Update(cells, unresolvedID)
		for row, code := range cells.Codes {
			if d.part.Dropped[row] {
				continue
			}
			if ids[code] < 0 {
				ids[code] = m.values.ID(string(cells.Text(code)))
			}
			out[row] = m.tree.ID([2]int32{out[row], ids[code]})
		}
	}
	for len(m.leaves) < len(m.tree.Values) {
		m.leaves = append(m.leaves, unresolved)
	}
	for row, node := range out {
		if d.part.Dropped[row] {
			continue
		}
		if m.leaves[node] < 0 {
			m.leaves[node] = d.level(m, row)
		}
		out[row] = m.leaves[node]
	}
}

// level reads a row's level from its cells. If they are bad it rejects the row, and the level is unresolved.
func (d *decoder) level(m *dimension, row int) int32 {
	a, b := make([]string, len(m.parts)), make([]string, len(m.parts))
	for i, name := range tally.Crossed(m.name) {
		part := m.parts[i]
		if part.a == absent {
			continue
		}
		a[i], b[i] = d.name(d.part.Cell(row, int(part.a))), d.name(d.part.Cell(row, int(part.b)))
		switch {
		case len(a[i]) > limit.NameBytes:
			d.reject(row, part.a, longName)
		case len(b[i]) > limit.NameBytes:
			d.reject(row, part.b, longName)
		case a[i] != "" || b[i] != "":
			d.reader.markValued(name)
		}
	}
	if d.part.Dropped[row] {
		return unresolved
	}
	return m.levels.ID(tally.Level{A: tally.NewValue(a), B: tally.NewValue(b)})
}
