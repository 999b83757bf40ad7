package report

import (
	"slices"

	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// isThinSlice reports whether a board is a slice that was fitted alone, and lists a provisional model.
func isThinSlice(board *leaderboard.Board) bool {
	switch board.Dimension {
	case leaderboard.DimensionOverall, leaderboard.DimensionMatched, leaderboard.DimensionAspect,
		leaderboard.DimensionPeriod:
		return false
	}
	provisional := func(e leaderboard.Entry) bool { return e.Provisional() }
	return !board.Pooled && slices.ContainsFunc(board.Entries, provisional)
}

// thinNote names pooling only where the method allows it.
func thinNote(m *leaderboard.Method, format Format, options Options) string {
	const unsure = "Order in thin slices is unsure"
	switch {
	case m.Pool, m.Frozen > 0, m.Name == leaderboard.OnlineElo, len(m.Controls) > 0, m.PositionBias,
		m.Ties == leaderboard.TiesDavidson, m.Ties == leaderboard.TiesRaoKupper:
		return unsure + "."
	case format == FormatTable:
		return unsure + options.hint(format, "; {Pool} steadies it, but can hide a specialist.")
	}
	return unsure + "; pooling steadies it, but can hide a specialist."
}

// showsThinSlice reports whether a value of [Options.Slice] picks a thin slice among the sections of a result.
func showsThinSlice(sections []view.Section, boards []leaderboard.Board, slice string) bool {
	thin := map[[2]string]bool{}
	for _, board := range boards {
		thin[[2]string{board.Dimension, board.Value}] = isThinSlice(&board)
	}
	if slice != "" {
		sections, _ = pick(sections, slice, false) // arranging them reports the error
	}
	return slices.ContainsFunc(sections, func(s view.Section) bool { return thin[[2]string{s.Dimension, s.Value}] })
}
