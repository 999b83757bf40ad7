package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// mostWideCells bounds a wide table, whose cells are models × slices however few of them have a number.
const mostWideCells = 2_000_000

// keep returns the table with only the wanted rows.
func (t Table) keep(wanted func(row int) bool) Table {
	var rows []int
	var breaks []Break
	labels := t.breakLabels()
	for row := range t.Rows() {
		if wanted(row) {
			if label, ok := labels[row]; ok {
				breaks = append(breaks, Break{Row: len(rows), Label: label})
			}
			rows = append(rows, row)
		}
	}
	t.Columns, t.Breaks = slices.Clone(t.Columns), breaks
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Cells, c.Keys, c.Lower, c.Upper = gather(c.Cells, rows), gather(c.Keys, rows), gather(c.Lower, rows), gather(c.Upper, rows)
		if c.Role == Bar {
			c.Scale = fitScale(c.Scale.style, c.Keys, c.Lower, c.Upper)
		}
	}
	return t
}

func gather[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	return Collect(rows, func(row *int) T { return values[*row] })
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
	cut := map[string]bool{}
	for row := n; row < s.Tables[0].Rows(); row++ {
		cut[s.Tables[0].rowName(row)] = true
	}
	s.Tables = slices.Clone(s.Tables)
	s.Tables[0] = s.Tables[0].Top(n)
	for i, table := range s.Tables[1:] {
		s.Tables[1+i] = table.keep(func(row int) bool {
			return table.Uncut || !slices.ContainsFunc(table.Columns, func(c Column) bool { return c.Role == Name && cut[c.Cells[row]] })
		})
	}
	return s
}

// alignment gives each name that some section lists one row, in order of first appearance.
type alignment struct {
	names []string
	row   map[string]int
}

func align(sections []Section) alignment {
	a := alignment{row: map[string]int{}}
	for i := range sections {
		table := &sections[i].Tables[0]
		for row := range table.Rows() {
			name := table.rowName(row)
			if _, isNew := intern(a.row, name); isNew {
				a.names = append(a.names, name)
			}
		}
	}
	return a
}

// spread returns a column of a table with each value on the row of its name.
func (a alignment) spread(table *Table, c Column) Column {
	at := make([]int, table.Rows())
	for row := range at {
		at[row] = a.row[table.rowName(row)]
	}
	n, none := len(a.names), math.NaN()
	c.Cells = scatter(c.Cells, at, n, "")
	c.Keys, c.Lower, c.Upper = scatter(c.Keys, at, n, none), scatter(c.Lower, at, n, none), scatter(c.Upper, at, n, none)
	return c
}

func scatter[T any](values []T, at []int, n int, blank T) []T {
	if values == nil {
		return nil
	}
	out := slices.Repeat([]T{blank}, n)
	for i, value := range values {
		out[at[i]] = value
	}
	return out
}

// table starts a table of the aligned names, whose groups are those of the first section.
func (a alignment) table(sections []Section) Table {
	lead := &sections[0].Tables[0]
	heading := lead.joinNames(func(c *Column) string { return c.Heading })
	table := Table{Columns: []Column{Texts(Name, heading, a.names)}, Breaks: slices.Clone(lead.Breaks)}
	if len(lead.Breaks) > 0 && lead.Rows() < len(a.names) {
		table.Breaks = append(table.Breaks, Break{Row: lead.Rows(), Label: "Not listed in " + sections[0].Heading})
	}
	return table
}

// Beside returns the rank, score and bar of some sections in one table.
func Beside(sections []Section) Table {
	names := align(sections)
	table := names.table(sections)
	for i := range sections {
		for _, role := range []Role{Rank, Score, Bar} {
			main := &sections[i].Tables[0]
			if found := main.Find(role); found != nil {
				column := names.spread(main, *found)
				column.Group, column.Minor = sections[i].Heading, role != Score
				table.Columns = append(table.Columns, column)
			}
		}
	}
	return table
}

// Wide returns one section whose table has a row for each name, and the scores of each section
// in a column. It keeps the sections' warnings.
func Wide(sections []Section) (Section, error) {
	names := align(sections)
	if cells := len(names.names) * len(sections); cells > mostWideCells {
		return Section{}, limit.Errorf("a wide table of %s by %s has over %s cells; pick a dimension with --slice, or write CSV",
			message.Count(len(names.names), "row"), message.Count(len(sections), "slice"), message.Integer(mostWideCells))
	}
	wide := Section{Heading: "Scores by slice", Warnings: MergeWarnings(sections)}
	table := names.table(sections)
	for i := range sections {
		section := &sections[i]
		if score := section.Tables[0].Find(Score); score != nil {
			wide.Heading = score.Heading + " by slice"
			column := names.spread(&section.Tables[0], *score)
			if column.Heading = section.label(); column.Heading != section.Heading {
				column.Group = section.Dimension
			}
			table.Columns = append(table.Columns, column)
		}
	}
	wide.Tables = []Table{table}
	return wide, nil
}

// ScoreHeatmaps returns a heatmap for each dimension of the sections, whose scores must be shares.
func ScoreHeatmaps(sections []Section) []Heatmap {
	var shares []Share
	caption := ""
	for i := range sections {
		section := &sections[i]
		main := &section.Tables[0]
		if score := main.Find(Score); score != nil && section.Dimension != sections[0].Dimension {
			caption = score.Heading
			for row, share := range score.Keys {
				shares = append(shares, Share{Dimension: section.Dimension, Value: section.Value, Name: main.rowName(row), Share: share})
			}
		}
	}
	return Heatmaps(caption, "In percent.", align(sections).names, shares)
}
