package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// Document is a result of any kind, ready to be written. It reads the result each time, and is safe
// for concurrent use while the result does not change.
type Document struct {
	result kind   // nil if the document is empty
	saved  []byte // the JSON that it was read from, which may have fields of a later version
	links  []Link
}

// newDocument returns the document of a kind of result, which is empty if the result is nil.
func newDocument[R any](result *R, asKind kind) *Document {
	if result == nil {
		return &Document{}
	}
	return &Document{result: asKind}
}

// Link leads from a page to another.
type Link struct{ Text, URL string }

// WithLinks returns a copy of the document whose page has some links under its heading. Other formats ignore them.
func (d *Document) WithLinks(links ...Link) *Document {
	linked := *d
	linked.links = links
	return &linked
}

// kind is what each kind of result implements.
type kind interface {
	WriteJSON(io.Writer) error
	warnings() []leaderboard.Warning
	tidy() *leaderboard.Table
	// describe words the result for a format that people read. Most kinds end by calling [arrange].
	describe(Format, Options) (*view.Document, error)
}

var errEmpty = errors.New("the result is empty, so there is nothing to write")

// Read opens a result of any kind that was saved as JSON. Written as JSON again, it gives the same bytes.
func Read(r io.Reader) (*Document, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	data = jsondoc.Unmarked(data)
	schema, err := jsondoc.Schema(data)
	if err != nil {
		return nil, err
	}
	switch name, _, _ := strings.Cut(schema, "/"); name + "/1" {
	case leaderboard.Schema:
		return open(data, leaderboard.ReadResult, Leaderboard)
	case winrate.Schema:
		return open(data, winrate.ReadResult, WinRates)
	case agreement.Schema:
		return open(data, agreement.ReadResult, Agreement)
	case agreement.ComparisonSchema:
		return open(data, agreement.ReadComparison, Comparison)
	case audit.Schema:
		return open(data, audit.ReadResult, Audit)
	case decide.Schema:
		return open(data, decide.ReadResult, Decision)
	case pairing.Schema:
		return open(data, pairing.ReadResult, Pairs)
	}
	return nil, fmt.Errorf("the schema %s is not that of a result of btrank", message.Quote(schema))
}

func open[R any](data []byte, read func(io.Reader) (*R, error), documentOf func(*R) *Document) (*Document, error) {
	result, err := read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	document := documentOf(result)
	document.saved = data
	return document, nil
}

// Table returns the result as one tidy table, with the column names of its JSON and no rounding.
func (d *Document) Table() *leaderboard.Table {
	if d.result == nil {
		return &leaderboard.Table{}
	}
	return d.result.tidy()
}

// Warnings returns every warning of the result, those of its boards included.
func (d *Document) Warnings() []leaderboard.Warning {
	if d.result == nil {
		return nil
	}
	return slices.Clone(d.result.warnings())
}

// Write writes the document in a format. If the options do not suit the format or the document,
// it writes nothing.
func (d *Document) Write(w io.Writer, format Format, options Options) error {
	if err := options.Check(format); err != nil {
		return err
	}
	switch {
	case d.result == nil:
		return errEmpty
	case format == FormatJSON:
		return d.writeJSON(w)
	case format == FormatCSV:
		return d.result.tidy().WriteCSV(w)
	case options.Brief:
		options.Width = cmp.Or(options.Width, digestWidth)
	}
	shown, err := d.result.describe(format, options)
	if err != nil {
		return err
	}
	shown.Title = options.Title
	shown.Links = lists.Map(d.links, func(link Link) view.Link { return view.Link(link) })
	if format == FormatSVG {
		return plot(w, shown, options)
	}
	describeModels(shown, options.Width)
	switch format {
	case FormatHTML:
		return view.Page(w, shown, d.writeJSON)
	case FormatMarkdown:
		return view.Markdown(w, shown)
	case FormatLaTeX:
		return view.LaTeX(w, shown, options.Bare)
	case FormatMethod:
		return view.Paragraph(w, shown)
	}
	return view.Terminal(w, shown, options.Width)
}

func (d *Document) writeJSON(w io.Writer) error {
	if d.saved == nil {
		return d.result.WriteJSON(w)
	}
	_, err := w.Write(d.saved)
	return err
}

// plot draws a document that [arrangePlot] or a history has prepared.
func plot(w io.Writer, d *view.Document, options Options) error {
	width, _ := view.ParseLength(options.PlotWidth) // it has been checked
	paper := view.Paper{Width: width, Bare: options.Bare}
	switch {
	case d.Timeline != nil:
		return view.TimelinePlot(w, d, paper)
	case options.Plot == PlotHeatmaps || options.Plot == PlotHeadToHead:
		return view.HeatmapPlot(w, d, paper)
	}
	return view.IntervalPlot(w, d, paper)
}
