package view

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/btrank/btrank/internal/message"
)

const (
	gutter       = "  "
	widestColumn = 64 // a longer name pushes its own row out, and leaves the others alone
)

// grid lines up the cells of terminal tables with tablewriter.
//
// It drives tablewriter's renderer directly: the Table type above it rewrites headings, and takes
// seven times as long as all of this. The renderer is no faster, so a row in which every character
// fills one column is padded here.
type grid struct {
	out       *bytes.Buffer
	blueprint *renderer.Blueprint
	// ambiguous is set in East Asian locales, where lines, dots and dashes may fill two columns.
	ambiguous bool

	columns []gridColumn
	widths  tw.Mapper[int, int]
	cells   []string // the current row
}

type gridColumn struct {
	group, heading string
	cells          []string
	width          int
	left, minor    bool
}

func newGrid(out *bytes.Buffer) *grid {
	blueprint := renderer.NewBlueprint(tw.Rendition{
		Borders:  tw.BorderNone,
		Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
	})
	_ = blueprint.Start(out) // only stores the writer
	return &grid{out: out, blueprint: blueprint, ambiguous: twwidth.IsEastAsian()}
}

// isNarrow reports whether s is sure to fill one column for each character, and is safe to print.
func (g *grid) isNarrow(s string) bool {
	for _, r := range s {
		if (r < ' ' || r > '~') && (g.ambiguous || r != '─' && r != '●' && r != '–' && r != '·') {
			return false
		}
	}
	return true
}

func (g *grid) measure(s string) int {
	if g.isNarrow(s) {
		return utf8.RuneCountInString(s)
	}
	return twwidth.Width(s)
}

// Width returns the number of a terminal's columns that a text fills.
func Width(s string) int { return twwidth.Width(message.Printable(s)) }

// asASCII redraws the lines, dots and dashes of bars and ranges.
var asASCII = strings.NewReplacer("─", "-", "–", "-", "●", "o")

// column makes cells safe to print, and measures them.
func (g *grid) column(c *Column, cells []string) gridColumn {
	column := gridColumn{
		group: message.Printable(c.Group), heading: message.Printable(c.Heading), cells: slices.Clone(cells),
		left: c.standsLeft() || c.Role == Bar, minor: c.Minor,
	}
	column.width = min(max(1, g.measure(column.heading)), widestColumn)
	for i, cell := range cells {
		if c.isText() {
			column.cells[i] = message.Printable(cell)
		} else if !g.isNarrow(cell) {
			column.cells[i] = asASCII.Replace(cell)
		}
		if width := g.measure(column.cells[i]); width <= widestColumn {
			column.width = max(column.width, width)
		}
	}
	return column
}

// TableWidth returns the width of some columns in a terminal.
func TableWidth(columns ...Column) int {
	g := grid{ambiguous: twwidth.IsEastAsian()}
	return totalWidth(Collect(columns, func(c *Column) gridColumn { return g.column(c, c.Cells) }))
}

func totalWidth(columns []gridColumn) int {
	width := -len(gutter)
	for i := range columns {
		width += len(gutter) + columns[i].width
	}
	return width
}

// groupHeadings writes each group's name over its first column, or as near as the last name allows.
func (g *grid) groupHeadings() {
	used := 0
	for i, column := range g.columns {
		if column.group != "" && (i == 0 || column.group != g.columns[i-1].group) {
			gap := max(totalWidth(g.columns[:i])+len(gutter)-used, min(used, 1))
			g.out.WriteString(strings.Repeat(" ", gap) + column.group)
			used += gap + g.measure(column.group)
		}
	}
	if used > 0 {
		g.endLine()
	}
}

// start writes the headings of a table, and the rule under them.
func (g *grid) start(columns []gridColumn) {
	g.columns, g.widths, g.cells = columns, tw.NewMapper[int, int](), make([]string, len(columns))
	for i := range columns {
		g.cells[i] = columns[i].heading
	}
	g.groupHeadings()
	g.render()
	rule := "─"
	if g.ambiguous {
		rule = "-"
	}
	g.out.WriteString(strings.Repeat(rule, totalWidth(columns)) + "\n")
}

func (g *grid) row(row int) {
	for i := range g.columns {
		g.cells[i] = g.columns[i].cells[row]
	}
	if g.isNarrow(strings.Join(g.cells, "")) {
		g.pad()
	} else {
		g.render()
	}
}

// render writes the current row through tablewriter.
func (g *grid) render() {
	current := make(map[int]tw.CellContext, len(g.cells))
	for i, cell := range g.cells {
		align := tw.AlignRight
		if g.columns[i].left {
			align = tw.AlignLeft
		}
		g.widths[i] = max(g.columns[i].width, g.measure(cell)) + len(gutter) // or tablewriter would cut it
		current[i] = tw.CellContext{Data: cell, Align: align, Padding: tw.Padding{Left: " ", Right: " "}}
	}
	start := g.out.Len()
	g.blueprint.Row(g.cells, tw.Formatting{Row: tw.RowContext{Position: tw.Row, Current: current, Widths: g.widths}})
	line := g.out.Bytes()[start:]
	g.out.Truncate(start + copy(line, line[1:len(line)-1])) // less the first cell's padding, and the line end
	g.endLine()
}

// pad writes the current row as render would, provided that it is narrow.
func (g *grid) pad() {
	for i, cell := range g.cells {
		padding := strings.Repeat(" ", max(0, g.columns[i].width-utf8.RuneCountInString(cell)))
		if g.columns[i].left {
			g.out.WriteString(cell + padding + gutter)
		} else {
			g.out.WriteString(padding + cell + gutter)
		}
	}
	g.endLine()
}

func (g *grid) endLine() {
	g.out.Truncate(len(bytes.TrimRight(g.out.Bytes(), " ")))
	g.out.WriteByte('\n')
}
