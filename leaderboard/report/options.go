package report

import (
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/view"
)

// Options shape what [Document.Write] writes. The zero value suits every format.
// An option that means nothing for a format is an error there.
type Options struct {
	// Title is the heading. JSON and CSV have none.
	Title string

	// Slice picks what a table, Markdown, LaTeX or SVG shows: "overall", a dimension such as
	// "language", or one of its values, "language=Go". Empty means everything, except that an
	// interval or head-to-head plot shows the overall board. In an interval plot, "matched"
	// puts the overall board beside the matched ones. "all" is every slice, in a plot too.
	// For a history, empty means its latest ratings and its changes, or in SVG its lines.
	Slice string

	// Brief makes the table of a leaderboard a digest: the leaders of the overall board, and their
	// ranks on the largest slices of each dimension. Top sets the number of leaders.
	Brief bool

	// Top keeps only the first rows of each board in a table, Markdown, LaTeX or SVG. 0 keeps all.
	Top int

	// Wide makes a table, Markdown or LaTeX one table of model or judge by slice.
	Wide bool

	// Plot is what SVG draws. Empty means [PlotIntervals], or for a history, ratings over time.
	Plot Plot

	// PlotWidth is the width of an SVG with its unit, such as "5.5in", "140mm" or "900px". The plot is laid out
	// to fit, with no text under 7 pt. Empty means as wide as it needs to be on a screen.
	PlotWidth string

	// Bare leaves the heading and the footnotes out of an SVG, and the float and the caption out of LaTeX.
	// They stay in the file, as its description or as comments.
	Bare bool

	// Width is the number of columns of the terminal that a table must fit. If it is 0, the table
	// aims at 100 columns but leaves nothing out, and a digest fits 80.
	Width int

	// OptionNames gives the names by which a table's hints call options, by their Go names, if the two differ.
	// Other formats are for readers, and give no hints.
	OptionNames map[string]string
}

// hint words advice on options, which only a terminal's table gives.
func (o Options) hint(format Format, advice option.Text) string {
	if format != FormatTable {
		return ""
	}
	return advice.In(o.OptionNames)
}

// Plot is a kind of picture.
type Plot string

// The plots.
const (
	PlotIntervals  Plot = "intervals"    // each score as a point with its interval
	PlotHeatmaps   Plot = "heatmaps"     // win rates or accuracy by each dimension, and confusion matrices
	PlotHeadToHead Plot = "head-to-head" // the chance that each of a leaderboard's first 30 models beats each other
)

// Check returns the error that [Document.Write] would give whatever the document,
// so that a caller can refuse bad options before doing long work.
func (o Options) Check(format Format) error {
	if !slices.Contains(formats, format) {
		return unknownFormat(string(format))
	}
	tables := []Format{FormatTable, FormatMarkdown, FormatLaTeX}
	still := slices.Concat(tables, []Format{FormatSVG})
	for _, o := range []struct {
		name    option.Text
		set     bool
		formats []Format
	}{
		{"{Title}", o.Title != "", slices.Concat(still, []Format{FormatHTML})},
		{"{Slice}", o.Slice != "", still},
		{"{Top}", o.Top != 0, still},
		{"{Wide}", o.Wide, tables},
		{"{Brief}", o.Brief, []Format{FormatTable}},
		{"{Plot}", o.Plot != "", []Format{FormatSVG}},
		{"{PlotWidth}", o.PlotWidth != "", []Format{FormatSVG}},
		{"{Bare}", o.Bare, []Format{FormatSVG, FormatLaTeX}},
		{"Width", o.Width != 0, []Format{FormatTable}},
	} {
		if o.set && !slices.Contains(o.formats, format) {
			return usage.Errorf("%s works only with the format %s", o.name, either(o.formats))
		}
	}
	if _, ok := view.ParseLength(o.PlotWidth); o.PlotWidth != "" && !ok {
		return usage.Errorf("{PlotWidth} %s: give a width from %d to %d inches with its unit, "+
			"such as 5.5in, 140mm or 900px",
			message.Quote(o.PlotWidth), view.MinInches, view.MaxInches)
	}
	switch plots := []Plot{PlotIntervals, PlotHeatmaps, PlotHeadToHead}; {
	case o.Plot != "" && !slices.Contains(plots, o.Plot):
		return usage.Errorf("{Plot} %s: choose %s", message.Quote(string(o.Plot)), either(plots))
	case o.Brief && (o.Slice != "" || o.Wide):
		return usage.Errorf("{Brief} is a digest of all slices, so it takes no {Slice} or {Wide}")
	case o.Top < 0:
		return usage.Errorf("{Top} %d: give a number of rows, or 0 for all", o.Top)
	case o.Width < 0:
		return usage.Errorf("the width is %d: give a number of columns, or 0 if it is not known", o.Width)
	}
	return nil
}
