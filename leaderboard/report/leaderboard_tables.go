package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

func entryTable(board *leaderboard.Board, level float64) view.Table {
	type entry = leaderboard.Entry
	entries := board.Entries
	ratings := estimatesOf(entries, func(e *entry) (_, _, _ *float64) { return &e.Rating, e.Lower, e.Upper })
	rating, interval, bar := ratings.columns("Rating", level, whole)
	rating = rating.Marked(func(row int) bool { return entries[row].Provisional() })
	var spread view.Column
	if !interval.IsEmpty() {
		spread = view.Ranges(view.Rank, "Spread",
			numbers(entries, func(e entry) float64 { return orNaN(e.RankBest) }),
			numbers(entries, func(e entry) float64 { return orNaN(e.RankWorst) }), whole)
	}
	table := view.NewTable("",
		view.Figures(view.Rank, "Rank", numbers(entries, func(e entry) int { return e.Rank }), whole),
		spread.AsMinor().Explained("The best and worst rank that the intervals allow"),
		names("Model", entries, func(e entry) string { return e.Model }),
		rating, interval, bar, frozenColumn(entries),
		figures("Votes", entries, counted, func(e entry) float64 { return ifVoted(e, float64(e.Votes)) }).AsMinor(),
		figures("Win rate", entries, percent, func(e entry) float64 { return ifVoted(e, e.WinRate) }).AsDetail().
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
		words("Term", coefficients, func(c term) string { return c.Name }),
		score, interval, verdicts)
	if len(method.Controls) > 0 || method.PositionBias {
		table.Note = fmt.Sprintf("Effects are in log-odds per unit: 0.1 is worth %.0f rating points.",
			0.1*estimate.PointsPerLogit)
	}
	return table
}

func (r ranking) tidy() *leaderboard.Table {
	type row = child[leaderboard.Board, leaderboard.Entry]
	rows := flatten(r.Boards, func(b *leaderboard.Board) []leaderboard.Entry { return b.Entries })
	t := newTidy(leaderboard.Schema, rows)
	t.text("dimension", func(x row) string { return x.parent.Dimension })
	t.text("value", func(x row) string { return x.parent.Value })
	t.integer("rank", func(x row) int64 { return int64(x.item.Rank) })
	t.number("rank_best", func(x row) float64 { return orNaN(x.item.RankBest) })
	t.number("rank_worst", func(x row) float64 { return orNaN(x.item.RankWorst) })
	t.integer("group", func(x row) int64 { return int64(x.item.Group) })
	t.text("model", func(x row) string { return x.item.Model })
	t.number("rating", func(x row) float64 { return x.item.Rating })
	t.number("lower", func(x row) float64 { return orNaN(x.item.Lower) })
	t.number("upper", func(x row) float64 { return orNaN(x.item.Upper) })
	t.number("estimate", func(x row) float64 { return x.item.Estimate })
	t.number("std_error", func(x row) float64 { return orNaN(x.item.StdError) })
	t.integer("votes", func(x row) int64 { return x.item.Votes })
	t.integer("wins", func(x row) int64 { return x.item.Wins })
	t.integer("losses", func(x row) int64 { return x.item.Losses })
	t.integer("ties", func(x row) int64 { return x.item.Ties })
	t.integer("both_bad", func(x row) int64 { return x.item.BothBad })
	t.number("win_rate", func(x row) float64 { return x.item.WinRate })
	if r.Method.Every != "" {
		t.number("period_votes", func(x row) float64 { return orNaN(x.item.PeriodVotes) })
	}
	if r.Method.Frozen > 0 {
		t.integer("frozen", func(x row) int64 { return oneIf(x.item.Frozen) })
	}
	return withFields(t.table, r.Method.Fields, r.Models)
}
