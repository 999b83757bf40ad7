package votes

import "slices"

// ShareColumn is where a counts file keeps A's share of a fractional win.
const ShareColumn = "share_a"

// countsLabels are what a counts file writes for the outcomes, whatever its models are called.
var countsLabels = []string{"model_a", "model_b", "tie", "both_bad"}

// IsCountsFile reports whether a header is that of a counts file, whose columns need no explaining.
func IsCountsFile(header []string) bool {
	start := header[:min(len(header), 3)]
	return slices.Equal(start, []string{"model_a", "model_b", "winner"}) && slices.Contains(header, "count")
}

// Reserved reports whether a column of that name in a counts file would be taken for part of the vote.
func Reserved(name string) bool {
	own := []string{"model_a", "model_b", "wins_a", "left", "a", "home", ShareColumn}
	own = slices.Concat(own, winnerHeaders, countHeaders, weightHeaders)
	return IsHashColumn(name) || isAmong(name, own)
}
