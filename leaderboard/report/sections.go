package report

import (
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// newSection starts the section of one slice.
func newSection(dimension, value string) view.Section {
	section := view.Section{Dimension: dimension, Value: value, Heading: dimension + ": " + value}
	switch dimension {
	case leaderboard.DimensionOverall:
		section.Heading = "Overall"
	case leaderboard.DimensionMatched:
		section.Heading = capitalize(value + " matched")
	}
	return section
}

// overallSection starts a section that is about the whole result.
func overallSection(heading, summary string) view.Section {
	return view.Section{Dimension: leaderboard.DimensionOverall, Value: "all", Heading: heading, Summary: summary}
}
