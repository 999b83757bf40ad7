// Package view describes a result as a reader sees it, and draws that description in each format.
//
// Package report turns every kind of result into a [Document] of sections, tables and heatmaps.
// The functions [Terminal], [Markdown], [LaTeX], [Page], [IntervalPlot] and [HeatmapPlot] draw it,
// and know nothing of votes. A document holds users' text as it came; each format makes it safe.
package view

import "slices"

// Document is one result.
type Document struct {
	Kind     string // such as "Leaderboard": the heading where one is needed and Title is empty
	Title    string // the user's heading
	Summary  string
	Sections []Section
	Legend   string   // how to read the tables
	Warnings []string // about the whole result

	// Only the page and the plots show these.
	Beside   *Table // the main sections side by side
	Heatmaps []Heatmap
	Method   []Fact
}

// Section is one board, or the scores on one slice.
type Section struct {
	Dimension string   `json:"dimension"`
	Value     string   `json:"value"`
	Heading   string   `json:"heading"`
	Summary   string   `json:"summary"`
	Tables    []Table  `json:"tables"` // the first is the main one
	Warnings  []string `json:"warnings,omitempty"`

	// Only the page and the plots show these.
	Duels    *Duels    `json:"duels,omitempty"`
	Heatmaps []Heatmap `json:"heatmaps,omitempty"`
}

// Fact is one line of the method.
type Fact struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// label names the section in a column heading, where the dimension goes without saying.
func (s *Section) label() string {
	if s.Dimension == "overall" || s.Dimension == "matched" {
		return s.Heading
	}
	return s.Value
}

// namedWarnings returns the warnings for a place where the section is not evident.
func (s *Section) namedWarnings() []string {
	return Collect(s.Warnings, func(warning *string) string { return s.Heading + ": " + *warning })
}

// printed returns the tables that text formats show.
func (s *Section) printed() []Table {
	return slices.DeleteFunc(slices.Clone(s.Tables), func(t Table) bool { return t.PageOnly })
}

// heading returns the title, or else the kind of result.
func (d *Document) heading() string {
	if d.Title != "" {
		return d.Title
	}
	return d.Kind
}

// Join puts the parts that are not empty on one line.
func Join(parts ...string) string {
	line := ""
	for _, part := range parts {
		if line != "" && part != "" {
			line += " · "
		}
		line += part
	}
	return line
}
