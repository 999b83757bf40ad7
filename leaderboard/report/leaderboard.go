package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// mostSettings is how many boards the page puts side by side. Each also has its own address.
const mostSettings = 6

// Leaderboard returns the document of a set of leaderboards.
// Its tidy table has one row for each model on each board.
func Leaderboard(result *leaderboard.Result) *Document {
	if result == nil {
		return &Document{}
	}
	return &Document{
		json:     result.WriteJSON,
		warnings: result.AllWarnings,
		tidy:     func() *leaderboard.Table { return tidyLeaderboard(result) },
		view:     func(graphics bool) *view.Document { return viewLeaderboard(result, graphics) },
		sliced:   true,
	}
}

func viewLeaderboard(result *leaderboard.Result, graphics bool) *view.Document {
	d := &view.Document{
		Kind:     "Leaderboard",
		Legend:   "A lead of 100 rating points means winning 64% of the time, and 400 means odds of 10 to 1.",
		Warnings: messages(result.Warnings),
		Method:   leaderboardFacts(&result.Method, &result.Input),
	}
	if result.Method.Intervals != leaderboard.IntervalsNone {
		d.Legend += " Models whose " + levelText(result.Method.Level) + " intervals overlap may be in either order."
	}
	var settings []view.Section
	for i := range result.Boards {
		board := &result.Boards[i]
		section := boardSection(board, &result.Method)
		if graphics {
			section.Duels = duels(board)
		}
		d.Sections = append(d.Sections, section)
		if i == 0 || board.Dimension == leaderboard.DimensionMatched && len(settings) < mostSettings {
			settings = append(settings, section)
		}
	}
	if len(d.Sections) == 0 {
		return d
	}
	d.Summary = d.Sections[0].Summary
	if graphics && len(settings) > 1 {
		settings[0].Heading = "All data"
		beside := view.Beside(settings)
		beside.Caption = "Settings side by side"
		beside.Note = "A matched setting keeps only the votes whose two sides have the same value, so that neither gains by it."
		d.Beside = &beside
	}
	if graphics {
		d.Heatmaps = view.Heatmaps("Win rate", "The share of its votes that a model won, in percent, a tie being half a win. "+
			"Unlike a rating, it does not allow for the strength of opponents.",
			d.Sections[0].Tables[0].Find(view.Name).Cells,
			view.Collect(result.WinRates, func(w *leaderboard.WinRate) view.Share {
				return view.Share{Dimension: w.Dimension, Value: w.Value, Name: w.Model, Share: w.WinRate, Note: message.Count(w.Votes, "vote")}
			}))
	}
	return d
}

func boardSection(board *leaderboard.Board, method *leaderboard.Method) view.Section {
	section := newSection(board.Dimension, board.Value, board.Warnings)
	section.Summary = view.Join(message.Count(board.Votes, "vote"), message.Count(len(board.Entries), "model"))
	section.Tables = []view.Table{entryTable(board, method.Level)}
	if len(board.Coefficients) > 0 {
		section.Tables = append(section.Tables, coefficientTable(board.Coefficients, method))
	}
	if len(board.HeadToHead) > 0 {
		section.Tables = append(section.Tables, headToHeadTable(board.HeadToHead, method.Level))
	}
	return section
}

func entryTable(board *leaderboard.Board, level float64) view.Table {
	type entry = leaderboard.Entry
	entries := board.Entries
	rating, interval, bar := collectEstimates(entries, func(e *entry) (_, _, _ *float64) { return &e.Rating, e.Lower, e.Upper }).
		columns("Rating", level, whole)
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
		rating, interval, bar,
		figures("Votes", entries, counted, func(e *entry) int64 { return e.Votes }).AsMinor(),
		figures("Win rate", entries, percent, func(e *entry) float64 { return e.WinRate }).AsDetail().
			Explained("The share of its votes that the model won, a tie being half a win"),
	)
	table.Breaks = groupBreaks(board)
	return table
}

// groupBreaks keeps apart the models that never meet, since their ratings do not compare.
func groupBreaks(board *leaderboard.Board) []view.Break {
	var breaks []view.Break
	for row, e := range board.Entries {
		if row == 0 || e.Group != board.Entries[row-1].Group {
			label := fmt.Sprintf("Group %d", e.Group)
			if row > 0 {
				label += ", which never meets those above"
			}
			breaks = append(breaks, view.Break{Row: row, Label: label})
		}
	}
	if len(breaks) < 2 {
		return nil
	}
	return breaks
}

func coefficientTable(coefficients []leaderboard.Coefficient, method *leaderboard.Method) view.Table {
	e := collectEstimates(coefficients, func(c *leaderboard.Coefficient) (_, _, _ *float64) { return &c.Estimate, c.Lower, c.Upper })
	estimate, interval, _ := e.columns("Estimate", method.Level, effect)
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
		view.Texts(view.Words, "Term", view.Collect(coefficients, func(c *leaderboard.Coefficient) string { return c.Name })),
		estimate, interval, verdicts)
	if len(method.Controls) > 0 || method.PositionBias {
		table.Note = "Effects are in log-odds per unit: 0.1 is worth 17 rating points."
	}
	return table
}

func headToHeadTable(pairs []leaderboard.HeadToHead, level float64) view.Table {
	type pair = leaderboard.HeadToHead
	gaps := collectEstimates(pairs, func(p *pair) (_, _, _ *float64) { return &p.Gap, p.GapLower, p.GapUpper })
	gap, interval, _ := gaps.columns("Gap", level, change)
	table := view.NewTable("Head to head",
		names("A", pairs, func(p *pair) string { return p.A }),
		names("B", pairs, func(p *pair) string { return p.B }),
		view.Texts(view.Figure, "W–L–T", view.Collect(pairs, func(p *pair) string {
			return fmt.Sprintf("%d–%d–%d", p.WinsA, p.WinsB, p.Ties+p.BothBad)
		})).AsMinor(),
		figures("A wins", pairs, view.Style{Percent: true}, func(p *pair) float64 { return p.PA }),
		gap, interval,
		gaps.verdicts("A is ahead", "B is ahead", "too close"),
	)
	table.Note = "W–L–T counts A's wins, losses and ties against B. The chance that A wins follows from the gap in rating."
	table.PrintOnly = true
	return table
}

func duels(board *leaderboard.Board) *view.Duels {
	d := &view.Duels{
		Estimates: numbers(board.Entries, func(e *leaderboard.Entry) float64 { return e.Estimate }),
		Groups:    view.Collect(board.Entries, func(e *leaderboard.Entry) int { return e.Group }),
	}
	rows := make(map[string]int, len(board.Entries))
	for row := range board.Entries {
		rows[board.Entries[row].Model] = row
	}
	for _, p := range board.HeadToHead {
		a, hasA := rows[p.A]
		if b, hasB := rows[p.B]; hasA && hasB {
			d.AddRecord(a, b, p.PA, float64(p.WinsA), float64(p.WinsB), float64(p.Ties+p.BothBad), p.Gap, orNaN(p.GapLower), orNaN(p.GapUpper))
		}
	}
	return d
}
