package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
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

// fewVotes says what the mark on a heatmap's cell means.
var fewVotes = fmt.Sprintf("under %d votes", estimate.ProvisionalVotes)

// Leaderboard returns the document of a set of leaderboards.
// Its tidy table has one row for each model on each board.
func Leaderboard(result *leaderboard.Result) *Document {
	if result == nil {
		return &Document{}
	}
	return &Document{result: ranking{result}}
}

// ranking is a result of rank or history.
type ranking struct{ *leaderboard.Result }

func (r ranking) warnings() []leaderboard.Warning { return r.AllWarnings() }

func (r ranking) describe(format Format, options Options) (*view.Document, error) {
	if len(r.Boards) == 0 {
		return nil, errEmpty
	}
	d := viewLeaderboard(r.Result, format.isGraphic())
	var h *history // stays nil if the options ask for boards
	if options.Slice == "" && options.Plot == "" && !options.Wide {
		h = historyOf(r.Result)
	}
	// In LaTeX the line would stand apart from the table, in the text of the paper.
	thin := !format.isGraphic() && format != FormatLaTeX && showsThinSlice(d.Sections, r.Result, options.Slice)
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
	appendFindings(d, findings(r.Result), options.Slice)
	return d, err
}

func viewLeaderboard(result *leaderboard.Result, graphics bool) *view.Document {
	d := &view.Document{
		Kind:       "Leaderboard",
		Sliced:     true,
		Legend:     "A lead of 100 rating points means winning 64% of the time, and 400 means odds of 10 to 1.",
		MarkLegend: provisionalLegend,
		Warnings:   warningsOf(result.Warnings),
		Method:     leaderboardFacts(result),
		Models:     view.NewModels(result.Method.Fields, result.Models),
	}
	switch level := levelText(result.Method.Level); {
	case slices.ContainsFunc(result.Boards, hasVerdicts):
		d.Legend += " A verdict tests a pair's own gap, so a model can be ahead though two " + level +
			" intervals overlap. A pair only leans where its gap's interval misses 0 too narrowly to call it, " +
			"given the number of pairs."
	case result.Method.Intervals != leaderboard.IntervalsNone:
		d.Legend += " Where " + level + " intervals overlap, they do not settle the order."
	}
	d.ScaleNote = scaleNote(result)
	d.Legend = sentences(frozenLegend(result), d.Legend)
	var settings []view.Section
	for i := range result.Boards {
		board := &result.Boards[i]
		section := boardSection(board, &result.Method)
		if graphics {
			section.HeadToHead = headToHead(board)
		} else if len(board.HeadToHead) > 0 {
			section.Late = func() []view.Table { return []view.Table{headToHeadTable(board, result.Method.Level)} }
		}
		d.Sections = append(d.Sections, section)
		if i == 0 || board.Dimension == leaderboard.DimensionMatched && len(settings) < maxSettings {
			settings = append(settings, section)
		}
	}
	if !graphics {
		return d
	}
	if len(settings) > 1 {
		settings[0].Heading = "All data"
		beside := view.Beside(settings)
		beside.Caption = "Settings side by side"
		beside.Note = sentences(matchedNote, d.ScaleNote)
		d.Beside = &beside
	}
	shares := view.Collect(result.WinRates, func(w *leaderboard.WinRate) view.Share {
		return view.Share{
			Dimension: w.Dimension, Value: w.Value, Name: w.Model, Share: w.WinRate,
			Note: message.Count(w.Votes, "vote"), Provisional: w.Votes < estimate.ProvisionalVotes,
		}
	})
	d.Heatmaps = view.Heatmaps("Win rate", winRateNote, fewVotes, d.Sections[0].Names(), shares)
	return d
}

// scaleNote says so if a result has boards that nothing puts on one scale.
func scaleNote(result *leaderboard.Result) string {
	m := &result.Method
	oneScale := m.Aligned || m.AlignedToOverall || m.Anchor != nil || m.Frozen > 0 || m.Every != ""
	if oneScale || !slices.ContainsFunc(result.Boards[1:], func(b leaderboard.Board) bool { return !b.Pooled }) {
		return ""
	}
	return "Each board is centred on its own models, so ratings may not compare across boards."
}

