package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// shownPair is a head-to-head record as people see it. The result's own gap and chance follow from the
// estimates, so they can contradict the ratings that are printed beside them.
type shownPair struct {
	*leaderboard.HeadToHead
	rowA, rowB int
	gap        float64
}

// shownPairs returns the pairs whose two models the board lists.
func shownPairs(board *leaderboard.Board) []shownPair {
	rows := make(map[string]int, len(board.Entries))
	for row := range board.Entries {
		rows[board.Entries[row].Model] = row
	}
	var pairs []shownPair
	for i := range board.HeadToHead {
		p := &board.HeadToHead[i]
		rowA, hasA := rows[p.A]
		rowB, hasB := rows[p.B]
		if !hasA || !hasB {
			continue
		}
		a, b := board.Entries[rowA].Rating, board.Entries[rowB].Rating
		gap := math.Round(a) - math.Round(b) // what a reader gets by subtracting
		if gap < orNaN(p.GapLower) || gap > orNaN(p.GapUpper) {
			gap = a - b // the interval is finer than the printed ratings
		}
		pairs = append(pairs, shownPair{p, rowA, rowB, gap})
	}
	return pairs
}

// verdict returns one of the verdicts of [view.HeadToHead], or NaN if the result does not say.
func verdict(p *leaderboard.HeadToHead) float64 {
	switch {
	case p.Ahead == leaderboard.AheadA:
		return view.Ahead
	case p.Ahead == leaderboard.AheadB:
		return -view.Ahead
	case p.Ahead != leaderboard.AheadNeither || p.GapLower == nil: // without intervals, nothing was tested
		return math.NaN()
	case *p.GapLower > 0:
		return view.Leans
	case orNaN(p.GapUpper) < 0:
		return -view.Leans
	}
	return view.TooClose
}

var verdictWords = map[float64]string{
	view.Ahead: "A is ahead", view.Leans: "leans A", view.TooClose: "too close",
	-view.Ahead: "B is ahead", -view.Leans: "leans B",
}

func hasVerdicts(board leaderboard.Board) bool {
	judged := func(p leaderboard.HeadToHead) bool { return !math.IsNaN(verdict(&p)) }
	return slices.ContainsFunc(board.HeadToHead, judged)
}

func headToHeadTable(board *leaderboard.Board, level float64) view.Table {
	type pair = shownPair
	pairs := shownPairs(board)
	gaps := estimatesOf(pairs, func(p *pair) (_, _, _ *float64) { return &p.gap, p.GapLower, p.GapUpper })
	gap, interval, _ := gaps.columns("Gap", level, change)
	gap.Cells = lists.Map(pairs, func(p pair) string { return change.FormatKeepingSign(p.gap) })
	table := view.NewTable("Head to head",
		names("A", pairs, func(p pair) string { return p.A }),
		names("B", pairs, func(p pair) string { return p.B }),
		view.Texts(view.Figure, "W–L–T", lists.Map(pairs, func(p pair) string {
			return fmt.Sprintf("%d–%d–%d", p.WinsA, p.WinsB, p.Ties+p.BothBad)
		})).AsMinor(),
		figures("A wins", pairs, wholePercent, func(p pair) float64 { return estimate.WinChance(p.gap) }),
		gap, interval,
		words("Verdict", pairs, func(p pair) string { return verdictWords[verdict(p.HeadToHead)] }),
	)
	table.Note = "W–L–T counts A's wins, losses and ties against B. " +
		"The chance that A wins follows from the gap in rating."
	return table
}

// headToHead returns what the page and the plot need for a matrix of chances.
func headToHead(board *leaderboard.Board) *view.HeadToHead {
	var matrix view.HeadToHead
	for _, e := range board.Entries {
		matrix.Strengths = append(matrix.Strengths, math.Round(e.Rating)/estimate.PointsPerLogit)
		matrix.Groups = append(matrix.Groups, e.Group)
	}
	return &matrix
}

// record returns the pair as one of [view.HeadToHead.Records].
func (p shownPair) record() view.Numbers {
	return view.Numbers{
		float64(p.rowA), float64(p.rowB),
		float64(p.WinsA), float64(p.WinsB), float64(p.Ties + p.BothBad),
		p.gap, orNaN(p.GapLower), orNaN(p.GapUpper),
		verdict(p.HeadToHead),
	}
}
