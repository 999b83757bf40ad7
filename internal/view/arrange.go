package view

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// maxWideCells bounds a wide table, whose cells are models × slices however few of them have a number.
const maxWideCells = 2_000_000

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
			c.Scale = fitScale(c.Scale.style, c.Keys, c.Lower, c.Upper)
		}
		t.Columns[i] = c
	}
	return t
}

// pick returns the column with the given rows, in their order. A row of -1 is blank.
func (c Column) pick(rows []int) Column {
	c.Cells, c.Names = gather(c.Cells, rows, ""), gather(c.Names, rows, nil)
	for _, numbers := range []*Numbers{&c.Keys, &c.Lower, &c.Upper} {
		*numbers = gather(*numbers, rows, math.NaN())
	}
	return c
}

func gather[T any](values []T, rows []int, blank T) []T {
	if values == nil {
		return nil
	}
	return Collect(rows, func(row *int) T {
		if *row < 0 {
			return blank
		}
		return values[*row]
	})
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
	cut := map[string]bool{}
	for row := n; row < s.Tables[0].Rows(); row++ {
		cut[s.Tables[0].rowName(row)] = true
	}
	s.Tables = slices.Clone(s.Tables)
	s.Tables[0] = s.Tables[0].Top(n)
	for i, table := range s.Tables[1:] {
		if table.Apart {
			s.Tables[1+i] = table.Top(n)
			continue
		}
		s.Tables[1+i] = table.keep(func(row int) bool {
			namesCutRow := func(c Column) bool { return c.Role == Name && cut[c.Cells[row]] }
			return table.Uncut || !slices.ContainsFunc(table.Columns, namesCutRow)
		})
	}
	return s
}

// TopOfAny cuts the sections' main tables to the names that are among the first n of any of them.
// In panels that share their rows, a gap then means that a name is not listed, and never that it was cut.
func TopOfAny(sections []Section, n int) []Section {
	top := rowNames(Collect(sections, func(s *Section) Section { return s.Top(n) }))
	return Collect(sections, func(s *Section) Section {
		cut, main := *s, &s.Tables[0]
		cut.Tables = []Table{main.keep(func(row int) bool { return top.has(main.rowName(row)) })}
		return cut
	})
}

// Names returns those of the section's main table.
func (s *Section) Names() []string { return rowNames([]Section{*s}).List }

// Labels numbers texts in order of first appearance. The zero value is empty.
type Labels struct {
	List    []string
	numbers map[string]int
}

// Number returns the place of a label in the list, and adds the label if it is new.
func (l *Labels) Number(label string) int {
	if l.numbers == nil {
		l.numbers = map[string]int{}
	}
	if _, seen := l.numbers[label]; !seen {
		l.numbers[label] = len(l.List)
		l.List = append(l.List, label)
	}
	return l.numbers[label]
}

func (l *Labels) has(label string) bool {
	_, ok := l.numbers[label]
	return ok
}

// rowNames returns every name that the main table of some section lists.
func rowNames(sections []Section) *Labels {
	var names Labels
	for i := range sections {
		main := &sections[i].Tables[0]
		for row := range main.Rows() {
			names.Number(main.rowName(row))
		}
	}
	return &names
}

// realign returns a column of a table with each value moved to the row of its name.
func realign(table *Table, c Column, names *Labels) Column {
	return c.pick(rowsOf(table, names))
}

// rowsOf returns the row of each name, or -1. The names must include all those of the table.
func rowsOf(table *Table, names *Labels) []int {
	rows := slices.Repeat([]int{-1}, len(names.List))
	for row := range table.Rows() {
		rows[names.Number(table.rowName(row))] = row
	}
	return rows
}

// nameTable starts a table of the names, whose breaks are those of the first section.
func nameTable(first *Section, names *Labels) Table {
	main := &first.Tables[0]
	heading := main.joinNames(func(c *Column) string { return c.Heading })
	table := Table{Columns: []Column{Texts(Name, heading, names.List)}, Breaks: maps.Clone(main.Breaks)}
	if len(main.Breaks) > 0 && main.Rows() < len(names.List) {
		table.Breaks[main.Rows()] = "Not listed in " + first.Heading
	}
	return table
}

// Beside returns the rank, score and bar of some sections in one table.
func Beside(sections []Section) Table {
	names := rowNames(sections)
	table := nameTable(&sections[0], names)
	for i := range sections {
		for _, role := range []Role{Rank, Score, Bar} {
			main := &sections[i].Tables[0]
			if found := main.Find(role); found != nil {
				column := realign(main, *found, names)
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
	names := rowNames(sections)
	if len(names.List)*len(sections) > maxWideCells {
		return Section{}, limit.Errorf(
			"a wide table of %s by %s has over %s cells; pick a dimension with {Slice}, or write CSV",
			message.Count(len(names.List), "row"), message.Count(len(sections), "slice"),
			message.Integer(maxWideCells))
	}
	wide := Section{Heading: "Scores by slice", Warnings: MergeWarnings(sections)}
	table := nameTable(&sections[0], names)
	for _, section := range sections {
		if score := section.Tables[0].Find(Score); score != nil {
			wide.Heading = score.Heading + " by slice"
			column := realign(&section.Tables[0], withDetail(&section.Tables[0], *score), names)
			column.Heading = section.label()
			if column.Heading != section.Heading {
				column.Group = section.Dimension
			}
			table.Columns = append(table.Columns, column)
		}
	}
	wide.Tables = []Table{table}
	return wide, nil
}

// withDetail returns a table's score together with its interval and its best value.
func withDetail(table *Table, score Column) Column {
	if bar, interval := table.Find(Bar), table.Find(Range); bar != nil && interval != nil {
		score.Lower, score.Upper, score.Scale, score.Hint = bar.Lower, bar.Upper, bar.Scale, interval.Heading
	}
	if len(table.Breaks) == 0 { // otherwise the rows do not all compare
		_, best := extent(score.Keys)
		score.Scale.Best = &best
	}
	return score
}

// ScoreHeatmaps returns a heatmap for each dimension of the sections, whose scores must be shares.
func ScoreHeatmaps(sections []Section, provisional string) []Heatmap {
	var shares []Share
	caption := ""
	for _, section := range sections {
		main := &section.Tables[0]
		if score := main.Find(Score); score != nil && section.Dimension != sections[0].Dimension {
			caption = score.Heading
			for row, share := range score.Keys {
				shares = append(shares, Share{
					Dimension: section.Dimension, Value: section.Value, Name: main.rowName(row),
					Share: share, Provisional: isMarked(score.Cells[row]),
				})
			}
		}
	}
	return Heatmaps(caption, "In percent.", provisional, rowNames(sections).List, shares)
}
