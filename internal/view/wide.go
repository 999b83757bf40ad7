package view

import (
	"maps"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// maxWideCells bounds a wide table, whose cells are models × slices however few of them have a number.
const maxWideCells = 2_000_000

// rowNames returns every name that the main table of some section lists.
func rowNames(sections []Section) *Labels { return labelsOf(lists.Map(sections, Section.Names)...) }

// nameTable starts a table of the names, whose breaks are those of the first section.
func nameTable(first *Section, names *Labels) Table {
	main := &first.Tables[0]
	table := Table{Columns: []Column{Texts(Name, main.names().Heading, names.List)}, Breaks: maps.Clone(main.Breaks)}
	if len(main.Breaks) > 0 && main.Rows() < len(names.List) {
		table.Breaks[main.Rows()] = "Not listed in " + first.Heading
	}
	return table
}

// Beside returns the rank, score and bar of some sections in one table.
func Beside(sections []Section) Table {
	names := rowNames(sections)
	table := nameTable(&sections[0], names)
	for _, section := range sections {
		rows := names.rowsIn(section.Names())
		for _, role := range []Role{Rank, Score, Bar} {
			if found := section.Tables[0].Find(role); found != nil {
				column := found.pick(rows)
				column.Group, column.Minor = section.Heading, role != Score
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
			column := withDetail(&section.Tables[0], *score).pick(names.rowsIn(section.Names()))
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
