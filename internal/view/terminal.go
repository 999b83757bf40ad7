package view

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/tw"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

const (
	defaultWidth = 100 // of a terminal whose width is not known, and the most that prose fills
	maxBarWidth  = 25
	minBarWidth  = 11
)

// Terminal draws the document as plain text, for a terminal of the given width; 0 if it is not known.
func Terminal(w io.Writer, d *Document, width int) error {
	t := terminal{printer: newPrinter(w), width: width}
	t.paragraph("", d.Title)
	t.blank()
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
		if t.err != nil {
			return t.err
		}
	}
	t.paragraph("", d.Legend)
	t.paragraph("", d.markLegend())
	t.warnings(d.Warnings)
	return t.flush()
}

type terminal struct {
	*printer
	width int
}

// paragraph wraps text between words, under a hanging label.
func (t *terminal) paragraph(label, prose string) {
	if prose == "" {
		return
	}
	room := min(cmp.Or(t.width, defaultWidth), defaultWidth) - len(label)
	words := strings.Split(message.Printable(prose), " ")
	line, used := label+words[0], Width(words[0])
	for _, word := range words[1:] {
		used += 1 + Width(word)
		if used > room {
			t.line(line)
			line, used = strings.Repeat(" ", len(label))+word, Width(word)
		} else {
			line += " " + word
		}
	}
	t.line(line)
}

func (t *terminal) warnings(warnings []Warning) {
	if len(warnings) > 0 {
		t.blank()
	}
	for _, warning := range warnings {
		if warning.Advice != "" {
			warning.Text += "; " + warning.Advice
		}
		t.paragraph("Warning: ", warning.Text)
	}
}

func (t *terminal) table(table *Table) {
	t.blank()
	t.paragraph("", table.Caption)
	if table.Rows() == 0 {
		t.paragraph("", nothingListed)
		return
	}
	for _, columns := range t.fold(t.fit(table)) {
		t.block(columns, table.Breaks)
		t.blank()
	}
	t.paragraph("", table.Note)
}

func (t *terminal) block(columns []textColumn, breaks map[int]string) {
	if groups := groupHeadings(columns); groups != "" {
		t.line(groups)
	}
	t.rows(columns, [][]string{lists.Map(columns, func(c textColumn) string { return c.heading })})
	t.line(forLocale(strings.Repeat("─", totalWidth(columns))))
	var run [][]string // the rows since the last break
	for row := range columns[0].cells {
		if label, ok := breaks[row]; ok {
			t.rows(columns, run)
			run = nil
			if row > 0 {
				t.blank()
			}
			t.paragraph("", label)
		}
		run = append(run, lists.Map(columns, func(c textColumn) string { return c.cells[row] }))
	}
	t.rows(columns, run)
}

func (t *terminal) rows(columns []textColumn, rows [][]string) {
	text, err := drawRows(columns, rows)
	t.err = cmp.Or(t.err, err)
	for line := range strings.Lines(text) {
		t.line(strings.TrimRight(line, " \n"))
	}
}

const nothingListed = "Nothing is listed."

// fit gives the bar the room that the other columns leave. On a terminal known to be too narrow,
// the bar goes first, then the minor columns. A name is never shortened.
func (t *terminal) fit(table *Table) []textColumn {
	var columns []textColumn
	var bar *Column
	barAt := 0
	for i := range table.Columns {
		switch c := &table.Columns[i]; {
		case c.Role == Bar:
			bar, barAt = c, len(columns)
		case c.Role == Score && c.hasMarks():
			columns = append(columns, newTextColumn(c, hangMarks(c.Cells)))
		case !c.Detail:
			columns = append(columns, newTextColumn(c, c.Cells))
		}
	}
	room := cmp.Or(t.width, defaultWidth) - totalWidth(columns) - len(gutter)
	if bar != nil && (room >= minBarWidth || t.width == 0) {
		width := min(max(room, minBarWidth), maxBarWidth)
		axis := Column{Role: Bar, Heading: axisEnds(&bar.Scale, width)}
		columns = slices.Insert(columns, barAt, newTextColumn(&axis, barCells(bar, width)))
	}
	for i := len(columns) - 1; i >= 0 && t.width > 0; i-- {
		if columns[i].minor && totalWidth(columns) > t.width {
			columns = slices.Delete(columns, i, i+1)
		}
	}
	return columns
}

// fold cuts a table that is still too wide into blocks, each of which repeats the names.
func (t *terminal) fold(columns []textColumn) [][]textColumn {
	if t.width == 0 || len(columns) < 3 || columns[0].align != tw.AlignLeft || columns[1].align == tw.AlignLeft {
		return [][]textColumn{columns}
	}
	blocks := [][]textColumn{{columns[0], columns[1]}}
	for _, column := range columns[2:] {
		if last := &blocks[len(blocks)-1]; totalWidth(*last)+len(gutter)+column.width <= t.width {
			*last = append(*last, column)
		} else {
			blocks = append(blocks, []textColumn{columns[0], column})
		}
	}
	return blocks
}

// axisEnds labels a bar column with the numbers at its two ends.
func axisEnds(scale *Scale, width int) string {
	low, high := scale.Format(scale.Min), scale.Format(scale.Max)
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
