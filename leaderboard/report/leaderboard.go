package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// maxSettings is how many boards the page puts side by side. Each also has its own address.
const maxSettings = 6

const (
	matchedNote = "A matched setting keeps only the votes whose two sides have the same value, " +
		"so that neither gains by it."
	winRateNote = "The share of its votes that a model won, in percent, a tie being half a win. " +
		"Unlike a rating, it does not allow for the strength of opponents."
)

// fewVotes says what the mark on a heatmap's tile means.
var fewVotes = fmt.Sprintf("under %d votes", estimate.ProvisionalVotes)

// Leaderboard returns the document of a set of leaderboards.
// Its tidy table has one row for each model on each board.
func Leaderboard(result *leaderboard.Result) *Document {
	return newDocument(result, ranking{result})
}

// ranking is a result of rank or history.
type ranking struct{ *leaderboard.Result }

func (r ranking) warnings() []leaderboard.Warning { return r.AllWarnings() }

func (r ranking) describe(format Format, options Options) (*view.Document, error) {
	if len(r.Boards) == 0 {
		return nil, errEmpty
	}
	d := r.boards()
	if format.isGraphic() {
		r.addGraphics(d)
	}
	var h *history // stays nil if the options ask for boards
	if options.Slice == "" && options.Plot == "" && !options.Wide {
		h = historyOf(r.Result)
	}
	// In LaTeX the line would stand apart from the table, in the text of the paper.
	thin := !format.isGraphic() && format != FormatLaTeX && showsThinSlice(d.Sections, r.Boards, options.Slice)
	var err error
	switch {
	case format == FormatHTML:
		return d, r.page(d, h)
	case format == FormatSVG && h != nil && len(h.careers) > 0:
		h.plot(d, options.Top)
		return d, nil
	case format == FormatSVG:
		return d, arrange(d, format, options)
	case h != nil:
		h.summarize(d, format, options)
	case options.Brief:
		digest(d, r.Boards, options)
	default:
		err = arrange(d, format, options)
	}
	if thin {
		d.Sections = append(d.Sections, view.Section{Findings: []string{thinNote(&r.Method, format, options)}})
	}
	appendFindings(d, r.findings(), options.Slice)
	return d, err
}

// boards returns a document with a section for each board.
func (r ranking) boards() *view.Document {
	d := &view.Document{
		Kind:       "Leaderboard",
		Sections:   lists.Map(r.Boards, r.section),
		Sliced:     true,
		Legend:     "A lead of 100 rating points means winning 64% of the time, and 400 means odds of 10 to 1.",
		MarkLegend: provisionalLegend,
		ScaleNote:  r.scaleNote(),
		Warnings:   warningsOf(r.Warnings),
		Method:     r.facts(),
		Models:     view.NewModels(r.Method.Fields, r.Models),
	}
	switch level := levelText(r.Method.Level); {
	case slices.ContainsFunc(r.Boards, hasVerdicts):
		d.Legend += " A verdict tests a pair's own gap, so a model can be ahead though two " + level +
			" intervals overlap. A pair only leans where its gap's interval misses 0 too narrowly to call it, " +
			"given the number of pairs."
	case r.Method.Intervals != leaderboard.IntervalsNone:
		d.Legend += " Where " + level + " intervals overlap, they do not settle the order."
	}
	d.Legend = sentences(r.frozenLegend(), d.Legend)
	return d
}

// addGraphics adds the matrices, the settings side by side and the heatmaps, which the page and the plots show.
func (r ranking) addGraphics(d *view.Document) {
	var settings []view.Section
	for i := range r.Boards {
		board, section := &r.Boards[i], &d.Sections[i]
		section.HeadToHead, section.Late = headToHead(board), nil // a matrix in place of the table of pairs
		if i == 0 || board.Dimension == leaderboard.DimensionMatched && len(settings) < maxSettings {
			settings = append(settings, *section)
		}
	}
	if len(settings) > 1 {
		settings[0].Heading = "All data"
		beside := view.Beside(settings)
		beside.Caption = "Settings side by side"
		beside.Note = sentences(matchedNote, d.ScaleNote)
		d.Beside = &beside
	}
	shares := lists.Map(r.WinRates, func(w leaderboard.WinRate) view.Share {
		return view.Share{
			Dimension: w.Dimension, Value: w.Value, Name: w.Model, Share: w.WinRate,
			Note: message.Count(w.Votes, "vote"), Provisional: w.Votes < estimate.ProvisionalVotes,
		}
	})
	d.Heatmaps = view.Heatmaps("Win rate", winRateNote, fewVotes, d.Sections[0].Names(), shares)
}

// scaleNote says so if a result has boards that nothing puts on one scale.
func (r ranking) scaleNote() string {
	m := &r.Method
	oneScale := m.Aligned || m.AlignedToOverall || m.Anchor != nil || m.Frozen > 0 || m.Every != ""
	if oneScale || !slices.ContainsFunc(r.Boards[1:], func(b leaderboard.Board) bool { return !b.Pooled }) {
		return ""
	}
	return "Each board is centred on its own models, so ratings may not compare across boards."
}

func (r ranking) section(board leaderboard.Board) view.Section {
	section := newSection(board.Dimension, board.Value)
	section.Size, section.Unit, section.Warnings = board.Votes, "vote", warningsOf(board.Warnings)
	section.Summary = view.Join(message.Count(board.Votes, "vote"), message.Count(len(board.Entries), "model"))
	if board.Pooled {
		section.Summary = view.Join(section.Summary, "pooled")
	}
	section.Tables = []view.Table{entryTable(&board, r.Method.Level)}
	section.Tables[0].Note = clustersNote(&board)
	if len(board.Coefficients) > 0 {
		section.Tables = append(section.Tables, coefficientTable(board.Coefficients, &r.Method))
	}
	if len(board.HeadToHead) > 0 {
		section.Late = func() []view.Table { return []view.Table{headToHeadTable(&board, r.Method.Level)} }
	}
	return section
}
