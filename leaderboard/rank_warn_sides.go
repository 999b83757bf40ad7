package leaderboard

import (
	"fmt"
	"math"
)

// A bias for a side draws a warning only if it is both large and clear. Side A's share must be this far from
// the predicted one, where it takes about a sixth off every gap, and by this many standard errors.
const (
	minSideBias  = 0.2
	minSideBiasZ = 3
)

// testsSides reports whether a board looks for a bias towards one side. Ballots have no sides.
func (d *draft) testsSides() bool {
	return d.Dimension == DimensionOverall && !d.options.PositionBias && d.Rows.Links == nil
}

// warnOfSideBias says so if the side on which a model stood decided many votes.
func (d *draft) warnOfSideBias() {
	record := d.sample.SideRecord(d.found.Ratings)
	if !(math.Abs(record.Won-record.Predicted) > minSideBias*record.Votes && record.Z() > minSideBiasZ) {
		return
	}
	// The last digits of a sum depend on the order of the votes, and must not decide how a half is rounded.
	percent := func(sum float64) float64 { return math.Round(100*sum/record.Votes + 1e-6) }
	d.Warnings = append(d.Warnings, newWarning(WarnSideBias, nil, fmt.Sprintf(
		"side A takes %v%% of the wins in pairs that met in both orders, where the ratings predict %v%%; "+
			"such a bias shrinks the gaps between models",
		percent(record.Won), percent(record.Predicted))).WithAdvice("allow for it with {PositionBias}"))
}