func boardSection(board *leaderboard.Board, method *leaderboard.Method) view.Section {
	section := newSection(board.Dimension, board.Value, board.Warnings)
	section.Summary = view.Join(message.Count(board.Votes, "vote"), message.Count(len(board.Entries), "model"))
	if board.Pooled {
		section.Summary = view.Join(section.Summary, "pooled")
	}
	section.Tables = []view.Table{entryTable(board, method.Level)}
	section.Tables[0].Note = clustersNote(board)
	if len(board.Coefficients) > 0 {
		section.Tables = append(section.Tables, coefficientTable(board.Coefficients, method))
	}
	return section
}

func entryTable(board *leaderboard.Board, level float64) view.Table {
	type entry = leaderboard.Entry
	entries := board.Entries
	ratings := estimatesOf(entries, func(e *entry) (_, _, _ *float64) { return &e.Rating, e.Lower, e.Upper })
	rating, interval, bar := ratings.columns("Rating", level, whole)
	rating = rating.Marked(func(row int) bool { return entries[row].Provisional() })
	var spread view.Column
	if !interval.IsEmpty() {
		spread = view.Ranges(view.Rank, "Spread",
			numbers(entries, func(e *entry) float64 { return orNaN(e.RankBest) }),
			numbers(entries, func(e *entry) float64 { return orNaN(e.RankWorst) }), whole)
	}
	table := view.NewTable("",
		view.Figures(view.Rank, "Rank", numbers(entries, func(e *entry) int { return e.Rank }), whole),
		spread.AsMinor().Explained("The best and worst rank that the intervals allow"),
		names("Model", entries, func(e *entry) string { return e.Model }),
		rating, interval, bar, frozenColumn(entries),
		figures("Votes", entries, counted, func(e *entry) float64 { return ifVoted(e, float64(e.Votes)) }).AsMinor(),
		figures("Win rate", entries, percent, func(e *entry) float64 { return ifVoted(e, e.WinRate) }).AsDetail().
			Explained("The share of its votes that the model won, a tie being half a win"),
	)
	table.Breaks = groupBreaks(board)
	return table
}

// groupBreaks keeps apart the models that never meet, since their ratings do not compare.
func groupBreaks(board *leaderboard.Board) map[int]string {
	breaks := map[int]string{}
	for row, e := range board.Entries {
		if row > 0 && e.Group != board.Entries[row-1].Group {
			breaks[0] = fmt.Sprintf("Group %d", board.Entries[0].Group)
			breaks[row] = fmt.Sprintf("Group %d, which never meets those above", e.Group)
		}
	}
	return breaks
}

func coefficientTable(coefficients []leaderboard.Coefficient, method *leaderboard.Method) view.Table {
	type term = leaderboard.Coefficient
	e := estimatesOf(coefficients, func(c *term) (_, _, _ *float64) { return &c.Estimate, c.Lower, c.Upper })
	score, interval, _ := e.columns("Estimate", method.Level, effect)
	verdicts := e.verdicts("more of it wins more", "more of it wins less", "no clear effect")
	sides := e.verdicts("side A has an advantage", "side B has an advantage", "no clear advantage")
	for i, c := range coefficients {
		switch {
		case slices.Contains(method.Controls, c.Name):
		case c.Name == "position":
			verdicts.Cells[i] = sides.Cells[i]
		case c.Name == "tie" && method.Ties == leaderboard.TiesDavidson:
			verdicts.Cells[i] = "equal models tie " + percent.Format(c.Estimate/(2+c.Estimate)) + " of the time"
		case c.Name == "tie":
			verdicts.Cells[i] = "the lead needed to win, not tie"
		}
	}
	verdicts.Heading = "Meaning"
	table := view.NewTable("Coefficients",
		view.Texts(view.Words, "Term", view.Collect(coefficients, func(c *term) string { return c.Name })),
		score, interval, verdicts)
	if len(method.Controls) > 0 || method.PositionBias {
		table.Note = fmt.Sprintf("Effects are in log-odds per unit: 0.1 is worth %.0f rating points.",
			0.1*estimate.PointsPerLogit)
	}
	return table
}
