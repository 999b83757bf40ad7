package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// Document is a result of any kind, ready to be written. It reads the result each time, and is safe
// for concurrent use while the result does not change.
type Document struct {
	json     func(io.Writer) error
	tidy     func() *leaderboard.Table
	warnings func() []leaderboard.Warning
	// view describes the result. Heatmaps and the like are worked out only if graphics is set.
	view func(graphics bool) *view.Document
	// sliced is set if the sections score the same things, so that they make a wide table.
	sliced bool
	// digest cuts a description down to fit a terminal. Only leaderboards have one.
	digest func(d *view.Document, top, width int)
	// longRows counts the pairs or draws that a drawn format would have to hold at once. It may be nil.
	longRows func(Format) int
	// withModels is nil unless the result lists models.
	withModels func(table *leaderboard.ModelTable, only []string) (*Document, error)
	// findings words what pooling found. Only leaderboards have it.
	findings func() []finding
	// history returns nil unless the result is one. Only leaderboards have it.
	history func() *history
	// page adds to a description what only the page shows. It may be nil.
	page func(*view.Document)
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
	switch kind, _, _ := strings.Cut(schema, "/"); kind + "/1" {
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
	case pairing.Schema:
		return open(data, pairing.ReadResult, Pairs)
	}
	return nil, fmt.Errorf("the schema %s is not that of a result of rank, winrate, agree, compare, pairs or audit",
		message.Quote(schema))
}

func open[R any](data []byte, read func(io.Reader) (*R, error), describe func(*R) *Document) (*Document, error) {
	result, err := read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	document := describe(result)
	document.json = func(w io.Writer) error { // keeps the fields that a later version added
		_, err := w.Write(data)
		return err
	}
	return document, nil
}

// Table returns the result as one tidy table, with the column names of its JSON and no rounding.
func (d *Document) Table() *leaderboard.Table {
	if d.tidy == nil {
		return &leaderboard.Table{}
	}
	return d.tidy()
}

// Warnings returns every warning of the result, those of its boards included.
func (d *Document) Warnings() []leaderboard.Warning {
	if d.warnings == nil {
		return nil
	}
	return d.warnings()
}

// Write writes the document in a format. If the options do not suit the format or the document,
// it writes nothing.
func (d *Document) Write(w io.Writer, format Format, options Options) error {
	if err := options.Check(format); err != nil {
		return err
	}
	switch {
	case d.view == nil:
		return errEmpty
	case format == FormatJSON:
		return d.json(w)
	case format == FormatCSV:
		return d.tidy().WriteCSV(w)
	case d.longRows != nil && d.longRows(format) > limit.DrawnRows:
		return errTooLong(format)
	}
	return d.draw(w, format, options)
}

func errTooLong(format Format) error {
	return limit.Errorf("--format %s shows at most %s pairs, moves or draws; use --format %s",
		format, message.Integer(limit.DrawnRows), FormatJSON)
}

func (d *Document) draw(w io.Writer, format Format, options Options) error {
	shown := d.view(format == FormatHTML || format == FormatSVG)
	if len(shown.Sections) == 0 {
		return errEmpty
	}
	shown.Title = options.Title
	shown.Summary = cmp.Or(shown.Summary, shown.Sections[0].Summary)
	var h *history // stays nil if the options ask for boards
	if d.history != nil && options.Slice == "" && options.Plot == "" && !options.Wide {
		h = d.history()
	}
	var found []finding
	if d.findings != nil {
		found = d.findings()
	}
	switch format {
	case FormatHTML:
		return buffered(w, func(out *bytes.Buffer) error { return d.drawPage(out, shown, h, found) })
	case FormatSVG:
		return buffered(w, func(out *bytes.Buffer) error {
			if h != nil && len(h.careers) > 0 {
				h.plot(out, shown, options.Top)
				return nil
			}
			return plot(out, shown, options)
		})
	}
	if options.Brief {
		options.Width = cmp.Or(options.Width, digestWidth)
	}
	switch {
	case h != nil:
		h.summarize(shown, options)
	case options.Brief && d.digest == nil:
		return usage.Errorf("--brief needs a result of rank; shorten this one with --slice or --top")
	case options.Brief:
		d.digest(shown, options.Top, options.Width)
	default:
		if err := arrangeTables(shown, options, d.sliced); err != nil {
			return err
		}
	}
	appendFindings(shown, found, options.Slice)
	describeModels(shown, options.Width)
	switch format {
	case FormatMarkdown:
		return view.Markdown(w, shown)
	case FormatLaTeX:
		return view.LaTeX(w, shown)
	}
	return view.Terminal(w, shown, options.Width)
}

// buffered writes what draw makes, or nothing if it fails.
func buffered(w io.Writer, draw func(*bytes.Buffer) error) error {
	var out bytes.Buffer
	if err := draw(&out); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

func (d *Document) drawPage(out *bytes.Buffer, shown *view.Document, h *history, found []finding) error {
	if err := completeSections(shown, FormatHTML); err != nil {
		return err
	}
	if d.page != nil {
		d.page(shown)
	}
	nameWarnings(shown, d.Warnings())
	noteScales(shown.Sections)
	placeFindings(shown.Sections, found)
	if h != nil {
		h.illustrate(shown, 0)
	}
	describeModels(shown, 0)
	return view.Page(out, shown, d.json)
}
