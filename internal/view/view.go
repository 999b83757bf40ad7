// Package view describes a result as a reader sees it, and draws that description in each format.
//
// Package report turns every kind of result into a [Document]. The functions [Terminal], [Markdown],
// [LaTeX], [Paragraph], [Page], [IntervalPlot], [HeatmapPlot] and [TimelinePlot] draw it, and know nothing of votes.
// A document holds users' text as it came; each format makes it safe.
//
// A document is a list of sections. A [Section] shows one slice, which a dimension and a value name, and
// its first [Table] is its main table. A [Column] holds cells that are already rounded, and its [Role] says
// what they are: a format finds a table's names, its main number (the score) and that number's interval by
// their roles. A bar is a score and its interval, drawn on a [Scale]. A break is a labelled line above rows
// that do not compare with those before. A share is a number from 0 to 1, and a [Heatmap] is a grid of them.
// A [Timeline] has a line of scores for each name, on which events are marked.
package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// Document is one result. Its JSON is what the page's script draws.
type Document struct {
	Kind       string    `json:"-"` // such as "Leaderboard": the heading where one is needed and Title is empty
	Title      string    `json:"-"` // the user's heading
	Summary    string    `json:"-"`
	Sections   []Section `json:"sections"`
	Sliced     bool      `json:"-"`                   // the sections score the same names, so they make a wide table
	Legend     string    `json:"legend"`              // how to read the tables
	MarkLegend string    `json:"markLegend"`          // what a [Mark] means; shown only where there is one
	ScaleNote  string    `json:"scaleNote,omitempty"` // set if scores do not compare from one section to another
	Warnings   []Warning `json:"warnings,omitempty"`  // about the whole result
	Models     *Models   `json:"models,omitempty"`    // nil unless the user has described them

	// Only the page and the plots show these.
	Beside   *Table    `json:"beside,omitempty"` // the main sections side by side
	Heatmaps []Heatmap `json:"heatmaps,omitempty"`
	Timeline *Timeline `json:"timeline,omitempty"`
	Method   []Fact    `json:"-"`
	Order    []string  `json:"-"` // of the names, in panels that share their rows
	Links    []Link    `json:"-"`
	Guide    Guide     `json:"guide"`
}

// Section is one board, or the scores on one slice.
type Section struct {
	Dimension string    `json:"dimension"`
	Value     string    `json:"value"`
	Heading   string    `json:"heading"`
	Summary   string    `json:"summary"`
	Findings  []string  `json:"findings,omitempty"` // paragraphs that stand before the tables
	Tables    []Table   `json:"tables"`             // the first is the main one
	Warnings  []Warning `json:"warnings,omitempty"`
	// Late, if not nil, makes the rest of Tables, which may be too long to hold for all sections at once.
	// The text formats call it as they come to the section. For the others, use [Section.Completed].
	Late func() []Table `json:"-"`

	// Only the page and the plots show these.
	HeadToHead *HeadToHead `json:"headToHead,omitempty"`
	Heatmaps   []Heatmap   `json:"heatmaps,omitempty"`
	SectionGuide
}

// Warning is a caution about a section or a whole document.
type Warning struct {
	Text  string   `json:"text"`
	Kind  string   `json:"-"`
	Names []string `json:"names,omitempty"` // those that it is about, if Text does not spell them all out
	// Advice is for whoever made the result, so only the terminal shows it.
	Advice string `json:"-"`
}

// Fact is one line of the method.
type Fact struct {
	Name   string `json:"name"`
	Text   string `json:"text"` // whole sentences, which make sense without Name
	Listed bool   `json:"-"`    // Text only completes Name, as a list of filters does
}

// label names the section in a column heading, where the dimension goes without saying.
func (s *Section) label() string {
	if s.Dimension == "overall" || s.Dimension == "matched" {
		return s.Heading
	}
	return s.Value
}

// maxLikewise is how many sections a merged warning names. More are only counted.
const maxLikewise = 6

// MergeWarnings returns the warnings of sections that are shown together. Of each kind it gives
// the first in full, and then names the other sections that have one.
func MergeWarnings(sections []Section) []Warning {
	var merged []Warning
	others := map[int][]string{} // by the place in merged
	kinds := map[string]int{}
	for i := range sections {
		section := &sections[i]
		own := len(merged) // a section's warnings are not merged with each other
		for _, warning := range section.Warnings {
			if at, seen := kinds[warning.Kind]; seen && at < own {
				others[at] = append(others[at], section.label())
				continue
			}
			kinds[warning.Kind] = len(merged)
			warning.Text = "on " + message.Quote(section.label()) + ", " + warning.Text
			merged = append(merged, warning)
		}
	}
	for i, labels := range others {
		labels = slices.Compact(labels)
		list := message.List(labels)
		if len(labels) > maxLikewise {
			list = message.Count(len(labels), "other slice")
		}
		merged[i].Text = strings.TrimSuffix(merged[i].Text, ".") + "; likewise on " + list
	}
	return merged
}

// Completed returns the section with its late tables among the others.
func (s Section) Completed() Section {
	if s.Late != nil {
		s.Tables, s.Late = slices.Concat(s.Tables, s.Late()), nil
	}
	return s
}

// printed returns the tables that text formats show.
func (s *Section) printed() []Table {
	return lists.Filter(s.Completed().Tables, func(t Table) bool { return !t.PageOnly })
}

// heading returns the title, or else the kind of result.
func (d *Document) heading() string { return cmp.Or(d.Title, d.Kind) }

// Join puts the parts that are not empty on one line.
func Join(parts ...string) string {
	given := lists.Filter(parts, func(part string) bool { return part != "" })
	return strings.Join(given, " · ")
}

// Names returns those of the section's main table.
func (s Section) Names() []string { return s.Tables[0].names().Cells }
