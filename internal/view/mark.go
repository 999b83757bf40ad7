package view

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

// Mark follows a score that rests on little, as it does a chess player's provisional rating.
// [Document.MarkLegend] explains it.
const Mark = "?"

// Marked returns the column with a [Mark] after the cells of some rows.
func (c Column) Marked(marked func(row int) bool) Column {
	c.Cells = slices.Clone(c.Cells)
	for row, cell := range c.Cells {
		if cell != "" && marked(row) {
			c.Cells[row] += Mark
		}
	}
	return c
}

func isMarked(cell string) bool { return strings.HasSuffix(cell, Mark) }

func (c Column) hasMarks() bool {
	holdsMark := func(cell string) bool { return strings.Contains(cell, Mark) } // a cell may hold several numbers
	return c.Role != Name && !c.Field && slices.ContainsFunc(c.Cells, holdsMark)
}

func (t Table) hasMarks() bool { return slices.ContainsFunc(t.Columns, Column.hasMarks) }

// markLegend returns the line that explains the mark, if the sections show one.
func (d *Document) markLegend() string {
	for _, section := range d.Sections {
		if slices.ContainsFunc(section.Tables, Table.hasMarks) {
			return d.MarkLegend
		}
	}
	return ""
}

// hangMarks pads the cells that have no mark, so that digits line up when they are set to the right.
func hangMarks(cells []string) []string {
	return lists.Map(cells, func(cell string) string {
		if isMarked(cell) {
			return cell
		}
		return cell + " "
	})
}
