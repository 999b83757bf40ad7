package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// sameScale is how many points apart two boards' scales may be before a reader is told.
const sameScale = 10

// offsets returns how far each board's scale lies above the overall board's: the mean difference in the
// estimates of the models that their largest groups share. A board is centred on its own models, so it
// drifts when some are missing from it.
func offsets(result *leaderboard.Result) []float64 {
	offsets := make([]float64, len(result.Boards))
	if !mayDrift(result) || len(result.Method.Only) > 0 { // the few that are listed may truly differ by slice
		return offsets
	}
	overall := map[string]float64{}
	for _, e := range largestGroup(&result.Boards[0]) {
		overall[e.Model] = e.Estimate
	}
	for i := range result.Boards {
		if result.Boards[i].Pooled {
			continue // it is centred as the overall board is
		}
		sum, shared := 0.0, 0.0
		for _, e := range largestGroup(&result.Boards[i]) {
			if there, ok := overall[e.Model]; ok {
				sum += e.Estimate - there
				shared++
			}
		}
		offsets[i] = sum / max(shared, 1)
	}
	return offsets
}

// mayDrift reports whether a result has boards that nothing puts on one scale.
func mayDrift(result *leaderboard.Result) bool {
	m := &result.Method
	if len(result.Boards) < 2 || m.Aligned || m.AlignedToOverall || m.Anchor != nil || m.Frozen > 0 || m.Every != "" {
		return false
	}
	return slices.ContainsFunc(result.Boards[1:], func(board leaderboard.Board) bool { return !board.Pooled })
}

// unmeasuredScales stands in for the offsets where Only leaves too few models to find them.
const unmeasuredScales = "Each board is centred on its own models, listed or not, so ratings may not compare " +
	"across boards."

// largestGroup returns the entries of the first group that a board lists.
func largestGroup(board *leaderboard.Board) []leaderboard.Entry {
	for i := range board.Entries {
		if board.Entries[i].Group != board.Entries[0].Group {
			return board.Entries[:i]
		}
	}
	return board.Entries
}

// scaleNote says so if sections that are shown together are not on one scale.
func scaleNote(sections ...view.Section) string {
	low, high := math.Inf(1), math.Inf(-1)
	for _, section := range sections {
		low, high = min(low, section.Offset), max(high, section.Offset)
	}
	if high-low > sameScale {
		return fmt.Sprintf("Each board is centred on its own models, and these scales differ by up to %s points, "+
			"so ratings do not compare across them.",
			whole.Format(high-low))
	}
	return ""
}

// noteScales tells the reader of the page, on each slice whose scale is not the overall board's.
func noteScales(sections []view.Section) {
	for _, section := range sections {
		if math.Abs(section.Offset) > sameScale {
			section.Tables[0].Note = sentences(section.Tables[0].Note, fmt.Sprintf(
				"This board is centred on its own models, which puts its scale %s points from the overall board's.",
				whole.Format(math.Abs(section.Offset))))
		}
	}
}
