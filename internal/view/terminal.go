package view

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

const (
	usualWidth  = 100 // of a terminal whose width is not known, and the most that prose fills
	widestBar   = 25
	slimmestBar = 11
)

// Terminal draws the document as plain text, for a terminal of the given width; 0 if it is not known.
func Terminal(w io.Writer, d *Document, width int) error {
	out := new(bytes.Buffer)
	t := terminal{out: out, width: width, grid: newGrid(out)}
	if d.Title != "" {
		t.paragraph("", d.Title)
		t.blank()
	}
	for _, section := range d.Sections {
		t.paragraph("", Join(section.Heading, section.Summary))
		for _, finding := range section.Findings {
			t.blank()
			t.paragraph("", finding)
		}
		for _, table := range section.printed() {
			t.table(&table)
		}
		t.warnings(section.Warnings)
		t.blank()
		if err := spill(w, out); err != nil {
			return err
		}
	}
	t.paragraph("", d.Legend)
	t.paragraph("", d.markLegend())
	t.warnings(d.Warnings)
	out.Truncate(len(bytes.TrimRight(out.Bytes(), "\n")))
	out.WriteByte('\n')
	_, err := out.WriteTo(w)
	return err
}

type terminal struct {
	out   *bytes.Buffer
	width int
	grid  *grid
}

// blank leaves one empty line.
func (t *terminal) blank() {
	if t.out.Len() > 0 && !bytes.HasSuffix(t.out.Bytes(), []byte("\n\n")) {
		t.out.WriteByte('\n')
	}
}

// paragraph wraps text between words, under a hanging label.
func (t *terminal) paragraph(label, prose string) {
	if prose == "" {
		return
	}
	room := min(cmp.Or(t.width, usualWidth), usualWidth) - len(label)
	t.out.WriteString(label)
	used := -1
	for word := range strings.SplitSeq(message.Printable(prose), " ") {
		width := t.grid.measure(word)
		if used > 0 && used+1+width > room {
			t.out.WriteString("\n" + strings.Repeat(" ", len(label)))
			used = -1
		} else if used >= 0 {
			t.out.WriteByte(' ')
		}
		t.out.WriteString(word)
		used += 1 + width
	}
	t.out.WriteByte('\n')
}

func (t *terminal) warnings(warnings []string) {
	if len(warnings) > 0 {
		t.blank()
	}
	for _, warning := range warnings {
		t.paragraph("Warning: ", warning)
	}
}

func (t *terminal) table(table *Table) {
	t.blank()
	t.paragraph("", table.Caption)
	if table.Rows() == 0 {
		t.paragraph("", nothingListed)
		return
	}
	for _, block := range t.fold(t.fit(table)) {
		t.grid.start(block)
		for row := range table.Rows() {
			if label, ok := table.Breaks[row]; ok {
				if row > 0 {
					t.blank()
				}
				t.paragraph("", label)
			}
			t.grid.row(row)
		}
		t.blank()
	}
	t.paragraph("", table.Note)
}

const nothingListed = "Nothing is listed."

// fit gives the bar the room that the other columns leave. On a terminal known to be too narrow,
// the bar goes first, then the minor columns. A name is never shortened.
func (t *terminal) fit(table *Table) []gridColumn {
	var columns []gridColumn
	var bar *Column
	barAt := 0
	for i := range table.Columns {
		switch c := &table.Columns[i]; {
		case c.Role == Bar:
			bar, barAt = c, len(columns)
		case c.Role == Score && c.hasMarks():
			columns = append(columns, t.grid.column(c, hangMarks(c.Cells)))
		case !c.Detail:
			columns = append(columns, t.grid.column(c, c.Cells))
		}
	}
	room := cmp.Or(t.width, usualWidth) - totalWidth(columns) - len(gutter)
	if bar != nil && (room >= slimmestBar || t.width == 0) {
		width := min(max(room, slimmestBar), widestBar)
		axis := Column{Role: Bar, Heading: axisEnds(&bar.Scale, width)}
		columns = slices.Insert(columns, barAt, t.grid.column(&axis, barCells(bar, width)))
	}
	for i := len(columns) - 1; i >= 0 && t.width > 0; i-- {
		if columns[i].minor && totalWidth(columns) > t.width {
			columns = slices.Delete(columns, i, i+1)
		}
	}
	return columns
}

// fold cuts a table that is still too wide into blocks, each of which repeats the names.
func (t *terminal) fold(columns []gridColumn) [][]gridColumn {
	if t.width == 0 || len(columns) < 3 || !columns[0].left || columns[1].left {
		return [][]gridColumn{columns}
	}
	blocks := [][]gridColumn{{columns[0], columns[1]}}
	for _, column := range columns[2:] {
		if last := &blocks[len(blocks)-1]; totalWidth(*last)+len(gutter)+column.width <= t.width {
			*last = append(*last, column)
		} else {
			blocks = append(blocks, []gridColumn{columns[0], column})
		}
	}
	return blocks
}

// axisEnds labels a bar column with the numbers at its two ends.
func axisEnds(scale *Scale, width int) string {
	low, high := scale.style.Format(scale.Min), scale.style.Format(scale.Max)
	if len(low)+len(high) >= width {
		return ""
	}
	return low + strings.Repeat(" ", width-len(low)-len(high)) + high
}

func barCells(bar *Column, width int) []string {
	place := func(x float64) int { return int(math.Round(bar.Scale.fraction(x) * float64(width-1))) }
	cells := make([]string, len(bar.Keys))
	for row, point := range bar.Keys {
		line := slices.Repeat([]rune{' '}, width)
		if exists(bar.Lower[row]) && exists(bar.Upper[row]) {
			for i := place(bar.Lower[row]); i <= place(bar.Upper[row]); i++ {
				line[i] = '─'
			}
			if bar.Lower[row] < bar.Scale.Min {
				line[0] = '<'
			}
			if bar.Upper[row] > bar.Scale.Max {
				line[width-1] = '>'
			}
		}
		if exists(point) {
			line[place(point)] = '●'
		}
		cells[row] = string(line)
	}
	return cells
}
