package view

import (
	"math"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/lists"
)

// Table is a set of columns of one length.
type Table struct {
	Caption string   `json:"caption,omitempty"`
	Note    string   `json:"note,omitempty"`
	Columns []Column `json:"columns"`
	// Breaks labels each row that starts a run of rows which do not compare with the others.
	Breaks map[int]string `json:"breaks,omitempty"`

	PageOnly bool `json:"-"` // too much detail to print
	Uncut    bool `json:"-"` // every row stays when a section is cut to its top
	Apart    bool `json:"-"` // its rows are not about those of the main table, so it is cut to its own top
}

// Role is what a column holds.
type Role string

// The roles.
const (
	Name   Role = "name"   // what the row is about: users' text
	Words  Role = "words"  // any other text
	Rank   Role = "rank"   // a place, 1 being the best
	Score  Role = "score"  // the table's main number
	Range  Role = "range"  // the interval of the score
	Figure Role = "figure" // any other number
	Bar    Role = "bar"    // the score and its interval, drawn
	Spark  Role = "spark"  // the score over time, drawn in block characters
)

// Column is one column of a [Table].
type Column struct {
	Heading string `json:"heading"`
	Hint    string `json:"hint,omitempty"`  // the heading, explained
	Group   string `json:"group,omitempty"` // a heading shared with its neighbours
	Role    Role   `json:"role"`
	Minor   bool   `json:"minor,omitempty"`  // left out where space is short
	Detail  bool   `json:"detail,omitempty"` // shown only on a wide page
	Field   bool   `json:"field,omitempty"`  // users' text, from [Models]
	Plotted bool   `json:"-"`                // written beside the interval in the plot of a single board

	Cells []string `json:"cells,omitempty"`
	Keys  Numbers  `json:"keys,omitempty"` // what numbers sort by; a bar's points
	// Names holds, for each row, the names that its cell stands for, so that a search finds it.
	Names [][]string `json:"names,omitempty"`
	// Links holds the address, if any, that each name leads to.
	Links map[string]string `json:"-"`

	// A bar has these in place of cells.
	Lower Numbers `json:"lower,omitempty"`
	Upper Numbers `json:"upper,omitempty"`
	Scale Scale   `json:"scale,omitzero"`
}

// Numbers holds NaN where a number does not exist.
type Numbers []float64

// MarshalJSON writes null for NaN, and as many digits as drawing and sorting need.
func (n Numbers) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, x := range n {
		if i > 0 {
			out = append(out, ',')
		}
		if exists(x) {
			out = strconv.AppendFloat(out, x, 'g', 9, 64)
		} else {
			out = append(out, "null"...)
		}
	}
	return append(out, ']'), nil
}

func exists(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// AsMinor returns the column, marked as one to leave out where space is short.
func (c Column) AsMinor() Column {
	c.Minor = true
	return c
}

// AsDetail returns the column, marked as one for the wide page alone.
func (c Column) AsDetail() Column {
	c.Detail = true
	return c
}

// Explained returns the column with a hint.
func (c Column) Explained(hint string) Column {
	c.Hint = hint
	return c
}

// IsEmpty reports whether no row has anything in the column.
func (c *Column) IsEmpty() bool {
	filled := slices.ContainsFunc(c.Cells, func(cell string) bool { return cell != "" })
	return !filled && c.Role != Name && c.Role != Bar
}

func (c *Column) isText() bool { return c.Role == Name || c.Role == Words }

// standsLeft is false for numbers, also where they are users' text.
func (c *Column) standsLeft() bool { return c.isText() && c.Keys == nil }

// alignment picks a format's code for the column: text stands left, and numbers right.
func (c *Column) alignment(left, right string) string {
	if c.standsLeft() {
		return left
	}
	return right
}

// NewTable returns a table of those columns that hold something.
func NewTable(caption string, columns ...Column) Table {
	return Table{Caption: caption, Columns: slices.DeleteFunc(columns, func(c Column) bool { return c.IsEmpty() })}
}

// Rows returns the number of rows.
func (t *Table) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return max(len(t.Columns[0].Cells), len(t.Columns[0].Keys))
}

// Find returns the first column of a role, or nil.
func (t *Table) Find(role Role) *Column {
	return lists.Find(t.Columns, func(c *Column) bool { return c.Role == role })
}

// names returns what the rows are about, as one column. A table of pairs has two, which it joins.
func (t *Table) names() Column {
	joined := Texts(Name, "", make([]string, t.Rows()))
	for _, c := range t.Columns {
		if c.Role == Name {
			joined.Heading = Join(joined.Heading, c.Heading)
			for row, name := range c.Cells {
				joined.Cells[row] = Join(joined.Cells[row], name)
			}
		}
	}
	return joined
}

// printed returns the columns of a table in print: no details, and no bars.
func (t *Table) printed() []Column {
	return lists.Filter(t.Columns, func(c Column) bool { return !c.Detail && c.Role != Bar })
}

// fullHeading is for the formats that have one row of headings.
func (c *Column) fullHeading() string {
	if c.Group == "" {
		return c.Heading
	}
	return c.Group + ": " + c.Heading
}

// Texts returns a column of names or words.
func Texts(role Role, heading string, cells []string) Column {
	return Column{Role: role, Heading: heading, Cells: cells}
}

// Figures returns a column of numbers.
func Figures(role Role, heading string, values []float64, style Style) Column {
	return Column{Role: role, Heading: heading, Keys: values, Cells: lists.Map(values, style.Format)}
}

// Ranges returns a column of intervals, sorted by their lower ends.
func Ranges(role Role, heading string, lower, upper []float64, style Style) Column {
	between := "–"
	if slices.ContainsFunc(lower, func(x float64) bool { return x < 0 }) || style.Signed {
		between = " to " // a dash beside a minus sign is hard to read
	}
	cells := make([]string, len(lower))
	for i := range cells {
		switch low, high := style.FormatKeepingSign(lower[i]), style.FormatKeepingSign(upper[i]); {
		case low == "" || high == "":
		case low == high && role != Range:
			cells[i] = low
		default:
			cells[i] = low + between + high
		}
	}
	return Column{Role: role, Heading: heading, Cells: cells, Keys: lower}
}

// Bars returns a column that draws points with their intervals, on one scale.
func Bars(heading string, points, lower, upper []float64, style Style) Column {
	scale := fitScale(style, points, lower, upper)
	return Column{Role: Bar, Heading: heading, Keys: points, Lower: lower, Upper: upper, Scale: scale}
}

// pick returns the column with the given rows, in their order. A row of -1 is blank.
func (c Column) pick(rows []int) Column {
	c.Cells, c.Names = gather(c.Cells, rows, ""), gather(c.Names, rows, nil)
	for _, numbers := range []*Numbers{&c.Keys, &c.Lower, &c.Upper} {
		*numbers = gather(*numbers, rows, math.NaN())
	}
	return c
}

// gather returns the values at some rows, and blank for a row of -1. Nil stays nil.
func gather[T any](values []T, rows []int, blank T) []T {
	if values == nil {
		return nil
	}
	return lists.Map(rows, func(row int) T {
		if row < 0 {
			return blank
		}
		return values[row]
	})
}
