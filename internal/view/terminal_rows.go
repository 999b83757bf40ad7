package view

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

const (
	gutter         = "  "
	maxColumnWidth = 64  // a longer name pushes its own row out, and leaves the others alone
	batchRows      = 500 // tablewriter holds several maps for each row until it has drawn them all
)

// textColumn is a [Column] that is safe to print to a terminal, and measured.
type textColumn struct {
	group, heading string
	cells          []string
	width          int
	align          tw.Align
	minor          bool
}

// Width returns the number of a terminal's columns that a text fills.
func Width(s string) int { return twwidth.Width(message.Printable(s)) }

// asASCII redraws lines, dots and dashes, which may fill two columns in an East Asian locale.
var asASCII = strings.NewReplacer("─", "-", "–", "-", "●", "o")

func forLocale(drawing string) string {
	if twwidth.IsEastAsian() {
		return asASCII.Replace(drawing)
	}
	return drawing
}

func newTextColumn(c *Column, cells []string) textColumn {
	column := textColumn{
		group: message.Printable(c.Group), heading: message.Printable(c.Heading), cells: slices.Clone(cells),
		align: tw.AlignRight, minor: c.Minor,
	}
	if c.standsLeft() || c.Role == Bar {
		column.align = tw.AlignLeft
	}
	column.width = min(max(1, Width(c.Heading)), maxColumnWidth)
	for i, cell := range cells {
		if c.isText() {
			column.cells[i] = message.Printable(cell) // tablewriter would pass escapes through
		} else {
			column.cells[i] = forLocale(cell)
		}
		if width := twwidth.Width(column.cells[i]); width <= maxColumnWidth {
			column.width = max(column.width, width)
		}
	}
	return column
}

// TableWidth returns the width of some columns in a terminal.
func TableWidth(columns ...Column) int {
	return totalWidth(lists.Map(columns, func(c Column) textColumn { return newTextColumn(&c, c.Cells) }))
}

func totalWidth(columns []textColumn) int {
	width := -len(gutter)
	for i := range columns {
		width += len(gutter) + columns[i].width
	}
	return width
}

// groupHeadings returns a line with each group's name over its first column, or as near as the last name allows.
func groupHeadings(columns []textColumn) string {
	line := ""
	for i, column := range columns {
		if column.group != "" && (i == 0 || column.group != columns[i-1].group) {
			used := Width(line)
			gap := max(totalWidth(columns[:i])+len(gutter)-used, min(used, 1))
			line += strings.Repeat(" ", gap) + column.group
		}
	}
	return line
}

// paddedWidths returns the room that each cell of a row gets. With less, tablewriter would cut it.
func paddedWidths(columns []textColumn, row []string) tw.Mapper[int, int] {
	widths := tw.NewMapper[int, int]()
	for i, cell := range row {
		widths[i] = max(columns[i].width, twwidth.Width(cell)) + len(gutter)
	}
	return widths
}

// drawRows lines up rows with tablewriter. Headings go in as a row too, since it rewrites those of its own.
func drawRows(columns []textColumn, rows [][]string) (string, error) {
	var text strings.Builder
	for len(rows) > 0 {
		widths, size := paddedWidths(columns, rows[0]), 1
		for size < min(len(rows), batchRows) && maps.Equal(widths, paddedWidths(columns, rows[size])) {
			size++
		}
		table := tablewriter.NewTable(&text,
			tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
				Borders:  tw.BorderNone,
				Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
			})),
			tablewriter.WithPadding(tw.Padding{Right: gutter}),
			tablewriter.WithTrimSpace(tw.Off),
			tablewriter.WithRowAutoWrap(tw.WrapNone),
			tablewriter.WithAlignment(lists.Map(columns, func(c textColumn) tw.Align { return c.align })),
			tablewriter.WithColumnWidths(widths))
		if err := errors.Join(table.Bulk(rows[:size]), table.Render()); err != nil {
			return "", err
		}
		rows = rows[size:]
	}
	return text.String(), nil
}
