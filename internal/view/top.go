package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// keep returns the table with only the wanted rows.
func (t Table) keep(wanted func(row int) bool) Table {
	var rows []int
	breaks := map[int]string{}
	for row := range t.Rows() {
		if label, ok := t.Breaks[row]; ok {
			breaks[len(rows)] = label
		}
		if wanted(row) {
			rows = append(rows, row)
		}
	}
	delete(breaks, len(rows)) // no row follows it
	t.Columns, t.Breaks = slices.Clone(t.Columns), breaks
	for i := range t.Columns {
		c := t.Columns[i].pick(rows)
		if c.Role == Bar {
			c.Scale = fitScale(c.Scale.Style, c.Keys, c.Lower, c.Upper)
		}
		t.Columns[i] = c
	}
	return t
}

// Top returns the table cut to its first n rows, with a note that says so.
func (t Table) Top(n int) Table {
	all := t.Rows()
	if n >= all {
		return t
	}
	t.Note = strings.TrimSpace(fmt.Sprintf("The first %s of %s. %s", message.Integer(n), message.Integer(all), t.Note))
	return t.keep(func(row int) bool { return row < n })
}

// Top returns the section with its main table cut to n rows. Its other tables lose the rows
// that are about what was cut.
func (s Section) Top(n int) Section {
	if whole := s; whole.Late != nil {
		s.Late = func() []Table { return whole.Completed().Top(n).Tables[len(whole.Tables):] }
	}
	if len(s.Tables) == 0 {
		return s
	}
	names := s.Names()
	cut := labelsOf(names[min(n, len(names)):])
	s.Tables = slices.Clone(s.Tables)
	s.Tables[0] = s.Tables[0].Top(n)
	for i, table := range s.Tables[1:] {
		if table.Apart {
			s.Tables[1+i] = table.Top(n)
			continue
		}
		s.Tables[1+i] = table.keep(func(row int) bool {
			namesCutRow := func(c Column) bool { return c.Role == Name && cut.has(c.Cells[row]) }
			return table.Uncut || !slices.ContainsFunc(table.Columns, namesCutRow)
		})
	}
	return s
}

// TopOfAny cuts the sections' main tables to the names that are among the first n of any of them.
// In panels that share their rows, a gap then means that a name is not listed, and never that it was cut.
func TopOfAny(sections []Section, n int) []Section {
	top := rowNames(lists.Map(sections, func(s Section) Section { return s.Top(n) }))
	return lists.Map(sections, func(s Section) Section {
		cut, names := s, s.Names()
		cut.Tables = []Table{s.Tables[0].keep(func(row int) bool { return top.has(names[row]) })}
		return cut
	})
}

// Top returns the heatmap cut to its first n rows.
func (h Heatmap) Top(n int) Heatmap {
	if n < len(h.Rows) {
		h.Rows = h.Rows[:n]
		h.Tiles = lists.Filter(h.Tiles, func(tile Tile) bool { return tile.Row < n })
	}
	return h
}
